//===- AnnotateTargets.cpp - Gives each op its first possible target ------===//

#include "dialects/tfl/targets/Passes.h"
#include "dialects/tfl/targets/Target.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_ANNOTATETARGETSPASS
#include "dialects/tfl/targets/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
struct AnnotateTargetsPass
    : TFL::impl::AnnotateTargetsPassBase<AnnotateTargetsPass> {
  using Base::Base;

  void runOnOperation() override {
    SmallVector<std::pair<StringRef, const Target *>> targets;
    for (StringRef name : devices) {
      const Target *target = findTarget(name, getOperation().getLoc());
      if (!target)
        return signalPassFailure();
      targets.emplace_back(name, target);
    }
    getOperation().walk([&](Operation *op) {
      if (!needsTarget(op) || isa<QuantizeOp, DequantizeOp>(op) ||
          op->hasAttr("tac.skip_target_annotation"))
        return;
      auto *first = llvm::find_if(
          targets, [&](auto target) { return target.second->supports(op); });
      setTarget(op, first == targets.end() ? StringRef(kCpu) : first->first,
                getInferenceType(op));
    });
  }
};
} // namespace
