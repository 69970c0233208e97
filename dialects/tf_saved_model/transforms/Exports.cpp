//===- Exports.cpp - Turns exports into plain functions -------------------===//

#include "dialects/tf_saved_model/transforms/Passes.h"

#include "dialects/tf/utils/Signatures.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"

namespace mlir::tf_saved_model {
#define GEN_PASS_DEF_ADDFUNCTIONSFOREXPORTEDNAMESPASS
#define GEN_PASS_DEF_CONVERTSESSIONINITIALIZERTOFUNCTIONPASS
#define GEN_PASS_DEF_STRIPSAVEDMODULEMETADATAPASS
#include "dialects/tf_saved_model/transforms/Passes.h.inc"
} // namespace mlir::tf_saved_model

using namespace mlir;
using namespace mlir::tf_saved_model;

static bool isSavedModelAttribute(NamedAttribute attribute) {
  return attribute.getName().getValue().starts_with("tf_saved_model.");
}

static void makeInternal(func::FuncOp function) {
  function.setPrivate();
  TF::removeAttributes(function, isSavedModelAttribute);
}

/// Makes room for a new symbol `name`, by renaming the one that has it.
static LogicalResult vacate(SymbolTable &symbols, StringRef name) {
  Operation *holder = symbols.lookup(name);
  if (!holder)
    return success();
  std::string newName = name.str();
  do
    newName += "_internal";
  while (symbols.lookup(newName));
  if (failed(symbols.rename(holder, newName)))
    return holder->emitError("cannot be renamed to make room for an export");
  return success();
}

static LogicalResult addFunctionsForExportedNames(ModuleOp module) {
  SymbolTable symbols(module);
  SessionInitializerOp initializer = getSessionInitializer(module);
  for (auto function : llvm::to_vector(module.getOps<func::FuncOp>())) {
    SmallVector<StringRef> names = getExportedNames(function);
    if (names.empty() || (names.size() == 1 && names[0] == function.getName()))
      continue;
    for (StringRef name : names)
      if (failed(vacate(symbols, name)))
        return failure();

    for (StringRef name : names) {
      OpBuilder builder(function);
      func::FuncOp wrapper = function.cloneWithoutRegions();
      wrapper.setName(name);
      wrapper->removeAttr(kMergedAttr);
      wrapper->setAttr(kExportedNamesAttr, builder.getStrArrayAttr(name));
      symbols.insert(wrapper, function->getIterator());
      if (initializer)
        initializer.setInitializersAttr(cast<ArrayAttr>(
            initializer.getInitializers().replace([&](FlatSymbolRefAttr used) {
              return used.getAttr() == function.getNameAttr()
                         ? FlatSymbolRefAttr::get(wrapper)
                         : used;
            })));
      builder.setInsertionPointToStart(wrapper.addEntryBlock());
      auto call = func::CallOp::create(builder, function.getLoc(), function,
                                       wrapper.getArguments());
      func::ReturnOp::create(builder, function.getLoc(), call.getResults());
    }
    makeInternal(function);
  }
  return success();
}

static LogicalResult convertSessionInitializer(ModuleOp module) {
  SessionInitializerOp initializer = getSessionInitializer(module);
  if (!initializer)
    return success();
  constexpr StringLiteral name = "session_initializer";
  SmallVector<func::FuncOp> callees = getInitializerFunctions(module);
  SymbolTable symbols(module);
  if (failed(vacate(symbols, name)))
    return failure();

  OpBuilder builder(initializer);
  Location loc = initializer.getLoc();
  auto function =
      func::FuncOp::create(builder, loc, name, builder.getFunctionType({}, {}));
  function->setAttr(kExportedNamesAttr, builder.getStrArrayAttr({name}));
  builder.setInsertionPointToStart(function.addEntryBlock());

  DenseMap<Attribute, Value> boundArguments;
  for (func::FuncOp callee : callees) {
    SmallVector<Value> operands;
    for (auto [index, type] : llvm::enumerate(callee.getArgumentTypes())) {
      Attribute binding = callee.getArgAttr(index, kBoundInputAttr);
      if (!binding)
        return callee.emitError("an initializer can only have bound inputs");
      Value &argument = boundArguments[binding];
      if (!argument) {
        unsigned position = function.getNumArguments();
        if (failed(function.insertArgument(position, type,
                                           callee.getArgAttrDict(index), loc)))
          return failure();
        argument = function.getArgument(position);
      }
      operands.push_back(argument);
    }
    func::CallOp::create(builder, loc, callee, operands);
  }
  func::ReturnOp::create(builder, loc);
  llvm::for_each(callees, makeInternal);
  initializer.erase();
  return success();
}

namespace {
struct AddFunctionsForExportedNamesPass
    : tf_saved_model::impl::AddFunctionsForExportedNamesPassBase<
          AddFunctionsForExportedNamesPass> {
  void runOnOperation() override {
    if (failed(addFunctionsForExportedNames(getOperation())))
      signalPassFailure();
  }
};

struct ConvertSessionInitializerToFunctionPass
    : tf_saved_model::impl::ConvertSessionInitializerToFunctionPassBase<
          ConvertSessionInitializerToFunctionPass> {
  void runOnOperation() override {
    if (failed(convertSessionInitializer(getOperation())))
      signalPassFailure();
  }
};

struct StripSavedModuleMetadataPass
    : tf_saved_model::impl::StripSavedModuleMetadataPassBase<
          StripSavedModuleMetadataPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(convertSessionInitializer(module)))
      return signalPassFailure();
    TF::removeAttributes(module, isSavedModelAttribute);
    for (Operation &op : *module.getBody())
      if (!isa<ModuleOp>(op))
        TF::removeAttributes(&op, isSavedModelAttribute);
  }
};
} // namespace
