//===- Outlining.cpp - Moves device regions into functions ----------------===//

#include "dialects/tf/ir/Builders.h"
#include "dialects/tf_device/transforms/placement/Clusters.h"
#include "dialects/tf_device/transforms/placement/Passes.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_CLUSTEROUTLININGPASS
#define GEN_PASS_DEF_LAUNCHOUTLININGPASS
#include "dialects/tf_device/transforms/placement/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

/// Replaces `op`, a cluster or a launch, with a call of its body.
static void outline(Operation *op, SymbolTable &symbols) {
  Region &region = op->getRegion(0);
  llvm::MapVector<Value, Value> arguments;
  visitUsedValuesDefinedAbove(region, region, [&](OpOperand *use) {
    Value capture = use->get();
    Value &argument = arguments[capture];
    if (!argument)
      argument = region.addArgument(capture.getType(), capture.getLoc());
    use->set(argument);
  });
  SmallVector<Value> captures(arguments.keys());
  ValueRange operands = captures;
  Operation *terminator = region.front().getTerminator();
  IRRewriter rewriter(terminator);
  rewriter.replaceOpWithNewOp<func::ReturnOp>(
      terminator, TF::InferringBuilder(rewriter, op->getLoc())
                      .cast(terminator->getOperands(), op->getResultTypes()));

  auto name = op->getAttrOfType<StringAttr>(kOutlinedNameAttr);
  auto function = func::FuncOp::create(
      op->getLoc(), name ? name.getValue() : "_func",
      rewriter.getFunctionType(operands.getTypes(), op->getResultTypes()));
  function.setPrivate();
  function.getBody().takeBody(region);
  auto callee = FlatSymbolRefAttr::get(symbols.insert(function));

  rewriter.setInsertionPoint(op);
  Operation *call = nullptr;
  if (auto launch = dyn_cast<LaunchOp>(op))
    call = LaunchFuncOp::create(rewriter, op->getLoc(), op->getResultTypes(),
                                launch.getDeviceAttr(), callee, operands);
  else
    call = ClusterFuncOp::create(rewriter, op->getLoc(), op->getResultTypes(),
                                 callee, operands);
  call->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  rewriter.replaceOp(op, call);
}

template <typename OpTy>
static void outlineAll(ModuleOp module) {
  SymbolTable symbols(module);
  SmallVector<Operation *> ops;
  module.walk([&](OpTy op) { ops.push_back(op); });
  for (Operation *op : ops)
    outline(op, symbols);
}

namespace {
struct ClusterOutliningPass
    : tf_device::impl::ClusterOutliningPassBase<ClusterOutliningPass> {
  using Base::Base;

  void runOnOperation() override { outlineAll<ClusterOp>(getOperation()); }
};

struct LaunchOutliningPass
    : tf_device::impl::LaunchOutliningPassBase<LaunchOutliningPass> {
  using Base::Base;

  void runOnOperation() override { outlineAll<LaunchOp>(getOperation()); }
};
} // namespace
