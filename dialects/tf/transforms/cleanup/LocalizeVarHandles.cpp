//===- LocalizeVarHandles.cpp - Creates handles at their uses -------------===//

#include "dialects/tf/transforms/cleanup/Passes.h"

#include "dialects/tf/ir/Handles.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_saved_model/analysis/HandleFlow.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"

namespace mlir::TF {
#define GEN_PASS_DEF_LOCALIZEVARHANDLESPASS
#include "dialects/tf/transforms/cleanup/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

/// Creates another handle of `origin`; returns null if it has no name.
static Value createHandle(OpBuilder &builder, Location loc, Operation *origin) {
  if (auto global = dyn_cast<tf_saved_model::GlobalTensorOp>(origin))
    return VarHandleOp::create(builder, loc,
                               tf_saved_model::getBoundInputType(global),
                               /*container=*/"", global.getSymName());
  if (isAnonymous(origin))
    return nullptr;
  return builder.clone(*origin)->getResult(0);
}

namespace {
struct LocalizeVarHandlesPass
    : TF::impl::LocalizeVarHandlesPassBase<LocalizeVarHandlesPass> {
  void runOnOperation() override {
    tf_saved_model::HandleFlow flow(getOperation());
    getOperation().walk([&](Operation *op) {
      if (!isa<ReadVariableOp, AssignVariableOp, IteratorGetNextOp>(op))
        return;
      Value handle = op->getOperand(0);
      Operation *origin = flow.getOrigin(handle);
      if (!origin ||
          isa_and_present<VarHandleOp, IteratorOp>(handle.getDefiningOp()))
        return;
      OpBuilder builder(op);
      if (Value local = createHandle(builder, op->getLoc(), origin))
        op->setOperand(0, local);
    });
  }
};
} // namespace
