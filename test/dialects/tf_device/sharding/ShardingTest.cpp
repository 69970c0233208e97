//===- ShardingTest.cpp - Splitting and joining tensors -------------------===//

#include "dialects/tf_device/sharding/Sharding.h"

#include "dialects/tf/ir/TFDialect.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "passes/Registration.h"

#include <gtest/gtest.h>
#include <random>

using namespace mlir;
using tf_device::Sharding;

TEST(Sharding, ReadsText) {
  Sharding transposed{Sharding::Kind::Tiled, {2, 2}, {0, 2, 1, 3}};
  EXPECT_EQ(Sharding::parse("{devices=[2,2]<=[2,2]T(1,0)}"), transposed);
  EXPECT_EQ(Sharding::parse("{maximal device=3}"), Sharding::onCore(3));
  EXPECT_EQ(Sharding::parse("{devices=[2,2]0,1,2}"), std::nullopt);
}

TEST(Sharding, JoiningTheCoresTilesGivesTheTensorBack) {
  DialectRegistry registry;
  sluice::registerAllDialects(registry);
  MLIRContext context(registry);
  context.loadDialect<func::FuncDialect, TF::TensorFlowDialect>();
  Location loc = UnknownLoc::get(&context);

  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    auto pick = [&](unsigned most) {
      return static_cast<int64_t>(1 + random() % most);
    };
    Sharding sharding{Sharding::Kind::Tiled};
    SmallVector<int64_t> shape;
    for (int64_t rank = pick(3); rank > 0; --rank) {
      shape.push_back(pick(7));
      sharding.tiles.push_back(pick(3));
    }
    sharding.cores =
        llvm::to_vector(llvm::seq(sharding.getNumTiles() * pick(2)));
    llvm::shuffle(sharding.cores.begin(), sharding.cores.end(), random);
    ASSERT_EQ(Sharding::parse(sharding.serialize()), sharding);

    OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
    auto builder = OpBuilder::atBlockEnd(module->getBody());
    auto type = RankedTensorType::get(shape, builder.getI64Type());
    auto contents = DenseIntElementsAttr::get(
        type,
        llvm::to_vector(llvm::seq<int64_t>(1, type.getNumElements() + 1)));
    auto function = func::FuncOp::create(builder, loc, "main",
                                         builder.getFunctionType({}, type));
    builder.setInsertionPointToEnd(function.addEntryBlock());
    Value whole = context.getLoadedDialect<TF::TensorFlowDialect>()
                      ->materializeConstant(builder, contents, type, loc)
                      ->getResult(0);

    SmallVector<Value> tiles =
        tf_device::splitIntoTiles(builder, loc, whole, sharding);
    SmallVector<Value> held(tiles.size());
    for (int64_t core : sharding.cores) {
      int64_t tile = sharding.getTileOf(core).value_or(0);
      held[tile] = tiles[tile];
      EXPECT_EQ(held[tile].getType(), tf_device::getTileType(type, sharding));
    }
    auto result = func::ReturnOp::create(
        builder, loc, tf_device::joinTiles(builder, loc, held, sharding, type));
    ASSERT_TRUE(succeeded(verify(*module)));

    PassManager folder(&context);
    folder.addPass(createCanonicalizerPass());
    ASSERT_TRUE(succeeded(folder.run(*module)));
    Attribute joined;
    ASSERT_TRUE(matchPattern(result.getOperand(0), m_Constant(&joined)));
    EXPECT_EQ(joined, contents);
  }
}
