//===- CheckNumericsTest.cpp - Wrong patterns are caught ------------------===//

#include "passes/interpreter/CheckNumerics.h"

#include "dialects/interfaces/Patterns.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "passes/Registration.h"

#include <gtest/gtest.h>

using namespace mlir;

namespace {
using Rewrite = void (*)(Operation *, PatternRewriter &);

/// Applies a rewrite to each op with a given name.
struct RewritePass : PassWrapper<RewritePass, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RewritePass)

  RewritePass(StringRef root, Rewrite rewrite) : root(root), rewrite(rewrite) {}
  StringRef getArgument() const override { return "suspect"; }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    sluice::addPatternOn(
        patterns, "Suspect", root,
        [this](Operation *op, PatternRewriter &rewriter) {
          rewrite(op, rewriter);
          return success();
        },
        /*benefit=*/1);
    if (failed(sluice::applyPatterns(getOperation(), std::move(patterns))))
      signalPassFailure();
  }

  StringRef root;
  Rewrite rewrite;
};
} // namespace

constexpr StringLiteral kProgram = R"(
  func.func @main(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
    %total = "tf.VarHandleOp"() {shared_name = "total"}
        : () -> tensor<!tf_type.resource<tensor<8xf32>>>
    "tf.AssignAddVariableOp"(%total, %x)
        : (tensor<!tf_type.resource<tensor<8xf32>>>, tensor<8xf32>) -> ()
    %same = "tf.StopGradient"(%x) : (tensor<8xf32>) -> tensor<8xf32>
    %y = call @activate(%same) : (tensor<8xf32>) -> tensor<8xf32>
    %z = "tf.Identity"(%x) : (tensor<8xf32>) -> tensor<8xf32>
    return %z, %y : tensor<8xf32>, tensor<8xf32>
  }
  func.func private @activate(%x: tensor<8xf32>) -> tensor<8xf32> {
    %y = "tf.Relu"(%x) : (tensor<8xf32>) -> tensor<8xf32>
    return %y : tensor<8xf32>
  })";

/// The diagnostics from checking the rewrite among harmless passes, and whether
/// the pipeline failed.
static std::string check(StringRef root, Rewrite rewrite) {
  DialectRegistry registry;
  sluice::registerAllDialects(registry);
  MLIRContext context(registry);
  std::string log;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    log += diagnostic.str() + "\n";
  });
  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>(kProgram, &context);
  PassManager manager(&context);
  sluice::enableNumericsCheck(manager, {});
  manager.addPass(createCSEPass());
  manager.addNestedPass<func::FuncOp>(
      std::make_unique<RewritePass>(root, rewrite));
  manager.addPass(createSymbolDCEPass());
  bool hasFailed = failed(manager.run(*module));
  return log + (hasFailed ? "failed" : "passed");
}

static void bypass(Operation *op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op, op->getOperands());
}

template <const char *Name>
static void rename(Operation *op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op,
                     rewriter.create(op->getLoc(), rewriter.getStringAttr(Name),
                                     op->getOperands(), op->getResultTypes()));
}

static bool matches(const std::string &log, StringRef start, StringRef end) {
  return StringRef(log).starts_with(start) && StringRef(log).ends_with(end);
}

TEST(CheckNumerics, AcceptsARightPattern) {
  EXPECT_EQ(check("tf.Identity", bypass), "passed");
}

TEST(CheckNumerics, CatchesAWrongPatternInACallee) {
  EXPECT_PRED3(matches, check("tf.Relu", bypass),
               "pass 'suspect' changes output 1 of 'main': ", "failed");
}

TEST(CheckNumerics, CatchesAWrongUpdateThatNoOutputShows) {
  static constexpr char name[] = "tf.AssignSubVariableOp";
  EXPECT_PRED3(matches, check("tf.AssignAddVariableOp", rename<name>),
               "pass 'suspect' changes what 'main' leaves in the state 'total'",
               "failed");
}

TEST(CheckNumerics, CatchesAProgramThatStartsToFail) {
  // Half of the seeded inputs are negative, and so have no logarithm.
  auto guardLogarithm = [](Operation *op, PatternRewriter &rewriter) {
    auto create = [&](StringRef name, Value x, NamedAttrList attributes) {
      return rewriter
          .create(op->getLoc(), rewriter.getStringAttr(name), x, x.getType(),
                  attributes)
          ->getResult(0);
    };
    NamedAttrList message;
    message.append("message", rewriter.getStringAttr("log"));
    rewriter.replaceOp(op, create("tf.CheckNumerics",
                                  create("tf.Log", op->getOperand(0), {}),
                                  message));
  };
  EXPECT_EQ(check("tf.Relu", guardLogarithm),
            "pass 'suspect' makes 'main' fail\nfailed");
}

TEST(CheckNumerics, WarnsOfWhatItCannotEvaluate) {
  static constexpr char name[] = "tf.BesselI0";
  EXPECT_EQ(check("tf.Relu", rename<name>),
            "cannot check 'main' after pass 'suspect': it cannot be evaluated\n"
            "passed");
}
