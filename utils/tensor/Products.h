//===- Products.h - Matrix products -----------------------------*- C++ -*-===//
//
// The operands have one element type, which the result has too. Large products
// of floats run on oneDNN.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_TENSOR_PRODUCTS_H
#define SLUICE_UTILS_TENSOR_PRODUCTS_H

#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

/// The product of the innermost matrices; the other dimensions broadcast.
MaybeTensor matMul(OptionalLoc loc, const Tensor &lhs, const Tensor &rhs,
                   bool transposeLhs = false, bool transposeRhs = false);

/// The axes of one operand of a general product.
struct DotAxes {
  Dims batch;
  Dims contracted;
};

/// The result has the batch axes, then the free ones of `lhs`, then of `rhs`.
MaybeTensor dotGeneral(OptionalLoc loc, const Tensor &lhs, const Tensor &rhs,
                       const DotAxes &lhsAxes, const DotAxes &rhsAxes);

MaybeTensor einsum(OptionalLoc loc, StringRef equation,
                   ArrayRef<Tensor> inputs);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_PRODUCTS_H
