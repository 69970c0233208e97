//===- PropagateNan.cpp - Keeps NaN from getting lost in extrema ----------===//

#include "dialects/interfaces/Validity.h"
#include "dialects/interfaces/Walks.h"
#include "passes/stablehlo_to_tfl/Conversions.h"
#include "passes/stablehlo_to_tfl/Passes.h"
#include "utils/tensor/Elementwise.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_PROPAGATENANPASS
#include "passes/stablehlo_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

static bool mayHoldNan(Value x) {
  std::optional<Tensor> constant = getConstant(x);
  return !constant ||
         llvm::any_of(sluice::kernels::getDoubles(*constant),
                      [](double value) { return std::isnan(value); });
}

/// The result of `op`, or NaN where an element that went into it is NaN.
static Value withNan(Emitter &emit, Operation *op) {
  Value result = op->getResult(0), x = op->getOperand(0);
  auto isNan = [&](Value value) {
    return emit.compare<NotEqualOp>(value, value);
  };
  if (op->hasTrait<Pointwise>()) {
    for (Value operand : llvm::make_filter_range(op->getOperands(), mayHoldNan))
      result = select(emit, isNan(operand), operand, result);
    return result;
  }
  SmallVector<Value> operands(op->getOperands());
  operands.front() = isNan(x);
  Value hasNan;
  if (isa<ReduceMaxOp, ReduceMinOp>(op)) {
    hasNan = emit.op<ReduceAnyOp>(
        operands, emit.attribute("keep_dims", op->getAttr("keep_dims")));
  } else {
    // The same op finds a -1 or a 1 among zeros.
    double mark = isa<UnsortedSegmentMinOp>(op) ? -1 : 1;
    operands.front() =
        select(emit, operands.front(), emit.number(mark, x), emit.number(0, x));
    Value marks = emit.copy(op, operands, result.getType());
    hasNan = mark > 0 ? compareWith<GreaterOp>(emit, marks, 0)
                      : compareWith<LessOp>(emit, marks, 0);
  }
  return select(emit, hasNan, emit.number(NAN, x), result);
}

void from_hlo::propagateNan(Operation *root) {
  root->walk([](Operation *op) {
    if (!isa<MaximumOp, MaxPool2DOp, MinimumOp, ReduceMaxOp, ReduceMinOp,
             Relu0To1Op, Relu1Op, Relu6Op, UnsortedSegmentMaxOp,
             UnsortedSegmentMinOp>(op) ||
        !isFloat(op->getResult(0)) || !sluice::hasConsistentShapes(op))
      return;
    OpBuilder builder(op->getContext());
    builder.setInsertionPointAfter(op);
    Emitter emit(builder, op->getLoc());
    auto uses = llvm::to_vector(llvm::make_pointer_range(op->getUses()));
    Value result =
        Emitter::retype(withNan(emit, op), op->getResult(0).getType());
    for (OpOperand *use : uses)
      use->set(result);
  });
}

/// x == x, x != x, or abs(x) < infinity
static bool isTestForNan(Operation *op) {
  if (isa<LessOp>(op))
    return getSplatNumber(op->getOperand(1)) == INFINITY;
  return isa<EqualOp, NotEqualOp>(op) && isFloat(op->getOperand(0)) &&
         op->getOperand(0) == op->getOperand(1);
}

namespace {
struct PropagateNanPass : TFL::impl::PropagateNanPassBase<PropagateNanPass> {
  using Base::Base;

  void runOnOperation() override {
    if (onlyIfTested && !sluice::containsOp(getOperation(), isTestForNan))
      return markAllAnalysesPreserved();
    propagateNan(getOperation());
  }
};
} // namespace
