//===- Builders.cpp - Helpers for building and matching tfl ops -----------===//

#include "dialects/tfl/ir/Builders.h"

using namespace mlir;
using namespace mlir::TFL;

Value TFL::createConstant(OpBuilder &builder, Location loc,
                          const Tensor &value) {
  ElementsAttr attribute = sluice::getAttribute(value, builder.getContext());
  return createConstant(builder, loc, attribute, attribute.getType());
}

Value TFL::createConstant(OpBuilder &builder, Location loc, ElementsAttr value,
                          Type type) {
  auto *dialect = builder.getContext()->getLoadedDialect<TFLDialect>();
  return dialect->materializeConstant(builder, value, type, loc)->getResult(0);
}

Value TFL::createSplat(OpBuilder &builder, Location loc, Type elements,
                       ArrayRef<int64_t> dims, double value) {
  DenseElementsAttr attribute = sluice::createSplatAttribute(
      RankedTensorType::get(dims, elements), value);
  return createConstant(builder, loc, attribute, attribute.getType());
}

static Value createI32Tensor(OpBuilder &builder, Location loc,
                             ArrayRef<int64_t> dims, ArrayRef<int64_t> values) {
  auto narrow = llvm::map_to_vector(values, [](int64_t value) -> int32_t {
    return value == kDynamic ? -1
                             : std::clamp<int64_t>(value, INT32_MIN, INT32_MAX);
  });
  return createConstant(builder, loc, Tensor::get<int32_t>(dims, narrow));
}

Value TFL::createI32Vector(OpBuilder &builder, Location loc,
                           ArrayRef<int64_t> values) {
  return createI32Tensor(builder, loc, int64_t(values.size()), values);
}

Value TFL::createI32Scalar(OpBuilder &builder, Location loc, int32_t value) {
  return createConstant(builder, loc, Tensor::scalar(value));
}

Value TFL::createI32Indices(OpBuilder &builder, Location loc, Value indices) {
  if (getElementTypeOrSelf(indices).isSignlessInteger(32))
    return indices;
  if (std::optional<Dims> values = getConstantInts(indices))
    return createI32Tensor(builder, loc, getConstant(indices)->getDims(),
                           *values);
  return createCast(builder, loc, indices, builder.getI32Type());
}

Value TFL::createCast(OpBuilder &builder, Location loc, Value input,
                      Type elements) {
  if (getElementTypeOrSelf(input) == elements)
    return input;
  return CastOp::create(builder, loc, Shape::of(input).toType(elements), input);
}

Value TFL::createReshape(OpBuilder &builder, Location loc, Value input,
                         ArrayRef<int64_t> dims) {
  auto type = RankedTensorType::get(dims, getElementTypeOrSelf(input));
  return ReshapeOp::create(builder, loc, type, input,
                           createI32Vector(builder, loc, dims));
}

Value TFL::createTranspose(OpBuilder &builder, Location loc, Value input,
                           ArrayRef<int64_t> permutation) {
  Type elements = getElementTypeOrSelf(input);
  if (auto type = dyn_cast<quant::UniformQuantizedPerAxisType>(elements))
    elements = withQuantizedAxis(
        type, llvm::find(permutation, type.getQuantizedDimension()) -
                  permutation.begin());
  return createInferred<TransposeOp>(
      builder, loc, elements, input,
      createI32Vector(builder, loc, permutation));
}

Value TFL::createMatrixTranspose(OpBuilder &builder, Location loc,
                                 Value input) {
  int64_t rank = Shape::of(input).getRank();
  Dims permutation = llvm::to_vector<6>(llvm::seq(rank));
  std::swap(permutation[rank - 1], permutation[rank - 2]);
  return createTranspose(builder, loc, input, permutation);
}

quant::UniformQuantizedPerAxisType
TFL::withQuantizedAxis(quant::UniformQuantizedPerAxisType type, int64_t axis) {
  return quant::UniformQuantizedPerAxisType::get(
      type.getFlags(), type.getStorageType(), type.getExpressedType(),
      type.getScales(), type.getZeroPoints(), axis, type.getStorageTypeMin(),
      type.getStorageTypeMax());
}

bool TFL::canReshapeTo(const Shape &shape) {
  // Next to a dimension of size 0, -1 is ambiguous.
  return shape.isStatic() ||
         (shape.hasRank() && llvm::count(shape.getDims(), kDynamic) == 1 &&
          !llvm::is_contained(shape.getDims(), 0));
}

bool TFL::isConstantOp(Operation *op) {
  return op && (op->hasTrait<OpTrait::ConstantLike>() ||
                isa<QConstOp, SparseConstOp, SparseQConstOp>(op));
}

bool TFL::hasActivation(Operation *op) {
  auto activation = dyn_cast_if_present<StringAttr>(
      op->getInherentAttr(kActivationAttr).value_or(nullptr));
  return activation && activation != "NONE";
}

bool TFL::canChangeType(Value value) {
  return llvm::all_of(value.getUsers(), [](Operation *user) {
    StringRef dialect = user->getName().getDialectNamespace();
    return dialect == "tfl" || dialect == "tf";
  });
}
