//===- Passes.h - Quantization of tfl ---------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_QUANTIZATION_PASSES_H
#define SLUICE_DIALECTS_TFL_QUANTIZATION_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TFL {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tfl/quantization/Passes.h.inc"

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_QUANTIZATION_PASSES_H
