//===- InputOutputAliases.cpp - Lets results reuse arguments --------------===//

#include "dialects/tf/analysis/CalleeSummaries.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf_device/transforms/placement/Passes.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_MARKINPUTOUTPUTALIASESPASS
#include "dialects/tf_device/transforms/placement/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

/// The assignment that is the only use of `value`, or null.
static TF::AssignVariableOp getOnlyAssignment(Value value) {
  while (value.hasOneUse()) {
    OpOperand &use = *value.use_begin();
    auto parallel = dyn_cast<ParallelExecuteOp>(use.getOwner()->getParentOp());
    if (!parallel || !isa<ReturnOp>(use.getOwner()))
      return dyn_cast<TF::AssignVariableOp>(use.getOwner());
    value = parallel.GetRegionOutputs(
        use.getOwner()
            ->getParentRegion()
            ->getRegionNumber())[use.getOperandNumber()];
  }
  return nullptr;
}

static void markAliases(ClusterFuncOp call, func::FuncOp callee) {
  llvm::MapVector<Value, SmallVector<unsigned, 1>> reads, writes;
  for (auto [index, operand] : llvm::enumerate(call.getArgs()))
    if (auto read = operand.getDefiningOp<TF::ReadVariableOp>();
        read && operand.hasOneUse())
      reads[read.getResource()].push_back(index);
  for (auto [index, result] : llvm::enumerate(call.getResults()))
    if (TF::AssignVariableOp assignment = getOnlyAssignment(result))
      writes[assignment.getResource()].push_back(index);
  for (auto &[variable, arguments] : reads)
    if (arguments.size() == 1 && writes[variable].size() == 1 &&
        arguments[0] < callee.getNumArguments())
      callee.setArgAttr(arguments[0], TF::kAliasingOutputAttr,
                        Builder(call).getI64IntegerAttr(writes[variable][0]));
}

namespace {
struct MarkInputOutputAliasesPass
    : tf_device::impl::MarkInputOutputAliasesPassBase<
          MarkInputOutputAliasesPass> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    TF::CalleeSummaries callees;
    getOperation().walk([&](ClusterFuncOp call) {
      if (func::FuncOp callee = callees.lookup(call, call.getFuncAttr()))
        markAliases(call, callee);
    });
  }
};
} // namespace
