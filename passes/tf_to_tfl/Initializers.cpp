//===- Initializers.cpp - Gives state its initial values ------------------===//

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "passes/tf_to_tfl/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LOWERGLOBALTENSORSPASS
#define GEN_PASS_DEF_INSERTCALLONCEPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

static Value createHandle(OpBuilder &builder,
                          tf_saved_model::GlobalTensorOp global) {
  return TF::VarHandleOp::create(builder, global.getLoc(),
                                 tf_saved_model::getBoundInputType(global),
                                 /*container=*/"", global.getSymName());
}

/// Adds an empty function that runs before all other initializers.
static func::FuncOp addInitializer(ModuleOp module, SymbolTable &symbols) {
  OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
  auto function = func::FuncOp::create(module.getLoc(), "initialize_variables",
                                       builder.getFunctionType({}, {}));
  symbols.insert(function);
  function->setAttr(tf_saved_model::kExportedNamesAttr,
                    builder.getStrArrayAttr(function.getName()));
  SmallVector<Attribute> initializers{SymbolRefAttr::get(function)};
  if (tf_saved_model::SessionInitializerOp old =
          tf_saved_model::getSessionInitializer(module)) {
    llvm::append_range(initializers, old.getInitializers());
    old.erase();
  }
  tf_saved_model::SessionInitializerOp::create(
      builder, module.getLoc(), builder.getArrayAttr(initializers));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  func::ReturnOp::create(builder, module.getLoc());
  return function;
}

static LogicalResult lowerGlobalTensors(ModuleOp module) {
  SymbolTable symbols(module);
  SetVector<tf_saved_model::GlobalTensorOp> used;
  for (auto function : module.getOps<func::FuncOp>()) {
    BitVector bound(function.getNumArguments());
    for (BlockArgument argument : function.getArguments()) {
      auto global = tf_saved_model::lookupBoundInputOfType<
          tf_saved_model::GlobalTensorOp>(function, argument.getArgNumber(),
                                          symbols);
      if (!global)
        continue;
      bound.set(argument.getArgNumber());
      if (argument.use_empty())
        continue;
      used.insert(global);
      OpBuilder builder(function.getBody());
      argument.replaceAllUsesWith(createHandle(builder, global));
    }
    if (bound.any() && failed(function.eraseArguments(bound)))
      return failure();
  }
  if (!used.empty()) {
    OpBuilder builder(addInitializer(module, symbols).getBody());
    for (tf_saved_model::GlobalTensorOp global : used) {
      if (!global.getValue())
        return global.emitOpError("has no initial value");
      Value handle = createHandle(builder, global);
      TF::AssignVariableOp::create(
          builder, global.getLoc(), handle,
          TF::ConstOp::create(builder, global.getLoc(), *global.getValue()));
    }
  }
  for (auto global : llvm::make_early_inc_range(
           module.getOps<tf_saved_model::GlobalTensorOp>()))
    global.erase();
  return success();
}

namespace {
struct LowerGlobalTensorsPass
    : TFL::impl::LowerGlobalTensorsPassBase<LowerGlobalTensorsPass> {
  void runOnOperation() override {
    if (failed(lowerGlobalTensors(getOperation())))
      signalPassFailure();
  }
};

struct InsertCallOncePass
    : TFL::impl::InsertCallOncePassBase<InsertCallOncePass> {
  void runOnOperation() override {
    SmallVector<func::FuncOp> initializers =
        tf_saved_model::getInitializerFunctions(getOperation());
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (!tf_saved_model::isExported(function) || function.isExternal() ||
          llvm::is_contained(initializers, function))
        continue;
      OpBuilder builder(function.getBody());
      for (func::FuncOp initializer : initializers)
        if (!initializer.isExternal() &&
            !initializer.front().without_terminator().empty())
          CallOnceOp::create(builder, initializer.getLoc(),
                             initializer.getName());
    }
  }
};
} // namespace
