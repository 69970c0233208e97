//===- Kernels.h - What quantized kernels demand ----------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_QUANTIZATION_KERNELS_H
#define SLUICE_DIALECTS_TFL_QUANTIZATION_KERNELS_H

#include "dialects/tfl/quantization/Pairs.h"
#include "dialects/tfl/quantization/Parameters.h"

namespace mlir::TFL {

/// On an op whose result calibration has found unfit for any scale.
inline constexpr StringLiteral kStaysFloatAttr = "tfl.stays_float";

/// The operands of an op that multiplies its input by weights.
struct WeightedOperands {
  unsigned input, weights;
  std::optional<unsigned> bias;
  /// The axis of the weights that may have a scale for each index, or -1.
  int channelAxis;
};
std::optional<WeightedOperands> getWeightedOperands(Operation *op);

/// Whether `op` may have a quantized kernel.
bool isQuantizable(Operation *op);

/// Whether the kernel for `op`, which has its quantized types, is missing from
/// runtimes in use, or fails on these scales.
bool isUnreliablyQuantized(Operation *op);

/// Whether its quantized operands and results must have one type.
bool hasSameScales(Operation *op);

/// The one type that the result of `op` can have in `storage`, if it has one.
quant::QuantizedType getFixedResultType(Operation *op, Storage storage);

/// The operands that may be quantized weights while the others are floats.
SmallVector<unsigned> getWeightOnlyOperands(Operation *op);

/// Whether a kernel takes those as they are.
bool hasHybridKernel(Operation *op);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_QUANTIZATION_KERNELS_H
