//===- Splats.h - Constants of one number -----------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_SPLATS_H
#define SLUICE_DIALECTS_INTERFACES_SPLATS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Value.h"

namespace mlir::sluice {

/// `value` at every index of `type`, a type of integers, floats or complex
/// numbers of any width.
DenseElementsAttr createSplatAttribute(ShapedType type, double value);

/// The real number that every element of `attribute`, or of the constant
/// `value`, equals. Nothing for quantized values.
std::optional<double> getSplatNumber(Attribute attribute);
std::optional<double> getSplatNumber(Value value);

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_SPLATS_H
