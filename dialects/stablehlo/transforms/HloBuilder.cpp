//===- HloBuilder.cpp - Builds StableHLO like array code ------------------===//

#include "dialects/stablehlo/transforms/HloBuilder.h"
#include "dialects/interfaces/Splats.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

Exprs HloBuilder::wrapEach(ValueRange values) {
  return llvm::map_to_vector(values, [&](Value value) { return wrap(value); });
}

void HloBuilder::addRegion(OperationState &state, TypeRange types, Body body) {
  InsertionGuard guard(*this);
  Block *block = createBlock(state.addRegion(), {}, types,
                             SmallVector<Location>(types.size(), loc));
  emit(ReturnOp::getOperationName(), {}, body(wrapEach(block->getArguments())),
       {});
}

Operation *HloBuilder::emit(StringRef name, TypeRange types,
                            ValueRange operands, Attributes attributes,
                            ArrayRef<Type> argumentTypes, Body body) {
  OperationState state(loc, name, operands, types, attributes);
  auto getScalar = [](Type type) -> Type {
    return RankedTensorType::get({}, type);
  };
  if (body)
    addRegion(state, llvm::map_to_vector(argumentTypes, getScalar), body);
  return create(state);
}

Value stablehlo::castShape(OpBuilder &builder, Value value, Type type) {
  if (value.getType() == type)
    return value;
  return ConvertOp::create(builder, value.getLoc(), type, value);
}

Expr HloBuilder::constant(ElementsAttr value) {
  return emit<ConstantOp>(value.getType(), {}, getNamedAttr("value", value));
}

Expr HloBuilder::scalar(Type elementType, double value) {
  auto type = RankedTensorType::get({}, elementType);
  return constant(createSplatAttribute(type, value));
}

Expr HloBuilder::extreme(Type elementType, bool isGreatest) {
  if (isa<FloatType>(elementType))
    return scalar(elementType, isGreatest ? INFINITY : -INFINITY);
  unsigned width = elementType.getIntOrFloatBitWidth();
  APInt least = elementType.isUnsignedInteger() || width == 1
                    ? APInt::getMinValue(width)
                    : APInt::getSignedMinValue(width);
  return constant(DenseElementsAttr::get(RankedTensorType::get({}, elementType),
                                         isGreatest ? ~least : least));
}

Expr HloBuilder::scalar(Size size) {
  if (!size.isKnown())
    return size.value;
  return constant(DenseIntElementsAttr::get(
      RankedTensorType::get({}, getI64Type()), size.known));
}

Expr HloBuilder::vector(ArrayRef<Size> sizes) {
  if (areKnown(sizes))
    return constant(getI64TensorAttr(getDims(sizes)));
  return concatenate(
      llvm::map_to_vector(
          sizes, [&](Size size) { return reshape(scalar(size), Size(1)); }),
      0);
}

Expr HloBuilder::iota(ArrayRef<Size> sizes, int64_t axis, Type elementType) {
  auto type = RankedTensorType::get(getDims(sizes), elementType);
  NamedAttribute dimension = integer("iota_dimension", axis);
  return type.hasStaticShape()
             ? emit<IotaOp>(type, {}, dimension)
             : emit<DynamicIotaOp>(type, {vector(sizes)}, dimension);
}

Expr stablehlo::dot(Expr lhs, Expr rhs, DotDimensionNumbersAttr numbers) {
  HloBuilder &builder = lhs.getBuilder();
  int64_t rank = lhs.getRank() + rhs.getRank() -
                 numbers.getLhsBatchingDimensions().size() -
                 2 * numbers.getLhsContractingDimensions().size();
  return builder.infer<DotGeneralOp>(
      rank, lhs.getElementType(), {lhs, rhs},
      builder.getNamedAttr("dot_dimension_numbers", numbers));
}

Expr Monoid::getIdentity(HloBuilder &builder, Type elementType) const {
  if (kind == Sum || kind == Product)
    return builder.scalar(elementType, kind == Product);
  return builder.extreme(elementType, kind == Min || kind == All);
}

Expr Monoid::combine(Expr x, Expr y) const {
  const StringRef names[] = {
      AddOp::getOperationName(), MulOp::getOperationName(),
      MinOp::getOperationName(), MaxOp::getOperationName(),
      AndOp::getOperationName(), OrOp::getOperationName()};
  return applyBinary(names[kind], x, y);
}

Expr stablehlo::reduce(Expr x, Monoid monoid, ArrayRef<int64_t> axes) {
  if (axes.empty())
    return x;
  HloBuilder &builder = x.getBuilder();
  Type element = x.getElementType();
  return builder.infer<ReduceOp>(
      x.getRank() - axes.size(), element,
      {x, monoid.getIdentity(builder, element)},
      builder.ints("dimensions", axes), {element, element},
      [&](ArrayRef<Expr> pair) -> SmallVector<Value> {
        return {monoid.combine(pair[0], pair[1])};
      });
}
