//===- TranslateMain.cpp - The main function of a translation tool --------===//

#include "passes/driver/TranslateMain.h"

#include "mlir/IR/AsmState.h"
#include "passes/driver/Files.h"
#include "passes/driver/InitTool.h"
#include "passes/driver/LoadedInput.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace mlir::sluice;
namespace cl = llvm::cl;

namespace {
struct Translation {
  StringRef flag, description;
  FileFormat from, to;
  bool exportsObjects = false;
};
} // namespace

static constexpr Translation kTranslations[] = {
    {"graphdef-to-mlir", "Read a GraphDef: text, unless it ends in .pb",
     FileFormat::GraphDefText, FileFormat::Mlir},
    {"mlir-to-graphdef", "Write a GraphDef: text, unless it ends in .pb",
     FileFormat::Mlir, FileFormat::GraphDefText},
    {"savedmodel-signaturedefs-to-mlir", "Read the signatures of a SavedModel",
     FileFormat::SavedModel, FileFormat::Mlir},
    {"savedmodel-signaturedefs-to-mlir-lite", "The same",
     FileFormat::SavedModel, FileFormat::Mlir},
    {"savedmodel-objectgraph-to-mlir",
     "Read the functions of a SavedModel's objects", FileFormat::SavedModel,
     FileFormat::Mlir, /*exportsObjects=*/true},
    {"tflite-flatbuffer-to-mlir", "Read a .tflite file", FileFormat::TFLite,
     FileFormat::Mlir},
    {"mlir-to-tflite-flatbuffer", "Write a .tflite file", FileFormat::Mlir,
     FileFormat::TFLite},
};

/// A flag names the format, and the path still tells a GraphDef's encoding.
static FileFormat refine(FileFormat ofFlag, FileFormat ofPath) {
  return ofFlag == FileFormat::GraphDefText && ofPath == FileFormat::GraphDef
             ? ofPath
             : ofFlag;
}

int sluice::runTranslateMain(int argc, char **argv, DialectRegistry &registry) {
  InitTool initTool(argc, argv);
  cl::opt<std::string> input(cl::Positional, cl::desc("<input>"),
                             cl::init("-"));
  cl::opt<std::string> output("o", cl::desc("The output file"),
                              cl::value_desc("file"), cl::init("-"));
  cl::opt<const Translation *> chosen(
      cl::desc("The translation; by default the paths tell:"));
  for (const Translation &translation : kTranslations)
    chosen.getParser().addLiteralOption(translation.flag, &translation,
                                        translation.description);
  cl::opt<bool> allowUnregistered("allow-unregistered-dialect",
                                  cl::desc("Accept ops of unknown dialects"));
  registerAsmPrinterCLOptions();
  registerMLIRContextCLOptions();
  registerLoadOptions();
  cl::ParseCommandLineOptions(argc, argv,
                              "Converts between MLIR and model files\n");

  LoadOptions options = getLoadOptions();
  FileFormat outputFormat = getOutputFormat(output);
  if (const Translation *translation = chosen) {
    options.format = refine(translation->from, getInputFormat(input));
    options.savedModel.exportObjects = translation->exportsObjects;
    outputFormat = refine(translation->to, outputFormat);
  }

  LoadedInput loaded(input, registry, options, allowUnregistered);
  ModuleOp module = loaded.getModule();
  auto write = [&](raw_ostream &os) {
    return writeModule(module, outputFormat, os);
  };
  return module && succeeded(writeFile(output, write)) ? EXIT_SUCCESS
                                                       : EXIT_FAILURE;
}
