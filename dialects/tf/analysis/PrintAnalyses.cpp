//===- PrintAnalyses.cpp - Shows the analyses as remarks ------------------===//

#include "dialects/tf/analysis/Passes.h"
#include "dialects/tf/analysis/SideEffectAnalysis.h"

namespace mlir::TF {
#define GEN_PASS_DEF_TESTRESOURCEALIASANALYSISPASS
#define GEN_PASS_DEF_TESTSIDEEFFECTANALYSISPASS
#include "dialects/tf/analysis/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

static void printAliases(func::FuncOp function, CalleeSummaries &callees) {
  ResourceAliasAnalysis analysis(function, callees);
  SmallVector<Value> handles;
  auto addHandles = [&](ValueRange values) {
    llvm::copy_if(values, std::back_inserter(handles), [](Value value) {
      return tf_type::isResource(value.getType());
    });
  };
  function.walk([&](Operation *op) {
    for (Region &region : op->getRegions())
      addHandles(region.getArguments());
    addHandles(op->getResults());
  });

  SmallVector<size_t> unknown;
  std::vector<SmallVector<size_t>> handlesOf(analysis.getNumResources());
  for (auto [id, handle] : llvm::enumerate(handles)) {
    if (analysis.isUnknown(handle))
      unknown.push_back(id);
    for (unsigned resource : analysis.getResources(handle))
      handlesOf[resource].push_back(id);
  }
  for (auto [id, handle] : llvm::enumerate(handles)) {
    auto argument = dyn_cast<BlockArgument>(handle);
    Operation *op =
        argument ? argument.getOwner()->getParentOp() : handle.getDefiningOp();
    InFlightDiagnostic remark = emitRemark(op->getLoc());
    if (argument)
      remark << "Region #" << argument.getParentRegion()->getRegionNumber()
             << ", Arg #" << argument.getArgNumber();
    else
      remark << "Result #" << cast<OpResult>(handle).getResultNumber();
    remark << ", ID " << id << " : ";
    if (analysis.isUnknown(handle)) {
      remark << "Unknown";
      continue;
    }
    SmallVector<size_t> aliases = unknown;
    for (unsigned resource : analysis.getResources(handle))
      aliases.append(handlesOf[resource]);
    llvm::sort(aliases);
    aliases.erase(llvm::unique(aliases), aliases.end());
    llvm::interleaveComma(aliases, remark);
  }
}

static void printOrder(func::FuncOp function, CalleeSummaries &callees) {
  SideEffectAnalysis analysis(function, callees);
  DenseMap<Operation *, unsigned> ids;
  function.walk([&](Operation *op) { ids.try_emplace(op, ids.size()); });
  function.walk([&](Operation *op) {
    auto print = [&](StringRef title, ArrayRef<Operation *> ops) {
      InFlightDiagnostic remark = emitRemark(op->getLoc()) << title << ": {";
      llvm::interleave(
          ops, [&](Operation *other) { remark << ids.lookup(other); },
          [&] { remark << ","; });
      remark << "}";
    };
    emitRemark(op->getLoc()) << "ID: " << ids.lookup(op);
    if (!analysis.getPredecessors(op).empty())
      print("Predecessors", analysis.getPredecessors(op));
    if (!analysis.getSuccessors(op).empty())
      print("Successors", analysis.getSuccessors(op));
    if (isa<func::ReturnOp>(op))
      print("Sinks", analysis.getSinks());
  });
}

namespace {
struct TestResourceAliasAnalysisPass
    : TF::impl::TestResourceAliasAnalysisPassBase<
          TestResourceAliasAnalysisPass> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    CalleeSummaries callees;
    for (auto function : getOperation().getOps<func::FuncOp>())
      printAliases(function, callees);
  }
};

struct TestSideEffectAnalysisPass
    : TF::impl::TestSideEffectAnalysisPassBase<TestSideEffectAnalysisPass> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    CalleeSummaries callees;
    for (auto function : getOperation().getOps<func::FuncOp>())
      printOrder(function, callees);
  }
};
} // namespace
