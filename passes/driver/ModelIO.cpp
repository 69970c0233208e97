//===- ModelIO.cpp - Loads and writes modules in every format -------------===//

#include "passes/driver/ModelIO.h"

#include "dialects/tf/ir/TFDialect.h"
#include "dialects/tf/transforms/shape_inference/ShapeInference.h"
#include "dialects/tf_executor/graphdef/NodeDefs.h"
#include "dialects/tfl/flatbuffer/FlatBuffer.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "passes/driver/Files.h"
#include "passes/driver/MlirText.h"
#include "passes/inspection/Graphviz.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::sluice;
using tf_executor::Encoding;
namespace path = llvm::sys::path;

std::string sluice::getAssetFolder(StringRef path) {
  if (llvm::sys::fs::is_directory(path))
    return path.str();
  return llvm::sys::path::parent_path(path).str();
}

FileFormat sluice::getOutputFormat(StringRef file) {
  return llvm::StringSwitch<FileFormat>(path::extension(file))
      .CaseLower(".pb", FileFormat::GraphDef)
      .CaseLower(".pbtxt", FileFormat::GraphDefText)
      .CaseLower(".tflite", FileFormat::TFLite)
      .CaseLower(".dot", FileFormat::Graphviz)
      .Default(FileFormat::Mlir);
}

FileFormat sluice::getInputFormat(StringRef file) {
  StringRef name = path::filename(file);
  if (name == "saved_model.pb" || name == "saved_model.pbtxt" ||
      llvm::sys::fs::is_directory(file))
    return FileFormat::SavedModel;
  FileFormat format = getOutputFormat(file);
  return format == FileFormat::Graphviz ? FileFormat::Mlir : format;
}

LogicalResult sluice::registerCustomOps(const LoadOptions &options,
                                        MLIRContext *context) {
  for (StringRef text : options.customOps)
    if (failed(
            tf_executor::registerCustomOps(text, "--tf-extra-opdefs", context)))
      return failure();
  for (StringRef name : options.customOpFiles) {
    std::unique_ptr<llvm::MemoryBuffer> file = readFile(name);
    if (!file || failed(tf_executor::registerCustomOps(file->getBuffer(), name,
                                                       context)))
      return failure();
  }
  return success();
}

static Encoding getEncoding(FileFormat format) {
  return format == FileFormat::GraphDef ? Encoding::Binary : Encoding::Text;
}

static OwningOpRef<ModuleOp>
readModule(StringRef input, FileFormat format, MLIRContext *context,
           const std::shared_ptr<llvm::SourceMgr> &sources,
           const LoadOptions &options) {
  if (format == FileFormat::SavedModel) {
    SmallString<128> folder(input);
    if (llvm::sys::fs::is_regular_file(input))
      path::remove_filename(folder);
    return tf_saved_model::readSavedModel(
        folder.empty() ? "." : folder.str().rtrim('/'), context,
        options.savedModel);
  }

  std::unique_ptr<llvm::MemoryBuffer> file =
      format == FileFormat::Mlir ? readMlirFile(input) : readFile(input);
  if (!file)
    return nullptr;
  if (format != FileFormat::Mlir && file->getBuffer().empty()) {
    (void)reportFileError(input, "the file is empty");
    return nullptr;
  }
  switch (format) {
  case FileFormat::GraphDef:
  case FileFormat::GraphDefText:
    return tf_executor::readGraphDef(*file, getEncoding(format), context,
                                     options.graphDef);
  case FileFormat::TFLite:
    return TFL::readFlatBuffer(std::move(file), context);
  default:
    sources->AddNewSourceBuffer(std::move(file), SMLoc());
    return parseSourceFile<ModuleOp>(
        sources, ParserConfig(context, /*verifyAfterParse=*/false));
  }
}

OwningOpRef<ModuleOp>
sluice::loadModule(StringRef input, MLIRContext *context,
                   const std::shared_ptr<llvm::SourceMgr> &sources,
                   const LoadOptions &options) {
  if (failed(registerCustomOps(options, context)))
    return nullptr;
  OwningOpRef<ModuleOp> module =
      readModule(input, options.format.value_or(getInputFormat(input)), context,
                 sources, options);
  if (!module || failed(verify(*module)))
    return nullptr;
  if (options.inferShapes) {
    context->loadDialect<TF::TensorFlowDialect, tensor::TensorDialect>();
    TF::inferShapes(*module);
  }
  return module;
}

LogicalResult sluice::writeModule(ModuleOp module, FileFormat format,
                                  raw_ostream &os) {
  switch (format) {
  case FileFormat::GraphDef:
  case FileFormat::GraphDefText:
    return tf_executor::writeGraphDef(module, getEncoding(format), os);
  case FileFormat::TFLite:
    return TFL::writeFlatBuffer(module, os);
  case FileFormat::Graphviz:
    writeGraphviz(module, os);
    return success();
  default:
    module.print(os);
    os << '\n';
    return success();
  }
}
