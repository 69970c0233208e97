//===- TrimFunctions.cpp - Keeps only the named functions -----------------===//

#include "dialects/interfaces/Symbols.h"
#include "dialects/tfl/transforms/structure/Passes.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_TRIMFUNCTIONSPASS
#include "dialects/tfl/transforms/structure/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
struct TrimFunctionsPass : TFL::impl::TrimFunctionsPassBase<TrimFunctionsPass> {
  using Base::Base;

  void runOnOperation() override {
    if (allowlist.empty())
      return;
    ModuleOp module = getOperation();
    llvm::StringSet<> kept(llvm::from_range, *allowlist), erased;
    for (auto function :
         llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
      if (!kept.contains(function.getName())) {
        erased.insert(function.getName());
        function.erase();
      }
    sluice::forEachSymbolUse(
        module, [&](Operation *user, SymbolRefAttr symbol) {
          if (!erased.contains(symbol.getRootReference()))
            return;
          user->emitOpError("refers to ") << symbol << ", which is not kept";
          signalPassFailure();
        });

    SymbolTable symbols(module);
    Operation *first = symbols.lookup(allowlist[0]);
    if (first && !symbols.lookup("main") &&
        failed(symbols.rename(first, "main")))
      signalPassFailure();
  }
};
} // namespace
