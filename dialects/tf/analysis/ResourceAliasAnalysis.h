//===- ResourceAliasAnalysis.h - Which handles may be equal -----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_ANALYSIS_RESOURCEALIASANALYSIS_H
#define SLUICE_DIALECTS_TF_ANALYSIS_RESOURCEALIASANALYSIS_H

#include "dialects/tf/analysis/CalleeSummaries.h"

namespace mlir::TF {

/// What stands for the resource that `op`, which has a `shared_name`, gives a
/// handle of. Null if that resource is the op's own.
Attribute getResourceKey(Operation *op);

/// Numbers the resources of one function, and tells which of them each handle
/// may name. Arguments name different resources unless their
/// `tf._resource_arg_unique_id` attributes are equal.
class ResourceAliasAnalysis {
public:
  ResourceAliasAnalysis(func::FuncOp function, CalleeSummaries &callees);

  /// The resources that `handle` may name, sorted. Empty if it may name any.
  ArrayRef<unsigned> getResources(Value handle) const;

  /// Whether `handle` may name any resource.
  bool isUnknown(Value handle) const { return getResources(handle).empty(); }

  /// One more than the largest number of a resource.
  unsigned getNumResources() const { return numResources; }

private:
  void visit(Operation *op);
  void visitResult(OpResult result);
  void setUnion(Value handle, ValueRange sources);
  void setLoopValue(Value handle, Operation *loop, Region &body,
                    unsigned index);
  /// Gives `handle` the resource that `key` stands for; a new one if it is
  /// null.
  void setResource(Value handle, Attribute key);

  CalleeSummaries &callees;
  DenseMap<Value, SmallVector<unsigned, 2>> resources;
  DenseMap<Attribute, unsigned> resourcesByKey;
  unsigned numResources = 0;
};

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_ANALYSIS_RESOURCEALIASANALYSIS_H
