//===- Comparison.cpp - Whether two results are the same ------------------===//

#include "passes/interpreter/Comparison.h"

#include "utils/tensor/Elementwise.h"
#include "utils/tensor/Strided.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir;
using namespace mlir::sluice;

static double getDefaultTolerance(DType dtype) {
  return dtype == DType::BF16 ? 5e-2 : dtype == DType::F16 ? 1e-2 : 1e-3;
}

/// The typical magnitude, against which an element near zero is judged.
static double getScale(ArrayRef<double> values) {
  // What is left when values near 1 cancel must not count as a result.
  constexpr double minScale = 1e-3;
  double mean = 0;
  for (double value : values)
    if (std::isfinite(value))
      mean += std::abs(value) / values.size();
  return std::max(mean, minScale);
}

static std::string formatIndex(const Tensor &tensor, int64_t at) {
  kernels::View view = kernels::View::of(tensor.getDims());
  Dims index;
  for (auto [size, stride] : llvm::zip_equal(view.dims, view.strides))
    index.push_back(at / stride % size);
  return Shape(index).str();
}

std::optional<std::string>
sluice::describeDifference(const Tensor &expected, const Tensor &actual,
                           std::optional<double> tolerance, int64_t steps) {
  DType dtype = expected.getDType();
  // TOSA holds a complex number as two floats in a last dimension.
  if (dtype == DType::C64 && actual.getDType() == DType::F32 &&
      actual.getRank() == expected.getRank() + 1)
    return describeDifference(
        *kernels::bitcast(std::nullopt, expected, DType::F32), actual,
        tolerance);
  if (dtype != actual.getDType() || expected.getDims() != actual.getDims())
    return "a " + expected.getTypeName() + " became a " + actual.getTypeName();
  if (isComplex(dtype)) {
    DType part = dtype == DType::C64 ? DType::F32 : DType::F64;
    return describeDifference(*kernels::bitcast(std::nullopt, expected, part),
                              *kernels::bitcast(std::nullopt, actual, part),
                              tolerance);
  }
  Tensor isEqual =
      *kernels::apply(std::nullopt, kernels::Binary::Equal, expected, actual);
  ArrayRef<bool> equal = isEqual.getValues<bool>();
  const bool *first = llvm::find(equal, false);
  if (first == equal.end())
    return std::nullopt;
  if (dtype == DType::String) {
    int64_t at = first - equal.begin();
    return llvm::formatv(
        "at {0}, \"{1}\" became \"{2}\"", formatIndex(expected, at),
        expected.getData<StringRef>()[at], actual.getData<StringRef>()[at]);
  }

  SmallVector<double> before = kernels::getDoubles(expected);
  SmallVector<double> after = kernels::getDoubles(actual);
  double relative = tolerance.value_or(getDefaultTolerance(dtype));
  double scale = getScale(before), worstError = -1;
  int64_t numWrong = 0, worst = 0;
  for (auto [at, want, got] : llvm::enumerate(before, after)) {
    if (equal[at] || (std::isnan(want) && std::isnan(got)))
      continue;
    double error = std::abs(got - want);
    if (!std::isfinite(error))
      error = INFINITY;
    else if (isFloat(dtype) ? error <= relative * (std::abs(want) + scale)
                            : steps > 0 && error <= double(steps))
      continue;
    ++numWrong;
    if (error > worstError)
      std::tie(worstError, worst) = std::pair(error, at);
  }
  if (numWrong == 0)
    return std::nullopt;
  std::string text;
  llvm::raw_string_ostream(text)
      << numWrong << " of " << before.size() << " elements differ, by up to "
      << llvm::format("%.7g", worstError) << ": at "
      << formatIndex(expected, worst) << ", "
      << llvm::format("%.7g became %.7g", before[worst], after[worst]);
  return text;
}
