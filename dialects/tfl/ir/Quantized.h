//===- Quantized.h - The arithmetic of quantized ops ------------*- C++ -*-===//
//
// How TensorFlow Lite's reference kernels compute. Evaluation and lowering both
// follow these plans, and so round alike.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TFL_IR_QUANTIZED_H
#define SLUICE_DIALECTS_TFL_IR_QUANTIZED_H

#include "dialects/tfl/ir/Builders.h"
#include "utils/tensor/Levels.h"

namespace mlir::TFL {

/// Nothing if the elements of `type` are not uniformly quantized.
std::optional<sluice::kernels::Levels> getLevels(Type type);

/// The scales and zero points of a type, as kernels have them.
struct QuantizationParameters {
  /// Nothing if the elements of `type` are not uniformly quantized.
  static std::optional<QuantizationParameters> of(Type type);
  static std::optional<QuantizationParameters> of(Value value) {
    return of(value.getType());
  }

  /// The shape in which `scales` broadcasts against a tensor of this rank.
  Dims getBroadcastDims(int64_t rank) const;
  /// The stored value nearest to `real`, for a type with one scale.
  int64_t getNearest(double real) const;

  /// In single precision, as a .tflite file has them.
  SmallVector<float> scales;
  SmallVector<int64_t> zeroPoints;
  /// -1 if there is one scale for the whole tensor.
  int64_t axis = -1;
  int64_t min = 0, max = 0;
};

/// The axis of `to` that has the indices of `axis` of `from`, if a reshape
/// leaves one.
std::optional<int> followAxisThroughReshape(const Shape &from, const Shape &to,
                                            int axis);

/// The number `mantissa * 2^(exponent - 31)`.
struct Multiplier {
  static Multiplier of(double real);

  /// Rounds twice: to 32 bits, and then by the exponent.
  int64_t apply(int64_t value) const;
  /// For 64-bit accumulators the mantissa has 15 bits, and rounding is single.
  int64_t applyWide(int64_t value) const;
  int32_t getShortMantissa() const;

  int32_t mantissa = 0;
  int32_t exponent = 0;
};

/// How an op computes with integers: it subtracts its operands' zero points,
/// scales them, does its own arithmetic, scales the result, adds the result's
/// zero point and clamps.
struct IntegerPlan {
  /// Each operand is shifted left, then multiplied, if there are multipliers.
  int32_t inputShift = 0;
  SmallVector<Multiplier, 2> inputs;
  /// One, or one for each index of the last dimension.
  SmallVector<Multiplier> outputs;
  /// Replaces `outputs` where the first operand is negative.
  std::optional<Multiplier> negative;
  /// Whether the op has no arithmetic of its own.
  bool isIdentity = false;
  /// Whether it accumulates in 64 bits.
  bool isWide = false;
};

/// Nothing if `op` does not compute so. A mean sums `count` elements.
std::optional<IntegerPlan> getIntegerPlan(Operation *op, int64_t count = 1);

/// Whether `op` can work on stored values as if they were plain integers.
bool worksOnStoredValues(Operation *op);

/// The real bounds that `op`, a ReLU or an op with a fused one, puts on its
/// result. They may be infinite.
std::pair<double, double> getActivationBounds(Operation *op);

/// Whether any operand or result is quantized.
bool hasQuantizedValues(Operation *op);

/// Between F32 values and the stored values of the quantized `type`.
FailureOr<Tensor> quantize(sluice::OptionalLoc loc, const Tensor &real,
                           Type type);
FailureOr<Tensor> dequantize(sluice::OptionalLoc loc, const Tensor &stored,
                             Type type);

/// The stored values of a quantized constant.
std::optional<Tensor> getStoredValues(QConstOp op);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_IR_QUANTIZED_H
