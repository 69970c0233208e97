//===- Folding.h - Constant folding by evaluation ---------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_FOLDING_H
#define SLUICE_DIALECTS_INTERFACES_FOLDING_H

#include "mlir/Interfaces/FoldInterfaces.h"

namespace mlir::sluice {

/// Folds `op` if it is evaluable, has no effects and no regions, and its
/// operands are constants or of type `none`. The results have static shapes
/// even where the op's types do not.
///
/// Folding must not blow up a model, and a splat is spelled out in most file
/// formats. So the results may take 8 KiB, or else have twice as many elements
/// as the operands. With `allowLargeSplats`, a splat may have any size.
LogicalResult foldByEvaluation(Operation *op, ArrayRef<Attribute> operands,
                               SmallVectorImpl<OpFoldResult> &results,
                               bool allowLargeSplats = false);

/// Folds every op of a dialect with foldByEvaluation, where the op's own folder
/// does nothing.
class EvaluatingFoldInterface : public DialectFoldInterface {
public:
  using DialectFoldInterface::DialectFoldInterface;

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) const override {
    return foldByEvaluation(op, operands, results);
  }
};

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_FOLDING_H
