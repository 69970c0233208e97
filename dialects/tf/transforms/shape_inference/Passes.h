//===- Passes.h - Shape inference -------------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_PASSES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TF {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf/transforms/shape_inference/Passes.h.inc"

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_PASSES_H
