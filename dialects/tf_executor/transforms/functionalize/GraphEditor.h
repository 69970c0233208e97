//===- GraphEditor.h - Moves nodes into functions ---------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_FUNCTIONALIZE_GRAPHEDITOR_H
#define SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_FUNCTIONALIZE_GRAPHEDITOR_H

#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::tf_executor {

/// Nodes, in the order of their graph.
using Nodes = SmallVector<Operation *>;

/// What some nodes take from the rest of their graph.
struct Captures {
  SetVector<Value> data, controls;
};

/// The steps that turning loops and conditionals into calls have in common. The
/// graph is out of order until `sortNodes` has run.
class GraphEditor {
public:
  /// The graphs of new functions are added to `newGraphs`.
  GraphEditor(GraphOp graph, SymbolTable &symbols,
              SmallVectorImpl<GraphOp> &newGraphs);

  GraphOp getGraph() const { return graph; }

  /// Replaces `node` with an island that waits for `controls`, and that has
  /// `data` for each of `outputs`. Other data results of `node` must be unused.
  IslandOp forward(Operation *node, Value data, ValueRange outputs,
                   ValueRange controls);

  /// The nodes that `roots` depend on, as far as `isInside` accepts them.
  Nodes slice(ValueRange roots, function_ref<bool(Operation *)> isInside) const;

  /// Adds to `captures` what `nodes` and `roots` use, if `isOutside` accepts
  /// it.
  void addCaptures(ArrayRef<Operation *> nodes, ValueRange roots,
                   function_ref<bool(Value)> isOutside,
                   Captures &captures) const;

  /// Copies `nodes` into a new private function that takes `inputs`, waits for
  /// the controls among `fetches` and returns the rest. Control edges from
  /// other nodes are dropped.
  func::FuncOp outline(Location loc, StringRef name,
                       ArrayRef<Operation *> nodes, ValueRange inputs,
                       ValueRange fetches);

  /// Adds an island around `op`, which is in no block.
  IslandOp add(Operation *op, ValueRange controls);

  /// Erases nodes that only use each other.
  static void erase(ArrayRef<Operation *> nodes);

private:
  GraphOp graph;
  SymbolTable &symbols;
  SmallVectorImpl<GraphOp> &newGraphs;
  DenseMap<Operation *, unsigned> positions;
};

/// Whether an op within `node` has side effects.
bool hasSideEffects(Operation *node);

/// The value that `value` is, looking through islands of one `tf.Identity`.
Value skipIdentities(Value value);

/// Replaces the outermost loops of a graph with `tf.While`.
LogicalResult functionalizeLoops(GraphEditor &editor);

/// Replaces the outermost conditionals of a graph that has no loops with
/// `tf.If` and `tf.Case`.
LogicalResult functionalizeConditionals(GraphEditor &editor);

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_FUNCTIONALIZE_GRAPHEDITOR_H
