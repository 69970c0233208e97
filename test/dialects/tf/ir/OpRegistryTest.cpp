//===- OpRegistryTest.cpp - The signatures of TensorFlow's ops ------------===//

#include "dialects/tf/ir/OpRegistry.h"

#include <gtest/gtest.h>

using namespace mlir;

// The search is binary, so this holds only if the generated table is sorted.
TEST(OpRegistry, FindsEveryOp) {
  ASSERT_FALSE(TF::getOpRegistry().empty());
  for (const TF::OpSignature &op : TF::getOpRegistry())
    EXPECT_EQ(TF::lookupInOpRegistry(op.name), &op) << op.name.str();
  EXPECT_EQ(TF::lookupInOpRegistry("NoSuchOp"), nullptr);
}
