//===- HloBuilder.cpp - Builds StableHLO like array code ------------------===//

#include "dialects/stablehlo/transforms/HloBuilder.h"
#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Splats.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

Exprs HloBuilder::wrapEach(ValueRange values) {
  return llvm::map_to_vector(values, [&](Value value) { return wrap(value); });
}

void HloBuilder::addRegion(OperationState &state, TypeRange types, Body body) {
  InsertionGuard guard(*this);
  Block *block = createBlock(state.addRegion(), {}, types,
                             SmallVector<Location>(types.size(), loc));
  emit(ReturnOp::getOperationName(), {}, body(wrapEach(block->getArguments())),
       {});
}

Operation *HloBuilder::emit(StringRef name, TypeRange types,
                            ValueRange operands, Attributes attributes,
                            ArrayRef<Type> argumentTypes, Body body) {
  OperationState state(loc, name, operands, types, attributes);
  auto getScalar = [](Type type) -> Type {
    return RankedTensorType::get({}, type);
  };
  if (body)
    addRegion(state, llvm::map_to_vector(argumentTypes, getScalar), body);
  return create(state);
}

Value stablehlo::castShape(OpBuilder &builder, Value value, Type type) {
  if (value.getType() == type)
    return value;
  return ConvertOp::create(builder, value.getLoc(), type, value);
}

Expr HloBuilder::constant(ElementsAttr value) {
  return emit<ConstantOp>(value.getType(), {}, getNamedAttr("value", value));
}

Expr HloBuilder::scalar(Type elementType, double value) {
  auto type = RankedTensorType::get({}, elementType);
  return constant(createSplatAttribute(type, value));
}

Expr HloBuilder::extreme(Type elementType, bool isGreatest) {
  if (isa<FloatType>(elementType))
    return scalar(elementType, isGreatest ? INFINITY : -INFINITY);
  unsigned width = elementType.getIntOrFloatBitWidth();
  APInt least = elementType.isUnsignedInteger() || width == 1
                    ? APInt::getMinValue(width)
                    : APInt::getSignedMinValue(width);
  return constant(DenseElementsAttr::get(RankedTensorType::get({}, elementType),
                                         isGreatest ? ~least : least));
}

Expr HloBuilder::scalar(Size size) {
  if (!size.isKnown())
    return size.value;
  return constant(DenseIntElementsAttr::get(
      RankedTensorType::get({}, getI64Type()), size.known));
}

Expr HloBuilder::vector(ArrayRef<Size> sizes) {
  if (llvm::all_of(sizes, std::mem_fn(&Size::isKnown)))
    return constant(getI64TensorAttr(getDims(sizes)));
  return concatenate(
      llvm::map_to_vector(
          sizes, [&](Size size) { return reshape(scalar(size), Size(1)); }),
      0);
}

Expr HloBuilder::iota(ArrayRef<Size> sizes, int64_t axis, Type elementType) {
  auto type = RankedTensorType::get(getDims(sizes), elementType);
  NamedAttribute dimension = integer("iota_dimension", axis);
  return type.hasStaticShape()
             ? emit<IotaOp>(type, {}, dimension)
             : emit<DynamicIotaOp>(type, {vector(sizes)}, dimension);
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

template <typename OpTy>
static Size compute(Size lhs, Size rhs, int64_t (*fold)(int64_t, int64_t)) {
  if (lhs.isKnown() && rhs.isKnown())
    return fold(lhs.known, rhs.known);
  HloBuilder &builder = (lhs.isKnown() ? rhs : lhs).value.getBuilder();
  Expr left = builder.scalar(lhs);
  return Size(apply<OpTy>(left, builder.scalar(rhs)));
}

Size stablehlo::operator+(Size lhs, Size rhs) {
  if (lhs.known == 0 || rhs.known == 0)
    return lhs.known == 0 ? rhs : lhs;
  return compute<AddOp>(lhs, rhs, [](int64_t x, int64_t y) { return x + y; });
}

Size stablehlo::operator-(Size lhs, Size rhs) {
  if (rhs.known == 0)
    return lhs;
  return compute<SubtractOp>(lhs, rhs,
                             [](int64_t x, int64_t y) { return x - y; });
}

Size stablehlo::operator*(Size lhs, Size rhs) {
  if (lhs.known == 1 || rhs.known == 1)
    return lhs.known == 1 ? rhs : lhs;
  return compute<MulOp>(lhs, rhs, [](int64_t x, int64_t y) { return x * y; });
}

Size stablehlo::operator/(Size lhs, Size rhs) {
  if (rhs.known == 1)
    return lhs;
  return compute<DivOp>(lhs, rhs,
                        [](int64_t x, int64_t y) { return y ? x / y : 0; });
}

Size stablehlo::min(Size lhs, Size rhs) {
  return compute<MinOp>(lhs, rhs,
                        [](int64_t x, int64_t y) { return std::min(x, y); });
}

Size stablehlo::max(Size lhs, Size rhs) {
  return compute<MaxOp>(lhs, rhs,
                        [](int64_t x, int64_t y) { return std::max(x, y); });
}

Size stablehlo::ifNegative(Size test, Size then, Size otherwise) {
  if (test.isKnown())
    return test.known < 0 ? then : otherwise;
  HloBuilder &builder = test.value.getBuilder();
  Expr isNegative = test.value < 0.0, first = builder.scalar(then);
  return Size(select(isNegative, first, builder.scalar(otherwise)));
}

Size stablehlo::product(ArrayRef<Size> sizes) {
  Size result = 1;
  for (Size size : sizes)
    result = result * size;
  return result;
}

Dims stablehlo::getDims(ArrayRef<Size> sizes) {
  return llvm::map_to_vector<6>(sizes, [](Size size) { return size.known; });
}

Size stablehlo::getSize(Expr x, int64_t axis) {
  if (!x.getType().isDynamicDim(axis))
    return x.getType().getDimSize(axis);
  HloBuilder &builder = x.getBuilder();
  Expr size = builder.emit<GetDimensionSizeOp>(
      RankedTensorType::get({}, builder.getI32Type()), {x},
      builder.integer("dimension", axis));
  return Size(convert(size, builder.getI64Type()));
}

Sizes stablehlo::getSizes(Expr x) {
  return llvm::map_to_vector<4>(llvm::seq(x.getRank()),
                                [&](int64_t axis) { return getSize(x, axis); });
}

Sizes stablehlo::getElements(Expr x) {
  if (std::optional<Dims> values = getConstantInts(x))
    return Sizes(values->begin(), values->end());
  int64_t count = x.getType().getNumElements();
  x = reshape(convert(x, x.getBuilder().getI64Type()), Size(count));
  return llvm::map_to_vector<4>(llvm::seq(count), [&](int64_t index) {
    return Size(reshape(sliceAxis(x, 0, index, 1), {}));
  });
}

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

/// `operand` with the shape of `like`. A number gets `elementType`.
static Expr fit(Operand operand, Expr like, Type elementType) {
  Expr x = operand.value
               ? operand.value
               : like.getBuilder().scalar(elementType, operand.number);
  return x.getRank() == like.getRank() ? x : broadcast(x, getSizes(like));
}

/// Of two operands, the tensor that is not a scalar, if there is one.
static Expr getLeading(Operand lhs, Operand rhs) {
  return !rhs.value || (lhs.value && lhs.value.getRank()) ? lhs.value
                                                          : rhs.value;
}

static SmallVector<Value, 2> fitBoth(Operand lhs, Operand rhs, Expr like) {
  Type elementType = getLeading(lhs, rhs).getElementType();
  return {fit(lhs, like, elementType), fit(rhs, like, elementType)};
}

Expr stablehlo::applyBinary(StringRef name, Operand lhs, Operand rhs) {
  Expr like = getLeading(lhs, rhs);
  HloBuilder &builder = like.getBuilder();
  return builder.wrap(
      builder.emit(name, like.getType(), fitBoth(lhs, rhs, like), {})
          ->getResult(0));
}

Expr stablehlo::compare(Operand lhs, ComparisonDirection direction,
                        Operand rhs) {
  Expr like = getLeading(lhs, rhs);
  HloBuilder &builder = like.getBuilder();
  return builder.emit<CompareOp>(
      like.getType().clone(builder.getI1Type()), fitBoth(lhs, rhs, like),
      builder.getNamedAttr(
          "comparison_direction",
          ComparisonDirectionAttr::get(builder.getContext(), direction)));
}

Expr stablehlo::select(Expr condition, Operand onTrue, Operand onFalse) {
  SmallVector<Value, 2> sides = fitBoth(
      onTrue, onFalse, getLeading(condition, getLeading(onTrue, onFalse)));
  return condition.getBuilder().emit<SelectOp>(sides[0].getType(),
                                               {condition, sides[0], sides[1]});
}

Expr stablehlo::convert(Expr x, Type elementType) {
  if (x.getElementType() == elementType)
    return x;
  return x.getBuilder().emit<ConvertOp>(x.getType().clone(elementType), {x});
}

Expr stablehlo::bitcast(Expr x, Type elementType) {
  if (x.getElementType() == elementType)
    return x;
  return x.getBuilder().emit<BitcastConvertOp>(x.getType().clone(elementType),
                                               {x});
}

template <typename OpTy>
static Expr getPart(Expr x) {
  auto complex = dyn_cast<ComplexType>(x.getElementType());
  return x.getBuilder().emit<OpTy>(
      complex ? x.getType().clone(complex.getElementType()) : x.getType(), {x});
}

Expr stablehlo::getReal(Expr x) { return getPart<RealOp>(x); }
Expr stablehlo::getImaginary(Expr x) { return getPart<ImagOp>(x); }

Expr stablehlo::makeComplex(Expr real, Expr imaginary) {
  return real.getBuilder().emit<ComplexOp>(
      real.getType().clone(ComplexType::get(real.getElementType())),
      {real, imaginary});
}

Expr stablehlo::conjugate(Expr x) {
  if (!x.isComplex())
    return x;
  Expr real = getReal(x);
  return makeComplex(real, -getImaginary(x));
}

Expr stablehlo::widen(Expr x) {
  bool isNarrow = x.isFloat() && x.getType().getElementTypeBitWidth() < 32;
  return isNarrow ? convert(x, x.getBuilder().getF32Type()) : x;
}

//===----------------------------------------------------------------------===//
// Data movement
//===----------------------------------------------------------------------===//

/// Whether `size` is the dynamic size of `axis` of `x`, as getSize builds it.
static bool isSizeOf(Size size, Expr x, int64_t axis) {
  auto widened = size.value ? size.value.getDefiningOp<ConvertOp>() : nullptr;
  auto query = widened
                   ? widened->getOperand(0).getDefiningOp<GetDimensionSizeOp>()
                   : nullptr;
  return query && query->getOperand(0) == x &&
         int64_t(query.getDimension()) == axis;
}

static bool hasSize(Expr x, int64_t axis, Size size) {
  return size.isKnown() ? size.known == x.getType().getDimSize(axis)
                        : isSizeOf(size, x, axis);
}

static bool hasSizes(Expr x, ArrayRef<Size> sizes) {
  return x.getRank() == int64_t(sizes.size()) &&
         llvm::all_of(llvm::seq(x.getRank()), [&](int64_t axis) {
           return hasSize(x, axis, sizes[axis]);
         });
}

Expr stablehlo::broadcast(Expr x, ArrayRef<Size> sizes,
                          ArrayRef<int64_t> axes) {
  if (hasSizes(x, sizes))
    return x;
  HloBuilder &builder = x.getBuilder();
  RankedTensorType type = x.getType().clone(getDims(sizes));
  NamedAttribute mapping = builder.ints("broadcast_dimensions", axes);
  if (type.hasStaticShape() && x.getType().hasStaticShape())
    return builder.emit<BroadcastInDimOp>(type, {x}, mapping);
  Dims kept;
  for (auto [from, to] : llvm::enumerate(axes))
    if (hasSize(x, from, sizes[to]))
      kept.push_back(from);
  return builder.emit<DynamicBroadcastInDimOp>(
      type, {x, builder.vector(sizes)},
      {mapping, builder.ints("known_nonexpanding_dimensions", kept)});
}

Expr stablehlo::broadcast(Expr x, ArrayRef<Size> sizes) {
  int64_t rank = sizes.size();
  return broadcast(x, sizes,
                   llvm::to_vector(llvm::seq(rank - x.getRank(), rank)));
}

Sizes stablehlo::broadcastSizes(ArrayRef<Size> lhs, ArrayRef<Size> rhs) {
  if (lhs.size() < rhs.size())
    std::swap(lhs, rhs);
  Sizes sizes(lhs);
  for (auto [size, other] : llvm::zip(llvm::reverse(sizes), llvm::reverse(rhs)))
    if (size.known == 1 || (other.isKnown() && other.known != 1))
      size = other;
    else if (!size.isKnown() && !other.isKnown())
      size = Size(select(equal(size.value, 1), other.value, size.value));
  return sizes;
}

Expr stablehlo::reshape(Expr x, ArrayRef<Size> sizes) {
  if (hasSizes(x, sizes))
    return x;
  HloBuilder &builder = x.getBuilder();
  RankedTensorType type = x.getType().clone(getDims(sizes));
  return type.hasStaticShape()
             ? builder.emit<ReshapeOp>(type, {x})
             : builder.emit<DynamicReshapeOp>(type, {x, builder.vector(sizes)});
}

Expr stablehlo::transpose(Expr x, ArrayRef<int64_t> permutation) {
  if (llvm::is_sorted(permutation))
    return x;
  HloBuilder &builder = x.getBuilder();
  return builder.infer<TransposeOp>(x.getRank(), x.getElementType(), {x},
                                    builder.ints("permutation", permutation));
}

Expr stablehlo::reverse(Expr x, ArrayRef<int64_t> axes) {
  HloBuilder &builder = x.getBuilder();
  return axes.empty() ? x
                      : builder.emit<ReverseOp>(
                            x.getType(), {x}, builder.ints("dimensions", axes));
}

Expr stablehlo::concatenate(ArrayRef<Expr> parts, int64_t axis) {
  if (parts.size() == 1)
    return parts[0];
  HloBuilder &builder = parts[0].getBuilder();
  return builder.infer<ConcatenateOp>(
      parts[0].getRank(), parts[0].getElementType(), SmallVector<Value>(parts),
      builder.integer("dimension", axis));
}

static bool areKnown(ArrayRef<Size> sizes) {
  return llvm::all_of(sizes, std::mem_fn(&Size::isKnown));
}

Expr stablehlo::slice(Expr x, ArrayRef<Size> begins, ArrayRef<Size> sizes,
                      ArrayRef<int64_t> strides) {
  if (hasSizes(x, sizes))
    return x;
  HloBuilder &builder = x.getBuilder();
  RankedTensorType type = x.getType().clone(getDims(sizes));
  Dims ones(sizes.size(), 1);
  if (strides.empty())
    strides = ones;
  if (!areKnown(begins) && areKnown(sizes) && llvm::equal(strides, ones)) {
    SmallVector<Value> operands = {x};
    for (Size begin : begins)
      operands.push_back(builder.scalar(begin));
    return builder.emit<DynamicSliceOp>(
        type, operands, builder.ints("slice_sizes", type.getShape()));
  }
  Sizes limits;
  for (auto [begin, size, stride] : llvm::zip_equal(begins, sizes, strides))
    limits.push_back(begin +
                     (stride == 1 ? size : max((size - 1) * stride + 1, 0)));
  if (areKnown(limits))
    return builder.emit<SliceOp>(
        type, {x},
        {builder.ints("start_indices", getDims(begins)),
         builder.ints("limit_indices", getDims(limits)),
         builder.ints("strides", strides)});
  return builder.emit<RealDynamicSliceOp>(
      type, {x, builder.vector(begins), builder.vector(limits),
             builder.vector(Sizes(strides))});
}

Expr stablehlo::sliceAxis(Expr x, int64_t axis, Size begin, Size size) {
  Sizes begins(x.getRank(), 0), sizes = getSizes(x);
  begins[axis] = begin;
  sizes[axis] = size;
  return slice(x, begins, sizes);
}

Expr stablehlo::pad(Expr x, Expr filler, ArrayRef<Size> low,
                    ArrayRef<Size> high, ArrayRef<int64_t> interior) {
  HloBuilder &builder = x.getBuilder();
  Dims gaps(interior);
  gaps.resize(x.getRank(), 0);
  if (Dims zeros(x.getRank(), 0);
      gaps == zeros && getDims(low) == zeros && getDims(high) == zeros)
    return x;
  if (areKnown(low) && areKnown(high))
    return builder.infer<PadOp>(
        x.getRank(), x.getElementType(), {x, filler},
        {builder.ints("edge_padding_low", getDims(low)),
         builder.ints("edge_padding_high", getDims(high)),
         builder.ints("interior_padding", gaps)});
  // The op's rule sees a vector of amounts only if all of them are known.
  Dims dims(x.getType().getShape());
  for (auto [dim, before, after, gap] : llvm::zip_equal(dims, low, high, gaps))
    dim = addDims(dim > 0 ? dim + (dim - 1) * gap : dim,
                  addDims(before.known, after.known));
  return builder.emit<DynamicPadOp>(x.getType().clone(dims),
                                    {x, filler, builder.vector(low),
                                     builder.vector(high),
                                     builder.vector(Sizes(ArrayRef(gaps)))});
}

Expr stablehlo::take(Expr x, Expr indices, int64_t axis, int64_t batchRank) {
  int64_t indexRank = indices.getRank() - batchRank;
  ArrayRef<int64_t> shape = x.getType().getShape();
  // A gather puts the axes of the indices where the offsets leave room.
  Dims dims(indices.getType().getShape().take_front(batchRank)), offsets;
  Sizes sizes = getSizes(x);
  for (int64_t index : llvm::seq(x.getRank())) {
    if (index < batchRank || index == axis) {
      sizes[index] = shape[index] == 0 ? 0 : 1;
    } else {
      offsets.push_back(dims.size());
      dims.push_back(shape[index]);
    }
    if (index == axis)
      llvm::append_range(dims,
                         indices.getType().getShape().take_back(indexRank));
  }
  Dims batch = llvm::to_vector<6>(llvm::seq(batchRank));
  return gather(x, indices, dims, sizes,
                GatherDimensionNumbersAttr::get(x.getContext(), offsets, axis,
                                                batch, batch, axis,
                                                indices.getRank()));
}

Expr stablehlo::gather(Expr x, Expr indices, ArrayRef<int64_t> dims,
                       ArrayRef<Size> sizes,
                       GatherDimensionNumbersAttr numbers) {
  HloBuilder &builder = x.getBuilder();
  Type type = x.getType().clone(dims);
  NamedAttribute mapping = builder.getNamedAttr("dimension_numbers", numbers);
  if (areKnown(sizes))
    return builder.emit<GatherOp>(
        type, {x, indices},
        {mapping, builder.ints("slice_sizes", getDims(sizes))});
  return builder.emit<DynamicGatherOp>(
      type, {x, indices, builder.vector(sizes)}, mapping);
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

Expr stablehlo::dot(Expr lhs, Expr rhs, DotDimensionNumbersAttr numbers) {
  HloBuilder &builder = lhs.getBuilder();
  int64_t rank = lhs.getRank() + rhs.getRank() -
                 numbers.getLhsBatchingDimensions().size() -
                 2 * numbers.getLhsContractingDimensions().size();
  return builder.infer<DotGeneralOp>(
      rank, lhs.getElementType(), {lhs, rhs},
      builder.getNamedAttr("dot_dimension_numbers", numbers));
}

Expr Monoid::getIdentity(HloBuilder &builder, Type elementType) const {
  if (kind == Sum || kind == Product)
    return builder.scalar(elementType, kind == Product);
  return builder.extreme(elementType, kind == Min || kind == All);
}

Expr Monoid::combine(Expr x, Expr y) const {
  const StringRef names[] = {
      AddOp::getOperationName(), MulOp::getOperationName(),
      MinOp::getOperationName(), MaxOp::getOperationName(),
      AndOp::getOperationName(), OrOp::getOperationName()};
  return applyBinary(names[kind], x, y);
}

Expr stablehlo::reduce(Expr x, Monoid monoid, ArrayRef<int64_t> axes) {
  if (axes.empty())
    return x;
  HloBuilder &builder = x.getBuilder();
  Type element = x.getElementType();
  return builder.infer<ReduceOp>(
      x.getRank() - axes.size(), element,
      {x, monoid.getIdentity(builder, element)},
      builder.ints("dimensions", axes), {element, element},
      [&](ArrayRef<Expr> pair) -> SmallVector<Value> {
        return {monoid.combine(pair[0], pair[1])};
      });
}
