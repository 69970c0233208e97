//===- RefineFromUses.h - Types from what is stored -------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_REFINEFROMUSES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_REFINEFROMUSES_H

#include "dialects/tf/transforms/shape_inference/FunctionUses.h"

namespace mlir::TF {

/// Refines the handles of lists and variables by what is stored in them, and
/// restored tensors by where they are stored. Returns whether a type changed;
/// only tf ops use the values that it changes.
bool refineFromUses(ModuleOp module, const FunctionUses &uses);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_REFINEFROMUSES_H
