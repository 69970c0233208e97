//===- MetaGraph.h - One graph of a SavedModel ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_READER_METAGRAPH_H
#define SLUICE_DIALECTS_TF_SAVED_MODEL_READER_METAGRAPH_H

#include "dialects/tf_saved_model/reader/SavedModel.pb.h"
#include "mlir/IR/Location.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

namespace mlir::tf_saved_model {

/// The small parts of a MetaGraphDef, parsed, and the large ones as they are.
struct MetaGraph {
  /// Reads the graph with the given tags, as SavedModelOptions describes them.
  static FailureOr<MetaGraph> read(Location loc, StringRef folder,
                                   ArrayRef<std::string> tags);

  std::unique_ptr<llvm::MemoryBuffer> storage;
  StringRef graphDef, objectGraph, opList;
  /// The signatures that users call, by their keys.
  std::map<std::string, tf_proto::SignatureDef> signatures;
  std::vector<tf_proto::AssetFileDef> assets;
  tf_proto::SaverDef saver;
  /// The node to run once the variables are restored; empty if there is none.
  std::string initOp;
};

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_READER_METAGRAPH_H
