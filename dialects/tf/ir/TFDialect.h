//===- TFDialect.h - The tf dialect, without its op classes -----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_TFDIALECT_H
#define SLUICE_DIALECTS_TF_IR_TFDIALECT_H

#include "dialects/tf/ir/OpRegistry.h"
#include "dialects/tf/ir/TFTypes.h"
#include "llvm/ADT/StringMap.h"

#include "dialects/tf/ir/TFDialect.h.inc"

namespace mlir::TF {

/// The discardable attribute that names the device an op is placed on.
inline constexpr StringLiteral kDeviceAttr = "device";

/// Whether `op` belongs to the tf dialect, with or without a C++ class.
inline bool isTFOp(Operation *op) {
  return isa_and_present<TensorFlowDialect>(op->getDialect());
}

/// The signature of a tf op, or null for an unknown one or another dialect's.
const OpSignature *getSignature(Operation *op);

/// Whether `op` may do more than compute its results. Unlike MLIR's own test,
/// this trusts the `is_stateless` attribute of control flow.
bool canHaveSideEffects(Operation *op);

/// Whether two copies of `op` that each serve some of its users compute what
/// `op` does.
bool canDuplicate(Operation *op);

/// What the runtime reads of any node, and so what the ops that replace `op`
/// should keep: its device, and attributes whose names start with an
/// underscore.
SmallVector<NamedAttribute> getDeviceAndUnderscoredAttributes(Operation *op);
void copyDeviceAndUnderscoredAttributes(Operation *from, Operation *to);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_IR_TFDIALECT_H
