//===- Pairs.h - Pairs of quantize and dequantize ops -----------*- C++ -*-===//
//
// Until `--tfl-quantize` makes ops work on quantized values, the type that is
// chosen for a tensor is recorded by a `tfl.quantize` and a `tfl.dequantize`.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TFL_QUANTIZATION_PAIRS_H
#define SLUICE_DIALECTS_TFL_QUANTIZATION_PAIRS_H

#include "dialects/tfl/ir/Builders.h"

namespace mlir::TFL {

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

#endif // SLUICE_DIALECTS_TFL_QUANTIZATION_PAIRS_H
