//===- Comparison.h - Whether two results are the same ----------*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_COMPARISON_H
#define SLUICE_PASSES_INTERPRETER_COMPARISON_H

#include "utils/tensor/Tensor.h"

namespace mlir::sluice {

/// How `actual` differs from `expected`, or nothing if it does not. Floats may
/// differ by `tolerance` times the sum of the element's magnitude and the mean
/// magnitude; the default depends on the type. NaN equals NaN. Integers may
/// differ by `steps`.
std::optional<std::string>
describeDifference(const Tensor &expected, const Tensor &actual,
                   std::optional<double> tolerance = std::nullopt,
                   int64_t steps = 0);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_COMPARISON_H
