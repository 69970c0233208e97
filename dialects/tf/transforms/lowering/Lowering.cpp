//===- Lowering.cpp - Compound tf ops in terms of simpler ones ------------===//

#include "dialects/tf/transforms/lowering/Lowering.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/lowering/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_LOWERCOMPOUNDOPSPASS
#include "dialects/tf/transforms/lowering/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

static Value conjugateIfComplex(OpBuilder &builder, Location loc, Value value) {
  if (!isa<ComplexType>(InferringBuilder::getValueType(value)))
    return value;
  return ConjOp::create(builder, loc, value);
}

namespace {
#include "dialects/tf/transforms/lowering/Lowering.inc"

struct LowerCompoundOpsPass
    : PatternPass<TF::impl::LowerCompoundOpsPassBase<LowerCompoundOpsPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    populateLoweringPatterns(patterns);
  }
};
} // namespace

void TF::populateLoweringPatterns(
    RewritePatternSet &patterns,
    function_ref<bool(OperationName)> shouldLower) {
  RewritePatternSet all(patterns.getContext());
  populateWithGenerated(all);
  TF::detail::populateMathLowerings(all);
  TF::detail::populateMovementLowerings(all);
  if (shouldLower)
    llvm::erase_if(all.getNativePatterns(), [&](const auto &pattern) {
      return !shouldLower(*pattern->getRootKind());
    });
  addInheritingPatterns(patterns, std::move(all));
}
