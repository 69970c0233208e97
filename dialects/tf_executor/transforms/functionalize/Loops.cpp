//===- Loops.cpp - Frames become tf.While ---------------------------------===//
//
// A loop variable is a Merge of an Enter and a NextIteration. A Switch on the
// frame's LoopCond sends it on to the body or to an Exit.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf_executor/transforms/functionalize/GraphEditor.h"

#include "dialects/tf/ir/TFOps.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::tf_executor;

namespace {

/// The nodes of an outermost frame, and of the frames within it.
struct Frame {
  DenseSet<Operation *> nodes;
  /// The nodes that make up the loop itself. `nodes` lacks the first two kinds.
  SmallVector<EnterOp> enters;
  SmallVector<ExitOp> exits;
  SmallVector<MergeOp> merges;
  SmallVector<LoopCondOp> conditions;
};

/// Where a node runs or its results are: `depth` frames down from the graph.
struct Place {
  StringAttr outermostFrame;
  unsigned depth = 0;
};

class LoopRewriter {
public:
  LoopRewriter(GraphEditor &editor, Frame &frame)
      : editor(editor), frame(frame) {}
  LogicalResult run();

private:
  LogicalResult findVariables();
  LogicalResult findExits(LoopCondOp condition);
  Value removeScaffolding(LoopCondOp condition);
  Nodes slice(ValueRange roots) const;

  GraphEditor &editor;
  Frame &frame;
  /// For each loop variable: its Merge's output, and the back edge's sink.
  SmallVector<Value> variables;
  SmallVector<NextIterationSinkOp> sinks;
  /// The Merge and the source of each variable, with its number.
  DenseMap<Operation *, unsigned> variableNodes;
  /// The variable that each Exit returns.
  SmallVector<unsigned> exitVariables;
};

} // namespace

static NextIterationSourceOp getBackEdge(MergeOp merge) {
  for (Value input : getDataOperands(merge))
    if (auto source = input.getDefiningOp<NextIterationSourceOp>())
      return source;
  return nullptr;
}

static FailureOr<llvm::MapVector<StringAttr, Frame>> findFrames(GraphOp graph) {
  llvm::MapVector<StringAttr, Frame> frames;
  DenseMap<Operation *, Place> resultPlaces;
  for (Operation &node : graph.GetBody()) {
    Place place;
    bool mixesFrames = false;
    forEachProducer(&node, [&](Operation *producer) {
      Place other = resultPlaces.lookup(producer);
      mixesFrames |= place.depth && other.depth &&
                     place.outermostFrame != other.outermostFrame;
      if (other.depth > place.depth)
        place = other;
      if (isa<NextIterationSourceOp>(producer))
        mixesFrames |= !isa<MergeOp, NextIterationSinkOp>(node);
    });
    if (mixesFrames || (place.depth != 0 && isa<FetchOp>(node)))
      return node.emitError("uses a value of a loop that it is not in");
    if (place.depth == 0 && isa<ExitOp, NextIterationSinkOp>(node))
      return node.emitOpError("is in no loop");

    auto enter = dyn_cast<EnterOp>(node);
    if (enter && place.depth == 0)
      place.outermostFrame = enter.getFrameNameAttr();
    else if (place.depth == 0)
      continue;
    resultPlaces[&node] = {place.outermostFrame,
                           place.depth + bool(enter) - isa<ExitOp>(node)};

    Frame &frame = frames[place.outermostFrame];
    if (place.depth == 0)
      frame.enters.push_back(enter);
    else if (place.depth == 1 && isa<ExitOp>(node))
      frame.exits.push_back(cast<ExitOp>(node));
    else
      frame.nodes.insert(&node);
    if (auto sink = dyn_cast<NextIterationSinkOp>(node))
      frame.nodes.insert(sink.GetSource());
    if (auto merge = dyn_cast<MergeOp>(node);
        merge && place.depth == 1 && getBackEdge(merge))
      frame.merges.push_back(merge);
    if (place.depth == 1 && isa<LoopCondOp>(node))
      frame.conditions.push_back(cast<LoopCondOp>(node));
  }
  return frames;
}

LogicalResult LoopRewriter::findVariables() {
  for (MergeOp merge : frame.merges) {
    NextIterationSourceOp source = getBackEdge(merge);
    auto comesFromOutside = [&](Value input) {
      return input.getDefiningOp<EnterOp>() &&
             !frame.nodes.contains(input.getDefiningOp());
    };
    if (merge->getNumOperands() != 2 || !merge.getValueIndex().use_empty() ||
        llvm::none_of(merge->getOperands(), comesFromOutside) ||
        !frame.nodes.contains(source))
      return merge.emitOpError(
          "of a loop must only join an Enter and a NextIteration");
    variableNodes[merge] = variableNodes[source] = variables.size();
    variables.push_back(merge.getOutput());
    sinks.push_back(source.GetSink());
  }
  for (EnterOp enter : frame.enters)
    for (Operation *user : enter.getOutput().getUsers())
      if (!enter.getIsConstant() && !variableNodes.contains(user))
        return enter.emitOpError("must be constant or start a loop variable");
  return success();
}

LogicalResult LoopRewriter::findExits(LoopCondOp condition) {
  for (ExitOp exit : frame.exits) {
    Value data = skipIdentities(exit.getData());
    auto choice = data.getDefiningOp<SwitchOp>();
    Operation *merge =
        choice ? skipIdentities(choice.getData()).getDefiningOp<MergeOp>()
               : nullptr;
    if (!variableNodes.contains(merge) || data != choice.getFalseOutput() ||
        choice.getPredicate() != condition.getOutput())
      return exit.emitOpError("must return a loop variable once the loop ends");
    exitVariables.push_back(variableNodes[merge]);
  }
  return success();
}

/// Reduces the Enter, LoopCond and Switch nodes of the loop to what they
/// forward, and returns the condition.
Value LoopRewriter::removeScaffolding(LoopCondOp condition) {
  auto forward = [&](Operation *node) {
    bool isInside = frame.nodes.erase(node);
    IslandOp island = editor.forward(node, node->getOperand(0),
                                     node->getResults().drop_back(),
                                     getControlOperands(node));
    if (isInside)
      frame.nodes.insert(island);
    return island.getResult(0);
  };
  llvm::for_each(frame.enters, forward);
  SetVector<Operation *> switches;
  for (Operation *user : condition.getOutput().getUsers())
    if (auto choice = dyn_cast<SwitchOp>(user);
        choice && choice.getPredicate() == condition.getOutput())
      switches.insert(choice);
  llvm::for_each(switches, forward);
  return forward(condition);
}

Nodes LoopRewriter::slice(ValueRange roots) const {
  return editor.slice(roots, [&](Operation *node) {
    return frame.nodes.contains(node) && !variableNodes.contains(node);
  });
}

LogicalResult LoopRewriter::run() {
  EnterOp firstEnter = frame.enters.front();
  // Nothing can tell whether a frame without results or effects runs.
  if (frame.conditions.empty() && frame.exits.empty() &&
      llvm::none_of(frame.nodes, hasSideEffects)) {
    frame.nodes.insert_range(frame.enters);
    GraphEditor::erase(llvm::to_vector(frame.nodes));
    return success();
  }
  if (frame.conditions.size() != 1)
    return firstEnter.emitOpError("enters a frame with ")
           << frame.conditions.size() << " LoopCond nodes; a loop has one";
  LoopCondOp condition = frame.conditions.front();
  Location loc = condition.getLoc();
  int64_t parallelIterations =
      std::max<int64_t>(1, firstEnter.getParallelIterations());
  if (failed(findVariables()) || failed(findExits(condition)))
    return failure();

  SmallVector<Value> condRoots = {removeScaffolding(condition)};
  for (ExitOp exit : frame.exits)
    llvm::append_range(condRoots, exit.getControlInputs());
  SmallVector<Value> bodyRoots;
  for (NextIterationSinkOp sink : sinks)
    llvm::append_range(bodyRoots, sink->getOperands().drop_front());
  Nodes cond = slice(condRoots), body = slice(bodyRoots);
  DenseSet<Operation *> inCond(llvm::from_range, cond);
  for (Operation *node : body)
    if (inCond.contains(node) && hasSideEffects(node))
      return node->emitError(
          "has side effects, and both a loop's condition and its body use it");

  // What the loop only reads is a variable that never changes.
  Captures captures;
  auto isOutside = [&](Value value) {
    return !frame.nodes.contains(value.getDefiningOp());
  };
  editor.addCaptures(cond, condRoots, isOutside, captures);
  editor.addCaptures(body, bodyRoots, isOutside, captures);
  SmallVector<Value> operands;
  for (MergeOp merge : frame.merges)
    operands.push_back(*llvm::find_if(merge->getOperands(), isOutside));
  for (SmallVector<Value> *list : {&variables, &operands, &bodyRoots})
    llvm::append_range(*list, captures.data);

  func::FuncOp condFunction =
      editor.outline(loc, "while_cond", cond, variables, condRoots);
  func::FuncOp bodyFunction =
      editor.outline(loc, "while_body", body, variables, bodyRoots);
  OpBuilder detached(loc.getContext());
  auto loop = TF::WhileOp::create(
      detached, loc, ValueRange(variables).getTypes(), operands,
      condFunction.getName(), bodyFunction.getName(), parallelIterations,
      !hasSideEffects(condFunction) && !hasSideEffects(bodyFunction),
      /*shape_invariant=*/true);
  IslandOp island = editor.add(loop, captures.controls.getArrayRef());
  for (auto [exit, variable] : llvm::zip(frame.exits, exitVariables))
    editor.forward(exit, island.getResult(variable), exit.getOutput(), {});
  GraphEditor::erase(llvm::to_vector(frame.nodes));
  return success();
}

LogicalResult tf_executor::functionalizeLoops(GraphEditor &editor) {
  auto frames = findFrames(editor.getGraph());
  if (failed(frames))
    return failure();
  for (Frame &frame : llvm::make_second_range(*frames))
    if (failed(LoopRewriter(editor, frame).run()))
      return failure();
  return success();
}
