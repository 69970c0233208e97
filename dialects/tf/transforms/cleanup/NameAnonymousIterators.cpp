//===- NameAnonymousIterators.cpp - Names iterators -----------------------===//

#include "dialects/tf/transforms/cleanup/Passes.h"

#include "dialects/tf/ir/TFOps.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::TF {
#define GEN_PASS_DEF_NAMEANONYMOUSITERATORSPASS
#include "dialects/tf/transforms/cleanup/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

namespace {
struct NameAnonymousIteratorsPass
    : TF::impl::NameAnonymousIteratorsPassBase<NameAnonymousIteratorsPass> {
  void runOnOperation() override {
    llvm::StringSet<> taken;
    getOperation().walk(
        [&](IteratorOp op) { taken.insert(op.getSharedName()); });
    unsigned count = 0;
    getOperation().walk([&](Operation *op) {
      if (!isa<AnonymousIteratorOp, AnonymousIteratorV2Op,
               AnonymousIteratorV3Op>(op))
        return;
      std::string name;
      do
        name = "_iterator" + std::to_string(++count);
      while (taken.contains(name));

      OpBuilder builder(op);
      Value handle = op->getResult(0);
      handle.replaceAllUsesWith(IteratorOp::create(
          builder, op->getLoc(), handle.getType(), name, /*container=*/"",
          op->getAttrOfType<ArrayAttr>("output_types"),
          op->getAttrOfType<ArrayAttr>("output_shapes")));
      // The second version also returns a deleter, which may be in use.
      if (op->use_empty())
        op->erase();
    });
  }
};
} // namespace
