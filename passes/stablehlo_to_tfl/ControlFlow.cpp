//===- ControlFlow.cpp - Converting control flow and custom calls ---------===//

#include "passes/stablehlo_to_tfl/Conversions.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

static void moveRegion(Region &from, Region &to) {
  to.takeBody(from);
  Operation *terminator = to.front().getTerminator();
  OpBuilder builder(terminator);
  YieldOp::create(builder, terminator->getLoc(), terminator->getOperands());
  terminator->erase();
}

static bool hasOnlyTensors(Operation *op) {
  return llvm::all_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

static Replacement convertWhile(hlo::WhileOp op, Emitter &emit) {
  if (!hasOnlyTensors(op))
    return "carries a token or a tuple";
  auto loop = WhileOp::create(emit.builder, emit.loc, op.getResultTypes(),
                              op->getOperands(), isMemoryEffectFree(op));
  moveRegion(op.getCond(), loop.getCond());
  moveRegion(op.getBody(), loop.getBody());
  return loop.getOperation();
}

/// The last branch is also the one for an index out of range.
static Replacement convertBranches(Operation *op, Emitter &emit) {
  if (!hasOnlyTensors(op))
    return "gives a token";
  OpBuilder::InsertionGuard guard(emit.builder);
  MutableArrayRef<Region> branches = op->getRegions();
  Value selector = op->getOperand(0);
  if (branches.size() == 1) {
    Block &block = branches.front().front();
    op->getBlock()->getOperations().splice(op->getIterator(),
                                           block.getOperations(), block.begin(),
                                           block.back().getIterator());
    return SmallVector<Value>(block.back().getOperands());
  }
  IfOp outermost;
  for (auto [index, branch] : llvm::enumerate(branches.drop_back())) {
    auto choice = IfOp::create(
        emit.builder, emit.loc, op->getResultTypes(),
        isBool(selector) ? selector
                         : emit.compare<EqualOp>(selector, emit.i32(index)));
    if (outermost)
      YieldOp::create(emit.builder, emit.loc, choice.getResults());
    else
      outermost = choice;
    moveRegion(branch, choice.getThenRegion());
    if (index + 2 == branches.size())
      moveRegion(branches.back(), choice.getElseRegion());
    else
      emit.builder.createBlock(&choice.getElseRegion());
  }
  return outermost.getOperation();
}

static Replacement convertCustomCall(hlo::CustomCallOp op, Emitter &emit) {
  StringRef target = op.getCallTargetName();
  // The runtime has no op that fails on purpose.
  if (target == "shape_assertion" && op.getNumResults() == 0)
    return SmallVector<Value>();
  auto options = dyn_cast_if_present<StringAttr>(op.getBackendConfigAttr());
  if (!target.starts_with("custom_call.") || !hasOnlyTensors(op) ||
      (op.getBackendConfigAttr() && !options))
    return "the target is not meant for TensorFlow Lite";
  return CustomOp::create(
             emit.builder, emit.loc, op.getResultTypes(), op.getInputs(),
             target,
             ConstBytesAttr::get(op.getContext(),
                                 options ? options.getValue() : ""))
      .getOperation();
}

static Replacement convertRng(hlo::RngOp op, Emitter &emit) {
  if (!isFloat(op))
    return "the kernels give floats";
  bool isUniform = op.getRngDistribution() == hlo::RngDistribution::UNIFORM;
  Attribute seed = emit.builder.getI64IntegerAttr(0);
  Operation *standard = emit.create(
      isUniform ? RandomUniformOp::getOperationName()
                : RandomStandardNormalOp::getOperationName(),
      op.getType(), toI32(emit, op.getShape()),
      {emit.attribute("seed", seed), emit.attribute("seed2", seed)});
  Value scale =
      isUniform ? emit.op<SubOp>({op.getB(), op.getA()}) : Value(op.getB());
  return emit.op<AddOp>(
      {emit.op<MulOp>({standard->getResult(0), scale}), op.getA()});
}

void from_hlo::populateControlFlowPatterns(RewritePatternSet &patterns) {
  addConversion<hlo::CaseOp, hlo::IfOp>(patterns, convertBranches);
  addConversion(patterns, convertCustomCall);
  addConversion(patterns, convertRng);
  addConversion(patterns, convertWhile);
  addConversion(patterns, [](hlo::OptimizationBarrierOp op, Emitter &) {
    return SmallVector<Value>(op->getOperands());
  });
}
