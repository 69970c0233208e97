//===- OptMain.cpp - The main function of an opt tool ---------------------===//

#include "passes/driver/OptMain.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int sluice::runOptMain(int argc, char **argv, DialectRegistry &registry) {
  return asMainReturnCode(
      MlirOptMain(argc, argv, "Sluice's optimizer driver\n", registry));
}
