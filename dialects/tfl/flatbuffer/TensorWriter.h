//===- TensorWriter.h - Writing types and constants -------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_TENSORWRITER_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_TENSORWRITER_H

#include "dialects/tfl/flatbuffer/Schema.h"
#include "dialects/tfl/ir/Builders.h"

namespace mlir::TFL {

/// The bytes that the file holds for `value`.
FailureOr<Tensor> encodeConstant(Location loc, ElementsAttr value,
                                 Type elements);

/// A tensor of a subgraph that is being written.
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

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_TENSORWRITER_H
