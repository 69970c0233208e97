//===- sluice-run.cpp - Runs a function of a module or a model ------------===//

#include "mlir/IR/DialectRegistry.h"
#include "passes/Registration.h"
#include "passes/driver/RunMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::sluice::registerAllDialects(registry);
  // They compile the ops of upstream dialects.
  mlir::sluice::registerAllPasses();
  return mlir::sluice::runRunMain(argc, argv, registry);
}
