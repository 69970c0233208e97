//===- Evaluators.h - Evaluating graphs -------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_EVALUATION_EVALUATORS_H
#define SLUICE_DIALECTS_TF_EXECUTOR_EVALUATION_EVALUATORS_H

namespace mlir {
class DialectRegistry;

namespace tf_executor {

/// Gives graphs and islands their evaluators.
void registerEvaluators(DialectRegistry &registry);

} // namespace tf_executor
} // namespace mlir

#endif // SLUICE_DIALECTS_TF_EXECUTOR_EVALUATION_EVALUATORS_H
