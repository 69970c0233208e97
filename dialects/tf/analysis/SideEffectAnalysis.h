//===- SideEffectAnalysis.h - The order that side effects need --*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_ANALYSIS_SIDEEFFECTANALYSIS_H
#define SLUICE_DIALECTS_TF_ANALYSIS_SIDEEFFECTANALYSIS_H

#include "dialects/tf/analysis/AccessHistory.h"
#include "dialects/tf/analysis/ResourceAliasAnalysis.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::TF {

/// Puts an op in branches of parallel groups, outermost first: "r0:1,p2:0" is
/// replica 1 of the group r0, and within it region 0 of the group p2.
constexpr StringLiteral kParallelIdsAttr = "_parallel_execution_ids";

/// Pairs of a group and a branch.
using ParallelIds = SmallVector<std::pair<StringRef, StringRef>>;

/// Those of `op`, or of the op that the island `op` wraps. Nothing if
/// malformed.
std::optional<ParallelIds> getParallelIds(Operation *op);

/// Whether nothing is known of `op`, and it is given no resource.
bool hasOnlyAssumedEffects(Operation *op);

/// Orders the ops of each block of a function by the state that they touch. An
/// op with regions has the effects of the ops in them. Different branches of a
/// parallel group are not ordered.
class SideEffectAnalysis {
public:
  /// The ops that `isIgnored` accepts count as free of effects.
  SideEffectAnalysis(func::FuncOp function, CalleeSummaries &callees,
                     bool (*isIgnored)(Operation *) = nullptr);

  /// Whether `op`, or an op within it, touches any state.
  bool hasEffects(Operation *op) const { return neighbors.contains(op); }

  /// The ops of its block that `op` must directly follow, in their order.
  ArrayRef<Operation *> getPredecessors(Operation *op) const;
  /// The ops of its block that must directly follow `op`, in their order.
  ArrayRef<Operation *> getSuccessors(Operation *op) const;
  /// The ops with effects in the function's body that no op must follow.
  ArrayRef<Operation *> getSinks() const { return sinks; }

  const ResourceAliasAnalysis &getAliases() const { return aliases; }

private:
  struct Neighbors {
    SmallVector<Operation *, 2> predecessors, successors;
  };

  Accesses analyze(Block &block);
  Accesses getAccesses(Operation *op);
  void addDeclaredAccesses(MemoryEffectOpInterface op, Accesses &accesses);

  CalleeSummaries &callees;
  bool (*isIgnored)(Operation *);
  ResourceAliasAnalysis aliases;
  /// State without a handle, numbered after the resources that have one.
  llvm::StringMap<unsigned> namedResources;
  /// Has each op with effects, and each terminator that waits for one.
  DenseMap<Operation *, Neighbors *> neighbors;
  llvm::SpecificBumpPtrAllocator<Neighbors> storage;
  SmallVector<Operation *> sinks;
};

/// Calls `visit` on each op of its block whose result `op`, or an op within it,
/// uses, and on each that `effects`, if given, orders before it.
void forEachDependence(Operation *op, const SideEffectAnalysis *effects,
                       function_ref<void(Operation *)> visit);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_ANALYSIS_SIDEEFFECTANALYSIS_H
