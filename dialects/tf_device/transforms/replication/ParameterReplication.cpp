//===- ParameterReplication.cpp - Marks what all replicas pass alike ------===//

#include "dialects/tf/analysis/CalleeSummaries.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf_device/transforms/replication/Passes.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_ANNOTATEPARAMETERREPLICATIONPASS
#include "dialects/tf_device/transforms/replication/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

/// Whether `value` comes from outside `replicate`, or from a mirrored variable.
static bool isSameInAllReplicas(Value value, ReplicateOp replicate) {
  value = TF::lookThroughIdentity(value);
  if (!replicate.getBody().isAncestor(value.getParentRegion()))
    return true;
  if (auto read = value.getDefiningOp<TF::ReadVariableOp>())
    value = TF::lookThroughIdentity(read.getResource());
  auto argument = dyn_cast<BlockArgument>(value);
  auto mirrored =
      replicate->getAttrOfType<ArrayAttr>("_mirrored_variable_indices");
  return argument && argument.getOwner() == &replicate.GetBody() && mirrored &&
         llvm::is_contained(mirrored, Builder(replicate).getI64IntegerAttr(
                                          argument.getArgNumber()));
}

namespace {
struct AnnotateParameterReplicationPass
    : tf_device::impl::AnnotateParameterReplicationPassBase<
          AnnotateParameterReplicationPass> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    TF::CalleeSummaries callees;
    getOperation().walk([&](ClusterFuncOp call) {
      auto replicate = call->getParentOfType<ReplicateOp>();
      func::FuncOp callee = callees.lookup(call, call.getFuncAttr());
      if (!replicate || !callee)
        return;
      for (auto [operand, argument] :
           llvm::zip(call.getArgs(), callee.getArguments()))
        if (isSameInAllReplicas(operand, replicate))
          callee.setArgAttr(argument.getArgNumber(),
                            "mhlo.is_same_data_across_replicas",
                            BoolAttr::get(&getContext(), true));
    });
  }
};
} // namespace
