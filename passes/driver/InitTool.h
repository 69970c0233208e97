//===- InitTool.h - What each tool does first -------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_INITTOOL_H
#define SLUICE_PASSES_DRIVER_INITTOOL_H

#include "llvm/Support/InitLLVM.h"

namespace mlir::sluice {

/// Also makes a lack of memory an error with exit status 1, and not a crash.
struct InitTool : llvm::InitLLVM {
  InitTool(int &argc, char **&argv);
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_INITTOOL_H
