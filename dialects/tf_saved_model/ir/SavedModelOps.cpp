//===- SavedModelOps.cpp - The ops of the tf_saved_model dialect ----------===//

#include "dialects/tf_saved_model/ir/SavedModelOps.h"

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/TFOps.h"

using namespace mlir;
using namespace mlir::tf_saved_model;

#include "dialects/tf_saved_model/ir/SavedModelDialect.cpp.inc"

#define GET_OP_CLASSES
#include "dialects/tf_saved_model/ir/SavedModelOps.cpp.inc"

void TensorFlowSavedModelDialect::initialize() {
  // Bound inputs have tf_type types.
  getContext()->loadDialect<TF::TensorFlowDialect>();
  addOperations<
#define GET_OP_LIST
#include "dialects/tf_saved_model/ir/SavedModelOps.cpp.inc"
      >();
}

bool tf_saved_model::hasSavedModelSemantics(ModuleOp module) {
  return module->hasAttr(kSemanticsAttr);
}

SmallVector<StringRef> tf_saved_model::getExportedNames(Operation *op) {
  if (auto names = op->getAttrOfType<ArrayAttr>(kExportedNamesAttr))
    return llvm::to_vector(names.getAsValueRange<StringAttr>());
  return {};
}

bool tf_saved_model::isExported(Operation *op) {
  auto names = op->getAttrOfType<ArrayAttr>(kExportedNamesAttr);
  return names && !names.empty();
}

Operation *tf_saved_model::lookupBoundInput(func::FuncOp function,
                                            unsigned index,
                                            const SymbolTable &symbols) {
  auto name =
      function.getArgAttrOfType<FlatSymbolRefAttr>(index, kBoundInputAttr);
  return name ? symbols.lookup(name.getAttr()) : nullptr;
}

Type tf_saved_model::getBoundInputType(Operation *symbol) {
  MLIRContext *context = symbol->getContext();
  if (isa<AssetOp>(symbol))
    return RankedTensorType::get({}, tf_type::StringType::get(context));
  auto global = dyn_cast<GlobalTensorOp>(symbol);
  if (!global || !global.getTypeAttr())
    return nullptr;
  auto type = dyn_cast<TensorType>(global.getType());
  if (!type)
    return nullptr;
  return RankedTensorType::get({}, tf_type::ResourceType::get(context, type));
}

SessionInitializerOp tf_saved_model::getSessionInitializer(ModuleOp module) {
  auto ops = module.getOps<SessionInitializerOp>();
  return ops.empty() ? nullptr : *ops.begin();
}

/// Holds null for a name that is no function's.
static SmallVector<func::FuncOp> lookupInitializers(SessionInitializerOp op) {
  return llvm::map_to_vector(
      op.getInitializers().getAsRange<FlatSymbolRefAttr>(),
      [&](FlatSymbolRefAttr name) {
        return SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(op, name);
      });
}

SmallVector<func::FuncOp>
tf_saved_model::getInitializerFunctions(ModuleOp module) {
  if (SessionInitializerOp op = getSessionInitializer(module))
    return lookupInitializers(op);
  return {};
}

LogicalResult GlobalTensorOp::verify() {
  auto type = dyn_cast<TensorType>(getType());
  if (!type)
    return emitOpError("type must be a tensor, not ") << getType();
  if (ElementsAttr value = getValueAttr())
    if (value.getElementType() != type.getElementType() ||
        failed(verifyCompatibleShape(type, value.getType())))
      return emitOpError("of type ")
             << type << " cannot hold a value of type " << value.getType();
  if (!getIsMutable() && !type.hasStaticShape())
    return emitOpError("that is immutable must have a static shape");
  return success();
}

LogicalResult SessionInitializerOp::verify() {
  for (auto [name, function] :
       llvm::zip(getInitializers(), lookupInitializers(*this))) {
    if (!function)
      return emitOpError("names ") << name << ", which is no function";
    if (function.getNumResults() != 0)
      return emitOpError("names ") << name << ", which must return nothing";
    auto names = function->getAttrOfType<ArrayAttr>(kExportedNamesAttr);
    if (!names || names.size() != 1)
      return emitOpError("names ")
             << name << ", which must be exported under exactly one name";
  }
  return success();
}

static bool doesNothing(func::FuncOp function) {
  return function.getBody().hasOneBlock() &&
         llvm::all_of(function.front(),
                      llvm::IsaPred<TF::NoOpOp, func::ReturnOp>);
}

static LogicalResult dropEmptyInitializers(SessionInitializerOp op,
                                           PatternRewriter &rewriter) {
  SmallVector<Attribute> kept;
  SetVector<Operation *> empty;
  for (auto [name, function] :
       llvm::zip(op.getInitializers(), lookupInitializers(op))) {
    if (doesNothing(function))
      empty.insert(function);
    else
      kept.push_back(name);
  }
  if (empty.empty() && !kept.empty())
    return rewriter.notifyMatchFailure(op, "every initializer has work to do");

  for (Operation *function : empty)
    rewriter.eraseOp(function);
  if (kept.empty())
    rewriter.eraseOp(op);
  else
    rewriter.modifyOpInPlace(
        op, [&] { op.setInitializersAttr(rewriter.getArrayAttr(kept)); });
  return success();
}

void SessionInitializerOp::getCanonicalizationPatterns(
    RewritePatternSet &patterns, MLIRContext *) {
  sluice::addPattern(patterns, "DropEmptyInitializers", dropEmptyInitializers);
}
