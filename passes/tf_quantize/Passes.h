//===- Passes.h - Quantization of tf graphs ---------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_QUANTIZE_PASSES_H
#define SLUICE_PASSES_TF_QUANTIZE_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TF {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/tf_quantize/Passes.h.inc"

} // namespace mlir::TF

#endif // SLUICE_PASSES_TF_QUANTIZE_PASSES_H
