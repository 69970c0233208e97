//===- Zip.h - The archive at the end of a .tflite file ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_ZIP_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_ZIP_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::TFL {

/// The zip archive at the end of `file` as a file of its own; empty if there is
/// none.
std::string extractAppendedZip(StringRef file);

/// `zip` with all its offsets moved by `distance`.
std::string moveZip(StringRef zip, int64_t distance);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_ZIP_H
