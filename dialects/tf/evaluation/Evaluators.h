//===- Evaluators.h - Evaluating and folding tf ops -------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EVALUATION_EVALUATORS_H
#define SLUICE_DIALECTS_TF_EVALUATION_EVALUATORS_H

#include "utils/tensor/Tensor.h"

namespace mlir {
class DialectRegistry;

namespace TF {

/// Gives tf ops their evaluators, and the dialect constant folding by them.
void registerEvaluators(DialectRegistry &registry);

/// How the elements of `type` are stored, for TensorFlow's own types too.
std::optional<sluice::DType> getStorageDType(Type type);

} // namespace TF
} // namespace mlir

#endif // SLUICE_DIALECTS_TF_EVALUATION_EVALUATORS_H
