//===- Evaluators.cpp - Evaluating stablehlo ops --------------------------===//

#include "dialects/stablehlo/evaluation/Evaluators.h"
#include "dialects/stablehlo/evaluation/Preconditions.h"

using namespace mlir;

void stablehlo::registerEvaluators(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, StablehloDialect *) {
    attachBatchNormEvaluators(context);
    attachControlFlowEvaluators(context);
    attachElementwiseEvaluators(context);
    attachIndexingEvaluators(context);
    attachMovementEvaluators(context);
    attachProductEvaluators(context);
    attachReductionEvaluators(context);
    attachSolverEvaluators(context);
  });
}
