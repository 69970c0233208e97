//===- ShapeInference.h - Shape inference as a library ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_SHAPEINFERENCE_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_SHAPEINFERENCE_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::TF {

/// Does what `--tf-shape-inference` does, and returns whether `module` changed.
/// The tf and tensor dialects must be loaded.
bool inferShapes(ModuleOp module, int64_t maxIterations = 10);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_SHAPEINFERENCE_H
