//===- RaiseSubgraphs.cpp - Cuts a model into subgraphs by target ---------===//

#include "dialects/tfl/targets/Passes.h"
#include "dialects/tfl/targets/Target.h"
#include "mlir/Transforms/RegionUtils.h"

#include <deque>

namespace mlir::TFL {
#define GEN_PASS_DEF_RAISESUBGRAPHSPASS
#include "dialects/tfl/targets/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;
using func::FuncOp;

namespace {
struct RaiseSubgraphsPass
    : TFL::impl::RaiseSubgraphsPassBase<RaiseSubgraphsPass> {
  using Base::Base;
  /// A device and an inference type.
  using Placement = std::pair<StringRef, StringRef>;

  Placement getPlacement(Operation *op) const;
  void outline(ArrayRef<Operation *> ops, SymbolTable &symbols);
  void raise(Block &block, Placement placement, SymbolTable &symbols);
  void runOnOperation() override;

  /// The blocks that are yet to be cut, and whether the CPU's ops stay in them.
  std::deque<std::pair<Block *, bool>> blocks;
  unsigned count = 0;
};
} // namespace

RaiseSubgraphsPass::Placement
RaiseSubgraphsPass::getPlacement(Operation *op) const {
  if (op->hasAttr(kInterfaceAttr))
    return {};
  return {getAnnotation(op, kDeviceAttr),
          ignoresInferenceType ? "" : getAnnotation(op, kInferenceTypeAttr)};
}

/// Calls `visit` on each value from outside `op` that it or its regions use.
static void visitInputs(Operation *op, function_ref<void(Value)> visit) {
  llvm::for_each(op->getOperands(), visit);
  visitUsedValuesDefinedAbove(op->getRegions(),
                              [&](OpOperand *use) { visit(use->get()); });
}

namespace {
/// Ops in the order of their block.
struct OrderedOps {
  void add(Operation *op) {
    ops.insert(op);
    hasEffects |= !isMemoryEffectFree(op);
  }

  /// Whether one of the ops must run before `op`.
  bool precede(Operation *op) const {
    bool result = hasEffects && !isMemoryEffectFree(op);
    visitInputs(op, [&](Value value) {
      result |= ops.contains(value.getDefiningOp());
    });
    return result;
  }

  SetVector<Operation *> ops;
  bool hasEffects = false;
};
} // namespace

void RaiseSubgraphsPass::outline(ArrayRef<Operation *> ops,
                                 SymbolTable &symbols) {
  DenseSet<Operation *> members(ops.begin(), ops.end());
  Block *block = ops[0]->getBlock();
  SetVector<Value> inputs;
  SmallVector<Value> outputs;
  for (Operation *op : ops) {
    visitInputs(op, [&](Value value) {
      if (!members.contains(value.getDefiningOp()))
        inputs.insert(value);
    });
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), [&](Operation *user) {
            return !members.contains(block->findAncestorOpInBlock(*user));
          }))
        outputs.push_back(result);
  }

  StringRef device = getAnnotation(ops[0], kDeviceAttr);
  StringRef type = getAnnotation(ops[0], kInferenceTypeAttr);
  std::string name = "func_" + std::to_string(count++);
  OpBuilder builder(ops.back());
  Location loc = ops[0]->getLoc();
  auto function = FuncOp::create(
      loc, (name + "_" + device + "_" + type).str(),
      builder.getFunctionType(ValueRange(inputs.getArrayRef()).getTypes(),
                              ValueRange(outputs).getTypes()));
  function.setPrivate();
  symbols.insert(function);
  auto call =
      func::CallOp::create(builder, loc, function, inputs.getArrayRef());
  for (Operation *op : {function.getOperation(), call.getOperation()}) {
    setTarget(op, device, type);
    op->setAttr(kInterfaceAttr, builder.getStringAttr(name));
  }

  Block *body = function.addEntryBlock();
  builder.setInsertionPointToEnd(body);
  IRMapping mapping;
  mapping.map(inputs, body->getArguments());
  for (Operation *op : ops)
    for (Region &region : builder.clone(*op, mapping)->getRegions())
      for (Block &nested : region)
        blocks.emplace_back(&nested, /*keepsCpu=*/true);
  func::ReturnOp::create(builder, loc,
                         llvm::map_to_vector(outputs, [&](Value value) {
                           return mapping.lookup(value);
                         }));
  for (auto [output, result] : llvm::zip_equal(outputs, call.getResults()))
    output.replaceAllUsesWith(result);
  for (Operation *op : llvm::reverse(ops))
    op->erase();
}

void RaiseSubgraphsPass::raise(Block &block, Placement placement,
                               SymbolTable &symbols) {
  // Other ops that must follow a run are deferred until after its call, so it
  // ends where one of its own kind must follow one of those.
  OrderedOps run, deferred;
  size_t passedCount = 0;
  auto endRun = [&] {
    if (run.ops.empty())
      return;
    // The call takes the place of the last op, ahead of all that is deferred.
    for (Operation *op :
         llvm::reverse(deferred.ops.getArrayRef().take_front(passedCount)))
      op->moveAfter(run.ops.back());
    outline(run.ops.getArrayRef(), symbols);
    run = deferred = {};
  };
  for (Operation &op : llvm::make_early_inc_range(block.without_terminator())) {
    if (getPlacement(&op) == placement) {
      if (deferred.precede(&op))
        endRun();
      run.add(&op);
      passedCount = deferred.ops.size();
    } else if (run.precede(&op) || deferred.precede(&op)) {
      deferred.add(&op);
    }
  }
  endRun();
}

void RaiseSubgraphsPass::runOnOperation() {
  SymbolTable symbols(getOperation());
  count = 0;
  for (auto function : getOperation().getOps<FuncOp>()) {
    if (function->hasAttr(kInterfaceAttr))
      ++count;
    else if (function.getBody().hasOneBlock())
      blocks.emplace_back(&function.front(), skipsCpu);
  }
  for (; !blocks.empty(); blocks.pop_front()) {
    auto [block, keepsCpu] = blocks.front();
    SetVector<Placement> accelerated, rest;
    for (Operation &op : *block)
      if (Placement placement = getPlacement(&op); !placement.first.empty())
        (placement.first == kCpu ? rest : accelerated).insert(placement);
    if (!keepsCpu)
      accelerated.insert_range(rest);
    for (Placement placement : accelerated)
      raise(*block, placement, symbols);
    for (Operation &op : *block)
      for (Region &region : op.getRegions())
        for (Block &nested : region)
          blocks.emplace_back(&nested, /*keepsCpu=*/true);
  }
}
