//===- Splats.cpp - Constants of one number -------------------------------===//

#include "dialects/interfaces/Splats.h"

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
