//===- npu-opt.cpp - sluice-opt with the npu dialect ----------------------===//

#include "Npu.h"
#include "mlir/IR/DialectRegistry.h"
#include "passes/Registration.h"
#include "passes/driver/OptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::sluice::registerAllDialects(registry);
  mlir::sluice::registerAllPasses();
  registry.insert<npu::NpuDialect>();
  npu::registerTFToNpuPass();
  return mlir::sluice::runOptMain(argc, argv, registry);
}
