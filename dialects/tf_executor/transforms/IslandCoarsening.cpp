//===- IslandCoarsening.cpp - Merges islands ------------------------------===//

#include "dialects/tf_executor/transforms/Passes.h"

#include <list>
#include <map>

namespace mlir::tf_executor {
#define GEN_PASS_DEF_ISLANDCOARSENINGPASS
#include "dialects/tf_executor/transforms/Passes.h.inc"
} // namespace mlir::tf_executor

using namespace mlir;
using namespace mlir::tf_executor;

namespace {

/// Islands that will become one, or a single node of another kind.
struct Group {
  /// In the order in which they will run.
  std::list<Operation *> nodes;
  /// The node whose place the merged island takes.
  Operation *anchor = nullptr;
  /// The group that this one was merged into, or itself.
  unsigned leader = 0;
  /// Islands with the same number are live under the same conditions.
  unsigned liveness = 0;
};

/// Numbers the conditions under which a graph's values are live.
class LivenessNumbering {
public:
  /// Numbers the results of `node`, whose producers are numbered.
  unsigned add(Operation *node);

private:
  static constexpr unsigned kAlwaysLive = 0;

  DenseMap<Value, unsigned> numbers;
  std::map<SmallVector<unsigned>, unsigned> conjunctions;
  unsigned lastNumber = kAlwaysLive;
};

class Coarsener {
public:
  explicit Coarsener(GraphOp graph);
  void run();

private:
  enum class Direction { Producer, User };

  unsigned findGroup(Operation *node);
  bool mergeWithNearest(unsigned group, Direction direction);
  void materialize(unsigned group);

  Block &body;
  /// Indexed by the position of the anchor.
  std::vector<Group> groups;
  DenseMap<Operation *, unsigned> positions;
};

} // namespace

unsigned LivenessNumbering::add(Operation *node) {
  if (isa<ControlTriggerOp>(node))
    return kAlwaysLive;
  if (!isa<IslandOp, LoopCondOp>(node)) {
    unsigned number = ++lastNumber;
    for (Value result : node->getResults())
      numbers[result] = isa<SwitchOp, SwitchNOp>(node) ? ++lastNumber : number;
    return number;
  }
  if (numbers.empty())
    return kAlwaysLive;

  SmallVector<unsigned> conditions;
  node->walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (unsigned number = numbers.lookup(operand))
        conditions.push_back(number);
  });
  if (conditions.empty())
    return kAlwaysLive;
  llvm::sort(conditions);
  conditions.erase(llvm::unique(conditions), conditions.end());
  unsigned number = conditions.front();
  if (conditions.size() > 1)
    number = conjunctions.try_emplace(conditions, ++lastNumber).first->second;
  for (Value result : node->getResults())
    numbers[result] = number;
  return number;
}

/// Routes all that `fetch` takes through one island, which then draws together
/// islands that have nothing else in common.
static void insertIslandBefore(FetchOp fetch) {
  OpBuilder builder(fetch);
  OperandRange data = getDataOperands(fetch);
  OperandRange controls = getControlOperands(fetch);
  auto island = IslandOp::create(builder, fetch.getLoc(), data.getTypes(),
                                 builder.getType<ControlType>(), controls);
  builder.createBlock(&island.getBody());
  YieldOp::create(builder, fetch.getLoc(), data);
  fetch->setOperands(controls.empty() ? island.getOutputs()
                                      : island.getResults());
}

Coarsener::Coarsener(GraphOp graph) : body(graph.GetBody()) {
  if (graph.GetFetch().getNumOperands() != 0)
    insertIslandBefore(graph.GetFetch());
  LivenessNumbering liveness;
  for (Operation &node : body) {
    unsigned position = positions[&node] = groups.size();
    groups.push_back({{&node}, &node, position, liveness.add(&node)});
  }
}

unsigned Coarsener::findGroup(Operation *node) {
  unsigned group = positions.at(node);
  while (groups[group].leader != group)
    group = groups[group].leader = groups[groups[group].leader].leader;
  return group;
}

/// Only the nearest neighbor will do: moving past another would break an edge.
bool Coarsener::mergeWithNearest(unsigned index, Direction direction) {
  Group &group = groups[index];
  if (!isa<IslandOp>(group.anchor))
    return false;

  bool upwards = direction == Direction::Producer;
  std::optional<unsigned> nearest;
  auto consider = [&](Operation *node) {
    unsigned other = findGroup(node);
    if (other != index &&
        (!nearest || (upwards ? other > *nearest : other < *nearest)))
      nearest = other;
  };
  for (Operation *node : group.nodes) {
    if (upwards)
      forEachProducer(node, consider);
    else
      for (Operation *user : node->getUsers())
        consider(body.findAncestorOpInBlock(*user));
  }
  if (!nearest)
    return false;

  Group &target = groups[*nearest];
  if (!isa<IslandOp>(target.anchor) || target.liveness != group.liveness)
    return false;
  target.nodes.splice(upwards ? target.nodes.end() : target.nodes.begin(),
                      group.nodes);
  group.leader = *nearest;
  return true;
}

void Coarsener::materialize(unsigned index) {
  Group &group = groups[index];
  auto isInGroup = [&](Operation *op) {
    Operation *node = body.findAncestorOpInBlock(*op);
    return node && findGroup(node) == index;
  };

  SetVector<Value> controls;
  SmallVector<Value> escaping, yielded;
  for (Operation *node : group.nodes) {
    auto island = cast<IslandOp>(node);
    for (Value control : island.getControlInputs())
      if (!control.getDefiningOp() || !isInGroup(control.getDefiningOp()))
        controls.insert(control);
    for (auto [output, inner] :
         llvm::zip(island.getOutputs(), island.GetYield().getFetches())) {
      output.replaceUsesWithIf(
          inner, [&](OpOperand &use) { return isInGroup(use.getOwner()); });
      if (!output.use_empty()) {
        escaping.push_back(output);
        yielded.push_back(inner);
      }
    }
  }

  OpBuilder builder(group.anchor);
  Location loc = group.anchor->getLoc();
  auto merged =
      IslandOp::create(builder, loc, ValueRange(yielded).getTypes(),
                       builder.getType<ControlType>(), controls.getArrayRef());
  positions[merged] = index;
  Block *mergedBody = builder.createBlock(&merged.getBody());
  for (auto [output, result] : llvm::zip(escaping, merged.getOutputs()))
    output.replaceAllUsesWith(result);
  for (Operation *node : group.nodes) {
    auto island = cast<IslandOp>(node);
    Block &ops = island.GetBody();
    mergedBody->getOperations().splice(mergedBody->end(), ops.getOperations(),
                                       ops.begin(), std::prev(ops.end()));
    island.getControl().replaceAllUsesWith(merged.getControl());
    island.erase();
  }
  YieldOp::create(builder, loc, yielded);
}

void Coarsener::run() {
  // Each sweep looks at an edge once, and halves the islands that can merge.
  for (bool changed = true; changed;) {
    changed = false;
    for (unsigned group : llvm::reverse(llvm::seq<unsigned>(groups.size())))
      changed |= mergeWithNearest(group, Direction::User);
    for (unsigned group : llvm::seq<unsigned>(groups.size()))
      changed |= mergeWithNearest(group, Direction::Producer);
  }
  for (unsigned group : llvm::seq<unsigned>(groups.size()))
    if (groups[group].nodes.size() > 1)
      materialize(group);
}

namespace {
struct IslandCoarseningPass
    : tf_executor::impl::IslandCoarseningPassBase<IslandCoarseningPass> {
  void runOnOperation() override {
    bool hasGraph = false;
    getOperation().walk([&](GraphOp graph) {
      Coarsener(graph).run();
      hasGraph = true;
    });
    if (!hasGraph)
      markAllAnalysesPreserved();
  }
};
} // namespace
