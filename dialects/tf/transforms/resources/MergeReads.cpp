//===- MergeReads.cpp - One read of a variable between writes -------------===//

#include "dialects/tf/transforms/resources/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_MERGEVARIABLEREADSPASS
#include "dialects/tf/transforms/resources/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

/// Returns whether it merged any.
static bool mergeReads(Block &block) {
  bool changed = false;
  DenseMap<Value, ReadVariableOp> reads;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    auto read = dyn_cast<ReadVariableOp>(op);
    if (!read) {
      if (!reads.empty() && !isa<VarHandleOp>(op) && canHaveSideEffects(&op))
        reads.shrink_and_clear();
      continue;
    }
    ReadVariableOp &earlier = reads[read.getResource()];
    if (!earlier || earlier.getType() != read.getType() ||
        earlier->getRawDictionaryAttrs() != op.getRawDictionaryAttrs()) {
      earlier = read;
      continue;
    }
    read.replaceAllUsesWith(earlier.getResult());
    read.erase();
    changed = true;
  }
  return changed;
}

namespace {
struct MergeVariableReadsPass
    : TF::impl::MergeVariableReadsPassBase<MergeVariableReadsPass> {
  void runOnOperation() override {
    bool changed = false;
    getOperation().walk([&](Block *block) { changed |= mergeReads(*block); });
    if (!changed)
      markAllAnalysesPreserved();
  }
};
} // namespace
