//===- Rules.cpp - What the ops' rules have in common ---------------------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace mlir::stablehlo;

using quant::QuantizedType;

/// Whether the static sizes of `type` are within the bounds of `bounded`.
static bool isWithinBounds(TensorType type, TensorType bounded) {
  auto ranked = dyn_cast<RankedTensorType>(bounded);
  auto extensions = dyn_cast_if_present<TypeExtensionsAttr>(
      ranked ? ranked.getEncoding() : nullptr);
  if (!extensions || !type.hasRank())
    return true;
  for (auto [size, bound] : llvm::zip(type.getShape(), extensions.getBounds()))
    if (isKnown(size) && bound >= 0 && size > bound)
      return false;
  return true;
}

bool stablehlo::areCompatibleTypes(Type lhs, Type rhs) {
  if (lhs == rhs)
    return true;
  if (auto a = dyn_cast<TensorType>(lhs), b = dyn_cast<TensorType>(rhs); a && b)
    return areCompatible(Shape::of(a), Shape::of(b)) && isWithinBounds(a, b) &&
           isWithinBounds(b, a) &&
           areCompatibleTypes(a.getElementType(), b.getElementType());
  if (auto a = dyn_cast<TupleType>(lhs), b = dyn_cast<TupleType>(rhs); a && b)
    return a.size() == b.size() &&
           llvm::all_of_zip(a.getTypes(), b.getTypes(), areCompatibleTypes);
  auto a = dyn_cast<QuantizedType>(lhs), b = dyn_cast<QuantizedType>(rhs);
  return a && b && a.getStorageType() == b.getStorageType() &&
         a.getStorageTypeMin() == b.getStorageTypeMin() &&
         a.getStorageTypeMax() == b.getStorageTypeMax() &&
         a.getExpressedType() == b.getExpressedType();
}

LogicalResult stablehlo::verifySameTypes(ShapeContext &shapes, TypeRange lhs,
                                         TypeRange rhs, const Twine &what) {
  if (llvm::all_of_zip(lhs, rhs, areCompatibleTypes))
    return success();
  return shapes.emitError(what, " do not match: (", lhs, ") and (", rhs, ")");
}

LogicalResult stablehlo::verifySameElements(ShapeContext &shapes, Value lhs,
                                            Value rhs) {
  return verifySameTypes(shapes, getElementTypeOrSelf(lhs),
                         getElementTypeOrSelf(rhs), "element types");
}

FailureOr<Shape> stablehlo::getCommonShape(ShapeContext &shapes,
                                           ValueRange values) {
  if (values.empty())
    return shapes.emitError("expected at least one input");
  FailureOr<Shape> shape = shapes.getShape(values.front());
  for (Value value : values.drop_front())
    if (succeeded(shape))
      shape = mergeShapes(shapes.getLoc(), *shape, shapes.getShape(value));
  return shape;
}

LogicalResult stablehlo::verifyDims(ShapeContext &shapes, StringRef what,
                                    int64_t rank, ArrayRef<int64_t> dims,
                                    ArrayRef<int64_t> more) {
  llvm::SmallBitVector seen(std::max<int64_t>(rank, 0));
  for (int64_t dim : llvm::concat<const int64_t>(dims, more)) {
    if (dim < 0 || dim >= rank)
      return shapes.emitError(what, ": ", dim, " is not in [0, ", rank, ")");
    if (seen.test(dim))
      return shapes.emitError(what, ": ", dim, " is repeated");
    seen.set(dim);
  }
  return success();
}

LogicalResult stablehlo::verifyCount(ShapeContext &shapes, StringRef what,
                                     int64_t count, int64_t expected) {
  if (areCompatible(count, expected))
    return success();
  return shapes.emitError("expected ", expected, " ", what, ", but got ",
                          count);
}

LogicalResult stablehlo::setResult(ShapeContext &shapes,
                                   const FailureOr<Shape> &shape,
                                   Type elementType) {
  if (succeeded(shape))
    shapes.setResultType(0, shape->toType(elementType));
  return shape;
}

LogicalResult stablehlo::setShape(Operation *op, ShapeContext &shapes,
                                  const FailureOr<Shape> &shape) {
  // A quantized result keeps its own scales and axis.
  if (failed(verifySameElements(shapes, op->getOperand(0), op->getResult(0))))
    return failure();
  return shapes.setResult(shape);
}

LogicalResult stablehlo::setResults(Operation *op, ShapeContext &shapes,
                                    TypeRange types) {
  if (failed(verifyCount(shapes, "results", op->getNumResults(), types.size())))
    return failure();
  for (auto [index, type] : llvm::enumerate(types))
    shapes.setResultType(index, type);
  return success();
}

FailureOr<TypeRange> stablehlo::getReturnedTypes(ShapeContext &shapes,
                                                 Region &region) {
  if (region.empty() || region.front().empty() ||
      !isa<ReturnOp>(region.front().back()))
    return shapes.emitError("a region must end in stablehlo.return");
  return TypeRange(region.front().back().getOperandTypes());
}

/// Whether elements of `from` can be accumulated in `to`.
static bool isPromotable(Type from, Type to) {
  from = getElementTypeOrSelf(from);
  to = getElementTypeOrSelf(to);
  if (auto a = dyn_cast<QuantizedType>(from), b = dyn_cast<QuantizedType>(to);
      a && b)
    return a.getExpressedType() == b.getExpressedType() &&
           isPromotable(a.getStorageType(), b.getStorageType());
  if (auto a = dyn_cast<ComplexType>(from), b = dyn_cast<ComplexType>(to);
      a && b)
    return a == b || b.getElementType().isF64();
  if (from.isInteger() && to.isInteger())
    return from.getIntOrFloatBitWidth() <= to.getIntOrFloatBitWidth();
  return from.isFloat() && to.isFloat();
}

static bool isSubsequence(ArrayRef<int64_t> part, ArrayRef<int64_t> whole) {
  for (int64_t size : whole)
    if (!part.empty() && areCompatible(part.front(), size))
      part = part.drop_front();
  return part.empty();
}

FailureOr<SmallVector<Type>>
stablehlo::verifyReducer(ShapeContext &shapes, Region &body, TypeRange inputs,
                         TypeRange initial, ArrayRef<int64_t> allowed) {
  size_t count = inputs.size();
  FailureOr<TypeRange> sums = getReturnedTypes(shapes, body);
  if (failed(sums) || failed(verifyCount(shapes, "region arguments",
                                         body.getNumArguments(), 2 * count)))
    return failure();
  TypeRange arguments = body.getArgumentTypes();
  for (TypeRange half :
       {arguments.take_front(count), arguments.slice(count, count)})
    if (failed(verifySameTypes(shapes, half, *sums,
                               "the region's arguments and results")))
      return failure();
  SmallVector<Type> elements;
  for (auto [sum, input, start] : llvm::zip(*sums, inputs, initial)) {
    Shape shape = Shape::of(sum);
    if (!isa<RankedTensorType>(sum) || !isPromotable(input, sum) ||
        !isPromotable(start, sum) || !areCompatible(shape, Shape::of(start)) ||
        !isSubsequence(shape.getDims(), allowed))
      return shapes.emitError("a region on ", sum, " cannot reduce ", input,
                              " from ", start);
    elements.push_back(getElementTypeOrSelf(sum));
  }
  return elements;
}

/// Fails if `type` is quantized along an axis that it does not have.
static LogicalResult verifyQuantizedAxis(Operation *op, Type type) {
  auto perAxis =
      dyn_cast<quant::UniformQuantizedPerAxisType>(getElementTypeOrSelf(type));
  Shape shape = Shape::of(type);
  if (!perAxis || (perAxis.getQuantizedDimension() < shape.getRank() &&
                   areCompatible(shape[perAxis.getQuantizedDimension()],
                                 perAxis.getScales().size())))
    return success();
  return op->emitOpError() << type << " needs a scale for each index";
}

LogicalResult stablehlo::verifyOp(Operation *op) {
  auto rule = dyn_cast<sluice::ShapeRuleOpInterface>(op);
  if (!rule)
    return success();
  for (Type type : op->getOperandTypes())
    if (failed(verifyQuantizedAxis(op, type)))
      return failure();
  ShapeContext context(op->getLoc());
  FailureOr<SmallVector<Type>> types = rule.inferResultTypes(context);
  if (failed(types))
    return failure();
  for (auto [result, type] : llvm::zip_equal(op->getResults(), *types)) {
    if (!areCompatibleTypes(type, result.getType()))
      return op->emitOpError()
             << "result #" << result.getResultNumber() << " must be a " << type
             << ", but is a " << result.getType();
    if (failed(verifyQuantizedAxis(op, result.getType())))
      return failure();
  }
  return success();
}

void stablehlo::inferResultTypes(Operation *op) {
  if (llvm::none_of(op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
    sluice::assignInferredTypes(op);
}
