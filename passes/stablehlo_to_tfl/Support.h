//===- Support.h - What the conversions from stablehlo share ----*- C++ -*-===//

#ifndef SLUICE_PASSES_STABLEHLO_TO_TFL_SUPPORT_H
#define SLUICE_PASSES_STABLEHLO_TO_TFL_SUPPORT_H

#include "dialects/stablehlo/ir/Geometry.h"
#include "dialects/tfl/ir/Emitter.h"

namespace mlir::TFL::from_hlo {

namespace hlo = stablehlo;
using stablehlo::getOtherDims;
using stablehlo::getSortingOrder;
using stablehlo::pick;

/// Replaces `op` by what `convert` builds, unless `op` has quantized values or
/// is in a region that its parent's conversion must recognize.
LogicalResult applyConversion(Operation *op, PatternRewriter &rewriter,
                              function_ref<Replacement(Emitter &)> convert);

/// Adds `convert`, a function or captureless lambda `Replacement(OpTy, Emitter
/// &)`, as a pattern on `Ops`, or by default on OpTy.
template <typename... Ops, typename Fn>
void addConversion(RewritePatternSet &patterns, Fn convert) {
  using OpTy = typename llvm::function_traits<Fn>::template arg_t<0>;
  if constexpr (sizeof...(Ops) == 0) {
    addConversion<OpTy>(patterns, convert);
  } else {
    for (StringRef root : {StringRef(Ops::getOperationName())...})
      sluice::detail::addPattern(
          patterns,
          StringAttr::get(patterns.getContext(),
                          "LegalizeHlo" + llvm::convertToCamelFromSnakeCase(
                                              root.split('.').second, true)),
          root,
          [convert](Operation *op, PatternRewriter &rewriter) {
            return applyConversion(op, rewriter, [&](Emitter &emit) {
              if constexpr (std::is_pointer_v<OpTy>)
                return Replacement(convert(op, emit));
              else
                return Replacement(convert(cast<OpTy>(op), emit));
            });
          },
          /*benefit=*/1);
  }
}

/// The value of `value`, if a few ops compute it from constants.
std::optional<Tensor> traceConstant(Value value);
/// The number that all its elements then equal.
std::optional<double> traceNumber(Value value);

inline Dims getDims(Value value) { return Dims(Shape::of(value).getDims()); }
inline int64_t getRank(Value value) { return Shape::of(value).getRank(); }
inline bool isBool(Value value) {
  return getElementTypeOrSelf(value).isInteger(1);
}

/// Compares `x` with a number.
template <typename OpTy>
static Value is(Emitter &emit, Value x, double number) {
  return emit.compare<OpTy>(x, emit.number(number, x));
}

template <typename OpTy>
static Value apply(Emitter &emit, Value x, double number) {
  return emit.op<OpTy>({x, emit.number(number, x)});
}

/// These build nothing where nothing changes.
Value convert(Emitter &emit, Value x, Type elements);
Value permute(Emitter &emit, Value x, ArrayRef<int64_t> permutation);
Value reshape(Emitter &emit, Value x, ArrayRef<int64_t> dims);
Value flip(Emitter &emit, Value x, ArrayRef<int64_t> axes);

/// Adds or removes a dimension of size 1.
Value expand(Emitter &emit, Value x, int64_t axis);
Value squeeze(Emitter &emit, Value x, int64_t axis);

/// The product of the sizes of `x` in `dims`, as a vector of one i32.
Value getSize(Emitter &emit, Value x, ArrayRef<int64_t> dims);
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

/// Why `combiner`, which may be null, cannot reduce `x` with tfl ops, or null.
const char *findCombinerObstacle(Operation *combiner, Value x);
/// Whether `combiner` leaves any value unchanged with `initial`.
bool isIdentity(Operation *combiner, Value initial);

/// The arithmetic of the commutative stablehlo op `combiner`.
Value combine(Emitter &emit, Operation *combiner, Value lhs, Value rhs);

/// The bitwise and, or else or, of integers.
Value combineBits(Emitter &emit, Value lhs, Value rhs, bool isOr);

/// Applies `build` to `operands` as i32 or i64 if they are other integers, for
/// which few kernels exist. Only the low bits of the result are kept.
Value applyAsSigned(Emitter &emit, ValueRange operands,
                    function_ref<Value(ValueRange)> build);
template <typename OpTy>
Value wrapAround(Emitter &emit, ValueRange operands) {
  return applyAsSigned(
      emit, operands, [&](ValueRange values) { return emit.op<OpTy>(values); });
}

Value choose(Emitter &emit, Value condition, Value onTrue, Value onFalse);

/// Integers that are in the total order of the f32 values `x`.
Value getOrderKeys(Emitter &emit, Value x);

/// Pools the two middle dimensions of `x` as the op `name` does.
Value pool(Emitter &emit, StringRef name, Value x,
           ArrayRef<sluice::WindowDim> dims, StringRef padding);

/// The work of `--tfl-propagate-nan`.
void propagateNan(Operation *root);

void populateBitPatterns(RewritePatternSet &patterns);
void populateCompositePatterns(RewritePatternSet &patterns);
void populateControlFlowPatterns(RewritePatternSet &patterns);
void populateElementwisePatterns(RewritePatternSet &patterns);
/// These match several stablehlo ops, and so run before the others.
void populateIdiomPatterns(RewritePatternSet &patterns);
void populateIndexingPatterns(RewritePatternSet &patterns);
void populateLayerPatterns(RewritePatternSet &patterns);
void populateMovementPatterns(RewritePatternSet &patterns);
void populateReductionPatterns(RewritePatternSet &patterns);

} // namespace mlir::TFL::from_hlo

#endif // SLUICE_PASSES_STABLEHLO_TO_TFL_SUPPORT_H
