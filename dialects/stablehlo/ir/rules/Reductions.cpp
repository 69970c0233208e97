//===- Reductions.cpp - Rules of ops with a region on elements ------------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

using namespace mlir;
using namespace mlir::stablehlo;

using sluice::Window;

/// The shape of the inputs of `op`, whose other operands are initial values.
static FailureOr<Shape> getReducedInputShape(Operation *op,
                                             ShapeContext &shapes) {
  if (op->getNumOperands() % 2)
    return shapes.emitError("expected an initial value for each input");
  return getCommonShape(shapes,
                        op->getOperands().take_front(op->getNumOperands() / 2));
}

static LogicalResult setReducedShape(Operation *op, ShapeContext &shapes,
                                     const Shape &shape,
                                     ArrayRef<int64_t> allowed) {
  TypeRange operands = op->getOperandTypes();
  size_t count = operands.size() / 2;
  FailureOr<SmallVector<Type>> types =
      verifyReducer(shapes, op->getRegion(0), operands.take_front(count),
                    operands.drop_front(count), allowed);
  if (failed(types))
    return failure();
  for (Type &type : *types)
    type = shape.toType(type);
  return setResults(op, shapes, *types);
}

static LogicalResult inferReduce(ReduceOp op, ShapeContext &shapes) {
  FailureOr<Shape> input = getReducedInputShape(op, shapes);
  if (failed(input) || failed(verifyDims(shapes, "dimensions", input->getRank(),
                                         op.getDimensions())))
    return failure();
  Dims kept = pick(input->getDims(),
                   getOtherDims(input->getRank(), op.getDimensions()));
  return setReducedShape(op, shapes, kept, kept);
}

static FailureOr<Shape> getPooledShape(ShapeContext &shapes, const Shape &input,
                                       const FailureOr<Window> &window) {
  if (failed(window))
    return failure();
  return inferPoolShape(shapes.getLoc(), input, *window);
}

static LogicalResult inferReduceWindow(ReduceWindowOp op,
                                       ShapeContext &shapes) {
  FailureOr<Shape> shape = getReducedInputShape(op, shapes);
  if (succeeded(shape))
    shape = getPooledShape(shapes, *shape, getWindow(shapes.getLoc(), op));
  if (failed(shape))
    return failure();
  return setReducedShape(op, shapes, *shape, op.getWindowDimensions());
}

/// Checks a region that compares two elements of each of `inputs`.
static LogicalResult verifyComparator(ShapeContext &shapes, Region &region,
                                      ValueRange inputs) {
  SmallVector<Type> arguments;
  for (Value input : inputs)
    arguments.append(2, getScalarType(input));
  Type flag =
      RankedTensorType::get({}, IntegerType::get(region.getContext(), 1));
  FailureOr<TypeRange> results = getReturnedTypes(shapes, region);
  return success(
      succeeded(results) &&
      succeeded(verifySameTypes(shapes, region.getArgumentTypes(), arguments,
                                "the comparator's arguments and the "
                                "elements")) &&
      succeeded(verifySameTypes(shapes, *results, flag,
                                "the comparator's results and a flag")));
}

static LogicalResult inferSelectAndScatter(SelectAndScatterOp op,
                                           ShapeContext &shapes) {
  Shape shape = shapes.getShape(op.getOperand());
  FailureOr<Shape> pooled =
      getPooledShape(shapes, shape, getWindow(shapes.getLoc(), op));
  if (failed(pooled) ||
      failed(mergeShapes(shapes.getLoc(), *pooled,
                         shapes.getShape(op.getSource()))) ||
      failed(verifySameElements(shapes, op.getOperand(), op.getSource())) ||
      failed(verifyComparator(shapes, op.getSelect(), op.getOperand())))
    return failure();
  FailureOr<SmallVector<Type>> types =
      verifyReducer(shapes, op.getScatter(), op.getSource().getType(),
                    op.getInitValue().getType());
  return failed(types) ? failure() : setResult(shapes, shape, types->front());
}

static LogicalResult inferSort(SortOp op, ShapeContext &shapes) {
  FailureOr<Shape> shape = getCommonShape(shapes, op.getInputs());
  if (failed(shape) ||
      failed(sluice::normalizeAxis(shapes.getLoc(), op.getDimension(),
                                   shape->getRank())) ||
      failed(verifyComparator(shapes, op.getComparator(), op.getInputs())))
    return failure();
  return setResults(op, shapes, op.getInputs().getTypes());
}

static LogicalResult inferMap(MapOp op, ShapeContext &shapes) {
  FailureOr<Shape> shape = getCommonShape(shapes, op.getInputs());
  FailureOr<TypeRange> results = getReturnedTypes(shapes, op.getComputation());
  if (failed(shape) || failed(results) ||
      failed(verifySameTypes(shapes, op.getComputation().getArgumentTypes(),
                             llvm::map_to_vector(op.getInputs(), getScalarType),
                             "the region's arguments and the elements")) ||
      failed(verifySameTypes(shapes, *results, getScalarType(op),
                             "the region's results and an element")))
    return failure();
  if (!llvm::equal(op.getDimensions(), llvm::seq(shape->getRank())))
    return shapes.emitError("expected all dimensions, in order");
  return shapes.setResult(shape);
}

void stablehlo::attachReductionRules(MLIRContext *context) {
  attachShapeRule(context, inferMap);
  attachShapeRule(context, inferReduce);
  attachShapeRule(context, inferReduceWindow);
  attachShapeRule(context, inferSelectAndScatter);
  attachShapeRule(context, inferSort);
}
