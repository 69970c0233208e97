//===- InlineCalls.cpp - Inlines calls in linear time ---------------------===//

#include "dialects/interfaces/Symbols.h"
#include "mlir/Analysis/CallGraph.h"
#include "mlir/Transforms/Inliner.h"
#include "mlir/Transforms/InliningUtils.h"
#include "passes/neutral/Passes.h"
#include "llvm/ADT/SCCIterator.h"

namespace mlir::sluice {
#define GEN_PASS_DEF_INLINECALLSPASS
#include "passes/neutral/Passes.h.inc"
} // namespace mlir::sluice

using namespace mlir;

/// Each level of calls can double the size of a program.
constexpr uint64_t kMaxAddedOps = 4'000'000;
/// MLIR walks regions recursively, and the text must stay readable to a parser.
constexpr unsigned kMaxRegionDepth = 250;

namespace {
/// What a region comes to once its calls are inlined.
struct Extent {
  uint64_t numOps = 0;
  unsigned depth = 0;
};

/// Works from the functions that stay down to their callees, so that each op of
/// the result is moved or copied once.
class CallInliner : public InlinerInterface {
public:
  explicit CallInliner(ModuleOp module)
      : InlinerInterface(module.getContext()), module(module), symbols(module) {
  }

  LogicalResult run();

private:
  /// Null unless `op` calls a function of one block that is not recursive.
  func::FuncOp getCallee(Operation *op);
  Extent measure(Region &region);
  LogicalResult measureFunctions();
  void forEachReferent(Operation *op, function_ref<void(Operation *)> visit);
  void inlineWithin(Operation *root);
  LogicalResult inlineOne(CallOpInterface call, func::FuncOp callee,
                          SmallVectorImpl<Operation *> &inlined);

  ModuleOp module;
  SymbolTable symbols;
  /// For each such function.
  DenseMap<Operation *, Extent> extents;
  DenseMap<Operation *, int> numUses;
  /// The ops of the module that stay.
  SetVector<Operation *> kept;
};
} // namespace

func::FuncOp CallInliner::getCallee(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  auto name =
      call ? dyn_cast<SymbolRefAttr>(call.getCallableForCallee()) : nullptr;
  Operation *callee = name ? symbols.lookup(name.getRootReference()) : nullptr;
  return extents.contains(callee) ? cast<func::FuncOp>(callee) : nullptr;
}

Extent CallInliner::measure(Region &region) {
  Extent total;
  auto add = [&](Extent part, unsigned nesting) {
    total.numOps += part.numOps;
    total.depth = std::max(total.depth, part.depth + nesting);
  };
  for (Operation &op : region.getOps()) {
    add(extents.lookup_or(getCallee(&op), Extent{1}), 0);
    for (Region &inner : op.getRegions())
      add(measure(inner), 1);
  }
  return total;
}

LogicalResult CallInliner::measureFunctions() {
  const CallGraph graph(module);
  uint64_t numOps = 0;
  module.walk([&](Operation *) { ++numOps; });
  for (auto group = llvm::scc_begin(&graph); !group.isAtEnd(); ++group) {
    if (group.hasCycle() || group->front()->isExternal())
      continue;
    auto function = dyn_cast<func::FuncOp>(
        group->front()->getCallableRegion()->getParentOp());
    if (!function || function->getParentOp() != module ||
        !function.getBody().hasOneBlock())
      continue;
    Extent extent = measure(function.getBody());
    if (extent.numOps > numOps + kMaxAddedOps)
      return emitError(function.getLoc(),
                       "inlining would add more than the limit of ")
             << kMaxAddedOps << " ops to '" << function.getName() << "'";
    if (extent.depth > kMaxRegionDepth)
      return emitError(function.getLoc(), "the regions of '")
             << function.getName()
             << "' and its callees nest deeper than the limit of "
             << kMaxRegionDepth;
    extents[function] = extent;
  }
  return success();
}

void CallInliner::forEachReferent(Operation *op,
                                  function_ref<void(Operation *)> visit) {
  sluice::forEachSymbolRef(op, [&](SymbolRefAttr name) {
    if (Operation *symbol = symbols.lookup(name.getRootReference()))
      visit(symbol);
  });
}

LogicalResult CallInliner::inlineOne(CallOpInterface call, func::FuncOp callee,
                                     SmallVectorImpl<Operation *> &inlined) {
  // Inlining splits the block of the call, in time that grows with its size. So
  // the call gets a block of its own for that.
  Block *block = call->getBlock();
  Block::iterator position = std::next(call->getIterator());
  auto *scratch = new Block;
  block->getParent()->push_back(scratch);
  call->moveBefore(scratch, scratch->end());

  bool isCopied = !callee.isPrivate() || numUses[callee] > 1;
  LogicalResult result = inlineCall(*this, InlinerConfig().getCloneCallback(),
                                    call, callee, &callee.getBody(), isCopied);
  if (succeeded(result)) {
    --numUses[callee];
    call.erase();
    llvm::append_range(inlined, llvm::make_pointer_range(*scratch));
    if (isCopied)
      scratch->walk([&](Operation *op) {
        forEachReferent(op, [&](Operation *symbol) { ++numUses[symbol]; });
      });
  }
  block->getOperations().splice(position, scratch->getOperations());
  scratch->erase();
  return result;
}

void CallInliner::inlineWithin(Operation *root) {
  SmallVector<Operation *> worklist{root};
  while (!worklist.empty()) {
    Operation *op = worklist.pop_back_val();
    func::FuncOp callee = getCallee(op);
    // Within a nested symbol table, the name means something else.
    if (callee && SymbolTable::getNearestSymbolTable(op) == module &&
        succeeded(inlineOne(cast<CallOpInterface>(op), callee, worklist)))
      continue;
    forEachReferent(op, [&](Operation *symbol) { kept.insert(symbol); });
    for (Region &region : op->getRegions())
      llvm::append_range(worklist, llvm::make_pointer_range(region.getOps()));
  }
}

LogicalResult CallInliner::run() {
  if (failed(measureFunctions()))
    return failure();
  for (Operation &op : module.getOps())
    if (auto function = dyn_cast<func::FuncOp>(op);
        !function || !function.isPrivate())
      kept.insert(&op);
  // A dead function must not keep its callees from being moved.
  SetVector<Operation *> live = kept;
  for (size_t index = 0; index < live.size(); ++index)
    live[index]->walk([&](Operation *op) {
      forEachReferent(op, [&](Operation *symbol) {
        ++numUses[symbol];
        live.insert(symbol);
      });
    });
  for (size_t index = 0; index < kept.size(); ++index)
    inlineWithin(kept[index]);
  for (Operation &op : llvm::make_early_inc_range(module.getOps()))
    if (!kept.contains(&op))
      op.erase();
  return success();
}

namespace {
struct InlineCallsPass : sluice::impl::InlineCallsPassBase<InlineCallsPass> {
  void runOnOperation() override {
    if (failed(CallInliner(getOperation()).run()))
      signalPassFailure();
  }
};
} // namespace
