//===- FoldConstants.cpp - Copies constant arguments into subgraphs -------===//

#include "dialects/interfaces/Symbols.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "dialects/tfl/targets/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_FOLDCONSTANTSPASS
#include "dialects/tfl/targets/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;
using func::FuncOp;

namespace {
struct FoldConstantsPass : TFL::impl::FoldConstantsPassBase<FoldConstantsPass> {
  using Base::Base;

  bool shouldFold(Operation *op) const {
    if (!isa_and_nonnull<arith::ConstantOp, ConstOp, QConstOp>(op))
      return false;
    Type element = getElementTypeOrSelf(op->getResult(0));
    if (auto quantized = dyn_cast<quant::QuantizedType>(element))
      element = quantized.getStorageType();
    return foldsAll || element.isInteger(32);
  }

  void runOnOperation() override;
};
} // namespace

void FoldConstantsPass::runOnOperation() {
  DenseMap<StringAttr, SmallVector<Operation *, 1>> users;
  sluice::forEachSymbolUse(getOperation(),
                           [&](Operation *user, SymbolRefAttr name) {
                             users[name.getRootReference()].push_back(user);
                           });
  for (auto function : getOperation().getOps<FuncOp>()) {
    ArrayRef<Operation *> calls = users[function.getNameAttr()];
    if (function.isExternal() || calls.empty() ||
        !llvm::all_of(calls, llvm::IsaPred<func::CallOp>))
      continue;
    for (BlockArgument argument : function.getArguments()) {
      auto passed = llvm::map_to_vector(calls, [&](Operation *call) {
        return call->getOperand(argument.getArgNumber()).getDefiningOp();
      });
      if (llvm::all_equal(passed) && shouldFold(passed[0]))
        argument.replaceAllUsesWith(OpBuilder::atBlockBegin(&function.front())
                                        .clone(*passed[0])
                                        ->getResult(0));
    }
  }
}
