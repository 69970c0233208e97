//===- Natives.h - What --apply-pdll provides in C++ ------------*- C++ -*-===//

#ifndef SLUICE_PASSES_PDLL_NATIVES_H
#define SLUICE_PASSES_PDLL_NATIVES_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::sluice {

/// Registers the constraints and rewrites that Natives.pdll declares.
void registerPdllNatives(PDLPatternModule &module);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_PDLL_NATIVES_H
