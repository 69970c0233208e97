//===- Sort.cpp - Converting sorts ----------------------------------------===//

#include "passes/stablehlo_to_tfl/Conversions.h"
#include "utils/tensor/Elementwise.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

using hlo::ComparisonDirection;

/// `x` if `value` is `select(x <direction> y, constant, otherwise)`, where
/// `isExpected` holds for y and the constant. Else null.
static Value
matchReplacement(Value value, ComparisonDirection direction,
                 function_ref<bool(hlo::CompareOp, double)> isExpected) {
  auto choice = value.getDefiningOp<hlo::SelectOp>();
  auto test =
      choice ? choice.getPred().getDefiningOp<hlo::CompareOp>() : nullptr;
  std::optional<Tensor> constant =
      test ? getConstant(choice.getOnTrue()) : std::nullopt;
  if (!constant || !isFloat(value) ||
      test.getComparisonDirection() != direction ||
      test.getCompareType() == hlo::ComparisonType::TOTALORDER)
    return {};
  double number = sluice::kernels::getDoubles(*constant).front();
  return !std::signbit(number) && isExpected(test, number) ? test.getLhs()
                                                           : Value();
}

/// `x` if `key` is `x` with one zero for both and one NaN for all, as JAX
/// sorts.
static Value matchCanonicalKey(Value key) {
  Value x = matchReplacement(
      key, ComparisonDirection::NE, [](hlo::CompareOp test, double number) {
        return test.getLhs() == test.getRhs() && std::isnan(number);
      });
  if (!x)
    return {};
  Value inner = key.getDefiningOp<hlo::SelectOp>().getOnFalse();
  if (matchReplacement(inner, ComparisonDirection::EQ,
                       [](hlo::CompareOp test, double number) {
                         return number == 0 && traceNumber(test.getRhs()) == 0;
                       }) != x ||
      inner.getDefiningOp<hlo::SelectOp>().getOnFalse() != x)
    return {};
  return x;
}

/// Takes the top k of all elements, by keys that are in the order wanted.
static Replacement convertSort(hlo::SortOp op, Emitter &emit) {
  Block &body = op.getComparator().front();
  auto test = body.back().getOperand(0).getDefiningOp<hlo::CompareOp>();
  if (!test || (test.getComparisonDirection() != ComparisonDirection::GT &&
                test.getComparisonDirection() != ComparisonDirection::LT))
    return "the region is not one strict comparison";
  auto compares = [&](Value lhs, Value rhs) {
    return lhs == body.getArgument(0) && rhs == body.getArgument(1);
  };
  bool isCanonical = compares(matchCanonicalKey(test.getLhs()),
                              matchCanonicalKey(test.getRhs()));
  if (!isCanonical && !compares(test.getLhs(), test.getRhs()))
    return "the region does not compare the first input";
  Value keys = op.getInputs().front();
  Type type = getElementTypeOrSelf(keys);
  int64_t rank = getRank(keys);
  int64_t axis = (int64_t(op.getDimension()) + rank) % rank;
  if (!type.isF32() && !type.isSignlessInteger(32))
    return "the keys are neither f32 nor i32";

  Dims order = getOtherDims(rank, axis);
  order.push_back(axis);
  keys = transpose(emit, keys, order);
  if (type.isF32()) {
    Value zero = emit.number(0, keys);
    if (isCanonical || test.getCompareType() != hlo::ComparisonType::TOTALORDER)
      keys = select(
          emit, emit.compare<NotEqualOp>(keys, keys), emit.number(NAN, keys),
          select(emit, emit.compare<EqualOp>(keys, zero), zero, keys));
    keys = getOrderKeys(emit, keys);
  }
  if (test.getComparisonDirection() == ComparisonDirection::LT)
    keys = emit.op<BitwiseXorOp>({keys, emit.i32(-1)});
  Value length = reshape(emit, getSize(emit, keys, rank - 1), {});
  Value indices = emit.create(TopKV2Op::getOperationName(),
                              {keys.getType(), keys.getType()}, {keys, length})
                      ->getResult(1);
  return llvm::map_to_vector(op.getInputs(), [&](Value input) {
    Value sorted =
        isIota(input, axis)
            ? convert(emit, indices, getElementTypeOrSelf(input))
            : emit.op<GatherOp>({transpose(emit, input, order), indices},
                                {emit.i32Attribute("axis", rank - 1),
                                 emit.i32Attribute("batch_dims", rank - 1)});
    return transpose(emit, sorted, getSortingOrder(order));
  });
}

void from_hlo::populateSortPatterns(RewritePatternSet &patterns) {
  addConversion(patterns, convertSort);
}
