//===- FitKernels.cpp - Avoids the gaps in the runtime's kernels ----------===//

#include "dialects/interfaces/PatternRemarks.h"
#include "dialects/tfl/ir/Broadcasts.h"
#include "dialects/tfl/transforms/optimize/Passes.h"
#include "dialects/tfl/transforms/optimize/Patterns.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_FITKERNELSPASS
#include "dialects/tfl/transforms/optimize/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

/// XNNPACK takes a slice that ends at 0 for a whole one, and refuses other ops
/// on no elements.
static void replaceEmptyOperands(Operation *op) {
  for (OpOperand &operand : op->getOpOperands()) {
    auto type = dyn_cast<RankedTensorType>(operand.get().getType());
    if (!type || !type.hasStaticShape() ||
        !llvm::is_contained(type.getShape(), 0) ||
        !isa<ComplexType, FloatType, IntegerType>(type.getElementType()) ||
        isConstantOp(operand.get().getDefiningOp()))
      continue;
    OpBuilder builder(op);
    operand.set(createConstant(
        builder, op->getLoc(),
        DenseElementsAttr::get(type, ArrayRef<Attribute>()), type));
  }
}

/// The kernels also suppress a box whose overlap just equals the threshold, and
/// one that should only lose some of its score. They need a threshold up to 1.
static void raiseOverlapThreshold(Operation *op) {
  if (!isa<NonMaxSuppressionV4Op, NonMaxSuppressionV5Op>(op))
    return;
  using Limits = std::numeric_limits<float>;
  OpBuilder builder(op);
  Emitter emit(builder, op->getLoc());
  OpOperand &threshold = op->getOpOperand(3);
  Value given = threshold.get(), one = emit.number(1, given);
  Value raised = emit.op<AddOp>(
      {emit.op<MulOp>({given, emit.number(1 + Limits::epsilon(), given)}),
       emit.number(Limits::min(), given)});
  if (auto soft = dyn_cast<NonMaxSuppressionV5Op>(op)) {
    Value isSoft =
        emit.compare<GreaterOp>(soft.getSoftNmsSigma(), emit.number(0, given));
    raised = emit.typed<SelectV2Op>(given.getType(), {isSoft, one, raised});
  }
  threshold.set(emit.op<MinimumOp>({raised, one}));
}

/// The kernel reverses one run of adjacent axes, and needs at least one axis.
static Replacement reverseAdjacentAxes(ReverseV2Op op, Emitter &emit) {
  Value value = op.getInput(), axes = op.getAxis();
  int64_t count = Shape::of(axes).getNumElements();
  if (count == 0)
    return forward(op, value);
  if (count == 1 || count == kDynamic || count > sluice::kMaxRank)
    return "there is one axis, or their number is unknown";
  std::optional<Dims> given = getConstantInts(axes);
  FailureOr<Dims> sorted = failure();
  if (given && Shape::of(value).hasRank())
    sorted =
        sluice::normalizeAxes(std::nullopt, *given, Shape::of(value).getRank());
  if (succeeded(sorted) &&
      sorted->back() - sorted->front() < std::ssize(*sorted))
    return "the axes are adjacent";
  for (int64_t index : llvm::seq(count)) {
    Value axis = given
                     ? emit.i32s((*given)[index])
                     : emit.op<SliceOp>({axes, emit.i32s(index), emit.i32s(1)});
    value = emit.typed<ReverseV2Op>(op.getType(), {value, axis});
  }
  return value;
}

/// The kernel for sorted ids refuses a segment that has no rows.
static Replacement allowEmptySegments(SegmentSumOp op, Emitter &emit) {
  Value input = op->getOperand(0), ids = op->getOperand(1);
  if (!Shape::of(ids).mayHaveRank(1))
    return "the ids are no vector";
  if (std::optional<Dims> known = getConstantInts(ids)) {
    known->erase(llvm::unique(*known), known->end());
    if (llvm::equal(*known, llvm::seq<int64_t>(known->size())))
      return "each segment has rows";
  }
  Value last =
      emit.op<ReduceMaxOp>({ids, emit.i32s(0)}, emit.flag("keep_dims", false));
  // Without ids, that is the least integer.
  last = emit.op<MaximumOp>({last, emit.i32(-1)});
  return emit.typed<UnsortedSegmentSumOp>(
      op.getType(), {input, ids, emit.op<AddOp>({last, emit.i32(1)})});
}

/// The kernels need at least one axis of ids.
static Replacement expandScalarSegmentId(Operation *op, Emitter &emit) {
  if (Shape::of(op->getOperand(1)).getRank() != 0)
    return "the ids are no scalar";
  auto expand = [&](Value value) {
    return emit.op<ExpandDimsOp>({value, emit.i32(0)});
  };
  return emit.copy(
      op,
      {expand(op->getOperand(0)), expand(op->getOperand(1)), op->getOperand(2)},
      getResultType(op));
}

/// `op` on `wide` elements in place of those of its first operand.
static Value computeAs(Type wide, Operation *op, Emitter &emit) {
  Type narrow = getElementTypeOrSelf(op->getOperand(0));
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return getElementTypeOrSelf(operand) == narrow
               ? createCast(emit.builder, emit.loc, operand, wide)
               : operand;
  });
  Type type = getResultType(op);
  if (getElementTypeOrSelf(type) != narrow)
    return emit.copy(op, operands, type);
  return emit.typed<CastOp>(
      type, emit.copy(op, operands, Shape::of(type).toType(wide)));
}

/// Only the newest runtimes pad booleans.
static Replacement padBooleansAsIntegers(Operation *op, Emitter &emit) {
  if (!getElementTypeOrSelf(getResultType(op)).isInteger(1))
    return "the elements are no booleans";
  return computeAs(emit.builder.getI32Type(), op, emit);
}

/// These kernels take short integers for quantized ones, or refuse them.
static Replacement widenShortIntegers(Operation *op, Emitter &emit) {
  Type type = getElementTypeOrSelf(op->getOperand(0));
  if (!type.isInteger(8) && !type.isInteger(16))
    return "the elements are no short integers";
  return computeAs(emit.builder.getI32Type(), op, emit);
}

/// Only the newest runtimes join f16 tensors.
static Replacement concatenateHalvesAsFloats(ConcatenationOp op,
                                             Emitter &emit) {
  if (!op.getType().getElementType().isF16())
    return "the elements are not f16";
  return computeAs(emit.builder.getF32Type(), op, emit);
}

/// With a vector of indices, the kernel needs a value for each.
static Replacement repeatSparseValue(SparseToDenseOp op, Emitter &emit) {
  SmallVector<Value> operands(op->getOperands());
  Value indices = operands[0], &values = operands[2];
  if (Shape::of(indices).getRank() != 1 || Shape::of(values).getRank() != 0)
    return "not a vector of indices and one value";
  Value count =
      emit.typed<ShapeOp>(Shape{1}.toType(emit.builder.getI32Type()), indices);
  values = emit.typed<BroadcastToOp>(
      Shape::of(indices).toType(getElementTypeOrSelf(values)), {values, count});
  return emit.copy(op, operands, op.getType());
}

/// The kernel divides floats in double precision, where 2 / 0.1f is below 20.
static Replacement divideBeforeFloor(FloorDivOp op, Emitter &emit) {
  if (!isFloat(op))
    return "the elements are no floats";
  return emit.typed<FloorOp>(op.getType(),
                             emit.typed<DivOp>(op.getType(), op.getOperands()));
}

/// XNNPACK gives NaN for the reciprocal root of 0, which a norm without an
/// epsilon may be.
static Replacement divideByRoot(RsqrtOp op, Emitter &emit) {
  Operation *producer = op.getX().getDefiningOp();
  if (!isFloat(op) || (isa_and_present<AddOp, MaximumOp>(producer) &&
                       llvm::any_of(producer->getOperands(), [](Value operand) {
                         return getSplatNumber(operand) > 0.0;
                       })))
    return "the operand is no float, or has an epsilon";
  return emit.typed<DivOp>(op.getType(),
                           {emit.number(1, op), emit.op<SqrtOp>(op.getX())});
}

namespace {
struct FitKernelsPass : TFL::impl::FitKernelsPassBase<FitKernelsPass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    addRewrite(patterns, "ReverseAdjacentAxes", reverseAdjacentAxes);
    populateSliceFittingPatterns(patterns);
    addRewrite(patterns, "AllowEmptySegments", allowEmptySegments);
    addRewrite<UnsortedSegmentMaxOp, UnsortedSegmentMinOp,
               UnsortedSegmentProdOp, UnsortedSegmentSumOp>(
        patterns, "ExpandScalarSegmentId", expandScalarSegmentId);
    addRewrite<PadOp, PadV2Op>(patterns, "PadBooleansAsIntegers",
                               padBooleansAsIntegers);
    addRewrite<EqualOp, GreaterEqualOp, GreaterOp, LessEqualOp, LessOp, MeanOp,
               NotEqualOp, ReduceMaxOp, ReduceMinOp, SumOp>(
        patterns, "WidenShortIntegers", widenShortIntegers);
    addRewrite(patterns, "ConcatenateHalvesAsFloats",
               concatenateHalvesAsFloats);
    addRewrite(patterns, "RepeatSparseValue", repeatSparseValue);
    addRewrite(patterns, "DivideBeforeFloor", divideBeforeFloor);
    addRewrite(patterns, "DivideByRoot", divideByRoot);
    frozen = std::move(sluice::addRemarks(patterns));
    return success();
  }

  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      replaceEmptyOperands(op);
      raiseOverlapThreshold(op);
    });
    if (failed(
            sluice::applyPatternsTo(getOperation(), frozen, [&](Operation *op) {
              return sluice::hasPatternFor(frozen, op);
            })))
      return signalPassFailure();
    getOperation()->walk([&](Operation *op) {
      broadcastOperandsForKernel(OpBuilder(op->getContext()), op);
    });
  }

  FrozenRewritePatternSet frozen;
};
} // namespace
