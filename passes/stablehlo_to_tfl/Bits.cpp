//===- Bits.cpp - Converting ops on the bits of integers ------------------===//

#include "passes/stablehlo_to_tfl/Conversions.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

static Value reinterpret(Emitter &emit, Value x, Type elements) {
  if (getElementTypeOrSelf(x) == elements)
    return x;
  if (auto inverse = x.getDefiningOp<BitcastOp>();
      inverse && inverse.getInput().getType() == Shape::of(x).toType(elements))
    return inverse.getInput();
  return emit.typed<BitcastOp>(Shape::of(x).toType(elements), x);
}

Value from_hlo::applyAsSigned(Emitter &emit, ValueRange operands,
                              function_ref<Value(ValueRange)> build) {
  auto type = dyn_cast<IntegerType>(getElementTypeOrSelf(operands.front()));
  if (!type)
    return build(operands);
  Type wide = emit.builder.getIntegerType(std::max(type.getWidth(), 32U));
  auto *change = type.getWidth() < 32 ? convert : reinterpret;
  return change(emit,
                build(llvm::map_to_vector(
                    operands, [&](Value x) { return change(emit, x, wide); })),
                type);
}

/// The runtime has only XOR, but x + y = (x ^ y) + 2 * (x & y). That loses the
/// top bit of x & y, which the signs of x and y tell.
static Value combineWords(Emitter &emit, Value x, Value y, bool isOr) {
  Value differing = emit.op<BitwiseXorOp>({x, y});
  Value twice = emit.op<SubOp>({emit.op<AddOp>({x, y}), differing});
  Value common = apply<RightShiftOp>(emit, twice, 1);
  Value isSet = emit.op<LogicalAndOp>(
      {compareWith<LessOp>(emit, x, 0), compareWith<LessOp>(emit, y, 0)});
  common = select(
      emit, emit.compare<EqualOp>(isSet, compareWith<LessOp>(emit, common, 0)),
      common, apply<BitwiseXorOp>(emit, common, INT32_MIN));
  return isOr ? emit.op<BitwiseXorOp>({common, differing}) : common;
}

Value from_hlo::combineBits(Emitter &emit, Value lhs, Value rhs, bool isOr) {
  return applyAsSigned(emit, {lhs, rhs}, [&](ValueRange values) {
    Type type = getElementTypeOrSelf(values[0]);
    if (type.isInteger(32))
      return combineWords(emit, values[0], values[1], isOr);
    auto split = [&](Value x) {
      Dims dims = getDims(x);
      dims.push_back(2);
      return emit.typed<BitcastOp>(
          Shape(dims).toType(emit.builder.getI32Type()), x);
    };
    Value words = combineWords(emit, split(values[0]), split(values[1]), isOr);
    return emit.typed<BitcastOp>(
        Shape(ArrayRef(getDims(words)).drop_back()).toType(type), words);
  });
}

static Replacement convertShift(Operation *op, Emitter &emit) {
  Value x = op->getOperand(0);
  Type type = getElementTypeOrSelf(x);
  unsigned width = type.getIntOrFloatBitWidth();
  if (width > 32)
    return "there is no kernel for 64 bits";
  std::optional<double> known = traceNumber(op->getOperand(1));
  Value amount, clearsAll;
  if (known && *known >= 0 && *known < width) {
    amount = emit.i32(int32_t(*known));
  } else {
    amount = convert(emit, op->getOperand(1), emit.builder.getI32Type());
    clearsAll = emit.op<LogicalOrOp>(
        {compareWith<LessOp>(emit, amount, 0),
         compareWith<GreaterEqualOp>(emit, amount, width)});
    amount = select(emit, clearsAll, emit.i32(width - 1), amount);
  }

  Value shifted;
  if (isa<hlo::ShiftLeftOp>(op)) {
    SmallVector<int32_t> powers;
    for (unsigned bit = 0; bit < width; ++bit)
      powers.push_back(int32_t(1U << bit));
    Value factor = emit.op<GatherOp>(
        {emit.constant(Tensor::get<int32_t>(int64_t(width), powers)), amount},
        emit.i32Attribute("axis", 0));
    shifted = wrapAround<MulOp>(emit, {x, convert(emit, factor, type)});
  } else {
    // The kernel fills by the signedness of its operands.
    bool isSigned = isa<hlo::ShiftRightArithmeticOp>(op);
    Type bits = IntegerType::get(op->getContext(), width,
                                 isSigned ? IntegerType::Signless
                                          : IntegerType::Unsigned);
    shifted = reinterpret(emit,
                          emit.op<RightShiftOp>({reinterpret(emit, x, bits),
                                                 convert(emit, amount, bits)}),
                          type);
    if (isSigned)
      return shifted;
  }
  return clearsAll ? select(emit, clearsAll, emit.number(0, x), shifted)
                   : shifted;
}

void from_hlo::populateBitPatterns(RewritePatternSet &patterns) {
  addConversion<hlo::ShiftLeftOp, hlo::ShiftRightArithmeticOp,
                hlo::ShiftRightLogicalOp>(patterns, convertShift);
}
