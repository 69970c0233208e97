//===- QuantizationLoss.h - Measures what quantization costs ----*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_QUANTIZATIONLOSS_H
#define SLUICE_PASSES_INTERPRETER_QUANTIZATIONLOSS_H

#include "passes/interpreter/Trials.h"

#include <map>

namespace mlir::sluice {

/// The activations of a function for one input, to compare with those after a
/// pass that may change them. A layer is known by its op's name and location.
class QuantizationLoss {
public:
  /// Whether the pass with this flag trades accuracy for size or speed.
  static bool isLossy(StringRef pass);

  /// Records the first call of `trial`.
  QuantizationLoss(const EntryPoint &entry, const Trial &trial,
                   const NumericsOptions &options);

  /// Makes a remark with the signal-to-noise ratio of each layer of `entry`,
  /// and one that names those which lose the most. Returns what the call gave.
  Outcome report(const EntryPoint &entry) const;

private:
  using Layer = std::tuple<const void *, const void *, unsigned>;
  using Observer = function_ref<void(Operation *, Layer, const Tensor &)>;

  Outcome run(const EntryPoint &entry, Observer observe) const;

  Trial trial;
  const NumericsOptions *options;
  std::map<Layer, Tensor> activations;
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_QUANTIZATIONLOSS_H
