//===- sluice-reduce.cpp - Shrinks a module that shows a fault ------------===//

#include "mlir/IR/DialectRegistry.h"
#include "passes/Registration.h"
#include "passes/reducer/ReduceMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::sluice::registerAllDialects(registry);
  mlir::sluice::registerAllPasses();
  return mlir::sluice::runReduceMain(argc, argv, registry);
}
