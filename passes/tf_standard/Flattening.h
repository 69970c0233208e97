//===- Flattening.h - The first steps of each converter ---------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_STANDARD_FLATTENING_H
#define SLUICE_PASSES_TF_STANDARD_FLATTENING_H

#include "mlir/Pass/PassManager.h"

namespace mlir::TF {

/// Turns executor graphs into plain functions.
void addGraphLoweringPasses(OpPassManager &manager);

/// Makes constants of the variables that are never written.
void addFreezingPasses(OpPassManager &manager);

/// Leaves each signature as one function with regions, and with all the shapes
/// that can be known. Nothing is folded, since fake quantization must survive.
void addInliningPasses(OpPassManager &manager);

} // namespace mlir::TF

#endif // SLUICE_PASSES_TF_STANDARD_FLATTENING_H
