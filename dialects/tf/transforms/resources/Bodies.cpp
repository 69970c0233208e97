//===- Bodies.cpp - Changing what control flow passes around --------------===//

#include "dialects/tf/transforms/resources/Bodies.h"

#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/analysis/CalleeSummaries.h"
#include "dialects/tf/ir/AttributeNames.h"

using namespace mlir;
using namespace mlir::TF;

bool TF::isCall(Operation *op) {
  return isa<PartitionedCallOp, StatefulPartitionedCallOp, LegacyCallOp,
             func::CallOp>(op);
}

OperandRange TF::getPassedOperands(Operation *op) {
  return op->getOperands().drop_front(
      isa<IfOp, CaseOp, IfRegionOp, CaseRegionOp>(op));
}

BlockArgument TF::getBodyArgument(OpOperand &use, Block *body) {
  Operation *op = use.getOwner();
  unsigned first = op->getNumOperands() - getPassedOperands(op).size();
  unsigned index = use.getOperandNumber();
  return index < first ? nullptr : body->getArgument(index - first);
}

BlockArgument TF::addBodyArgument(Block *body, Type type, bool isCondition) {
  BlockArgument argument =
      body->addArgument(type, body->getParentOp()->getLoc());
  if (Operation &last = body->back(); isCondition && last.getNumOperands() > 1)
    last.insertOperands(last.getNumOperands(), argument);
  return argument;
}

void TF::updateSignature(func::FuncOp function) {
  Block &body = function.front();
  auto type = FunctionType::get(function.getContext(), body.getArgumentTypes(),
                                body.back().getOperandTypes());
  if (type == function.getFunctionType())
    return;
  function->removeDiscardableAttr(kInputShapesAttr);
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  function.setFunctionType(type);
}

void TF::updateSignatures(ArrayRef<Block *> bodies) {
  for (Block *body : bodies)
    if (auto function = dyn_cast<func::FuncOp>(body->getParentOp()))
      updateSignature(function);
}

Operation *TF::rebuild(Operation *op, ArrayRef<Block *> bodies,
                       ValueRange passed, TypeRange resultTypes) {
  updateSignatures(bodies);
  OperationState state(op->getLoc(), op->getName());
  state.addOperands(op->getOperands().drop_back(getPassedOperands(op).size()));
  state.addOperands(passed);
  state.addTypes(resultTypes);
  state.addAttributes(op->getAttrDictionary().getValue());
  // These have an entry for each operand or result.
  for (StringRef name :
       {"arg_attrs", "res_attrs", "_output_shapes", "output_shapes",
        "_read_only_resource_inputs", "T", "Tin", "Tout"})
    state.attributes.erase(name);
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  return OpBuilder(op).create(state);
}

Operation *TF::replaceExtended(Operation *op, ArrayRef<Block *> bodies,
                               ValueRange passed, TypeRange resultTypes) {
  Operation *extended = rebuild(op, bodies, passed, resultTypes);
  op->replaceAllUsesWith(
      extended->getResults().take_front(op->getNumResults()));
  op->erase();
  return extended;
}

static void setCalleeSymbols(Operation *op, ArrayRef<SymbolRefAttr> names) {
  if (auto call = dyn_cast<CallOpInterface>(op))
    return call.setCalleeFromCallable(names[0]);
  if (auto caseOp = dyn_cast<CaseOp>(op))
    return caseOp.setBranchesAttr(
        ArrayAttr::get(op->getContext(), llvm::to_vector_of<Attribute>(names)));
  op->setAttr(isLoop(op) ? "cond" : "then_branch", names[0]);
  op->setAttr(isLoop(op) ? "body" : "else_branch", names[1]);
}

BodyOwner::BodyOwner(ModuleOp module, StringRef suffix)
    : symbols(module), suffix(suffix) {
  sluice::forEachSymbolUse(module, [&](Operation *, SymbolRefAttr name) {
    ++numUses[name.getRootReference()];
  });
}

bool BodyOwner::isEntry(func::FuncOp function) {
  return function.getName() == "main" ||
         function->hasAttr(kEntryFunctionAttr) ||
         function->hasAttr(tf_saved_model::kExportedNamesAttr);
}

SmallVector<func::FuncOp> BodyOwner::getRoots() {
  SmallVector<func::FuncOp> roots;
  for (auto function : cast<ModuleOp>(symbols.getOp()).getOps<func::FuncOp>())
    if (function.isPublic() &&
        (isEntry(function) || !numUses.lookup(function.getNameAttr())))
      roots.push_back(function);
  return roots;
}

SmallVector<Block *> BodyOwner::getBodies(Operation *op) {
  SmallVector<Region *> regions =
      llvm::to_vector(llvm::make_pointer_range(op->getRegions()));
  if (hasCallees(op)) {
    for (SymbolRefAttr name : getCalleeSymbols(op)) {
      auto callee = symbols.lookup<func::FuncOp>(name.getRootReference());
      if (!callee || callee.getNumArguments() != getPassedOperands(op).size())
        return {};
      regions.push_back(&callee.getBody());
    }
  }
  if (!llvm::all_of(regions,
                    [](Region *region) { return region->hasOneBlock(); }))
    return {};
  SmallVector<Block *> bodies = llvm::map_to_vector(
      regions, [](Region *region) { return &region->front(); });
  for (Block *body : getResultBodies(op, bodies))
    if (body->empty() || body->back().getNumOperands() != op->getNumResults())
      return {};
  return bodies;
}

FailureOr<SmallVector<Block *>> BodyOwner::takeBodies(Operation *op) {
  SmallVector<Block *> bodies = getBodies(op);
  if (bodies.empty())
    return op->emitOpError(
        "must run functions of one block that fit its operands and results");
  if (!hasCallees(op))
    return bodies;
  auto getOriginal = [&](Operation *function) {
    return originals.lookup_or(function, function);
  };
  Operation *caller = op->getParentOfType<func::FuncOp>();
  SmallVector<SymbolRefAttr> names;
  for (Block *&body : bodies) {
    auto callee = cast<func::FuncOp>(body->getParentOp());
    for (Operation *outer = caller; outer; outer = owners.lookup(outer))
      if (getOriginal(outer) == getOriginal(callee))
        return op->emitOpError("passes state to a function that calls itself");
    if (numUses[callee.getNameAttr()] > 1 ||
        (callee.isPublic() && (isCall(op) || isEntry(callee)))) {
      --numUses[callee.getNameAttr()];
      func::FuncOp copy = callee.clone();
      copy.setName((callee.getName() + suffix).str());
      copy.setPrivate();
      copy->removeDiscardableAttr(kEntryFunctionAttr);
      numUses[symbols.insert(copy)] = 1;
      sluice::forEachSymbolUse(copy, [&](Operation *, SymbolRefAttr name) {
        ++numUses[name.getRootReference()];
      });
      Operation *original = getOriginal(callee);
      originals[copy] = original;
      callee = copy;
    }
    owners[callee] = caller;
    names.push_back(FlatSymbolRefAttr::get(callee));
    body = &callee.front();
  }
  setCalleeSymbols(op, names);
  return bodies;
}
