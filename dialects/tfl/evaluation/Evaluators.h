//===- Evaluators.h - Evaluating and folding tfl ops ------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_EVALUATION_EVALUATORS_H
#define SLUICE_DIALECTS_TFL_EVALUATION_EVALUATORS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::TFL {

/// Gives tfl ops their evaluators, by which they also fold.
void registerEvaluators(DialectRegistry &registry);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_EVALUATION_EVALUATORS_H
