//===- PrepareForXla.cpp - The form that XLA compiles ---------------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/stablehlo/ir/StablehloOps.h"
#include "passes/tf_to_stablehlo/Passes.h"

namespace mlir::stablehlo {
#define GEN_PASS_DEF_PREPAREFORXLAPASS
#include "passes/tf_to_stablehlo/Passes.h.inc"
} // namespace mlir::stablehlo

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

namespace {
struct PrepareForXlaPass
    : stablehlo::impl::PrepareForXlaPassBase<PrepareForXlaPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto entries = llvm::filter_to_vector(
        module.getOps<func::FuncOp>(),
        [](func::FuncOp function) { return function.isPublic(); });
    SymbolTable symbols(module);
    if (entries.size() == 1 && !symbols.lookup("main") &&
        failed(symbols.rename(entries[0], "main")))
      return signalPassFailure();

    module.walk([&](ConstantOp op) {
      auto blob = dyn_cast<DenseResourceElementsAttr>(op.getValueAttr());
      if (std::optional<Tensor> value = blob ? getTensor(blob) : std::nullopt)
        op.setValueAttr(
            getDenseAttribute(*value, &getContext(), blob.getElementType()));
    });
  }
};
} // namespace
