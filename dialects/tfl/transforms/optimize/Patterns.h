//===- Patterns.h - The patterns of this folder -----------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PATTERNS_H
#define SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PATTERNS_H

#include "dialects/tfl/ir/Emitter.h"

namespace mlir::TFL {

/// Functions that are spelled out in several ops.
void populateIdiomPatterns(RewritePatternSet &patterns);
/// Constants, padding and activations next to a convolution or a product.
void populateFusionPatterns(RewritePatternSet &patterns,
                            bool fusesPrecedingMul);
/// Reshapes and transposes.
void populateLayoutPatterns(RewritePatternSet &patterns);
/// The same around products of matrices. With `canonicalizes`, these also
/// choose among the equivalent forms of a product.
void populateFullyConnectedPatterns(RewritePatternSet &patterns,
                                    bool canonicalizes);
void populateBatchMatMulPatterns(RewritePatternSet &patterns,
                                 bool canonicalizes);
/// A fully connected op on transposed, computed matrices as a batched product.
void populateFullyConnectedToBatchMatMulPatterns(RewritePatternSet &patterns);
/// Ops that do nothing, or less than they could.
void populateSimplificationPatterns(RewritePatternSet &patterns);
/// The patterns of `--tfl-fit-kernels` for strided slices.
void populateSliceFittingPatterns(RewritePatternSet &patterns);

/// The OpTy that defines `value`, if it has no activation and no other user.
template <typename OpTy>
OpTy getSoleProducer(Value value) {
  auto op = value.getDefiningOp<OpTy>();
  return op && value.hasOneUse() && !hasActivation(op) ? op : OpTy();
}

/// `value`, if it has the type of the result of `op`.
inline Replacement forward(Operation *op, Value value) {
  if (value.getType() != getResultType(op))
    return "the result has another type";
  return value;
}

/// Whether `shift` is so large that adding it may be meant to round a value or
/// to cancel its offset. Moving that sum elsewhere would change most digits.
bool isLargeShift(const Tensor &shift);

/// Whether `axes` is a constant that names just the last dimension of `input`.
inline bool isLastAxis(Value axes, Value input) {
  std::optional<int64_t> axis = getConstantInt(axes);
  return axis && (*axis == -1 || *axis + 1 == Shape::of(input).getRank());
}

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PATTERNS_H
