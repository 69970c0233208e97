//===- Folders.cpp - Algebraic folders of tf ops --------------------------===//
//
// What an op computes from constants is folded by evaluating it. These folders
// handle what needs no more than one constant, or only types.
//
//===----------------------------------------------------------------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/ShapeRules.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/shapes/ShapeRules.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// `value` in place of the result of `op`, unless users would see another type.
static OpFoldResult forward(Operation *op, Value value) {
  return value.getType() == op->getResult(0).getType() ? value : OpFoldResult();
}

/// The same for an op that does nothing if it keeps a static shape.
static OpFoldResult forwardIfStatic(Operation *op, Value value) {
  return Shape::of(value).isStatic() ? forward(op, value) : OpFoldResult();
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// x op y is x, if y is a splat of `identity` that does not enlarge x.
static OpFoldResult foldIdentityElement(Operation *op, Attribute y,
                                        double identity) {
  Value x = op->getOperand(0);
  if (getSplatNumber(y) != identity || !broadcastsInto(op->getOperand(1), x))
    return {};
  return forward(op, x);
}

// The constant of a commutative op is on the right by the time it is folded.

OpFoldResult AddV2Op::fold(FoldAdaptor constants) {
  return foldIdentityElement(*this, constants.getY(), 0);
}

OpFoldResult SubOp::fold(FoldAdaptor constants) {
  return foldIdentityElement(*this, constants.getY(), 0);
}

OpFoldResult MulOp::fold(FoldAdaptor constants) {
  return foldIdentityElement(*this, constants.getY(), 1);
}

OpFoldResult DivOp::fold(FoldAdaptor constants) {
  return foldIdentityElement(*this, constants.getY(), 1);
}

OpFoldResult RealDivOp::fold(FoldAdaptor constants) {
  return foldIdentityElement(*this, constants.getY(), 1);
}

OpFoldResult PowOp::fold(FoldAdaptor constants) {
  TensorType type = getType();
  if (getSplatNumber(constants.getY()) == 0 && type.hasStaticShape() &&
      type.getElementType().isIntOrFloat())
    return Builder(*this).getOneAttr(type);
  return foldIdentityElement(*this, constants.getY(), 1);
}

OpFoldResult LogicalAndOp::fold(FoldAdaptor constants) {
  return getSplatNumber(constants.getY()) == 0 && forwardIfStatic(*this, getY())
             ? constants.getY()
             : OpFoldResult();
}

OpFoldResult AddNOp::fold(FoldAdaptor constants) {
  Value nonzero;
  for (auto [input, constant] :
       llvm::zip_equal(getInputs(), constants.getInputs()))
    if (getSplatNumber(constant) != 0 && std::exchange(nonzero, input))
      return {};
  return nonzero ? forward(*this, nonzero) : OpFoldResult();
}

OpFoldResult LeakyReluOp::fold(FoldAdaptor) {
  return getAlpha().isExactlyValue(1) ? forward(*this, getFeatures())
                                      : OpFoldResult();
}

OpFoldResult ReciprocalOp::fold(FoldAdaptor) {
  // The reciprocal of an integer is truncated, so it has no inverse.
  auto inner = getX().getDefiningOp<ReciprocalOp>();
  if (!inner || getType().getElementType().isInteger())
    return {};
  return forward(*this, inner.getX());
}

OpFoldResult SumOp::fold(FoldAdaptor) {
  // A sum that drops its axes and keeps the rank has none.
  if (getKeepDims() || !getType().hasRank())
    return {};
  return forward(*this, getInput());
}

//===----------------------------------------------------------------------===//
// Data movement
//===----------------------------------------------------------------------===//

OpFoldResult CastOp::fold(FoldAdaptor) { return forward(*this, getX()); }

OpFoldResult EnsureShapeOp::fold(FoldAdaptor) {
  Type input = getInput().getType();
  Type ensured = getShape().getTensorType(getElementTypeOrSelf(input));
  if (tf_type::getCastCompatibleType(input, ensured) != input)
    return {};
  return forward(*this, getInput());
}

OpFoldResult ReshapeOp::fold(FoldAdaptor) {
  auto shape = getShape().getDefiningOp<ShapeOp>();
  if (shape && shape.getInput() == getTensor())
    return forward(*this, getTensor());
  return forwardIfStatic(*this, getTensor());
}

OpFoldResult BroadcastToOp::fold(FoldAdaptor constants) {
  auto splat = dyn_cast_if_present<SplatElementsAttr>(constants.getInput());
  if (splat && getType().hasStaticShape())
    return splat.resizeSplat(splat.getType().clone(getType().getShape()));
  return forwardIfStatic(*this, getInput());
}

OpFoldResult TileOp::fold(FoldAdaptor constants) {
  return getSplatNumber(constants.getMultiples()) == 1
             ? forward(*this, getInput())
             : OpFoldResult();
}

OpFoldResult TransposeOp::fold(FoldAdaptor) {
  std::optional<Dims> outer = getPermutation(getPerm());
  if (!outer)
    return {};
  auto identity = llvm::seq<int64_t>(outer->size());
  if (llvm::equal(*outer, identity))
    return forward(*this, getX());
  // Across a region, the two may be there to suit different devices.
  auto producer = getX().getDefiningOp<TransposeOp>();
  if (!producer || producer->getParentRegion() != (*this)->getParentRegion())
    return {};
  std::optional<Dims> inner = getPermutation(producer.getPerm());
  if (!inner || inner->size() != outer->size())
    return {};
  for (int64_t &axis : *outer)
    axis = (*inner)[axis];
  return llvm::equal(*outer, identity) ? forward(*this, producer.getX())
                                       : OpFoldResult();
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

/// The value of an integer result that follows from shapes alone.
static OpFoldResult foldKnownInts(Operation *op) {
  Type elementType = getElementTypeOrSelf(op->getResult(0));
  if (!elementType.isSignlessInteger(32) && !elementType.isSignlessInteger(64))
    return {};
  TracingShapeContext shapes;
  auto rule = cast<ShapeRuleOpInterface>(op);
  PartialInts ints = rule.inferInts(shapes);
  if (!ints.isConstant())
    return {};
  FailureOr<SmallVector<Type>> types = rule.inferResultTypes(shapes);
  if (failed(types))
    return {};
  FailureOr<Shape> shape = mergeShapes(std::nullopt, Shape::of(types->front()),
                                       Shape::of(op->getResult(0)));
  if (failed(shape) || shape->getNumElements() != ints.size())
    return {};
  SmallVector<APInt> values;
  for (int64_t value : ints.getValues())
    values.emplace_back(elementType.getIntOrFloatBitWidth(), value,
                        /*isSigned=*/true);
  return DenseElementsAttr::get(shape->toType(elementType), values);
}

OpFoldResult RankOp::fold(FoldAdaptor) { return foldKnownInts(*this); }
OpFoldResult ShapeOp::fold(FoldAdaptor) { return foldKnownInts(*this); }
OpFoldResult SizeOp::fold(FoldAdaptor) { return foldKnownInts(*this); }
OpFoldResult StridedSliceOp::fold(FoldAdaptor) { return foldKnownInts(*this); }
OpFoldResult VariableShapeOp::fold(FoldAdaptor) { return foldKnownInts(*this); }

OpFoldResult TensorListElementShapeOp::fold(FoldAdaptor) {
  return foldKnownInts(*this);
}

/// The `tf.Shape` that `value` is element `index` of, or null.
static ShapeOp getShapeSlicedAt(Value value, int64_t index) {
  auto slice = value.getDefiningOp<StridedSliceOp>();
  if (!slice || slice.getShrinkAxisMask() != 1 || slice.getEllipsisMask() ||
      slice.getNewAxisMask() || getConstantInt(slice.getBegin()) != index)
    return nullptr;
  return slice.getInput().getDefiningOp<ShapeOp>();
}

/// A shape that is taken apart and packed again is that shape.
OpFoldResult PackOp::fold(FoldAdaptor) {
  ShapeOp shape;
  for (auto [index, value] : llvm::enumerate(getValues()))
    if ((shape = getShapeSlicedAt(value, index)))
      break;
  if (!shape)
    return {};
  Shape sizes = Shape::of(shape.getInput());
  if (sizes.getRank() != int64_t(getValues().size()))
    return {};
  for (auto [index, value] : llvm::enumerate(getValues()))
    if (getShapeSlicedAt(value, index) != shape &&
        (!isKnown(sizes[index]) || getConstantInt(value) != sizes[index]))
      return {};
  return forward(*this, shape);
}

LogicalResult
BroadcastGradientArgsOp::fold(FoldAdaptor,
                              SmallVectorImpl<OpFoldResult> &results) {
  std::optional<Dims> lhs = getConstantInts(getS0());
  std::optional<Dims> rhs = getConstantInts(getS1());
  if (!lhs || !rhs)
    return failure();
  Type elementType = getElementTypeOrSelf(getR0());
  for (const Dims &summed :
       {TF::detail::getBroadcastGradientAxes(*lhs, *rhs),
        TF::detail::getBroadcastGradientAxes(*rhs, *lhs)}) {
    SmallVector<Attribute> axes;
    for (int64_t axis : summed)
      axes.push_back(IntegerAttr::get(elementType, axis));
    results.push_back(DenseElementsAttr::get(
        RankedTensorType::get(axes.size(), elementType), axes));
  }
  return success();
}
