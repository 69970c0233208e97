//===- BranchAnalysis.cpp - The branch that each node is in ---------------===//

#include "dialects/tf_executor/transforms/functionalize/BranchAnalysis.h"

#include "dialects/tf_executor/transforms/functionalize/GraphEditor.h"

using namespace mlir;
using namespace mlir::tf_executor;

const Branch *BranchAnalysis::getBranchOfValue(Value value) const {
  if (const Branch *branch = switchOutputBranches.lookup(value))
    return branch;
  return nodeBranches.lookup(value.getDefiningOp());
}

static bool encloses(const Branch *outer, const Branch *inner) {
  while (outer && inner && inner->depth > outer->depth)
    inner = inner->parent;
  return !outer || inner == outer;
}

FailureOr<const Branch *> BranchAnalysis::findBranch(Operation *node) {
  const Branch *innermost = nullptr;
  bool isNested = true;
  node->walk([&](Operation *op) {
    for (Value operand : op->getOperands()) {
      const Branch *branch = getBranchOfValue(operand);
      if (encloses(innermost, branch))
        innermost = branch;
      else
        isNested &= encloses(branch, innermost);
    }
  });
  if (!isNested)
    return node->emitError(
        "uses values of two branches, and neither is within the other");
  return innermost;
}

FailureOr<const Branch *> BranchAnalysis::findBranchOfMerge(MergeOp merge) {
  auto inputs =
      llvm::map_to_vector<2>(getDataOperands(merge), [&](Value input) {
        return getBranchOfValue(input);
      });
  const Branch *first = inputs.front();
  if (inputs.size() == 1)
    return first;
  auto isSibling = [&](const Branch *other) {
    return other && other->isSiblingOf(first);
  };
  // A graph fails if it fetches a dead value, so the branches that such a Merge
  // lacks can fail too.
  bool mayLackBranches =
      first && !first->parent && merge.getValueIndex().use_empty() &&
      llvm::any_of(merge.getOutput().getUsers(), [](Operation *user) {
        return isa<FetchOp>(user) ||
               user->getName().getStringRef() == "tf._Retval";
      });
  if (!first || (first->numSiblings != inputs.size() && !mayLackBranches) ||
      !llvm::all_of(inputs, isSibling) ||
      DenseSet<const Branch *>(llvm::from_range, inputs).size() !=
          inputs.size())
    return merge.emitOpError(
        "must take one value from each branch of one predicate");
  if (!first->parent)
    closingMerges[merge] = inputs;
  return first->parent;
}

LogicalResult BranchAnalysis::addSwitch(Operation *node, const Branch *parent) {
  // Each level of nesting costs a copy of the nodes within.
  constexpr unsigned maxDepth = 1000;
  unsigned depth = parent ? parent->depth + 1 : 1;
  if (depth > maxDepth)
    return node->emitError("conditionals nest deeper than ") << maxDepth;
  Value predicate = skipIdentities(node->getOperand(1));
  ResultRange outputs = node->getResults().drop_back();
  unsigned count = branchCounts[predicate];
  if (outputs.size() < count) {
    narrowSwitches.push_back(node);
    outputs = outputs.drop_back();
  }
  for (auto [index, output] : llvm::enumerate(outputs)) {
    Branch branch{parent, predicate, unsigned(index), count, depth};
    switchOutputBranches[output] =
        &branches
             .try_emplace({parent, predicate.getAsOpaquePointer(), index},
                          branch)
             .first->second;
  }
  if (!parent)
    outermostSwitches.push_back(node);
  return success();
}

/// The last output of the narrow switch `node` counts as always live, which is
/// right if other inputs confine its users to the branches that it is live in.
LogicalResult BranchAnalysis::checkDefaultOutput(Operation *node) {
  unsigned last = node->getNumResults() - 2;
  Value predicate = skipIdentities(node->getOperand(1));
  for (Operation *user : node->getResult(last).getUsers()) {
    const Branch *branch =
        nodeBranches.lookup(node->getBlock()->findAncestorOpInBlock(*user));
    while (branch && branch->predicate != predicate)
      branch = branch->parent;
    if (!branch || branch->index < last)
      return node->emitOpError(
          "has fewer outputs than another switch on the same index");
  }
  return success();
}

LogicalResult BranchAnalysis::run(GraphOp graph) {
  for (Operation &node : graph.GetBody()) {
    if (!isa<SwitchOp, SwitchNOp>(node))
      continue;
    unsigned &count = branchCounts[skipIdentities(node.getOperand(1))];
    count = std::max(count, node.getNumResults() - 1);
  }
  for (Operation &node : graph.GetBody()) {
    if (auto fetch = dyn_cast<FetchOp>(node)) {
      for (Value value : getDataOperands(fetch))
        if (getBranchOfValue(value))
          return emitError(value.getLoc(), "is fetched, but has a value in "
                                           "only one branch of a conditional");
      continue;
    }
    unsigned level = 0;
    forEachProducer(&node, [&](Operation *producer) {
      bool ends =
          closingMerges.contains(producer) || isa<ControlTriggerOp>(producer);
      level = std::max(level, levels.lookup(producer) + ends);
    });
    levels[&node] = level;
    if (isa<ControlTriggerOp>(node))
      continue;

    auto merge = dyn_cast<MergeOp>(node);
    FailureOr<const Branch *> branch =
        merge ? findBranchOfMerge(merge) : findBranch(&node);
    if (failed(branch) ||
        (isa<SwitchOp, SwitchNOp>(node) && failed(addSwitch(&node, *branch))))
      return failure();
    if (*branch)
      nodeBranches[&node] = *branch;
  }
  return success(llvm::all_of(narrowSwitches, [&](Operation *node) {
    return succeeded(checkDefaultOutput(node));
  }));
}
