//===- Layout.cpp - Removes and moves reshapes and transposes -------------===//

#include "dialects/interfaces/Attributes.h"
#include "dialects/tfl/transforms/optimize/Patterns.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::TFL;

/// Kernels broadcast this many dimensions at least.
constexpr int64_t kBroadcastRank = 4;

static bool isInferredAs(const FailureOr<Shape> &inferred, const Shape &shape) {
  return succeeded(inferred) && *inferred == shape;
}

static bool hasSmallRank(Value value) {
  Shape shape = Shape::of(value);
  return shape.hasRank() && shape.getRank() <= kBroadcastRank;
}

//===----------------------------------------------------------------------===//
// Ops that are reshapes
//===----------------------------------------------------------------------===//

static Replacement reshapeToResult(Operation *op, Emitter &emit, Value input) {
  Shape shape = Shape::of(op->getResult(0));
  if (!canReshapeTo(shape) || isPerAxis(input) ||
      getElementTypeOrSelf(input) != getElementTypeOrSelf(op->getResult(0)))
    return "the result's shape is not known well enough";
  return emit.reshape(input, shape.getDims());
}

static Replacement expandDimsToReshape(ExpandDimsOp op, Emitter &emit) {
  if (!op.getType().hasStaticShape())
    return "the result's shape is not static";
  return reshapeToResult(op, emit, op.getInput());
}

/// What is left of `permutation`, that of `op`, without the dimensions of size
/// 1.
static Dims getEssentialPermutation(TransposeOp op,
                                    ArrayRef<int64_t> permutation) {
  Shape input = Shape::of(op.getInput());
  Dims essential;
  for (int64_t axis : permutation)
    if (input[axis] != 1)
      essential.push_back(axis -
                          llvm::count(input.getDims().take_front(axis), 1));
  return essential;
}

static Dims dropOnes(ArrayRef<int64_t> dims) {
  return llvm::filter_to_vector<6>(dims,
                                   [](int64_t size) { return size != 1; });
}

static Replacement squeezeToReshape(SqueezeOp op, Emitter &emit) {
  if (auto reshape = getSoleProducer<ReshapeOp>(op.getInput()))
    return reshapeToResult(op, emit, reshape.getInput());
  // Squeezing first leaves fewer dimensions to transpose.
  auto inner = getSoleProducer<TransposeOp>(op.getInput());
  std::optional<Dims> permutation = getPermutation(inner);
  if (!permutation || !Shape::of(inner.getInput()).isStatic() ||
      !op.getType().hasStaticShape() || isPerAxis(op) ||
      llvm::is_contained(op.getType().getShape(), 1))
    return reshapeToResult(op, emit, op.getInput());
  Value squeezed = emit.reshape(
      inner.getInput(), dropOnes(Shape::of(inner.getInput()).getDims()));
  Dims essential = getEssentialPermutation(inner, *permutation);
  return llvm::is_sorted(essential) ? squeezed
                                    : emit.transpose(squeezed, essential);
}

static Replacement transposeToReshape(TransposeOp op, Emitter &emit) {
  std::optional<Dims> permutation = getPermutation(op);
  if (!permutation || !Shape::of(op.getInput()).hasRank() ||
      !llvm::is_sorted(getEssentialPermutation(op, *permutation)))
    return "it reorders elements";
  return reshapeToResult(op, emit, op.getInput());
}

static Replacement mergeTransposes(TransposeOp op, Emitter &emit) {
  auto inner = op.getInput().getDefiningOp<TransposeOp>();
  std::optional<Dims> first = getPermutation(inner),
                      second = getPermutation(op);
  if (!first || !second || first->size() != second->size())
    return "the input is no known transposition";
  return emit.copy(
      op, {inner.getInput(), emit.i32s(applyPermutation(*first, *second))},
      op.getType());
}

/// Two transposes that cancel, with a reshape between that only adds or drops
/// dimensions of size 1.
static Replacement cancelTransposesAroundReshape(TransposeOp op,
                                                 Emitter &emit) {
  auto reshape = op.getInput().getDefiningOp<ReshapeOp>();
  auto inner =
      reshape ? reshape.getInput().getDefiningOp<TransposeOp>() : TransposeOp();
  std::optional<Dims> first = getPermutation(inner),
                      second = getPermutation(op);
  if (!first || !second || !Shape::of(inner.getInput()).isStatic() ||
      !inner.getType().hasStaticShape() ||
      !reshape.getType().hasStaticShape() ||
      dropOnes(inner.getType().getShape()) !=
          dropOnes(reshape.getType().getShape()))
    return "no squeeze between two transposes";
  if (!llvm::is_sorted(applyPermutation(getEssentialPermutation(inner, *first),
                                        getEssentialPermutation(op, *second))))
    return "the transposes do not cancel";
  return reshapeToResult(op, emit, inner.getInput());
}

/// Slices that are joined again keep their elements in order if as many runs of
/// elements come before the axis in both ops.
static Replacement rejoinSlices(ConcatenationOp op, Emitter &emit) {
  auto unpack = op.getValues().front().getDefiningOp<UnpackOp>();
  if (!unpack || !llvm::equal(unpack.getResults(), op.getValues()) ||
      hasActivation(op))
    return "not all slices of one tensor, in order";
  auto countRuns = [](Value value, int32_t axis) {
    Shape shape = Shape::of(value);
    if (!shape.hasRank())
      return kDynamic;
    return sluice::multiplyDims(
        shape.getDims().take_front(axis < 0 ? axis + shape.getRank() : axis));
  };
  int64_t runs = countRuns(unpack.getInput(), unpack.getAxis());
  if (runs == kDynamic || runs != countRuns(op, op.getAxis()))
    return "the elements change their order";
  return reshapeToResult(op, emit, unpack.getInput());
}

/// A broadcast between reshapes needs no dimensions of size 1, and kernels are
/// faster without them.
static Replacement squeezeBroadcast(ReshapeOp op, Emitter &emit) {
  auto broadcast = getSoleProducer<BroadcastToOp>(op.getInput());
  auto inner =
      broadcast ? getSoleProducer<ReshapeOp>(broadcast.getInput()) : nullptr;
  if (!inner || isPerAxis(inner) || !inner.getType().hasStaticShape() ||
      !broadcast.getType().hasStaticShape() ||
      inner.getType().getRank() != broadcast.getType().getRank())
    return "the input is no static broadcast of a reshape";
  Dims from, to;
  for (auto [before, after] :
       llvm::zip(inner.getType().getShape(), broadcast.getType().getShape())) {
    if (after == 1)
      continue;
    from.push_back(before);
    to.push_back(after);
  }
  if (to.empty() || std::ssize(to) == broadcast.getType().getRank())
    return "the broadcast has no dimension of size 1 to drop";
  Value squeezed = emit.reshape(inner.getInput(), from);
  Value sizes = emit.constant(Tensor::get<int64_t>({std::ssize(to)}, to));
  return emit.copy(op,
                   {emit.typed<BroadcastToOp>(broadcast.getType().clone(to),
                                              {squeezed, sizes}),
                    op.getShape()},
                   op.getType());
}

static Replacement keepReducedDims(ReshapeOp op, Emitter &emit) {
  Operation *reduction = op.getInput().getDefiningOp();
  if (!reduction || !reduction->hasTrait<Reduction>() ||
      !reduction->hasOneUse() || sluice::getBoolAttr(reduction, "keep_dims"))
    return "the input is no reduction that drops dimensions";
  std::optional<Dims> axes = getConstantInts(reduction->getOperand(1));
  if (!axes || !op.getType().hasStaticShape() ||
      !isInferredAs(inferReduceShape(std::nullopt,
                                     Shape::of(reduction->getOperand(0)), *axes,
                                     /*keepDims=*/true),
                    Shape::of(op)))
    return "it does more than restore them";
  return emit.copy(reduction, reduction->getOperands(), op.getType(),
                   emit.flag("keep_dims", true));
}

//===----------------------------------------------------------------------===//
// Moving elementwise ops up, to where they may be fused
//===----------------------------------------------------------------------===//

static Replacement applyBeforeMoving(Operation *op, Emitter &emit) {
  Operation *move = op->getOperand(0).getDefiningOp();
  if (!isa_and_present<DepthToSpaceOp, ExpandDimsOp, ReshapeOp, SqueezeOp,
                       TransposeOp>(move) ||
      !move->hasOneUse() || isQuantized(op->getResult(0)))
    return "the input is not real values that are only moved for this op";
  SmallVector<Value> operands(move->getOperands());
  operands[0] = emit.copy(op, operands[0], operands[0].getType());
  return emit.copy(move, operands, getResultType(op));
}

static bool endsWith(const Shape &shape, ArrayRef<int64_t> tail) {
  return shape.getRank() >= int64_t(tail.size()) &&
         shape.getDims().take_back(tail.size()) == tail;
}

static Replacement combineBeforeReshape(Operation *op, Emitter &emit) {
  auto reshape = getSoleProducer<ReshapeOp>(op->getOperand(0));
  if (!reshape || isQuantized(reshape) || !hasSmallRank(reshape) ||
      !hasSmallRank(reshape.getInput()))
    return "the input is no reshape of a few dimensions";
  Value input = reshape.getInput(), other = op->getOperand(1);
  auto finish = [&](Value operand) {
    Type type = Shape::of(input).toType(getElementTypeOrSelf(op->getResult(0)));
    return emit.copy(
        reshape, {emit.copy(op, {input, operand}, type), reshape.getShape()},
        getResultType(op));
  };
  if (auto twin = getSoleProducer<ReshapeOp>(other))
    if (Shape::of(input).isStatic() &&
        twin.getInput().getType() == input.getType() &&
        reshape.getType().hasStaticShape() &&
        twin.getType() == reshape.getType())
      return finish(twin.getInput());

  std::optional<Tensor> constant = getConstant(other);
  if (!constant || constant->getRank() > reshape.getType().getRank())
    return "the other operand is no constant of a lower rank";
  // The constant repeats with the same period before and after the reshape.
  if (endsWith(Shape::of(input), constant->getDims()) &&
      endsWith(Shape::of(reshape), constant->getDims()))
    return finish(other);
  ArrayRef<int64_t> period =
      constant->getDims().drop_while([](int64_t size) { return size == 1; });
  int64_t count = constant->getNumElements();
  if (!input.getDefiningOp<FullyConnectedOp>() ||
      !endsWith(Shape::of(reshape), period) ||
      (count != 1 && !endsWith(Shape::of(input), count)))
    return "the constant does not line up with the input";
  return finish(emit.constant(constant->reshape(count)));
}

/// Leaves it to a binary op to repeat an operand.
static Replacement broadcastImplicitly(Operation *op, Emitter &emit) {
  Shape result = Shape::of(op->getResult(0));
  if (!result.isStatic() || result.getRank() > kBroadcastRank)
    return "the result is not static with a few dimensions";
  for (unsigned index : {0, 1}) {
    Operation *repeat = op->getOperand(index).getDefiningOp();
    if (!isa_and_present<TileOp, BroadcastToOp>(repeat))
      continue;
    SmallVector<Value> operands(op->getOperands());
    operands[index] = repeat->getOperand(0);
    if (Shape::of(operands[0]).isStatic() &&
        Shape::of(operands[1]).isStatic() &&
        Shape::of(repeat->getResult(0)).isStatic() &&
        OpTrait::util::staticallyKnownBroadcastable(
            Shape::of(operands[index]).getDims(),
            Shape::of(repeat->getResult(0)).getDims()) &&
        isInferredAs(broadcastShapes(std::nullopt, Shape::of(operands[0]),
                                     Shape::of(operands[1])),
                     result))
      return emit.copy(op, operands, getResultType(op));
  }
  return "no operand is repeated just as broadcasting would";
}

static Replacement gatherBeforeCast(GatherOp op, Emitter &emit) {
  auto conversion = getSoleProducer<CastOp>(op.getParams());
  if (!conversion || !(classifyElements(conversion.getInput().getType()) &
                       GatherOp::getSpec().operandTypes[0]))
    return "the input is not cast from a type that can be gathered";
  Type type = op.getType().clone(getElementTypeOrSelf(conversion.getInput()));
  return emit.typed<CastOp>(
      op.getType(),
      emit.copy(op, {conversion.getInput(), op.getIndices()}, type));
}

void TFL::populateLayoutPatterns(RewritePatternSet &patterns) {
  addRewrite(patterns, "ExpandDimsToReshape", expandDimsToReshape);
  addRewrite(patterns, "SqueezeToReshape", squeezeToReshape);
  addRewrite(patterns, "MergeTransposes", mergeTransposes);
  addRewrite(patterns, "CancelTransposesAroundReshape",
             cancelTransposesAroundReshape);
  addRewrite(patterns, "TransposeToReshape", transposeToReshape);
  addRewrite(patterns, "RejoinSlices", rejoinSlices);
  addRewrite(patterns, "SqueezeBroadcast", squeezeBroadcast);
  addRewrite(patterns, "KeepReducedDims", keepReducedDims);
  addRewrite<CeilOp, ExpOp, FloorOp, LogisticOp, NegOp, ReluOp, Relu1Op,
             Relu6Op, RoundOp, SqrtOp, SquareOp, TanhOp>(
      patterns, "ApplyBeforeMoving", applyBeforeMoving);
  addRewrite<AddOp, SubOp, MulOp, DivOp, FloorDivOp, FloorModOp, MaximumOp,
             MinimumOp, LessOp, LessEqualOp, GreaterOp, GreaterEqualOp>(
      patterns, "CombineBeforeReshape", combineBeforeReshape);
  addRewrite<AddOp, SubOp, MulOp, DivOp>(patterns, "BroadcastImplicitly",
                                         broadcastImplicitly);
  addRewrite(patterns, "GatherBeforeCast", gatherBeforeCast);
}
