//===- UpstreamEvaluators.h - Evaluating MLIR's own ops ---------*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_UPSTREAMEVALUATORS_H
#define SLUICE_PASSES_INTERPRETER_UPSTREAMEVALUATORS_H

namespace mlir {
class DialectRegistry;

namespace sluice {

/// Gives evaluators to the upstream ops that hold tensor programs together:
/// calls, structured control flow, casts, scalars and globals.
void registerUpstreamEvaluators(DialectRegistry &registry);

} // namespace sluice
} // namespace mlir

#endif // SLUICE_PASSES_INTERPRETER_UPSTREAMEVALUATORS_H
