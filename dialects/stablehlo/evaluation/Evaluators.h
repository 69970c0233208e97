//===- Evaluators.h - Evaluating stablehlo ops ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_EVALUATION_EVALUATORS_H
#define SLUICE_DIALECTS_STABLEHLO_EVALUATION_EVALUATORS_H

namespace mlir {
class DialectRegistry;

namespace stablehlo {

/// Gives evaluators to the ops that one process can run, but for random numbers
/// and arithmetic on quantized values.
void registerEvaluators(DialectRegistry &registry);

} // namespace stablehlo
} // namespace mlir

#endif // SLUICE_DIALECTS_STABLEHLO_EVALUATION_EVALUATORS_H
