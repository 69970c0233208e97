//===- InitTool.cpp - What each tool does first ---------------------------===//

#include "passes/driver/InitTool.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

mlir::sluice::InitTool::InitTool(int &argc, char **&argv)
    : InitLLVM(argc, argv), arguments(argv, argv + argc) {
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    llvm::errs() << "error: out of memory\n";
    // This removes unfinished output files.
    llvm::sys::RunInterruptHandlers();
    std::_Exit(EXIT_FAILURE);
  });

  // LLVM's parser would free these words while MLIR still points at the options
  // of passes. A file that cannot be expanded is left for that parser to
  // report.
  llvm::consumeError(
      llvm::cl::ExpansionContext(words, llvm::cl::TokenizeGNUCommandLine)
          .expandResponseFiles(arguments));
  argc = arguments.size();
  arguments.push_back(nullptr);
  argv = const_cast<char **>(arguments.data());
}
