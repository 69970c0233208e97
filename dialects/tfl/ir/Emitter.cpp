//===- Emitter.cpp - Writing rewrites as expressions ----------------------===//

#include "dialects/tfl/ir/Emitter.h"

using namespace mlir;
using namespace mlir::TFL;

Operation *Emitter::create(StringRef name, TypeRange types, ValueRange operands,
                           Attributes attributes) {
  OperationState state(loc, name, operands, types, attributes);
  for (StringAttr declared : state.name.getAttributeNames())
    if (declared == kActivationAttr && !state.attributes.get(declared))
      state.addAttribute(declared, builder.getStringAttr("NONE"));
  return builder.create(state);
}

LogicalResult TFL::applyReplacement(Operation *op,
                                    const Replacement &replacement,
                                    PatternRewriter &rewriter) {
  if (replacement.refusal)
    return rewriter.notifyMatchFailure(op, replacement.refusal);
  rewriter.replaceOp(op, replacement.values);
  return success();
}

Value Emitter::copy(Operation *op, ValueRange operands, Type type,
                    Attributes attributes) {
  NamedAttrList all(op->getAttrs());
  for (NamedAttribute changed : attributes)
    all.set(changed.getName(), changed.getValue());
  Type unranked =
      UnrankedTensorType::get(getElementTypeOrSelf(op->getResult(0)));
  Value result = create(op->getName().getStringRef(), type ? type : unranked,
                        operands, all)
                     ->getResult(0);
  return type ? result : infer(result);
}
