//===- DeviceIndexSelector.cpp - Resolves device switches -----------------===//

#include "dialects/tf/transforms/cleanup/Passes.h"

#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::TF {
#define GEN_PASS_DEF_DEVICEINDEXSELECTORPASS
#include "dialects/tf/transforms/cleanup/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

namespace {
struct DeviceIndexSelectorPass
    : TF::impl::DeviceIndexSelectorPassBase<DeviceIndexSelectorPass> {
  void runOnOperation() override {
    bool changed = false;
    getOperation().walk([&](DeviceIndexOp op) {
      auto choosesBranch = [](OpOperand &use) {
        return isa<CaseOp, CaseRegionOp>(use.getOwner()) &&
               use.getOperandNumber() == 0;
      };
      if (!llvm::all_of(op->getUses(), choosesBranch))
        return;
      IRRewriter rewriter(op);
      auto type = RankedTensorType::get({}, rewriter.getI32Type());
      int32_t otherDevice = op.getDeviceNames().size();
      rewriter.replaceOpWithNewOp<arith::ConstantOp>(
          op, DenseElementsAttr::get(type, otherDevice));
      changed = true;
    });
    if (!changed)
      markAllAnalysesPreserved();
  }
};
} // namespace
