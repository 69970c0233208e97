//===- FixedPoint.h - Functions that kernels compute in integers *- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_FIXEDPOINT_H
#define SLUICE_DIALECTS_TFL_IR_FIXEDPOINT_H

#include "dialects/tfl/ir/Quantized.h"

namespace mlir::TFL {

/// A function of 16-bit integers, as a line between each two of 513 entries.
struct InterpolationTable {
  /// The real numbers at which to sample the function, for inputs of this
  /// scale and zero point.
  static SmallVector<float> getSamplePoints(float scale, int64_t zeroPoint);
  /// From the function's values at those points, for results of `scale`.
  static InterpolationTable fit(ArrayRef<float> samples, float scale);

  int64_t lookUp(int64_t x) const;

  SmallVector<int16_t> entries;
};

/// How a quantized softmax computes.
struct SoftmaxPlan {
  /// Nothing if no kernel takes the types of `op`, or if a sum over a row of
  /// `length` could overflow.
  static std::optional<SoftmaxPlan> of(SoftmaxOp op, int64_t length);

  /// Replaces a row of stored values by how far each result lies above that of
  /// probability 0, not yet clamped.
  void apply(MutableArrayRef<int64_t> row) const;

  /// With 8 bits: the exponential, with 31 bits of fraction, for each distance
  /// from the row's maximum. The sum keeps this many bits for its whole part.
  SmallVector<int32_t> powers;
  static constexpr int kSumBits = 12;
  /// Newton's method for 1 / d starts from 48/17 - 32/17 d, with 29 bits of
  /// fraction.
  static constexpr int32_t kIntercept = 1515870810, kSlope = -1010580540;
  static constexpr int kNewtonSteps = 3;

  /// With 16 bits: from a distance to the input of the first table, which spans
  /// [-10, 0]. The second gives 1 / (1 + x) on [0, 1].
  Multiplier multiplier;
  InterpolationTable exponential, reciprocal;
};

/// The stored result of an 8-bit `tfl.logistic` or `tfl.tanh` for each stored
/// operand from the least on. Empty if no kernel takes the types of `op`.
SmallVector<int64_t> tabulateSigmoid(Operation *op);

/// How the kernel for signed integers resizes one axis bilinearly: output i
/// samples the input at `(i * step + offset) / kUnit`.
struct BilinearTaps {
  static constexpr int kFractionBits = 10, kUnit = 1 << kFractionBits;

  /// Whether `op` has that kernel.
  static bool applyTo(Operation *op);
  BilinearTaps(ResizeBilinearOp op, int64_t from, int64_t to);

  int64_t step, offset;
  /// For each output, its two inputs and the weight of the second.
  SmallVector<int32_t> below, above, weights;
};

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_IR_FIXEDPOINT_H
