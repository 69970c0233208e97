//===- Expansions.h - Rare ops in terms of common ones ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_EXPANSIONS_H
#define SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_EXPANSIONS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::stablehlo {

/// Adds patterns that spell an op with simpler stablehlo ops. They have the
/// lowest benefit: a conversion falls back on them for what its target lacks.
void populateExpansionPatterns(RewritePatternSet &patterns);

/// Adds the one of those that turns a composite into a call.
void populateCompositeCallPattern(RewritePatternSet &patterns);

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_EXPANSIONS_H
