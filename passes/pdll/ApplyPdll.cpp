//===- ApplyPdll.cpp - Applies the patterns of a PDLL file ----------------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/interfaces/PdlPatterns.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/Parser/Parser.h"
#include "passes/pdll/Compiler.h"
#include "passes/pdll/Natives.h"
#include "passes/pdll/Passes.h"

namespace mlir::sluice {
#define GEN_PASS_DEF_APPLYPDLLPASS
#include "passes/pdll/Passes.h.inc"
} // namespace mlir::sluice

using namespace mlir;
using namespace mlir::sluice;

/// Checks that every native function and op that `module` names exists. PDL's
/// interpreter takes that for granted.
static LogicalResult checkNames(PDLPatternModule &module, Location loc) {
  WalkResult result = module.getModule().walk([&](Operation *op) -> WalkResult {
    if (auto call = dyn_cast<pdl::ApplyNativeConstraintOp>(op);
        call && !module.getConstraintFunctions().contains(call.getName()))
      return emitError(loc, "the constraint '")
             << call.getName() << "' is not in Natives.pdll; C++ needs a build";
    if (auto call = dyn_cast<pdl::ApplyNativeRewriteOp>(op);
        call && !module.getRewriteFunctions().contains(call.getName()))
      return emitError(loc, "the rewrite '")
             << call.getName() << "' is not in Natives.pdll; C++ needs a build";
    auto named = dyn_cast<pdl::OperationOp>(op);
    if (!named || !named.getOpName())
      return WalkResult::advance();
    OperationName name(*named.getOpName(), op->getContext());
    if (name.isRegistered() || op->getContext()->allowsUnregisteredDialects() ||
        (name.getDialect() && name.getDialect()->allowsUnknownOperations()))
      return WalkResult::advance();
    return emitError(loc, "there is no op '") << name << "'";
  });
  return failure(result.wasInterrupted());
}

namespace {
struct ApplyPdllPass : sluice::impl::ApplyPdllPassBase<ApplyPdllPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<pdl::PDLDialect, pdl_interp::PDLInterpDialect>();
  }

  LogicalResult initialize(MLIRContext *context) override;

  void runOnOperation() override {
    GreedyRewriteConfig config =
        getDefaultRewriteConfig().enableFolding(false).enableConstantCSE(false);
    // A pattern that matches its own result would never let the driver return.
    int64_t numOps = 0;
    getOperation()->walk([&](Operation *) { ++numOps; });
    config.setMaxNumRewrites(100 * numOps);
    if (failed(applyPatterns(getOperation(), frozenPatterns, config)))
      signalPassFailure();
  }

  FrozenRewritePatternSet frozenPatterns;
};
} // namespace

LogicalResult ApplyPdllPass::initialize(MLIRContext *context) {
  if (file.empty())
    return emitError(UnknownLoc::get(context),
                     "name the patterns with --apply-pdll=file=my.pdll");
  FailureOr<std::string> text = compilePdll(file, includeFolders, context);
  if (failed(text))
    return failure();
  // Which dialects the patterns create is known only now. They are loaded
  // before parsing, since the PDL verifier looks ops up.
  for (StringRef dialect : context->getAvailableDialects())
    if (StringRef(*text).contains(("\"" + dialect + ".").str()))
      context->getOrLoadDialect(dialect);
  OwningOpRef<ModuleOp> pdl = parseSourceString<ModuleOp>(*text, context, file);
  if (!pdl)
    return failure();

  RewritePatternSet patterns(context);
  Location loc = FileLineColLoc::get(context, file, 0, 0);
  for (Operation &pattern : *pdl->getBody()) {
    PDLPatternModule single(ModuleOp::create(loc));
    single.getModule().push_back(pattern.clone());
    registerPdllNatives(single);
    if (failed(checkNames(single, loc)))
      return failure();
    addPdlPattern(patterns, std::move(single));
  }
  frozenPatterns = std::move(patterns);
  return success();
}
