//===- LegalizeTF.cpp - Lowers tf ops to StableHLO ------------------------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/interfaces/Walks.h"
#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "passes/tf_to_stablehlo/Lowerings.h"
#include "passes/tf_to_stablehlo/Passes.h"

namespace mlir::stablehlo {
#define GEN_PASS_DEF_TFTOSTABLEHLOPASS
#define GEN_PASS_DEF_XLALEGALIZETFPASS
#include "passes/tf_to_stablehlo/Passes.h.inc"
} // namespace mlir::stablehlo

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

namespace {
template <typename Base>
struct LegalizationPass : PatternPass<Base> {
  using PatternPass<Base>::PatternPass;

  /// Whether the ops with this name stay.
  virtual bool isSkipped(StringRef) const { return false; }
  virtual bool lowersSizesByValues() const { return false; }

  void dropSkipped(RewritePatternSet &patterns) const {
    llvm::erase_if(patterns.getNativePatterns(), [&](const auto &pattern) {
      return isSkipped(pattern->getRootKind()->getStringRef());
    });
  }

  void populatePatterns(RewritePatternSet &patterns) override {
    populateLegalizeTFPatterns(patterns, lowersSizesByValues());
    dropSkipped(patterns);
  }

  void runOnOperation() override {
    PatternPass<Base>::runOnOperation();
    Operation *root = this->getOperation();
    if (!containsOp(root, llvm::IsaPred<TF::LegacyCallOp, TF::PartitionedCallOp,
                                        TF::StatefulPartitionedCallOp>))
      return;
    // These patterns hold the symbols of this run, so they are not built once.
    SymbolTableCollection symbols;
    RewritePatternSet patterns(root->getContext());
    populateCallPatterns(patterns, symbols);
    dropSkipped(patterns);
    if (failed(applyPatterns(root, std::move(patterns))))
      this->signalPassFailure();
  }
};

struct TFToStablehloPass
    : LegalizationPass<
          stablehlo::impl::TFToStablehloPassBase<TFToStablehloPass>> {
  using LegalizationPass::LegalizationPass;

  bool isSkipped(StringRef name) const override {
    return (skipsResize && name.starts_with("tf.Resize")) ||
           (skipsQuantization && name.starts_with("tf.FakeQuant")) ||
           (skipsCalls && name == "tf.PartitionedCall") ||
           (skipsStatefulCalls && name == "tf.StatefulPartitionedCall");
  }
  bool lowersSizesByValues() const override { return sizesByValues; }
};

struct XlaLegalizeTFPass
    : LegalizationPass<
          stablehlo::impl::XlaLegalizeTFPassBase<XlaLegalizeTFPass>> {
  using LegalizationPass::LegalizationPass;
};
} // namespace
