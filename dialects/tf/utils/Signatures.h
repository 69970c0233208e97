//===- Signatures.h - Erasing arguments and results -------------*- C++ -*-===//
//
// TensorFlow's functions and calls carry attributes that have an entry per
// argument or result. These functions keep them in step.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_UTILS_SIGNATURES_H
#define SLUICE_DIALECTS_TF_UTILS_SIGNATURES_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::TF {

/// Erases unused arguments of `function`, with what its attributes say of them.
void eraseArguments(FunctionOpInterface function, const BitVector &arguments);

/// Erases results of `function`, but not the operands of its terminators.
void eraseResults(FunctionOpInterface function, const BitVector &results);

/// Erases operands of `op`, and updates the attributes that count them.
void eraseOperands(Operation *op, const BitVector &operands);

/// Replaces `op` with a copy that lacks some unused results, and returns that.
Operation *eraseOpResults(Operation *op, const BitVector &results);

/// Removes the discardable attributes of `op` that `shouldRemove` accepts, and
/// those of its arguments and results if it is a function.
void removeAttributes(Operation *op,
                      function_ref<bool(NamedAttribute)> shouldRemove);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_UTILS_SIGNATURES_H
