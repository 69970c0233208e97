//===- NodeDefs.cpp - Converts between one op and its node ----------------===//

#include "dialects/tf_executor/graphdef/NodeDefs.h"
#include "dialects/tf_executor/graphdef/NodeReader.h"
#include "dialects/tf_executor/graphdef/NodeWriter.h"

using namespace mlir;
using namespace mlir::tf_proto;

FailureOr<std::string> tf_executor::serializeNodeDef(Operation *op) {
  NodeDef node;
  if (failed(writeNode(op, node)))
    return failure();
  node.set_name(node.op());
  return node.SerializeAsString();
}

Operation *tf_executor::createOpFromNodeDef(OpBuilder &builder, Location loc,
                                            StringRef nodeDef,
                                            ValueRange operands,
                                            TypeRange resultTypes) {
  NodeDef node;
  if (!decode(nodeDef, node)) {
    emitError(loc, "the op's NodeDef is corrupt");
    return nullptr;
  }
  FailureOr<NodeOp> op =
      NodeReader(loc.getContext(), AttrReader(), NodeReader::Options())
          .read(loc, node);
  if (failed(op) || failed(op->checkNumOperands(loc, operands.size())))
    return nullptr;
  if (op->resultTypes.size() != resultTypes.size()) {
    emitError(loc) << op->name << " has " << op->resultTypes.size()
                   << " results, not " << resultTypes.size();
    return nullptr;
  }
  // The node may be all that tells what a handle holds.
  for (auto [type, given] : llvm::zip(op->resultTypes, resultTypes)) {
    ArrayRef<TensorType> subtypes = tf_type::getSubtypes(type);
    bool keepsSubtypes = !subtypes.empty() &&
                         tf_type::getSubtypes(given).empty() &&
                         tf_type::hasCompatibleElementTypes(type, given);
    type = keepsSubtypes ? tf_type::withSubtypes(given, subtypes) : given;
  }
  return builder.insert(op->create(loc, operands));
}
