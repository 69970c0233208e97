//===- GraphDef.h - Reads and writes GraphDefs ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_GRAPHDEF_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_GRAPHDEF_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::tf_executor {

enum class Encoding { Binary, Text };

/// Tensors are named `node` or `node:index`.
struct GraphDefOptions {
  /// The tensors that become the arguments of `main`.
  std::vector<std::string> inputs;
  /// Their data types, such as `DT_FLOAT` or `DT_RESOURCE(2x3:DT_FLOAT)`, and
  /// their shapes, such as `?,28,28`, `*` for any or nothing for a scalar. Each
  /// list is empty or as long as `inputs`. The graph tells what is not given.
  std::vector<std::string> inputTypes, inputShapes;
  /// The tensors that `main` returns.
  std::vector<std::string> outputs;
  /// Nodes that must run.
  std::vector<std::string> controlOutputs;
  /// Whether to leave out the nodes that the outputs, if any, do not need.
  bool pruneUnusedNodes = false;
  /// Whether `_Arg` and `_Retval` nodes give the inputs and the outputs.
  bool graphAsFunction = false;
  /// Whether to functionalize control flow and name resources after their
  /// nodes.
  bool upgradeLegacy = false;
};

/// Reads a graph as a function `main` that holds a `tf_executor.graph`, with
/// the functions that it reaches. The result is not yet verified; it is null
/// after an error.
OwningOpRef<ModuleOp> readGraphDef(llvm::MemoryBufferRef file,
                                   Encoding encoding, MLIRContext *context,
                                   const GraphDefOptions &options = {});

/// Writes the entry function of `module` as the graph, and the other functions
/// as its library. Functions may hold graphs, plain tf ops, or both.
LogicalResult writeGraphDef(ModuleOp module, Encoding encoding,
                            raw_ostream &os);

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_GRAPHDEF_H
