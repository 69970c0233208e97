//===- SubgraphWriter.h - From a block to a subgraph ------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_SUBGRAPHWRITER_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_SUBGRAPHWRITER_H

#include "dialects/tfl/flatbuffer/BufferPool.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "llvm/ADT/MapVector.h"

#include <deque>

namespace mlir::TFL {

/// A function or a region that is to be written.
struct Subgraph {
  std::string name;
  Block *body;
  SmallVector<Value> inputs, outputs;
  /// Null for a region.
  func::FuncOp function;
  bool isLoopBody = false;
};

/// What all subgraphs of a file share.
struct ModelBuilder {
  /// The position of an operator in the file's list of them.
  uint32_t getOperatorCode(schema::BuiltinOperator builtin, StringRef custom,
                           int version);
  std::optional<int> findSubgraph(StringRef function) const;

  FlatBufferBuilder builder;
  BufferPool buffers;
  /// Grows while it is written, as regions are found.
  std::deque<Subgraph> subgraphs;
  llvm::StringMap<int> subgraphsByName;
  /// By builtin code and custom name. Runtimes take one version for each
  /// operator, so the highest counts.
  llvm::MapVector<std::pair<int, StringRef>, int> versions;
  SmallVector<Offset<schema::SignatureDef>> signatures;
  /// Then each public function needs a signature, or it could not be run.
  bool hasSeveralEntries = false;
};

/// Writes `model.subgraphs[index]`, and adds those that its regions need.
FailureOr<Offset<schema::SubGraph>> writeSubgraph(ModelBuilder &model,
                                                  size_t index);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_SUBGRAPHWRITER_H
