//===- LegalizeTF.cpp - Lowers tf ops to StableHLO ------------------------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/TFDialect.h"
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
struct TFToStablehloPass
    : PatternPass<stablehlo::impl::TFToStablehloPassBase<TFToStablehloPass>> {
  using PatternPass::PatternPass;

  bool isSkipped(StringRef name) const {
    return (skipsResize && name.starts_with("tf.Resize")) ||
           (skipsQuantization && name.starts_with("tf.FakeQuant")) ||
           (skipsCalls && name == "tf.PartitionedCall") ||
           (skipsStatefulCalls && name == "tf.StatefulPartitionedCall");
  }

  void populatePatterns(RewritePatternSet &patterns) override {
    populateLegalizeTFPatterns(patterns, sizesByValues);
    llvm::erase_if(patterns.getNativePatterns(), [&](const auto &pattern) {
      return isSkipped(pattern->getRootKind()->getStringRef());
    });
  }
};

struct XlaLegalizeTFPass
    : PatternPass<stablehlo::impl::XlaLegalizeTFPassBase<XlaLegalizeTFPass>> {
  using PatternPass::PatternPass;

  void populatePatterns(RewritePatternSet &patterns) override {
    populateLegalizeTFPatterns(patterns, /*sizesByValues=*/false);
  }
};
} // namespace
