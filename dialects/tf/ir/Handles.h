//===- Handles.h - Values that name a resource ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_HANDLES_H
#define SLUICE_DIALECTS_TF_IR_HANDLES_H

#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFTypes.h"
#include "mlir/IR/Value.h"

namespace mlir::TF {

/// The `shared_name` that asks for a new resource each time that its op runs.
inline constexpr StringLiteral kAnonymousName =
    "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

/// Whether no other op can name the resource that `op` gives a handle of. To a
/// `tf.VarHandleOp` alone, the empty `shared_name` is a name like any other.
inline bool isAnonymous(Operation *op) {
  StringRef name = getStringAttr(op, "shared_name");
  return name == kAnonymousName ||
         (name.empty() && op->getName().getStringRef() != "tf.VarHandleOp");
}

/// Whether `value` is a tensor of resources.
inline bool isHandle(Value value) {
  return tf_type::isResource(value.getType());
}

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_IR_HANDLES_H
