//===- Assets.cpp - Turns assets into constant paths ----------------------===//

#include "dialects/tf_saved_model/transforms/Passes.h"

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/utils/Signatures.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "llvm/Support/Path.h"

namespace mlir::tf_saved_model {
#define GEN_PASS_DEF_ASSETSINKINGPASS
#define GEN_PASS_DEF_FREEZEASSETSPASS
#include "dialects/tf_saved_model/transforms/Passes.h.inc"
} // namespace mlir::tf_saved_model

using namespace mlir;
using namespace mlir::tf_saved_model;

/// Replaces each argument that is bound to an asset and that `filter` accepts
/// with a constant of the given shape.
static void replaceAssetArguments(ModuleOp module, StringRef folder,
                                  ArrayRef<int64_t> shape,
                                  function_ref<bool(Value)> filter) {
  if (!hasSavedModelSemantics(module))
    return;
  SymbolTable symbols(module);
  auto type = RankedTensorType::get(
      shape, tf_type::StringType::get(module.getContext()));
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    auto builder = OpBuilder::atBlockBegin(&function.front());
    BitVector replaced(function.getNumArguments());
    for (auto [index, argument] : llvm::enumerate(function.getArguments())) {
      auto asset = lookupBoundInputOfType<AssetOp>(function, index, symbols);
      if (!asset || !filter(argument))
        continue;
      SmallString<128> path(folder);
      llvm::sys::path::append(path, asset.getFilename());
      argument.replaceAllUsesWith(TF::ConstOp::create(
          builder, asset.getLoc(), DenseElementsAttr::get(type, path.str())));
      replaced.set(index);
    }
    TF::eraseArguments(function, replaced);
  }
}

namespace {
struct AssetSinkingPass
    : tf_saved_model::impl::AssetSinkingPassBase<AssetSinkingPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    replaceAssetArguments(module, savedModelDir, {},
                          [](Value) { return true; });
    for (auto asset : llvm::make_early_inc_range(module.getOps<AssetOp>()))
      asset.erase();
  }
};

struct FreezeAssetsPass
    : tf_saved_model::impl::FreezeAssetsPassBase<FreezeAssetsPass> {
  using Base::Base;

  void runOnOperation() override {
    replaceAssetArguments(getOperation(), savedModelDir, {1}, [](Value path) {
      return llvm::all_of(path.getUsers(),
                          llvm::IsaPred<TF::InitializeTableFromTextFileV2Op>);
    });
  }
};
} // namespace
