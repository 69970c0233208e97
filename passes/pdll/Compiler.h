//===- Compiler.h - Compiles PDLL at run time -------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_PDLL_COMPILER_H
#define SLUICE_PASSES_PDLL_COMPILER_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::sluice {

/// Runs mlir-pdll on `file`, whose parser Debian ships in no library. Includes
/// are searched beside the file, in `includeFolders`, and among the .td files
/// of Sluice and MLIR. Returns the PDL as text.
FailureOr<std::string> compilePdll(StringRef file,
                                   ArrayRef<std::string> includeFolders,
                                   MLIRContext *context);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_PDLL_COMPILER_H
