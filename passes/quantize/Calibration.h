//===- Calibration.h - Records ranges on sample data ------------*- C++ -*-===//

#ifndef SLUICE_PASSES_QUANTIZE_CALIBRATION_H
#define SLUICE_PASSES_QUANTIZE_CALIBRATION_H

#include "mlir/IR/BuiltinOps.h"
#include "utils/tensor/Tensor.h"

namespace mlir::TFL {

struct CalibrationOptions {
  /// A .npy file for each input, with one sample in each row.
  ArrayRef<std::string> data;
  /// A name in getCalibrators().
  StringRef algorithm;
  unsigned bits = 8;
  /// Which activations need a range; by default all.
  function_ref<bool(Value)> isWanted;
  /// Also sees each value of those activations, if set.
  function_ref<void(Value, const sluice::Tensor &)> observe;
};

/// Runs the entry function of `module` on each sample, and adds a
/// `quantfork.stats` after each float activation that stays finite.
LogicalResult recordRanges(ModuleOp module, const CalibrationOptions &options);

} // namespace mlir::TFL

#endif // SLUICE_PASSES_QUANTIZE_CALIBRATION_H
