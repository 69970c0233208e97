//===- DedupBoundInputBinding.cpp - Merges repeated bindings --------------===//

#include "dialects/tf_saved_model/transforms/Passes.h"

#include "dialects/tf/utils/Signatures.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"

namespace mlir::tf_saved_model {
#define GEN_PASS_DEF_DEDUPBOUNDINPUTBINDINGPASS
#include "dialects/tf_saved_model/transforms/Passes.h.inc"
} // namespace mlir::tf_saved_model

using namespace mlir;
using namespace mlir::tf_saved_model;

namespace {
struct DedupBoundInputBindingPass
    : tf_saved_model::impl::DedupBoundInputBindingPassBase<
          DedupBoundInputBindingPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (function.isExternal())
      return;
    DenseMap<Attribute, Value> firstArguments;
    BitVector repeated(function.getNumArguments());
    for (auto [index, argument] : llvm::enumerate(function.getArguments())) {
      Attribute binding = function.getArgAttr(index, kBoundInputAttr);
      if (!binding)
        continue;
      auto [first, isNew] = firstArguments.try_emplace(binding, argument);
      if (isNew)
        continue;
      argument.replaceAllUsesWith(first->second);
      repeated.set(index);
    }
    TF::eraseArguments(function, repeated);
  }
};
} // namespace
