//===- Expansion.h - How an expansion is written ----------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_EXPANSIONS_EXPANSION_H
#define SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_EXPANSIONS_EXPANSION_H

#include "dialects/interfaces/Patterns.h"
#include "dialects/stablehlo/ir/Geometry.h"
#include "dialects/stablehlo/transforms/Algorithms.h"

namespace mlir::stablehlo {

/// Why an op stays, in which case nothing is built, or else its results.
struct Expansion {
  Expansion(const char *refusal) : refusal(refusal) {}
  Expansion(Expr value) : values{value} {}
  Expansion(Exprs values) : values(std::move(values)) {}

  const char *refusal = nullptr;
  Exprs values;
};

/// Replaces `op` by what `expand` makes of its operands, if those are plain
/// tensors and its regions are elementwise.
LogicalResult applyExpansion(Operation *op, PatternRewriter &rewriter,
                             function_ref<Expansion(ArrayRef<Expr>)> expand);

/// Adds `expand` as a pattern of the lowest benefit.
template <typename OpTy>
void addExpansion(RewritePatternSet &patterns, StringLiteral name,
                  Expansion (*expand)(OpTy, ArrayRef<Expr>)) {
  sluice::addPattern(
      patterns, name,
      [expand](OpTy op, PatternRewriter &rewriter) {
        return applyExpansion(op, rewriter, [&](ArrayRef<Expr> operands) {
          return expand(op, operands);
        });
      },
      /*benefit=*/0);
}

void populateBatchNormExpansions(RewritePatternSet &patterns);
void populateBitExpansions(RewritePatternSet &patterns);
void populateProductExpansions(RewritePatternSet &patterns);
void populateReductionExpansions(RewritePatternSet &patterns);
void populateSolverExpansions(RewritePatternSet &patterns);

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_EXPANSIONS_EXPANSION_H
