//===- Rows.h - tf ops on a tensor that holds a list ------------*- C++ -*-===//
//
// Each row of such a tensor, along its first axis, is an element of the list.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_PASSES_TF_TO_TFL_ROWS_H
#define SLUICE_PASSES_TF_TO_TFL_ROWS_H

#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL::rows {

/// The type of a vector of `size` 32-bit integers.
Type getI32Vector(Emitter &emit, int64_t size = kDynamic);

/// `scalar` as a vector of one. `zero` is the scalar 0, here and below.
Value toVector(Emitter &emit, Value scalar, Value zero);

/// `parts`, joined along the first axis.
Value concat(Emitter &emit, Type type, Value zero, ValueRange parts);

/// The shape of `value`, as a vector.
Value getSizes(Emitter &emit, Value value);

/// The rows of `list` at `index`.
Value gather(Emitter &emit, Type type, Value list, Value index);

/// The number of rows, as a scalar.
Value getLength(Emitter &emit, Value list);

/// The shape of a row, as a vector.
Value getElementSizes(Emitter &emit, Value list);

/// The type of a list of `length` elements of type `element`.
TensorType getListType(int64_t length, Type element);

/// The type of a list like one of `type`, of any length.
Type withUnknownLength(Type type);

/// `length`, a vector of one, followed by `elementSizes`.
Value joinSizes(Emitter &emit, Value length, Value elementSizes);

/// A tensor of zeros or of empty strings.
Value createZeros(Emitter &emit, TensorType type, Value sizes);

/// `count` rows of `list` from `start` on; -1 takes the rest. `elementRank` is
/// a vector of one.
Value sliceRows(Emitter &emit, Value list, Value start, Value count,
                Value elementRank);

/// The first `length` rows of `list`, with rows of zeros where it is too short.
Value resize(Emitter &emit, Value list, Value length);

/// Gives the rows of `list` the shape of `item`, in place of provisional sizes.
Value fitTo(Emitter &emit, Value list, Value item);

/// `list` as a value of `type`, with the same shape.
Value castRows(Emitter &emit, Value list, Type type);

} // namespace mlir::TFL::rows

#endif // SLUICE_PASSES_TF_TO_TFL_ROWS_H
