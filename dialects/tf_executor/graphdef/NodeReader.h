//===- NodeReader.h - Converts a node to an op ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODEREADER_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODEREADER_H

#include "dialects/tf/ir/TFDialect.h"
#include "dialects/tf_executor/graphdef/AttrValues.h"

namespace mlir::tf_proto {

/// All that a node says of its op, but for the operands.
struct NodeOp {
  OperationName name;
  /// The signature is one of these two: an op's, or a called function's.
  const TF::OpSignature *signature;
  const OpDef *callee;
  NamedAttrList attributes;
  SmallVector<Type, 1> resultTypes;
  /// How many tensors each input and each output of the signature stands for.
  SmallVector<int32_t, 4> inputSizes, outputSizes;

  /// Fails unless the op takes `count` operands.
  LogicalResult checkNumOperands(Location loc, size_t count) const;
  /// The op, in no block.
  Operation *create(Location loc, ValueRange operands);
};

class NodeReader {
public:
  struct Options {
    /// Whether result types have the shapes that `_output_shapes` recorded.
    bool useRecordedShapes = true;
    /// Whether to drop the attributes that only guide TensorFlow's runtime.
    bool dropHints = false;
    /// The version of the program that wrote the graph.
    int producer = INT_MAX;
  };

  NodeReader(MLIRContext *context, AttrReader attrReader, Options options);

  /// The signature of the op `name`, or null.
  const TF::OpSignature *lookupSignature(StringRef name) const {
    return dialect->lookupSignature(name);
  }

  FailureOr<NodeOp> read(Location loc, const NodeDef &node);

  /// Reads a node whose op is the library function `callee`.
  FailureOr<NodeOp> readCall(Location loc, const NodeDef &node,
                             FlatSymbolRefAttr symbol, const OpDef &callee,
                             ArrayRef<Type> elementTypes);

private:
  /// What all nodes of one op have in common.
  struct Kind {
    OperationName name;
    const TF::OpSignature *signature;
    /// Has null for an attribute that has no default.
    SmallVector<std::pair<StringAttr, Attribute>> defaults;
    /// Set for the ops that stand for a stateful and a stateless one.
    BoolAttr isStateless;
  };

  const Kind *lookupKind(StringRef name);
  LogicalResult readAttributes(Location loc, const NodeDef &node, NodeOp &op);
  LogicalResult setResultTypes(Location loc, const NodeDef &node,
                               ArrayRef<Type> elementTypes, NodeOp &op);

  TF::TensorFlowDialect *dialect;
  AttrReader attrReader;
  Options options;
  llvm::StringMap<Kind> kinds;
};

/// Whether the op `name` has a class, and tells the attribute `attr` of its
/// signature through its result types.
bool isImpliedByResults(OperationName name, StringRef attr);

/// The default of `attr`, or null.
Attribute getDefaultValue(const TF::AttrSignature &attr, MLIRContext *context);

} // namespace mlir::tf_proto

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODEREADER_H
