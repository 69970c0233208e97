//===- RemoveUnusedArguments.cpp - Shrinks private signatures -------------===//

#include "passes/neutral/Passes.h"

#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/utils/Signatures.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace mlir::sluice {
#define GEN_PASS_DEF_REMOVEUNUSEDARGUMENTSPASS
#include "passes/neutral/Passes.h.inc"
} // namespace mlir::sluice

using namespace mlir;
using namespace mlir::sluice;

static SmallVector<Operation *> getReturns(FunctionOpInterface function) {
  SmallVector<Operation *> returns;
  for (Block &block : function.getFunctionBody())
    if (!block.empty() && block.back().hasTrait<OpTrait::ReturnLike>())
      returns.push_back(&block.back());
  return returns;
}

/// The argument that `result` always is, if it has no other job; or null.
static BlockArgument getPassedThrough(FunctionOpInterface function,
                                      ArrayRef<Operation *> returns,
                                      unsigned result) {
  auto argument = dyn_cast<BlockArgument>(returns.front()->getOperand(result));
  if (!argument || argument.getOwner() != &function.front())
    return nullptr;
  auto returnsIt = [&](Operation *op) {
    return op->getOperand(result) == argument;
  };
  auto isReturn = [&](Operation *op) {
    return llvm::is_contained(returns, op);
  };
  return llvm::all_of(returns, returnsIt) &&
                 llvm::all_of(argument.getUsers(), isReturn)
             ? argument
             : nullptr;
}

static void removePassedThroughResults(FunctionOpInterface function,
                                       MutableArrayRef<CallOpInterface> calls) {
  SmallVector<Operation *> returns = getReturns(function);
  if (returns.empty())
    return;
  BitVector removed(function.getNumResults());
  for (unsigned result = 0; result < removed.size(); ++result) {
    BlockArgument argument = getPassedThrough(function, returns, result);
    auto getOperand = [&](CallOpInterface call) {
      return call.getArgOperands()[argument.getArgNumber()];
    };
    if (!argument || llvm::any_of(calls, [&](CallOpInterface call) {
          return getOperand(call).getType() !=
                 call->getResult(result).getType();
        }))
      continue;
    removed.set(result);
    for (CallOpInterface call : calls)
      call->getResult(result).replaceAllUsesWith(getOperand(call));
  }
  for (Operation *op : returns)
    op->eraseOperands(removed);
  TF::eraseResults(function, removed);
  for (CallOpInterface &call : calls)
    call = cast<CallOpInterface>(TF::eraseOpResults(call, removed));
}

static void removeUnusedArguments(FunctionOpInterface function,
                                  ArrayRef<CallOpInterface> calls) {
  BitVector unused;
  for (BlockArgument argument : function.getArguments())
    unused.push_back(argument.use_empty());
  if (unused.none())
    return;
  TF::eraseArguments(function, unused);
  for (CallOpInterface call : calls) {
    BitVector operands(call->getNumOperands());
    for (unsigned argument : unused.set_bits())
      operands.set(call.getArgOperands().getBeginOperandIndex() + argument);
    TF::eraseOperands(call, operands);
  }
}

namespace {
struct RemoveUnusedArgumentsPass
    : sluice::impl::RemoveUnusedArgumentsPassBase<RemoveUnusedArgumentsPass> {
  void runOnOperation() override {
    DenseMap<StringAttr, SmallVector<CallOpInterface>> callsByCallee;
    DenseSet<StringAttr> usedOtherwise;
    forEachSymbolUse(getOperation(), [&](Operation *op, SymbolRefAttr name) {
      auto call = dyn_cast<CallOpInterface>(op);
      if (call && call.getCallableForCallee() == CallInterfaceCallable(name))
        callsByCallee[name.getRootReference()].push_back(call);
      else
        usedOtherwise.insert(name.getRootReference());
    });

    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      StringAttr name = function.getNameAttr();
      SmallVector<CallOpInterface> &calls = callsByCallee[name];
      auto matches = [&](CallOpInterface call) {
        return call.getArgOperands().size() == function.getNumArguments() &&
               call->getNumResults() == function.getNumResults();
      };
      if (!function.isPrivate() || function.isExternal() ||
          usedOtherwise.contains(name) || !llvm::all_of(calls, matches))
        continue;
      removePassedThroughResults(function, calls);
      removeUnusedArguments(function, calls);
    }
  }
};
} // namespace
