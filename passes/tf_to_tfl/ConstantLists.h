//===- ConstantLists.h - Tensor lists within constants ----------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_TO_TFL_CONSTANTLISTS_H
#define SLUICE_PASSES_TF_TO_TFL_CONSTANTLISTS_H

#include "dialects/tf/ir/TFOps.h"

namespace mlir::TFL {

struct ConstantList {
  /// What the list says of all its items.
  TensorType itemType;
  /// Null for an item that is unset.
  SmallVector<ElementsAttr> items;
};

/// Whether `op` is a constant that holds one tensor list.
bool isConstantList(Operation *op);

/// Decodes such a constant. Nothing if it is malformed.
std::optional<ConstantList> decodeConstantList(TF::ConstOp op);

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TF_TO_TFL_CONSTANTLISTS_H
