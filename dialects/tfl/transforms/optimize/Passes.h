//===- Passes.h - Passes that make tfl graphs cheaper -----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PASSES_H
#define SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::TFL {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tfl/transforms/optimize/Passes.h.inc"

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PASSES_H
