//===- QuantizationLoss.h - Measures what quantization costs ----*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_QUANTIZATIONLOSS_H
#define SLUICE_PASSES_INTERPRETER_QUANTIZATIONLOSS_H

#include "passes/interpreter/Program.h"

#include <map>

namespace mlir::sluice {

/// The activations of a function for one input, to compare with those after a
/// pass that may change them. A layer is known by its op's name and location.
class QuantizationLoss {
public:
  /// Whether the pass with this flag trades accuracy for size or speed.
  static bool isLossy(StringRef pass);

  QuantizationLoss(ModuleOp module, const EntryPoint &entry,
                   ArrayRef<Tensor> inputs, StringRef assetFolder);

  /// Makes a remark with the signal-to-noise ratio of each layer of `entry`,
  /// and one that names those which lose the most.
  LogicalResult report(const EntryPoint &entry) const;

private:
  using Layer = std::tuple<const void *, const void *, unsigned>;
  using Observer = function_ref<void(Operation *, Layer, const Tensor &)>;

  LogicalResult run(const EntryPoint &entry, Observer observe) const;

  ModuleOp module;
  SmallVector<Tensor> inputs;
  std::string assetFolder;
  std::map<Layer, Tensor> activations;
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_QUANTIZATIONLOSS_H
