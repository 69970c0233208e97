//===- ReduceMain.cpp - The main function of sluice-reduce ----------------===//

#include "passes/reducer/ReduceMain.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "passes/driver/DiagnosticPrinter.h"
#include "passes/driver/Files.h"
#include "passes/driver/InitTool.h"
#include "passes/driver/ModelIO.h"
#include "passes/reducer/Reducer.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace mlir;
using namespace mlir::sluice;

namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

namespace {
struct Flags {
  cl::opt<std::string> input{cl::Positional, cl::Required, cl::desc("INPUT")};
  cl::list<std::string> command{cl::Positional, cl::OneOrMore,
                                cl::desc("-- COMMAND")};
  cl::opt<std::string> output{"o", cl::init("-"), cl::value_desc("file"),
                              cl::desc("Where to write the result")};
  cl::opt<std::string> match{
      "match", cl::value_desc("text"),
      cl::desc("What the command must print (default: anything)")};
  cl::opt<unsigned> timeout{
      "timeout", cl::init(60), cl::value_desc("seconds"),
      cl::desc("When to stop the command, which then counts as a crash")};
};

/// Runs the user's command on modules, in a folder for scratch files.
struct Tester {
  /// The command's exit status, which is 0 if its output does not match.
  int run(ModuleOp module) const;

  const Flags &flags;
  std::string program, folder;
};
} // namespace

int Tester::run(ModuleOp module) const {
  std::string candidate = folder + "/candidate.mlir", log = folder + "/log";
  // Weights take far less time as bytecode than as text.
  if (failed(writeFile(candidate, [&](raw_ostream &os) {
        return writeBytecodeToFile(module, os);
      })))
    return 0;
  SmallVector<StringRef> arguments(flags.command.begin(), flags.command.end());
  arguments.push_back(candidate);
  (void)fs::remove(log);
  int status = llvm::sys::ExecuteAndWait(program, arguments, std::nullopt,
                                         {{"", log, log}}, flags.timeout);
  std::unique_ptr<llvm::MemoryBuffer> printed = readFile(log);
  return printed && printed->getBuffer().contains(flags.match) ? status : 0;
}

int sluice::runReduceMain(int argc, char **argv, DialectRegistry &registry) {
  InitTool initTool(argc, argv);
  cl::HideUnrelatedOptions(ArrayRef<const cl::OptionCategory *>());
  Flags flags;
  registerLoadOptions();
  cl::ParseCommandLineOptions(
      argc, argv,
      "Shrinks a module while COMMAND, given it as its last argument, fails "
      "in the same way\n");
  llvm::ErrorOr<std::string> program =
      llvm::sys::findProgramByName(flags.command[0]);
  if (!program || !fs::can_execute(*program))
    return failed(
        reportFileError(flags.command[0], "there is no such program"));

  MLIRContext context(registry);
  auto sources = std::make_shared<llvm::SourceMgr>();
  DiagnosticPrinter printer(*sources, &context, flags.input);
  OwningOpRef<ModuleOp> module =
      loadModule(flags.input, &context, sources, getLoadOptions());
  if (!module)
    return EXIT_FAILURE;

  SmallString<128> folder;
  if (std::error_code error =
          fs::createUniqueDirectory("sluice-reduce", folder))
    return failed(reportFileError(folder, error.message()));
  llvm::scope_exit cleanUp([&] { (void)fs::remove_directories(folder); });
  // What the command leaves behind, such as reproducers, goes with the folder.
  setenv("TMPDIR", folder.c_str(), /*replace=*/1);
  Tester tester{flags, *program, std::string(folder)};
  int status = tester.run(*module);
  if (status == 0)
    return failed(reportFileError(
        flags.input, flags.match.empty()
                         ? "the command does not fail on this module"
                         : "the command does not fail with that text"));

  module = reduce(std::move(module), [&](ModuleOp candidate) {
    return tester.run(candidate) == status;
  });
  return failed(writeFile(flags.output, [&](raw_ostream &os) {
    return writeModule(*module, FileFormat::Mlir, os);
  }));
}
