//===- SavedModelReader.h - Reads a SavedModel ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_READER_SAVEDMODELREADER_H
#define SLUICE_DIALECTS_TF_SAVED_MODEL_READER_SAVEDMODELREADER_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::tf_saved_model {

struct SavedModelOptions {
  /// The tags of the graph to read. The default is the model's only graph, or
  /// else the one that has just the tag "serve".
  std::vector<std::string> tags;
  /// What to export: keys of signatures, or paths of functions among the
  /// objects of a TensorFlow 2 model. The default is every signature.
  std::vector<std::string> exportedNames;
  /// Whether the default is every function among those objects instead. So it
  /// is for a model that has no signature.
  bool exportObjects = false;
};

/// Reads the SavedModel in `folder` as a module with saved model semantics,
/// whose functions hold plain tf ops. The result is not yet verified; it is
/// null after an error.
OwningOpRef<ModuleOp> readSavedModel(StringRef folder, MLIRContext *context,
                                     const SavedModelOptions &options = {});

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_READER_SAVEDMODELREADER_H
