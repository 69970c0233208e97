//===- NodeTable.h - The nodes of a graph, by name --------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODETABLE_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODETABLE_H

#include "dialects/tf_executor/graphdef/Protobuf.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::tf_proto {

/// The nodes of a graph or of a function. A node is parsed when it is needed.
class NodeTable {
public:
  /// Errors name the nodes of a function as `node@function`.
  NodeTable(MLIRContext *context, google::protobuf::Arena &arena,
            StringRef functionName = {})
      : context(context), arena(arena), functionName(functionName) {}

  /// Both fail for a name that is taken. The node must outlive the table.
  LogicalResult add(const NodeDef &node) {
    return add({node.name(), {}, &node});
  }
  LogicalResult addEncoded(StringRef node) {
    return add({getField(node, NodeDef::kNameFieldNumber), node, nullptr});
  }

  unsigned size() const { return nodes.size(); }
  std::optional<unsigned> find(StringRef name) const;
  Location getLoc(unsigned index) const;

  /// Returns null after an error if the node is corrupt.
  const NodeDef *get(unsigned index);

private:
  struct Node {
    StringRef name;
    StringRef encoded;
    const NodeDef *parsed;
  };

  LogicalResult add(Node node);

  MLIRContext *context;
  google::protobuf::Arena &arena;
  StringRef functionName;
  std::vector<Node> nodes;
  DenseMap<StringRef, unsigned> indices;
};

} // namespace mlir::tf_proto

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODETABLE_H
