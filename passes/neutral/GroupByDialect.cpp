//===- GroupByDialect.cpp - Outlines runs of one dialect ------------------===//

#include "passes/neutral/Passes.h"

#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::sluice {
#define GEN_PASS_DEF_GROUPBYDIALECTPASS
#include "passes/neutral/Passes.h.inc"
} // namespace mlir::sluice

using namespace mlir;
using namespace mlir::sluice;

static StringRef getDialect(Operation *op) {
  return op->getName().getDialectNamespace();
}

/// Moves `ops`, which follow each other, into a new function, and calls that.
static func::FuncOp outline(ArrayRef<Operation *> ops, StringRef name) {
  DenseSet<Operation *> inside;
  for (Operation *op : ops)
    op->walk([&](Operation *inner) { inside.insert(inner); });
  auto isUsedInside = [&](OpOperand &use) {
    return inside.contains(use.getOwner());
  };
  auto isDefinedInside = [&](Value value) {
    Operation *owner = value.getDefiningOp();
    return inside.contains(owner ? owner
                                 : value.getParentBlock()->getParentOp());
  };

  SetVector<Value> inputs;
  SmallVector<OpOperand *> inputUses;
  SmallVector<Value> outputs;
  for (Operation *op : ops) {
    op->walk([&](Operation *inner) {
      for (OpOperand &use : inner->getOpOperands())
        if (!isDefinedInside(use.get()))
          inputs.insert(inputUses.emplace_back(&use)->get());
    });
    for (Value result : op->getResults())
      if (!llvm::all_of(result.getUses(), isUsedInside))
        outputs.push_back(result);
  }

  OpBuilder builder(ops.front());
  Location loc = ops.front()->getLoc();
  ValueRange operands = inputs.getArrayRef();
  auto function = func::FuncOp::create(
      loc, name,
      builder.getFunctionType(operands.getTypes(),
                              ValueRange(outputs).getTypes()));
  function->setAttr("dialect", builder.getStringAttr(getDialect(ops.front())));
  auto call = func::CallOp::create(builder, loc, function, operands);
  for (auto [output, result] : llvm::zip(outputs, call.getResults()))
    output.replaceUsesWithIf(result, std::not_fn(isUsedInside));

  Block *body = function.addEntryBlock();
  IRMapping arguments;
  arguments.map(operands, body->getArguments());
  for (OpOperand *use : inputUses)
    use->set(arguments.lookup(use->get()));
  for (Operation *op : ops)
    op->moveBefore(body, body->end());
  builder.setInsertionPointToEnd(body);
  func::ReturnOp::create(builder, loc, outputs);
  return function;
}

/// The longest runs of ops in `block` that get a function each.
static SmallVector<SmallVector<Operation *>> findRuns(Block &block) {
  SmallVector<SmallVector<Operation *>> runs;
  StringRef previous;
  for (Operation &op : block.without_terminator()) {
    // An unregistered op may be the terminator that a known op needs.
    if (&op == &block.back() && op.mightHaveTrait<OpTrait::IsTerminator>() &&
        block.getParentOp()->isRegistered())
      break;
    StringRef dialect = getDialect(&op);
    bool continuesRun = std::exchange(previous, dialect) == dialect;
    if (dialect == getDialect(block.getParentOp()) ||
        llvm::is_contained({"func", "ml_program", "glue"}, dialect))
      continue;
    (continuesRun && !runs.empty() ? runs.back() : runs.emplace_back())
        .push_back(&op);
  }
  return runs;
}

namespace {
struct GroupByDialectPass
    : sluice::impl::GroupByDialectPassBase<GroupByDialectPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SymbolTable symbols(module);
    unsigned count = 0;
    auto groupBlock = [&](Block *block) {
      // A call could not name the new function from within another symbol
      // table, which an unknown op may be.
      if (SymbolTable::getNearestSymbolTable(block->getParentOp()) != module)
        return;
      for (ArrayRef<Operation *> run : findRuns(*block)) {
        std::string name;
        do
          name = (getDialect(run.front()) + Twine(count++)).str();
        while (symbols.lookup(name));
        func::FuncOp function = outline(run, name);
        if (tf_saved_model::hasSavedModelSemantics(module))
          function.setPrivate();
        symbols.insert(function);
      }
    };
    for (auto function : module.getOps<func::FuncOp>())
      if (!function->hasAttr("dialect"))
        function.walk(groupBlock);
  }
};
} // namespace
