//===- NpuPlugin.cpp - The npu dialect as a plugin of sluice-opt ----------===//

#include "Npu.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Npu", "1",
          [](mlir::DialectRegistry *registry) {
            registry->insert<npu::NpuDialect>();
          }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Npu", "1", npu::registerTFToNpuPass};
}
