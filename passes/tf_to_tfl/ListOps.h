//===- ListOps.h - The ops on tensor lists, as ops on tensors ---*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_TO_TFL_LISTOPS_H
#define SLUICE_PASSES_TF_TO_TFL_LISTOPS_H

#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {

/// Whether `op` makes, reads or changes a tensor list.
bool isListOp(Operation *op);

/// Lowers the list ops of one module, in the order in which they run.
class ListOpLowering {
public:
  explicit ListOpLowering(const LowerStaticTensorListPassOptions &options)
      : options(options) {}

  /// Builds what stands for `op`. `takesRows` tells whether its first operand
  /// is a list that has become a tensor.
  Replacement lower(Operation *op, Emitter &emit, bool takesRows);

private:
  Replacement lowerCreation(Operation *op, Emitter &emit);
  Replacement lowerConstant(TF::ConstOp op, Emitter &emit);
  Replacement lowerSetItem(Operation *op, Emitter &emit);
  Replacement lowerPushBack(Operation *op, Emitter &emit) const;

  LowerStaticTensorListPassOptions options;
  /// Whether any list was made with 1 in place of an unknown size.
  bool hasProvisionalSizes = false;
};

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TF_TO_TFL_LISTOPS_H
