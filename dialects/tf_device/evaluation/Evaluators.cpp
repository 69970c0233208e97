//===- Evaluators.cpp - Evaluating device ops -----------------------------===//

#include "dialects/tf_device/evaluation/Evaluators.h"

#include "dialects/interfaces/Runtime.h"
#include "dialects/tf_device/ir/DeviceOps.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::tf_device;

static LogicalResult runRegions(Operation *op, Evaluation &e) {
  RuntimeValues results;
  for (Region &region : op->getRegions()) {
    FailureOr<RuntimeValues> values = e.getRuntime()->run(region, {});
    if (failed(values))
      return failure();
    results.append(*values);
  }
  return e.setResultValues(results);
}

static LogicalResult runReplicas(ReplicateOp op, Evaluation &e) {
  unsigned count = op.getN();
  ArrayRef<RuntimeValue> replicated = e.getOperands(op.getReplicatedInputs());
  for (unsigned replica = 0; replica < count; ++replica) {
    RuntimeValues arguments;
    for (size_t index = replica; index < replicated.size(); index += count)
      arguments.push_back(replicated[index]);
    llvm::append_range(arguments, e.getOperands(op.getPackedInputs()));
    FailureOr<RuntimeValues> values =
        e.getRuntime()->run(op.getBody(), arguments);
    if (failed(values))
      return failure();
    for (auto [index, value] : llvm::enumerate(*values))
      if (failed(e.setResultValue(index * count + replica, value)))
        return failure();
  }
  return success();
}

void tf_device::registerEvaluators(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, TensorFlowDeviceDialect *) {
    attachEvaluator<ClusterOp, LaunchOp, ParallelExecuteOp>(context,
                                                            runRegions);
    attachEvaluator(context, runReplicas);
    attachEvaluator<ClusterFuncOp, LaunchFuncOp>(context, evaluateCall);
  });
}
