//===- Variables.cpp - Gives variables their saved values -----------------===//

#include "dialects/tf_saved_model/reader/ModelImporter.h"

#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/TFOps.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::tf_saved_model;

FailureOr<ElementsAttr> ModelImporter::read(SavedTensor tensor) {
  if (!checkpoint)
    checkpoint = Checkpoint::open(loc, folder + "/variables/variables");
  if (!checkpoint)
    return failure();
  return checkpoint->read(tensor.first, tensor.second);
}

/// The name of the resource that `op` gives a handle of, if it has one.
static std::optional<ResourceName> getResourceName(Operation *op) {
  if (!op || op->getNumOperands() != 0)
    return std::nullopt;
  auto container = op->getAttrOfType<StringAttr>("container");
  auto name = op->getAttrOfType<StringAttr>("shared_name");
  if (!container || !name)
    return std::nullopt;
  return ResourceName(container, name);
}

static std::optional<StringRef> getString(Value strings, int64_t index) {
  DenseStringElementsAttr constant;
  if (!matchPattern(strings, m_Constant(&constant)) || index >= constant.size())
    return std::nullopt;
  return constant.getValues<StringRef>()[index];
}

/// The key and the slice of the tensor that `value` is restored from, if it is.
static std::optional<std::pair<StringRef, StringRef>>
getSavedTensor(Value value) {
  auto op = value.getDefiningOp<TF::RestoreV2Op>();
  if (!op)
    return std::nullopt;
  unsigned index = cast<OpResult>(value).getResultNumber();
  std::optional<StringRef> key = getString(op.getTensorNames(), index);
  std::optional<StringRef> slice = getString(op.getShapeAndSlices(), index);
  if (!key || !slice)
    return std::nullopt;
  return std::pair(*key, *slice);
}

static void eraseDeadOps(Block &body) {
  for (Operation &op :
       llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(body))))
    if (op.use_empty() && (isa<TF::RestoreV2Op>(op) || getResourceName(&op) ||
                           !TF::canHaveSideEffects(&op)))
      op.erase();
}

LogicalResult ModelImporter::evaluateRestore(func::FuncOp restore) {
  DenseSet<ResourceName> used;
  for (auto function : module.getOps<func::FuncOp>())
    for (Operation &op : function.front())
      if (auto name = function == restore ? std::nullopt : getResourceName(&op))
        used.insert(*name);

  Block &body = restore.front();
  for (Operation &op : llvm::make_early_inc_range(body)) {
    if (op.getNumOperands() == 0 || !op.use_empty())
      continue;
    std::optional<ResourceName> name =
        getResourceName(op.getOperand(0).getDefiningOp());
    std::optional<SavedTensor> saved;
    if (isa<TF::AssignVariableOp>(op))
      saved = getSavedTensor(TF::lookThroughIdentity(op.getOperand(1)));
    if (name && saved)
      savedVariables[*name] = *saved;
    if (name && (saved || !used.contains(*name)))
      op.erase();
  }
  eraseDeadOps(body);

  // What is left fills tables, or computes on what it restores.
  for (auto op : body.getOps<TF::RestoreV2Op>()) {
    OpBuilder builder(op);
    for (Value result : op.getResults()) {
      std::optional<SavedTensor> saved = getSavedTensor(result);
      if (result.use_empty() || !saved)
        continue;
      FailureOr<ElementsAttr> value = read(*saved);
      if (failed(value))
        return failure();
      result.replaceAllUsesWith(
          TF::ConstOp::create(builder, op.getLoc(), *value));
    }
  }
  eraseDeadOps(body);

  // No file is left for the module to read when it runs.
  WalkResult reads = module.walk([](Operation *op) -> WalkResult {
    if (isa<TF::RestoreOp, TF::RestoreV2Op>(op) ||
        op->getName().getStringRef() == "tf.RestoreSlice")
      return emitError(op->getLoc(),
                       "this way of restoring a checkpoint is not "
                       "supported; save the model again with "
                       "TensorFlow 2");
    return success();
  });
  return failure(reads.wasInterrupted());
}

/// Replaces `handles` with new arguments of `function`.
static LogicalResult bindArguments(
    func::FuncOp function,
    const llvm::MapVector<Operation *, SmallVector<TF::VarHandleOp, 1>>
        &handles) {
  Builder builder(function);
  unsigned first = function.getNumArguments();
  SmallVector<Type> types;
  SmallVector<DictionaryAttr> attributes;
  SmallVector<Location> locs;
  for (Operation *global : llvm::make_first_range(handles)) {
    types.push_back(getBoundInputType(global));
    attributes.push_back(builder.getDictionaryAttr(
        NamedAttribute(kBoundInputAttr, SymbolRefAttr::get(global))));
    locs.push_back(global->getLoc());
  }
  if (failed(function.insertArguments(
          SmallVector<unsigned>(types.size(), first), types, attributes, locs)))
    return failure();
  for (auto [argument, entry] :
       llvm::zip(function.getArguments().drop_front(first), handles)) {
    for (TF::VarHandleOp handle : entry.second) {
      IRRewriter rewriter(handle);
      if (handle.getType() == argument.getType())
        rewriter.replaceOp(handle, argument);
      else
        rewriter.replaceOpWithNewOp<TF::CastOp>(handle, handle.getType(),
                                                argument);
    }
  }
  return success();
}

LogicalResult ModelImporter::bindVariables() {
  // A handle would be taken for the global tensor that has its name.
  module.walk([&](TF::VarHandleOp handle) {
    if (!savedVariables.contains(*getResourceName(handle)))
      graph.claimName(handle.getSharedName());
  });

  auto builder = OpBuilder::atBlockBegin(module.getBody());
  DenseMap<SavedTensor, GlobalTensorOp> globals;
  auto createGlobal = [&](TF::VarHandleOp handle,
                          SavedTensor saved) -> GlobalTensorOp {
    FailureOr<ElementsAttr> value = read(saved);
    if (failed(value))
      return nullptr;
    TensorType type = tf_type::getSingleSubtype(handle.getType());
    if (!tf_type::getCastCompatibleType(type, value->getType())) {
      emitError(handle.getLoc(), "the variable is a ")
          << type << ", but the checkpoint has a " << value->getType();
      return nullptr;
    }
    return GlobalTensorOp::create(
        builder, handle.getLoc(), graph.claimName(handle.getSharedName()),
        *value, TypeAttr::get(type), builder.getUnitAttr());
  };

  for (auto function : module.getOps<func::FuncOp>()) {
    llvm::MapVector<Operation *, SmallVector<TF::VarHandleOp, 1>> handles;
    for (auto handle : function.getOps<TF::VarHandleOp>()) {
      auto saved = savedVariables.find(*getResourceName(handle));
      if (saved == savedVariables.end())
        continue;
      GlobalTensorOp &global = globals[saved->second];
      if (!global && !(global = createGlobal(handle, saved->second)))
        return failure();
      handles[global].push_back(handle);
    }
    if (function.isPublic()) {
      if (failed(bindArguments(function, handles)))
        return failure();
      continue;
    }
    // Nothing can be bound to a private function, so it goes by the name.
    for (auto &[global, ops] : handles) {
      for (TF::VarHandleOp handle : ops) {
        handle.setContainer("");
        handle.setSharedName(cast<GlobalTensorOp>(global).getSymName());
      }
    }
  }
  return success();
}
