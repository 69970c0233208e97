//===- Files.h - Reads and writes a tool's files ----------------*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_FILES_H
#define SLUICE_PASSES_DRIVER_FILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::sluice {

/// Prints an error about a file as a whole, for which no context is needed.
LogicalResult reportFileError(StringRef path, const Twine &message);

/// Maps the file `path`, or reads the standard input for "-". Returns null
/// after an error.
std::unique_ptr<llvm::MemoryBuffer> readFile(StringRef path);

/// Lets `write` fill the file `path`, or the standard output for "-". A file
/// that exists is replaced only once all is written.
LogicalResult writeFile(StringRef path,
                        function_ref<LogicalResult(raw_ostream &)> write);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_FILES_H
