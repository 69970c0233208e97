//===- Schema.h - The schema, with LLVM's strings and arrays ----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_SCHEMA_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_SCHEMA_H

#include "dialects/tfl/flatbuffer/Schema_generated.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::TFL {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

/// The tensor number of an absent operand.
inline constexpr int32_t kNoTensor = -1;

// A field that is missing reads as empty.

template <typename T>
ArrayRef<T> toArray(const flatbuffers::Vector<T> *vector) {
  return vector ? ArrayRef<T>(vector->data(), vector->size()) : ArrayRef<T>();
}

template <typename T>
SmallVector<const T *> toTables(const flatbuffers::Vector<Offset<T>> *vector) {
  SmallVector<const T *> tables;
  for (unsigned index = 0; vector && index < vector->size(); ++index)
    tables.push_back(vector->Get(index));
  return tables;
}

inline StringRef toString(const flatbuffers::String *string) {
  return string ? StringRef(string->data(), string->size()) : StringRef();
}

inline Offset<flatbuffers::String> writeString(FlatBufferBuilder &builder,
                                               StringRef string) {
  return builder.CreateString(string.data(), string.size());
}

template <typename T>
Offset<flatbuffers::Vector<T>> writeVector(FlatBufferBuilder &builder,
                                           ArrayRef<T> values) {
  return builder.CreateVector(values.data(), values.size());
}

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_SCHEMA_H
