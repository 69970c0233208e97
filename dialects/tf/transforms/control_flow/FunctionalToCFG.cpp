//===- FunctionalToCFG.cpp - Branches in place of tf.If and tf.While ------===//

#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/control_flow/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::TF {
#define GEN_PASS_DEF_FUNCTIONALCONTROLFLOWTOCFGPASS
#include "dialects/tf/transforms/control_flow/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

namespace {
/// Replaces one op by blocks between the ops before it and those after it.
class Expander {
public:
  Expander(Operation *op, SymbolTableCollection &symbols)
      : op(op), symbols(symbols), builder(op), loc(op->getLoc()),
        before(op->getBlock()), after(before->splitBlock(op)) {}

  void expand(IfOp op);
  void expand(WhileOp op);

private:
  func::FuncOp lookup(FlatSymbolRefAttr name) {
    return symbols.lookupNearestSymbolFrom<func::FuncOp>(op, name);
  }
  Block *addBlock(TypeRange types = {}) {
    return builder.createBlock(after, types,
                               SmallVector<Location>(types.size(), loc));
  }
  SmallVector<Value> cast(ValueRange values, TypeRange types) {
    return InferringBuilder(builder, loc).cast(values, types);
  }
  ValueRange call(func::FuncOp callee, ValueRange arguments) {
    return func::CallOp::create(builder, loc, callee,
                                cast(arguments, callee.getArgumentTypes()))
        .getResults();
  }
  void branch(Block *target, ValueRange values) {
    cf::BranchOp::create(builder, loc, target,
                         cast(values, target->getArgumentTypes()));
  }
  Value getTruth(Value tensor);
  void finish(TypeRange types);

  Operation *op;
  SymbolTableCollection &symbols;
  OpBuilder builder;
  Location loc;
  Block *before, *after;
};
} // namespace

Value Expander::getTruth(Value tensor) {
  Value predicate = ToBoolOp::create(
      builder, loc, RankedTensorType::get({}, builder.getI1Type()), tensor);
  return tensor::ExtractOp::create(builder, loc, predicate, ValueRange());
}

/// Replaces the op by arguments of `types` of the block that follows.
void Expander::finish(TypeRange types) {
  after->addArguments(types, SmallVector<Location>(types.size(), loc));
  builder.setInsertionPoint(op);
  op->replaceAllUsesWith(cast(after->getArguments(), op->getResultTypes()));
}

void Expander::expand(IfOp op) {
  finish(op.getResultTypes());
  SmallVector<Block *, 2> branches;
  for (FlatSymbolRefAttr name :
       {op.getThenBranchAttr(), op.getElseBranchAttr()}) {
    branches.push_back(addBlock());
    branch(after, call(lookup(name), op.getInput()));
  }
  builder.setInsertionPointToEnd(before);
  cf::CondBranchOp::create(builder, loc, getTruth(op.getCond()), branches[0],
                           branches[1]);
}

void Expander::expand(WhileOp op) {
  func::FuncOp cond = lookup(op.getCondAttr()), body = lookup(op.getBodyAttr());
  finish(body.getArgumentTypes());
  Block *header = addBlock(cond.getArgumentTypes());
  Block *iteration = addBlock(body.getArgumentTypes());
  branch(header, call(body, iteration->getArguments()));

  builder.setInsertionPointToEnd(header);
  Value truth = getTruth(call(cond, header->getArguments()).front());
  SmallVector<Value> values =
      cast(header->getArguments(), body.getArgumentTypes());
  cf::CondBranchOp::create(builder, loc, truth, iteration, values, after,
                           values);
  builder.setInsertionPointToEnd(before);
  branch(header, op.getInput());
}

namespace {
struct FunctionalControlFlowToCFGPass
    : TF::impl::FunctionalControlFlowToCFGPassBase<
          FunctionalControlFlowToCFGPass> {
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    for (Operation &op : getOperation().getOps())
      if (isa<IfOp, WhileOp>(op))
        ops.push_back(&op);
    // From the end, each op moves to a new block only once.
    SymbolTableCollection symbols;
    for (Operation *op : llvm::reverse(ops)) {
      if (auto ifOp = dyn_cast<IfOp>(op))
        Expander(op, symbols).expand(ifOp);
      else
        Expander(op, symbols).expand(cast<WhileOp>(op));
      op->erase();
    }
  }
};
} // namespace
