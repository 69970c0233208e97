//===- Lowering.h - Compound tf ops in terms of simpler ones ----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_LOWERING_LOWERING_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_LOWERING_LOWERING_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::TF {

/// Adds the decompositions of the ops that `shouldLower` accepts, or of all
/// ops. A converter asks for those that its target has no direct form of.
void populateLoweringPatterns(
    RewritePatternSet &patterns,
    function_ref<bool(OperationName)> shouldLower = nullptr);

/// The patterns of `--tf-einsum`; they create `arith` constants. With
/// `sumLoneAxes`, also those for an axis that just one of two operands has.
void populateEinsumPatterns(RewritePatternSet &patterns,
                            bool sumLoneAxes = true);

/// The patterns of `--tf-unroll-batch-matmul`.
void populateUnrollBatchMatMulPatterns(RewritePatternSet &patterns);

namespace detail {
void populateMathLowerings(RewritePatternSet &patterns);
void populateMovementLowerings(RewritePatternSet &patterns);
} // namespace detail

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_LOWERING_LOWERING_H
