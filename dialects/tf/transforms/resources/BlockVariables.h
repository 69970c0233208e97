//===- BlockVariables.h - Variables as values within a block ----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_BLOCKVARIABLES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_BLOCKVARIABLES_H

#include "dialects/tf/ir/TFOps.h"

namespace mlir::TF {

/// What a block does with one variable.
struct VariableUse {
  /// The type of its values, if it is read or written.
  Type type;
  bool readsInitialValue = false;
  bool isWritten = false;
  /// A user that is not a read or an assignment directly in the block.
  Operation *obstacle = nullptr;

  /// Adds what another block does.
  void add(const VariableUse &other);
};

/// By handle, in the order of their first uses.
using VariableUses = llvm::MapVector<Value, VariableUse>;

/// Finds how `block` uses handles. Its terminator counts unless
/// `ignoreTerminator`.
VariableUses findVariableUses(Block &block, bool ignoreTerminator = false);

/// The current value of each of some variables; null while nothing needs one.
using VariableValues = DenseMap<Value, Value>;

/// Erases the reads and assignments in `block` of the variables in `values`,
/// and leaves their last values there.
void replaceAccesses(Block &block, VariableValues &values);

/// Whether `op` makes a new variable, with no value, each time that it runs.
bool makesLocalVariable(Operation *op);

/// Erases the variables that `block` makes, and that nothing else can see.
void eraseLocalVariables(Block &block);

/// Replaces each `tf.VarHandleOp` in `block` with an equal earlier one.
void mergeVarHandles(Block &block);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_BLOCKVARIABLES_H
