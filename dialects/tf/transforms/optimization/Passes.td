//===- Passes.td - Fusion and data layout ------------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_OPTIMIZATION_PASSES_TD
#define SLUICE_DIALECTS_TF_TRANSFORMS_OPTIMIZATION_PASSES_TD

include "mlir/Pass/PassBase.td"

def OptimizePass : Pass<"tf-optimize", "func::FuncOp"> {
  let summary = "Folds scales into convolutions, and simplifies broadcasts";
  let description = [{
    A constant scale for each channel moves past a bias and into the constant
    filter of `tf.Conv2D`. A broadcast whose result only loses or gains axes of
    size one is done after that reshape, at the lower rank.
  }];
  let dependentDialects = ["TensorFlowDialect"];
}

def BroadcastFoldPass : Pass<"tf-broadcast-fold", "func::FuncOp"> {
  let summary = "Drops tf.BroadcastTo before ops that broadcast by themselves";
  let description = "Shapes must be static, and the result's shape must stay the same.";
}

def FusedKernelMatcherPass : Pass<"tf-fused-kernel-matcher", "func::FuncOp"> {
  let summary = "Fuses a bias and an activation into a convolution or a product";
  let description = [{
    Makes `tf._FusedConv2D` and `tf._FusedMatMul`, which TensorFlow's runtime has
    kernels for. The fused ops must be on one device.
  }];
}

def GpuOpFusionPass : Pass<"tf-gpu-op-fusion", "func::FuncOp"> {
  let summary = "Fuses a sum and a Relu into an inference batch normalization";
  let description = "Makes `tf._FusedBatchNormEx`, which has a kernel for GPUs.";
}

def LayoutAssignmentPass : Pass<"tf-layout-assignment", "func::FuncOp"> {
  let summary = "Changes the data format of ops, with transposes around them";
  let description = [{
    Without a forced format, a module whose `tf.devices` has a GPU gets NCHW,
    or NHWC for f16, and another module stays as it is.
  }];
  let options = [
    Option<"forceDataFormat", "force-data-format", "std::string", "", "NHWC or NCHW">
  ];
  let dependentDialects = ["TensorFlowDialect"];
}

def MoveTransposesPass : Pass<"tf-move-transposes", "func::FuncOp"> {
  let summary = "Moves transposes past elementwise ops, until they cancel";
  let description = [{
    On its way to the end, a transpose can also pass a padding, a reduction, a
    pooling or a batch normalization, by changing that op's axes or format.
  }];
  let options = [
    Option<"direction", "direction", "TransposeDirection", "TransposeDirection::Begin",
           "Where to move transposes",
           [{::llvm::cl::values(
               clEnumValN(TransposeDirection::Begin, "begin", "Toward the arguments"),
               clEnumValN(TransposeDirection::End, "end", "Toward the results"))}]>,
    Option<"foldTransposeInOps", "fold-transpose-in-ops", "bool", "true",
           "Also pass ops that are not elementwise">
  ];
  let dependentDialects = ["TensorFlowDialect"];
}

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_OPTIMIZATION_PASSES_TD
