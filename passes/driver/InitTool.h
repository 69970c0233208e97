//===- InitTool.h - What each tool does first -------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_INITTOOL_H
#define SLUICE_PASSES_DRIVER_INITTOOL_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/InitLLVM.h"

namespace mlir::sluice {

/// Also makes a lack of memory an error with exit status 1, and not a crash,
/// and replaces each argument `@file` by the words in that file.
class InitTool : llvm::InitLLVM {
public:
  InitTool(int &argc, char **&argv);

private:
  llvm::BumpPtrAllocator words;
  llvm::SmallVector<const char *> arguments;
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_INITTOOL_H
