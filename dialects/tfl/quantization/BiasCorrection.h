//===- BiasCorrection.h - Offsets the rounding of weights -------*- C++ -*-===//
//
// The errors of rounded weights do not cancel out over inputs whose mean is not
// zero, such as those after a ReLU. They shift each output channel, and pooling
// keeps that shift while it averages other noise away.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TFL_QUANTIZATION_BIASCORRECTION_H
#define SLUICE_DIALECTS_TFL_QUANTIZATION_BIASCORRECTION_H

#include "dialects/tfl/quantization/Parameters.h"

namespace mlir::TFL {

/// On an op with weights and a bias: the mean of its input for each index of
/// the last dimension.
constexpr StringLiteral kInputMeansAttr = "tfl.input_means";

/// The bias of `op`, less the mean shift that the pair on its weights causes.
/// Nothing unless `op` has recorded means, and pairs of constants as weights
/// and bias.
std::optional<Tensor> getCorrectedBias(Operation *op);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_QUANTIZATION_BIASCORRECTION_H
