//===- ShapeRules.cpp - The op interface for shapes -----------------------===//

#include "dialects/interfaces/ShapeRules.h"

#include "dialects/interfaces/Constants.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::sluice;

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::sluice::ShapeRuleOpInterface)

std::optional<Tensor> ShapeContext::getConstant(Value value) {
  return sluice::getConstant(value);
}

PartialInts ShapeContext::getInts(Value value) {
  // More integers than this are data and not sizes or axes.
  constexpr int64_t maxInts = 1 << 16;
  std::optional<Tensor> constant = getConstant(value);
  if (constant && isInteger(constant->getDType()) &&
      constant->getNumElements() <= maxInts)
    return constant->getInts();
  return PartialInts::unknown(getShape(value).getNumElements());
}

SmallVector<Shape> ShapeContext::getShapes(ValueRange values) {
  SmallVector<Shape> shapes;
  for (Value value : values)
    shapes.push_back(getShape(value));
  return shapes;
}

int64_t ShapeContext::getInt(Value value) {
  PartialInts ints = getInts(value);
  return ints.size() == 1 ? ints[0] : kDynamic;
}

LogicalResult ShapeContext::setResult(unsigned index,
                                      const FailureOr<Shape> &shape) {
  if (failed(shape))
    return failure();
  if (index >= resultTypes.size())
    return emitError("'", op->getName(), "' op has too few results");
  Type &type = resultTypes[index];
  if (auto tensor = dyn_cast<TensorType>(type))
    if (Shape::of(type) != *shape)
      type = shape->toType(tensor.getElementType());
  return success();
}

LogicalResult ShapeContext::setAllResults(const FailureOr<Shape> &shape) {
  for (unsigned index = 0; index < resultTypes.size(); ++index)
    (void)setResult(index, shape);
  return shape;
}

PartialInts TracingShapeContext::getInts(Value value) {
  constexpr unsigned maxDepth = 16;
  if (auto known = traced.find(value); known != traced.end())
    return known->second;
  PartialInts ints = ShapeContext::getInts(value);
  auto producer = value.getDefiningOp<ShapeRuleOpInterface>();
  if (!ints.isConstant() && producer && value == producer->getResult(0) &&
      depth < maxDepth) {
    ++depth;
    PartialInts inferred = producer.inferInts(*this);
    --depth;
    if (inferred.hasSize())
      ints = inferred;
  }
  traced.try_emplace(value, ints);
  return ints;
}

FailureOr<SmallVector<Type>>
ShapeRuleOpInterface::inferResultTypes(ShapeContext &context) {
  // A context may infer another op's types while it answers a query.
  Operation *outerOp = std::exchange(context.op, getOperation());
  SmallVector<Type> types = std::exchange(
      context.resultTypes, llvm::to_vector(getOperation()->getResultTypes()));
  LogicalResult status =
      getImpl()->shapes ? getImpl()->shapes(*this, context) : success();
  context.op = outerOp;
  std::swap(types, context.resultTypes);
  if (failed(status))
    return failure();
  return types;
}

PartialInts ShapeRuleOpInterface::inferInts(ShapeContext &context) {
  return getImpl()->ints ? getImpl()->ints(*this, context)
                         : PartialInts::unknown();
}

FailureOr<SmallVector<Type>> sluice::inferResultTypes(Operation *op) {
  auto rule = dyn_cast<ShapeRuleOpInterface>(op);
  if (!rule)
    return llvm::to_vector(op->getResultTypes());
  TracingShapeContext known;
  return rule.inferResultTypes(known);
}

void sluice::assignInferredTypes(Operation *op) {
  if (FailureOr<SmallVector<Type>> types = inferResultTypes(op);
      succeeded(types))
    for (auto [result, type] : llvm::zip_equal(op->getResults(), *types))
      result.setType(type);
}

LogicalResult sluice::verifyResultShapes(Operation *op) {
  auto rule = dyn_cast<ShapeRuleOpInterface>(op);
  if (!rule)
    return success();
  ShapeContext context(op->getLoc());
  FailureOr<SmallVector<Type>> types = rule.inferResultTypes(context);
  if (failed(types))
    return failure();
  for (auto [result, type] : llvm::zip_equal(op->getResults(), *types))
    if (type != result.getType() &&
        !areCompatible(Shape::of(type), Shape::of(result)))
      return op->emitOpError()
             << "result #" << result.getResultNumber() << " must have shape "
             << Shape::of(type) << ", but has type " << result.getType();
  return success();
}

void sluice::detail::attach(MLIRContext *context, ArrayRef<StringRef> names,
                            ShapeRule rule) {
  for (StringRef name : names)
    getOrAttach<ShapeRuleOpInterface>({name, context}).shapes = rule;
}

void sluice::detail::attach(MLIRContext *context, ArrayRef<StringRef> names,
                            IntsRule rule) {
  for (StringRef name : names)
    getOrAttach<ShapeRuleOpInterface>({name, context}).ints = rule;
}
