//===- Passes.td - Passes that hand clusters to XLA --------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_XLA_PASSES_TD
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_XLA_PASSES_TD

include "mlir/Pass/PassBase.td"

def XlaRewritePass : Pass<"tf-xla-rewrite", "ModuleOp"> {
  let summary = "Replaces each tf_device.cluster_func with a tf.XlaLaunch";
  let description = [{
    `tf.XlaLaunch` takes its resources last, so the callee's arguments are put
    in that order. A callee that has other users is copied first.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_XLA_PASSES_TD
