//===- Expressions.cpp - StableHLO's operations, built of tfl ops ---------===//

#include "passes/stablehlo_to_tfl/Expressions.h"
#include "passes/stablehlo_to_tfl/Tracing.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

Value from_hlo::convert(Emitter &emit, Value x, Type elements) {
  return createCast(emit.builder, emit.loc, x, elements);
}

Value from_hlo::transpose(Emitter &emit, Value x,
                          ArrayRef<int64_t> permutation) {
  return llvm::is_sorted(permutation) ? x : emit.transpose(x, permutation);
}

Value from_hlo::reshape(Emitter &emit, Value x, ArrayRef<int64_t> dims) {
  return Shape::of(x) == Shape(dims) ? x : emit.reshape(x, dims);
}

Value from_hlo::reverse(Emitter &emit, Value x, ArrayRef<int64_t> axes) {
  for (int64_t axis : axes)
    x = emit.typed<ReverseV2Op>(x.getType(), {x, emit.i32s(axis)});
  return x;
}

Value from_hlo::expandDims(Emitter &emit, Value x, int64_t axis) {
  Dims dims = getDims(x);
  dims.insert(dims.begin() + axis, 1);
  if (canReshapeTo(dims))
    return emit.reshape(x, dims);
  return emit.op<ExpandDimsOp>({x, emit.i32(axis)});
}

Value from_hlo::squeeze(Emitter &emit, Value x, int64_t axis) {
  Dims dims = getDims(x);
  dims.erase(dims.begin() + axis);
  if (canReshapeTo(dims))
    return emit.reshape(x, dims);
  return emit.op<SqueezeOp>(
      x, emit.attribute("squeeze_dims", emit.builder.getI64ArrayAttr(axis)));
}

Value from_hlo::getSize(Emitter &emit, Value x, ArrayRef<int64_t> dims) {
  int64_t size = sluice::multiplyDims(pick(getDims(x), dims));
  if (size != kDynamic)
    return emit.i32s(size);
  Value shape = emit.typed<ShapeOp>(
      RankedTensorType::get({getRank(x)}, emit.builder.getI32Type()), x);
  Value product;
  for (int64_t dim : dims) {
    Value factor = slice(emit, shape, dim, dim + 1);
    product = product ? emit.op<MulOp>({product, factor}) : factor;
  }
  return product;
}

Value from_hlo::concatenate(Emitter &emit, ValueRange inputs, int64_t axis) {
  if (inputs.empty())
    return emit.i32s({});
  if (inputs.size() == 1)
    return inputs.front();
  return emit.op<ConcatenationOp>(inputs, emit.i32Attribute("axis", axis));
}

SmallVector<NamedAttribute> from_hlo::getSliceMasks(Emitter &emit,
                                                    int64_t endMask) {
  return {emit.i32Attribute("begin_mask", 0),
          emit.i32Attribute("end_mask", endMask),
          emit.i32Attribute("ellipsis_mask", 0),
          emit.i32Attribute("new_axis_mask", 0),
          emit.i32Attribute("shrink_axis_mask", 0),
          emit.flag("offset", false)};
}

Value from_hlo::slice(Emitter &emit, Value x, ArrayRef<int64_t> starts,
                      ArrayRef<int64_t> limits, ArrayRef<int64_t> strides) {
  if (llvm::any_of(strides, [](int64_t stride) { return stride != 1; }) ||
      llvm::any_of(limits,
                   [](int64_t end) { return end < 0 && end != kDynamic; })) {
    int64_t endMask = 0;
    for (auto [dim, limit] : llvm::enumerate(limits))
      endMask |= int64_t(limit == kDynamic) << dim;
    Dims ones(starts.size(), 1);
    return emit.op<StridedSliceOp>(
        {x, emit.i32s(starts), emit.i32s(limits),
         emit.i32s(strides.empty() ? ArrayRef(ones) : strides)},
        getSliceMasks(emit, endMask));
  }
  Dims sizes;
  bool isWhole = true;
  for (auto [start, limit, size] : llvm::zip(starts, limits, getDims(x))) {
    sizes.push_back(sluice::addDims(limit, -start));
    isWhole &= start == 0 && (limit == kDynamic || limit == size);
  }
  return isWhole ? x
                 : emit.op<SliceOp>({x, emit.i32s(starts), emit.i32s(sizes)});
}

Value from_hlo::pad(Emitter &emit, Value x, ArrayRef<sluice::WindowDim> dims,
                    Value value) {
  Dims dilations, starts, limits;
  SmallVector<int32_t> amounts;
  for (const sluice::WindowDim &dim : dims) {
    dilations.push_back(dim.inputDilation);
    amounts.push_back(std::max<int64_t>(dim.padLow, 0));
    amounts.push_back(std::max<int64_t>(dim.padHigh, 0));
    starts.push_back(std::max<int64_t>(-dim.padLow, 0));
    limits.push_back(dim.padHigh < 0 ? dim.padHigh : kDynamic);
  }
  if (sluice::multiplyDims(dilations) != 1)
    x = emit.op<DilateOp>({x, emit.i32s(dilations), value});
  if (llvm::any_of(amounts, std::identity())) {
    Value table =
        emit.constant(Tensor::get<int32_t>({int64_t(dims.size()), 2}, amounts));
    std::optional<double> number = traceNumber(value);
    x = number == 0 && !std::signbit(*number)
            ? emit.op<PadOp>({x, table})
            : emit.op<PadV2Op>({x, table, value});
  }
  return slice(emit, x, starts, limits);
}

Value from_hlo::clampIndices(Emitter &emit, Value indices, Value limits) {
  Type type = getElementTypeOrSelf(indices);
  bool isWide = type.isInteger(64) || type.isUnsignedInteger(32);
  Type wide = emit.builder.getIntegerType(isWide ? 64 : 32);
  indices = convert(emit, indices, wide);
  limits = convert(emit, limits, wide);
  Value zero = emit.number(0, indices);
  // Unsigned indices that are too large for i64 have turned negative.
  if (type.isUnsignedInteger(64))
    indices =
        select(emit, emit.compare<LessOp>(indices, zero), limits, indices);
  indices = emit.op<MaximumOp>({emit.op<MinimumOp>({indices, limits}), zero});
  return convert(emit, indices, emit.builder.getI32Type());
}

Value from_hlo::select(Emitter &emit, Value condition, Value onTrue,
                       Value onFalse) {
  return createInferred<SelectV2Op>(emit.builder, emit.loc,
                                    getElementTypeOrSelf(onTrue),
                                    ValueRange{condition, onTrue, onFalse});
}

Value from_hlo::getOrderKeys(Emitter &emit, Value x) {
  Value bits =
      emit.typed<BitcastOp>(Shape::of(x).toType(emit.builder.getI32Type()), x);
  return select(emit, emit.compare<LessOp>(bits, emit.i32(0)),
                emit.op<BitwiseXorOp>({bits, emit.i32(INT32_MAX)}), bits);
}

Value from_hlo::pool(Emitter &emit, StringRef name, Value x,
                     ArrayRef<sluice::WindowDim> dims, StringRef padding) {
  Operation *op = emit.create(
      name, UnrankedTensorType::get(getElementTypeOrSelf(x)), x,
      {emit.i32Attribute("filter_height", dims[1].size),
       emit.i32Attribute("filter_width", dims[2].size),
       emit.i32Attribute("stride_h", dims[1].stride),
       emit.i32Attribute("stride_w", dims[2].stride),
       emit.attribute("padding", emit.builder.getStringAttr(padding))});
  sluice::assignInferredTypes(op);
  return op->getResult(0);
}

bool from_hlo::isSamePadding(Value x, ArrayRef<sluice::WindowDim> dims) {
  sluice::Window window{llvm::to_vector<4>(dims), sluice::Padding::Same};
  FailureOr<sluice::PlacedWindow> same =
      placeWindow(std::nullopt, getDims(x), window);
  return succeeded(same) &&
         llvm::any_of(
             dims, [](const sluice::WindowDim &dim) { return dim.padHigh; }) &&
         llvm::all_of_zip(
             dims, same->dims, [](sluice::WindowDim a, sluice::WindowDim b) {
               return a.padLow == b.padLow && a.padHigh == b.padHigh &&
                      a.inputDilation == 1;
             });
}

Dims from_hlo::getFeaturesLast(const sluice::Layout &layout) {
  Dims order{layout.batch};
  order.append(layout.spatial);
  order.push_back(layout.feature);
  return order;
}
