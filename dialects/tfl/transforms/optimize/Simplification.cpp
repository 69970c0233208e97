//===- Simplification.cpp - Ops that do nothing, or less than they could --===//

#include "dialects/tfl/ir/Geometry.h"
#include "dialects/tfl/transforms/optimize/Patterns.h"

using namespace mlir;
using namespace mlir::TFL;

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

static Replacement simplifyPower(PowOp op, Emitter &emit) {
  Value x = op.getLhs();
  std::optional<double> exponent = getSplatNumber(op.getRhs());
  if (!exponent || !broadcastsInto(Shape::of(op.getRhs()), Shape::of(x)))
    return "the exponent is not one number, or broadcasts the base";
  if (*exponent == 1)
    return forward(op, x);
  if (*exponent == 2)
    return emit.typed<MulOp>(op.getType(), {x, x});
  if (std::abs(*exponent) != 0.5)
    return "no op has this exponent";
  return *exponent > 0 ? emit.typed<SqrtOp>(op.getType(), x)
                       : emit.typed<RsqrtOp>(op.getType(), x);
}

/// Only the reciprocal of a power of two gives the very same quotients.
static Replacement divideByMultiplying(DivOp op, Emitter &emit) {
  std::optional<double> divisor = getSplatNumber(op.getRhs());
  // Beyond this, a reciprocal is close to being subnormal.
  constexpr int maxExponent = 100;
  int exponent = 0;
  if (!divisor || !getElementTypeOrSelf(op.getRhs()).isF32() ||
      std::abs(std::frexp(*divisor, &exponent)) != 0.5 ||
      std::abs(exponent) > maxExponent)
    return "the divisor has no exact reciprocal";
  Value reciprocal =
      createSplat(emit.builder, emit.loc, emit.builder.getF32Type(),
                  getConstant(op.getRhs())->getDims(), 1 / *divisor);
  return emit.typed<MulOp>(op.getType(), {op.getLhs(), reciprocal},
                           op->getAttrs());
}

static Replacement mergeShifts(AddOp op, Emitter &emit) {
  auto inner = getSoleProducer<AddOp>(op.getLhs());
  if (!inner || isQuantized(op) || !getConstant(op.getRhs()) ||
      !getConstant(inner.getRhs()) || !Shape::of(inner.getLhs()).hasRank() ||
      !broadcastsInto(Shape::of(op.getRhs()), Shape::of(inner.getRhs())))
    return "not a sum of a ranked value and two constants that fit each other";
  if (isLargeShift(*getConstant(inner.getRhs())))
    return "the first constant is too large to be added later";
  return emit.copy(
      op, {inner.getLhs(), emit.op<AddOp>({inner.getRhs(), op.getRhs()})},
      op.getType());
}

static Replacement dropReluOfSquare(ReluOp op, Emitter &) {
  if (!isa_and_present<SquaredDifferenceOp, SquareOp, AbsOp>(
          op.getX().getDefiningOp()) ||
      !isFloat(op))
    return "the input may be negative";
  return forward(op, op.getX());
}

/// a + -b, and a + -b * c
static Replacement addWithoutNegating(AddOp op, Emitter &emit) {
  auto product = getSoleProducer<MulOp>(op.getRhs());
  auto negation =
      getSoleProducer<NegOp>(product ? product.getLhs() : op.getRhs());
  if (!negation || !isFloat(op))
    return "the right operand is not a negation of real values";
  Value subtrahend = negation.getX();
  if (product)
    subtrahend =
        emit.copy(product, {subtrahend, product.getRhs()}, product.getType());
  return emit.typed<SubOp>(op.getType(), {op.getLhs(), subtrahend},
                           op->getAttrs());
}

static Replacement reuseVariableValue(ReadVariableOp op, Emitter &) {
  // Looking back only so far keeps the pass linear.
  constexpr int maxDistance = 32;
  Operation *last = op->getPrevNode();
  for (int step = 0; last && step < maxDistance && isMemoryEffectFree(last);
       ++step)
    last = last->getPrevNode();
  if (!isa_and_present<ReadVariableOp, AssignVariableOp>(last) ||
      last->getOperand(0) != op.getResourceId())
    return "the last op with an effect is not on this variable";
  return forward(op, isa<ReadVariableOp>(last) ? last->getResult(0)
                                               : last->getOperand(1));
}

//===----------------------------------------------------------------------===//
// Logic
//===----------------------------------------------------------------------===//

static Replacement simplifyLogic(Operation *op, Emitter &) {
  if (op->getOperand(0) == op->getOperand(1))
    return forward(op, op->getOperand(0));
  for (unsigned first : {0, 1}) {
    Value constant = op->getOperand(first), other = op->getOperand(1 - first);
    std::optional<double> value = getSplatNumber(constant);
    if (!value)
      continue;
    if ((*value != 0) != isa<LogicalAndOp>(op))
      std::swap(constant, other);
    // What is left of the two stands for the result, if it has its shape.
    if (broadcastsInto(Shape::of(constant), Shape::of(other)))
      return forward(op, other);
  }
  return "no operand decides the result";
}

static Replacement simplifySelect(Operation *op, Emitter &emit) {
  Value condition = op->getOperand(0);
  if (auto negation = condition.getDefiningOp<LogicalNotOp>())
    return emit.copy(op,
                     {negation.getX(), op->getOperand(2), op->getOperand(1)},
                     getResultType(op));
  std::optional<double> value = getSplatNumber(condition);
  if (!value || !Shape::of(op->getResult(0)).isStatic())
    return "the condition is not one value, or the result's shape is not known";
  return forward(op, op->getOperand(*value != 0 ? 1 : 2));
}

/// Rows that are masked after a product need no masking before it.
static Replacement dropMaskBeforeDense(SelectV2Op op, Emitter &emit) {
  Shape mask = Shape::of(op.getCondition());
  if (mask.getRank() < 1 || mask.getDim(-1) != 1)
    return "the condition is not one value for each row";
  for (unsigned kept : {1, 2}) {
    auto dense = op->getOperand(kept).getDefiningOp<FullyConnectedOp>();
    auto inner =
        dense ? dense.getInput().getDefiningOp<SelectV2Op>() : SelectV2Op();
    if (!inner || !dense->hasOneUse() || dense.getNumResults() != 1 ||
        !dense.getKeepNumDims() || inner.getCondition() != op.getCondition() ||
        !inner.getType().hasStaticShape() ||
        inner->getOperand(kept).getType() != inner.getType() ||
        Shape::of(dense.getFilter()).getRank() != 2)
      continue;
    SmallVector<Value> operands(op->getOperands());
    operands[kept] = emit.copy(
        dense, {inner->getOperand(kept), dense.getFilter(), dense.getBias()},
        dense.getType(0));
    return emit.copy(op, operands, op.getType());
  }
  return "no operand is a product of rows with the same mask";
}

/// A comparison of a boolean, cast to a number, with zero.
static Replacement compareBoolean(Operation *op, Emitter &emit) {
  for (unsigned first : {0, 1}) {
    auto conversion = op->getOperand(first).getDefiningOp<CastOp>();
    Value zero = op->getOperand(1 - first);
    if (!conversion || conversion.getInput().getType() != getResultType(op) ||
        getSplatNumber(zero) != 0.0 ||
        !broadcastsInto(Shape::of(zero), Shape::of(conversion)))
      continue;
    Value x = conversion.getInput();
    bool ifFalse = isa<EqualOp, LessEqualOp, GreaterEqualOp>(op);
    bool ifTrue =
        isa<NotEqualOp>(op) || (first == 0 ? isa<GreaterOp, GreaterEqualOp>(op)
                                           : isa<LessOp, LessEqualOp>(op));
    if (ifTrue != ifFalse)
      return ifTrue ? x : emit.typed<LogicalNotOp>(x.getType(), x);
    if (Shape::of(x).isStatic())
      return createSplat(emit.builder, emit.loc, emit.builder.getI1Type(),
                         Shape::of(x).getDims(), ifTrue);
    // The runtime has no zeros_like of booleans.
    return ifTrue ? emit.typed<EqualOp>(x.getType(), {x, x})
                  : emit.typed<NotEqualOp>(x.getType(), {x, x});
  }
  return "not a boolean and zero";
}

static Replacement equalToOneHot(EqualOp op, Emitter &emit) {
  Shape shape = Shape::of(op.getLhs());
  std::optional<Dims> classes = getConstantInts(op.getRhs());
  if (!classes || Shape::of(op.getRhs()).getRank() != 1 ||
      shape.getRank() < 2 || shape.getDim(-1) != 1 || !canReshapeTo(shape) ||
      classes->size() < 2 ||
      !getElementTypeOrSelf(op.getLhs()).isSignlessInteger(32) ||
      !llvm::equal(*classes, llvm::seq<int64_t>(classes->size())))
    return "not a column of indices and the sequence 0, 1, 2, ...";
  return emit.typed<OneHotOp>(
      op.getType(),
      {emit.reshape(op.getLhs(), shape.getDims().drop_back()),
       emit.i32(classes->size()), emit.constant(Tensor::scalar(true)),
       emit.constant(Tensor::scalar(false))},
      emit.i32Attribute("axis", -1));
}

static Replacement castInOneHot(CastOp op, Emitter &emit) {
  auto hot = op.getInput().getDefiningOp<OneHotOp>();
  if (!hot || !getConstant(hot.getOnValue()) ||
      !getConstant(hot.getOffValue()) ||
      !(classifyElements(op.getType()) & OneHotOp::getSpec().resultTypes[0]))
    return "the input is not one-hot with constants, or cannot have this type";
  auto convert = [&](Value value) {
    return createCast(emit.builder, emit.loc, value,
                      op.getType().getElementType());
  };
  return emit.copy(hot,
                   {hot.getIndices(), hot.getDepth(), convert(hot.getOnValue()),
                    convert(hot.getOffValue())},
                   op.getType());
}

//===----------------------------------------------------------------------===//
// Reductions and indexing
//===----------------------------------------------------------------------===//

static Replacement dropTrivialReduction(Operation *op, Emitter &) {
  if (!Shape::of(op->getOperand(0)).isStatic())
    return "the input's shape is not known";
  return forward(op, op->getOperand(0));
}

static Replacement dropTrivialCumsum(CumsumOp op, Emitter &) {
  Shape shape = Shape::of(op.getInput());
  std::optional<int64_t> axis = getConstantInt(op.getAxis());
  if (!axis || op.getExclusive() || !shape.hasRank() ||
      failed(sluice::normalizeAxis(std::nullopt, *axis, shape.getRank())) ||
      shape.getDim(*axis) != 1)
    return "it sums more than the element itself";
  return forward(op, op.getInput());
}

static Replacement skipSoftmaxBeforeArg(Operation *op, Emitter &emit) {
  Operation *softmax = op->getOperand(0).getDefiningOp();
  if (!isa_and_present<SoftmaxOp, LogSoftmaxOp>(softmax) ||
      !softmax->hasOneUse() ||
      !isLastAxis(op->getOperand(1), op->getOperand(0)) ||
      (isa<SoftmaxOp>(softmax) &&
       !(cast<SoftmaxOp>(softmax).getBeta().convertToFloat() > 0)))
    return "the input is no softmax that keeps the order along this axis";
  if (isa<SoftmaxOp>(softmax) && isa<ArgMinOp>(op))
    return "the least probabilities may all underflow to zero";
  return emit.copy(op, {softmax->getOperand(0), op->getOperand(1)},
                   getResultType(op));
}

/// Whether `indices` is the column 0, 1, 2, ... with an entry for each row of
/// `data`.
static bool listsAllRows(Value indices, Value data) {
  std::optional<Dims> rows = getConstantInts(indices);
  Shape shape = Shape::of(data);
  return rows && shape.getRank() > 0 && shape.isStatic() &&
         Shape::of(indices) == Shape{shape[0], 1} &&
         llvm::equal(*rows, llvm::seq(shape[0]));
}

static Replacement dropTrivialGather(GatherNdOp op, Emitter &) {
  if (!listsAllRows(op.getIndices(), op.getParams()))
    return "it does not take all rows in order";
  return forward(op, op.getParams());
}

static Replacement dropTrivialScatter(ScatterNdOp op, Emitter &) {
  if (!listsAllRows(op.getIndices(), op.getUpdates()))
    return "it does not set all rows in order";
  return forward(op, op.getUpdates());
}

/// The number of leading elements of each row that `op` takes, if it takes all
/// rows. -1 stands for whole rows.
static std::optional<int64_t> getRowPrefix(SliceOp op) {
  Shape input = Shape::of(op.getInput());
  std::optional<Dims> sizes = getConstantInts(op.getSize());
  if (!sizes || sizes->empty() || int64_t(sizes->size()) != input.getRank() ||
      getSplatNumber(op.getBegin()) != 0.0)
    return std::nullopt;
  for (auto [size, whole] :
       llvm::zip(ArrayRef(*sizes).drop_back(), input.getDims()))
    if (size != -1 && size != whole)
      return std::nullopt;
  return sizes->back() == input.getDim(-1) ? -1 : sizes->back();
}

static Replacement dropTrivialSlice(SliceOp op, Emitter &) {
  if (getRowPrefix(op) != -1)
    return "it does not take everything";
  return forward(op, op.getInput());
}

static LogicalResult narrowTopK(TopKV2Op op, PatternRewriter &rewriter) {
  std::optional<int64_t> count;
  SmallVector<Operation *> users(op->getUsers());
  for (Operation *user : users) {
    auto slice = dyn_cast<SliceOp>(user);
    std::optional<int64_t> prefix = slice ? getRowPrefix(slice) : std::nullopt;
    if (!prefix || *prefix <= 0 || (count && count != prefix))
      return rewriter.notifyMatchFailure(
          op, "not only the start of each row is used");
    count = prefix;
  }
  if (!count)
    return rewriter.notifyMatchFailure(op, "it is unused");
  auto k = DenseElementsAttr::get(
      RankedTensorType::get({}, rewriter.getI32Type()), int32_t(*count));
  auto narrow = TopKV2Op::create(
      rewriter, op.getLoc(), op.getResultTypes(),
      ValueRange{op.getInput(), ConstOp::create(rewriter, op.getLoc(), k)});
  sluice::assignInferredTypes(narrow);
  for (Operation *user : users)
    rewriter.replaceOp(
        user, Emitter::retype(
                  narrow->getResult(
                      cast<OpResult>(user->getOperand(0)).getResultNumber()),
                  getResultType(user)));
  return success();
}

/// More delegates have a plain slice.
static Replacement stridedToPlainSlice(StridedSliceOp op, Emitter &emit) {
  std::optional<Dims> given = getConstantInts(op.getBegin());
  FailureOr<sluice::StridedSlice> slice = resolveSlice(op);
  if (!given || llvm::any_of(*given, [](int64_t start) { return start < 0; }) ||
      failed(slice) || op.getBeginMask() || op.getEndMask() ||
      op.getEllipsisMask() || op.getNewAxisMask() || op.getShrinkAxisMask() ||
      !slice->shape.isStatic() || !Shape::of(op.getInput()).isStatic() ||
      slice->shape != Shape::of(op))
    return "it has masks, counts from the end, or is not static";
  Dims begin;
  for (const sluice::SliceRange &range : slice->ranges) {
    if (range.stride != 1)
      return "it has strides";
    begin.push_back(range.begin);
  }
  return emit.typed<SliceOp>(op.getType(), {op.getInput(), emit.i32s(begin),
                                            emit.i32s(slice->shape.getDims())});
}

void TFL::populateSimplificationPatterns(RewritePatternSet &patterns) {
  addRewrite(patterns, "SimplifyPower", simplifyPower);
  addRewrite(patterns, "DivideByMultiplying", divideByMultiplying);
  addRewrite(patterns, "MergeShifts", mergeShifts);
  addRewrite(patterns, "DropReluOfSquare", dropReluOfSquare);
  addRewrite(patterns, "AddWithoutNegating", addWithoutNegating);
  addRewrite(patterns, "ReuseVariableValue", reuseVariableValue);
  addRewrite<LogicalAndOp, LogicalOrOp>(patterns, "SimplifyLogic",
                                        simplifyLogic);
  addRewrite<SelectOp, SelectV2Op>(patterns, "SimplifySelect", simplifySelect);
  addRewrite(patterns, "DropMaskBeforeDense", dropMaskBeforeDense);
  addRewrite<EqualOp, NotEqualOp, LessOp, LessEqualOp, GreaterOp,
             GreaterEqualOp>(patterns, "CompareBoolean", compareBoolean);
  addRewrite(patterns, "EqualToOneHot", equalToOneHot);
  addRewrite(patterns, "CastInOneHot", castInOneHot);
  addRewrite<MeanOp, SumOp, ReduceProdOp, ReduceMaxOp, ReduceMinOp, ReduceAllOp,
             ReduceAnyOp>(patterns, "DropTrivialReduction",
                          dropTrivialReduction);
  addRewrite(patterns, "DropTrivialCumsum", dropTrivialCumsum);
  addRewrite<ArgMaxOp, ArgMinOp>(patterns, "SkipSoftmaxBeforeArg",
                                 skipSoftmaxBeforeArg);
  addRewrite(patterns, "DropTrivialGather", dropTrivialGather);
  addRewrite(patterns, "DropTrivialScatter", dropTrivialScatter);
  addRewrite(patterns, "DropTrivialSlice", dropTrivialSlice);
  addRewrite(patterns, "StridedToPlainSlice", stridedToPlainSlice);
  sluice::addPattern(patterns, "NarrowTopK", narrowTopK);
}
