//===- Bodies.h - Changing what control flow passes around ------*- C++ -*-===//
//
// A conditional, a loop or a call has bodies: its regions, or those of the
// functions that it names. A loop's are its condition and then its body.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_BODIES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_BODIES_H

#include "dialects/tf/ir/Handles.h"
#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::TF {

inline bool isLoop(Operation *op) { return isa<WhileOp, WhileRegionOp>(op); }

/// Whether `op` calls one function in the ordinary way.
bool isCall(Operation *op);

/// Whether `op` is a conditional, a loop or a call whose bodies are functions.
inline bool hasCallees(Operation *op) {
  return isa<IfOp, CaseOp, WhileOp>(op) || isCall(op);
}

/// Whether `op` is a conditional or a loop whose bodies are its regions.
inline bool isRegionControlFlow(Operation *op) {
  return isa<IfRegionOp, CaseRegionOp, WhileRegionOp>(op);
}

/// The operands of `op` that become arguments of its bodies.
OperandRange getPassedOperands(Operation *op);

/// Those of `bodies`, which belong to `op`, that give its results.
inline ArrayRef<Block *> getResultBodies(Operation *op,
                                         ArrayRef<Block *> bodies) {
  return bodies.drop_front(isLoop(op));
}

/// The argument that the operand `use` becomes in `body`, which belongs to its
/// op. Null if the operand is not passed on.
BlockArgument getBodyArgument(OpOperand &use, Block *body);

/// Adds an argument to `body`. A loop's condition that yields its arguments
/// yields this one too.
BlockArgument addBodyArgument(Block *body, Type type, bool isCondition);

/// Puts a copy of `op` before it that takes over its regions, passes `passed`
/// and has `resultTypes`. The functions among `bodies` get the types that their
/// blocks now have. The caller replaces `op`.
Operation *rebuild(Operation *op, ArrayRef<Block *> bodies, ValueRange passed,
                   TypeRange resultTypes);

/// The same, but replaces `op`, whose results come first among the new ones.
Operation *replaceExtended(Operation *op, ArrayRef<Block *> bodies,
                           ValueRange passed, TypeRange resultTypes);

/// Gives `function` the type that its block has.
void updateSignature(func::FuncOp function);

/// The same for the functions among `bodies`.
void updateSignatures(ArrayRef<Block *> bodies);

/// Hands out bodies that one op may change without regard to other ops.
class BodyOwner {
public:
  /// A copy of a function gets its name and `suffix`.
  BodyOwner(ModuleOp module, StringRef suffix);

  /// The bodies of `op`, as they are. Empty unless each is one block.
  SmallVector<Block *> getBodies(Operation *op);

  /// The bodies of `op`, after copying each callee that others may use. Fails,
  /// with an error, if one is not a single block or calls itself.
  FailureOr<SmallVector<Block *>> takeBodies(Operation *op);

  /// The public functions that nothing refers to.
  SmallVector<func::FuncOp> getRoots();

  /// Whether users call `function` from outside the module.
  static bool isEntry(func::FuncOp function);

private:
  SymbolTable symbols;
  StringRef suffix;
  DenseMap<StringAttr, unsigned> numUses;
  /// The function that first took each callee, and what each copy was made of.
  DenseMap<Operation *, Operation *> owners, originals;
};

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_BODIES_H
