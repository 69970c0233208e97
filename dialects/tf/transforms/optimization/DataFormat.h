//===- DataFormat.h - Ops whose images are NHWC or NCHW ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_OPTIMIZATION_DATAFORMAT_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_OPTIMIZATION_DATAFORMAT_H

#include "mlir/IR/Operation.h"
#include "utils/shape/Shape.h"

namespace mlir::TF {

/// The operands of `op` that are images in its `data_format`. None if Sluice
/// cannot change that format.
SmallVector<OpOperand *, 2> getImageOperands(Operation *op);

/// Whether the first result of such an op is an image too.
bool givesImage(Operation *op);

/// The permutation that takes an image of `op` to the other format.
sluice::Dims getFormatPermutation(Operation *op);

/// Gives `op` the other format, in its attributes only.
void switchFormat(Operation *op);

/// `type` with its axes permuted.
Type permuteType(Type type, ArrayRef<int64_t> permutation);

/// Makes `result` its own transpose by `permutation`, and gives its users a
/// `tf.Transpose` by `inverse`, a constant, in its place.
void transposeResult(OpBuilder &builder, Value result,
                     ArrayRef<int64_t> permutation, Value inverse);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_OPTIMIZATION_DATAFORMAT_H
