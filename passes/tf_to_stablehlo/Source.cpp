//===- Source.cpp - A tf op that is being lowered -------------------------===//

#include "passes/tf_to_stablehlo/Source.h"
#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/OpAttributes.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

SmallVector<Expr> Source::getOperands() const {
  return builder.wrapEach(op->getOperands());
}

bool Source::getFlag(StringRef name, bool fallback) const {
  return TF::getBoolAttr(op, name, fallback);
}

int64_t Source::getInteger(StringRef name, int64_t fallback) const {
  return TF::getIntAttr(op, name, fallback);
}

double Source::getFloat(StringRef name, double fallback) const {
  return TF::getFloatAttr(op, name, fallback);
}

StringRef Source::getString(StringRef name, StringRef fallback) const {
  return TF::getStringAttr(op, name, fallback);
}

Size Source::getResultSize(unsigned result, int64_t axis, Size computed) const {
  int64_t size = getType(result).getDimSize(axis);
  return isKnown(size) ? size : computed;
}

SmallVector<Expr> Source::refuse(const Twine &reason) {
  if (refusal.empty())
    refusal = reason.str();
  return {};
}

SmallVector<Expr> Source::refuseNonConstant(unsigned operand) {
  if (refusal.empty())
    nonConstantOperand = op->getOperand(operand);
  return refuse("operand " + Twine(operand) +
                " must be a compile-time constant");
}

Dims Source::getAxes(unsigned operand, int64_t rank) {
  std::optional<Dims> given = getConstantInts(op->getOperand(operand));
  if (!given) {
    refuseNonConstant(operand);
    return {};
  }
  FailureOr<Dims> axes = normalizeAxes(std::nullopt, *given, rank);
  if (failed(axes))
    refuse("an axis is out of range");
  return axes.value_or(Dims());
}

int64_t Source::getAxis(unsigned operand, int64_t rank) {
  Dims axes = getAxes(operand, rank);
  if (axes.size() == 1)
    return axes[0];
  refuse("it needs exactly one axis");
  return 0;
}

Sizes Source::getElements(unsigned operand, int64_t count) {
  if (Shape::of(op->getOperand(operand)).getNumElements() == count)
    return stablehlo::getElements((*this)[operand]);
  refuse("operand " + Twine(operand) + " must have a static length of " +
         Twine(count));
  return Sizes(count, 1);
}

Sizes Source::getShape(unsigned operand) {
  if (getType().hasStaticShape())
    return Sizes(getType().getShape());
  Sizes sizes = getElements(operand, getType().getRank());
  for (auto [size, dim] : llvm::zip_equal(sizes, getType().getShape()))
    if (isKnown(dim))
      size = dim;
  return sizes;
}
