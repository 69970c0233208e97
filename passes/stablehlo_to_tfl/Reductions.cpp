//===- Reductions.cpp - Converting reductions, arg-max and arg-min --------===//

#include "dialects/stablehlo/evaluation/Kernels.h"
#include "passes/stablehlo_to_tfl/Conversions.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

namespace kernels = sluice::kernels;
using hlo::ComparisonDirection;

const char *from_hlo::findCombinerObstacle(Operation *combiner, Value x) {
  if (!isa_and_present<hlo::AddOp, hlo::MaxOp, hlo::MinOp, hlo::MulOp>(
          combiner) &&
      !(isa_and_present<hlo::AndOp, hlo::OrOp>(combiner) && isBool(x)))
    return "the region is not one op that has a reduction";
  if (combiner->getResult(0).getType() !=
      RankedTensorType::get({}, getElementTypeOrSelf(x)))
    return "the region is not on scalars of the input's type";
  return nullptr;
}

static bool isIdentity(kernels::Binary kernel, Value initial) {
  std::optional<Tensor> value = traceConstant(initial);
  if (!value)
    return false;
  kernels::MaybeTensor equal =
      kernels::apply(std::nullopt, kernels::Binary::Equal, *value,
                     kernels::getIdentity(kernel, value->getDType()));
  return succeeded(equal) && equal->getInts().front();
}

bool from_hlo::isIdentity(Operation *combiner, Value initial) {
  std::optional<sluice::DType> dtype = sluice::getDType(initial.getType());
  return dtype &&
         ::isIdentity(*hlo::getBinaryKernel(combiner, *dtype), initial);
}

template <typename OpTy>
static Value reduce(Emitter &emit, Value x, ArrayRef<int64_t> axes) {
  return emit.op<OpTy>({x, emit.i32s(axes)}, emit.flag("keep_dims", false));
}

static Value reduce(Emitter &emit, Operation *combiner, Value x,
                    ArrayRef<int64_t> axes) {
  if (axes.empty())
    return x;
  if (isBool(x))
    return isa<hlo::AddOp, hlo::MaxOp, hlo::OrOp>(combiner)
               ? reduce<ReduceAnyOp>(emit, x, axes)
               : reduce<ReduceAllOp>(emit, x, axes);
  if (isa<hlo::AddOp>(combiner))
    return reduce<SumOp>(emit, x, axes);
  if (isa<hlo::MulOp>(combiner))
    return reduce<ReduceProdOp>(emit, x, axes);
  return isa<hlo::MaxOp>(combiner) ? reduce<ReduceMaxOp>(emit, x, axes)
                                   : reduce<ReduceMinOp>(emit, x, axes);
}

namespace {
/// What a value of a region on (value, index) pairs holds.
struct Probe {
  enum Kind { Element, Index, Flag } kind;
  double number;
};

enum class Extreme { Least, Greatest };
} // namespace

static bool compare(ComparisonDirection direction, double a, double b) {
  const bool outcomes[] = {a == b, a != b, a >= b, a > b, a <= b, a < b};
  return outcomes[unsigned(direction)];
}

/// What `op` gives for `operands`, if it only compares or picks them.
static std::optional<Probe> probe(Operation *op, ArrayRef<Probe> operands) {
  if (isa<hlo::SelectOp>(op) && operands[0].kind == Probe::Flag)
    return operands[operands[0].number ? 1 : 2];
  if (operands.size() != 2 || operands[0].kind != operands[1].kind)
    return std::nullopt;
  auto [kind, a] = operands[0];
  double b = operands[1].number;
  if (auto comparison = dyn_cast<hlo::CompareOp>(op);
      comparison &&
      comparison.getCompareType() != hlo::ComparisonType::TOTALORDER)
    return Probe{Probe::Flag,
                 double(compare(comparison.getComparisonDirection(), a, b))};
  if (isa<hlo::MinOp>(op) || (isa<hlo::AndOp>(op) && kind == Probe::Flag))
    return Probe{kind, a < b || std::isnan(a) ? a : b};
  if (isa<hlo::MaxOp>(op) || (isa<hlo::OrOp>(op) && kind == Probe::Flag))
    return Probe{kind, a > b || std::isnan(a) ? a : b};
  return std::nullopt;
}

/// Whether `body` keeps the first of two elements, if it only compares and
/// picks them, and keeps an element together with its index.
static std::optional<bool> keepsFirst(Block &body, double a, double aIndex,
                                      double b, double bIndex) {
  llvm::SmallDenseMap<Value, Probe, 16> values;
  const Probe arguments[] = {{Probe::Element, a},
                             {Probe::Index, aIndex},
                             {Probe::Element, b},
                             {Probe::Index, bIndex}};
  for (auto [argument, value] : llvm::zip(body.getArguments(), arguments))
    values[argument] = value;
  SmallVector<Probe> operands;
  for (Operation &op : body) {
    operands.clear();
    for (Value operand : op.getOperands()) {
      if (!values.contains(operand))
        return std::nullopt;
      operands.push_back(values[operand]);
    }
    if (std::optional<Probe> result = probe(&op, operands))
      values[op.getResult(0)] = *result;
  }
  bool isFirst = operands[1].number == aIndex;
  double kept = isFirst ? a : b;
  if (operands[0].kind != Probe::Element || operands[1].kind != Probe::Index ||
      (operands[0].number != kept &&
       !(std::isnan(kept) && std::isnan(operands[0].number))))
    return std::nullopt;
  return isFirst;
}

/// Whether `body` keeps the extreme element, and of equal ones the lower index.
/// It only compares, so one try of each order of its arguments proves that.
static bool keepsExtreme(Block &body, Extreme extreme) {
  for (double a : {0, 1})
    for (double b : {0, 1})
      for (double index : {0, 1})
        if (keepsFirst(body, a, index, b, 1 - index) !=
            (a == b ? index == 0 : (a > b) == (extreme == Extreme::Greatest)))
          return false;
  return true;
}

static Replacement convertArgExtreme(hlo::ReduceOp op, Emitter &emit) {
  Block &body = op.getBody().front();
  Value x = op.getInputs().front(), initial = op.getInitValues().front();
  bool isMax = keepsExtreme(body, Extreme::Greatest);
  if (!isMax && !keepsExtreme(body, Extreme::Least))
    return "the region is neither arg-max nor arg-min";
  ArrayRef<int64_t> axes = op.getDimensions();
  if (axes.size() != 1 || !isIota(op.getInputs()[1], axes[0]) ||
      traceNumber(op.getInitValues()[1]) != 0 || getRank(initial) != 0 ||
      getDims(x)[axes[0]] == 0)
    return "the indices do not count one dimension from 0";

  Type type = getElementTypeOrSelf(x), i32 = emit.builder.getI32Type();
  bool isNeutral = !isBool(x) && ::isIdentity(isMax ? kernels::Binary::Max
                                                    : kernels::Binary::Min,
                                              initial);
  if (type.isInteger() && type.getIntOrFloatBitWidth() < 32) {
    x = convert(emit, x, i32);
    initial = convert(emit, initial, i32);
  }
  Type indexType = Shape::of(op.getResult(1)).toType(i32);
  Value axis = emit.i32s(axes);
  Value value = isMax ? reduce<ReduceMaxOp>(emit, x, axes)
                      : reduce<ReduceMinOp>(emit, x, axes);
  Value index = isMax ? emit.typed<ArgMaxOp>(indexType, {x, axis})
                      : emit.typed<ArgMinOp>(indexType, {x, axis});
  if (!isNeutral) {
    Value wins = isMax ? emit.compare<GreaterOp>(value, initial)
                       : emit.compare<LessOp>(value, initial);
    value = select(emit, wins, value, initial);
    index = select(emit, wins, index, emit.i32(0));
  }
  // The kernels pass over NaN, which the region may prefer to any number.
  if (isFloat(x) && keepsFirst(body, NAN, 0, 0, 1) == true) {
    Value isNan = emit.compare<NotEqualOp>(x, x);
    Value hasNan = reduce<ReduceAnyOp>(emit, isNan, axes);
    value = select(emit, hasNan, emit.number(NAN, x), value);
    index = select(emit, hasNan, emit.typed<ArgMaxOp>(indexType, {isNan, axis}),
                   index);
  }
  return SmallVector<Value>{
      convert(emit, value, getElementTypeOrSelf(op.getResult(0))),
      convert(emit, index, getElementTypeOrSelf(op.getResult(1)))};
}

static Replacement convertReduce(hlo::ReduceOp op, Emitter &emit) {
  if (op.getNumResults() == 2)
    return convertArgExtreme(op, emit);
  Operation *combiner = hlo::getCombiner(op.getBody());
  Value x = op.getInputs().front(), initial = op.getInitValues().front();
  if (const char *obstacle = findCombinerObstacle(combiner, x))
    return obstacle;
  x = reduce(emit, combiner, x, op.getDimensions());
  return isIdentity(combiner, initial) ? x
                                       : combine(emit, combiner, x, initial);
}

void from_hlo::populateReductionPatterns(RewritePatternSet &patterns) {
  addConversion(patterns, convertReduce);
}
