//===- DataType.h - TensorFlow's data types ---------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_DATATYPE_H
#define SLUICE_DIALECTS_TF_IR_DATATYPE_H

#include "mlir/IR/Types.h"

namespace mlir::tf_type {

/// The values are those of TensorFlow's `DataType`, in which a reference is its
/// type plus `kRefDataTypeOffset`.
enum class DataType : uint8_t {
  Invalid = 0,
  Float = 1,
  Double = 2,
  Int32 = 3,
  UInt8 = 4,
  Int16 = 5,
  Int8 = 6,
  String = 7,
  Complex64 = 8,
  Int64 = 9,
  Bool = 10,
  QInt8 = 11,
  QUInt8 = 12,
  QInt32 = 13,
  BFloat16 = 14,
  QInt16 = 15,
  QUInt16 = 16,
  UInt16 = 17,
  Complex128 = 18,
  Half = 19,
  Resource = 20,
  Variant = 21,
  UInt32 = 22,
  UInt64 = 23,
  Float8E5M2 = 24,
  Float8E4M3FN = 25,
  Float8E4M3FNUZ = 26,
  Float8E4M3B11FNUZ = 27,
  Float8E5M2FNUZ = 28,
  Int4 = 29,
  UInt4 = 30,
};

inline constexpr int kNumDataTypes = 31;
inline constexpr int kRefDataTypeOffset = 100;

/// The data type of `elementType` or of what it refers to; `Invalid` if
/// TensorFlow has none.
DataType getDataType(Type elementType);

/// The element type for `dataType`; null if it is invalid.
Type getElementType(DataType dataType, MLIRContext *context);

/// Whether `type` is a tensor whose data type has its bit set in `dataTypes`.
bool isTensorOf(Type type, uint64_t dataTypes);

} // namespace mlir::tf_type

#endif // SLUICE_DIALECTS_TF_IR_DATATYPE_H
