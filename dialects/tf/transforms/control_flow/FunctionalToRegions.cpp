//===- FunctionalToRegions.cpp - Control flow over regions, from functions ===//

#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/control_flow/Passes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::TF {
#define GEN_PASS_DEF_FUNCTIONALCONTROLFLOWTOREGIONSPASS
#include "dialects/tf/transforms/control_flow/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

namespace {
class Converter {
public:
  Converter(Operation *op, SymbolTableCollection &symbols)
      : op(op), symbols(symbols), builder(op), loc(op->getLoc()) {}

  Operation *convert(IfOp op);
  Operation *convert(CaseOp op);
  Operation *convert(WhileOp op, bool forwardArguments);
  Operation *convert(GeneratorDatasetOp op);

private:
  func::FuncOp lookup(Attribute name) {
    return symbols.lookupNearestSymbolFrom<func::FuncOp>(
        op, cast<SymbolRefAttr>(name));
  }
  YieldOp createCall(Region &region, Attribute name,
                     std::optional<ValueRange> operands = std::nullopt);
  Value toPredicate(Value value);

  Operation *op;
  SymbolTableCollection &symbols;
  OpBuilder builder;
  Location loc;
};
} // namespace

/// Fills `region` with a call of the function `name`, on `operands` or else on
/// arguments of the region's own.
YieldOp Converter::createCall(Region &region, Attribute name,
                              std::optional<ValueRange> operands) {
  OpBuilder::InsertionGuard guard(builder);
  func::FuncOp callee = lookup(name);
  Block *block = builder.createBlock(&region);
  SmallVector<Value> arguments;
  for (auto [index, type] : llvm::enumerate(callee.getArgumentTypes()))
    arguments.push_back(
        operands ? InferringBuilder(builder, loc).cast((*operands)[index], type)
                 : block->addArgument(type, loc));
  auto call = func::CallOp::create(builder, loc, callee, arguments);
  return YieldOp::create(builder, loc, call.getResults());
}

Value Converter::toPredicate(Value value) {
  auto type = RankedTensorType::get({}, builder.getI1Type());
  return value.getType() == type ? value
                                 : ToBoolOp::create(builder, loc, type, value);
}

Operation *Converter::convert(IfOp op) {
  auto result = IfRegionOp::create(
      builder, loc, op.getResultTypes(), toPredicate(op.getCond()),
      op.getIsStatelessAttr(), op.getThenBranchAttr().getAttr(),
      op.getElseBranchAttr().getAttr());
  createCall(result.getThenBranch(), op.getThenBranchAttr(), op.getInput());
  createCall(result.getElseBranch(), op.getElseBranchAttr(), op.getInput());
  return result;
}

Operation *Converter::convert(CaseOp op) {
  auto result = CaseRegionOp::create(builder, loc, op.getResultTypes(),
                                     op.getBranchIndex(), op.getIsStateless(),
                                     op.getBranches().size());
  for (auto [region, name] : llvm::zip(result.getBranches(), op.getBranches()))
    createCall(region, name, op.getInput());
  return result;
}

Operation *Converter::convert(WhileOp op, bool forwardArguments) {
  auto result = WhileRegionOp::create(
      builder, loc, op.getResultTypes(), op.getInput(),
      op.getParallelIterations(), op.getIsStateless(), op.getShapeInvariant());
  createCall(result.getBody(), op.getBodyAttr());
  YieldOp yield = createCall(result.getCond(), op.getCondAttr());
  builder.setInsertionPoint(yield);
  yield->setOperand(0, toPredicate(yield.getOperand(0)));
  if (forwardArguments)
    yield->insertOperands(1, result.getCond().getArguments());
  return result;
}

Operation *Converter::convert(GeneratorDatasetOp op) {
  Attribute names[] = {op.getInitFunc(), op.getNextFunc(),
                       op.getFinalizeFunc()};
  if (!llvm::all_of(names, [&](Attribute name) { return lookup(name); }))
    return nullptr;
  auto result = GeneratorDatasetRegionOp::create(
      builder, loc, op.getType(), op.getInitFuncOtherArgs(),
      op.getNextFuncOtherArgs(), op.getFinalizeFuncOtherArgs(),
      op.getOutputTypes(), op.getOutputShapes(), op.getMetadata());
  for (auto [region, name] : llvm::zip_equal(result->getRegions(), names))
    createCall(region, name);
  return result;
}

namespace {
struct FunctionalControlFlowToRegionsPass
    : TF::impl::FunctionalControlFlowToRegionsPassBase<
          FunctionalControlFlowToRegionsPass> {
  using Base::Base;

  void runOnOperation() override {
    SymbolTableCollection symbols;
    getOperation().walk([&](Operation *op) {
      Operation *converted =
          TypeSwitch<Operation *, Operation *>(op)
              .Case<CaseOp, GeneratorDatasetOp, IfOp>(
                  [&](auto op) { return Converter(op, symbols).convert(op); })
              .Case([&](WhileOp op) {
                return Converter(op, symbols).convert(op, allowPassthroughArgs);
              })
              .Default(nullptr);
      if (!converted)
        return;
      copyDeviceAndUnderscoredAttributes(op, converted);
      op->replaceAllUsesWith(converted);
      op->erase();
    });
  }
};
} // namespace
