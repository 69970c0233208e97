//===- Propagation.h - Spreads parameters over a function -------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_QUANTIZATION_PROPAGATION_H
#define SLUICE_DIALECTS_TFL_QUANTIZATION_PROPAGATION_H

#include "dialects/tfl/quantization/Kernels.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::TFL {

struct PropagationOptions {
  Storage activations;
  /// Whether weights and fixed ranges give parameters too.
  bool choosesRanges;
  bool isPerChannel, isPerChannelForDense;
  bool searchesScales;
};

/// Adds a pair for each tensor whose parameters follow from those of others,
/// and requantizes where two demands differ.
void propagateParameters(func::FuncOp function,
                         const PropagationOptions &options);

/// Adds the pairs that the integer kernels of LSTM and SVDF need. It reads the
/// statistics of their states, so it runs before those become pairs.
void prepareRecurrentOps(func::FuncOp function, Storage activations);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_QUANTIZATION_PROPAGATION_H
