//===- Expressions.h - StableHLO's operations, built of tfl ops -*- C++ -*-===//

#ifndef SLUICE_PASSES_STABLEHLO_TO_TFL_EXPRESSIONS_H
#define SLUICE_PASSES_STABLEHLO_TO_TFL_EXPRESSIONS_H

#include "dialects/stablehlo/ir/Geometry.h"
#include "dialects/tfl/ir/Emitter.h"

namespace mlir::TFL::from_hlo {

namespace hlo = stablehlo;
using stablehlo::getOtherDims;
using stablehlo::getSortingOrder;
using stablehlo::pick;

inline Dims getDims(Value value) { return Dims(Shape::of(value).getDims()); }
inline int64_t getRank(Value value) { return Shape::of(value).getRank(); }
inline bool isBool(Value value) {
  return getElementTypeOrSelf(value).isInteger(1);
}

/// Compares `x` with a number.
template <typename OpTy>
Value compareWith(Emitter &emit, Value x, double number) {
  return emit.compare<OpTy>(x, emit.number(number, x));
}

/// Applies OpTy to `x` and a number.
template <typename OpTy>
Value apply(Emitter &emit, Value x, double number) {
  return emit.op<OpTy>({x, emit.number(number, x)});
}

/// These build nothing where nothing changes.
Value convert(Emitter &emit, Value x, Type elements);
Value transpose(Emitter &emit, Value x, ArrayRef<int64_t> permutation);
Value reshape(Emitter &emit, Value x, ArrayRef<int64_t> dims);
Value reverse(Emitter &emit, Value x, ArrayRef<int64_t> axes);

/// Adds or removes a dimension of size 1.
Value expandDims(Emitter &emit, Value x, int64_t axis);
Value squeeze(Emitter &emit, Value x, int64_t axis);

/// The product of the sizes of `x` in `dims`, as a vector of one i32.
Value getSize(Emitter &emit, Value x, ArrayRef<int64_t> dims);
/// No inputs give an empty vector of i32.
Value concatenate(Emitter &emit, ValueRange inputs, int64_t axis = 0);

/// A limit of kDynamic reaches to the end.
Value slice(Emitter &emit, Value x, ArrayRef<int64_t> starts,
            ArrayRef<int64_t> limits, ArrayRef<int64_t> strides = {});

/// Applies the padding and the input dilation of `dims`, one for each dimension
/// of `x`, with the scalar `value`.
Value pad(Emitter &emit, Value x, ArrayRef<sluice::WindowDim> dims,
          Value value);

/// `indices` as i32, moved into [0, limit] for the `limits` that broadcast
/// against them.
Value clampIndices(Emitter &emit, Value indices, Value limits);

/// The arithmetic of the commutative stablehlo op `combiner`.
Value combine(Emitter &emit, Operation *combiner, Value lhs, Value rhs);

/// The bitwise OR of integers if `isOr`, and else their AND.
Value combineBits(Emitter &emit, Value lhs, Value rhs, bool isOr);

/// Applies `build` to `operands` as i32 or i64 if they are other integers, for
/// which few kernels exist. Only the low bits of the result are kept.
Value applyAsSigned(Emitter &emit, ValueRange operands,
                    function_ref<Value(ValueRange)> build);
/// Applies OpTy in that way, so that integers wrap around.
template <typename OpTy>
Value wrapAround(Emitter &emit, ValueRange operands) {
  return applyAsSigned(
      emit, operands, [&](ValueRange values) { return emit.op<OpTy>(values); });
}

/// The three operands broadcast.
Value select(Emitter &emit, Value condition, Value onTrue, Value onFalse);

/// Integers that are in the total order of the f32 values `x`.
Value getOrderKeys(Emitter &emit, Value x);

/// Pools the two middle dimensions of `x` as the op `name` does.
Value pool(Emitter &emit, StringRef name, Value x,
           ArrayRef<sluice::WindowDim> dims, StringRef padding);

/// `indices` as i32; constants saturate.
inline Value toI32(Emitter &emit, Value indices) {
  return createI32Indices(emit.builder, emit.loc, indices);
}

/// The attributes of a `tfl.strided_slice` that has no mask but `endMask`.
SmallVector<NamedAttribute> getSliceMasks(Emitter &emit, int64_t endMask = 0);

/// The order of `layout` with its features last.
Dims getFeaturesLast(const sluice::Layout &layout);

/// Whether the padding "SAME" gives `dims` on `x`.
bool isSamePadding(Value x, ArrayRef<sluice::WindowDim> dims);

} // namespace mlir::TFL::from_hlo

#endif // SLUICE_PASSES_STABLEHLO_TO_TFL_EXPRESSIONS_H
