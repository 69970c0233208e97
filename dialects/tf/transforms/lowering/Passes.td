//===- Passes.td - Compound tf ops in terms of simpler ones *- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_LOWERING_PASSES_TD
#define SLUICE_DIALECTS_TF_TRANSFORMS_LOWERING_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerCompoundOpsPass : Pass<"test-tf-lower-tf", "func::FuncOp"> {
  let summary = "Expands every compound op that has a decomposition";
  let description = [{
    Applies all the decompositions that the converters choose from, such as
    softmax into reductions and `tf.Pack` into a concatenation.
  }];
  let dependentDialects = ["TensorFlowDialect"];
}

def TransformEinsumPass : Pass<"tf-einsum", "func::FuncOp"> {
  let summary = "Turns tf.Einsum into transposes, reshapes and a batched product";
  let description = [{
    Operands must be ranked. An equation that takes a diagonal, or that sums an
    axis of just one of two operands, stays.
  }];
  let dependentDialects = ["TensorFlowDialect", "arith::ArithDialect"];
}

def BatchMatMulToEinsumPass : Pass<"tf-batch-matmul-to-tf-einsum", "func::FuncOp"> {
  let summary = "Turns batched matrix products into tf.Einsum";
  let description = "The adjoint of a complex matrix has no such form, and stays.";
  let dependentDialects = ["TensorFlowDialect", "pdl::PDLDialect", "pdl_interp::PDLInterpDialect"];
}

def UnrollBatchMatMulPass : Pass<"tf-unroll-batch-matmul", "func::FuncOp"> {
  let summary = "Turns a batched matrix product into one tf.MatMul for each batch";
  let description = "Shapes must be static, with at most 4,096 batches.";
  let dependentDialects = ["TensorFlowDialect"];
}

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_LOWERING_PASSES_TD
