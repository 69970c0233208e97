//===- Clusters.cpp - Gathering ops into a region -------------------------===//

#include "dialects/tf_device/transforms/placement/Clusters.h"
#include "dialects/tf/ir/Builders.h"

#include "dialects/tf/ir/TFOps.h"

using namespace mlir;
using namespace mlir::tf_device;

Operation *tf_device::gatherOps(ArrayRef<Operation *> ops, StringAttr device,
                                ArrayRef<Operation *> followers) {
  OpBuilder builder(ops.back()->getContext());
  builder.setInsertionPointAfter(ops.back());
  Location loc = ops.back()->getLoc();
  auto *body = new Block;
  for (Operation *op : ops)
    op->moveBefore(body, body->end());
  auto isOutside = [&](OpOperand &use) {
    return !body->findAncestorOpInBlock(*use.getOwner());
  };
  SmallVector<Value> results;
  for (Operation *op : ops)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUses(), isOutside))
        results.push_back(result);

  TypeRange types = ValueRange(results);
  Operation *wrapper =
      device ? LaunchOp::create(builder, loc, device, types).getOperation()
             : ClusterOp::create(builder, loc, types).getOperation();
  wrapper->getRegion(0).push_back(body);
  for (auto [inner, outer] : llvm::zip(results, wrapper->getResults()))
    inner.replaceUsesWithIf(outer, isOutside);
  builder.setInsertionPointToEnd(body);
  ReturnOp::create(builder, loc, results);
  for (Operation *follower : llvm::reverse(followers))
    follower->moveAfter(wrapper);
  return wrapper;
}

void tf_device::inlineBody(Operation *op) {
  Block &body = op->getRegion(0).front();
  OpBuilder builder(body.getTerminator());
  op->replaceAllUsesWith(
      TF::InferringBuilder(builder, op->getLoc())
          .cast(body.getTerminator()->getOperands(), op->getResultTypes()));
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations(), body.begin(),
                                         std::prev(body.end()));
  op->erase();
}

void tf_device::canonicalizeCompileAttributes(Operation *op) {
  Builder builder(op->getContext());
  if (Attribute cluster = op->removeDiscardableAttr(kTpuReplicateAttr)) {
    op->setAttr(kReplicationInfoAttr, cluster);
    op->setAttr(kCompileDeviceTypeAttr, builder.getStringAttr("TPU"));
  }
  auto mustCompile =
      dyn_cast_or_null<BoolAttr>(op->removeDiscardableAttr("_XlaMustCompile"));
  if (!mustCompile || !mustCompile.getValue() ||
      op->hasAttr(kCompileDeviceTypeAttr))
    return;
  // A name ends in "/device:TYPE:N" or "/TYPE:N".
  StringRef type;
  if (StringAttr device = TF::getDevice(op)) {
    type = device.getValue().substr(device.getValue().rfind('/') + 1);
    type.consume_front("device:");
    type = type.take_while(llvm::isUpper);
  }
  op->setAttr(kCompileDeviceTypeAttr, builder.getStringAttr(type));
}
