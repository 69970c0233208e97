//===- BodyExporter.h - Writes the ops of a function as nodes ---*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_BODYEXPORTER_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_BODYEXPORTER_H

#include "dialects/tf_executor/graphdef/Protobuf.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::tf_proto {

/// Writes the body of one function. Where a block orders ops that have side
/// effects, control edges do.
class BodyExporter {
public:
  /// Names of nodes.
  using Names = SmallVector<StringRef, 2>;

  /// A function of the library and a graph spell their tensors differently.
  BodyExporter(Repeated<NodeDef> &nodes, bool isFunction)
      : nodes(nodes), isFunction(isFunction) {}

  /// A valid name that is like `wanted`, and that no other node will get.
  StringRef claimName(StringRef wanted);

  /// Gives the node of `op` the claimed `name`, unless it has one.
  bool tryToName(Operation *op, StringRef name) {
    return names.try_emplace(op, name).second;
  }

  void setTensor(Value value, std::string name) {
    tensors[value] = std::move(name);
  }
  const std::string &getTensor(Value value) const { return tensors.at(value); }

  /// Writes the ops of `block`, and returns the nodes that must run for all its
  /// side effects to happen.
  FailureOr<Names> write(Block &block);

  /// Adds a node `name` that forwards `values` once the nodes `after` have run.
  LogicalResult addIdentity(StringRef name, ValueRange values,
                            ArrayRef<StringRef> after);

private:
  /// Runs the ops after `after`. Sets `ends` to nodes that run last.
  FailureOr<Names> writeSequence(Block &block, ArrayRef<StringRef> after,
                                 Names &ends);
  FailureOr<Names> writeGraph(tf_executor::GraphOp graph,
                              ArrayRef<StringRef> after);
  LogicalResult writeIsland(tf_executor::IslandOp island,
                            ArrayRef<StringRef> after);
  FailureOr<StringRef> writeOp(Operation *op, ValueRange operands,
                               ArrayRef<StringRef> after);
  void dropStaleColocations();
  StringRef getName(Operation *op);
  Names getControls(Operation *node) const;

  Repeated<NodeDef> &nodes;
  bool isFunction;
  /// Has the last suffix that was tried for each name.
  llvm::StringMap<unsigned> takenNames;
  DenseMap<Operation *, StringRef> names;
  DenseMap<Value, std::string> tensors;
  DenseMap<Value, Names> controls;
};

/// The name of the output `index` of each function that is written.
std::string getOutputName(unsigned index);

} // namespace mlir::tf_proto

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_BODYEXPORTER_H
