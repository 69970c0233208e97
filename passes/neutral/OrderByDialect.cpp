//===- OrderByDialect.cpp - Sorts ops into runs of one dialect ------------===//

#include "passes/neutral/Passes.h"

#include "dialects/tf/analysis/SideEffectAnalysis.h"
#include <set>

namespace mlir::sluice {
#define GEN_PASS_DEF_ORDERBYDIALECTPASS
#include "passes/neutral/Passes.h.inc"
} // namespace mlir::sluice

using namespace mlir;
using namespace mlir::sluice;

namespace {
struct Node {
  Operation *op;
  SmallVector<unsigned, 2> successors;
  unsigned numPending = 0;
};
} // namespace

/// The ops of `block` but for its terminator, with the order that they need.
static std::vector<Node> getDependences(Block &block,
                                        const TF::SideEffectAnalysis *effects) {
  std::vector<Node> nodes;
  DenseMap<Operation *, unsigned> positions;
  for (Operation &op : block.without_terminator()) {
    unsigned position = positions[&op] = nodes.size();
    nodes.push_back({&op});
    TF::forEachDependence(&op, effects, [&](Operation *other) {
      // In a graph region, a producer may come later.
      auto earlier = positions.find(other);
      if (earlier == positions.end() || other == &op)
        return;
      nodes[earlier->second].successors.push_back(position);
      ++nodes[position].numPending;
    });
  }
  return nodes;
}

static void sortByDialect(Block &block, const TF::SideEffectAnalysis *effects) {
  std::vector<Node> nodes = getDependences(block, effects);
  if (nodes.empty())
    return;
  auto getDialect = [&](unsigned position) {
    return nodes[position].op->getName().getDialectNamespace();
  };
  std::set<unsigned> ready;
  DenseMap<StringRef, std::set<unsigned>> readyByDialect;
  auto makeReady = [&](unsigned position) {
    ready.insert(position);
    readyByDialect[getDialect(position)].insert(position);
  };
  for (auto [position, node] : llvm::enumerate(nodes))
    if (node.numPending == 0)
      makeReady(position);

  Block::iterator end = std::next(nodes.back().op->getIterator());
  for (StringRef dialect; !ready.empty();) {
    if (readyByDialect[dialect].empty())
      dialect = getDialect(*ready.begin());
    std::set<unsigned> &candidates = readyByDialect[dialect];
    unsigned next = candidates.extract(candidates.begin()).value();
    ready.erase(next);
    nodes[next].op->moveBefore(&block, end);
    for (unsigned successor : nodes[next].successors)
      if (--nodes[successor].numPending == 0)
        makeReady(successor);
  }
}

namespace {
struct OrderByDialectPass
    : sluice::impl::OrderByDialectPassBase<OrderByDialectPass> {
  void runOnOperation() override {
    TF::CalleeSummaries callees;
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      TF::SideEffectAnalysis effects(function, callees);
      bool keepEffectOrder =
          !function->hasAttr("ignore_side_effects_for_testing");
      function.walk([&](Block *block) {
        sortByDialect(*block, keepEffectOrder ? &effects : nullptr);
      });
    }
  }
};
} // namespace
