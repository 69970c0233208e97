//===- Evaluators.cpp - Evaluating graphs ---------------------------------===//
//
// A graph runs as dataflow, as it does in TensorFlow: only the nodes that the
// fetch needs, each once in every iteration of its loop, when its inputs have
// arrived. Of the nodes that are ready, the first in the block runs first.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf_executor/evaluation/Evaluators.h"

#include "dialects/interfaces/Runtime.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "llvm/ADT/SetVector.h"

#include <deque>
#include <queue>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::tf_executor;

namespace {
/// A running Switch leaves its other outputs NotTaken, and a Switch that does
/// not run leaves them Dead. Both skip their users, but only Dead leaves a
/// loop: its Exit is not taken in every iteration but the last.
enum class Liveness : uint8_t { Live, NotTaken, Dead };

/// A value on its way along the edges.
struct Token {
  RuntimeValue value;
  Liveness liveness = Liveness::Live;
  size_t remainingUsers = 0;
};

struct Node {
  Operation *op;
  /// The values of the graph that it or its region uses.
  SmallVector<Value> inputs;
  bool isLoopMerge = false;
};

struct Iteration;

/// One run of a loop.
struct Frame {
  Iteration *parent = nullptr;
  std::deque<Iteration> iterations;
  /// What entered as a constant, and so reaches every iteration.
  SmallVector<std::pair<Value, Token>> constants;
};

struct Iteration {
  Frame *frame = nullptr;
  size_t index = 0;
  DenseMap<Value, Token> tokens;
  /// How many inputs each waiting node has.
  DenseMap<unsigned, size_t> arrivals;
  DenseSet<unsigned> finishedMerges;
  DenseMap<Attribute, std::unique_ptr<Frame>> loops;
};

/// One run of a graph.
class GraphRun {
public:
  GraphRun(GraphOp graph, Evaluation &e)
      : graph(graph), e(e), runtime(*e.getRuntime()) {}

  LogicalResult run();

private:
  void collectNodes();
  Iteration &getIteration(Frame &frame, size_t index);
  void send(Iteration &iteration, Value value, Token token);
  Token read(Iteration &iteration, Value value);
  Token getForwardedToken(Iteration &iteration, const Node &node);
  LogicalResult fire(Iteration &iteration, unsigned index);
  LogicalResult fireOther(Iteration &iteration, const Node &node);
  LogicalResult fireFetch(Iteration &iteration, FetchOp fetch);
  LogicalResult fireIsland(Iteration &iteration, const Node &node);
  LogicalResult fireSwitch(Iteration &iteration, Operation *op);
  void fireMerge(Iteration &iteration, unsigned index);
  void fireEnter(Iteration &iteration, EnterOp enter, const Token &token);

  bool isInGraph(Value value) {
    return value.getParentBlock() == &graph.GetBody();
  }

  GraphOp graph;
  Evaluation &e;
  Runtime &runtime;
  SmallVector<Node> nodes;
  DenseMap<Value, SmallVector<unsigned, 2>> users;
  /// A node, the order in which it became ready, and where.
  using Task = std::tuple<unsigned, uint64_t, Iteration *>;
  std::priority_queue<Task, std::vector<Task>, std::greater<>> ready;
  uint64_t numTasks = 0;
  Frame root;
  bool isFetched = false;
};
} // namespace

void GraphRun::collectNodes() {
  DenseMap<Operation *, SmallVector<Value>> needed;
  SmallVector<Operation *> worklist{graph.GetFetch()};
  while (!worklist.empty()) {
    Operation *op = worklist.pop_back_val();
    auto [entry, isNew] = needed.try_emplace(op);
    if (!isNew)
      continue;
    llvm::SmallSetVector<Value, 8> inputs;
    op->walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (isInGraph(operand) && inputs.insert(operand))
          worklist.push_back(operand.getDefiningOp());
    });
    if (auto source = dyn_cast<NextIterationSourceOp>(op))
      worklist.push_back(source.GetSink());
    if (auto sink = dyn_cast<NextIterationSinkOp>(op))
      inputs.remove(sink.getToken());
    entry->second.assign(inputs.begin(), inputs.end());
  }

  for (Operation &op : graph.GetBody()) {
    auto entry = needed.find(&op);
    if (entry == needed.end() || isa<NextIterationSourceOp>(op))
      continue;
    Node node{&op, std::move(entry->second)};
    for (Value input : node.inputs) {
      users[input].push_back(nodes.size());
      node.isLoopMerge |= isa<NextIterationSourceOp>(input.getDefiningOp());
    }
    nodes.push_back(std::move(node));
  }
}

Iteration &GraphRun::getIteration(Frame &frame, size_t index) {
  if (index == frame.iterations.size()) {
    Iteration &iteration = frame.iterations.emplace_back();
    iteration.frame = &frame;
    iteration.index = index;
    for (const auto &[value, token] : frame.constants)
      send(iteration, value, token);
  }
  return frame.iterations[index];
}

void GraphRun::send(Iteration &iteration, Value value, Token token) {
  auto found = users.find(value);
  if (found == users.end())
    return;
  token.remainingUsers = found->second.size();
  iteration.tokens[value] = std::move(token);
  for (unsigned user : found->second)
    // A Merge looks at each input as it arrives.
    if (isa<MergeOp>(nodes[user].op) ||
        ++iteration.arrivals[user] == nodes[user].inputs.size())
      ready.emplace(user, numTasks++, &iteration);
}

Token GraphRun::read(Iteration &iteration, Value value) {
  return isInGraph(value) ? iteration.tokens.lookup(value)
                          : Token{runtime.getSlot(value)};
}

void GraphRun::fireMerge(Iteration &iteration, unsigned index) {
  const Node &node = nodes[index];
  if (iteration.finishedMerges.contains(index))
    return;
  std::optional<Token> chosen;
  int32_t chosenIndex = -1;
  bool isWaiting = false;
  for (OpOperand &operand : node.op->getOpOperands()) {
    Value input = operand.get();
    bool isControl = isa<ControlType>(input.getType());
    if (isInGraph(input) && !iteration.tokens.contains(input)) {
      if (isControl)
        return;
      // The Merge of a loop gets only one of its inputs in each iteration.
      isWaiting |= !node.isLoopMerge;
    } else if (!isControl && (!chosen || chosen->liveness != Liveness::Live)) {
      chosen = read(iteration, input);
      chosenIndex = operand.getOperandNumber();
    }
  }
  if (!chosen || (chosen->liveness != Liveness::Live && isWaiting))
    return;
  iteration.finishedMerges.insert(index);
  for (Value input : node.inputs)
    if (auto token = iteration.tokens.find(input);
        token != iteration.tokens.end() && --token->second.remainingUsers == 0)
      token->second.value = {};
  auto merge = cast<MergeOp>(node.op);
  send(iteration, merge.getOutput(), *chosen);
  send(iteration, merge.getValueIndex(),
       {Tensor::scalar(chosenIndex), chosen->liveness});
  send(iteration, merge.getControl(), {{}, chosen->liveness});
}

void GraphRun::fireEnter(Iteration &iteration, EnterOp enter,
                         const Token &token) {
  std::unique_ptr<Frame> &frame = iteration.loops[enter.getFrameNameAttr()];
  if (!frame) {
    frame = std::make_unique<Frame>();
    frame->parent = &iteration;
  }
  Iteration &first = getIteration(*frame, 0);
  for (Value result : enter->getResults()) {
    if (!enter.getIsConstant()) {
      send(first, result, token);
      continue;
    }
    frame->constants.emplace_back(result, token);
    for (Iteration &each : frame->iterations)
      send(each, result, token);
  }
}

LogicalResult GraphRun::fireSwitch(Iteration &iteration, Operation *op) {
  Token data = read(iteration, op->getOperand(0));
  Token selector = read(iteration, op->getOperand(1));
  const Tensor *tensor = selector.value.getTensor();
  Dims choice = tensor ? tensor->getInts() : Dims();
  if (choice.size() != 1)
    return op->emitOpError("needs a scalar to choose by");
  // A negative index is out of range too, and so selects the last output.
  size_t control = op->getNumResults() - 1;
  size_t taken = std::min<size_t>(choice.front(), control - 1);
  for (auto [index, result] : llvm::enumerate(op->getResults()))
    send(iteration, result,
         index == taken || index == control ? data
                                            : Token{{}, Liveness::NotTaken});
  return success();
}

LogicalResult GraphRun::fireIsland(Iteration &iteration, const Node &node) {
  for (Value input : node.inputs)
    runtime.getSlot(input) = iteration.tokens[input].value;
  FailureOr<RuntimeValues> results =
      runtime.evaluate(node.op, RuntimeValues(node.op->getNumOperands()));
  for (Value input : node.inputs)
    runtime.getSlot(input) = {};
  if (failed(results))
    return failure();
  for (auto [result, value] : llvm::zip_equal(node.op->getResults(), *results))
    send(iteration, result, {std::move(value)});
  return success();
}

LogicalResult GraphRun::fireFetch(Iteration &iteration, FetchOp fetch) {
  isFetched = true;
  for (unsigned index = 0; index < graph.getNumResults(); ++index) {
    Token fetched = read(iteration, fetch.getOperand(index));
    if (fetched.liveness != Liveness::Live)
      return fetch.emitOpError("fetches from a branch that is not taken");
    (void)e.setResultValue(index, fetched.value);
  }
  return success();
}

/// What `node` passes on: its first operand, as live as its least live input.
Token GraphRun::getForwardedToken(Iteration &iteration, const Node &node) {
  Operation *op = node.op;
  Token token;
  if (op->getNumOperands() != 0)
    token.value = read(iteration, op->getOperand(0)).value;
  if (!isa<ControlTriggerOp>(op))
    for (Value input : node.inputs)
      token.liveness =
          std::max(token.liveness, iteration.tokens[input].liveness);
  if (token.liveness != Liveness::Live && isa<EnterOp, SwitchOp, SwitchNOp>(op))
    token.liveness = Liveness::Dead;
  return token;
}

/// Runs a node that is no Merge, and so has all its inputs.
LogicalResult GraphRun::fireOther(Iteration &iteration, const Node &node) {
  Operation *op = node.op;
  if (auto fetch = dyn_cast<FetchOp>(op))
    return fireFetch(iteration, fetch);
  Token token = getForwardedToken(iteration, node);
  bool isLive = token.liveness == Liveness::Live;
  if (isLive && isa<IslandOp>(op))
    return fireIsland(iteration, node);
  if (isLive && isa<SwitchOp, SwitchNOp>(op))
    return fireSwitch(iteration, op);

  auto sendAll = [&](Iteration &target, ValueRange values) {
    for (Value value : values)
      send(target, value, token);
  };
  if (auto enter = dyn_cast<EnterOp>(op)) {
    fireEnter(iteration, enter, token);
  } else if (isa<ExitOp>(op)) {
    if (!iteration.frame->parent)
      return op->emitOpError("is not in a loop");
    if (token.liveness != Liveness::NotTaken)
      sendAll(*iteration.frame->parent, op->getResults());
  } else if (auto sink = dyn_cast<NextIterationSinkOp>(op)) {
    if (!isLive)
      return success();
    if (failed(runtime.countStep(op)))
      return failure();
    token.value = read(iteration, sink.getInput()).value;
    sendAll(getIteration(*iteration.frame, iteration.index + 1),
            sink.GetSource()->getResults());
  } else {
    sendAll(iteration, op->getResults());
  }
  return success();
}

LogicalResult GraphRun::fire(Iteration &iteration, unsigned index) {
  const Node &node = nodes[index];
  if (isa<MergeOp>(node.op)) {
    fireMerge(iteration, index);
    return success();
  }
  if (failed(fireOther(iteration, node)))
    return failure();
  iteration.arrivals.erase(index);
  for (Value input : node.inputs)
    if (--iteration.tokens[input].remainingUsers == 0)
      iteration.tokens.erase(input);
  return success();
}

LogicalResult GraphRun::run() {
  collectNodes();
  Iteration &top = getIteration(root, 0);
  for (auto [index, node] : llvm::enumerate(nodes))
    if (node.inputs.empty() || isa<MergeOp>(node.op))
      ready.emplace(index, numTasks++, &top);
  while (!ready.empty()) {
    auto [index, order, iteration] = ready.top();
    ready.pop();
    if (failed(fire(*iteration, index)))
      return failure();
  }
  return isFetched ? success() : e.emitError("stalls before its fetch");
}

void tf_executor::registerEvaluators(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, TensorFlowExecutorDialect *) {
    attachEvaluator(context, [](GraphOp graph, Evaluation &e) {
      return GraphRun(graph, e).run();
    });
    attachEvaluator(context, [](IslandOp island, Evaluation &e) {
      return e.setResultValues(e.getRuntime()->run(island.getBody(), {}));
    });
  });
}
