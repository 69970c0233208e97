//===- NodeWriter.h - Converts an op to a node ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODEWRITER_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODEWRITER_H

#include "dialects/tf/ir/OpRegistry.h"
#include "dialects/tf_executor/graphdef/Protobuf.h"
#include "mlir/IR/Operation.h"

namespace mlir::tf_proto {

/// How the results of an op are spread over the outputs of its signature.
struct NodeOutputs {
  /// Null for a call of a function, and for an unknown op.
  const TF::OpSignature *signature = nullptr;
  SmallVector<int32_t, 4> sizes;
};

/// Sets the op, the device and the attributes of `node` from `op`: a tf op, a
/// control flow node of tf_executor, a constant or a call. The attributes
/// include the defaults, and those that the op's types imply.
FailureOr<NodeOutputs> writeNode(Operation *op, NodeDef &node);

} // namespace mlir::tf_proto

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODEWRITER_H
