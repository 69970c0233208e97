//===- LaunchFuncToCall.cpp - Launches become tf calls --------------------===//

#include "dialects/tf/analysis/CalleeSummaries.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf_device/transforms/placement/Passes.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_CONVERTLAUNCHFUNCTOTFCALLPASS
#include "dialects/tf_device/transforms/placement/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

namespace {
struct ConvertLaunchFuncToTFCallPass
    : tf_device::impl::ConvertLaunchFuncToTFCallPassBase<
          ConvertLaunchFuncToTFCallPass> {
  using Base::Base;

  void runOnOperation() override {
    TF::CalleeSummaries callees;
    getOperation().walk([&](LaunchFuncOp launch) {
      IRRewriter rewriter(launch);
      Operation *call = TF::createPartitionedCall(
          rewriter, launch.getLoc(), launch.getResultTypes(),
          launch.getFuncAttr(), launch.getArgs(),
          callees.callsOnlyPureFunctions(launch));
      call->setAttr(TF::kDeviceAttr, launch.getDeviceAttr());
      rewriter.replaceOp(launch, call);
    });
  }
};
} // namespace
