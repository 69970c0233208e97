//===- Conditionals.cpp - Switch and Merge become tf.If -------------------===//
//
// Each output of a Switch starts a branch. A node is in the innermost branch of
// its inputs, and a Merge of all branches of a predicate ends them.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf_executor/transforms/functionalize/GraphEditor.h"

#include "dialects/tf/ir/TFOps.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"

#include <map>

using namespace mlir;
using namespace mlir::tf_executor;

namespace {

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

/// Branches of one predicate that become one op.
struct Conditional {
  const Branch *anyBranch = nullptr;
  Nodes nodes;
  SmallVector<MergeOp> merges;
};

class ConditionalRewriter {
public:
  explicit ConditionalRewriter(GraphEditor &editor) : editor(editor) {}
  LogicalResult run();

private:
  const Branch *getBranch(Value value) const;
  FailureOr<const Branch *> findBranch(Operation *node);
  FailureOr<const Branch *> findBranchOfMerge(MergeOp merge);
  LogicalResult addSwitch(Operation *node, const Branch *parent);
  LogicalResult checkDefaultOutput(Operation *node);
  LogicalResult analyze();
  FailureOr<SmallVector<Conditional>> findConditionals();
  SmallVector<Conditional> splitByLevel(const Conditional &whole);
  SmallVector<Value> getAwaitedControls(const Conditional &conditional);
  void rewrite(const Conditional &conditional);

  bool isInBranch(Operation *node) const { return nodeBranches.lookup(node); }

  GraphEditor &editor;
  std::map<std::tuple<const Branch *, void *, unsigned>, Branch> branches;
  DenseMap<Operation *, const Branch *> nodeBranches;
  DenseMap<Value, const Branch *> switchOutputBranches;
  SmallVector<Operation *> outermostSwitches;
  /// The most outputs that a switch on each predicate has.
  DenseMap<Value, unsigned> branchCounts;
  /// The switches with fewer, whose last output is live in several branches.
  SmallVector<Operation *> narrowSwitches;
  /// For each Merge that leaves an outermost conditional, its inputs' branches.
  DenseMap<Operation *, SmallVector<const Branch *, 2>> closingMerges;
  /// The most conditionals that end on a path to a node.
  DenseMap<Operation *, unsigned> levels;
  SmallVector<std::pair<Value, Value>> replacements;
};

} // namespace

//===----------------------------------------------------------------------===//
// Finding the branch of each node
//===----------------------------------------------------------------------===//

const Branch *ConditionalRewriter::getBranch(Value value) const {
  if (const Branch *branch = switchOutputBranches.lookup(value))
    return branch;
  return nodeBranches.lookup(value.getDefiningOp());
}

static bool encloses(const Branch *outer, const Branch *inner) {
  while (outer && inner && inner->depth > outer->depth)
    inner = inner->parent;
  return !outer || inner == outer;
}

FailureOr<const Branch *> ConditionalRewriter::findBranch(Operation *node) {
  const Branch *innermost = nullptr;
  bool isNested = true;
  node->walk([&](Operation *op) {
    for (Value operand : op->getOperands()) {
      const Branch *branch = getBranch(operand);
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

FailureOr<const Branch *>
ConditionalRewriter::findBranchOfMerge(MergeOp merge) {
  auto inputs = llvm::map_to_vector<2>(
      getDataOperands(merge), [&](Value input) { return getBranch(input); });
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

LogicalResult ConditionalRewriter::addSwitch(Operation *node,
                                             const Branch *parent) {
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
LogicalResult ConditionalRewriter::checkDefaultOutput(Operation *node) {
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

LogicalResult ConditionalRewriter::analyze() {
  for (Operation &node : editor.getGraph().GetBody()) {
    if (!isa<SwitchOp, SwitchNOp>(node))
      continue;
    unsigned &count = branchCounts[skipIdentities(node.getOperand(1))];
    count = std::max(count, node.getNumResults() - 1);
  }
  for (Operation &node : editor.getGraph().GetBody()) {
    if (auto fetch = dyn_cast<FetchOp>(node)) {
      for (Value value : getDataOperands(fetch))
        if (getBranch(value))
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

//===----------------------------------------------------------------------===//
// Grouping nodes
//===----------------------------------------------------------------------===//

/// Each connected part of the branches of a predicate is a conditional of its
/// own: one may need the result of another.
FailureOr<SmallVector<Conditional>> ConditionalRewriter::findConditionals() {
  auto members = llvm::filter_to_vector(
      llvm::make_pointer_range(editor.getGraph().GetBody()),
      [&](Operation *node) {
        return isInBranch(node) || closingMerges.contains(node);
      });
  llvm::EquivalenceClasses<Operation *> parts;
  for (Operation *node : members) {
    parts.insert(node);
    forEachProducer(node, [&](Operation *producer) {
      if (isInBranch(producer))
        parts.unionSets(node, producer);
    });
  }

  llvm::MapVector<Operation *, Conditional> conditionals;
  for (Operation *node : members) {
    Conditional &conditional = conditionals[parts.getLeaderValue(node)];
    const Branch *branch = isInBranch(node) ? nodeBranches[node]->getOutermost()
                                            : closingMerges[node].front();
    if (conditional.anyBranch && !conditional.anyBranch->isSiblingOf(branch))
      return node->emitError("joins the branches of two predicates");
    conditional.anyBranch = branch;
    if (isInBranch(node))
      conditional.nodes.push_back(node);
    else
      conditional.merges.push_back(cast<MergeOp>(node));
  }
  SmallVector<Conditional> all;
  for (const Conditional &whole : llvm::make_second_range(conditionals))
    all.append(splitByLevel(whole));
  return all;
}

/// The controls in `conditional` that a fetch or a trigger waits for.
SmallVector<Value>
ConditionalRewriter::getAwaitedControls(const Conditional &conditional) {
  SmallVector<Value> controls;
  for (Operation *node : conditional.nodes) {
    Value control = node->getResults().back();
    if (llvm::any_of(control.getUsers(), [&](Operation *user) {
          return !isInBranch(user) && !closingMerges.contains(user);
        }))
      controls.push_back(control);
  }
  return controls;
}

/// Connected branches may still need one of their own results, as those of a
/// gradient do. Merges of one level never depend on each other, so each level
/// gets its own copy of what it needs, unless that would change a side effect.
SmallVector<Conditional>
ConditionalRewriter::splitByLevel(const Conditional &whole) {
  std::map<unsigned, Conditional> parts;
  for (MergeOp merge : whole.merges)
    parts[levels[merge]].merges.push_back(merge);
  if (parts.size() < 2 || !getAwaitedControls(whole).empty())
    return {whole};

  DenseMap<Operation *, unsigned> numCopies;
  for (Conditional &part : llvm::make_second_range(parts)) {
    SmallVector<Value> roots;
    for (MergeOp merge : part.merges)
      llvm::append_range(roots, merge->getOperands());
    part.anyBranch = whole.anyBranch;
    part.nodes =
        editor.slice(roots, [&](Operation *node) { return isInBranch(node); });
    for (Operation *node : part.nodes)
      ++numCopies[node];
  }
  for (Operation *node : whole.nodes)
    if (numCopies.lookup(node) != 1 && hasSideEffects(node))
      return {whole};
  return llvm::to_vector(llvm::make_second_range(parts));
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

/// Makes `function` return its branch's `index` too.
static void appendIndexResult(func::FuncOp function, int32_t index) {
  Operation *terminator = function.front().getTerminator();
  OpBuilder builder(terminator);
  auto type = RankedTensorType::get({}, builder.getI32Type());
  Value constant = TF::ConstOp::create(builder, function.getLoc(),
                                       DenseElementsAttr::get(type, index));
  terminator->insertOperands(terminator->getNumOperands(), constant);
  function.setFunctionType(builder.getFunctionType(
      function.getArgumentTypes(), terminator->getOperandTypes()));
}

/// Makes `function`, a branch with no value for some Merge, fail. Placeholders
/// stand for its results.
static void makeFailing(func::FuncOp function, TypeRange resultTypes) {
  Operation *terminator = function.front().getTerminator();
  OpBuilder builder(terminator);
  Location loc = function.getLoc();
  auto getScalar = [&](Type element, auto value) -> Value {
    return TF::ConstOp::create(
        builder, loc,
        DenseElementsAttr::get(RankedTensorType::get({}, element), value));
  };
  Value never = getScalar(builder.getI1Type(), false);
  TF::AssertOp::create(
      builder, loc, never,
      getScalar(builder.getType<tf_type::StringType>(),
                StringRef("a fetch has no value in this branch")));
  SmallVector<Value> results;
  for (Type type : resultTypes)
    results.push_back(TF::PlaceholderOp::create(builder, loc, type));
  terminator->setOperands(results);
  function.setFunctionType(
      builder.getFunctionType(function.getArgumentTypes(), resultTypes));
}

void ConditionalRewriter::rewrite(const Conditional &conditional) {
  unsigned numBranches = conditional.anyBranch->numSiblings;
  auto getIndex = [&](Operation *node) {
    return nodeBranches[node]->getOutermost()->index;
  };
  std::vector<Nodes> nodes(numBranches);
  for (Operation *node : conditional.nodes)
    nodes[getIndex(node)].push_back(node);

  // Each branch is offered all controls, and keeps those that it has.
  SmallVector<Value> awaited = getAwaitedControls(conditional);
  std::vector<SmallVector<Value>> fetches(numBranches, awaited);
  SmallVector<Value> results;
  for (MergeOp merge : conditional.merges) {
    results.push_back(merge.getOutput());
    for (auto [input, branch] :
         llvm::zip(merge->getOperands(), closingMerges[merge])) {
      fetches[branch->index].push_back(input);
      llvm::append_range(fetches[branch->index], getControlOperands(merge));
    }
  }
  Captures captures;
  for (auto [branchNodes, roots] : llvm::zip(nodes, fetches))
    editor.addCaptures(
        branchNodes, roots,
        [&](Value value) { return !isInBranch(value.getDefiningOp()); },
        captures);

  Location loc = results.empty() ? conditional.nodes.back()->getLoc()
                                 : results[0].getLoc();
  Value predicate = conditional.anyBranch->predicate;
  bool isIf = getElementTypeOrSelf(predicate).isInteger(1);
  ValueRange inputs = captures.data.getArrayRef();
  SmallVector<func::FuncOp> functions;
  for (unsigned index = 0; index < numBranches; ++index)
    functions.push_back(editor.outline(loc,
                                       !isIf   ? "case_branch"
                                       : index ? "if_then"
                                               : "if_else",
                                       nodes[index], inputs, fetches[index]));
  for (MergeOp merge : conditional.merges) {
    if (merge.getValueIndex().use_empty())
      continue;
    results.push_back(merge.getValueIndex());
    for (auto [position, branch] : llvm::enumerate(closingMerges[merge]))
      appendIndexResult(functions[branch->index], position);
  }

  OpBuilder detached(loc.getContext());
  TypeRange types = ValueRange(results);
  for (func::FuncOp function : functions)
    if (function.getNumResults() != types.size())
      makeFailing(function, types);
  bool isStateless = llvm::none_of(functions, hasSideEffects);
  auto callees =
      llvm::map_to_vector(functions, [](func::FuncOp function) -> Attribute {
        return SymbolRefAttr::get(function);
      });
  Operation *call = nullptr;
  if (isIf)
    call = TF::IfOp::create(detached, loc, types, predicate, inputs,
                            functions[1].getName(), functions[0].getName(),
                            isStateless);
  else
    call = TF::CaseOp::create(detached, loc, types, predicate, inputs,
                              detached.getArrayAttr(callees), isStateless);
  IslandOp island = editor.add(call, captures.controls.getArrayRef());
  for (auto [result, output] : llvm::zip(results, island.getOutputs()))
    replacements.emplace_back(result, output);
  for (MergeOp merge : conditional.merges)
    awaited.push_back(merge.getControl());
  for (Value control : awaited)
    replacements.emplace_back(control, island.getControl());
}

LogicalResult ConditionalRewriter::run() {
  if (failed(analyze()))
    return failure();
  FailureOr<SmallVector<Conditional>> conditionals = findConditionals();
  if (failed(conditionals))
    return failure();

  // The new ops take the predicate from before any Identity, so the Switch's
  // stand-in keeps what those waited for.
  for (Operation *node : outermostSwitches) {
    SmallVector<Value> controls = getControlOperands(node);
    if (auto identity = node->getOperand(1).getDefiningOp<IslandOp>())
      controls.push_back(identity.getControl());
    editor.forward(node, node->getOperand(0), node->getResults().drop_back(),
                   controls);
  }
  for (const Conditional &conditional : *conditionals)
    rewrite(conditional);
  for (auto [from, to] : replacements)
    from.replaceAllUsesWith(to);
  GraphEditor::erase(llvm::to_vector(llvm::concat<Operation *const>(
      nodeBranches.keys(), closingMerges.keys())));
  return success();
}

LogicalResult tf_executor::functionalizeConditionals(GraphEditor &editor) {
  return ConditionalRewriter(editor).run();
}
