//===- PrintLowerings.cpp - Prints how each tf op lowers ------------------===//

#include "dialects/tf/transforms/lowering/Lowering.h"
#include "passes/tf_to_stablehlo/Lowerings.h"
#include "passes/tf_to_stablehlo/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::stablehlo {
#define GEN_PASS_DEF_PRINTLOWERINGSPASS
#include "passes/tf_to_stablehlo/Passes.h.inc"
} // namespace mlir::stablehlo

using namespace mlir;

#include <set>

using Names = std::set<StringRef>;

/// The tf ops that the patterns which `populate` adds match.
static Names getRoots(MLIRContext *context,
                      function_ref<void(RewritePatternSet &)> populate) {
  RewritePatternSet patterns(context);
  populate(patterns);
  Names names;
  for (const auto &pattern : patterns.getNativePatterns())
    if (StringRef name = pattern->getRootKind()->getStringRef();
        name.starts_with("tf."))
      names.insert(name);
  return names;
}

namespace {
struct PrintLoweringsPass
    : stablehlo::impl::PrintLoweringsPassBase<PrintLoweringsPass> {
  using Base::Base;

  void runOnOperation() override {
    Names toStablehlo = getRoots(&getContext(), [](RewritePatternSet &set) {
      stablehlo::Lowerings::get().populate(set);
      stablehlo::populateControlFlowPatterns(set);
    });
    Names toTFLite = getRoots(&getContext(), [](RewritePatternSet &set) {
      TFL::Legalizations legalizations(set, /*needsKernels=*/true);
      TFL::addDirectLegalizations(legalizations);
      TFL::addLayerLegalizations(legalizations);
      TFL::addCompoundLegalizations(legalizations);
    });
    Names decomposed = getRoots(&getContext(), [](RewritePatternSet &set) {
      TF::populateLoweringPatterns(set);
      TF::populateEinsumPatterns(set);
    });
    Names rows(names.begin(), names.end());
    if (rows.empty())
      for (const Names *some : {&toStablehlo, &toTFLite, &decomposed})
        rows.insert(some->begin(), some->end());

    llvm::outs() << "| op | `--tf-stablehlo` | `--tfl-legalize-tf` |\n"
                    "| --- | --- | --- |\n";
    for (StringRef name : rows) {
      llvm::outs() << "| `" << name << "` |";
      for (const Names *direct : {&toStablehlo, &toTFLite})
        llvm::outs() << (direct->contains(name)      ? " direct |"
                         : decomposed.contains(name) ? " decomposed |"
                                                     : " none |");
      llvm::outs() << '\n';
    }
  }
};
} // namespace
