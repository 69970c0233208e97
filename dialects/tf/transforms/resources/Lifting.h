//===- Lifting.h - Moves variable accesses out of control flow --*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_LIFTING_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_LIFTING_H

#include "dialects/tf/transforms/resources/Bodies.h"

namespace mlir::TF {

/// Makes conditionals, loops, calls and clusters work on the values of
/// variables, which are read before them and assigned after them. A variable
/// stays a handle where anything but a read or an assignment uses it, where
/// another handle may name it, and if the program asks whether it has a value.
class ResourceLifter {
public:
  explicit ResourceLifter(ModuleOp module);

  /// Whether a callee or a region also reaches the variable `handle` by its
  /// name.
  bool isNamedElsewhere(Value handle) const;

  /// Lifts accesses out of the ops in `block`, so that they stand in it.
  LogicalResult liftWithin(Block &block);

  /// The same for the body of `cluster`, and then out of that too.
  LogicalResult liftOutOf(Operation *cluster);

private:
  /// Leaves each handle one name: none is a result of an identity or of control
  /// flow, or an argument of a region.
  LogicalResult forwardHandles(Block &block);
  LogicalResult forwardResults(Operation *op);
  /// The handle that `handle` is always a copy of, as far back as is known.
  Value findOrigin(Value handle);
  enum class Aliasing { None, Merged, Possible };
  /// Makes `op` use one of `handles` for each variable, where that is clear.
  Aliasing mergeAliases(Operation *op, ArrayRef<Value> handles);
  bool mustStayHandle(Value handle);
  LogicalResult liftOps(Block &block);
  LogicalResult liftFromCallees(Operation *op);
  void liftFromRegions(Operation *op);

  BodyOwner owner;
  DenseSet<Attribute> namedElsewhere;
  /// The origins of further variables whose accesses must stay where they are.
  DenseSet<Value> pinned;
};

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_LIFTING_H
