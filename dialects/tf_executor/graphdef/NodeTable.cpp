//===- NodeTable.cpp - The nodes of a graph, by name ----------------------===//

#include "dialects/tf_executor/graphdef/NodeTable.h"

#include "mlir/IR/Diagnostics.h"

using namespace mlir;
using namespace mlir::tf_proto;

LogicalResult NodeTable::add(Node node) {
  nodes.push_back(node);
  if (node.name.empty())
    return emitError(UnknownLoc::get(context), "a node has no name");
  if (!indices.try_emplace(node.name, size() - 1).second)
    return emitError(getLoc(size() - 1), "two nodes have this name");
  return success();
}

std::optional<unsigned> NodeTable::find(StringRef name) const {
  auto found = indices.find(name);
  return found == indices.end() ? std::nullopt : std::optional(found->second);
}

Location NodeTable::getLoc(unsigned index) const {
  StringRef name = nodes[index].name;
  if (functionName.empty())
    return NameLoc::get(StringAttr::get(context, name));
  return NameLoc::get(StringAttr::get(context, name + "@" + functionName));
}

const NodeDef *NodeTable::get(unsigned index) {
  Node &node = nodes[index];
  if (node.parsed)
    return node.parsed;
  auto *parsed = google::protobuf::Arena::CreateMessage<NodeDef>(&arena);
  if (!decode(node.encoded, *parsed)) {
    emitError(getLoc(index), "the node is corrupt");
    return nullptr;
  }
  return node.parsed = parsed;
}
