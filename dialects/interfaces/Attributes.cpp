//===- Attributes.cpp - Reading an op's attributes by name ----------------===//

#include "dialects/interfaces/Attributes.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;

bool sluice::getBoolAttr(Operation *op, StringRef name, bool otherwise) {
  auto attr = op->getAttrOfType<BoolAttr>(name);
  return attr ? attr.getValue() : otherwise;
}

int64_t sluice::getIntAttr(Operation *op, StringRef name, int64_t otherwise) {
  auto attr = op->getAttrOfType<IntegerAttr>(name);
  // The lowest integer would read as an unknown size.
  return attr ? std::max(attr.getValue().getSExtValue(), -INT64_MAX)
              : otherwise;
}

double sluice::getFloatAttr(Operation *op, StringRef name, double otherwise) {
  auto attr = op->getAttrOfType<FloatAttr>(name);
  return attr ? attr.getValueAsDouble() : otherwise;
}

StringRef sluice::getStringAttr(Operation *op, StringRef name,
                                StringRef otherwise) {
  auto attr = op->getAttrOfType<StringAttr>(name);
  return attr ? attr.getValue() : otherwise;
}
