//===- ElementTypes.h - The element types of a .tflite file -----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_ELEMENTTYPES_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_ELEMENTTYPES_H

#include "dialects/tfl/flatbuffer/Schema.h"
#include "mlir/IR/Types.h"

namespace mlir::TFL {

/// Null for a number that is no type.
Type readElementType(schema::TensorType type, MLIRContext *context);

/// The type of what a tensor of `type` stores.
Type getStoredType(Type type);

/// How a file names that type, if it can.
std::optional<schema::TensorType> writeElementType(Type type);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_ELEMENTTYPES_H
