//===- Carriers.cpp - The TOSA types that carry tfl's values --------------===//

#include "passes/tfl_to_tosa/Carriers.h"

#include "passes/tfl_to_tosa/TosaBuilder.h"

#include "dialects/tfl/ir/Quantized.h"
#include "utils/tensor/Elementwise.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

int64_t TFL::getUnsignedOffset(Type type) {
  std::optional<DType> dtype = getDType(type);
  return dtype == DType::U8 ? 1 << 7 : dtype == DType::U16 ? 1 << 15 : 0;
}

Type TFL::getCarrierType(Type type) {
  Type element = getElementTypeOrSelf(getExternalType(type));
  if (getUnsignedOffset(type) == 0)
    return element;
  return IntegerType::get(type.getContext(), element.getIntOrFloatBitWidth());
}

Type TFL::getExternalType(Type type) {
  std::optional<DType> dtype = getDType(type);
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor || !dtype || tensor.getElementType().isIndex())
    return type;
  auto complex = dyn_cast<ComplexType>(tensor.getElementType());
  if (!complex)
    return tensor.clone(getElementType(*dtype, type.getContext()));
  if (!tensor.hasRank())
    return tensor.clone(complex.getElementType());
  Dims dims(tensor.getShape());
  dims.push_back(2);
  return tensor.clone(dims, complex.getElementType());
}

std::optional<Tensor> TFL::getCarriedConstant(Value value) {
  auto quantized = value.getDefiningOp<QConstOp>();
  std::optional<Tensor> tensor =
      quantized ? getStoredValues(quantized) : getConstant(value);
  if (!tensor || !isa<TensorType>(value.getType()) ||
      tensor->getDType() == DType::String)
    return std::nullopt;
  DType dtype = tensor->getDType();
  if (isComplex(dtype))
    return kernels::bitcast(std::nullopt, *tensor,
                            dtype == DType::C64 ? DType::F32 : DType::F64);
  int64_t offset = getUnsignedOffset(value.getType());
  if (offset == 0)
    return tensor;
  return kernels::convert(
      std::nullopt,
      kernels::apply(std::nullopt, kernels::Binary::Xor, *tensor, offset),
      dtype == DType::U8 ? DType::I8 : DType::I16);
}

Type TFL::getCarrierTensorType(Type type) {
  return Shape::of(getExternalType(type)).toType(getCarrierType(type));
}

static bool isNarrowInteger(Type element) {
  return element.isInteger(8) || element.isInteger(16);
}

Value TosaBuilder::widen(Value carrier, Type type) {
  if (!isNarrowInteger(getElementTypeOrSelf(carrier)))
    return carrier;
  Value wide = cast(carrier, builder.getI32Type());
  int64_t offset = getUnsignedOffset(type);
  return offset == 0 ? wide : add(wide, offset);
}

Value TosaBuilder::narrow(Value value, Type type) {
  Type carrier = getCarrierType(type);
  int64_t offset = getUnsignedOffset(type);
  if (offset != 0 && getElementTypeOrSelf(value) != carrier)
    value = sub(value, offset);
  return cast(value, carrier);
}

/// Multiplies by one, so that only the zero points take effect.
static TosaBuilder::Rescaling getOffsetRescaling(int64_t inputZeroPoint,
                                                 int64_t outputZeroPoint) {
  auto rescaling = TosaBuilder::Rescaling::byShift(0);
  rescaling.inputZeroPoint = inputZeroPoint;
  rescaling.outputZeroPoint = outputZeroPoint;
  return rescaling;
}

Value TosaBuilder::toExternal(Value carrier, Type type) {
  int64_t offset = getUnsignedOffset(type);
  if (offset == 0)
    return carrier;
  return rescale(carrier, getElementTypeOrSelf(getExternalType(type)),
                 getOffsetRescaling(0, -offset));
}

Value TosaBuilder::fromExternal(Value value) {
  int64_t offset = getUnsignedOffset(value.getType());
  if (offset == 0)
    return value;
  return rescale(value, getCarrierType(value.getType()),
                 getOffsetRescaling(-offset, 0));
}
