//===- Conditionals.cpp - Switch and Merge become tf.If -------------------===//

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_executor/transforms/functionalize/BranchAnalysis.h"
#include "dialects/tf_executor/transforms/functionalize/GraphEditor.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"

#include <map>

using namespace mlir;
using namespace mlir::tf_executor;

namespace {

/// Branches of one predicate that become one op.
struct Conditional {
  const Branch *anyBranch = nullptr;
  Nodes nodes;
  SmallVector<MergeOp> merges;

  Location getLoc() const {
    return merges.empty() ? nodes.back()->getLoc() : merges.front()->getLoc();
  }
  /// Whether it chooses by a Boolean, and not by an index.
  bool isIf() const {
    return getElementTypeOrSelf(anyBranch->predicate).isInteger(1);
  }
};

class ConditionalRewriter {
public:
  explicit ConditionalRewriter(GraphEditor &editor) : editor(editor) {}
  LogicalResult run();

private:
  FailureOr<SmallVector<Conditional>> findConditionals(const Nodes &members);
  SmallVector<Conditional> splitByLevel(const Conditional &whole);
  SmallVector<Value> getAwaitedControls(const Conditional &conditional);
  SmallVector<func::FuncOp> outlineBranches(const Conditional &conditional,
                                            ArrayRef<Value> awaited,
                                            Captures &captures);
  void rewrite(const Conditional &conditional);

  GraphEditor &editor;
  BranchAnalysis branches;
  /// What to replace, once all conditionals have been copied.
  SmallVector<std::pair<Value, Value>> replacements;
};

} // namespace

//===----------------------------------------------------------------------===//
// Grouping nodes
//===----------------------------------------------------------------------===//

/// Each connected part of the branches of a predicate is a conditional of its
/// own: one may need the result of another.
FailureOr<SmallVector<Conditional>>
ConditionalRewriter::findConditionals(const Nodes &members) {
  llvm::EquivalenceClasses<Operation *> parts;
  for (Operation *node : members) {
    parts.insert(node);
    forEachProducer(node, [&](Operation *producer) {
      if (branches.isInBranch(producer))
        parts.unionSets(node, producer);
    });
  }

  llvm::MapVector<Operation *, Conditional> conditionals;
  for (Operation *node : members) {
    Conditional &conditional = conditionals[parts.getLeaderValue(node)];
    const Branch *branch = branches.isInBranch(node)
                               ? branches.getBranch(node)->getOutermost()
                               : branches.getMergedBranches(node).front();
    if (conditional.anyBranch && !conditional.anyBranch->isSiblingOf(branch))
      return node->emitError("joins the branches of two predicates");
    conditional.anyBranch = branch;
    if (branches.isInBranch(node))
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
          return !branches.isInBranch(user) && !branches.isClosingMerge(user);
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
    parts[branches.getLevel(merge)].merges.push_back(merge);
  if (parts.size() < 2 || !getAwaitedControls(whole).empty())
    return {whole};

  DenseMap<Operation *, unsigned> numCopies;
  for (Conditional &part : llvm::make_second_range(parts)) {
    SmallVector<Value> roots;
    for (MergeOp merge : part.merges)
      llvm::append_range(roots, merge->getOperands());
    part.anyBranch = whole.anyBranch;
    part.nodes = editor.slice(
        roots, [&](Operation *node) { return branches.isInBranch(node); });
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

/// Copies each branch into a function, which also waits for its share of the
/// controls `awaited`. All take the data of `captures`.
SmallVector<func::FuncOp>
ConditionalRewriter::outlineBranches(const Conditional &conditional,
                                     ArrayRef<Value> awaited,
                                     Captures &captures) {
  unsigned numBranches = conditional.anyBranch->numSiblings;
  std::vector<Nodes> nodes(numBranches);
  for (Operation *node : conditional.nodes)
    nodes[branches.getBranch(node)->getOutermost()->index].push_back(node);

  // Each branch is offered all controls, and keeps those that it has.
  std::vector<SmallVector<Value>> fetches(numBranches,
                                          llvm::to_vector(awaited));
  for (MergeOp merge : conditional.merges) {
    for (auto [input, branch] :
         llvm::zip(merge->getOperands(), branches.getMergedBranches(merge))) {
      fetches[branch->index].push_back(input);
      llvm::append_range(fetches[branch->index], getControlOperands(merge));
    }
  }
  for (auto [branchNodes, roots] : llvm::zip(nodes, fetches))
    editor.addCaptures(
        branchNodes, roots,
        [&](Value value) {
          return !branches.isInBranch(value.getDefiningOp());
        },
        captures);

  SmallVector<func::FuncOp> functions;
  for (unsigned index = 0; index < numBranches; ++index) {
    StringRef name = "case_branch";
    if (conditional.isIf())
      name = index == 0 ? "if_else" : "if_then";
    functions.push_back(editor.outline(conditional.getLoc(), name, nodes[index],
                                       captures.data.getArrayRef(),
                                       fetches[index]));
  }
  return functions;
}

/// A `tf.If` or a `tf.Case`, in no block, that runs one of `functions`.
static Operation *createChoice(const Conditional &conditional,
                               MutableArrayRef<func::FuncOp> functions,
                               ValueRange inputs, TypeRange resultTypes) {
  Location loc = conditional.getLoc();
  OpBuilder detached(loc.getContext());
  Value predicate = conditional.anyBranch->predicate;
  bool isStateless = llvm::none_of(functions, hasSideEffects);
  if (conditional.isIf())
    return TF::IfOp::create(detached, loc, resultTypes, predicate, inputs,
                            functions[1].getName(), functions[0].getName(),
                            isStateless);
  auto callees =
      llvm::map_to_vector(functions, [](func::FuncOp function) -> Attribute {
        return SymbolRefAttr::get(function);
      });
  return TF::CaseOp::create(detached, loc, resultTypes, predicate, inputs,
                            detached.getArrayAttr(callees), isStateless);
}

void ConditionalRewriter::rewrite(const Conditional &conditional) {
  SmallVector<Value> awaited = getAwaitedControls(conditional);
  Captures captures;
  SmallVector<func::FuncOp> functions =
      outlineBranches(conditional, awaited, captures);

  SmallVector<Value> results;
  for (MergeOp merge : conditional.merges)
    results.push_back(merge.getOutput());
  for (MergeOp merge : conditional.merges) {
    if (merge.getValueIndex().use_empty())
      continue;
    results.push_back(merge.getValueIndex());
    for (auto [position, branch] :
         llvm::enumerate(branches.getMergedBranches(merge)))
      appendIndexResult(functions[branch->index], position);
  }
  TypeRange types = ValueRange(results);
  for (func::FuncOp function : functions)
    if (function.getNumResults() != types.size())
      makeFailing(function, types);

  IslandOp island = editor.add(
      createChoice(conditional, functions, captures.data.getArrayRef(), types),
      captures.controls.getArrayRef());
  for (auto [result, output] : llvm::zip(results, island.getOutputs()))
    replacements.emplace_back(result, output);
  for (MergeOp merge : conditional.merges)
    awaited.push_back(merge.getControl());
  for (Value control : awaited)
    replacements.emplace_back(control, island.getControl());
}

LogicalResult ConditionalRewriter::run() {
  if (failed(branches.run(editor.getGraph())))
    return failure();
  Nodes members;
  for (Operation &node : editor.getGraph().GetBody())
    if (branches.isInBranch(&node) || branches.isClosingMerge(&node))
      members.push_back(&node);
  FailureOr<SmallVector<Conditional>> conditionals = findConditionals(members);
  if (failed(conditionals))
    return failure();

  // The new ops take the predicate from before any Identity, so the Switch's
  // stand-in keeps what those waited for.
  for (Operation *node : branches.getOutermostSwitches()) {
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
  GraphEditor::erase(members);
  return success();
}

LogicalResult tf_executor::functionalizeConditionals(GraphEditor &editor) {
  return ConditionalRewriter(editor).run();
}
