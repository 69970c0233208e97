//===- Evaluators.h - Evaluating device ops ---------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_EVALUATION_EVALUATORS_H
#define SLUICE_DIALECTS_TF_DEVICE_EVALUATION_EVALUATORS_H

namespace mlir {
class DialectRegistry;

namespace tf_device {

/// Gives launches, clusters and replicas their evaluators. Everything runs in
/// order on the host.
void registerEvaluators(DialectRegistry &registry);

} // namespace tf_device
} // namespace mlir

#endif // SLUICE_DIALECTS_TF_DEVICE_EVALUATION_EVALUATORS_H
