//===- ControlFlow.cpp - Converts branches and loops to TOSA --------------===//

#include "dialects/tf/ir/TFTypes.h"
#include "mlir/Transforms/RegionUtils.h"
#include "passes/tfl_to_tosa/Converter.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

LoweredValues TosaConverter::convertIf(Source &op, TosaBuilder &emit) {
  if (llvm::any_of(op->getResultTypes(), tf_type::isResource))
    return emit.refuse("it chooses among variables");
  OperationState state(emit.loc, tosa::IfOp::getOperationName(), op[0], {});
  for (Region &old : op->getRegions()) {
    Region *region = state.addRegion();
    if (old.empty()) {
      OpBuilder::InsertionGuard guard(builder);
      builder.createBlock(region);
      tosa::YieldOp::create(builder, emit.loc, ValueRange());
    } else {
      convertOps(old.front());
      region->takeBody(old);
    }
  }
  for (auto [first, second] :
       llvm::zip(state.regions[0]->front().back().getOperands(),
                 state.regions[1]->front().back().getOperands()))
    state.addTypes(joinShapes(Shape::of(first), Shape::of(second))
                       .toType(getElementTypeOrSelf(first)));
  LoweredValues results;
  llvm::append_range(results, builder.create(state)->getResults());
  return results;
}

LoweredValues TosaConverter::convertWhile(Source &op, TosaBuilder &emit) {
  auto oldLoop = cast<WhileOp>(*op);
  Block &body = oldLoop.getBody().front();
  unsigned count = oldLoop.getNumOperands();
  if (oldLoop.getNumResults() != count || body.getNumArguments() != count ||
      oldLoop.getCond().getNumArguments() != count)
    return emit.refuse("it has more operands than results");
  OperationState state(emit.loc, tosa::WhileOp::getOperationName(),
                       op.getPresentOperands(), {});
  // TOSA's loops keep the shapes of their values.
  for (Value operand : state.operands)
    state.addTypes(operand.getType());
  for (Region &region : oldLoop->getRegions()) {
    Block &block = region.front();
    oldArguments.emplace_back(&block, count);
    for (unsigned index = 0; index < count; ++index) {
      Value old = block.getArgument(index);
      if (!op[index]) {
        variableNames[old] = variableNames.lookup(oldLoop.getOperand(index));
        continue;
      }
      refineShape(old, Shape::of(oldLoop.getOperand(index)));
      carriers[old] = block.addArgument(op[index].getType(), old.getLoc());
    }
    convertOps(block);
    state.addRegion()->takeBody(region);
  }
  Operation *loop = builder.create(state);
  for (auto [type, next] : llvm::zip(state.types, body.back().getOperands()))
    if (!areCompatible(Shape::of(type), Shape::of(next)))
      return emit.refuse("a value changes its shape from one turn to the next");
  LoweredValues results;
  unsigned next = 0;
  for (auto [index, result] : llvm::enumerate(oldLoop.getResults())) {
    results.push_back(op[index] ? loop->getResult(next++) : Value());
    if (!op[index])
      variableNames[result] = variableNames.lookup(oldLoop.getOperand(index));
  }
  return results;
}

void TosaConverter::isolateRegions(Operation *op) {
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  bool isLoop = isa<tosa::WhileOp>(op);
  OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                       op->getResultTypes());
  for (Value value : captured) {
    Operation *source = value.getDefiningOp();
    bool isConstant = source && source->hasTrait<OpTrait::ConstantLike>();
    Value inner;
    for (Region &region : op->getRegions()) {
      auto builder = OpBuilder::atBlockBegin(&region.front());
      inner = isConstant ? Value(builder.clone(*source)->getResult(0))
                         : region.addArgument(value.getType(), value.getLoc());
      replaceAllUsesInRegionWith(value, inner, region);
    }
    if (isConstant)
      continue;
    state.addOperands(value);
    if (isLoop) {
      state.addTypes(value.getType());
      Operation &yield = op->getRegion(1).front().back();
      yield.insertOperands(yield.getNumOperands(), inner);
    }
  }
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *isolated = OpBuilder(op).create(state);
  op->replaceAllUsesWith(
      isolated->getResults().take_front(op->getNumResults()));
  op->erase();
}
