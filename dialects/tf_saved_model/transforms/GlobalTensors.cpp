//===- GlobalTensors.cpp - Turns variables into constants -----------------===//

#include "dialects/tf_saved_model/transforms/Passes.h"

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/utils/Signatures.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "dialects/tf_saved_model/transforms/VariableElimination.h"

namespace mlir::tf_saved_model {
#define GEN_PASS_DEF_OPTIMIZEGLOBALTENSORSPASS
#define GEN_PASS_DEF_FREEZEGLOBALTENSORSPASS
#include "dialects/tf_saved_model/transforms/Passes.h.inc"
} // namespace mlir::tf_saved_model

using namespace mlir;
using namespace mlir::tf_saved_model;

/// Erases the unused bound inputs, and then the unbound global tensors.
static void eraseUnusedGlobalTensors(ModuleOp module) {
  SymbolTable symbols(module);
  DenseSet<Operation *> bound;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    BitVector unused(function.getNumArguments());
    for (auto [index, argument] : llvm::enumerate(function.getArguments())) {
      Operation *symbol = lookupBoundInput(function, index, symbols);
      if (symbol && argument.use_empty())
        unused.set(index);
      else
        bound.insert(symbol);
    }
    TF::eraseArguments(function, unused);
  }
  // A handle op can reach a global tensor by its name, too.
  module.walk([&](TF::VarHandleOp handle) {
    bound.insert(symbols.lookup(handle.getSharedName()));
  });
  for (auto global :
       llvm::make_early_inc_range(module.getOps<GlobalTensorOp>()))
    if (!bound.contains(global) && !isExported(global))
      global.erase();
}

namespace {
struct OptimizeGlobalTensorsPass
    : tf_saved_model::impl::OptimizeGlobalTensorsPassBase<
          OptimizeGlobalTensorsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!hasSavedModelSemantics(module))
      return;
    HandleFlow flow(module);
    for (auto global : module.getOps<GlobalTensorOp>())
      if (!isExported(global) && !flow.mayBeWritten(global) &&
          cast<TensorType>(global.getType()).hasStaticShape())
        global.setIsMutable(false);
    eraseUnusedGlobalTensors(module);
  }
};

struct FreezeGlobalTensorsPass
    : tf_saved_model::impl::FreezeGlobalTensorsPassBase<
          FreezeGlobalTensorsPass> {
  using Base::Base;

  void runOnOperation() override;

  /// Tells whether `global` can be frozen. Fails if that it cannot is an error.
  FailureOr<bool> canFreeze(GlobalTensorOp global, const HandleFlow &flow,
                            const VariableEliminator &eliminator);
};
} // namespace

FailureOr<bool>
FreezeGlobalTensorsPass::canFreeze(GlobalTensorOp global,
                                   const HandleFlow &flow,
                                   const VariableEliminator &eliminator) {
  auto decline = [&](Location loc, const Twine &why) -> FailureOr<bool> {
    if (allowMutableTensors &&
        (global.getIsMutable() || !flow.mayBeWritten(global)))
      return false;
    return emitError(loc, "cannot freeze the global tensor ")
           << global.getSymNameAttr() << ": " << why;
  };
  if (global.getIsMutable())
    return decline(global.getLoc(), "it is mutable");
  if (!global.getValueAttr())
    return decline(global.getLoc(), "it has no value");
  if (flow.getRoots(global).empty())
    return decline(getOperation().getLoc(), "no function is bound to it");
  auto obstacle = eliminator.findObstacle(global, /*allowWrites=*/false);
  if (obstacle.user)
    return decline(obstacle.user->getLoc(),
                   "it is immutable, but " +
                       obstacle.user->getName().getStringRef() +
                       " does more than read it");
  if (obstacle.sharedHandle)
    return decline(obstacle.sharedHandle.getLoc(),
                   "this value may also be another resource");
  return true;
}

void FreezeGlobalTensorsPass::runOnOperation() {
  ModuleOp module = getOperation();
  if (!hasSavedModelSemantics(module))
    return;
  HandleFlow flow(module);
  VariableEliminator eliminator(flow);
  SmallVector<GlobalTensorOp> frozen;
  for (auto global : module.getOps<GlobalTensorOp>()) {
    FailureOr<bool> verdict = canFreeze(global, flow, eliminator);
    if (failed(verdict))
      return signalPassFailure();
    if (*verdict)
      frozen.push_back(global);
  }
  for (GlobalTensorOp global : frozen)
    eliminator.eliminate(global, global.getType(),
                         [&](OpBuilder &builder, Location loc) -> Value {
                           return TF::ConstOp::create(builder, loc,
                                                      global.getValueAttr());
                         });
  eliminator.finish();
}
