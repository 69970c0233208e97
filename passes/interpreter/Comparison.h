//===- Comparison.h - Whether two results are the same ----------*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_COMPARISON_H
#define SLUICE_PASSES_INTERPRETER_COMPARISON_H

#include "utils/tensor/Tensor.h"

namespace mlir::sluice {

/// How `actual` differs from `expected`, or nothing if it does not. Floats may
/// differ by `tolerance` times the sum of the element's magnitude and the mean
/// magnitude; the default depends on the type. NaN equals NaN.
std::optional<std::string>
describeDifference(const Tensor &expected, const Tensor &actual,
                   std::optional<double> tolerance = std::nullopt);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_COMPARISON_H
