//===- ModelImporter.h - Builds the module of a SavedModel ------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_READER_MODELIMPORTER_H
#define SLUICE_DIALECTS_TF_SAVED_MODEL_READER_MODELIMPORTER_H

#include "dialects/tf_executor/graphdef/GraphImporter.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "dialects/tf_saved_model/reader/Checkpoint.h"
#include "dialects/tf_saved_model/reader/MetaGraph.h"
#include "dialects/tf_saved_model/reader/SavedModelReader.h"

namespace mlir::tf_saved_model {

/// The container and the shared name of a resource.
using ResourceName = std::pair<StringRef, StringRef>;

/// Imports what TensorFlow's serving runtime would run: subgraphs of the
/// model's graph for its signatures, its init op and its restore op. The
/// restore op is run here as far as it only fills variables.
class ModelImporter {
public:
  ModelImporter(ModuleOp module, StringRef folder, const MetaGraph &metaGraph);
  LogicalResult run(const SavedModelOptions &options);

private:
  using Subgraph = tf_proto::GraphImporter::Subgraph;
  /// The key of a tensor in the checkpoint, and the slice of it.
  using SavedTensor = std::pair<StringRef, StringRef>;

  // SavedModelReader.cpp
  LogicalResult importExports(const SavedModelOptions &options);
  LogicalResult importAssets();
  LogicalResult importSignature(StringRef key,
                                const tf_proto::SignatureDef &def);
  FailureOr<func::FuncOp> importInitializer(StringRef type, StringRef target);
  /// Adds an argument for each asset, which feeds its tensor in `subgraph`.
  void feedAssets(func::FuncOp function, Subgraph &subgraph);
  /// Ends `function`, and exports it as `names`. The paths belong to its first
  /// arguments and to `results`; its last arguments are the assets.
  void finishExport(func::FuncOp function, ArrayRef<StringRef> names,
                    ArrayRef<ArrayAttr> inputPaths, ValueRange results,
                    ArrayRef<ArrayAttr> resultPaths);
  LogicalResult lowerToPlainOps();

  // ObjectGraph.cpp
  class ObjectImporter;
  /// Exports the functions with the given paths, or all if there are none.
  LogicalResult importObjects(ArrayRef<std::string> paths);

  // Variables.cpp
  FailureOr<ElementsAttr> read(SavedTensor tensor);
  /// Notes the variables that `restore` fills, and leaves the rest of its work
  /// with constants.
  LogicalResult evaluateRestore(func::FuncOp restore);
  /// Makes each variable that has a saved value a global tensor.
  LogicalResult bindVariables();

  ModuleOp module;
  Location loc;
  std::string folder;
  const MetaGraph &metaGraph;
  tf_proto::GraphImporter graph;
  SmallVector<AssetOp> assets;
  std::optional<Checkpoint> checkpoint;
  DenseMap<ResourceName, SavedTensor> savedVariables;
};

/// Replaces the reference variables of TensorFlow 1 with resource variables.
LogicalResult convertReferenceVariables(ModuleOp module);

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_READER_MODELIMPORTER_H
