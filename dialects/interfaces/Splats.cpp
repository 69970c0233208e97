//===- Splats.cpp - Constants of one number -------------------------------===//

#include "dialects/interfaces/Splats.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

DenseElementsAttr sluice::createSplatAttribute(ShapedType type, double value) {
  Type element = type.getElementType();
  if (auto complex = dyn_cast<ComplexType>(element)) {
    auto getPart = [&](double part) {
      return FloatAttr::get(complex.getElementType(), part).getValue();
    };
    return DenseElementsAttr::get(type,
                                  std::complex(getPart(value), getPart(0)));
  }
  Attribute scalar = isa<FloatType>(element)
                         ? Attribute(FloatAttr::get(element, value))
                         : IntegerAttr::get(element, int64_t(value));
  return DenseElementsAttr::get(type, scalar);
}

std::optional<double> sluice::getSplatNumber(Attribute attribute) {
  auto splat = dyn_cast_if_present<SplatElementsAttr>(attribute);
  if (!splat)
    return std::nullopt;
  Type type = splat.getElementType();
  if (isa<FloatType>(type))
    return FloatAttr::getValueAsDouble(splat.getSplatValue<APFloat>());
  if (type.isInteger())
    return splat.getSplatValue<APInt>().roundToDouble(
        /*isSigned=*/!type.isUnsignedInteger() && !type.isInteger(1));
  auto complex = dyn_cast<ComplexType>(type);
  if (!complex || !isa<FloatType>(complex.getElementType()))
    return std::nullopt;
  auto number = splat.getSplatValue<std::complex<APFloat>>();
  if (!number.imag().isZero())
    return std::nullopt;
  return FloatAttr::getValueAsDouble(number.real());
}

std::optional<double> sluice::getSplatNumber(Value value) {
  Attribute attribute;
  if (!matchPattern(value, m_Constant(&attribute)) ||
      isa<quant::QuantizedType>(getElementTypeOrSelf(value)))
    return std::nullopt;
  return getSplatNumber(attribute);
}
