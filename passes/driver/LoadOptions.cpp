//===- LoadOptions.cpp - The flags of the readers -------------------------===//

#include "passes/driver/ModelIO.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ManagedStatic.h"

using namespace mlir;
using namespace mlir::sluice;
namespace cl = llvm::cl;

namespace {
/// The names are those of TensorFlow's tf-mlir-translate.
struct Flags {
  using List = cl::list<std::string>;

  cl::OptionCategory category{"Options for reading models"};
  List tags{"tf-savedmodel-tags", cl::CommaSeparated, cl::cat(category),
            cl::desc("The tags of the SavedModel's graph to read")};
  List exportedNames{
      "tf-savedmodel-exported-names", cl::CommaSeparated, cl::cat(category),
      cl::desc("The signatures or functions of the SavedModel to read")};

  List inputs{"tf-input-arrays", cl::CommaSeparated, cl::cat(category),
              cl::desc("The tensors of the graph to feed")};
  List inputTypes{"tf-input-data-types", cl::CommaSeparated, cl::cat(category),
                  cl::desc("Their data types, such as DT_FLOAT,DT_INT32")};
  cl::opt<std::string> inputShapes{
      "tf-input-shapes", cl::cat(category),
      cl::desc("Their shapes, such as 1,28,28:?,10")};
  List outputs{"tf-output-arrays", cl::CommaSeparated, cl::cat(category),
               cl::desc("The tensors of the graph to fetch")};
  List controlOutputs{"tf-control-output-arrays", cl::CommaSeparated,
                      cl::cat(category),
                      cl::desc("The nodes of the graph that must run")};
  cl::opt<bool> prune{"tf-prune-unused-nodes", cl::cat(category),
                      cl::desc("Leave out the nodes that no output needs")};
  cl::opt<bool> asFunction{
      "tf-graph-as-function", cl::cat(category),
      cl::desc("Take inputs and outputs from the _Arg and _Retval nodes")};
  cl::opt<bool> upgradeLegacy{
      "tf-upgrade-legacy", cl::cat(category),
      cl::desc("Turn TensorFlow 1 control flow into If and While")};
  cl::opt<bool> legacyInputs{
      "tf-convert-legacy-fed-inputs", cl::Hidden,
      cl::desc("Has no effect: such inputs are always placeholders")};
  cl::opt<bool> inferShapes{
      "tf-enable-shape-inference-on-import", cl::cat(category),
      cl::desc("Infer the shapes that the model does not record")};

  List customOps{"tf-extra-opdefs", cl::cat(category),
                 cl::desc("The OpDef of a custom op, or an OpList, as text")};
  cl::alias customOpsAlias{"tf-custom-opdefs", cl::aliasopt(customOps),
                           cl::desc("The same as --tf-extra-opdefs")};
  List customOpFiles{"tf-extra-opdefs-file", cl::cat(category),
                     cl::desc("A file that holds such a text")};
};
} // namespace

static llvm::ManagedStatic<Flags> flags;

void sluice::registerLoadOptions() { *flags; }

/// An empty value of a flag lists nothing.
static std::vector<std::string> getNames(const Flags::List &list) {
  std::vector<std::string> names(list.begin(), list.end());
  llvm::erase(names, "");
  return names;
}

LoadOptions sluice::getLoadOptions() {
  LoadOptions options;
  options.savedModel = {getNames(flags->tags), getNames(flags->exportedNames)};
  options.graphDef = {.inputs = getNames(flags->inputs),
                      .inputTypes = flags->inputTypes,
                      .outputs = getNames(flags->outputs),
                      .controlOutputs = getNames(flags->controlOutputs),
                      .pruneUnusedNodes = flags->prune,
                      .graphAsFunction = flags->asFunction,
                      .upgradeLegacy = flags->upgradeLegacy};
  if (getNames(flags->inputTypes).empty())
    options.graphDef.inputTypes.clear();
  // An empty shape is a scalar's, so an empty list can only be one input's.
  if (!flags->inputShapes.empty() || (flags->inputShapes.getNumOccurrences() &&
                                      options.graphDef.inputs.size() == 1))
    for (StringRef shape : llvm::split(flags->inputShapes, ':'))
      options.graphDef.inputShapes.push_back(shape.str());
  options.inferShapes = flags->inferShapes;
  options.customOps = flags->customOps;
  options.customOpFiles = flags->customOpFiles;
  return options;
}
