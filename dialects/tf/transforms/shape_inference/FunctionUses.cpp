//===- FunctionUses.cpp - The users of each function ----------------------===//

#include "dialects/tf/transforms/shape_inference/FunctionUses.h"

#include "dialects/interfaces/Symbols.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

FunctionUses::FunctionUses(ModuleOp module) : symbols(module) {
  forEachSymbolUse(module, [&](Operation *user, SymbolRefAttr name) {
    SmallVector<Operation *, 1> &known = users[name.getRootReference()];
    if (known.empty() || known.back() != user)
      known.push_back(user);
  });
}

func::FuncOp FunctionUses::lookup(Attribute name) const {
  auto flat = dyn_cast_if_present<FlatSymbolRefAttr>(name);
  auto function = flat ? symbols.lookup<func::FuncOp>(flat.getAttr()) : nullptr;
  return function && !function.isExternal() ? function : nullptr;
}

ArrayRef<Operation *> FunctionUses::getUsers(func::FuncOp function) const {
  auto found = users.find(function.getSymNameAttr());
  return found == users.end() ? ArrayRef<Operation *>() : found->second;
}
