//===- Gemm.h - Products of raw matrices ------------------------*- C++ -*-===//

#ifndef SLUICE_UTILS_TENSOR_GEMM_H
#define SLUICE_UTILS_TENSOR_GEMM_H

#include "utils/tensor/Tensor.h"

namespace mlir::sluice::kernels {

/// A matrix in memory whose rows, or columns if `isTransposed`, are `stride`
/// elements apart.
struct MatrixRef {
  const char *data;
  int64_t stride;
  bool isTransposed = false;
};

/// Sets the m x n matrix `result` to the product of the m x k matrix `lhs` and
/// the k x n matrix `rhs`. `dtype` is a numeric compute type.
void gemm(DType dtype, int64_t m, int64_t n, int64_t k, MatrixRef lhs,
          MatrixRef rhs, char *result, int64_t resultStride);

/// Keeps this thread's later products from using other cores, which are busy.
void multiplyOnCallingThread();

/// Adds x[i] * y[i] to result[i] for each i below `count`.
using MultiplyAddLoop = void (*)(const char *x, const char *y, char *result,
                                 int64_t count);
MultiplyAddLoop getMultiplyAddLoop(DType dtype);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_GEMM_H
