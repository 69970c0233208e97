//===- DataType.cpp - TensorFlow's data types -----------------------------===//

#include "dialects/tf/ir/DataType.h"

#include "dialects/tf/ir/TFTypes.h"

using namespace mlir;
using namespace mlir::tf_type;
using enum DataType;

namespace {
struct IntegerDataType {
  DataType dataType;
  unsigned width;
  IntegerType::SignednessSemantics signedness = IntegerType::Signless;
};

/// A data type whose MLIR type has no parameters.
struct PlainDataType {
  DataType dataType;
  TypeID (*getTypeID)();
  Type (*get)(MLIRContext *);
};
} // namespace

template <typename T>
static constexpr PlainDataType plain(DataType dataType) {
  return {dataType, &TypeID::get<T>,
          [](MLIRContext *context) -> Type { return T::get(context); }};
}

static constexpr IntegerDataType kIntegerDataTypes[] = {
    {Int32, 32},
    {Int64, 64},
    {Bool, 1},
    {Int8, 8},
    {Int16, 16},
    {Int4, 4},
    {UInt8, 8, IntegerType::Unsigned},
    {UInt16, 16, IntegerType::Unsigned},
    {UInt32, 32, IntegerType::Unsigned},
    {UInt64, 64, IntegerType::Unsigned},
    {UInt4, 4, IntegerType::Unsigned}};

static constexpr PlainDataType kPlainDataTypes[] = {
    plain<Float32Type>(Float),
    plain<ResourceType>(Resource),
    plain<VariantType>(Variant),
    plain<StringType>(String),
    plain<Float64Type>(Double),
    plain<Float16Type>(Half),
    plain<BFloat16Type>(BFloat16),
    plain<Qint8Type>(QInt8),
    plain<Qint16Type>(QInt16),
    plain<Qint32Type>(QInt32),
    plain<Quint8Type>(QUInt8),
    plain<Quint16Type>(QUInt16),
    plain<Float8E5M2Type>(Float8E5M2),
    plain<Float8E4M3FNType>(Float8E4M3FN),
    plain<Float8E4M3FNUZType>(Float8E4M3FNUZ),
    plain<Float8E4M3B11FNUZType>(Float8E4M3B11FNUZ),
    plain<Float8E5M2FNUZType>(Float8E5M2FNUZ)};

DataType tf_type::getDataType(Type elementType) {
  if (auto integer = dyn_cast<IntegerType>(elementType)) {
    for (const IntegerDataType &entry : kIntegerDataTypes)
      if (entry.width == integer.getWidth() &&
          entry.signedness == integer.getSignedness())
        return entry.dataType;
    return Invalid;
  }
  TypeID typeID = elementType.getTypeID();
  for (const PlainDataType &entry : kPlainDataTypes)
    if (entry.getTypeID() == typeID)
      return entry.dataType;
  if (auto ref = dyn_cast<TensorFlowRefType>(elementType))
    return getDataType(ref.getReferencedType());
  if (auto complex = dyn_cast<ComplexType>(elementType)) {
    if (complex.getElementType().isF32())
      return Complex64;
    if (complex.getElementType().isF64())
      return Complex128;
  }
  return Invalid;
}

Type tf_type::getElementType(DataType dataType, MLIRContext *context) {
  for (const PlainDataType &entry : kPlainDataTypes)
    if (entry.dataType == dataType)
      return entry.get(context);
  for (const IntegerDataType &entry : kIntegerDataTypes)
    if (entry.dataType == dataType)
      return IntegerType::get(context, entry.width, entry.signedness);
  if (dataType == Complex64)
    return ComplexType::get(Float32Type::get(context));
  if (dataType == Complex128)
    return ComplexType::get(Float64Type::get(context));
  return {};
}

bool tf_type::isTensorOf(Type type, uint64_t dataTypes) {
  Type elementType;
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    elementType = ranked.getElementType();
  else if (auto unranked = dyn_cast<UnrankedTensorType>(type))
    elementType = unranked.getElementType();
  else
    return false;
  return (dataTypes >> static_cast<int>(getDataType(elementType))) & 1;
}
