//===- TFTraits.cpp - Traits of tf ops ------------------------------------===//

#include "dialects/tf/ir/TFTraits.h"

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/tf/ir/TFTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::tf_type;
namespace traits = mlir::OpTrait::TF;

static SmallVector<Type> getResultAndOperandTypes(Operation *op) {
  SmallVector<Type> types;
  for (OpResult result : op->getOpResults())
    types.push_back(result.getType());
  for (OpOperand &operand : op->getOpOperands())
    types.push_back(operand.get().getType());
  return types;
}

LogicalResult
traits::detail::verifyOperandsSameAsResultsTypeOrRef(Operation *op) {
  Type resultType = op->getResult(0).getType();
  for (Type type : op->getOperandTypes())
    if (!getCastCompatibleType(type, resultType, /*ignoreRefOfA=*/true))
      return op->emitOpError("cannot give a result of type ")
             << resultType << " for an operand of type " << type;
  return success();
}

LogicalResult traits::detail::verifySameTypeResolveRef(Operation *op) {
  if (areCastCompatible(getResultAndOperandTypes(op)))
    return success();
  return op->emitOpError("needs operands and results of compatible types");
}

LogicalResult traits::detail::verifySameElementTypeResolveRef(Operation *op) {
  SmallVector<Type> types = getResultAndOperandTypes(op);
  if (llvm::all_equal(types))
    return success();
  for (Type &type : types)
    type = getElementTypeOrSelf(type);
  if (areCastCompatible(types))
    return success();
  return op->emitOpError("needs operands and results of one element type");
}

LogicalResult traits::detail::verifyOperandShapes(Operation *op) {
  sluice::ShapeContext shapes(op->getLoc());
  return cast<sluice::ShapeRuleOpInterface>(op).inferResultTypes(shapes);
}

LogicalResult traits::detail::verifyAllShapes(Operation *op) {
  return sluice::verifyResultShapes(op);
}

/// The op that gives `op` its operand, if it is of the same kind.
static Operation *getTwinProducer(Operation *op) {
  Operation *producer = op->getOperand(0).getDefiningOp();
  return producer && producer->getName() == op->getName() ? producer : nullptr;
}

/// A fold may not change the type that users see.
static OpFoldResult ifSameTypeAsResult(Operation *op, Value value) {
  return value.getType() == op->getResult(0).getType() ? value : OpFoldResult();
}

OpFoldResult traits::detail::foldIdempotent(Operation *op) {
  if (!getTwinProducer(op))
    return {};
  return ifSameTypeAsResult(op, op->getOperand(0));
}

OpFoldResult traits::detail::foldInvolution(Operation *op) {
  Operation *producer = getTwinProducer(op);
  if (!producer)
    return {};
  return ifSameTypeAsResult(op, producer->getOperand(0));
}

void traits::detail::addHandleEffects(Operation *op,
                                      SideEffects::Resource *resource,
                                      unsigned access, EffectList &effects) {
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isResource(operand.get().getType()))
      continue;
    if (access & Read)
      effects.emplace_back(MemoryEffects::Read::get(), &operand, resource);
    if (access & Write)
      effects.emplace_back(MemoryEffects::Write::get(), &operand, resource);
    if (access & Free)
      effects.emplace_back(MemoryEffects::Free::get(), &operand, resource);
  }
  if (access & Allocate)
    for (OpResult result : op->getOpResults())
      if (isResource(result.getType()))
        effects.emplace_back(MemoryEffects::Allocate::get(), result, resource);
}
