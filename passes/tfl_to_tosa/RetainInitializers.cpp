//===- RetainInitializers.cpp - Makes uses of initializers visible --------===//

#include "dialects/tfl/ir/TFLOps.h"
#include "passes/tfl_to_tosa/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_RETAININITIALIZERSPASS
#include "passes/tfl_to_tosa/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;

namespace {
struct RetainInitializersPass
    : TFL::impl::RetainInitializersPassBase<RetainInitializersPass> {
  void runOnOperation() override {
    getOperation().walk([](TFL::CallOnceOp op) {
      op->setAttr("tfl.initializer",
                  FlatSymbolRefAttr::get(op.getSessionInitFunctionAttr()));
    });
  }
};
} // namespace
