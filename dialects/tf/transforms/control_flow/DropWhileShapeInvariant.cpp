//===- DropWhileShapeInvariant.cpp - Loops that keep their shapes ---------===//

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/transforms/control_flow/Passes.h"
#include "dialects/tf_device/ir/DeviceOps.h"

namespace mlir::TF {
#define GEN_PASS_DEF_DROPWHILESHAPEINVARIANTPASS
#define GEN_PASS_DEF_DROPWHILESHAPEINVARIANTINDEVICECLUSTERPASS
#include "dialects/tf/transforms/control_flow/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

/// Returns whether there was one to drop.
static bool dropShapeInvariants(Operation *root) {
  bool changed = false;
  root->walk([&](Operation *op) {
    // A loop that shows another shape than its operand's is known to change it.
    if (isa<WhileOp, WhileRegionOp>(op) &&
        llvm::all_of(llvm::zip(op->getOperandTypes(), op->getResultTypes()),
                     [](auto types) {
                       auto [input, result] = types;
                       return tf_type::areCastCompatible({input, result});
                     }))
      changed |= op->removeAttr("shape_invariant") != nullptr;
  });
  return changed;
}

namespace {
struct DropWhileShapeInvariantPass
    : TF::impl::DropWhileShapeInvariantPassBase<DropWhileShapeInvariantPass> {
  void runOnOperation() override {
    if (!dropShapeInvariants(getOperation()))
      markAllAnalysesPreserved();
  }
};

struct DropWhileShapeInvariantInDeviceClusterPass
    : TF::impl::DropWhileShapeInvariantInDeviceClusterPassBase<
          DropWhileShapeInvariantInDeviceClusterPass> {
  void runOnOperation() override {
    bool changed = false;
    getOperation().walk<WalkOrder::PreOrder>([&](tf_device::ClusterOp cluster) {
      changed |= dropShapeInvariants(cluster);
      return WalkResult::skip();
    });
    if (!changed)
      markAllAnalysesPreserved();
  }
};
} // namespace
