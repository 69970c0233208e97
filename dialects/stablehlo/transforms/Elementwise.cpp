//===- Elementwise.cpp - Building elementwise ops -------------------------===//

#include "dialects/stablehlo/transforms/HloBuilder.h"

using namespace mlir;
using namespace mlir::stablehlo;

/// `operand` with the shape of `like`. A number gets `elementType`.
static Expr fit(Operand operand, Expr like, Type elementType) {
  Expr x = operand.value
               ? operand.value
               : like.getBuilder().scalar(elementType, operand.number);
  return x.getRank() == like.getRank() ? x : broadcast(x, getSizes(like));
}

/// Of two operands, the tensor that is not a scalar, if there is one.
static Expr getLeading(Operand lhs, Operand rhs) {
  return !rhs.value || (lhs.value && lhs.value.getRank()) ? lhs.value
                                                          : rhs.value;
}

static SmallVector<Value, 2> fitBoth(Operand lhs, Operand rhs, Expr like) {
  Type elementType = getLeading(lhs, rhs).getElementType();
  return {fit(lhs, like, elementType), fit(rhs, like, elementType)};
}

Expr stablehlo::applyBinary(StringRef name, Operand lhs, Operand rhs) {
  Expr like = getLeading(lhs, rhs);
  HloBuilder &builder = like.getBuilder();
  return builder.wrap(
      builder.emit(name, like.getType(), fitBoth(lhs, rhs, like), {})
          ->getResult(0));
}

Expr stablehlo::compare(Operand lhs, ComparisonDirection direction,
                        Operand rhs) {
  Expr like = getLeading(lhs, rhs);
  HloBuilder &builder = like.getBuilder();
  return builder.emit<CompareOp>(
      like.getType().clone(builder.getI1Type()), fitBoth(lhs, rhs, like),
      builder.getNamedAttr(
          "comparison_direction",
          ComparisonDirectionAttr::get(builder.getContext(), direction)));
}

Expr stablehlo::select(Expr condition, Operand onTrue, Operand onFalse) {
  SmallVector<Value, 2> sides = fitBoth(
      onTrue, onFalse, getLeading(condition, getLeading(onTrue, onFalse)));
  return condition.getBuilder().emit<SelectOp>(sides[0].getType(),
                                               {condition, sides[0], sides[1]});
}

Expr stablehlo::convert(Expr x, Type elementType) {
  if (x.getElementType() == elementType)
    return x;
  return x.getBuilder().emit<ConvertOp>(x.getType().clone(elementType), {x});
}

Expr stablehlo::bitcast(Expr x, Type elementType) {
  if (x.getElementType() == elementType)
    return x;
  return x.getBuilder().emit<BitcastConvertOp>(x.getType().clone(elementType),
                                               {x});
}

template <typename OpTy>
static Expr getPart(Expr x) {
  auto complex = dyn_cast<ComplexType>(x.getElementType());
  return x.getBuilder().emit<OpTy>(
      complex ? x.getType().clone(complex.getElementType()) : x.getType(), {x});
}

Expr stablehlo::getReal(Expr x) { return getPart<RealOp>(x); }
Expr stablehlo::getImaginary(Expr x) { return getPart<ImagOp>(x); }

Expr stablehlo::makeComplex(Expr real, Expr imaginary) {
  return real.getBuilder().emit<ComplexOp>(
      real.getType().clone(ComplexType::get(real.getElementType())),
      {real, imaginary});
}

Expr stablehlo::conjugate(Expr x) {
  if (!x.isComplex())
    return x;
  Expr real = getReal(x);
  return makeComplex(real, -getImaginary(x));
}

Expr stablehlo::widen(Expr x) {
  bool isNarrow = x.isFloat() && x.getType().getElementTypeBitWidth() < 32;
  return isNarrow ? convert(x, x.getBuilder().getF32Type()) : x;
}
