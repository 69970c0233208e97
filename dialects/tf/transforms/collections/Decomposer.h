//===- Decomposer.h - What the three decompositions share -------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_DECOMPOSER_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_DECOMPOSER_H

#include "dialects/tf/transforms/collections/Buffers.h"
#include "dialects/tf/transforms/resources/Bodies.h"

namespace mlir::TF {

/// Visits a program in the order that it runs, from its public functions into
/// their callees, and replaces one kind of collection.
class Decomposer {
public:
  Decomposer(ModuleOp module, StringRef suffix) : owner(module, suffix) {}
  virtual ~Decomposer() = default;

  LogicalResult run();

protected:
  /// Rewrites `op` if it works on this kind of collection.
  virtual LogicalResult visitOp(Operation *op) = 0;
  /// Rewrites a conditional, a loop or a call, and visits its bodies.
  virtual LogicalResult visitControlFlow(Operation *op) = 0;

  LogicalResult visitBlock(Block &block);
  /// Visits the bodies of `op`, which neither takes nor gives a collection.
  LogicalResult visitUnchanged(Operation *op);

  BodyOwner owner;

private:
  DenseSet<Block *> visited;
};

/// A decomposer of collections that have handles. Each becomes a local variable
/// for its buffer, and further ones by name, which go wherever that goes.
class HandleDecomposer : public Decomposer {
public:
  using Decomposer::Decomposer;

protected:
  struct Collection {
    llvm::SmallMapVector<StringRef, Value, 1> companions;
    bool isGradient = false;
  };

  /// The companions of the operand `use` that its op's bodies need, made before
  /// that op if they are missing.
  virtual SmallVector<std::pair<StringRef, Value>>
  getCompanions(OpOperand &use) = 0;

  LogicalResult visitControlFlow(Operation *op) final;

  /// Forwards the handles that an identity takes. Fails for another user of
  /// one.
  LogicalResult visitOtherOp(Operation *op);

  /// The collection that is the first operand of `op`, or null after an error.
  Collection *lookup(Operation *op);

  /// Calls `visit` on each use of `handle`, through identities and into bodies.
  void forEachUser(Value handle, function_ref<void(Operation *)> visit);

  DenseMap<Value, Collection> collections;

private:
  /// Gives the `bodies` of `op` an argument for each companion that they need,
  /// and returns all that `op` must then pass.
  SmallVector<Value> passCompanions(Operation *op, ArrayRef<Block *> bodies);

  /// Replaces the results of `op` that are collections with those among
  /// `passed` that they are, and updates their `types`.
  LogicalResult forwardResults(Operation *op, ArrayRef<Block *> bodies,
                               ValueRange passed, MutableArrayRef<Type> types);
};

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_DECOMPOSER_H
