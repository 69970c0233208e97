//===- TosaToLinalg.h - Upstream's way from TOSA to linalg ------*- C++ -*-===//

#ifndef SLUICE_PASSES_NEUTRAL_TOSATOLINALG_H
#define SLUICE_PASSES_NEUTRAL_TOSATOLINALG_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::sluice {

/// Upstream's passes that leave no TOSA but its variables.
constexpr StringLiteral kTosaToLinalg =
    "func.func(tosa-to-scf,tosa-optional-decompositions,tosa-infer-shapes,"
    "tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,"
    "tosa-to-arith{include-apply-rescale})";

} // namespace mlir::sluice

#endif // SLUICE_PASSES_NEUTRAL_TOSATOLINALG_H
