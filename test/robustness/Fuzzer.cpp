//===- Fuzzer.cpp - Feeds libFuzzer's inputs to a reader ------------------===//
//
// sluice-fuzzer --file=FILE [--model=FOLDER] [libFuzzer's arguments]
//
// Each input is stored as FILE, whose extension tells the reader. If FILE is a
// part of the SavedModel FOLDER, that is read. What is read is then written.
//
//===----------------------------------------------------------------------===//

#include "mlir/Parser/Parser.h"
#include "passes/Registration.h"
#include "passes/driver/Files.h"
#include "passes/driver/ModelIO.h"
#include "test/robustness/Mutations.h"
#include "utils/tensor/Npy.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::sluice;

/// A context never frees an attribute, and is slow to make.
constexpr unsigned kInputsPerContext = 2000;

static StringRef file, model;

static void store(StringRef path, StringRef bytes) {
  // A file system may flush a file that is overwritten.
  (void)llvm::sys::fs::remove(path);
  std::error_code error;
  llvm::raw_fd_ostream(path, error) << bytes;
}

static MLIRContext *getContext() {
  static MLIRContext *context = nullptr;
  static unsigned numUses = 0;
  if (numUses++ % kInputsPerContext == 0) {
    delete context;
    DialectRegistry registry;
    sluice::registerAllDialects(registry);
    context = new MLIRContext(registry, MLIRContext::Threading::DISABLED);
    context->printOpOnDiagnostic(false);
    context->getDiagEngine().registerHandler([](Diagnostic &) {});
  }
  return context;
}

/// What a custom printer prints, the parser must read.
static void checkSyntax(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module.print(os, OpPrintingFlags().assumeVerified());
  ScopedDiagnosticHandler handler(module.getContext(), [&](Diagnostic &error) {
    llvm::errs() << text << error.getLocation() << ": " << error << '\n';
  });
  if (!parseSourceString<ModuleOp>(text, module.getContext()))
    abort();
}

static void readAndWrite(StringRef path, bool upgradesGraphs) {
  MLIRContext *context = getContext();
  if (path.ends_with(".npy")) {
    if (FailureOr<Tensor> tensor = readNpy(path, context); succeeded(tensor))
      writeNpy(*tensor, llvm::nulls());
    return;
  }
  LoadOptions options;
  options.graphDef.upgradeLegacy = upgradesGraphs;
  OwningOpRef<ModuleOp> module =
      loadModule(path, context, std::make_shared<llvm::SourceMgr>(), options);
  if (!module)
    return;
  if (getInputFormat(path) == FileFormat::Mlir)
    checkSyntax(*module);
  else
    (void)writeModule(*module, getOutputFormat(path), llvm::nulls());
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  for (StringRef argument : ArrayRef(*argv, *argc)) {
    if (argument.consume_front("--file="))
      file = argument;
    else if (argument.consume_front("--model="))
      model = argument;
  }
  if (!model.empty()) {
    std::string index = (model + "/variables/variables.index").str();
    if (std::unique_ptr<llvm::MemoryBuffer> original = readFile(index))
      store(index, clearChecksums(original->getBuffer()));
  }
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  Random random(seed);
  auto *mutate = mutateInPlace;
  if (file.ends_with(".mlir") || file.ends_with(".pbtxt"))
    mutate = mutateText;
  if (file.ends_with(".index"))
    mutate = mutateIndex;
  else if (random() % 8 == 0)
    return LLVMFuzzerMutate(data, size, maxSize);
  return mutate(llvm::toStringRef({data, size}), random)
      .copy(reinterpret_cast<char *>(data), maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // A few bytes can ask for a tensor that is within the limit, but slow to
  // fill.
  AllocationLimit limit(1 << 24);
  store(file, llvm::toStringRef({data, size}));
  readAndWrite(model.empty() ? file : model, /*upgradesGraphs=*/size % 2);
  return 0;
}
// NOLINTEND(readability-identifier-naming)
