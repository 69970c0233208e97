//===- ConstantSinking.cpp - Copies constants into clusters ---------------===//

#include "dialects/tf_device/transforms/placement/Passes.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_CONSTANTSINKINGPASS
#include "dialects/tf_device/transforms/placement/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

/// Gives `cluster` its own copy of each constant that it uses.
static void sinkConstants(ClusterOp cluster) {
  auto builder = OpBuilder::atBlockBegin(&cluster.GetBody());
  llvm::MapVector<Operation *, Value> copies;
  visitUsedValuesDefinedAbove(
      cluster.getBody(), cluster.getBody(), [&](OpOperand *use) {
        auto constant = use->get().getDefiningOp<TF::ConstOp>();
        if (!constant)
          return;
        Value &copy = copies[constant];
        if (!copy)
          copy = builder.clone(*constant)->getResult(0);
        use->set(copy);
      });
  for (Operation *constant : llvm::make_first_range(copies))
    if (constant->use_empty())
      constant->erase();
}

namespace {
struct ConstantSinkingPass
    : tf_device::impl::ConstantSinkingPassBase<ConstantSinkingPass> {
  using Base::Base;

  void runOnOperation() override {
    SmallVector<ClusterOp> clusters;
    getOperation().walk(
        [&](ClusterOp cluster) { clusters.push_back(cluster); });
    llvm::for_each(clusters, sinkConstants);
  }
};
} // namespace
