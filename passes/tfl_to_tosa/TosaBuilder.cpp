//===- TosaBuilder.cpp - Writing TOSA as expressions ----------------------===//

#include "passes/tfl_to_tosa/TosaBuilder.h"
#include "utils/tensor/Elementwise.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

Value TosaBuilder::refuse(const Twine &reason) {
  if (refusal.empty())
    refusal = reason.str();
  return number(0, builder.getF32Type());
}

Operation *TosaBuilder::create(StringRef name, TypeRange types,
                               ValueRange operands, Attributes attributes) {
  return builder.create(loc, builder.getStringAttr(name), operands, types,
                        attributes);
}

Value TosaBuilder::infer(StringRef name, Type element, ValueRange operands,
                         Attributes attributes) {
  // Stand-ins would break what the inference of TOSA takes for granted.
  if (isRefused())
    return operands.front();
  Operation *op =
      create(name, UnrankedTensorType::get(element), operands, attributes);
  SmallVector<ShapedTypeComponents> shapes;
  if (failed(
          llvm::cast<InferShapedTypeOpInterface>(op).inferReturnTypeComponents(
              op->getContext(), std::nullopt, op->getOperands(),
              op->getRawDictionaryAttrs(), op->getPropertiesStorage(), {},
              shapes)) ||
      !shapes.front().hasRank())
    return refuse(kShapesDoNotFit);
  if (llvm::is_contained(shapes.front().getDims(), 0))
    return refuse(kNoEmptyTensors);
  op->getResult(0).setType(
      RankedTensorType::get(shapes.front().getDims(), element));
  return op->getResult(0);
}

SmallVector<Value> TosaBuilder::align(ArrayRef<Term> terms) {
  int64_t rank = 0;
  Type element = builder.getF32Type();
  for (const Term &term : terms) {
    if (term.value) {
      rank = std::max(rank, getRank(term.value));
      element = getElementTypeOrSelf(term.value);
    }
  }
  return llvm::map_to_vector(terms, [&](const Term &term) {
    return term.value ? toRank(term.value, rank)
                      : number(term.number, element, rank);
  });
}

Value TosaBuilder::mul(Term lhs, Term rhs, int shift) {
  SmallVector<Value> operands = align({lhs, rhs});
  operands.push_back(number(shift, builder.getI8Type()));
  return op<tosa::MulOp>(operands);
}

Value TosaBuilder::shiftRight(Term input, Term bits, bool rounds) {
  return op<tosa::ArithmeticRightShiftOp>(
      align({input, bits}),
      builder.getNamedAttr("round", builder.getBoolAttr(rounds)));
}

Value TosaBuilder::div(Term lhs, Term rhs) {
  SmallVector<Value> operands = align({lhs, rhs});
  if (isFloat(operands[0]))
    return mul(operands[0], op<tosa::ReciprocalOp>(operands[1]));
  if (!getElementTypeOrSelf(operands[0]).isInteger(32))
    return refuse("TOSA divides no integers of more than 32 bits");
  return op<tosa::IntDivOp>(operands);
}

Value TosaBuilder::negate(Value input) {
  Value zero = number(0, getElementTypeOrSelf(input));
  return op<tosa::NegateOp>({input, zero, zero});
}

Value TosaBuilder::select(Value condition, Term onTrue, Term onFalse) {
  SmallVector<Value> choices = align({onTrue, onFalse});
  return typed<tosa::SelectOp>(getElementTypeOrSelf(choices[0]),
                               align({condition, choices[0], choices[1]}));
}

Value TosaBuilder::clamp(Value input, double low, double high) {
  Type element = getElementTypeOrSelf(input);
  if (std::isinf(low) && std::isinf(high))
    return input;
  Attribute lowest, highest;
  if (isFloat(input)) {
    lowest = builder.getFloatAttr(element, low);
    highest = builder.getFloatAttr(element, high);
  } else if (unsigned bits = element.getIntOrFloatBitWidth(); bits <= 16) {
    auto min = double(llvm::minIntN(bits)), max = double(llvm::maxIntN(bits));
    if (low <= min && high >= max)
      return input;
    lowest = builder.getIntegerAttr(element, int64_t(std::max(low, min)));
    highest = builder.getIntegerAttr(element, int64_t(std::min(high, max)));
  } else {
    input = std::isinf(low) ? input : max(input, low);
    return std::isinf(high) ? input : min(input, high);
  }
  return op<tosa::ClampOp>(input, {builder.getNamedAttr("min_val", lowest),
                                   builder.getNamedAttr("max_val", highest)});
}

Value TosaBuilder::cast(Value input, Type element) {
  // TOSA has no cast between its two 16-bit floats.
  if (Type from = getElementTypeOrSelf(input);
      (from.isF16() && element.isBF16()) || (from.isBF16() && element.isF16()))
    input = cast(input, builder.getF32Type());
  return getElementTypeOrSelf(input) == element
             ? input
             : typed<tosa::CastOp>(element, input);
}

Value TosaBuilder::constant(const Tensor &value) {
  ElementsAttr values = getAttribute(value, builder.getContext());
  return tosa::ConstOp::create(builder, loc, values.getType(), values);
}

Value TosaBuilder::number(double value, Type element, int64_t rank) {
  auto type = RankedTensorType::get(Dims(rank, 1), element);
  Attribute scalar;
  if (isa<FloatType>(element))
    scalar = builder.getFloatAttr(element, value);
  else
    scalar = builder.getIntegerAttr(element, int64_t(value));
  return tosa::ConstOp::create(builder, loc, type,
                               DenseElementsAttr::get(type, scalar));
}

Value TosaBuilder::shape(ArrayRef<int64_t> dims) {
  Dims sizes(dims);
  llvm::replace(sizes, kDynamic, int64_t(-1));
  return tosa::ConstShapeOp::create(
      builder, loc, tosa::shapeType::get(builder.getContext(), sizes.size()),
      builder.getIndexTensorAttr(sizes));
}

Value TosaBuilder::iota(int64_t size, int64_t axis, int64_t rank) {
  if (size < 0 || size > INT32_MAX)
    return refuse(kNeedsStaticSize);
  Dims dims(rank, 1);
  dims[axis] = size;
  return constant(
      Tensor::get<int32_t>(dims, llvm::to_vector(llvm::seq<int32_t>(size))));
}

Value TosaBuilder::rescale(Value input, Type element,
                           const Rescaling &rescaling) {
  Type from = getElementTypeOrSelf(input);
  auto zeroPoint = [&](int64_t value, Type type) {
    return number(value, builder.getIntegerType(type.getIntOrFloatBitWidth()));
  };
  auto flag = [&](StringRef name, bool value) {
    return builder.getNamedAttr(name, builder.getBoolAttr(value));
  };
  bool is32Bit = !from.isInteger(48);
  int64_t count = rescaling.shifts.size();
  Tensor multipliers = *kernels::convert(
      std::nullopt, Tensor::get<int32_t>(count, rescaling.multipliers),
      is32Bit ? DType::I32 : DType::I16);
  auto rounding = tosa::RoundingModeAttr::get(
      builder.getContext(), rescaling.roundsTwice
                                ? tosa::RoundingMode::DOUBLE_ROUND
                                : tosa::RoundingMode::SINGLE_ROUND);
  return typed<tosa::RescaleOp>(
      element,
      {input, constant(multipliers),
       constant(Tensor::get<int8_t>(count, rescaling.shifts)),
       zeroPoint(rescaling.inputZeroPoint, from),
       zeroPoint(rescaling.outputZeroPoint, element)},
      {flag("scale32", is32Bit),
       builder.getNamedAttr("rounding_mode", rounding),
       flag("per_channel", count > 1),
       flag("input_unsigned", from.isUnsignedInteger()),
       flag("output_unsigned", element.isUnsignedInteger())});
}
