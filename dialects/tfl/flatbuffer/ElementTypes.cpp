//===- ElementTypes.cpp - The element types of a .tflite file -------------===//

#include "dialects/tfl/flatbuffer/ElementTypes.h"

#include "dialects/tfl/flatbuffer/FlatBuffer.h"
#include "dialects/tfl/ir/TFLOps.h"

using namespace mlir;
using namespace mlir::TFL;

Type TFL::readElementType(schema::TensorType type, MLIRContext *context) {
  Builder builder(context);
  switch (type) {
  case schema::TensorType::FLOAT16:
    return builder.getF16Type();
  case schema::TensorType::BFLOAT16:
    return builder.getBF16Type();
  case schema::TensorType::FLOAT32:
    return builder.getF32Type();
  case schema::TensorType::FLOAT64:
    return builder.getF64Type();
  case schema::TensorType::BOOL:
    return builder.getI1Type();
  case schema::TensorType::INT2:
    return builder.getI2Type();
  case schema::TensorType::INT4:
    return builder.getI4Type();
  case schema::TensorType::INT8:
    return builder.getI8Type();
  case schema::TensorType::INT16:
    return builder.getI16Type();
  case schema::TensorType::INT32:
    return builder.getI32Type();
  case schema::TensorType::INT64:
    return builder.getI64Type();
  case schema::TensorType::UINT8:
    return builder.getIntegerType(8, /*isSigned=*/false);
  case schema::TensorType::UINT16:
    return builder.getIntegerType(16, /*isSigned=*/false);
  case schema::TensorType::UINT32:
    return builder.getIntegerType(32, /*isSigned=*/false);
  case schema::TensorType::UINT64:
    return builder.getIntegerType(64, /*isSigned=*/false);
  case schema::TensorType::COMPLEX64:
    return ComplexType::get(builder.getF32Type());
  case schema::TensorType::COMPLEX128:
    return ComplexType::get(builder.getF64Type());
  case schema::TensorType::STRING:
    return tf_type::StringType::get(context);
  case schema::TensorType::RESOURCE:
    return tf_type::ResourceType::get(context);
  case schema::TensorType::VARIANT:
    return tf_type::VariantType::get(context);
  }
  return {};
}

Type TFL::getStoredType(Type type) {
  type = tf_type::dropRefAndSubtypes(getElementTypeOrSelf(type));
  auto getInteger = [&](unsigned width, bool isSigned) {
    return IntegerType::get(type.getContext(), width,
                            isSigned ? IntegerType::Signless
                                     : IntegerType::Unsigned);
  };
  if (auto calibrated = dyn_cast<quant::CalibratedQuantizedType>(type))
    return calibrated.getExpressedType();
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return getInteger(quantized.getStorageTypeIntegralWidth(),
                      quantized.isSigned());
  if (isa<tf_type::Quint8Type>(type))
    return getInteger(8, /*isSigned=*/false);
  return type;
}

std::optional<schema::TensorType> TFL::writeElementType(Type type) {
  type = getStoredType(type);
  for (schema::TensorType code : schema::EnumValuesTensorType())
    if (readElementType(code, type.getContext()) == type)
      return code;
  return std::nullopt;
}

std::optional<int> TFL::getTensorTypeCode(Type type) {
  std::optional<schema::TensorType> code = writeElementType(type);
  return code ? std::optional(int(*code)) : std::nullopt;
}
