//===- Natives.cpp - What --apply-pdll provides in C++ --------------------===//

#include "passes/pdll/Natives.h"
#include "dialects/interfaces/Constants.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::sluice;

/// Succeeds if `holds`, and else gives the reason "a value `failure`".
static LogicalResult require(bool holds, PatternRewriter &rewriter, Value value,
                             const Twine &failure) {
  if (holds)
    return success();
  return rewriter.notifyMatchFailure(value.getLoc(), "a value " + failure);
}

static LogicalResult isConstant(PatternRewriter &rewriter, Value value) {
  return require(matchPattern(value, m_Constant()), rewriter, value,
                 "is not a constant");
}

/// The number in `attribute`, in a type that holds every one exactly.
static std::optional<APFloat> getNumber(Attribute attribute) {
  APFloat number(APFloat::IEEEquad());
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    Type type = integer.getType();
    number.convertFromAPInt(integer.getValue(),
                            !type.isUnsignedInteger() && !type.isInteger(1),
                            APFloat::rmTowardZero);
    return number;
  }
  auto real = dyn_cast<FloatAttr>(attribute);
  if (!real)
    return std::nullopt;
  bool losesInfo = false;
  number = real.getValue();
  number.convert(APFloat::IEEEquad(), APFloat::rmTowardZero, &losesInfo);
  return number;
}

static LogicalResult isSplatOf(PatternRewriter &rewriter, Value value,
                               Attribute number) {
  SplatElementsAttr splat;
  std::optional<APFloat> element;
  if (matchPattern(value, m_Constant(&splat)))
    element = getNumber(splat.getSplatValue<Attribute>());
  return require(element && element == getNumber(number), rewriter, value,
                 "is not a splat of that number");
}

static LogicalResult hasOneUse(PatternRewriter &rewriter, Value value) {
  return require(value.hasOneUse(), rewriter, value,
                 "does not have exactly one use");
}

static LogicalResult hasRank(PatternRewriter &rewriter, Value value,
                             Attribute rank) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return require(type && getNumber(rank) ==
                             getNumber(rewriter.getIndexAttr(type.getRank())),
                 rewriter, value, "has another rank");
}

static LogicalResult hasStaticShape(PatternRewriter &rewriter, Value value) {
  auto type = dyn_cast<ShapedType>(value.getType());
  return require(type && type.hasStaticShape(), rewriter, value,
                 "has no static shape");
}

static LogicalResult hasElementType(PatternRewriter &rewriter, Value value,
                                    Type element) {
  return require(getElementTypeOrSelf(value) == element, rewriter, value,
                 "has another element type");
}

static LogicalResult haveSameType(PatternRewriter &rewriter, Value lhs,
                                  Value rhs) {
  return require(lhs.getType() == rhs.getType(), rewriter, lhs,
                 "has another type");
}

static Type typeOf(PatternRewriter &, Value value) { return value.getType(); }

static Value fold(PatternRewriter &rewriter, Value value) {
  auto result = dyn_cast<OpResult>(value);
  SmallVector<Value> folded;
  if (!result || failed(rewriter.tryFold(result.getOwner(), folded)) ||
      folded.empty())
    return value;
  return folded[result.getResultNumber()];
}

void sluice::registerPdllNatives(PDLPatternModule &module) {
  module.registerConstraintFunction("IsConstant", isConstant);
  module.registerConstraintFunction("IsSplatOf", isSplatOf);
  module.registerConstraintFunction("HasOneUse", hasOneUse);
  module.registerConstraintFunction("HasRank", hasRank);
  module.registerConstraintFunction("HasStaticShape", hasStaticShape);
  module.registerConstraintFunction("HasElementType", hasElementType);
  module.registerConstraintFunction("HaveSameType", haveSameType);
  module.registerRewriteFunction("TypeOf", typeOf);
  module.registerRewriteFunction("Fold", fold);
}
