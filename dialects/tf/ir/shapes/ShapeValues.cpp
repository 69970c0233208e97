//===- ShapeValues.cpp - Rules of ops that compute on shapes --------------===//

#include "dialects/tf/ir/shapes/ShapeRules.h"

#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;
using namespace mlir::TF::detail;

//===----------------------------------------------------------------------===//
// The shapes of these ops' results
//===----------------------------------------------------------------------===//

static LogicalResult inferShapes(Operation *op, ShapeContext &shapes) {
  if (op->getNumOperands() != op->getNumResults())
    return shapes.emitError("expected one result for each of the ",
                            op->getNumOperands(), " operands");
  for (auto [index, operand] : llvm::enumerate(op->getOperands()))
    (void)shapes.setResult(index, Shape{shapes.getShape(operand).getRank()});
  return success();
}

static LogicalResult inferVariableShape(VariableShapeOp op,
                                        ShapeContext &shapes) {
  Type handle = shapes.getType(op.getInput());
  if (!areCompatible(Shape::of(handle).getNumElements(), 1) ||
      tf_type::getSubtypes(handle).size() > 1)
    return shapes.emitError("expected the handle of one variable, not ",
                            handle);
  return shapes.setResult(Shape{getHeldShape(shapes, op.getInput()).getRank()});
}

static LogicalResult inferBroadcastArgs(BroadcastArgsOp op,
                                        ShapeContext &shapes) {
  int64_t lhs = shapes.getInts(op.getS0()).size();
  int64_t rhs = shapes.getInts(op.getS1()).size();
  return shapes.setResult(
      Shape{isKnown(lhs) && isKnown(rhs) ? std::max(lhs, rhs) : kDynamic});
}

Dims TF::detail::getBroadcastGradientAxes(ArrayRef<int64_t> own,
                                          ArrayRef<int64_t> other) {
  if (own == other)
    return {};
  // Those where the operand has size one, or that it lacks.
  int64_t rank = std::max(own.size(), other.size());
  int64_t numMissing = rank - own.size();
  Dims axes;
  for (int64_t axis = 0; axis < rank; ++axis)
    if (axis < numMissing || own[axis - numMissing] == 1)
      axes.push_back(axis);
  return axes;
}

static LogicalResult inferBroadcastGradientArgs(BroadcastGradientArgsOp op,
                                                ShapeContext &shapes) {
  if (failed(expectRank(shapes, op.getS0(), 1, "s0")) ||
      failed(expectRank(shapes, op.getS1(), 1, "s1")))
    return failure();
  PartialInts sizes[] = {shapes.getInts(op.getS0()),
                         shapes.getInts(op.getS1())};
  if (!sizes[0].isConstant() || !sizes[1].isConstant())
    return shapes.setAllResults(Shape::ofRank(1));
  if (failed(broadcastShapes(shapes.getLoc(), sizes[0].getValues(),
                             sizes[1].getValues())))
    return failure();
  for (unsigned side : {0, 1}) {
    Dims axes = getBroadcastGradientAxes(sizes[side].getValues(),
                                         sizes[1 - side].getValues());
    (void)shapes.setResult(side, Shape{int64_t(axes.size())});
  }
  return success();
}

static LogicalResult inferConcatOffset(ConcatOffsetOp op,
                                       ShapeContext &shapes) {
  if (op.getShape().size() < 2 || op.getShape().size() != op.getNumResults())
    return shapes.emitError("expected two or more shapes, and as many results");
  if (failed(expectRank(shapes, op.getConcatDim(), 0, "the axis")))
    return failure();
  FailureOr<Shape> common = Shape::ofRank(1);
  for (Value shape : op.getShape())
    if (failed(common = mergeShapes(shapes.getLoc(), *common,
                                    shapes.getShape(shape))))
      return failure();
  return shapes.setAllResults(common);
}

static LogicalResult inferVecPermute(DataFormatVecPermuteOp op,
                                     ShapeContext &shapes) {
  // The batch and the channels may be left out.
  Shape input = shapes.getShape(op.getX());
  int64_t numAxes = op.getSrcFormat().size();
  for (const Shape &allowed : {Shape{numAxes}, Shape{numAxes - 2},
                               Shape{numAxes, 2}, Shape{numAxes - 2, 2}})
    if (areCompatible(input, allowed))
      return shapes.setResult(input);
  return shapes.emitError("expected one or two values for each axis of ",
                          op.getSrcFormat(), ", not shape ", input);
}

static LogicalResult inferInvertPermutation(InvertPermutationOp op,
                                            ShapeContext &shapes) {
  return shapes.setResult(mergeShapes(shapes.getLoc(), Shape::ofRank(1),
                                      shapes.getShape(op.getX())));
}

//===----------------------------------------------------------------------===//
// The elements of their results, as far as they are known
//===----------------------------------------------------------------------===//

static PartialInts getSizes(const Shape &shape) {
  return shape.hasRank() ? PartialInts(shape.getDims())
                         : PartialInts::unknown();
}

/// Forgets the values that the result's element type would wrap.
static PartialInts fitResult(Operation *op, const PartialInts &ints) {
  Type type = getElementTypeOrSelf(op->getResult(0));
  if (!ints.hasSize() ||
      !(type.isSignlessInteger(32) || type.isSignlessInteger(64)))
    return PartialInts::unknown();
  Dims values(ints.getValues());
  for (int64_t &value : values)
    if (!llvm::isIntN(type.getIntOrFloatBitWidth(), value))
      value = kDynamic;
  return values;
}

static PartialInts getShapeInts(ShapeOp op, ShapeContext &shapes) {
  return fitResult(op, getSizes(shapes.getShape(op.getInput())));
}

static PartialInts getVariableShapeInts(VariableShapeOp op,
                                        ShapeContext &shapes) {
  return fitResult(op, getSizes(getHeldShape(shapes, op.getInput())));
}

static PartialInts getRankInts(RankOp op, ShapeContext &shapes) {
  return {shapes.getShape(op.getInput()).getRank()};
}

static PartialInts getSizeInts(SizeOp op, ShapeContext &shapes) {
  return fitResult(op, {shapes.getShape(op.getInput()).getNumElements()});
}

static PartialInts getElementShapeInts(TensorListElementShapeOp op,
                                       ShapeContext &shapes) {
  // An unknown size is -1 only if the list itself does not know it either.
  Shape shape = getHeldShape(shapes, op.getInputHandle());
  return shape.isStatic() ? fitResult(op, shape.getDims())
                          : PartialInts::unknown();
}

static PartialInts getSameInts(Operation *op, ShapeContext &shapes) {
  return fitResult(op, shapes.getInts(op->getOperand(0)));
}

/// Joins `parts`, if each has rank `rank`.
static PartialInts joinInts(ValueRange parts, int64_t rank,
                            ShapeContext &shapes) {
  Dims values;
  for (Value part : parts) {
    PartialInts ints = shapes.getInts(part);
    if (!ints.hasSize() || shapes.getShape(part).getRank() != rank)
      return PartialInts::unknown();
    llvm::append_range(values, ints.getValues());
  }
  return values;
}

static PartialInts getPackInts(PackOp op, ShapeContext &shapes) {
  // Stacking vectors as rows keeps their elements in order too.
  bool stacksRows = op.getAxis() == 0 && !op.getValues().empty() &&
                    shapes.getShape(op.getValues()[0]).getRank() == 1;
  return joinInts(op.getValues(), stacksRows, shapes);
}

static PartialInts getConcatInts(ConcatV2Op op, ShapeContext &shapes) {
  return joinInts(op.getValues(), 1, shapes);
}

/// The elements of `vector`, if it is one and has a known length.
static PartialInts getVectorInts(Value vector, ShapeContext &shapes) {
  return shapes.getShape(vector).getRank() == 1 ? shapes.getInts(vector)
                                                : PartialInts::unknown();
}

static PartialInts getStridedSliceInts(StridedSliceOp op,
                                       ShapeContext &shapes) {
  PartialInts input = getVectorInts(op.getInput(), shapes);
  if (!input.hasSize())
    return input;
  FailureOr<StridedSlice> slice = resolveStridedSlice(
      std::nullopt, {input.size()}, shapes.getInts(op.getBegin()),
      shapes.getInts(op.getEnd()), shapes.getInts(op.getStrides()),
      getStridedSliceMasks(op));
  if (failed(slice) || slice->ranges.empty())
    return PartialInts::unknown();
  const SliceRange &range = slice->ranges.front();
  if (!isKnown(range.begin) || !isKnown(range.size))
    return PartialInts::unknown();
  Dims values;
  for (int64_t index = 0; index < range.size; ++index)
    values.push_back(input[range.begin + index * range.stride]);
  return values;
}

static PartialInts getSliceInts(SliceOp op, ShapeContext &shapes) {
  PartialInts input = getVectorInts(op.getInput(), shapes);
  int64_t begin = shapes.getInt(op.getBegin());
  FailureOr<Shape> shape = inferSliceShape(
      std::nullopt, {input.size()}, {begin}, {shapes.getInt(op.getSize())});
  if (!input.hasSize() || !isKnown(begin) || failed(shape) ||
      !shape->isStatic())
    return PartialInts::unknown();
  return input.getValues().slice(begin, shape->getNumElements());
}

static PartialInts getGatherInts(GatherV2Op op, ShapeContext &shapes) {
  PartialInts input = getVectorInts(op.getParams(), shapes);
  PartialInts indices = shapes.getInts(op.getIndices());
  if (!input.hasSize() || !indices.hasSize())
    return PartialInts::unknown();
  Dims values;
  for (int64_t index : indices.getValues())
    values.push_back(index >= 0 && index < input.size() ? input[index]
                                                        : kDynamic);
  return values;
}

static int64_t subtractDims(int64_t lhs, int64_t rhs) {
  return addDims(lhs, multiplyDims(rhs, -1));
}

template <int64_t (*Combine)(int64_t, int64_t)>
static PartialInts getCombinedInts(Operation *op, ShapeContext &shapes) {
  for (Value operand : op->getOperands())
    if (Shape shape = shapes.getShape(operand);
        !shape.isStatic() || shape.getRank() > 1)
      return PartialInts::unknown();
  PartialInts lhs = shapes.getInts(op->getOperand(0));
  PartialInts rhs = shapes.getInts(op->getOperand(1));
  int64_t size = std::max(lhs.size(), rhs.size());
  Dims values;
  for (const PartialInts *side : {&lhs, &rhs})
    if (side->size() != 1 && side->size() != size)
      return PartialInts::unknown();
  for (int64_t index = 0; index < size; ++index)
    values.push_back(Combine(lhs[index % lhs.size()], rhs[index % rhs.size()]));
  return isKnown(size) ? fitResult(op, values) : PartialInts::unknown();
}

void TF::detail::attachShapeValueRules(MLIRContext *context) {
  attachShapeRule<ShapeOp, ShapeNOp>(context, inferShapes);
  attachShapeRule<RankOp, SizeOp>(context, inferScalars);
  attachShapeRule(context, inferVariableShape);
  attachShapeRule(context, inferBroadcastArgs);
  attachShapeRule(context, inferBroadcastGradientArgs);
  attachShapeRule(context, inferConcatOffset);
  attachShapeRule(context, inferVecPermute);
  attachShapeRule(context, inferInvertPermutation);

  attachIntsRule(context, getShapeInts);
  attachIntsRule(context, getVariableShapeInts);
  attachIntsRule(context, getRankInts);
  attachIntsRule(context, getSizeInts);
  attachIntsRule(context, getElementShapeInts);
  attachIntsRule<CastOp, ExpandDimsOp, IdentityOp, ReshapeOp, SqueezeOp,
                 StopGradientOp>(context, getSameInts);
  attachIntsRule(context, getPackInts);
  attachIntsRule(context, getConcatInts);
  attachIntsRule(context, getStridedSliceInts);
  attachIntsRule(context, getSliceInts);
  attachIntsRule(context, getGatherInts);
  attachIntsRule<AddOp, AddV2Op>(context, getCombinedInts<addDims>);
  attachIntsRule<SubOp>(context, getCombinedInts<subtractDims>);
  attachIntsRule<MulOp>(context, getCombinedInts<multiplyDims>);
}
