//===- Noinline.cpp - Sets and removes tf._noinline -----------------------===//

#include "dialects/tf/transforms/cleanup/Passes.h"

#include "dialects/tf/ir/AttributeNames.h"
#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_MARKFUNCTIONSNOINLINEPASS
#define GEN_PASS_DEF_STRIPNOINLINEATTRIBUTEPASS
#include "dialects/tf/transforms/cleanup/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

namespace {
struct MarkFunctionsNoinlinePass
    : TF::impl::MarkFunctionsNoinlinePassBase<MarkFunctionsNoinlinePass> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (llvm::is_contained(noinlineFunctions, function.getName()))
      function->setAttr(TF::kNoinlineAttr, BoolAttr::get(&getContext(), true));
  }
};

struct StripNoinlineAttributePass
    : TF::impl::StripNoinlineAttributePassBase<StripNoinlineAttributePass> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    for (auto function : getOperation().getOps<func::FuncOp>())
      function->removeAttr(TF::kNoinlineAttr);
  }
};
} // namespace
