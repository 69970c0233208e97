//===- Handles.h - Values that name a resource ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_HANDLES_H
#define SLUICE_DIALECTS_TF_IR_HANDLES_H

#include "dialects/tf/ir/TFTypes.h"
#include "mlir/IR/Value.h"

namespace mlir::TF {

/// The `shared_name` that asks for a new resource each time that its op runs.
inline constexpr StringLiteral kAnonymousName =
    "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

/// Whether `value` is a tensor of resources.
inline bool isHandle(Value value) {
  return tf_type::isResource(value.getType());
}

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_IR_HANDLES_H
