//===- Attributes.h - Reading an op's attributes by name --------*- C++ -*-===//
//
// For code that serves several kinds of ops, or ops that have no class.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_INTERFACES_ATTRIBUTES_H
#define SLUICE_DIALECTS_INTERFACES_ATTRIBUTES_H

#include "mlir/IR/Operation.h"

namespace mlir::sluice {

/// The attribute `name` of `op`, or `otherwise` if it has none of that kind.
bool getBoolAttr(Operation *op, StringRef name, bool otherwise = false);
int64_t getIntAttr(Operation *op, StringRef name, int64_t otherwise = 0);
double getFloatAttr(Operation *op, StringRef name, double otherwise = 0);
StringRef getStringAttr(Operation *op, StringRef name,
                        StringRef otherwise = "");

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_ATTRIBUTES_H
