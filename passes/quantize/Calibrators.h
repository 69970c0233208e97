//===- Calibrators.h - Algorithms that choose a range -----------*- C++ -*-===//

#ifndef SLUICE_PASSES_QUANTIZE_CALIBRATORS_H
#define SLUICE_PASSES_QUANTIZE_CALIBRATORS_H

#include "dialects/tfl/quantization/Parameters.h"

#include <map>

namespace mlir::TFL {

/// Chooses the range of one activation from the values that it takes.
class Calibrator {
public:
  virtual ~Calibrator() = default;

  /// `values` are finite and not empty, and `extremes` are theirs.
  virtual void observe(ArrayRef<float> values, Range extremes) = 0;

  /// The range to spread over the levels of `bits`.
  virtual Range choose(unsigned bits) const = 0;
};

using CalibratorFactory = std::function<std::unique_ptr<Calibrator>()>;

/// The algorithms by name. A plugin adds its own when it is loaded.
std::map<std::string, CalibratorFactory> &getCalibrators();

} // namespace mlir::TFL

#endif // SLUICE_PASSES_QUANTIZE_CALIBRATORS_H
