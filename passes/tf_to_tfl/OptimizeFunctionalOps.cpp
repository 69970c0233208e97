//===- OptimizeFunctionalOps.cpp - Resolves tf.If where it can ------------===//

#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_OPTIMIZEFUNCTIONALOPSPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
/// The functions that the `tf.If` ops of a module run.
class Branches {
public:
  explicit Branches(ModuleOp module);

  func::FuncOp get(TF::IfOp op, bool condition) {
    return symbols.lookupNearestSymbolFrom<func::FuncOp>(
        op, condition ? op.getThenBranchAttr() : op.getElseBranchAttr());
  }
  /// Whether the branches within `function` lead to a cycle of branches.
  bool mayRecurse(func::FuncOp function) const {
    return openBranches.lookup(function) != 0;
  }

private:
  SymbolTableCollection symbols;
  /// How many branches within each function are not known to end.
  DenseMap<Operation *, unsigned> openBranches;
};
} // namespace

Branches::Branches(ModuleOp module) {
  DenseMap<Operation *, SmallVector<Operation *>> callers;
  module.walk([&](TF::IfOp op) {
    auto caller = op->getParentOfType<func::FuncOp>();
    for (bool condition : {true, false}) {
      if (func::FuncOp branch = get(op, condition); branch && caller) {
        callers[branch].push_back(caller);
        ++openBranches[caller];
      }
    }
  });
  SmallVector<Operation *> ending;
  for (Operation *branch : llvm::make_first_range(callers))
    if (openBranches.lookup(branch) == 0)
      ending.push_back(branch);
  while (!ending.empty())
    for (Operation *caller : callers.lookup(ending.pop_back_val()))
      if (--openBranches[caller] == 0)
        ending.push_back(caller);
}

static LogicalResult eraseUnusedIf(TF::IfOp op, PatternRewriter &rewriter,
                                   Branches &branches) {
  auto isPure = [&](bool condition) {
    func::FuncOp branch = branches.get(op, condition);
    return branch && !branch.isExternal() &&
           llvm::all_of(branch.getOps(), [](Operation &inner) {
             return isMemoryEffectFree(&inner);
           });
  };
  if (!op.use_empty() ||
      !(op.getIsStateless() || (isPure(true) && isPure(false))))
    return rewriter.notifyMatchFailure(op, "it has uses or effects");
  rewriter.eraseOp(op);
  return success();
}

static LogicalResult inlineKnownIf(TF::IfOp op, PatternRewriter &rewriter,
                                   Branches &branches) {
  std::optional<double> condition = getSplatNumber(op.getCond());
  if (!condition || Shape::of(op.getCond()).getRank() != 0)
    return rewriter.notifyMatchFailure(op,
                                       "the condition is no constant scalar");
  func::FuncOp branch = branches.get(op, *condition != 0);
  if (!branch || !branch.getBody().hasOneBlock())
    return rewriter.notifyMatchFailure(op, "the branch has no plain body");
  if (branches.mayRecurse(branch))
    return rewriter.notifyMatchFailure(op, "inlining the branch may not end");

  Emitter emit(rewriter, op.getLoc());
  auto convert = [&](Value value, Value replaced) {
    return value.getType() == replaced.getType() || canChangeType(replaced)
               ? value
               : emit.typed<TF::CastOp>(replaced.getType(), value);
  };
  IRMapping mapping;
  for (auto [argument, operand] :
       llvm::zip(branch.getArguments(), op.getInput()))
    mapping.map(argument, convert(operand, argument));
  for (Operation &inner : branch.front().without_terminator())
    rewriter.clone(inner, mapping);
  SmallVector<Value> results;
  for (auto [given, result] : llvm::zip(
           branch.front().getTerminator()->getOperands(), op.getResults()))
    results.push_back(convert(mapping.lookup(given), result));
  rewriter.replaceOp(op, results);
  return success();
}

namespace {
struct OptimizeFunctionalOpsPass
    : TFL::impl::OptimizeFunctionalOpsPassBase<OptimizeFunctionalOpsPass> {
  void runOnOperation() override {
    Branches branches(getOperation());
    RewritePatternSet patterns(&getContext());
    sluice::addPattern(patterns, "EraseUnusedIf",
                       [&](TF::IfOp op, PatternRewriter &rewriter) {
                         return eraseUnusedIf(op, rewriter, branches);
                       });
    sluice::addPattern(patterns, "InlineKnownIf",
                       [&](TF::IfOp op, PatternRewriter &rewriter) {
                         return inlineKnownIf(op, rewriter, branches);
                       });
    if (failed(sluice::applyPatterns(getOperation(), std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace
