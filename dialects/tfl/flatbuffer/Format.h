//===- Format.h - What the reader and the writer share ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_FORMAT_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_FORMAT_H

#include "dialects/tf/utils/ModelAttributes.h"
#include "dialects/tfl/flatbuffer/Schema_generated.h"
#include "dialects/tfl/ir/Builders.h"

namespace mlir::TFL {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

// The attributes that hold what a file says besides its ops.
inline constexpr StringLiteral kDescriptionAttr = "tfl.description";
inline constexpr StringLiteral kMetadataAttr = "tfl.metadata";
inline constexpr StringLiteral kAssociatedFilesAttr = "tfl.associated_files";
inline constexpr StringLiteral kIsVariableAttr = "tfl.is_variable";
inline constexpr StringLiteral kScaleAttr = "tfl.scale";
inline constexpr StringLiteral kZeroPointAttr = "tfl.zero_point";
inline constexpr StringLiteral kVersionAttr = "tfl.version";
inline constexpr StringLiteral kDefaultShapeAttr = "tfl.default_shape";
inline constexpr StringLiteral kInputOrderAttr = "tfl.input_order";
inline constexpr StringLiteral kOutputOrderAttr = "tfl.output_order";
using TF::kEntryFunctionAttr;
using tf_saved_model::kExportedNamesAttr;
using tf_saved_model::kIndexPathAttr;

/// The attributes of an LSTM that hold its intermediate tensors, in order.
inline constexpr StringLiteral kIntermediateAttrs[] = {
    "input_to_input_intermediate", "input_to_forget_intermediate",
    "input_to_cell_intermediate", "input_to_output_intermediate",
    "effective_hidden_scale_intermediate"};

/// The metadata that marks a file whose buffers are addressed by offsets.
inline constexpr StringLiteral kBufferLocation = "buffer_location";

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

//===----------------------------------------------------------------------===//
// Tensors.cpp
//===----------------------------------------------------------------------===//

/// Null for a number that is no type.
Type readElementType(schema::TensorType type, MLIRContext *context);
std::optional<schema::TensorType> writeElementType(Type type);

/// The type of `tensor`, whose buffer holds `data`.
FailureOr<TensorType> readTensorType(Location loc, const schema::Tensor &tensor,
                                     StringRef data);

/// The constant op for `tensor`. `data` lives as long as `owner`.
FailureOr<Value> readConstant(OpBuilder &builder, Location loc,
                              const schema::Tensor &tensor, TensorType type,
                              StringRef data,
                              const std::shared_ptr<const void> &owner);

/// The bytes that the file holds for `value`.
FailureOr<Tensor> encodeConstant(Location loc, ElementsAttr value,
                                 Type elements);

struct TensorRecord {
  TensorType type;
  std::string name;
  uint32_t buffer = 0;
  bool isVariable = false;
  /// The sizes to start with, where `type` has dynamic ones.
  DenseI32ArrayAttr defaultShape;
  SparsityParameterAttr sparsity;
  /// What no type holds: recorded ranges, and the quantization of floats and of
  /// 64-bit integers.
  SmallVector<float> min, max, scales;
  int64_t zeroPoint = 0;
};

FailureOr<Offset<schema::Tensor>> writeTensor(FlatBufferBuilder &builder,
                                              Location loc,
                                              const TensorRecord &record);

//===----------------------------------------------------------------------===//
// Options.cpp
//===----------------------------------------------------------------------===//

std::optional<schema::BuiltinOperator> lookupBuiltin(StringRef name);

/// Adds the options of `source` to `state` as attributes, with the defaults of
/// the table `expected` if it has none. `subgraphs` are the functions' names.
LogicalResult readOptions(const schema::Operator &source, StringRef expected,
                          ArrayRef<StringAttr> subgraphs,
                          OperationState &state);

struct WrittenOptions {
  schema::BuiltinOptions kind = schema::BuiltinOptions::NONE;
  schema::BuiltinOptions2 kind2 = schema::BuiltinOptions2::NONE;
  Offset<void> table, table2;
};

/// Writes `attributes`, which are those of `op`, as its table of options.
FailureOr<WrittenOptions>
writeOptions(FlatBufferBuilder &builder, Operation *op,
             const NamedAttrList &attributes,
             function_ref<std::optional<int>(StringRef)> findSubgraph);

//===----------------------------------------------------------------------===//
// Versions.cpp and Container.cpp
//===----------------------------------------------------------------------===//

/// The lowest version of `builtin` whose kernel runs `op` correctly.
int getOperatorVersion(schema::BuiltinOperator builtin, Operation *op);

/// The zip archive at the end of `file` as a file of its own; empty if there is
/// none.
std::string extractAppendedZip(StringRef file);

/// The distinct buffers of a file that is being written. Their bytes never
/// enter the FlatBuffer builder: they follow it in the file.
class BufferPool {
public:
  /// The number of a buffer that holds `bytes`.
  uint32_t add(const Tensor &bytes);
  /// The same for metadata, which runtimes read only from within the
  /// FlatBuffer. All tensors must have been added.
  uint32_t addMetadata(StringRef bytes);

  /// Whether 32-bit offsets can reach all buffers, after `headerBytes`.
  bool fitsInline(size_t headerBytes) const;

  /// Writes a table for each buffer, whose place is left open.
  Offset<flatbuffers::Vector<Offset<schema::Buffer>>>
  writeTables(FlatBufferBuilder &builder, bool useOffsets) const;

  /// Fills the places in, and writes the finished `builder`, the buffers and
  /// the archive `zip`.
  void writeFile(FlatBufferBuilder &builder, bool useOffsets, StringRef zip,
                 raw_ostream &os) const;

private:
  /// Buffer 0 is empty, and stands for all tensors without data.
  std::vector<Tensor> buffers{Tensor()};
  SmallVector<StringRef> metadata;
  DenseMap<std::pair<size_t, uint64_t>, uint32_t> byPrefix, byContents;
  size_t totalBytes = 0;
};

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_FORMAT_H
