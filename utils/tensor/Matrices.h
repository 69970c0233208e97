//===- Matrices.h - Kernels on the diagonals of matrices --------*- C++ -*-===//

#ifndef SLUICE_UTILS_TENSOR_MATRICES_H
#define SLUICE_UTILS_TENSOR_MATRICES_H

#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

/// The diagonals `lower` to `upper`, where 0 is the main one. They are stored
/// from the highest down, and the short ones are aligned left or right.
struct Band {
  int64_t lower = 0;
  int64_t upper = 0;
  bool alignsUpperLeft = true;
  bool alignsLowerLeft = true;
};

/// `rows` and `columns` are -1 where they follow from the diagonals.
MaybeTensor matrixDiag(OptionalLoc loc, const Tensor &diagonals,
                       const Band &band, int64_t rows, int64_t columns,
                       const Tensor &padding);

MaybeTensor matrixSetDiag(OptionalLoc loc, const Tensor &matrices,
                          const Tensor &diagonals, const Band &band);

MaybeTensor matrixDiagPart(OptionalLoc loc, const Tensor &matrices,
                           const Band &band, const Tensor &padding);

/// Zeroes all but `below` and `above` diagonals beside the main one. A negative
/// count keeps the whole triangle.
MaybeTensor matrixBandPart(OptionalLoc loc, const Tensor &matrices,
                           int64_t below, int64_t above);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_MATRICES_H
