//===- Tracing.h - Seeing through ops on constants --------------*- C++ -*-===//

#ifndef SLUICE_PASSES_STABLEHLO_TO_TFL_TRACING_H
#define SLUICE_PASSES_STABLEHLO_TO_TFL_TRACING_H

#include "dialects/tfl/ir/Builders.h"

namespace mlir::TFL::from_hlo {

/// The value of `value`, if a few ops compute it from constants.
std::optional<Tensor> traceConstant(Value value);
/// The number that all its elements then equal.
std::optional<double> traceNumber(Value value);

/// Whether each element of `value` is its own index in `axis`.
bool isIota(Value value, int64_t axis);

} // namespace mlir::TFL::from_hlo

#endif // SLUICE_PASSES_STABLEHLO_TO_TFL_TRACING_H
