//===- TFDialect.cpp - The tf dialect -------------------------------------===//

#include "dialects/tf/ir/TFDialect.h"

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/ir/shapes/ShapeRules.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/Support/StringSaver.h"

using namespace mlir;
using namespace mlir::TF;

#include "dialects/tf/ir/TFDialect.cpp.inc"

namespace {
struct TFInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *call, Operation *callee,
                       bool wouldBeCloned) const final {
    // The device of a TPU call is an operand, which inlining would lose.
    if (isa<TPUPartitionedCallOp>(call))
      return false;
    return !getBoolAttr(callee, kNoinlineAttr);
  }

  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
    return true;
  }

  bool isLegalToInline(Operation *op, Region *, bool wouldBeCloned,
                       IRMapping &) const final {
    return !wouldBeCloned || canDuplicate(op);
  }

  /// An op that has no device of its own runs where its call does.
  void processInlinedCallBlocks(
      Operation *call, iterator_range<Region::iterator> blocks) const final {
    StringAttr device = getDevice(call);
    if (!device)
      return;
    for (Block &block : blocks)
      block.walk([&](Operation *op) {
        if (isTFOp(op) && !getDevice(op))
          op->setDiscardableAttr(kDeviceAttr, device);
      });
  }

  Operation *materializeCallConversion(OpBuilder &builder, Value input,
                                       Type resultType,
                                       Location loc) const final {
    if (!isa<TensorType>(resultType) || !isa<TensorType>(input.getType()))
      return nullptr;
    return CastOp::create(builder, loc, resultType, input,
                          builder.getBoolAttr(false));
  }
};

/// Tells MLIR that an op without a C++ class has no effects.
struct NoEffectsFallback
    : MemoryEffectOpInterface::FallbackModel<NoEffectsFallback> {
  void getEffects(Operation *, OpTrait::TF::EffectList &) const {}
};
} // namespace

void TensorFlowDialect::initialize() {
  registerTensorFlowDialectOperations(this);
  addInterfaces<TFInlinerInterface>();
  allowUnknownOperations();

  TF::detail::attachAcceleratorShapeRules(getContext());
  TF::detail::attachIndexingShapeRules(getContext());
  TF::detail::attachMathShapeRules(getContext());
  TF::detail::attachMovementShapeRules(getContext());
  TF::detail::attachNeuralNetShapeRules(getContext());
  TF::detail::attachShapeValueRules(getContext());
  TF::detail::attachStateShapeRules(getContext());
}

Operation *TensorFlowDialect::materializeConstant(OpBuilder &builder,
                                                  Attribute value, Type type,
                                                  Location loc) {
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements || !tf_type::areCastCompatible({elements.getType(), type}))
    return nullptr;
  return ConstOp::create(builder, loc, type, elements);
}

void *TensorFlowDialect::getRegisteredInterfaceForOp(TypeID interfaceID,
                                                     OperationName name) {
  if (interfaceID != TypeID::get<MemoryEffectOpInterface>() ||
      name.isRegistered())
    return nullptr;
  const OpSignature *signature = lookupSignature(name.stripDialect());
  if (!signature || signature->mayHaveSideEffects())
    return nullptr;
  static NoEffectsFallback fallback;
  return &fallback;
}

const OpSignature *TensorFlowDialect::lookupSignature(StringRef name) const {
  if (auto custom = customOps.find(name); custom != customOps.end())
    return &custom->second;
  return lookupInOpRegistry(name);
}

void TensorFlowDialect::addCustomOp(const OpSignature &signature) {
  llvm::StringSaver strings(customOpStorage);
  auto copyArgs = [&](ArrayRef<ArgSignature> args) {
    MutableArrayRef<ArgSignature> copies = args.copy(customOpStorage);
    for (ArgSignature &arg : copies)
      for (StringRef *text :
           {&arg.name, &arg.typeAttr, &arg.numberAttr, &arg.typeListAttr})
        *text = strings.save(*text);
    return copies;
  };
  auto attrs = ArrayRef(signature.attrs).copy(customOpStorage);
  for (AttrSignature &attr : attrs)
    for (StringRef *text : {&attr.name, &attr.defaultValue})
      *text = strings.save(*text);
  customOps[signature.name] = {
      strings.save(signature.name), copyArgs(signature.inputs),
      copyArgs(signature.outputs), attrs, signature.isStateful};
}

const OpSignature *TF::getSignature(Operation *op) {
  auto *dialect = dyn_cast_if_present<TensorFlowDialect>(op->getDialect());
  return dialect ? dialect->lookupSignature(op->getName().stripDialect())
                 : nullptr;
}

bool TF::canHaveSideEffects(Operation *op) {
  if (auto stateless = op->getAttrOfType<BoolAttr>("is_stateless"))
    return !stateless.getValue();
  return !op->hasTrait<OpTrait::IsTerminator>() && !isMemoryEffectFree(op);
}

bool TF::canDuplicate(Operation *op) {
  if (op->hasTrait<OpTrait::TF::CannotDuplicate>())
    return false;
  // An op without a class may hide state in its node, as a random op does.
  return op->isRegistered() || !canHaveSideEffects(op);
}

SmallVector<NamedAttribute>
TF::getDeviceAndUnderscoredAttributes(Operation *op) {
  SmallVector<NamedAttribute> attrs;
  for (NamedAttribute attr : op->getDiscardableAttrs()) {
    StringRef name = attr.getName();
    // The shapes of one op's results say nothing of another's.
    if (name == kDeviceAttr ||
        (name.starts_with("_") && name != "_output_shapes"))
      attrs.push_back(attr);
  }
  return attrs;
}

void TF::copyDeviceAndUnderscoredAttributes(Operation *from, Operation *to) {
  for (NamedAttribute attr : getDeviceAndUnderscoredAttributes(from))
    to->setAttr(attr.getName(), attr.getValue());
}
