//===- Promotion.cpp - Variables become arguments and results -------------===//

#include "dialects/tf/analysis/ResourceAliasAnalysis.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/transforms/resources/BlockVariables.h"
#include "dialects/tf/transforms/resources/Lifting.h"
#include "dialects/tf/transforms/resources/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_PROMOTERESOURCESTOARGSPASS
#define GEN_PASS_DEF_PROMOTEVARHANDLESTOARGSPASS
#include "dialects/tf/transforms/resources/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

static LogicalResult checkBody(func::FuncOp function) {
  if (function.getBody().hasOneBlock() &&
      isa<func::ReturnOp>(function.front().back()))
    return success();
  return function.emitOpError(
      "must have a body of one block that ends in a func.return");
}

/// The handles of `function` that name variables which exist before it runs.
static SmallVector<VarHandleOp> findPromotableHandles(func::FuncOp function) {
  mergeVarHandles(function.front());
  SmallVector<VarHandleOp> handles;
  for (auto handle : function.getOps<VarHandleOp>())
    if (!makesLocalVariable(handle) &&
        getBoolAttr(handle, "_is_initialized", /*otherwise=*/true))
      handles.push_back(handle);
  return handles;
}

namespace {
/// The attributes of a function's arguments and results, while those grow.
struct SignatureAttributes {
  explicit SignatureAttributes(func::FuncOp function) : function(function) {
    for (unsigned index = 0; index < function.getNumArguments(); ++index)
      arguments.emplace_back(function.getArgAttrDict(index));
    for (unsigned index = 0; index < function.getNumResults(); ++index)
      results.emplace_back(function.getResultAttrDict(index));
  }

  BlockArgument addArgument(VarHandleOp handle, Type type) {
    arguments.emplace_back().set(
        kResourceNameAttr,
        Builder(handle).getStringAttr(handle.getSharedName()));
    return function.front().addArgument(type, handle.getLoc());
  }

  LogicalResult apply() {
    if (function->hasAttr(tf_saved_model::kExportedNamesAttr) &&
        !function->getParentOp()->hasAttr(
            tf_saved_model::kUnderConstructionAttr) &&
        (arguments.size() != function.getNumArguments() ||
         results.size() != function.getNumResults()))
      return function.emitOpError(
          "is exported, so its signature cannot grow; run "
          "--tf-strip-saved-module-metadata first");
    auto toDictionary = [&](const NamedAttrList &attrs) {
      return attrs.getDictionary(function.getContext());
    };
    updateSignature(function);
    function.setAllArgAttrs(llvm::map_to_vector(arguments, toDictionary));
    function.setAllResultAttrs(llvm::map_to_vector(results, toDictionary));
    return success();
  }

  func::FuncOp function;
  std::vector<NamedAttrList> arguments, results;
};
} // namespace

static LogicalResult checkDistinctArguments(func::FuncOp function) {
  DenseSet<Attribute> ids;
  for (auto [index, argument] : llvm::enumerate(function.getArguments()))
    if (Attribute id = function.getArgAttr(index, kResourceIdAttr);
        id && isHandle(argument) && !ids.insert(id).second)
      return function.emitOpError("has two arguments that name one variable");
  return success();
}

/// Checks that a value can stand for `handle`, which `function` uses as `use`
/// says.
static LogicalResult checkPromotable(func::FuncOp function, Value handle,
                                     const VariableUse &use,
                                     const ResourceLifter &lifter) {
  Operation *origin =
      handle.getDefiningOp() ? handle.getDefiningOp() : function;
  if (!tf_type::getSingleSubtype(handle.getType()))
    return origin->emitOpError(
               "has a resource whose type does not say what it holds: ")
           << handle.getType();
  if (lifter.isNamedElsewhere(handle))
    return origin->emitOpError("names a variable that a callee or a region "
                               "also names; inline those first");
  if (!use.obstacle)
    return success();
  InFlightDiagnostic error =
      origin->emitOpError("has a resource that is not only read and assigned");
  error.attachNote(use.obstacle->getLoc())
      << "'" << use.obstacle->getName() << "' uses it";
  return error;
}

static LogicalResult promoteResources(func::FuncOp function,
                                      ResourceLifter &lifter) {
  if (failed(checkBody(function)) ||
      failed(lifter.liftWithin(function.front())) ||
      failed(checkDistinctArguments(function)))
    return failure();
  Block &body = function.front();
  SmallVector<Value> handles;
  llvm::copy_if(body.getArguments(), std::back_inserter(handles), isHandle);
  llvm::append_range(handles, findPromotableHandles(function));
  VariableUses uses = findVariableUses(body);
  for (Value handle : handles)
    if (failed(checkPromotable(function, handle, uses[handle], lifter)))
      return failure();

  SignatureAttributes signature(function);
  VariableValues initial;
  for (Value handle : handles) {
    Type type = tf_type::getSingleSubtype(handle.getType());
    if (auto op = handle.getDefiningOp<VarHandleOp>()) {
      initial[handle] = uses[handle].readsInitialValue
                            ? signature.addArgument(op, type)
                            : Value();
    } else {
      handle.setType(type);
      initial[handle] = handle;
    }
  }
  VariableValues last = initial;
  replaceAccesses(body, last);

  Builder builder(function);
  SmallVector<Value> returned = body.back().getOperands();
  for (Value handle : handles) {
    auto op = handle.getDefiningOp<VarHandleOp>();
    if (uses[handle].isWritten) {
      NamedAttrList &attrs = signature.results.emplace_back();
      if (auto argument = cast_or_null<BlockArgument>(initial[handle]))
        signature.arguments[argument.getArgNumber()].set(
            kAliasingOutputAttr,
            builder.getI64IntegerAttr(std::ssize(returned)));
      else
        attrs.set(kResourceNameAttr, builder.getStringAttr(op.getSharedName()));
      returned.push_back(last[handle]);
    }
    if (op)
      op.erase();
  }
  body.back().setOperands(returned);
  return signature.apply();
}

namespace {
struct PromoteResourcesToArgsPass
    : TF::impl::PromoteResourcesToArgsPassBase<PromoteResourcesToArgsPass> {
  using Base::Base;

  void runOnOperation() override {
    SmallVector<std::string> names(functions.begin(), functions.end());
    if (names.empty())
      names.push_back("main");
    ResourceLifter lifter(getOperation());
    for (const std::string &name : names)
      if (auto function = getOperation().lookupSymbol<func::FuncOp>(name);
          function && failed(promoteResources(function, lifter)))
        return signalPassFailure();
  }
};

struct PromoteVarHandlesToArgsPass
    : TF::impl::PromoteVarHandlesToArgsPassBase<PromoteVarHandlesToArgsPass> {
  using Base::Base;

  void runOnOperation() override {
    for (func::FuncOp function : BodyOwner(getOperation(), "").getRoots()) {
      if (failed(checkBody(function)))
        return signalPassFailure();
      SignatureAttributes signature(function);
      for (VarHandleOp handle : findPromotableHandles(function)) {
        handle.replaceAllUsesWith(
            signature.addArgument(handle, handle.getType()));
        handle.erase();
      }
      if (failed(signature.apply()))
        return signalPassFailure();
    }
  }
};
} // namespace
