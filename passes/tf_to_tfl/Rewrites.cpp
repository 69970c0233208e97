//===- Rewrites.cpp - What the conversions from tf share ------------------===//

#include "passes/tf_to_tfl/Rewrites.h"

#include "dialects/tfl/ir/Broadcasts.h"
#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;
using namespace mlir::TFL;

bool TFL::isUnknownOp(Operation *op) {
  return TF::isTFOp(op) && !op->isRegistered() &&
         !TF::lookupInOpRegistry(op->getName().stripDialect());
}

Attribute TFL::getTFAttr(Operation *op, StringRef name) {
  if (Attribute value = op->getAttr(name))
    return value;
  const TF::OpSignature *signature = TF::getSignature(op);
  const TF::AttrSignature *declared =
      signature ? signature->lookupAttr(name) : nullptr;
  if (!declared || declared->defaultValue.empty())
    return {};
  return parseAttribute(declared->defaultValue, op->getContext());
}

bool TFL::getTFFlag(Operation *op, StringRef name) {
  auto value = dyn_cast_if_present<BoolAttr>(getTFAttr(op, name));
  return value && value.getValue();
}

int64_t TFL::getTFInt(Operation *op, StringRef name) {
  auto value = dyn_cast_if_present<IntegerAttr>(getTFAttr(op, name));
  return value ? value.getValue().getSExtValue() : 0;
}

StringRef TFL::getTFString(Operation *op, StringRef name) {
  auto value = dyn_cast_if_present<StringAttr>(getTFAttr(op, name));
  return value ? value.getValue() : "";
}

void Legalizations::add(StringRef names, Build build, StringRef kernel) {
  auto rewrite = [build, needsKernels = needsKernels](
                     Operation *op,
                     PatternRewriter &rewriter) -> LogicalResult {
    if (isa<CustomTfOp>(op->getParentOp()))
      return rewriter.notifyMatchFailure(op, "is to stay a custom op");
    Operation *before = op->getPrevNode();
    Emitter emit(rewriter, op->getLoc());
    Replacement replacement = build(op, emit);
    std::optional<std::string> obstacle;
    if (replacement.refusal)
      obstacle = replacement.refusal;
    for (Operation *built = op->getPrevNode(); !obstacle && built != before;
         built = built->getPrevNode()) {
      broadcastOperandsForKernel(rewriter, built);
      if (needsKernels)
        obstacle = findRuntimeObstacle(built);
    }
    if (!obstacle)
      return applyReplacement(op, replacement, rewriter);
    while (op->getPrevNode() != before)
      rewriter.eraseOp(op->getPrevNode());
    return rewriter.notifyMatchFailure(op, *obstacle);
  };
  for (StringRef name : llvm::split(names, ' ')) {
    kernels[name] = kernel;
    sluice::addPatternOn(patterns, "Legalize" + name, "tf." + name, rewrite);
  }
}
