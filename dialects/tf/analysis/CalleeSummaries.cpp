//===- CalleeSummaries.cpp - What calls do, seen from outside -------------===//

#include "dialects/tf/analysis/CalleeSummaries.h"

#include "dialects/interfaces/Walks.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"

using namespace mlir;
using namespace mlir::TF;

SmallVector<SymbolRefAttr> TF::getBranchSymbols(Operation *op) {
  if (auto ifOp = dyn_cast<IfOp>(op))
    return {ifOp.getThenBranchAttr(), ifOp.getElseBranchAttr()};
  if (auto caseOp = dyn_cast<CaseOp>(op))
    return llvm::to_vector(caseOp.getBranches().getAsRange<SymbolRefAttr>());
  if (auto call = dyn_cast<CallOpInterface>(op))
    if (auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
      return {name};
  return {};
}

SmallVector<SymbolRefAttr> TF::getCalleeSymbols(Operation *op) {
  if (auto loop = dyn_cast<WhileOp>(op))
    return {loop.getCondAttr(), loop.getBodyAttr()};
  return getBranchSymbols(op);
}

OperandRange TF::getBranchOperands(Operation *op) {
  if (auto call = dyn_cast<CallOpInterface>(op))
    return call.getArgOperands();
  return op->getOperands().drop_front();
}

Value TF::getForwardedValue(OpResult result) {
  Operation *op = result.getOwner();
  unsigned index = result.getResultNumber();
  ValueRange sources;
  if (isa<IdentityOp, IdentityNOp>(op) ||
      (isa<CastOp>(op) && tf_type::isResource(result.getType())))
    sources = op->getOperands();
  else if (isa<tf_executor::GraphOp, tf_executor::IslandOp, tf_device::LaunchOp,
               tf_device::ClusterOp>(op))
    sources = op->getRegion(0).front().getTerminator()->getOperands();
  return index < sources.size() ? sources[index] : Value();
}

func::FuncOp CalleeSummaries::lookup(Operation *user, SymbolRefAttr name) {
  if (isOpaque)
    return nullptr;
  auto function = symbols.lookupNearestSymbolFrom<func::FuncOp>(user, name);
  return function && function.getBody().hasOneBlock() ? function : nullptr;
}

Value CalleeSummaries::traceBack(Value value) {
  while (auto result = dyn_cast<OpResult>(value)) {
    if (Value source = getForwardedValue(result)) {
      value = source;
      continue;
    }
    Operation *op = result.getOwner();
    Value common;
    for (SymbolRefAttr name : getBranchSymbols(op)) {
      func::FuncOp callee = lookup(op, name);
      std::optional<unsigned> index =
          callee ? getPassedArgument(callee.getBody(), result.getResultNumber())
                 : std::nullopt;
      OperandRange operands = getBranchOperands(op);
      if (!index || *index >= operands.size() ||
          (common && common != operands[*index]))
        return value;
      common = operands[*index];
    }
    if (auto loop = dyn_cast<WhileOp>(op)) {
      unsigned index = result.getResultNumber();
      func::FuncOp body = lookup(op, loop.getBodyAttr());
      if (body && getPassedArgument(body.getBody(), index) == index)
        common = op->getOperand(index);
    }
    if (!common)
      break;
    value = common;
  }
  return value;
}

std::optional<unsigned> CalleeSummaries::getPassedArgument(Region &region,
                                                           unsigned index) {
  // The empty entry ends a recursion.
  if (auto [it, isNew] = passed.try_emplace({&region, index}); !isNew)
    return it->second;
  Block &block = region.front();
  if (index >= block.back().getNumOperands())
    return std::nullopt;
  auto argument =
      dyn_cast<BlockArgument>(traceBack(block.back().getOperand(index)));
  if (!argument || argument.getOwner() != &block)
    return std::nullopt;
  return passed[{&region, index}] = argument.getArgNumber();
}

bool CalleeSummaries::callsOnlyPureFunctions(Operation *op) {
  SmallVector<SymbolRefAttr> names = getCalleeSymbols(op);
  return !names.empty() && llvm::all_of(names, [&](SymbolRefAttr name) {
    func::FuncOp callee = lookup(op, name);
    return callee && isPure(callee);
  });
}

bool CalleeSummaries::isPure(func::FuncOp function) {
  if (auto [it, isNew] = purity.try_emplace(function, false); !isNew)
    return it->second;
  bool touchesState =
      sluice::containsOp(function.getBody(), [&](Operation *op) {
        return !isa<AssertOp, IfRegionOp, CaseRegionOp, WhileRegionOp,
                    tf_executor::GraphOp, tf_executor::IslandOp,
                    tf_device::LaunchOp, tf_device::ClusterOp>(op) &&
               canHaveSideEffects(op) && !callsOnlyPureFunctions(op);
      });
  return purity[function] = !touchesState;
}
