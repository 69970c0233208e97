//===- SavedModelAttributes.cpp - Verifies tf_saved_model.* attributes ----===//

#include "dialects/tf_saved_model/ir/SavedModelOps.h"

#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/ir/AttributeNames.h"

using namespace mlir;
using namespace mlir::tf_saved_model;

static bool isUnderConstruction(Operation *module) {
  return module->hasAttr(kUnderConstructionAttr);
}

static LogicalResult verifyIndexPath(Operation *op, Attribute attribute) {
  auto isStep = [](Attribute step) {
    auto index = dyn_cast<IntegerAttr>(step);
    return index ? index.getValue().getBitWidth() == 64 : isa<StringAttr>(step);
  };
  auto path = dyn_cast<ArrayAttr>(attribute);
  if (path && llvm::all_of(path, isStep))
    return success();
  return op->emitError() << kIndexPathAttr
                         << " must be a list of strings and 64-bit integers";
}

static LogicalResult verifyExportedNames(Operation *op, Attribute attribute) {
  if (!isa<func::FuncOp, GlobalTensorOp>(op))
    return op->emitError("only functions and global tensors can be exported");
  auto names = dyn_cast<ArrayAttr>(attribute);
  if (!names || !llvm::all_of(names, llvm::IsaPred<StringAttr>))
    return op->emitError() << kExportedNamesAttr
                           << " must be a list of strings";
  if (!op->getParentOp() || !op->getParentOp()->hasAttr(kSemanticsAttr))
    return op->emitError("only a module with ")
           << kSemanticsAttr << " can export names";
  return success();
}

static LogicalResult verifyMerged(Operation *op, Attribute attribute) {
  auto records = dyn_cast<ArrayAttr>(attribute);
  SmallVector<Attribute> allNames;
  auto addNames = [&](Attribute record) {
    auto fields = dyn_cast<DictionaryAttr>(record);
    auto names = fields ? fields.getAs<ArrayAttr>(kExportedNamesAttr) : nullptr;
    if (!names || names.empty() || !fields.getAs<StringAttr>("sym_name"))
      return false;
    llvm::append_range(allNames, names);
    return true;
  };
  if (isa<func::FuncOp>(op) && records && !records.empty() &&
      llvm::all_of(records, addNames) &&
      op->getAttr(kExportedNamesAttr) ==
          ArrayAttr::get(op->getContext(), allNames))
    return success();
  return op->emitError() << kMergedAttr
                         << " must list functions by their sym_name, and share "
                            "this one's exported names out among them";
}

static LogicalResult verifyInitializerType(Operation *op, Attribute attribute) {
  if (!isa<func::FuncOp>(op))
    return op->emitError() << kInitializerTypeAttr << " belongs on a function";
  auto type = dyn_cast<StringAttr>(attribute);
  if (type && (type == kRestoreInitializer || type == kInitInitializer))
    return success();
  return op->emitError() << kInitializerTypeAttr << " must be \""
                         << kRestoreInitializer << "\" or \""
                         << kInitInitializer << "\", not " << attribute;
}

static LogicalResult verifyBinding(func::FuncOp function, unsigned index,
                                   const SymbolTable &symbols) {
  Operation *symbol = lookupBoundInput(function, index, symbols);
  if (!symbol)
    return function.emitError("argument #")
           << index << " must be bound to a symbol of the module";
  Type expected = getBoundInputType(symbol);
  if (!expected)
    return symbol->emitError("only a global tensor or an asset can be bound")
               .attachNote(function.getLoc())
           << "bound to argument #" << index << " here";
  Type type = function.getArgumentTypes()[index];
  if (type != expected)
    return function.emitError("argument #")
           << index << " has type " << type << ", but its binding needs "
           << expected;
  return success();
}

static LogicalResult verifyExportedFunction(func::FuncOp function,
                                            const SymbolTable &symbols) {
  if (!function.isPublic())
    return function.emitError("an exported function must be public");

  bool underConstruction = isUnderConstruction(symbols.getOp());
  DenseSet<Attribute> bindings;
  for (unsigned index = 0; index < function.getNumArguments(); ++index) {
    if (Attribute binding = function.getArgAttr(index, kBoundInputAttr)) {
      if (failed(verifyBinding(function, index, symbols)))
        return failure();
      if (!bindings.insert(binding).second && !underConstruction)
        return function.emitError("binds ") << binding << " twice";
    } else if (function.getArgAttr(index, kIndexPathAttr)) {
      if (!bindings.empty())
        return function.emitError("argument #")
               << index << " must come before the bound inputs";
    } else if (!underConstruction ||
               !function.getArgAttr(index, TF::kResourceNameAttr)) {
      return function.emitError("argument #")
             << index << " of an exported function needs " << kIndexPathAttr
             << " or " << kBoundInputAttr;
    }
  }
  for (unsigned index = 0; index < function.getNumResults(); ++index)
    if (!function.getResultAttr(index, kIndexPathAttr))
      return function.emitError("result #")
             << index << " of an exported function needs " << kIndexPathAttr;
  return success();
}

static LogicalResult verifyInternalFunction(func::FuncOp function) {
  if (function.isPublic())
    return function.emitError(
        "a function that is not exported must be private");
  for (ArrayAttr list :
       {function.getArgAttrsAttr(), function.getResAttrsAttr()}) {
    if (!list)
      continue;
    for (auto attributes : list.getAsRange<DictionaryAttr>())
      if (attributes.contains(kIndexPathAttr) ||
          attributes.contains(kBoundInputAttr))
        return function.emitError(
            "only an exported function has index paths and bound inputs");
  }
  return success();
}

/// Checks that no two ops of `module` share an exported name, an initializer
/// type, or the role of session initializer.
static LogicalResult verifyUniqueRoles(ModuleOp module) {
  auto reportRepeat = [](InFlightDiagnostic error, Operation *first) {
    error.attachNote(first->getLoc()) << "the first is here";
    return failure();
  };
  DenseMap<Attribute, Operation *> exporters, initializers;
  Operation *sessionInitializer = nullptr;
  for (Operation &op : *module.getBody()) {
    if (Attribute names = op.getAttr(kExportedNamesAttr)) {
      if (failed(verifyExportedNames(&op, names)))
        return failure();
      for (Attribute name : cast<ArrayAttr>(names))
        if (auto [first, isNew] = exporters.try_emplace(name, &op); !isNew)
          return reportRepeat(op.emitError("a second export named ") << name,
                              first->second);
    }
    if (Attribute type = op.getAttr(kInitializerTypeAttr))
      if (auto [first, isNew] = initializers.try_emplace(type, &op); !isNew)
        return reportRepeat(op.emitError("a second initializer of type ")
                                << type,
                            first->second);
    if (isa<SessionInitializerOp>(op))
      if (Operation *first = std::exchange(sessionInitializer, &op))
        return reportRepeat(op.emitError("a second session initializer"),
                            first);
  }
  return success();
}

static LogicalResult verifyNoUseOfExports(ModuleOp module,
                                          const SymbolTable &symbols) {
  LogicalResult result = success();
  sluice::forEachSymbolUse(module, [&](Operation *user, SymbolRefAttr name) {
    auto function = symbols.lookup<func::FuncOp>(name.getRootReference());
    bool runsInitializer = isa<SessionInitializerOp>(user) ||
                           user->getName().getStringRef() == "tfl.call_once";
    if (failed(result) || !function || !isExported(function) || runsInitializer)
      return;
    user->emitError("the module cannot refer to its exported function ")
            .append(name)
            .attachNote(function.getLoc())
        << "exported here";
    result = failure();
  });
  return result;
}

/// Checks all that needs a view of the whole module, in linear time. This runs
/// before the module's ops are verified.
static LogicalResult verifySemantics(Operation *op) {
  auto module = dyn_cast<ModuleOp>(op);
  if (!module)
    return op->emitError() << kSemanticsAttr << " belongs on a module";
  if (failed(verifyUniqueRoles(module)))
    return failure();
  DenseSet<StringAttr> names;
  for (Operation &symbol : module.getOps()) {
    auto name =
        symbol.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    // The module's own verifier will say so.
    if (name && !names.insert(name).second)
      return success();
  }

  SymbolTable symbols(module);
  for (auto function : module.getOps<func::FuncOp>())
    if (failed(function.verifyInvariantsImpl()) ||
        failed(isExported(function) ? verifyExportedFunction(function, symbols)
                                    : verifyInternalFunction(function)))
      return failure();
  return verifyNoUseOfExports(module, symbols);
}

static LogicalResult reportUnknown(Operation *op, NamedAttribute attribute) {
  return op->emitError("unknown or misplaced attribute ")
         << attribute.getName();
}

LogicalResult
TensorFlowSavedModelDialect::verifyOperationAttribute(Operation *op,
                                                      NamedAttribute named) {
  StringRef name = named.getName();
  if (name == kSemanticsAttr)
    return verifySemantics(op);
  if (name == kExportedNamesAttr)
    return verifyExportedNames(op, named.getValue());
  if (name == kMergedAttr)
    return verifyMerged(op, named.getValue());
  if (name == kInitializerTypeAttr)
    return verifyInitializerType(op, named.getValue());
  if (name == kUnderConstructionAttr)
    return success();
  return reportUnknown(op, named);
}

LogicalResult TensorFlowSavedModelDialect::verifyRegionArgAttribute(
    Operation *op, unsigned, unsigned, NamedAttribute named) {
  if (named.getName() == kIndexPathAttr)
    return verifyIndexPath(op, named.getValue());
  if (named.getName() != kBoundInputAttr)
    return reportUnknown(op, named);
  if (!isa<FlatSymbolRefAttr>(named.getValue()))
    return op->emitError() << kBoundInputAttr << " must name a symbol";
  return success();
}

LogicalResult TensorFlowSavedModelDialect::verifyRegionResultAttribute(
    Operation *op, unsigned, unsigned, NamedAttribute named) {
  if (named.getName() == kIndexPathAttr)
    return verifyIndexPath(op, named.getValue());
  return reportUnknown(op, named);
}
