//===- ModelIO.h - Loads and writes modules in every format -----*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_MODELIO_H
#define SLUICE_PASSES_DRIVER_MODELIO_H

#include "dialects/tf_executor/graphdef/GraphDef.h"
#include "dialects/tf_saved_model/reader/SavedModelReader.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::sluice {

enum class FileFormat {
  Mlir,
  SavedModel,
  GraphDef,
  GraphDefText,
  TFLite,
  Graphviz
};

/// A folder, or the saved_model.pb within one, is a SavedModel. Otherwise the
/// extension tells, and the default is MLIR as text or bytecode.
FileFormat getInputFormat(StringRef path);
FileFormat getOutputFormat(StringRef path);

/// The folder that the file names of the assets of this input are relative to.
std::string getAssetFolder(StringRef path);

struct LoadOptions {
  tf_saved_model::SavedModelOptions savedModel;
  tf_executor::GraphDefOptions graphDef;
  /// OpDefs or OpLists in the text format, and files that hold such.
  std::vector<std::string> customOps, customOpFiles;
  /// Whether to refine the types of a model by shape inference.
  bool inferShapes = false;
  /// Overrides what the path tells.
  std::optional<FileFormat> format;
};

/// Adds the flags that set LoadOptions to the command line.
void registerLoadOptions();
/// The options that those flags set.
LoadOptions getLoadOptions();

/// Makes the custom ops of `options` known to `context`.
LogicalResult registerCustomOps(const LoadOptions &options,
                                MLIRContext *context);

/// Loads and verifies the module at `path`, or "-" for MLIR from the standard
/// input. `sources` gets the text that diagnostics quote. Returns null after an
/// error.
OwningOpRef<ModuleOp>
loadModule(StringRef path, MLIRContext *context,
           const std::shared_ptr<llvm::SourceMgr> &sources,
           const LoadOptions &options = {});

/// Writes `module` in `format`; MLIR as text.
LogicalResult writeModule(ModuleOp module, FileFormat format, raw_ostream &os);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_MODELIO_H
