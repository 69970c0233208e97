//===- PdlPatterns.h - PDL patterns that keep their names -------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_PDLPATTERNS_H
#define SLUICE_DIALECTS_INTERFACES_PDLPATTERNS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::sluice {

/// Adds the one pattern in `pdl` under its name. MLIR merges the PDL patterns
/// of a set into a nameless matcher, of which none can be switched off.
void addPdlPattern(RewritePatternSet &patterns, PDLPatternModule pdl);

/// Adds patterns that mlir-pdll compiled to the classes `Patterns`.
template <typename... Patterns>
void addPdlPatterns(RewritePatternSet &patterns) {
  (addPdlPattern(patterns, Patterns(patterns.getContext())), ...);
}

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_PDLPATTERNS_H
