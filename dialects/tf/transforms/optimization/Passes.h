//===- Passes.h - Fusion and data layout ------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_OPTIMIZATION_PASSES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_OPTIMIZATION_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TF {

/// Where `--tf-move-transposes` moves transposes to.
enum class TransposeDirection { Begin, End };

/// Registers `--tf-layout-optimization`.
void registerLayoutOptimizationPipeline();

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf/transforms/optimization/Passes.h.inc"

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_OPTIMIZATION_PASSES_H
