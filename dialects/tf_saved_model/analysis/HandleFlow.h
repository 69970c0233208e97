//===- HandleFlow.h - Where resource handles come from and go ---*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_ANALYSIS_HANDLEFLOW_H
#define SLUICE_DIALECTS_TF_SAVED_MODEL_ANALYSIS_HANDLEFLOW_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::tf_saved_model {

/// Follows the resource handles of a module from their origins, through calls,
/// control flow and copies, to the ops that use them. Takes linear time.
///
/// An origin is a global tensor, a `tf.VarHandleOp` or a `tf.Iterator`. Ops
/// that share a name have one origin: the global tensor of that name, or else
/// the first of them.
class HandleFlow {
public:
  explicit HandleFlow(ModuleOp module);

  /// All origins, in the order of the module.
  ArrayRef<Operation *> getOrigins() const { return origins; }

  /// The origin of `handle`; null if it has an unknown one, several, or none.
  Operation *getOrigin(Value handle) const;

  /// The bound arguments and results that stand for `origin` to begin with.
  ArrayRef<Value> getRoots(Operation *origin) const;

  /// Whether `use` only hands its value on, to values that are followed.
  bool isForwarded(OpOperand &use) const { return forwarded.contains(&use); }

  /// Whether a handle of `origin` may reach an op that does more than read.
  bool mayBeWritten(Operation *origin) const;

  /// All values that exchange handles with the roots of `origin`, directly or
  /// not. If one of them may hold another handle, that one ends the list and
  /// `isExclusive` is false.
  struct Web {
    SetVector<Value> handles;
    bool isExclusive = true;
  };
  Web getWeb(Operation *origin) const;

private:
  class Builder;

  struct Node {
    SmallVector<Value, 1> sources, targets;
    /// Empty until a handle arrives; null once that is not one known handle.
    std::optional<Operation *> origin;
    bool mayBeWritten = false;
  };

  void propagateOrigins();
  void propagateWrites();

  llvm::MapVector<Value, Node> nodes;
  SmallVector<Operation *> origins;
  DenseMap<Operation *, SmallVector<Value, 1>> roots;
  DenseSet<OpOperand *> forwarded;
};

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_ANALYSIS_HANDLEFLOW_H
