//===- FlatBuffer.h - Reading and writing .tflite files ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_FLATBUFFER_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_FLATBUFFER_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::TFL {

/// Reads a model; null after an error. Large constants stay in `file`.
OwningOpRef<ModuleOp> readFlatBuffer(std::shared_ptr<llvm::MemoryBuffer> file,
                                     MLIRContext *context);

/// The number by which a file names the element type `type`, if it has one.
std::optional<int> getTensorTypeCode(Type type);

/// Writes `module`, which may hold only tfl ops, constants and statistics.
/// Nothing is written after an error.
LogicalResult writeFlatBuffer(ModuleOp module, raw_ostream &os);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_FLATBUFFER_H
