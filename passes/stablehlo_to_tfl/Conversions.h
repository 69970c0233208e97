//===- Conversions.h - The patterns from stablehlo to tfl -------*- C++ -*-===//

#ifndef SLUICE_PASSES_STABLEHLO_TO_TFL_CONVERSIONS_H
#define SLUICE_PASSES_STABLEHLO_TO_TFL_CONVERSIONS_H

#include "passes/stablehlo_to_tfl/Expressions.h"
#include "passes/stablehlo_to_tfl/Tracing.h"

namespace mlir::TFL::from_hlo {

/// Replaces `op` by what `convert` builds, unless `op` has quantized values or
/// is in a region that its parent's conversion must recognize.
LogicalResult applyConversion(Operation *op, PatternRewriter &rewriter,
                              function_ref<Replacement(Emitter &)> convert);

/// Adds `convert`, a function or captureless lambda `Replacement(OpTy, Emitter
/// &)`, as a pattern on `Ops`, or by default on OpTy.
template <typename... Ops, typename Fn>
void addConversion(RewritePatternSet &patterns, Fn convert) {
  using OpTy = typename llvm::function_traits<Fn>::template arg_t<0>;
  if constexpr (sizeof...(Ops) == 0) {
    addConversion<OpTy>(patterns, convert);
  } else {
    for (StringRef root : {StringRef(Ops::getOperationName())...})
      sluice::addPatternOn(
          patterns,
          "LegalizeHlo" + llvm::convertToCamelFromSnakeCase(
                              root.split('.').second, /*capitalizeFirst=*/true),
          root, [convert](Operation *op, PatternRewriter &rewriter) {
            return applyConversion(op, rewriter, [&](Emitter &emit) {
              if constexpr (std::is_pointer_v<OpTy>)
                return Replacement(convert(op, emit));
              else
                return Replacement(convert(cast<OpTy>(op), emit));
            });
          });
  }
}

/// Why `combiner`, which may be null, cannot reduce `x` with tfl ops, or null.
const char *findCombinerObstacle(Operation *combiner, Value x);
/// Whether `combiner` leaves any value unchanged with `initial`.
bool isIdentity(Operation *combiner, Value initial);

/// The work of `--tfl-propagate-nan`.
void propagateNan(Operation *root);

void populateBitPatterns(RewritePatternSet &patterns);
void populateControlFlowPatterns(RewritePatternSet &patterns);
void populateElementwisePatterns(RewritePatternSet &patterns);
/// These match several stablehlo ops, and so run before the others.
void populateIdiomPatterns(RewritePatternSet &patterns);
void populateIndexingPatterns(RewritePatternSet &patterns);
void populateMovementPatterns(RewritePatternSet &patterns);
void populateProductPatterns(RewritePatternSet &patterns);
void populateReductionPatterns(RewritePatternSet &patterns);
void populateSortPatterns(RewritePatternSet &patterns);
void populateWindowPatterns(RewritePatternSet &patterns);

} // namespace mlir::TFL::from_hlo

#endif // SLUICE_PASSES_STABLEHLO_TO_TFL_CONVERSIONS_H
