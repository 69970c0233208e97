//===- MlirText.h - Prepares MLIR text for the parser -----------*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_MLIRTEXT_H
#define SLUICE_PASSES_DRIVER_MLIRTEXT_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::sluice {

/// How deep brackets may nest, counting those of the aliases within them. MLIR
/// parses, verifies and prints by recursion.
inline constexpr unsigned kMaxNesting = 1000;

/// Reads a file of MLIR text or bytecode. Text loses its byte-order mark and
/// the carriage returns at the ends of its lines. Returns null after an error,
/// which nesting beyond the limit is.
std::unique_ptr<llvm::MemoryBuffer> readMlirFile(StringRef path);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_MLIRTEXT_H
