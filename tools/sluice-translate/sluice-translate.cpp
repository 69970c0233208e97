//===- sluice-translate.cpp - Converts between file formats ---------------===//

#include "mlir/IR/DialectRegistry.h"
#include "passes/Registration.h"
#include "passes/driver/TranslateMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::sluice::registerAllDialects(registry);
  return mlir::sluice::runTranslateMain(argc, argv, registry);
}
