//===- ConstantsTest.cpp - Tensors as attributes --------------------------===//

#include "dialects/interfaces/Constants.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <gtest/gtest.h>
#include <numeric>

using namespace mlir;
using namespace mlir::sluice;

/// A tensor that is large enough for a blob, and that `owner` tracks.
static Tensor makeLarge(std::weak_ptr<void> &owner) {
  auto values = std::make_shared<std::vector<int32_t>>(kMinBlobBytes);
  std::iota(values->begin(), values->end(), 0);
  owner = values;
  return Tensor::wrap(DType::I32, values->size(), values->data(), values);
}

TEST(Constants, SmallTensorsAndSplatsAreDense) {
  MLIRContext context;
  Tensor flags = Tensor::get<bool>({3}, {true, false, true});
  ElementsAttr small = getAttribute(flags, &context);
  EXPECT_TRUE(isa<DenseElementsAttr>(small));
  EXPECT_EQ(getTensor(small)->getInts(), Dims({1, 0, 1}));

  Tensor huge = Tensor::splat(Tensor::scalar(7), {1 << 20, 1 << 20});
  std::optional<Tensor> splat = getTensor(getAttribute(huge, &context));
  EXPECT_TRUE(splat->isSplat());
  EXPECT_EQ(splat->getFirstElement().getInts(), Dims({7}));
}

TEST(Constants, TheSameBytesMakeOneBlob) {
  MLIRContext context;
  std::weak_ptr<void> owner;
  Tensor tensor = makeLarge(owner);
  ElementsAttr blob = getAttribute(tensor, &context);
  EXPECT_EQ(getAttribute(tensor, &context), blob);
  EXPECT_NE(getAttribute(tensor.reshape({2, kMinBlobBytes / 2}), &context),
            blob);

  // A released blob is not handed out again.
  OwningOpRef<ModuleOp> empty = ModuleOp::create(UnknownLoc::get(&context));
  releaseUnusedBlobs(*empty);
  EXPECT_TRUE(getTensor(getAttribute(tensor, &context)));
}

TEST(Constants, BlobsShareMemoryUntilTheirLastUserGoes) {
  MLIRContext context;
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  std::weak_ptr<void> usedOwner, unusedOwner;
  ElementsAttr used = getAttribute(makeLarge(usedOwner), &context);
  ElementsAttr unused = getAttribute(makeLarge(unusedOwner), &context);
  EXPECT_TRUE(isa<DenseResourceElementsAttr>(used));
  (*module)->setAttr("test.weights", ArrayAttr::get(&context, used));

  std::optional<Tensor> held = getTensor(unused);
  releaseUnusedBlobs(*module);
  EXPECT_FALSE(getTensor(unused));
  EXPECT_EQ(held->getValues<int32_t>()[5], 5);
  held.reset();
  EXPECT_TRUE(unusedOwner.expired());
  EXPECT_FALSE(usedOwner.expired());
  EXPECT_EQ(getTensor(used)->getValues<int32_t>()[9], 9);
}
