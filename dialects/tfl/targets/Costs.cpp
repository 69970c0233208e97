//===- Costs.cpp - Costs, and the choice that they lead to ----------------===//

#include "dialects/tfl/targets/Passes.h"
#include "dialects/tfl/targets/Target.h"
#include "utils/shape/Shape.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_OPCOSTPASS
#define GEN_PASS_DEF_SUBGRAPHCOSTPASS
#define GEN_PASS_DEF_PICKSUBGRAPHSPASS
#include "dialects/tfl/targets/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;
using func::FuncOp;

static void setCost(Operation *op, float cost) {
  op->setAttr(kCostAttr, Builder(op->getContext()).getF32FloatAttr(cost));
}

namespace {
struct OpCostPass : TFL::impl::OpCostPassBase<OpCostPass> {
  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      if (!needsTarget(op) || !op->hasAttr(kDeviceAttr))
        return;
      if (auto *target =
              findTarget(getAnnotation(op, kDeviceAttr), op->getLoc()))
        setCost(op, target->getCost(op));
      else
        signalPassFailure();
    });
  }
};

struct SubgraphCostPass : TFL::impl::SubgraphCostPassBase<SubgraphCostPass> {
  void runOnOperation() override {
    FuncOp function = getOperation();
    if (!function->hasAttr(kInterfaceAttr))
      return;
    const Target *target =
        findTarget(getAnnotation(function, kDeviceAttr), function.getLoc());
    if (!target)
      return signalPassFailure();
    float total = 0;
    function.walk([&](Operation *op) {
      if (needsTarget(op) && !isa<QuantizeOp, DequantizeOp>(op))
        total += float(target->getCost(op));
    });
    setCost(function, total);
  }
};

/// A function that a call may use, and what it costs with all that feeds it.
struct Choice {
  FuncOp function;
  double total;
};

struct PickSubgraphsPass : TFL::impl::PickSubgraphsPassBase<PickSubgraphsPass> {
  void pick(Block &block, const llvm::StringMap<SmallVector<FuncOp>> &versions);
  void runOnOperation() override;
};
} // namespace

/// What it costs to hand `value` from one subgraph to another.
static double getTransferCost(Value value, FuncOp from, FuncOp to) {
  constexpr double fixedCost = 10, costPerElement = 5, conversionCost = 0.3;
  double elements =
      std::max<int64_t>(sluice::Shape::of(value).getNumElements(), 1);
  auto differs = [&](StringRef name) {
    return from->getAttr(name) != to->getAttr(name);
  };
  return differs(kDeviceAttr) * (fixedCost + costPerElement * elements) +
         differs(kInferenceTypeAttr) * conversionCost * elements;
}

void PickSubgraphsPass::pick(
    Block &block, const llvm::StringMap<SmallVector<FuncOp>> &versions) {
  llvm::MapVector<Operation *, SmallVector<Choice>> choices;
  // What a producer costs is shared among its uses.
  DenseMap<Operation *, size_t> useCounts;
  for (auto call : block.getOps<func::CallOp>()) {
    useCounts[call] = llvm::range_size(call->getUses());
    SmallVector<Choice> own;
    for (FuncOp function :
         versions.lookup(getAnnotation(call, kInterfaceAttr))) {
      if (function.getFunctionType() != call.getCalleeType())
        continue;
      double total =
          function->getAttrOfType<FloatAttr>(kCostAttr).getValueAsDouble();
      for (Value input : call.getOperands()) {
        auto *producer = choices.find(input.getDefiningOp());
        if (producer == choices.end())
          continue;
        size_t uses = useCounts.lookup(producer->first);
        total += *llvm::min_element(
            llvm::map_to_vector(producer->second, [&](const Choice &choice) {
              return choice.total / uses +
                     getTransferCost(input, choice.function, function);
            }));
      }
      own.push_back({function, total});
    }
    if (!own.empty())
      choices[call] = std::move(own);
  }

  // Consumers choose first, and each producer then knows where its results go.
  DenseMap<Operation *, FuncOp> picked;
  for (auto &[call, own] : llvm::reverse(choices)) {
    for (Choice &choice : own)
      for (OpOperand &use : call->getUses())
        if (FuncOp consumer = picked.lookup(use.getOwner()))
          choice.total += getTransferCost(use.get(), choice.function, consumer);
    FuncOp best =
        llvm::min_element(own, [](const Choice &lhs, const Choice &rhs) {
          return lhs.total < rhs.total;
        })->function;
    picked[call] = best;
    cast<func::CallOp>(call).setCallee(best.getName());
    setTarget(call, getAnnotation(best, kDeviceAttr),
              getAnnotation(best, kInferenceTypeAttr));
  }
}

void PickSubgraphsPass::runOnOperation() {
  llvm::StringMap<SmallVector<FuncOp>> versions;
  for (auto function : getOperation().getOps<FuncOp>())
    if (function->hasAttr(kInterfaceAttr) &&
        function->hasAttrOfType<FloatAttr>(kCostAttr))
      versions[getAnnotation(function, kInterfaceAttr)].push_back(function);
  getOperation().walk([&](Block *block) { pick(*block, versions); });
}
