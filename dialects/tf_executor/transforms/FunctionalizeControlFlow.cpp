//===- FunctionalizeControlFlow.cpp - TensorFlow 1 control flow -----------===//

#include "dialects/tf_executor/transforms/Passes.h"

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_executor/transforms/GraphWalks.h"
#include "dialects/tf_executor/transforms/functionalize/GraphEditor.h"

namespace mlir::tf_executor {
#define GEN_PASS_DEF_FUNCTIONALIZECONTROLFLOWPASS
#define GEN_PASS_DEF_RUNGRAPHOPTIMIZATIONPASS
#include "dialects/tf_executor/transforms/Passes.h.inc"
} // namespace mlir::tf_executor

using namespace mlir;
using namespace mlir::tf_executor;

static bool hasControlFlow(GraphOp graph) {
  return !llvm::all_of(graph.GetBody(), llvm::IsaPred<IslandOp, FetchOp>);
}

/// Outside of loops and conditionals, these nodes only forward their inputs.
static LogicalResult replaceStrayNodes(GraphEditor &editor) {
  for (Operation &node :
       llvm::make_early_inc_range(editor.getGraph().GetBody())) {
    if (isa<IslandOp, FetchOp>(node))
      continue;
    auto merge = dyn_cast<MergeOp>(node);
    if (merge && !merge.getValueIndex().use_empty())
      return merge.emitOpError("has one input, but its index is used");
    OperandRange data = getDataOperands(&node);
    editor.forward(&node, data.empty() ? nullptr : data.front(),
                   node.getResults().take_front(data.size()),
                   getControlOperands(&node));
  }
  return success();
}

LogicalResult tf_executor::functionalizeControlFlow(ModuleOp module) {
  SmallVector<GraphOp> worklist;
  module.walk([&](GraphOp graph) { worklist.push_back(graph); });
  if (llvm::none_of(worklist, hasControlFlow))
    return success();

  // Each round moves what is nested into new functions. Inner graphs come
  // first.
  SymbolTable symbols(module);
  for (size_t next = 0; next < worklist.size(); ++next) {
    GraphOp graph = worklist[next];
    if (!hasControlFlow(graph))
      continue;
    pruneGraph(graph);
    for (auto step :
         {functionalizeLoops, functionalizeConditionals, replaceStrayNodes}) {
      GraphEditor editor(graph, symbols, worklist);
      if (failed(step(editor)))
        return failure();
      if (Operation *node = sortNodes(graph))
        return node->emitError("is in a loop or a conditional that depends on "
                               "its own result");
    }
  }
  return success();
}

namespace {
struct FunctionalizeControlFlowPass
    : tf_executor::impl::FunctionalizeControlFlowPassBase<
          FunctionalizeControlFlowPass> {
  void runOnOperation() override {
    if (failed(functionalizeControlFlow(getOperation())))
      signalPassFailure();
  }
};

struct RunGraphOptimizationPass
    : tf_executor::impl::RunGraphOptimizationPassBase<
          RunGraphOptimizationPass> {
  using Base::Base;

  void runOnOperation() override {
    constexpr StringLiteral known = "FunctionalizeControlFlowForXlaPass";
    for (StringRef name : graphPasses) {
      if (name == known)
        continue;
      emitError(getOperation().getLoc(), "unknown graph pass '")
          << name << "'; the known ones are: " << known;
      return signalPassFailure();
    }
    if (!graphPasses.empty() &&
        failed(functionalizeControlFlow(getOperation())))
      signalPassFailure();
  }
};
} // namespace
