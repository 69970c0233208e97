//===- SubgraphReader.h - From a subgraph to a function ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_SUBGRAPHREADER_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_SUBGRAPHREADER_H

#include "dialects/tfl/flatbuffer/Schema.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::TFL {

/// What all subgraphs of a file share.
struct ModelFile {
  /// Bytes of the file, or an error at `loc` if it does not have them.
  FailureOr<StringRef> getRange(Location loc, uint64_t offset, uint64_t size);
  FailureOr<StringRef> getBuffer(Location loc, uint32_t index);

  std::shared_ptr<llvm::MemoryBuffer> file;
  const schema::Model *root;
  Location loc;
  SmallVector<StringAttr> functionNames;
  llvm::StringMap<RegisteredOperationName> opsByBuiltin;
};

/// Gives the empty `function` the body and the type of `source`. It takes the
/// tensors `inputs` and gives the tensors `outputs`.
LogicalResult readSubgraph(ModelFile &model, const schema::SubGraph &source,
                           ArrayRef<int32_t> inputs, ArrayRef<int32_t> outputs,
                           func::FuncOp function);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_SUBGRAPHREADER_H
