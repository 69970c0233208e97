//===- BranchAnalysis.h - The branch that each node is in -------*- C++ -*-===//
//
// Each output of a Switch starts a branch. A node is in the innermost branch of
// its inputs, and a Merge of all branches of a predicate ends them.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_FUNCTIONALIZE_BRANCHANALYSIS_H
#define SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_FUNCTIONALIZE_BRANCHANALYSIS_H

#include "dialects/tf_executor/ir/ExecutorOps.h"
#include <map>

namespace mlir::tf_executor {

/// One outcome of a predicate, within another such outcome. Null stands for the
/// graph itself, in which values are always live.
struct Branch {
  const Branch *parent;
  Value predicate;
  unsigned index, numSiblings;
  unsigned depth;

  bool isSiblingOf(const Branch *other) const {
    return parent == other->parent && predicate == other->predicate;
  }
  const Branch *getOutermost() const {
    return parent ? parent->getOutermost() : this;
  }
};

/// Finds the branches of a graph that has no loops.
class BranchAnalysis {
public:
  /// Fails, with an error, if the branches of `graph` do not nest.
  LogicalResult run(GraphOp graph);

  /// The innermost branch of `node`, or null if it always runs.
  const Branch *getBranch(Operation *node) const {
    return nodeBranches.lookup(node);
  }
  bool isInBranch(Operation *node) const { return getBranch(node); }

  /// Whether `node` is a Merge that leaves an outermost conditional.
  bool isClosingMerge(Operation *node) const {
    return closingMerges.contains(node);
  }
  /// The branch of each input of such a Merge.
  ArrayRef<const Branch *> getMergedBranches(Operation *merge) const {
    return closingMerges.at(merge);
  }

  /// The most conditionals that end on a path to `node`.
  unsigned getLevel(Operation *node) const { return levels.lookup(node); }

  /// The switches that are in no branch.
  ArrayRef<Operation *> getOutermostSwitches() const {
    return outermostSwitches;
  }

private:
  const Branch *getBranchOfValue(Value value) const;
  FailureOr<const Branch *> findBranch(Operation *node);
  FailureOr<const Branch *> findBranchOfMerge(MergeOp merge);
  LogicalResult addSwitch(Operation *node, const Branch *parent);
  LogicalResult checkDefaultOutput(Operation *node);

  /// By parent, predicate and index.
  std::map<std::tuple<const Branch *, void *, unsigned>, Branch> branches;
  DenseMap<Operation *, const Branch *> nodeBranches;
  DenseMap<Value, const Branch *> switchOutputBranches;
  SmallVector<Operation *> outermostSwitches;
  /// The most outputs that a switch on each predicate has.
  DenseMap<Value, unsigned> branchCounts;
  /// The switches with fewer, whose last output is live in several branches.
  SmallVector<Operation *> narrowSwitches;
  DenseMap<Operation *, SmallVector<const Branch *, 2>> closingMerges;
  DenseMap<Operation *, unsigned> levels;
};

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_FUNCTIONALIZE_BRANCHANALYSIS_H
