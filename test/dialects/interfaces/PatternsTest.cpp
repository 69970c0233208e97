//===- PatternsTest.cpp - Tests of naming and applying patterns -----------===//

#include "dialects/interfaces/Patterns.h"

#include "mlir/IR/BuiltinOps.h"

#include "gtest/gtest.h"

using namespace mlir;

TEST(Patterns, FunctionPatternHasItsNameAndRoot) {
  MLIRContext context;
  RewritePatternSet patterns(&context);
  sluice::addPattern(patterns, "Decline",
                     [](ModuleOp, PatternRewriter &) { return failure(); });
  const RewritePattern &pattern = *patterns.getNativePatterns().front();
  EXPECT_EQ(pattern.getDebugName(), "Decline");
  EXPECT_EQ(pattern.getRootKind()->getStringRef(), "builtin.module");
}
