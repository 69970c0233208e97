//===- Lifting.h - Moves variable accesses out of control flow --*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_LIFTING_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_LIFTING_H

#include "dialects/tf/transforms/resources/Bodies.h"

namespace mlir::TF {

/// Makes conditionals, loops, calls and clusters work on the values of
/// variables, which are read before them and assigned after them. A variable
/// stays a handle where anything but a read or an assignment uses it.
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
  LogicalResult liftOps(Block &block);
  LogicalResult liftFromCallees(Operation *op);
  void liftFromRegions(Operation *op);

  BodyOwner owner;
  DenseSet<Attribute> namedElsewhere;
  bool isInCluster = false;
};

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_LIFTING_H
