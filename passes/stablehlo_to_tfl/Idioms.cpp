//===- Idioms.cpp - Recognizing ops that exporters spell out --------------===//

#include "passes/stablehlo_to_tfl/Conversions.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

using hlo::ComparisonDirection;
using Test = function_ref<bool(Value)>;

/// Whether `value` is the result of an OpTy on values that pass the two tests,
/// in either order.
template <typename OpTy>
static bool isResultOf(Value value, Test first, Test second) {
  auto op = value.getDefiningOp<OpTy>();
  return op && ((first(op.getLhs()) && second(op.getRhs())) ||
                (first(op.getRhs()) && second(op.getLhs())));
}

static bool isComparison(Value value, ComparisonDirection direction) {
  auto op = value.getDefiningOp<hlo::CompareOp>();
  return op && op.getComparisonDirection() == direction &&
         op.getCompareType() != hlo::ComparisonType::TOTALORDER;
}

static bool isInequality(Value value, Test first, Test second) {
  return isComparison(value, ComparisonDirection::NE) &&
         isResultOf<hlo::CompareOp>(value, first, second);
}

static bool isZero(Value value) { return traceNumber(value) == 0; }

/// Whether `value` is the sign of `x`, or tells if it is negative.
static bool isSignOf(Value value, Value x, bool asFlag) {
  if (asFlag) {
    auto test = value.getDefiningOp<hlo::CompareOp>();
    return isComparison(value, ComparisonDirection::LT) && test.getLhs() == x &&
           isZero(test.getRhs());
  }
  if (std::optional<double> number = traceNumber(x))
    return traceNumber(value) == (*number > 0) - (*number < 0);
  auto sign = value.getDefiningOp<hlo::SignOp>();
  return sign && sign.getOperand() == x;
}

static bool isSame(Value a, Value b) {
  std::optional<double> number = a == b ? std::nullopt : traceNumber(a);
  return a == b || (number && number == traceNumber(b));
}

/// Whether `condition` holds just where `x / y` is inexact and negative.
static bool tellsRoundingUp(Value condition, Value x, Value y) {
  Value remainder;
  auto isRemainder = [&](Value value) {
    auto op = value.getDefiningOp<hlo::RemOp>();
    if (op && op.getLhs() == x && isSame(op.getRhs(), y))
      remainder = value;
    return value == remainder;
  };
  auto differInSign = [&](Value value) {
    for (bool asFlag : {false, true}) {
      auto ofDividend = [&](Value sign) {
        return isSignOf(sign, x, asFlag) || isSignOf(sign, remainder, asFlag);
      };
      auto ofDivisor = [&](Value sign) {
        std::optional<double> number = traceNumber(y);
        return asFlag && number ? traceNumber(sign) == (*number < 0)
                                : isSignOf(sign, y, asFlag);
      };
      if (isInequality(value, ofDividend, ofDivisor))
        return true;
    }
    return false;
  };
  return isResultOf<hlo::AndOp>(
      condition,
      [&](Value value) { return isInequality(value, isRemainder, isZero); },
      differInSign);
}

/// A truncated quotient or remainder that is corrected where it was rounded up.
static Replacement convertFlooring(hlo::SelectOp op, Emitter &emit) {
  Value truncated = op.getOnFalse(), corrected = op.getOnTrue();
  Operation *division = truncated.getDefiningOp();
  Type type = op.getType().getElementType();
  if (!isa_and_present<hlo::DivOp, hlo::RemOp>(division))
    return "it chooses no quotient or remainder";
  Value x = division->getOperand(0), y = division->getOperand(1);
  std::optional<double> divisor = traceNumber(y);
  bool isQuotient = isa<hlo::DivOp>(division);
  // The integer kernels trap on a divisor of 0 or -1.
  if (type.isSignlessInteger(32) ? divisor.value_or(0) == 0 || divisor == -1
                                 : !type.isF32() || isQuotient)
    return "no kernel gives the same for these types and divisors";
  auto step = corrected.getDefiningOp<hlo::SubtractOp>();
  bool isCorrected =
      isQuotient
          ? step && step.getLhs() == truncated &&
                traceNumber(step.getRhs()) == 1
          : isResultOf<hlo::AddOp>(
                corrected, [&](Value value) { return value == truncated; },
                [&](Value value) { return isSame(value, y); });
  if (!isCorrected || !tellsRoundingUp(op.getPred(), x, y))
    return "it does not round down";
  if (divisor)
    y = emit.number(*divisor, x);
  return isQuotient ? emit.op<FloorDivOp>({x, y}) : emit.op<FloorModOp>({x, y});
}

void from_hlo::populateIdiomPatterns(RewritePatternSet &patterns) {
  sluice::addPattern(patterns, "LegalizeHloFlooring",
                     [](hlo::SelectOp op, PatternRewriter &rewriter) {
                       return applyConversion(op, rewriter, [&](Emitter &emit) {
                         return convertFlooring(op, emit);
                       });
                     });
}
