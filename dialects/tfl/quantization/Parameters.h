//===- Parameters.h - Scales and zero points --------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_QUANTIZATION_PARAMETERS_H
#define SLUICE_DIALECTS_TFL_QUANTIZATION_PARAMETERS_H

#include "dialects/tfl/ir/Quantized.h"

namespace mlir::TFL {

/// The integers that a quantized type stores.
struct Storage {
  unsigned bits = 8;
  bool isSigned = true;
  /// Whether the least integer is left out.
  bool isNarrow = false;

  static Storage getSigned(unsigned bits) { return {.bits = bits}; }
  /// Signed, with as many integers below zero as above.
  static Storage getSymmetric(unsigned bits) {
    return {.bits = bits, .isNarrow = true};
  }

  int64_t getMin() const {
    return (isSigned ? -(int64_t(1) << (bits - 1)) : 0) + isNarrow;
  }
  int64_t getMax() const { return (int64_t(1) << (bits - isSigned)) - 1; }
};

/// The real numbers from `min` to `max`.
struct Range {
  double min = 0, max = 0;

  double getMagnitude() const { return std::max(-min, max); }
  Range getSymmetric() const { return {-getMagnitude(), getMagnitude()}; }
};

/// A uniform type of either kind. `axis` is negative if there is one scale.
struct Parameters : sluice::kernels::Levels {
  static Parameters of(quant::QuantizedType type);
  /// Spreads each range over `storage`, so that zero is exact.
  static Parameters fromRanges(ArrayRef<Range> ranges, Storage storage,
                               int axis = -1, bool usesFloatScales = false);
  /// With zero points of 0.
  static Parameters fromScales(ArrayRef<double> scales, Storage storage,
                               int axis = -1);

  quant::QuantizedType getType(MLIRContext *context) const;
  /// The same levels in the storage of the other signedness.
  Parameters withSign(bool isSigned) const;

  unsigned bits;
  bool isSigned;
};

/// The ranges, zero included, of `weights` or of each slice along `axis`.
SmallVector<Range> getRanges(const Tensor &weights, int axis = -1);

/// The type for constant `weights`. Symmetric ones may get the scales that
/// round them best, instead of the finest.
quant::QuantizedType getWeightType(MLIRContext *context, const Tensor &weights,
                                   Storage storage, bool isSymmetric,
                                   int axis = -1, bool searchesScales = false);

/// The type for an activation within `ranges`.
quant::QuantizedType getActivationType(MLIRContext *context,
                                       SmallVector<Range> ranges,
                                       Storage storage, int axis = -1,
                                       bool usesFloatScales = false);

/// The pairs of bounds in the statistics `bounds`.
SmallVector<Range> getRecordedRanges(ElementsAttr bounds);

/// The type of a bias that is added to products of the two; null if their
/// channels differ.
quant::QuantizedType getBiasType(quant::QuantizedType input,
                                 quant::QuantizedType weights, Value bias);

/// The stored integers for `values`, as integers of `bits`. Null if the
/// parameters do not fit the shape.
ElementsAttr quantizeConstant(MLIRContext *context, const Tensor &values,
                              const Parameters &parameters,
                              bool usesFloatScales = false);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_QUANTIZATION_PARAMETERS_H
