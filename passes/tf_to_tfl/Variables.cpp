//===- Variables.cpp - Converts variables ---------------------------------===//

#include "dialects/interfaces/Attributes.h"
#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_ANALYZEVARIABLESPASS
#define GEN_PASS_DEF_LEGALIZEVARIABLESPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

/// Whether `op` leaves a resource that it takes usable by the tfl ops.
static bool isHarmlessUser(Operation *op) {
  return !TF::isTFOp(op) || op->getNumRegions() != 0 ||
         op->hasTrait<OpTrait::IsTerminator>() ||
         isa<TF::ReadVariableOp, TF::AssignVariableOp, TF::IdentityOp,
             TF::CastOp, TF::IfOp, TF::WhileOp, TF::LookupTableFindV2Op,
             TF::LookupTableImportV2Op, TF::LookupTableSizeV2Op>(op);
}

static bool canStore(Type type) {
  return classifyElements(type) & ReadVariableOp::getSpec().resultTypes.front();
}

static Replacement convertHandle(TF::VarHandleOp op, Emitter &emit) {
  if (!llvm::all_of(tf_type::getSubtypes(op.getType()), canStore))
    return "no kernel stores these elements";
  return VarHandleOp::create(emit.builder, emit.loc, op.getType(),
                             op.getContainer(), op.getSharedName())
      .getOperation();
}

static Replacement convertAccess(Operation *op, Emitter &emit) {
  bool isRead = isa<TF::ReadVariableOp>(op);
  if (!canStore((isRead ? op->getResult(0) : op->getOperand(1)).getType()))
    return "no kernel stores these elements";
  return emit.create(isRead ? ReadVariableOp::getOperationName()
                            : AssignVariableOp::getOperationName(),
                     op->getResultTypes(), op->getOperands());
}

namespace {
struct AnalyzeVariablesPass
    : TFL::impl::AnalyzeVariablesPassBase<AnalyzeVariablesPass> {
  void runOnOperation() override {
    // A dataset keeps the resources that it captures to itself.
    WalkResult result = getOperation().walk([](Operation *op) {
      return isHarmlessUser(op) || isa<TF::ReduceDatasetOp>(op) ||
                     llvm::none_of(op->getOperandTypes(), tf_type::isResource)
                 ? WalkResult::advance()
                 : WalkResult::interrupt();
    });
    getOperation()->setAttr(
        kLegalizeVariablesAttr,
        BoolAttr::get(&getContext(), !result.wasInterrupted()));
  }
};

struct LegalizeVariablesPass
    : sluice::PatternPass<
          TFL::impl::LegalizeVariablesPassBase<LegalizeVariablesPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addRewrite(patterns, "LegalizeVarHandle", convertHandle);
    addRewrite<TF::ReadVariableOp, TF::AssignVariableOp>(
        patterns, "LegalizeVariableAccess", convertAccess);
  }

  void runOnOperation() override {
    if (sluice::getBoolAttr(getOperation(), kLegalizeVariablesAttr,
                            /*otherwise=*/true))
      PatternPass::runOnOperation();
  }
};
} // namespace
