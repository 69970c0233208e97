//===- TFOps.cpp - Builders and interface methods of tf ops ---------------===//

#include "dialects/tf/ir/TFOps.h"

#include "mlir/Dialect/Traits.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::TF;
using OpTrait::TF::EffectList;

TensorType TF::getBroadcastType(Value x, Value y, Type elementType) {
  if (!elementType)
    elementType = tf_type::dropRef(getElementTypeOrSelf(x));
  auto xType = dyn_cast<RankedTensorType>(x.getType());
  auto yType = dyn_cast<RankedTensorType>(y.getType());
  SmallVector<int64_t> shape;
  if (xType && yType &&
      OpTrait::util::getBroadcastedShape(xType.getShape(), yType.getShape(),
                                         shape))
    return RankedTensorType::get(shape, elementType);
  return UnrankedTensorType::get(elementType);
}

bool TF::isStringAmong(Attribute attr, ArrayRef<StringRef> choices) {
  auto text = dyn_cast<StringAttr>(attr);
  return text && llvm::is_contained(choices, text.getValue());
}

//===----------------------------------------------------------------------===//
// ConstOp
//===----------------------------------------------------------------------===//

void ConstOp::build(OpBuilder &builder, OperationState &state,
                    Attribute value) {
  auto elements = dyn_cast<ElementsAttr>(value);
  if (auto text = dyn_cast<StringAttr>(value))
    elements = DenseElementsAttr::get(
        RankedTensorType::get({}, builder.getType<StringType>()),
        text.getValue());
  else if (!elements)
    elements = DenseElementsAttr::get(
        RankedTensorType::get({}, cast<TypedAttr>(value).getType()), value);
  build(builder, state, elements.getType(), elements);
}

LogicalResult ConstOp::verify() {
  ShapedType valueType = getValue().getShapedType();
  if (valueType == getType() ||
      tf_type::areCastCompatible({valueType, getType()}))
    return success();
  // A splat is repeated to any static shape.
  if (isa<SplatElementsAttr>(getValue()) && getType().hasStaticShape() &&
      valueType.getElementType() == getType().getElementType())
    return success();
  return emitOpError("has type ")
         << getType() << ", but its value has type " << valueType;
}

OpFoldResult ConstOp::fold(FoldAdaptor) {
  auto splat = dyn_cast<SplatElementsAttr>(getValue());
  if (splat && getType().hasStaticShape() &&
      splat.getType().getShape() != getType().getShape())
    return splat.resizeSplat(splat.getType().clone(getType().getShape()));
  return getValue();
}

void ConstOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), "cst");
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

SmallVector<Region *> WhileRegionOp::getLoopRegions() { return {&getBody()}; }

//===----------------------------------------------------------------------===//
// Side effects that no trait describes
//===----------------------------------------------------------------------===//

/// The op hands its handles to a program that may do anything with them.
static void addVariableUpdates(Operation *op, EffectList &effects) {
  OpTrait::TF::detail::addHandleEffects(op, ResourceEffects::Variable::get(),
                                        OpTrait::TF::Read | OpTrait::TF::Write,
                                        effects);
}

void PartitionedCallOp::getEffects(EffectList &effects) {
  addVariableUpdates(*this, effects);
}

void XlaLaunchOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Write::get(),
                       ResourceEffects::XlaLaunch::get());
  addVariableUpdates(*this, effects);
}

void TPUExecuteOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Write::get(),
                       ResourceEffects::TPUExecute::get());
  addVariableUpdates(*this, effects);
}

void TPUExecuteAndUpdateVariablesOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Write::get(),
                       ResourceEffects::TPUExecute::get());
  SmallVector<OpOperand *> handles;
  for (OpOperand &operand : getArgsMutable())
    if (tf_type::isResource(operand.get().getType()))
      handles.push_back(&operand);
  for (auto [handle, updateIndex] :
       llvm::zip(handles, getDeviceVarUpdatesIndices())) {
    effects.emplace_back(MemoryEffects::Read::get(), handle,
                         ResourceEffects::Variable::get());
    if (cast<IntegerAttr>(updateIndex).getInt() >= 0)
      effects.emplace_back(MemoryEffects::Write::get(), handle,
                           ResourceEffects::Variable::get());
  }
}
