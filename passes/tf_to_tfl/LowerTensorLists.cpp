//===- LowerTensorLists.cpp - Stores each tensor list in one tensor -------===//
//
// Ops are rewritten in the order in which they run, so that a list has become
// a tensor by the time its users are reached. The work is done on a copy of
// the module, which is kept only if every list could be lowered.
//
//===----------------------------------------------------------------------===//

#include "passes/tf_to_tfl/ListOps.h"
#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rows.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LOWERSTATICTENSORLISTPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
class ListLowering {
public:
  ListLowering(ModuleOp module,
               const LowerStaticTensorListPassOptions &options);

  /// Lowers the lists of all functions. After a failure, `obstacle` is the op
  /// at fault and `reason` says why.
  LogicalResult run();

  Operation *obstacle = nullptr;
  const char *reason = nullptr;

private:
  LogicalResult lowerBlock(Block &block);
  LogicalResult lowerOp(Operation *op);
  LogicalResult lowerFunction(Operation *caller, StringRef attribute,
                              ValueRange operands, TypeRange types);
  LogicalResult lowerLoop(Operation *op);
  LogicalResult lowerBranches(Operation *op);
  LogicalResult lowerListOp(Operation *op);
  Type getCarriedType(Value list);
  func::FuncOp getCallee(Operation *caller, StringRef attribute) {
    auto symbol = caller->getAttrOfType<SymbolRefAttr>(attribute);
    return symbols.lookup<func::FuncOp>(symbol.getRootReference());
  }
  void becomeList(Value value, Type type) {
    value.setType(type);
    lists.insert(value);
  }
  LogicalResult refuse(Operation *op, const char *why) {
    obstacle = op;
    reason = why;
    return failure();
  }

  ModuleOp module;
  ListOpLowering listOps;
  SymbolTable symbols;
  /// The tensors that were lists.
  DenseSet<Value> lists;
  DenseSet<Operation *> loweredFunctions;
  /// Whether any op changes the length of a list.
  bool mayResize = false;
};
} // namespace

ListLowering::ListLowering(ModuleOp module,
                           const LowerStaticTensorListPassOptions &options)
    : module(module), listOps(options), symbols(module) {
  module.walk([&](Operation *op) {
    mayResize |= isa<TF::TensorListPushBackOp, TF::TensorListPopBackOp,
                     TF::TensorListResizeOp>(op) ||
                 (isa<TF::TensorListSetItemOp>(op) &&
                  getTFFlag(op, "resize_if_index_out_of_bounds"));
  });
}

/// The type that `list` keeps through a loop or a branch.
Type ListLowering::getCarriedType(Value list) {
  return mayResize ? rows::withUnknownLength(list.getType()) : list.getType();
}

/// Lowers a function that takes `operands`, the lists among them as `types`.
LogicalResult ListLowering::lowerFunction(Operation *caller,
                                          StringRef attribute,
                                          ValueRange operands,
                                          TypeRange types) {
  func::FuncOp function = getCallee(caller, attribute);
  if (!function || !function.getBody().hasOneBlock() ||
      function.getNumArguments() != operands.size())
    return refuse(caller, "a callee has no plain body");
  bool isFirstCall = loweredFunctions.insert(function).second;
  for (auto [argument, operand, type] :
       llvm::zip(function.getArguments(), operands, types)) {
    if (!lists.contains(operand))
      continue;
    if (isFirstCall)
      becomeList(argument, type);
    else if (argument.getType() != type)
      return refuse(caller, "a callee gets lists of different shapes");
  }
  if (isFirstCall && failed(lowerBlock(function.front())))
    return failure();
  function.setType(FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(),
      function.front().getTerminator()->getOperandTypes()));
  return success();
}

LogicalResult ListLowering::lowerLoop(Operation *op) {
  SmallVector<Type> types;
  for (auto [index, operand] : llvm::enumerate(op->getOperands())) {
    types.push_back(getCarriedType(operand));
    if (!lists.contains(operand))
      continue;
    if (op->getNumRegions() &&
        !tf_type::getSingleSubtype(
            op->getRegion(1).getArgument(index).getType()))
      types.back() = UnrankedTensorType::get(getElementTypeOrSelf(operand));
    becomeList(op->getResult(index), types.back());
    for (Region &region : op->getRegions())
      becomeList(region.getArgument(index), types.back());
  }
  op->removeDiscardableAttr("T");
  if (op->getNumRegions())
    return failure(failed(lowerBlock(op->getRegion(0).front())) ||
                   failed(lowerBlock(op->getRegion(1).front())));
  return failure(failed(lowerFunction(op, "cond", op->getOperands(), types)) ||
                 failed(lowerFunction(op, "body", op->getOperands(), types)));
}

/// Lowers a conditional or a call, whose results are those of one of its
/// blocks.
LogicalResult ListLowering::lowerBranches(Operation *op) {
  SmallVector<Operation *> exits;
  for (Region &region : op->getRegions()) {
    if (failed(lowerBlock(region.front())))
      return failure();
    exits.push_back(region.front().getTerminator());
  }
  ValueRange operands = op->getOperands().drop_front(isa<TF::IfOp>(op));
  for (StringRef attribute : {"then_branch", "else_branch", "f", "callee"}) {
    if (!op->hasAttrOfType<SymbolRefAttr>(attribute))
      continue;
    if (failed(lowerFunction(op, attribute, operands, operands.getTypes())))
      return failure();
    exits.push_back(getCallee(op, attribute).front().getTerminator());
  }
  for (OpResult result : op->getResults()) {
    Type type;
    for (Operation *exit : exits) {
      Value given = exit->getOperand(result.getResultNumber());
      if (lists.contains(given) !=
          lists.contains(exits[0]->getOperand(result.getResultNumber())))
        return refuse(
            op, "only some of the branches give a list that can be lowered");
      if (lists.contains(given))
        type = type ? tf_type::getCommonSupertype(type, given.getType())
                    : given.getType();
    }
    if (type)
      becomeList(result, type);
  }
  return success();
}

LogicalResult ListLowering::lowerListOp(Operation *op) {
  IRRewriter rewriter(op);
  Emitter emit(rewriter, op->getLoc());
  bool takesRows =
      op->getNumOperands() != 0 && lists.contains(op->getOperand(0));
  Replacement replacement = listOps.lower(op, emit, takesRows);
  if (replacement.refusal)
    return refuse(op, replacement.refusal);
  // One tensor may be both a list and not, so each result gets a value of its
  // own until the end.
  for (auto [result, value] : llvm::zip(op->getResults(), replacement.values)) {
    value = UnrealizedConversionCastOp::create(rewriter, op->getLoc(),
                                               value.getType(), value)
                .getResult(0);
    if (tf_type::isVariant(result.getType()))
      lists.insert(value);
  }
  rewriter.replaceOp(op, replacement.values);
  return success();
}

LogicalResult ListLowering::lowerOp(Operation *op) {
  auto isList = [&](Value value) { return lists.contains(value); };
  if (isListOp(op))
    return lowerListOp(op);
  bool takesList = llvm::any_of(op->getOperands(), isList);
  if (isa<TF::WhileRegionOp>(op) || (isa<TF::WhileOp>(op) && takesList))
    return lowerLoop(op);
  if (isa<TF::IfRegionOp, TF::CaseRegionOp>(op) ||
      (isa<TF::IfOp, TF::PartitionedCallOp, TF::StatefulPartitionedCallOp,
           func::CallOp>(op) &&
       (takesList || llvm::any_of(op->getResultTypes(), tf_type::isVariant))))
    return lowerBranches(op);
  if (isa<TF::IdentityOp, TF::IdentityNOp, TF::StopGradientOp, TF::CastOp>(
          op)) {
    for (auto [operand, result] :
         llvm::zip(op->getOperands(), op->getResults()))
      if (isList(operand))
        becomeList(result, operand.getType());
    return success();
  }
  if (takesList && !op->hasTrait<OpTrait::IsTerminator>())
    return refuse(op, "the op has no form on tensors");
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (failed(lowerBlock(block)))
        return failure();
  return success();
}

LogicalResult ListLowering::lowerBlock(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block))
    if (failed(lowerOp(&op)))
      return failure();
  return success();
}

LogicalResult ListLowering::run() {
  // A function that takes or gives a variant is lowered when it is called.
  auto hasVariant = [](TypeRange types) {
    return llvm::any_of(types, tf_type::isVariant);
  };
  for (bool isCalled : {false, true})
    for (auto function : module.getOps<func::FuncOp>()) {
      if (isCalled != (hasVariant(function.getArgumentTypes()) ||
                       hasVariant(function.getResultTypes())) ||
          !loweredFunctions.insert(function).second)
        continue;
      for (Block &block : function) {
        if (failed(lowerBlock(block)))
          return failure();
        if (llvm::any_of(block.back().getOperands(),
                         [&](Value value) { return lists.contains(value); }))
          return refuse(&block.back(), "a list leaves the function");
      }
    }
  module.walk([](UnrealizedConversionCastOp op) {
    if (op.getNumOperands() == 1 &&
        op.getResultTypes() == op.getOperandTypes()) {
      op.replaceAllUsesWith(op.getOperands());
      op.erase();
    }
  });
  return success();
}

namespace {
struct LowerStaticTensorListPass
    : TFL::impl::LowerStaticTensorListPassBase<LowerStaticTensorListPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto findList = [](Operation *op) {
      return isListOp(op) ? WalkResult::interrupt() : WalkResult::advance();
    };
    if (!module.walk(findList).wasInterrupted())
      return markAllAnalysesPreserved();
    OwningOpRef<ModuleOp> copy = module.clone();
    ListLowering lowering(*copy, {allowPassThrough, defaultToSingleBatch,
                                  enableDynamicUpdateSlice});
    if (succeeded(lowering.run()))
      return module.getBodyRegion().takeBody(copy->getBodyRegion());
    if (allowPassThrough)
      return;
    emitError(lowering.obstacle->getLoc(),
              "cannot store a tensor list in a tensor: ")
        << lowering.reason;
    signalPassFailure();
  }
};
} // namespace
