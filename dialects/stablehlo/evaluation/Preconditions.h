//===- Preconditions.h - Checks before an op is evaluated -------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_EVALUATION_PRECONDITIONS_H
#define SLUICE_DIALECTS_STABLEHLO_EVALUATION_PRECONDITIONS_H

#include "dialects/stablehlo/evaluation/Kernels.h"

namespace mlir::stablehlo {

/// Runs the rule of `op` on the actual operands, whose sizes its types may
/// leave open. Fails if they do not suit it, or else gives the shape of the
/// first result.
FailureOr<sluice::Shape> getActualShape(Operation *op, sluice::Evaluation &e);

/// Fails if `op` has quantized values, needs a runtime that it lacks, or has
/// dynamic sizes whose actual values break its constraints.
LogicalResult verifyComputable(Operation *op, sluice::Evaluation &e);

/// Attaches `Fn`, which computes with elements, behind verifyComputable.
template <auto Fn, typename... Ops>
void attachArithmetic(MLIRContext *context) {
  using OpTy = typename llvm::function_traits<decltype(Fn)>::template arg_t<0>;
  sluice::attachEvaluator<Ops...>(context, [](OpTy op, sluice::Evaluation &e) {
    return failed(verifyComputable(op, e)) ? failure() : Fn(op, e);
  });
}

void attachBatchNormEvaluators(MLIRContext *context);
void attachControlFlowEvaluators(MLIRContext *context);
void attachElementwiseEvaluators(MLIRContext *context);
void attachIndexingEvaluators(MLIRContext *context);
void attachMovementEvaluators(MLIRContext *context);
void attachProductEvaluators(MLIRContext *context);
void attachReductionEvaluators(MLIRContext *context);
void attachSolverEvaluators(MLIRContext *context);

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_EVALUATION_PRECONDITIONS_H
