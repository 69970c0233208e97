//===- sluice-opt.cpp - Runs passes on a module or a model ----------------===//

#include "mlir/IR/DialectRegistry.h"
#include "passes/Registration.h"
#include "passes/driver/OptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::sluice::registerAllDialects(registry);
  mlir::sluice::registerAllPasses();
  return mlir::sluice::runOptMain(argc, argv, registry);
}
