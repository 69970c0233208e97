//===- Lifting.h - Moves variable accesses out of control flow --*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_LIFTING_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_LIFTING_H

#include "dialects/tf/transforms/resources/BlockVariables.h"
#include "dialects/tf/transforms/resources/Bodies.h"

namespace mlir::TF {

/// Makes conditionals, loops, calls and clusters work on the values of
/// variables, which are read before them and assigned after them. A variable
/// stays a handle where anything but a read or an assignment uses it, where
/// another handle may name it, if the program asks whether it has a value, and
/// where a local variable would be read before it is sure to have one.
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
  enum class Aliasing { None, Merged, Possible };

  // HandleForwarding.cpp

  /// Leaves each handle one name: none is a result of an identity or of control
  /// flow, or an argument of a region.
  LogicalResult forwardHandles(Block &block);
  LogicalResult forwardResults(Operation *op);
  /// The handle that `handle` is always a copy of, as far back as is known.
  Value findOrigin(Value handle);
  /// Makes `op` use one of `handles` for each variable, where that is clear.
  Aliasing mergeAliases(Operation *op, ArrayRef<Value> handles);

  // Lifting.cpp

  bool mustStayHandle(Value handle);
  /// Whether `handle` is a local variable that may have no value yet, at the op
  /// that `liftOps` has come to.
  bool mayLackValue(Value handle);
  /// Notes that `handle` has a value for the rest of the current block.
  void noteValue(Value handle);
  LogicalResult liftOps(Block &block);
  void liftFromRegions(Operation *op);
  LogicalResult liftFromCallees(Operation *op);
  /// Lifts within the callees of `op`, and returns what they do with each of
  /// the operands that it passes.
  FailureOr<SmallVector<VariableUse>> liftInCallees(Operation *op,
                                                    ArrayRef<Block *> bodies);

  BodyOwner owner;
  DenseSet<Attribute> namedElsewhere;
  /// The origins of further variables whose accesses must stay where they are.
  DenseSet<Value> pinned;
  bool hasLocalVariables = false;
  /// The origins that `noteValue` was told of, those of inner blocks last.
  SetVector<Value> assigned;
};

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_LIFTING_H
