//===- Products.cpp - Converting products, convolutions and FFTs ----------===//

#include "passes/stablehlo_to_tfl/Conversions.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

using sluice::multiplyDims;
using sluice::WindowDim;

namespace {
/// Some dimensions of a tensor that become one.
struct Group {
  Value tensor;
  Dims dims;
};
} // namespace

/// Reshapes `x` to have a dimension for each of `groups`.
static Value regroup(Emitter &emit, Value x, ArrayRef<Group> groups) {
  Dims dims;
  for (const Group &group : groups)
    dims.push_back(multiplyDims(pick(getDims(group.tensor), group.dims)));
  if (canReshapeTo(dims))
    return reshape(emit, x, dims);
  auto sizes = llvm::map_to_vector(groups, [&](const Group &group) {
    return getSize(emit, group.tensor, group.dims);
  });
  return emit.typed<ReshapeOp>(Shape(dims).toType(getElementTypeOrSelf(x)),
                               {x, concatenate(emit, sizes)});
}

/// `x` as matrices, with `batch` in one leading dimension if there is any.
static Value toMatrices(Emitter &emit, Value x, ArrayRef<int64_t> batch,
                        ArrayRef<int64_t> rows, ArrayRef<int64_t> columns) {
  Dims order =
      llvm::to_vector<6>(llvm::concat<const int64_t>(batch, rows, columns));
  SmallVector<Group> groups{
      {x, Dims(batch)}, {x, Dims(rows)}, {x, Dims(columns)}};
  return regroup(emit, transpose(emit, x, order),
                 ArrayRef(groups).drop_front(batch.empty()));
}

static Replacement convertProduct(hlo::DotGeneralOp op, Emitter &emit) {
  hlo::DotDimensionNumbersAttr numbers = op.getDotDimensionNumbers();
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  Type type = getElementTypeOrSelf(op->getResult(0));
  bool areBytes = getElementTypeOrSelf(lhs).isSignlessInteger(8) &&
                  getElementTypeOrSelf(rhs).isSignlessInteger(8) &&
                  type.isSignlessInteger(32);
  if (!areBytes) {
    if (isFloat(lhs) && !type.isFloat())
      return "the operands are floats and the result is not";
    lhs = convert(emit, lhs, type);
    rhs = convert(emit, rhs, type);
  }
  ArrayRef<int64_t> lhsBatch = numbers.getLhsBatchingDimensions();
  ArrayRef<int64_t> rhsBatch = numbers.getRhsBatchingDimensions();
  ArrayRef<int64_t> lhsInner = numbers.getLhsContractingDimensions();
  ArrayRef<int64_t> rhsInner = numbers.getRhsContractingDimensions();
  Dims rows = getOtherDims(getRank(lhs), lhsBatch, lhsInner);
  Dims columns = getOtherDims(getRank(rhs), rhsBatch, rhsInner);
  Value product = createInferred<BatchMatMulOp>(
      emit.builder, emit.loc, type,
      ValueRange{toMatrices(emit, lhs, lhsBatch, rows, lhsInner),
                 toMatrices(emit, rhs, rhsBatch, rhsInner, columns)});
  SmallVector<Group> groups;
  for (int64_t dim : llvm::concat<const int64_t>(lhsBatch, rows))
    groups.push_back({lhs, {dim}});
  for (int64_t dim : columns)
    groups.push_back({rhs, {dim}});
  return regroup(emit, product, groups);
}

/// `x` and `filter` have their features last, and `dims` an entry for each of
/// their dimensions.
static Value buildConvolution(Emitter &emit, Value x, Value filter,
                              ArrayRef<WindowDim> dims, int64_t groups) {
  Dims filterDims = getDims(filter);
  bool isSame = isSamePadding(x, dims);
  if (!isSame)
    x = pad(emit, x, dims, emit.number(0, x));
  SmallVector<NamedAttribute> attributes{emit.attribute(
      "padding", emit.builder.getStringAttr(isSame ? "SAME" : "VALID"))};
  for (auto [letter, dim] :
       llvm::zip(StringRef("dhw").take_back(dims.size() - 2),
                 llvm::drop_begin(dims))) {
    attributes.push_back(
        emit.i32Attribute("stride_" + Twine(letter), dim.stride));
    attributes.push_back(emit.i32Attribute(
        "dilation_" + Twine(letter) + "_factor", dim.dilation));
  }
  Value bias = createSplat(emit.builder, emit.loc, getElementTypeOrSelf(x),
                           filterDims.front(), 0);
  if (getRank(x) == 5) {
    x = emit.op<Conv3DOp>({x, transpose(emit, filter, {1, 2, 3, 4, 0}), bias},
                          attributes);
  } else if (groups > 1 && filterDims.back() == 1) {
    attributes.push_back(
        emit.i32Attribute("depth_multiplier", filterDims.front() / groups));
    x = emit.op<DepthwiseConv2DOp>(
        {x, transpose(emit, filter, {3, 1, 2, 0}), bias}, attributes);
  } else {
    x = emit.op<Conv2DOp>({x, filter, bias}, attributes);
  }
  return x;
}

/// Whether `dims` only spread the images `x` out, as a transposed stride does.
static bool isTransposed(Value x, ArrayRef<WindowDim> dims) {
  return dims.size() == 4 && isFloat(x) && getDims(x)[1] > 0 &&
         getDims(x)[2] > 0 &&
         dims[1].inputDilation * dims[2].inputDilation > 1 &&
         llvm::all_of(dims, [](const WindowDim &dim) {
           return dim.stride == 1 && dim.dilation == 1;
         });
}

static Value buildTransposedConvolution(Emitter &emit, Value x, Value filter,
                                        ArrayRef<WindowDim> dims) {
  // With "VALID" the kernel gives every position that an input reaches, and
  // `edges` lead from those to the result.
  WindowDim edges[4];
  Dims full = getDims(x), same = full;
  bool isSame = true;
  for (int axis : {1, 2}) {
    const WindowDim &dim = dims[axis];
    int64_t excess = dim.size - dim.inputDilation;
    same[axis] *= dim.inputDilation;
    full[axis] = same[axis] + excess;
    edges[axis] = {.padLow = dim.padLow - dim.size + 1,
                   .padHigh = dim.padHigh - dim.size + 1};
    isSame &= excess >= 0 && edges[axis].padLow == -(excess / 2) &&
              edges[axis].padLow + edges[axis].padHigh == -excess;
  }
  Dims output = isSame ? same : full;
  output.back() = getDims(filter).front();
  Value sizes = concatenate(
      emit, {getSize(emit, x, 0), emit.i32s(ArrayRef(output).drop_front())});
  x = emit.typed<TransposeConvOp>(
      Shape(output).toType(getElementTypeOrSelf(x)),
      {sizes, reverse(emit, filter, {1, 2}), x, emit.none()},
      {emit.attribute("padding",
                      emit.builder.getStringAttr(isSame ? "SAME" : "VALID")),
       emit.i32Attribute("stride_h", dims[1].inputDilation),
       emit.i32Attribute("stride_w", dims[2].inputDilation)});
  return isSame ? x : pad(emit, x, edges, emit.number(0, x));
}

static Replacement convertConvolution(hlo::ConvolutionOp op, Emitter &emit) {
  sluice::Convolution conv = *hlo::getConvolution(std::nullopt, op);
  int64_t rank = conv.input.spatial.size(), groups = conv.featureGroups;
  if (conv.batchGroups != 1 || rank > 3 || (rank == 3 && groups != 1))
    return "there is no kernel for these groups and dimensions";
  if (!Shape::of(op.getRhs()).isStatic() ||
      llvm::is_contained(getDims(op), 0) ||
      isa<ComplexType>(getElementTypeOrSelf(op)))
    return "the filter is dynamic, or the result is empty or complex";

  Type type = getElementTypeOrSelf(op);
  Value x = transpose(emit, convert(emit, op.getLhs(), type),
                      getFeaturesLast(conv.input));
  Value filter = reverse(emit, convert(emit, op.getRhs(), type),
                         hlo::getReversedDims(conv, op.getWindowReversal()));
  filter = transpose(emit, filter, getFeaturesLast(conv.filter));
  SmallVector<WindowDim> dims{{}};
  for (int64_t added = rank; added < 2; ++added) {
    x = expandDims(emit, x, 1);
    filter = expandDims(emit, filter, 1);
    dims.emplace_back();
  }
  llvm::append_range(dims, conv.window.dims);
  Dims filterDims = getDims(filter);
  for (size_t dim = 1; dim < dims.size(); ++dim)
    dims[dim].size = filterDims[dim];
  dims.emplace_back();

  x = groups == 1 && isTransposed(x, dims)
          ? buildTransposedConvolution(emit, x, filter, dims)
          : buildConvolution(emit, x, filter, dims, groups);
  for (int64_t added = rank; added < 2; ++added)
    x = squeeze(emit, x, 1);
  return transpose(emit, x, getSortingOrder(getFeaturesLast(conv.output)));
}

static Replacement convertFft(hlo::FftOp op, Emitter &emit) {
  Dims lengths(op.getFftLength());
  if (op.getFftType() != hlo::FftType::RFFT || lengths.size() > 2 ||
      !llvm::all_of(lengths, llvm::isPowerOf2_64))
    return "the kernel takes real numbers, and one or two powers of two";
  Value x = op.getOperand();
  if (lengths.size() == 2)
    return emit.typed<RFFT2dOp>(op.getType(), {x, emit.i32s(lengths)});
  int64_t axis = getRank(x) - 1;
  Dims dims = getDims(op);
  dims.insert(dims.begin() + axis, 1);
  x = emit.typed<RFFT2dOp>(
      op.getType().clone(dims),
      {expandDims(emit, x, axis), emit.i32s({1, lengths[0]})});
  return squeeze(emit, x, axis);
}

void from_hlo::populateProductPatterns(RewritePatternSet &patterns) {
  addConversion(patterns, convertConvolution);
  addConversion(patterns, convertFft);
  addConversion(patterns, convertProduct);
}
