//===- InitTool.cpp - What each tool does first ---------------------------===//

#include "passes/driver/InitTool.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

mlir::sluice::InitTool::InitTool(int &argc, char **&argv)
    : InitLLVM(argc, argv) {
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    llvm::errs() << "error: out of memory\n";
    // This removes unfinished output files.
    llvm::sys::RunInterruptHandlers();
    std::_Exit(EXIT_FAILURE);
  });
}
