//===- Samples.h - Runs a model on sample data ------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_QUANTIZE_SAMPLES_H
#define SLUICE_PASSES_QUANTIZE_SAMPLES_H

#include "mlir/IR/BuiltinOps.h"
#include "utils/tensor/Tensor.h"

namespace mlir::TFL {

using SampleObserver = function_ref<void(Value, const sluice::Tensor &)>;

/// Calls the entry function of `module` on each row of the .npy files `paths`,
/// one file for each input. `observe` sees the tensors of each value in the
/// order of the rows. It may be called on any thread, but on one at a time.
LogicalResult runOnSamples(ModuleOp module, ArrayRef<std::string> paths,
                           SampleObserver observe);

} // namespace mlir::TFL

#endif // SLUICE_PASSES_QUANTIZE_SAMPLES_H
