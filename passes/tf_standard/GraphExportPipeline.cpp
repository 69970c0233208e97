//===- GraphExportPipeline.cpp - From functions back to graphs ------------===//

#include "passes/tf_standard/StandardPipeline.h"

#include "dialects/tf/transforms/control_flow/Passes.h"
#include "dialects/tf_device/transforms/placement/Passes.h"
#include "dialects/tf_device/transforms/replication/Passes.h"
#include "dialects/tf_executor/transforms/Passes.h"
#include "dialects/tf_executor/transforms/islands/Passes.h"

using namespace mlir;

void TF::buildGraphExportPipeline(OpPassManager &manager) {
  manager.addPass(createRegionControlFlowToFunctionalPass());
  // Each step leaves the next an island for each op, with the order kept.
  auto addStep = [&](std::unique_ptr<Pass> pass) {
    manager.addNestedPass<func::FuncOp>(std::move(pass));
    manager.addPass(tf_executor::createBreakUpIslandsPass());
  };
  addStep(tf_executor::createFunctionalToExecutorPass());
  addStep(tf_device::createReplicateToIslandPass());
  addStep(tf_device::createParallelExecuteToIslandsPass());
  addStep(tf_device::createLaunchToDeviceAttributePass());
  manager.addPass(tf_executor::createVerifyForExportPass());
}

void TF::registerGraphExportPipeline() {
  PassPipelineRegistration<>(
      "tf-graph-export-pipeline",
      "Turns functions, launches and replicas into graphs of one op per "
      "island, with the least control edges",
      buildGraphExportPipeline);
}
