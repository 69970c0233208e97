//===- Gemm.cpp - Products of raw matrices --------------------------------===//

#include "utils/tensor/Gemm.h"

#include <cstdlib>
#include <dlfcn.h>
#include <oneapi/dnnl/dnnl.h>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

/// A function of oneDNN or of the libraries that it links, or null. oneDNN is
/// loaded at its first use, so a run with no large product does not pay for it.
static void *lookupInDnnl(const char *name) {
  static void *library = [] {
    // Threads that spin make a run several times slower on a busy machine.
    setenv("OMP_WAIT_POLICY", "passive", /*replace=*/0);
    std::string file = "libdnnl.so." + std::to_string(DNNL_VERSION_MAJOR);
    // It is never closed, since its threads run until the process ends.
    return dlopen(file.c_str(), RTLD_LAZY);
  }();
  return library ? dlsym(library, name) : nullptr;
}

static decltype(&dnnl_sgemm) getSgemm() {
  static auto *sgemm =
      reinterpret_cast<decltype(&dnnl_sgemm)>(lookupInDnnl("dnnl_sgemm"));
  return sgemm;
}

void kernels::multiplyOnCallingThread() {
  if (void *setNumThreads = lookupInDnnl("omp_set_num_threads"))
    reinterpret_cast<void (*)(int)>(setNumThreads)(1);
}

/// Calls `visit` with a value of the C++ type for arithmetic in `dtype`.
/// Integers are unsigned, so that they wrap.
template <typename Fn>
static auto visitComputeType(DType dtype, Fn visit) {
  switch (dtype) {
  case DType::F32:
    return visit(float());
  case DType::F64:
    return visit(double());
  case DType::C128:
    return visit(std::complex<double>());
  case DType::I32:
    return visit(uint32_t());
  default:
    return visit(uint64_t());
  }
}

template <typename T>
static void multiplyPlainly(int64_t m, int64_t n, int64_t k, MatrixRef lhs,
                            MatrixRef rhs, T *result, int64_t resultStride) {
  const auto *a = reinterpret_cast<const T *>(lhs.data);
  const auto *b = reinterpret_cast<const T *>(rhs.data);
  int64_t rowStep = lhs.isTransposed ? 1 : lhs.stride;
  int64_t depthStep = lhs.isTransposed ? lhs.stride : 1;
  for (int64_t row = 0; row < m; ++row, a += rowStep) {
    T *__restrict out = result + row * resultStride;
    std::fill_n(out, n, T());
    if (rhs.isTransposed) {
      for (int64_t column = 0; column < n; ++column)
        for (int64_t depth = 0; depth < k; ++depth)
          out[column] += a[depth * depthStep] * b[column * rhs.stride + depth];
      continue;
    }
    for (int64_t depth = 0; depth < k; ++depth) {
      T factor = a[depth * depthStep];
      for (int64_t column = 0; column < n; ++column)
        out[column] += factor * b[depth * rhs.stride + column];
    }
  }
}

void kernels::gemm(DType dtype, int64_t m, int64_t n, int64_t k, MatrixRef lhs,
                   MatrixRef rhs, char *result, int64_t resultStride) {
  // Below this, a call to oneDNN costs more than it saves.
  constexpr double minProducts = 1 << 16;
  if (dtype == DType::F32 && double(m) * n * k >= minProducts && getSgemm() &&
      getSgemm()(lhs.isTransposed ? 'T' : 'N', rhs.isTransposed ? 'T' : 'N', m,
                 n, k, 1, reinterpret_cast<const float *>(lhs.data), lhs.stride,
                 reinterpret_cast<const float *>(rhs.data), rhs.stride, 0,
                 reinterpret_cast<float *>(result),
                 resultStride) == dnnl_success)
    return;
  visitComputeType(dtype, [&]<typename T>(T) {
    multiplyPlainly(m, n, k, lhs, rhs, reinterpret_cast<T *>(result),
                    resultStride);
  });
}

template <typename T>
static void multiplyAdd(const char *x, const char *y, char *result,
                        int64_t count) {
  T *__restrict out = reinterpret_cast<T *>(result);
  for (int64_t index = 0; index < count; ++index)
    out[index] += reinterpret_cast<const T *>(x)[index] *
                  reinterpret_cast<const T *>(y)[index];
}

MultiplyAddLoop kernels::getMultiplyAddLoop(DType dtype) {
  return visitComputeType(dtype, []<typename T>(T) { return &multiplyAdd<T>; });
}
