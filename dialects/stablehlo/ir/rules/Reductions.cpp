//===- Reductions.cpp - Rules of ops with a region on elements ------------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

using namespace mlir;
using namespace mlir::stablehlo;

using sluice::Window;

/// The shape of the inputs of `op`, whose other operands are initial values.
static FailureOr<Shape> getReducedInputShape(Operation *op, ShapeContext &s) {
  if (op->getNumOperands() % 2)
    return s.emitError("expected an initial value for each input");
  return getCommonShape(s,
                        op->getOperands().take_front(op->getNumOperands() / 2));
}

static LogicalResult setReducedShape(Operation *op, ShapeContext &s,
                                     const Shape &shape,
                                     ArrayRef<int64_t> allowed) {
  TypeRange operands = op->getOperandTypes();
  size_t count = operands.size() / 2;
  FailureOr<SmallVector<Type>> types =
      verifyReducer(s, op->getRegion(0), operands.take_front(count),
                    operands.drop_front(count), allowed);
  if (failed(types))
    return failure();
  for (Type &type : *types)
    type = shape.toType(type);
  return setResults(op, s, *types);
}

static LogicalResult inferReduce(ReduceOp op, ShapeContext &s) {
  FailureOr<Shape> input = getReducedInputShape(op, s);
  if (failed(input) ||
      failed(verifyDims(s, "dimensions", input->getRank(), op.getDimensions())))
    return failure();
  Dims kept = pick(input->getDims(),
                   getOtherDims(input->getRank(), op.getDimensions()));
  return setReducedShape(op, s, kept, kept);
}

static FailureOr<Shape> getPooledShape(ShapeContext &s, const Shape &input,
                                       const FailureOr<Window> &window) {
  if (failed(window))
    return failure();
  return inferPoolShape(s.getLoc(), input, *window);
}

static LogicalResult inferReduceWindow(ReduceWindowOp op, ShapeContext &s) {
  FailureOr<Shape> shape = getReducedInputShape(op, s);
  if (succeeded(shape))
    shape = getPooledShape(s, *shape, getWindow(s.getLoc(), op));
  if (failed(shape))
    return failure();
  return setReducedShape(op, s, *shape, op.getWindowDimensions());
}

/// Checks a region that compares two elements of each of `inputs`.
static LogicalResult verifyComparator(ShapeContext &s, Region &region,
                                      ValueRange inputs) {
  SmallVector<Type> arguments;
  for (Value input : inputs)
    arguments.append(2, getScalarType(input));
  Type flag =
      RankedTensorType::get({}, IntegerType::get(region.getContext(), 1));
  FailureOr<TypeRange> results = getReturnedTypes(s, region);
  return success(
      succeeded(results) &&
      succeeded(verifySameTypes(s, region.getArgumentTypes(), arguments,
                                "the comparator's arguments and the "
                                "elements")) &&
      succeeded(verifySameTypes(s, *results, flag,
                                "the comparator's results and a flag")));
}

static LogicalResult inferSelectAndScatter(SelectAndScatterOp op,
                                           ShapeContext &s) {
  Shape shape = s.getShape(op.getOperand());
  FailureOr<Shape> pooled = getPooledShape(s, shape, getWindow(s.getLoc(), op));
  if (failed(pooled) ||
      failed(mergeShapes(s.getLoc(), *pooled, s.getShape(op.getSource()))) ||
      failed(verifySameElements(s, op.getOperand(), op.getSource())) ||
      failed(verifyComparator(s, op.getSelect(), op.getOperand())))
    return failure();
  FailureOr<SmallVector<Type>> types =
      verifyReducer(s, op.getScatter(), op.getSource().getType(),
                    op.getInitValue().getType());
  return failed(types) ? failure() : setResult(s, shape, types->front());
}

static LogicalResult inferSort(SortOp op, ShapeContext &s) {
  FailureOr<Shape> shape = getCommonShape(s, op.getInputs());
  if (failed(shape) ||
      failed(sluice::normalizeAxis(s.getLoc(), op.getDimension(),
                                   shape->getRank())) ||
      failed(verifyComparator(s, op.getComparator(), op.getInputs())))
    return failure();
  return setResults(op, s, op.getInputs().getTypes());
}

static LogicalResult inferMap(MapOp op, ShapeContext &s) {
  FailureOr<Shape> shape = getCommonShape(s, op.getInputs());
  FailureOr<TypeRange> results = getReturnedTypes(s, op.getComputation());
  if (failed(shape) || failed(results) ||
      failed(verifySameTypes(s, op.getComputation().getArgumentTypes(),
                             llvm::map_to_vector(op.getInputs(), getScalarType),
                             "the region's arguments and the elements")) ||
      failed(verifySameTypes(s, *results, getScalarType(op),
                             "the region's results and an element")))
    return failure();
  if (!llvm::equal(op.getDimensions(), llvm::seq(shape->getRank())))
    return s.emitError("expected all dimensions, in order");
  return s.setResult(shape);
}

void stablehlo::attachReductionRules(MLIRContext *context) {
  attachShapeRule(context, inferMap);
  attachShapeRule(context, inferReduce);
  attachShapeRule(context, inferReduceWindow);
  attachShapeRule(context, inferSelectAndScatter);
  attachShapeRule(context, inferSort);
}
