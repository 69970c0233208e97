//===- PrintLoweringTable.cpp - Prints how each tf op lowers --------------===//

#include "dialects/tf/transforms/lowering/Lowering.h"
#include "passes/lowering_table/Passes.h"
#include "passes/tf_to_stablehlo/Lowerings.h"
#include "passes/tf_to_tfl/Rewrites.h"
#include "passes/tfl_to_tosa/Passes.h"

#include <set>

namespace mlir::sluice {
#define GEN_PASS_DEF_PRINTLOWERINGTABLEPASS
#include "passes/lowering_table/Passes.h.inc"
} // namespace mlir::sluice

using namespace mlir;

using Names = std::set<StringRef>;

/// The tf ops that `patterns` match.
static Names getRoots(RewritePatternSet &patterns) {
  Names names;
  for (const auto &pattern : patterns.getNativePatterns())
    if (StringRef name = pattern->getRootKind()->getStringRef();
        name.starts_with("tf."))
      names.insert(name);
  return names;
}

namespace {
/// The tf ops that the patterns of one conversion take.
struct Coverage {
  StringRef describe(StringRef name) const {
    return direct.contains(name)       ? "direct"
           : decomposed.contains(name) ? "decomposed"
                                       : "none";
  }

  Names direct, decomposed;
};

struct PrintLoweringTablePass
    : sluice::impl::PrintLoweringTablePassBase<PrintLoweringTablePass> {
  using Base::Base;

  void runOnOperation() override {
    MLIRContext *context = &getContext();
    const stablehlo::Lowerings &lowerings = stablehlo::Lowerings::get();
    RewritePatternSet toHlo(context), toTFLite(context), compound(context);
    lowerings.populate(toHlo, /*sizesByValues=*/true);
    TF::populateLoweringPatterns(compound);
    TF::populateEinsumPatterns(compound);
    Coverage hlo{getRoots(toHlo), getRoots(compound)};

    TFL::Legalizations legalizations(toTFLite, /*needsKernels=*/true);
    TFL::addDirectLegalizations(legalizations);
    TFL::addLayerLegalizations(legalizations);
    TFL::addCompoundLegalizations(legalizations);
    TFL::populateExpansionPatterns(compound);
    Coverage tfl{getRoots(toTFLite), getRoots(compound)};

    Names rows(names.begin(), names.end());
    if (rows.empty())
      for (const Names *some : {&hlo.direct, &tfl.direct, &tfl.decomposed})
        rows.insert(some->begin(), some->end());
    llvm::outs()
        << "| op | tfl | TOSA | StableHLO | linalg | dynamic padding |\n"
           "| --- | --- | --- | --- | --- | --- |\n";
    for (StringRef name : rows) {
      StringRef kernel = legalizations.getKernel(name.split('.').second);
      bool reachesTosa =
          kernel.empty() ||
          TFL::hasTosaForm(OperationName(("tfl." + kernel).str(), context));
      bool needsPadding = lowerings.isSizedByValues(name);
      StringRef toTFL = tfl.describe(name);
      if (toTFL == "none" && hlo.direct.contains(name) && !needsPadding)
        toTFL = "via StableHLO";
      llvm::outs() << llvm::formatv(
          "| `{0}` | {1} | {2} | {3} | {4} | {5} |\n", name, toTFL,
          reachesTosa ? toTFL : "none",
          needsPadding ? "none, unless static" : hlo.describe(name),
          hlo.describe(name), needsPadding ? "needed" : "no");
    }
  }
};
} // namespace
