//===- OptimizeOpOrder.cpp - Dequantizes as few elements as possible ------===//

#include "dialects/tfl/transforms/optimize/Passes.h"
#include "dialects/tfl/transforms/optimize/Patterns.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_OPTIMIZEOPORDERPASS
#include "dialects/tfl/transforms/optimize/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

static Replacement dequantizeAfterPicking(Operation *op, Emitter &emit) {
  auto dequantize = getSoleProducer<DequantizeOp>(op->getOperand(0));
  if (!dequantize || !isa<quant::UniformQuantizedType>(
                         getElementTypeOrSelf(dequantize.getInput())))
    return "the input is not dequantized with one scale for this op alone";
  int64_t before = Shape::of(dequantize).getNumElements();
  int64_t after = Shape::of(op->getResult(0)).getNumElements();
  if (before != kDynamic && after >= before)
    return "the op drops no elements";
  Type elements = getElementTypeOrSelf(dequantize.getInput());
  if (!(classifyElements(elements) &
        cast<BuiltinOpInterface>(op).getSpec().operandTypes[0]))
    return "the op has no kernel for these values";
  SmallVector<Value> operands(op->getOperands());
  operands[0] = dequantize.getInput();
  return emit.typed<DequantizeOp>(
      getResultType(op),
      emit.copy(op, operands, Shape::of(op->getResult(0)).toType(elements)));
}

namespace {
struct OptimizeOpOrderPass
    : sluice::PatternPass<
          TFL::impl::OptimizeOpOrderPassBase<OptimizeOpOrderPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addRewrite<GatherOp, GatherNdOp, MaxPool2DOp, ReduceMaxOp, ReduceMinOp,
               SliceOp, StridedSliceOp>(patterns, "DequantizeAfterPicking",
                                        dequantizeAfterPicking);
  }
};
} // namespace
