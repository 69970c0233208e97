//===- Registration.cpp - The one registration point ----------------------===//

#include "passes/Registration.h"

#include "dialects/tf/ir/TFDialect.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"

using namespace mlir;

void sluice::registerAllDialects(DialectRegistry &registry) {
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  registry.insert<TF::TensorFlowDialect, tf_type::TFTypeDialect>();
}

void sluice::registerAllPasses() { mlir::registerAllPasses(); }
