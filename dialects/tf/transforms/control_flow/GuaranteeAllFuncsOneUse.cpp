//===- GuaranteeAllFuncsOneUse.cpp - A copy of a function for each use ----===//

#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/transforms/control_flow/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_GUARANTEEALLFUNCSONEUSEPASS
#include "dialects/tf/transforms/control_flow/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;

/// A call tree can be exponentially larger than its graph.
constexpr size_t kMaxCopies = 100'000;

namespace {
struct GuaranteeAllFuncsOneUsePass
    : TF::impl::GuaranteeAllFuncsOneUsePassBase<GuaranteeAllFuncsOneUsePass> {
  void runOnOperation() override;
};
} // namespace

/// The functions of `module`, callers before callees. Fails on recursion.
static FailureOr<SmallVector<func::FuncOp>> sortByCalls(ModuleOp module,
                                                        SymbolTable &symbols) {
  auto forEachCallee = [&](func::FuncOp caller, auto visit) {
    forEachSymbolUse(caller, [&](Operation *, SymbolRefAttr name) {
      if (auto callee = symbols.lookup<func::FuncOp>(name.getRootReference()))
        visit(callee);
    });
  };
  DenseMap<func::FuncOp, size_t> numUses;
  for (auto function : module.getOps<func::FuncOp>())
    forEachCallee(function, [&](func::FuncOp callee) { ++numUses[callee]; });
  SmallVector<func::FuncOp> sorted;
  for (auto function : module.getOps<func::FuncOp>())
    if (numUses[function] == 0)
      sorted.push_back(function);
  for (size_t next = 0; next < sorted.size(); ++next)
    forEachCallee(sorted[next], [&](func::FuncOp callee) {
      if (--numUses[callee] == 0)
        sorted.push_back(callee);
    });
  if (sorted.size() != numUses.size())
    return emitError(module.getLoc(),
                     "recursive functions cannot be copied for each use");
  return sorted;
}

void GuaranteeAllFuncsOneUsePass::runOnOperation() {
  ModuleOp module = getOperation();
  SymbolTable symbols(module);
  FailureOr<SmallVector<func::FuncOp>> functions = sortByCalls(module, symbols);
  if (failed(functions))
    return signalPassFailure();

  DenseSet<Operation *> used;
  size_t numCopies = 0;
  // A reference is made to the function itself or, after the first, to a copy.
  auto claim = [&](FlatSymbolRefAttr name) -> Attribute {
    auto callee = symbols.lookup<func::FuncOp>(name.getAttr());
    if (!callee || callee.isExternal() || used.insert(callee).second ||
        ++numCopies > kMaxCopies)
      return name;
    func::FuncOp copy = callee.clone();
    copy.setPrivate();
    functions->push_back(copy);
    return FlatSymbolRefAttr::get(symbols.insert(copy));
  };
  // A copy claims callees of its own in turn, since the original has taken its.
  for (size_t next = 0; next < functions->size(); ++next) {
    SetVector<Operation *> users;
    forEachSymbolUse((*functions)[next], [&](Operation *user, SymbolRefAttr) {
      users.insert(user);
    });
    for (Operation *user : users) {
      for (NamedAttribute attr : user->getAttrDictionary()) {
        if (auto name = dyn_cast<FlatSymbolRefAttr>(attr.getValue())) {
          user->setAttr(attr.getName(), claim(name));
        } else if (auto array = dyn_cast<ArrayAttr>(attr.getValue())) {
          SmallVector<Attribute> elements(array.getValue());
          for (Attribute &element : elements)
            if (auto name = dyn_cast<FlatSymbolRefAttr>(element))
              element = claim(name);
          user->setAttr(attr.getName(),
                        ArrayAttr::get(&getContext(), elements));
        }
      }
    }
  }
  if (numCopies > kMaxCopies) {
    emitError(module.getLoc()) << "a function for each use would take over "
                               << kMaxCopies << " copies";
    signalPassFailure();
  }
}
