//===- RunMain.cpp - The main function of sluice-run ----------------------===//

#include "passes/driver/RunMain.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/TFTypes.h"
#include "mlir/IR/AsmState.h"
#include "passes/driver/Files.h"
#include "passes/driver/InitTool.h"
#include "passes/driver/LoadedInput.h"
#include "passes/interpreter/Program.h"
#include "utils/tensor/Npy.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::sluice;
namespace cl = llvm::cl;

namespace {
struct Flags {
  cl::OptionCategory category{"Options for running"};
  cl::opt<std::string> program{cl::Positional, cl::Required, cl::cat(category),
                               cl::desc("<MLIR file or model>")};
  cl::opt<std::string> function{
      "function", cl::cat(category), cl::value_desc("name"),
      cl::desc("The function or signature to call (default: main, "
               "serving_default or the only public one)")};
  cl::list<std::string> inputs{"input", cl::cat(category),
                               cl::value_desc("file.npy"),
                               cl::desc("The value of the next input")};
  cl::opt<unsigned> repeat{
      "repeat", cl::init(1), cl::cat(category),
      cl::desc("How many calls to make; they share their state, and the last "
               "gives the outputs")};
  cl::opt<std::string> outputFolder{
      "output-dir", cl::cat(category), cl::value_desc("folder"),
      cl::desc("Writes output_0.npy, ... there instead of printing")};
};
} // namespace

static void print(const Tensor &tensor, MLIRContext *context) {
  Type element;
  if (tensor.getDType() == DType::String) {
    context->loadDialect<tf_type::TFTypeDialect>();
    element = tf_type::StringType::get(context);
  }
  DenseElementsAttr attribute = getDenseAttribute(tensor, context, element);
  AsmState state(context, OpPrintingFlags().printLargeElementsAttrWithHex(-1));
  attribute.print(llvm::outs(), state);
  llvm::outs() << '\n';
}

static LogicalResult writeOutputs(ArrayRef<Tensor> outputs, StringRef folder) {
  if (std::error_code error = llvm::sys::fs::create_directories(folder))
    return reportFileError(folder, error.message());
  for (size_t index = 0; index < outputs.size(); ++index) {
    SmallString<128> path(folder);
    llvm::sys::path::append(path, "output_" + Twine(index) + ".npy");
    if (failed(writeFile(path, [&](raw_ostream &os) {
          writeNpy(outputs[index], os);
          return success();
        })))
      return failure();
  }
  return success();
}

static FailureOr<SmallVector<Tensor>> run(ModuleOp module, const Flags &flags) {
  FailureOr<EntryPoint> entry = findEntryPoint(module, flags.function);
  if (failed(entry))
    return failure();
  FailureOr<SmallVector<Tensor>> tensors = readInputs(*entry, flags.inputs);
  Program program(module, getAssetFolder(flags.program));
  if (failed(tensors) || failed(program.initialize()))
    return failure();
  RuntimeValues inputs;
  for (auto [index, tensor] : llvm::enumerate(*tensors))
    inputs.push_back(makeInput(entry->getInputType(index), tensor));

  FailureOr<RuntimeValues> values;
  for (unsigned call = 0; call < flags.repeat; ++call)
    if (failed(values = program.call(*entry, inputs)))
      return failure();
  SmallVector<Tensor> outputs;
  for (auto [index, value] : llvm::enumerate(*values)) {
    if (!value.getTensor())
      return emitError(entry->function.getLoc())
             << entry->describeOutput(index) << " of '" << entry->name
             << "' is "
             << (value ? value.getHandle()->getDescription() : "absent")
             << ", which has no value to write";
    outputs.push_back(*value.getTensor());
  }
  return outputs;
}

int sluice::runRunMain(int argc, char **argv, DialectRegistry &registry) {
  InitTool initTool(argc, argv);
  cl::HideUnrelatedOptions(ArrayRef<const cl::OptionCategory *>());
  Flags flags;
  registerLoadOptions();
  cl::ParseCommandLineOptions(argc, argv,
                              "Runs a function of an MLIR module or a model\n");
  if (flags.repeat == 0) {
    flags.repeat.error("must be at least 1");
    return EXIT_FAILURE;
  }
  LoadOptions options = getLoadOptions();
  tf_executor::GraphDefOptions &graph = options.graphDef;
  graph.pruneUnusedNodes = graph.upgradeLegacy = true;
  FileFormat format = getInputFormat(flags.program);
  if ((format == FileFormat::GraphDef || format == FileFormat::GraphDefText) &&
      graph.outputs.empty() && graph.controlOutputs.empty() &&
      !graph.graphAsFunction)
    return failed(reportFileError(
        flags.program,
        "a graph does not say what it computes; name its tensors with "
        "--tf-input-arrays and --tf-output-arrays"));

  LoadedInput input(flags.program, registry, options);
  ModuleOp module = input.getModule();
  if (!module)
    return EXIT_FAILURE;
  FailureOr<SmallVector<Tensor>> outputs = run(module, flags);
  if (failed(outputs))
    return EXIT_FAILURE;
  if (!flags.outputFolder.empty())
    return failed(writeOutputs(*outputs, flags.outputFolder));
  for (const Tensor &output : *outputs)
    print(output, module.getContext());
  return EXIT_SUCCESS;
}
