//===- BodyImporter.h - Orders nodes and emits their ops --------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_BODYIMPORTER_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_BODYIMPORTER_H

#include "dialects/tf_executor/graphdef/GraphImporter.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::tf_proto {

/// Emits one subgraph or one function body. Every step is iterative, so a graph
/// can have any depth.
class BodyImporter {
public:
  using Values = GraphImporter::Values;

  BodyImporter(GraphImporter &importer, NodeTable &table, OpBuilder &builder,
               unsigned inlineDepth)
      : importer(importer), table(table), builder(builder),
        inlineDepth(inlineDepth), nodes(table.size()) {}

  FailureOr<Values> importGraph(const GraphImporter::Subgraph &subgraph);
  FailureOr<Values> importFunction(const FunctionDef &def,
                                   ValueRange arguments);

private:
  /// An input of a node, or a fetch.
  struct Edge {
    /// As the graph spells it.
    StringRef name;
    /// The value, if it is a feed or an argument; otherwise it is `node`'s.
    Value given;
    unsigned node = 0;
    /// In a function, the output of the op's signature that `index` is within.
    StringRef output;
    /// Nothing stands for all tensors of `output`.
    std::optional<unsigned> index;
    bool isControl = false;
  };

  struct Node {
    /// Null if the node is not needed.
    const NodeDef *def = nullptr;
    SmallVector<Edge, 0> inputs;
    enum { Unvisited, Open, Ordered } state = Unvisited;

    SmallVector<Value, 1> results;
    Value control;
    /// The name of each output of the op's signature, with its count of
    /// results.
    SmallVector<std::pair<StringRef, unsigned>, 1> outputs;
  };

  /// The name of the op of `node`, the same for values and for references.
  static StringRef getStem(const NodeDef &node);
  static bool isControlFlow(const NodeDef &node);
  static bool isBackEdge(const NodeDef &producer);
  static bool isCall(const NodeDef &node);

  /// Adds the edge that `name` spells, unless it is a control edge from
  /// something given.
  LogicalResult addEdge(function_ref<Location()> getLoc, StringRef name,
                        SmallVectorImpl<Edge> &edges);
  /// Parses the nodes of `worklist`, and all that they depend on.
  LogicalResult markNeeded(SmallVector<unsigned> worklist);
  FailureOr<SmallVector<unsigned>> order();
  FailureOr<Values> import(ArrayRef<Edge> fetches, SmallVector<unsigned> roots);

  // EmitNodes.cpp

  /// Finds the values and the controls that `edges` stand for.
  LogicalResult resolve(Location loc, ArrayRef<Edge> edges, Values &data,
                        SetVector<Value> &controls);
  LogicalResult emit(unsigned index);
  FailureOr<bool> tryToInline(Node &node, Location loc, ValueRange operands);
  void emitOp(Node &node, Location loc, NodeOp &op, ValueRange operands,
              ValueRange controls);
  LogicalResult emitSource(unsigned index);
  void emitControlFlow(Node &node, Location loc, NodeOp &op, Values operands,
                       ValueRange controls);
  /// `value`, or what it refers to once `controls` are ready.
  Value readIfRef(Location loc, Value value, ValueRange controls);

  GraphImporter &importer;
  NodeTable &table;
  OpBuilder &builder;
  unsigned inlineDepth;
  bool isFunction = false;
  bool isInGraph = false;
  std::vector<Node> nodes;
  /// Feeds and arguments, by name and index.
  DenseMap<std::pair<StringRef, unsigned>, Value> given;
  DenseSet<StringRef> givenNames;
};

} // namespace mlir::tf_proto

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_BODYIMPORTER_H
