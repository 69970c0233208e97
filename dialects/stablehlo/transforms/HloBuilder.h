//===- HloBuilder.h - Builds StableHLO like array code ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_HLOBUILDER_H
#define SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_HLOBUILDER_H

#include "dialects/stablehlo/ir/StablehloOps.h"
#include "utils/shape/Shape.h"

namespace mlir::stablehlo {

class HloBuilder;

/// A ranked tensor, with operators that build elementwise ops. The operands of
/// those have one shape, or else one is a scalar.
class Expr : public Value {
public:
  Expr() = default;
  Expr(HloBuilder &builder, Value value) : Value(value), builder(&builder) {}

  HloBuilder &getBuilder() const { return *builder; }
  RankedTensorType getType() const {
    return cast<RankedTensorType>(Value::getType());
  }
  Type getElementType() const { return getType().getElementType(); }
  int64_t getRank() const { return getType().getRank(); }
  bool isFloat() const { return isa<FloatType>(getElementType()); }
  bool isComplex() const { return isa<ComplexType>(getElementType()); }

private:
  HloBuilder *builder = nullptr;
};
using Exprs = SmallVector<Expr>;

/// An integer that is known, or else computed as a `tensor<i64>`. Arithmetic on
/// known ones builds nothing, so one lowering serves static and dynamic shapes.
struct Size {
  Size(int64_t known) : known(known) {}
  explicit Size(Expr value) : value(value) {}

  bool isKnown() const { return !value; }

  int64_t known = sluice::kDynamic;
  Expr value;
};
using Sizes = SmallVector<Size, 4>;

Size operator+(Size lhs, Size rhs);
Size operator-(Size lhs, Size rhs);
Size operator*(Size lhs, Size rhs);
Size operator/(Size lhs, Size rhs);
Size min(Size lhs, Size rhs);
Size max(Size lhs, Size rhs);
/// `test < 0 ? then : otherwise`.
Size ifNegative(Size test, Size then, Size otherwise);
Size product(ArrayRef<Size> sizes);
bool areKnown(ArrayRef<Size> sizes);
/// kDynamic for those that are not known.
sluice::Dims getDims(ArrayRef<Size> sizes);
Size getSize(Expr x, int64_t axis);
Sizes getSizes(Expr x);
/// The elements of `x`, a tensor of integers that has a static shape.
Sizes getElements(Expr x);

/// Builds stablehlo ops at one location. Each Expr refers to its builder, so
/// the free functions below need none.
class HloBuilder : public OpBuilder {
public:
  using Attributes = ArrayRef<NamedAttribute>;
  using Body = function_ref<SmallVector<Value>(ArrayRef<Expr>)>;

  explicit HloBuilder(Location loc) : OpBuilder(loc.getContext()), loc(loc) {}

  Expr wrap(Value value) { return {*this, value}; }
  Exprs wrapEach(ValueRange values);

  /// Creates an op with one result.
  template <typename OpTy>
  Expr emit(Type type, ValueRange operands, Attributes attributes = {}) {
    return wrap(emit(OpTy::getOperationName(), type, operands, attributes)
                    ->getResult(0));
  }
  /// With `body`, the op gets a region that takes scalars of `argumentTypes`.
  Operation *emit(StringRef name, TypeRange types, ValueRange operands,
                  Attributes attributes, ArrayRef<Type> argumentTypes = {},
                  Body body = nullptr);
  /// Adds a region whose arguments have `types`.
  void addRegion(OperationState &state, TypeRange types, Body body);
  /// The same as emit, for a result of `rank` whose sizes the op's rule gives.
  template <typename OpTy>
  Expr infer(int64_t rank, Type elementType, ValueRange operands,
             Attributes attributes, ArrayRef<Type> argumentTypes = {},
             Body body = nullptr) {
    Operation *op = emit(OpTy::getOperationName(),
                         RankedTensorType::get(
                             sluice::Dims(rank, sluice::kDynamic), elementType),
                         operands, attributes, argumentTypes, body);
    inferResultTypes(op);
    return wrap(op->getResult(0));
  }

  NamedAttribute ints(StringRef name, ArrayRef<int64_t> values) {
    return getNamedAttr(name, getDenseI64ArrayAttr(values));
  }
  NamedAttribute integer(StringRef name, int64_t value) {
    return getNamedAttr(name, getI64IntegerAttr(value));
  }

  Expr constant(ElementsAttr value);
  Expr scalar(Type elementType, double value);
  /// The least or the greatest value of a real type.
  Expr extreme(Type elementType, bool isGreatest);
  Expr scalar(Size size);
  /// A `tensor<Nxi64>`.
  Expr vector(ArrayRef<Size> sizes);
  /// A tensor of `sizes` whose elements are their index along `axis`.
  Expr iota(ArrayRef<Size> sizes, int64_t axis, Type elementType);

private:
  Location loc;
};

/// `value` as `type`, which may know more or less of its shape.
Value castShape(OpBuilder &builder, Value value, Type type);

/// An operand of an elementwise op. A number takes the type of the other one.
struct Operand {
  Operand(Expr value) : value(value) {}
  Operand(double number) : number(number) {}

  Expr value;
  double number = 0;
};

/// The elementwise op `name`, or a comparison. A scalar operand is broadcast.
Expr applyBinary(StringRef name, Operand lhs, Operand rhs);
Expr compare(Operand lhs, ComparisonDirection direction, Operand rhs);

template <typename OpTy>
Expr apply(Expr x) {
  return x.getBuilder().emit<OpTy>(x.getType(), {x});
}
template <typename OpTy>
Expr apply(Operand lhs, Operand rhs) {
  return applyBinary(OpTy::getOperationName(), lhs, rhs);
}

inline Expr operator-(Expr x) { return apply<NegOp>(x); }
inline Expr operator~(Expr x) { return apply<NotOp>(x); }
#define SLUICE_HLO_OPERATOR(symbol, expression)                                \
  inline Expr operator symbol(Expr x, Expr y) { return expression; }           \
  inline Expr operator symbol(Expr x, double y) { return expression; }         \
  inline Expr operator symbol(double x, Expr y) { return expression; }
SLUICE_HLO_OPERATOR(+, apply<AddOp>(x, y))
SLUICE_HLO_OPERATOR(-, apply<SubtractOp>(x, y))
SLUICE_HLO_OPERATOR(*, apply<MulOp>(x, y))
SLUICE_HLO_OPERATOR(/, apply<DivOp>(x, y))
SLUICE_HLO_OPERATOR(&, apply<AndOp>(x, y))
SLUICE_HLO_OPERATOR(|, apply<OrOp>(x, y))
SLUICE_HLO_OPERATOR(<, compare(x, ComparisonDirection::LT, y))
SLUICE_HLO_OPERATOR(>, compare(x, ComparisonDirection::GT, y))
#undef SLUICE_HLO_OPERATOR

inline Expr equal(Operand x, Operand y) {
  return compare(x, ComparisonDirection::EQ, y);
}
inline Expr notEqual(Operand x, Operand y) {
  return compare(x, ComparisonDirection::NE, y);
}
Expr select(Expr condition, Operand onTrue, Operand onFalse);
Expr convert(Expr x, Type elementType);
/// Reads the bits of each element as `elementType`, which is as wide.
Expr bitcast(Expr x, Type elementType);
/// These take real numbers too.
Expr getReal(Expr x);
Expr getImaginary(Expr x);
Expr conjugate(Expr x);
Expr makeComplex(Expr real, Expr imaginary);
/// `x` as f32 if it is a narrower float.
Expr widen(Expr x);

/// `x`, whose axes become `axes`, repeated to `sizes`.
Expr broadcast(Expr x, ArrayRef<Size> sizes, ArrayRef<int64_t> axes);
/// The same where the axes of `x` become the last ones.
Expr broadcast(Expr x, ArrayRef<Size> sizes);
/// The sizes that NumPy broadcasts two shapes to.
Sizes broadcastSizes(ArrayRef<Size> lhs, ArrayRef<Size> rhs);
Expr reshape(Expr x, ArrayRef<Size> sizes);
Expr transpose(Expr x, ArrayRef<int64_t> permutation);
Expr reverse(Expr x, ArrayRef<int64_t> axes);
Expr concatenate(ArrayRef<Expr> parts, int64_t axis);
/// `sizes` elements from `begins`; without `strides`, adjacent ones.
Expr slice(Expr x, ArrayRef<Size> begins, ArrayRef<Size> sizes,
           ArrayRef<int64_t> strides = {});
Expr sliceAxis(Expr x, int64_t axis, Size begin, Size size);
/// As `stablehlo.pad`: the amounts may be negative, and `interior` elements go
/// between neighbors.
Expr pad(Expr x, Expr filler, ArrayRef<Size> low, ArrayRef<Size> high,
         ArrayRef<int64_t> interior = {});
/// A gather of slices of `sizes`, whose result has the shape `dims`.
Expr gather(Expr x, Expr indices, ArrayRef<int64_t> dims, ArrayRef<Size> sizes,
            GatherDimensionNumbersAttr numbers);
/// Replaces `axis` of `x` by the axes of `indices` after `batchRank`.
Expr take(Expr x, Expr indices, int64_t axis, int64_t batchRank = 0);

/// Sums the products of `lhs` and `rhs`, which have one element type.
Expr dot(Expr lhs, Expr rhs, DotDimensionNumbersAttr numbers);

/// An associative op and its neutral element.
struct Monoid {
  enum Kind { Sum, Product, Min, Max, All, Any } kind;

  Expr getIdentity(HloBuilder &builder, Type elementType) const;
  Expr combine(Expr x, Expr y) const;
};
/// Combines the elements of `x` along `axes`, which the result lacks.
Expr reduce(Expr x, Monoid monoid, ArrayRef<int64_t> axes);

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_HLOBUILDER_H
