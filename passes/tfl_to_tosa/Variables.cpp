//===- Variables.cpp - Converts variables to TOSA -------------------------===//

#include "passes/tfl_to_tosa/Converter.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static StringAttr getVariableName(VarHandleOp op) {
  return StringAttr::get(op.getContext(),
                         op.getContainer() +
                             (op.getContainer().empty() ? "" : "/") +
                             op.getSharedName());
}

void TosaConverter::recordVariableName(VarHandleOp op) {
  variableNames[op->getResult(0)] = getVariableName(op);
}

tosa::VariableOp TosaConverter::getVariable(StringAttr name, Type type) {
  tosa::VariableOp &variable = variables[name];
  if (variable)
    return variable;
  OpBuilder detached(module.getContext());
  Dims dims(Shape::of(type).getDims());
  llvm::replace(dims, kDynamic, int64_t(-1));
  variable = tosa::VariableOp::create(
      detached, module.getLoc(), name, detached.getIndexTensorAttr(dims),
      TypeAttr::get(getElementTypeOrSelf(type)), Attribute());
  symbols.insert(variable, module.getBody()->begin());
  return variable;
}

void TosaConverter::readInitializer(Source &op, TosaBuilder &emit) {
  auto function = symbols.lookup<func::FuncOp>(
      cast<CallOnceOp>(*op).getSessionInitFunction());
  if (!function || function.isExternal()) {
    emit.refuse("its function has no body");
    return;
  }
  for (Operation &step : function.front().without_terminator()) {
    if (isa<VarHandleOp>(step) || isMemoryEffectFree(&step))
      continue;
    bool isAssignment = isa<AssignVariableOp>(step);
    auto handle = isAssignment ? step.getOperand(0).getDefiningOp<VarHandleOp>()
                               : nullptr;
    std::optional<Tensor> value =
        handle ? getCarriedConstant(step.getOperand(1)) : std::nullopt;
    if (!value) {
      emit.refuse("its function does more than assign constants to variables");
      return;
    }
    ElementsAttr initial = getAttribute(*value, builder.getContext());
    getVariable(getVariableName(handle), initial.getType())
        .setInitialValueAttr(initial);
  }
}

LoweredValues TosaConverter::convertVariableAccess(Source &op,
                                                   TosaBuilder &emit) {
  bool isRead = isa<ReadVariableOp>(*op);
  StringAttr name = variableNames.lookup(op->getOperand(0));
  if (!name || (!isRead && !op[1]))
    return emit.refuse("its variable is not known");
  Type type = isRead ? getCarrierTensorType(op->getResult(0).getType())
                     : op[1].getType();
  if (!isa<RankedTensorType>(type) && !variables.contains(name))
    return emit.refuse("the rank of its variable is unknown");
  tosa::VariableOp variable = getVariable(name, type);
  Type stored = tosa::getVariableType(variable);
  if (!areCompatible(Shape::of(stored), Shape::of(type)))
    return emit.refuse("its variable changes shape");
  if (isRead)
    return Value(tosa::VariableReadOp::create(builder, emit.loc, stored,
                                              variable.getSymNameAttr()));
  tosa::VariableWriteOp::create(builder, emit.loc, variable.getSymNameAttr(),
                                op[1]);
  return {};
}
