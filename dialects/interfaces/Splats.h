//===- Splats.h - Constants of one number -----------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_SPLATS_H
#define SLUICE_DIALECTS_INTERFACES_SPLATS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::sluice {

/// `value` at every index of `type`, a type of integers, floats or complex
/// numbers of any width.
DenseElementsAttr createSplatAttribute(ShapedType type, double value);

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_SPLATS_H
