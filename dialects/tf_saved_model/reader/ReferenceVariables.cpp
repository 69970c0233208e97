//===- ReferenceVariables.cpp - TensorFlow 1 variables become resources ---===//

#include "dialects/tf_saved_model/reader/ModelImporter.h"

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"

using namespace mlir;
using namespace mlir::tf_executor;

namespace {
/// Follows the references of a module from their variables, and turns them into
/// handles. An op that takes a reference as a value gets a read of its own.
class ReferenceConverter {
public:
  void replaceVariable(Operation *variable);
  LogicalResult run();

private:
  void replace(Value reference, Value handle);
  void retype(Value reference, Type handleType);
  LogicalResult convertUse(OpOperand &use);

  /// Uses that were of a reference, and are now of a handle.
  SmallVector<OpOperand *> worklist;
  /// The ops that work on a variable in place.
  SetVector<Operation *> accesses;
};
} // namespace

void ReferenceConverter::replace(Value reference, Value handle) {
  llvm::append_range(worklist, llvm::make_pointer_range(reference.getUses()));
  reference.replaceAllUsesWith(handle);
}

void ReferenceConverter::retype(Value reference, Type handleType) {
  llvm::append_range(worklist, llvm::make_pointer_range(reference.getUses()));
  reference.setType(handleType);
}

void ReferenceConverter::replaceVariable(Operation *variable) {
  OpBuilder builder(variable);
  auto held =
      cast<TensorType>(tf_type::dropRef(variable->getResult(0).getType()));
  auto type =
      RankedTensorType::get({}, builder.getType<tf_type::ResourceType>(held));
  replace(variable->getResult(0),
          TF::VarHandleOp::create(
              builder, variable->getLoc(), type,
              variable->getAttrOfType<StringAttr>("container"),
              variable->getAttrOfType<StringAttr>("shared_name")));
  variable->erase();
}

/// The name of the op that does to a handle what `op` does to a reference.
static std::string getResourceOpName(Operation *op) {
  StringRef name = op->getName().stripDialect();
  if (name == "IsVariableInitialized")
    return "VarIsInitializedOp";
  return name.starts_with("Assign") ? (name + "VariableOp").str()
                                    : ("Resource" + name).str();
}

static bool takesReference(OpOperand &use) {
  const TF::OpSignature *signature = TF::getSignature(use.getOwner());
  unsigned index = use.getOperandNumber();
  return signature && index < signature->inputs.size() &&
         signature->inputs[index].isRef;
}

static void insertRead(OpOperand &use) {
  Operation *user = use.getOwner();
  OpBuilder detached(user->getContext()), builder(user);
  Operation *read = TF::ReadVariableOp::create(
      detached, user->getLoc(), tf_type::getSingleSubtype(use.get().getType()),
      use.get());
  use.set((isa<GraphOp>(user->getParentOp())
               ? IslandOp::wrap(builder, read, getControlOperands(user))
               : builder.insert(read))
              ->getResult(0));
}

LogicalResult ReferenceConverter::convertUse(OpOperand &use) {
  Operation *user = use.getOwner();
  Value handle = use.get();
  if (isa<YieldOp>(user)) {
    retype(user->getParentOp()->getResult(use.getOperandNumber()),
           handle.getType());
  } else if (isa<SwitchOp, EnterOp>(user)) {
    for (Value output : user->getResults().drop_back())
      retype(output, handle.getType());
  } else if (takesReference(use)) {
    if (user->getName().stripDialect() != "RefIdentity" &&
        !TF::lookupInOpRegistry(getResourceOpName(user)))
      return user->emitOpError("has no counterpart for a resource variable");
    accesses.insert(user);
    if (use.getOperandNumber() == 0 && user->getNumResults() == 1 &&
        tf_type::isRef(user->getResult(0).getType()))
      replace(user->getResult(0), handle);
  } else if (isa<ExitOp, NextIterationSinkOp>(user)) {
    return user->emitOpError("carries a reference variable through a loop");
  } else {
    insertRead(use);
    if (auto merge = dyn_cast<MergeOp>(user))
      merge->getResult(0).setType(
          tf_type::dropRef(merge.getOutput().getType()));
  }
  return success();
}

static void replaceAccess(Operation *op) {
  if (const TF::OpSignature *signature =
          TF::lookupInOpRegistry(getResourceOpName(op))) {
    OperationState state(op->getLoc(), ("tf." + signature->name).str());
    state.addOperands(op->getOperands());
    if (!signature->outputs.empty())
      state.addTypes(op->getResultTypes());
    for (NamedAttribute attribute : op->getAttrs())
      if (const TF::AttrSignature *attr =
              signature->lookupAttr(attribute.getName()))
        if (!attr->isDerived)
          state.attributes.push_back(attribute);
    Operation *replacement = OpBuilder(op).create(state);
    if (!signature->outputs.empty())
      op->replaceAllUsesWith(replacement);
  }
  op->erase();
}

LogicalResult ReferenceConverter::run() {
  while (!worklist.empty())
    if (failed(convertUse(*worklist.pop_back_val())))
      return failure();
  llvm::for_each(accesses, replaceAccess);
  return success();
}

LogicalResult tf_saved_model::convertReferenceVariables(ModuleOp module) {
  ReferenceConverter converter;
  module.walk([&](Operation *op) {
    if (isa<TF::VariableOp, TF::VariableV2Op>(op))
      converter.replaceVariable(op);
  });
  return converter.run();
}
