//===- TosaBuilder.cpp - Writing TOSA as expressions ----------------------===//

#include "passes/tfl_to_tosa/TosaBuilder.h"
#include "utils/tensor/Elementwise.h"
#include "utils/tensor/Movement.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

int64_t TFL::getUnsignedOffset(Type type) {
  std::optional<DType> dtype = getDType(type);
  return dtype == DType::U8 ? 1 << 7 : dtype == DType::U16 ? 1 << 15 : 0;
}

Type TFL::getCarrierType(Type type) {
  Type element = getElementTypeOrSelf(getExternalType(type));
  if (getUnsignedOffset(type) == 0)
    return element;
  return IntegerType::get(type.getContext(), element.getIntOrFloatBitWidth());
}

Type TFL::getExternalType(Type type) {
  std::optional<DType> dtype = getDType(type);
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor || !dtype || tensor.getElementType().isIndex())
    return type;
  auto complex = dyn_cast<ComplexType>(tensor.getElementType());
  if (!complex)
    return tensor.clone(getElementType(*dtype, type.getContext()));
  if (!tensor.hasRank())
    return tensor.clone(complex.getElementType());
  Dims dims(tensor.getShape());
  dims.push_back(2);
  return tensor.clone(dims, complex.getElementType());
}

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
  if (!refusal.empty())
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
    return refuse("the shapes of its operands do not fit");
  if (llvm::is_contained(shapes.front().getDims(), 0))
    return refuse("TOSA has no empty tensors");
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
    return refuse("it needs the size of a dynamic dimension");
  Dims dims(rank, 1);
  dims[axis] = size;
  return constant(
      Tensor::get<int32_t>(dims, llvm::to_vector(llvm::seq<int32_t>(size))));
}

Value TosaBuilder::reshape(Value input, ArrayRef<int64_t> dims) {
  if (llvm::count(dims, kDynamic) > 1)
    return refuse("TOSA reshapes to at most one dynamic dimension");
  if (!refusal.empty() || Shape::of(input) == Shape(dims))
    return input;
  int64_t count = Shape::of(input).getNumElements();
  if (isKnown(count) && count > 0 && llvm::is_contained(dims, kDynamic)) {
    Dims sizes(dims);
    int64_t &unknown = *llvm::find(sizes, kDynamic);
    unknown = 1;
    unknown = count / std::max<int64_t>(multiplyDims(sizes), 1);
    return reshape(input, sizes);
  }
  if (!areCompatible(count, multiplyDims(dims)))
    return refuse("the shapes of its operands do not fit");
  if (std::optional<Tensor> value = getConstant(input);
      value && count == multiplyDims(dims))
    return constant(value->reshape(dims));
  if (auto previous = input.getDefiningOp<tosa::ReshapeOp>())
    return reshape(previous.getInput1(), dims);
  return op<tosa::ReshapeOp>({input, shape(dims)});
}

Value TosaBuilder::toRank(Value input, int64_t rank) {
  Dims dims = getDims(input);
  dims.insert(dims.begin(), std::max<int64_t>(rank - dims.size(), 0), 1);
  return int64_t(dims.size()) == getRank(input) ? input : reshape(input, dims);
}

Value TosaBuilder::transpose(Value input, ArrayRef<int64_t> permutation) {
  if (!refusal.empty() || llvm::is_sorted(permutation))
    return input;
  Dims dims = getDims(input), moved;
  if (dims.size() != permutation.size())
    return refuse("the shapes of its operands do not fit");
  Dims order = llvm::filter_to_vector<6>(
      permutation, [&](int64_t axis) { return dims[axis] != 1; });
  for (int64_t axis : permutation)
    moved.push_back(dims[axis]);
  if (llvm::is_sorted(order) && canReshapeTo(moved))
    return reshape(input, moved);
  return op<tosa::TransposeOp>(
      input, builder.getNamedAttr(
                 "perms", builder.getDenseI32ArrayAttr(
                              llvm::to_vector_of<int32_t>(permutation))));
}

Value TosaBuilder::slice(Value input, ArrayRef<int64_t> begin,
                         ArrayRef<int64_t> sizes) {
  if (Shape::of(input) == Shape(sizes) &&
      llvm::count(begin, 0) == getRank(input))
    return input;
  if (llvm::is_contained(sizes, 0))
    return refuse("TOSA has no empty tensors");
  return op<tosa::SliceOp>({input, shape(begin), shape(sizes)});
}

Value TosaBuilder::sliceAxis(Value input, int64_t axis, int64_t begin,
                             int64_t size) {
  if (!refusal.empty())
    return input;
  if (!isKnown(begin))
    return refuse("it needs the size of a dynamic dimension");
  Dims sizes = getDims(input), begins(sizes.size(), 0);
  begins[axis] = begin;
  sizes[axis] = size;
  return slice(input, begins, sizes);
}

Value TosaBuilder::pad(Value input, ArrayRef<int64_t> edges, Term value) {
  if (llvm::all_of(edges, [](int64_t edge) { return edge == 0; }))
    return input;
  if (int64_t(edges.size()) != 2 * getRank(input) ||
      *llvm::min_element(edges) < 0)
    return refuse("its padding does not fit");
  // MLIR's validation holds the number of edges against the limit on ranks. So
  // an axis that is not padded joins the one before it, if that gets below it.
  constexpr int64_t maxRank = 3;
  if (getRank(input) > maxRank && Shape::of(input).isStatic()) {
    Dims padded = getDims(input), joined, joinedEdges;
    for (auto [axis, size] : llvm::enumerate(padded)) {
      int64_t low = edges[2 * axis], high = edges[2 * axis + 1];
      if (axis == 0 || low != 0 || high != 0) {
        joined.push_back(size);
        joinedEdges.append({low, high});
      } else {
        joined.back() *= size;
        for (int64_t &edge : MutableArrayRef(joinedEdges).take_back(2))
          edge *= size;
      }
      size += low + high;
    }
    if (int64_t(joined.size()) <= maxRank)
      return reshape(pad(reshape(input, joined), joinedEdges, value), padded);
  }
  return op<tosa::PadOp>(
      {input, shape(edges),
       value.value ? reshape(value.value, 1)
                   : number(value.number, getElementTypeOrSelf(input))});
}

Value TosaBuilder::padAxis(Value input, int64_t axis, int64_t low, int64_t high,
                           Term value) {
  if (!refusal.empty())
    return input;
  Dims edges(2 * getRank(input), 0);
  edges[2 * axis] = low;
  edges[2 * axis + 1] = high;
  return pad(input, edges, value);
}

Value TosaBuilder::concat(ArrayRef<Value> inputs, int64_t axis) {
  // The longest list of tensors that level 8K allows.
  constexpr size_t maxInputs = 64;
  if (inputs.size() == 1)
    return inputs.front();
  if (inputs.size() <= maxInputs)
    return op<tosa::ConcatOp>(inputs, i32("axis", axis));
  size_t half = inputs.size() / 2;
  return concat({concat(inputs.take_front(half), axis),
                 concat(inputs.drop_front(half), axis)},
                axis);
}

Value TosaBuilder::tile(Value input, ArrayRef<int64_t> multiples) {
  if (llvm::all_of(multiples, [](int64_t count) { return count == 1; }))
    return input;
  if (llvm::is_contained(multiples, kDynamic))
    return refuse("it needs the size of a dynamic dimension");
  return op<tosa::TileOp>({input, shape(multiples)});
}

Value TosaBuilder::broadcast(Value input, ArrayRef<int64_t> dims) {
  input = toRank(input, dims.size());
  Dims multiples = getDims(input);
  for (auto [count, size] :
       llvm::zip(llvm::reverse(multiples), llvm::reverse(dims)))
    count = count == 1 ? size : 1;
  return tile(input, multiples);
}

Value TosaBuilder::gather(Value input, Value indices, int64_t axis,
                          int64_t batchDims) {
  if (!refusal.empty())
    return input;
  Type element = getElementTypeOrSelf(input);
  if (element.isInteger(1))
    return cast(
        gather(cast(input, builder.getI8Type()), indices, axis, batchDims),
        element);
  Dims inputDims = getDims(input), indexDims = getDims(indices);
  ArrayRef<int64_t> dims = inputDims;
  ArrayRef<int64_t> picks = ArrayRef(indexDims).drop_front(batchDims);
  int64_t batch = multiplyDims(dims.take_front(batchDims));
  int64_t outer = multiplyDims(dims.slice(batchDims, axis - batchDims));
  int64_t inner = multiplyDims(dims.drop_front(axis + 1));
  int64_t count = multiplyDims(picks);

  if (outer != 1)
    input = transpose(reshape(input, {batch, outer, dims[axis], inner}),
                      {0, 2, 1, 3});
  Value rows = op<tosa::GatherOp>(
      {reshape(input, {batch, dims[axis], multiplyDims(outer, inner)}),
       reshape(cast(indices, builder.getI32Type()), {batch, count})});
  if (outer != 1)
    rows = transpose(reshape(rows, {batch, count, outer, inner}), {0, 2, 1, 3});
  Dims result(dims.take_front(axis));
  llvm::append_range(result, picks);
  llvm::append_range(result, dims.drop_front(axis + 1));
  return reshape(rows, result);
}

static bool isNarrowInteger(Type element) {
  return element.isInteger(8) || element.isInteger(16);
}

Value TosaBuilder::widen(Value carrier, Type type) {
  if (!isNarrowInteger(getElementTypeOrSelf(carrier)))
    return carrier;
  Value wide = cast(carrier, builder.getI32Type());
  int64_t offset = getUnsignedOffset(type);
  return offset == 0 ? wide : add(wide, offset);
}

Value TosaBuilder::narrow(Value value, Type type) {
  Type carrier = getCarrierType(type);
  int64_t offset = getUnsignedOffset(type);
  if (offset != 0 && getElementTypeOrSelf(value) != carrier)
    value = sub(value, offset);
  return cast(value, carrier);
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

Value TosaBuilder::toExternal(Value carrier, Type type) {
  int64_t offset = getUnsignedOffset(type);
  if (offset == 0)
    return carrier;
  return rescale(carrier, getElementTypeOrSelf(getExternalType(type)),
                 {{1 << 30}, {30}, 0, -offset});
}

Value TosaBuilder::fromExternal(Value value) {
  int64_t offset = getUnsignedOffset(value.getType());
  if (offset == 0)
    return value;
  return rescale(value, getCarrierType(value.getType()),
                 {{1 << 30}, {30}, -offset, 0});
}
