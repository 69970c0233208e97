//===- RuntimeVerify.cpp - Checks that ops have kernels -------------------===//

#include "dialects/tfl/ir/TFLOps.h"
#include "dialects/tfl/transforms/structure/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_RUNTIMEVERIFYPASS
#include "dialects/tfl/transforms/structure/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
struct RuntimeVerifyPass : TFL::impl::RuntimeVerifyPassBase<RuntimeVerifyPass> {
  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      if (std::optional<std::string> obstacle = findRuntimeObstacle(op)) {
        op->emitOpError(*obstacle);
        signalPassFailure();
      }
    });
    markAllAnalysesPreserved();
  }
};
} // namespace
