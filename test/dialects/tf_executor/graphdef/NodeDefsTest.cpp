//===- NodeDefsTest.cpp - One op and its node -----------------------------===//

#include "dialects/tf_executor/graphdef/NodeDefs.h"
#include "dialects/tf/ir/TFDialect.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>

using namespace mlir;

TEST(NodeDefs, RecreatesAnOp) {
  MLIRContext context;
  context.loadDialect<TF::TensorFlowDialect>();
  Block block;
  ASSERT_TRUE(succeeded(parseSourceString(R"(
    %x = "tf.Const"() {value = dense<1.0> : tensor<2xf32>} : () -> tensor<2xf32>
    %y = "tf.LeakyRelu"(%x) {alpha = 0.5 : f32}
        : (tensor<2xf32>) -> tensor<2xf32>)",
                                          &block, &context)));
  Operation &original = block.back();
  FailureOr<std::string> node = tf_executor::serializeNodeDef(&original);
  ASSERT_TRUE(succeeded(node));

  OpBuilder builder(&original);
  auto create = [&](ValueRange operands) {
    return tf_executor::createOpFromNodeDef(
        builder, original.getLoc(), *node, operands, original.getResultTypes());
  };
  Operation *copy = create(original.getOperands());
  ASSERT_NE(copy, nullptr);
  EXPECT_TRUE(succeeded(verify(copy)));
  EXPECT_EQ(copy->getName(), original.getName());
  EXPECT_EQ(copy->getAttrDictionary(), original.getAttrDictionary());

  std::string error;
  ScopedDiagnosticHandler handler(
      &context, [&](Diagnostic &diagnostic) { error = diagnostic.str(); });
  EXPECT_EQ(create({}), nullptr);
  EXPECT_NE(error.find("takes 1 inputs"), std::string::npos);
}
