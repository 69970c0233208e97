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

  int64_t getMin() const {
    return (isSigned ? -(int64_t(1) << (bits - 1)) : 0) + isNarrow;
  }
  int64_t getMax() const { return (int64_t(1) << (bits - isSigned)) - 1; }
};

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

/// The type of a bias that is added to products of the two; null if their
/// channels differ.
quant::QuantizedType getBiasType(quant::QuantizedType input,
                                 quant::QuantizedType weights, Value bias);

/// The stored integers for `values`, as integers of `bits`. Null if the
/// parameters do not fit the shape.
ElementsAttr quantizeConstant(MLIRContext *context, const Tensor &values,
                              const Parameters &parameters,
                              bool usesFloatScales = false);

/// Null if the elements of `value` are not of a uniform quantized type.
quant::QuantizedType getQuantizedType(Value value);

/// Whether `value` is a tensor of f32.
bool isReal(Value value);

/// The finite value of `value`, if it is a constant for which isReal holds.
std::optional<Tensor> getRealConstant(Value value);

/// A volatile op may be removed again if no op turns out to need its result.
QuantizeOp createQuantize(OpBuilder &builder, Value value,
                          quant::QuantizedType type, bool isVolatile);
bool isVolatile(Operation *op);

/// `value`, quantized and dequantized.
Value createPair(OpBuilder &builder, Value value, quant::QuantizedType type,
                 bool isVolatile);

/// Puts such a pair between `value` and all its users.
Value insertPair(Value value, quant::QuantizedType type, bool isVolatile);

/// The type that `value` was dequantized from, or that its one user quantizes
/// it to; else null.
quant::QuantizedType getGivenType(Value value);

/// Whether the user has named `op` among these kinds of ops or nodes.
bool isExcluded(Operation *op, ArrayRef<std::string> kinds,
                ArrayRef<std::string> nodes);

/// Erases each `quantfork.stats` within `root`.
void dropStatistics(Operation *root);

/// Leaves each distinct constant once, as `arith.constant`, at the top.
LogicalResult gatherConstants(Operation *function);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_QUANTIZATION_PARAMETERS_H
