//===- Reducer.cpp - Shrinks a module that shows a fault ------------------===//

#include "passes/reducer/Reducer.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::sluice;

/// The ops that can be removed, in order.
static SmallVector<Operation *> getRemovableOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (op != module && !op->hasTrait<OpTrait::IsTerminator>() &&
        op->getParentOfType<func::FuncOp>())
      ops.push_back(op);
  });
  return ops;
}

static bool isLeaf(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>();
}

/// Makes the type of `function` fit its body, without unused arguments.
static void updateSignature(func::FuncOp function) {
  Block &entry = function.front();
  entry.eraseArguments([](BlockArgument arg) { return arg.use_empty(); });
  auto returnOp = dyn_cast<func::ReturnOp>(entry.getTerminator());
  function.setType(
      FunctionType::get(function.getContext(), entry.getArgumentTypes(),
                        returnOp ? TypeRange(returnOp.getOperandTypes())
                                 : TypeRange(function.getResultTypes())));
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  function->removeAttr(TF::kEntryFunctionAttr);
}

/// Removes `op`, which is within `function`.
static void cutOut(Operation *op, func::FuncOp function) {
  Block &entry = function.front();
  auto returnOp = dyn_cast<func::ReturnOp>(entry.getTerminator());
  if (returnOp) {
    SetVector<Value> results;
    for (Value result : returnOp.getOperands())
      if (result.getDefiningOp() != op)
        results.insert(result);
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && source->getBlock() == &entry && !isLeaf(source) &&
          llvm::all_equal(operand.getUsers()))
        results.insert(operand);
    returnOp->setOperands(results.getArrayRef());
  }
  for (Value result : op->getResults())
    if (!result.use_empty())
      result.replaceAllUsesWith(
          entry.addArgument(result.getType(), result.getLoc()));
  op->erase();
}

static void cutOut(ArrayRef<Operation *> ops) {
  // A region's ops come before the op that holds them, so none is gone yet.
  SetVector<func::FuncOp> functions;
  for (Operation *op : ops) {
    auto function = op->getParentOfType<func::FuncOp>();
    functions.insert(function);
    cutOut(op, function);
  }
  for (func::FuncOp function : functions) {
    function.walk([](Operation *op) {
      if (isLeaf(op) && op->use_empty())
        op->erase();
    });
    updateSignature(function);
  }
}

namespace {
class Reducer {
public:
  Reducer(OwningOpRef<ModuleOp> module,
          function_ref<bool(ModuleOp)> isInteresting)
      : best(std::move(module)), isInteresting(isInteresting) {}

  OwningOpRef<ModuleOp> run() &&;

private:
  using OpLister = function_ref<SmallVector<Operation *>(ModuleOp)>;
  using OpRemover = function_ref<void(ArrayRef<Operation *>)>;

  /// Keeps what `edit` makes of a copy, if that is valid and interesting.
  bool tryEdit(function_ref<LogicalResult(ModuleOp)> edit);
  bool tryPipeline(StringRef pipeline);
  /// Removes runs of the listed ops, of half the length each round.
  bool tryRemoving(OpLister list, OpRemover remove);

  OwningOpRef<ModuleOp> best;
  function_ref<bool(ModuleOp)> isInteresting;
};
} // namespace

bool Reducer::tryEdit(function_ref<LogicalResult(ModuleOp)> edit) {
  OwningOpRef<ModuleOp> candidate = best->clone();
  {
    ScopedDiagnosticHandler silence(candidate->getContext(),
                                    [](Diagnostic &) { return success(); });
    if (failed(edit(*candidate)) || failed(verify(*candidate)))
      return false;
  }
  if (!isInteresting(*candidate))
    return false;
  best = std::move(candidate);
  return true;
}

bool Reducer::tryPipeline(StringRef pipeline) {
  return tryEdit([&](ModuleOp module) {
    PassManager manager(module->getName(), PassManager::Nesting::Implicit);
    return success(succeeded(parsePassPipeline(pipeline, manager)) &&
                   succeeded(manager.run(module)));
  });
}

bool Reducer::tryRemoving(OpLister list, OpRemover remove) {
  bool hasShrunk = false;
  size_t count = list(*best).size();
  for (size_t length = llvm::bit_ceil(count); length; length /= 2) {
    for (size_t end = count; end;) {
      size_t begin = end - std::min(end, length);
      if (tryEdit([&](ModuleOp module) {
            remove(ArrayRef(list(module)).slice(begin, end - begin));
            return success();
          })) {
        hasShrunk = true;
        count = list(*best).size();
      }
      end = std::min(begin, count);
    }
  }
  return hasShrunk;
}

OwningOpRef<ModuleOp> Reducer::run() && {
  // Each of these frees ops from a form that pins them down.
  for (StringRef pipeline :
       {"func.func(tf-executor-graph-pruning,tf-executor-island-coarsening,"
        "tf-executor-to-functional-conversion)",
        "inline{default-pipeline=}", "tf-saved-model-freeze-global-tensors",
        "tf-strip-saved-module-metadata"})
    tryPipeline(pipeline);
  // Once its callers are gone, only a public function is run.
  tryEdit([](ModuleOp module) {
    for (auto function : module.getOps<func::FuncOp>())
      if (!function.isExternal())
        function.setPublic();
    return success();
  });

  auto listTopLevel = [](ModuleOp module) {
    return llvm::to_vector(llvm::make_pointer_range(*module.getBody()));
  };
  auto eraseAll = [](ArrayRef<Operation *> ops) {
    for (Operation *op : ops) {
      op->dropAllUses();
      op->erase();
    }
  };
  bool hasShrunk = true;
  while (hasShrunk) {
    hasShrunk = tryRemoving(listTopLevel, eraseAll);
    hasShrunk |= tryRemoving(getRemovableOps,
                             [](ArrayRef<Operation *> ops) { cutOut(ops); });
  }
  return std::move(best);
}

OwningOpRef<ModuleOp>
sluice::reduce(OwningOpRef<ModuleOp> module,
               function_ref<bool(ModuleOp)> isInteresting) {
  return Reducer(std::move(module), isInteresting).run();
}
