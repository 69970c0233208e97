//===- VariableElimination.h - Removes handles ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_TRANSFORMS_VARIABLEELIMINATION_H
#define SLUICE_DIALECTS_TF_SAVED_MODEL_TRANSFORMS_VARIABLEELIMINATION_H

#include "dialects/tf_saved_model/analysis/HandleFlow.h"
#include "mlir/IR/Builders.h"

namespace mlir::tf_saved_model {

/// Rewrites the ops that access variables, and erases the variables' handles.
/// The flow is stale once `finish` has run.
class VariableEliminator {
public:
  using LoadFn = function_ref<Value(OpBuilder &, Location)>;
  using StoreFn = function_ref<void(OpBuilder &, Location, Value)>;

  explicit VariableEliminator(const HandleFlow &flow) : flow(flow) {}

  /// What keeps the variable `origin` from being eliminated: a use that is no
  /// access, or a value that may also be another handle. Both are null if
  /// nothing does.
  struct Obstacle {
    Operation *user = nullptr;
    Value sharedHandle;
    explicit operator bool() const { return user || sharedHandle; }
  };
  Obstacle findObstacle(Operation *origin, bool allowWrites) const;

  /// Replaces each access to `origin`, which has no obstacle. The variable
  /// holds a `type`, which `store` gets and `load` should give.
  void eliminate(Operation *origin, Type type, LoadFn load, StoreFn store = {});

  /// Erases the eliminated variables with all values that held their handles.
  void finish();

private:
  const HandleFlow &flow;
  SmallVector<Operation *> accesses, globals;
  SetVector<Value> handles;
};

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_TRANSFORMS_VARIABLEELIMINATION_H
