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
static void replaceEmptyResults(Operation *op) {
  if (!isa<BuiltinOpInterface>(op))
    return;
  for (Value result : op->getResults()) {
    auto type = dyn_cast<RankedTensorType>(result.getType());
    if (!type || !type.hasStaticShape() ||
        !llvm::is_contained(type.getShape(), 0) ||
        !type.getElementType().isIntOrFloat() || result.use_empty())
      continue;
    OpBuilder builder(op);
    result.replaceAllUsesWith(createConstant(
        builder, op->getLoc(),
        DenseElementsAttr::get(type, ArrayRef<Attribute>()), type));
  }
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

/// Only the newest runtimes pad booleans.
static Replacement padBooleansAsIntegers(Operation *op, Emitter &emit) {
  if (!getElementTypeOrSelf(getResultType(op)).isInteger(1))
    return "the elements are no booleans";
  Type integer = emit.builder.getI32Type();
  SmallVector<Value> operands = op->getOperands();
  operands[0] = createCast(emit.builder, emit.loc, operands[0], integer);
  if (isa<PadV2Op>(op))
    operands[2] = createCast(emit.builder, emit.loc, operands[2], integer);
  return emit.typed<CastOp>(
      getResultType(op),
      emit.copy(op, operands, Shape::of(getResultType(op)).toType(integer)));
}

/// The kernel divides floats in double precision, where 2 / 0.1f is below 20.
static Replacement divideBeforeFloor(FloorDivOp op, Emitter &emit) {
  if (!isFloat(op))
    return "the elements are no floats";
  return emit.typed<FloorOp>(op.getType(),
                             emit.typed<DivOp>(op.getType(), op.getOperands()));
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
    addRewrite(patterns, "DivideBeforeFloor", divideBeforeFloor);
    frozen = std::move(sluice::addRemarks(patterns));
    return success();
  }

  void runOnOperation() override {
    getOperation()->walk(replaceEmptyResults);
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
