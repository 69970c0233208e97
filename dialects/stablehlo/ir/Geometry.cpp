//===- Geometry.cpp - Windows and slices of stablehlo ops -----------------===//

#include "dialects/stablehlo/ir/Geometry.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

namespace {
/// The values of one member of each dimension of a window, if they are given.
struct WindowField {
  StringRef name;
  int64_t WindowDim::*member;
  std::optional<ArrayRef<int64_t>> values;
};
} // namespace

static FailureOr<Window> makeWindow(OptionalLoc loc, int64_t rank,
                                    ArrayRef<WindowField> fields,
                                    DenseIntElementsAttr padding) {
  Window window{SmallVector<WindowDim, 4>(rank), Padding::Explicit,
                /*mayExceedInput=*/true};
  for (const WindowField &field : fields) {
    if (!field.values || field.values->empty())
      continue;
    if (int64_t(field.values->size()) != rank)
      return emitOptionalError(loc, "expected ", rank, " ", field.name,
                               ", but got ", field.values->size());
    if (*llvm::min_element(*field.values) < 1)
      return emitOptionalError(loc, field.name, " must be positive");
    for (auto [dim, value] : llvm::zip(window.dims, *field.values))
      dim.*field.member = value;
  }
  if (!padding)
    return window;
  if (Shape::of(padding.getType()) != Shape{rank, 2})
    return emitOptionalError(loc, "the padding must have shape ",
                             Shape{rank, 2});
  auto values = padding.value_begin<int64_t>();
  for (WindowDim &dim : window.dims) {
    dim.padLow = *values++;
    dim.padHigh = *values++;
  }
  return window;
}

static FailureOr<Window> makePoolWindow(OptionalLoc loc, Value input,
                                        ArrayRef<int64_t> sizes,
                                        SmallVector<WindowField> fields,
                                        DenseIntElementsAttr padding) {
  if (Shape::of(input).getRank() != int64_t(sizes.size()))
    return emitOptionalError(loc, "the window must have the input's rank");
  fields.push_back({"window sizes", &WindowDim::size, sizes});
  return makeWindow(loc, sizes.size(), fields, padding);
}

FailureOr<Window> stablehlo::getWindow(OptionalLoc loc, ReduceWindowOp op) {
  return makePoolWindow(
      loc, op.getInputs().front(), op.getWindowDimensions(),
      {{"strides", &WindowDim::stride, op.getWindowStrides()},
       {"base dilations", &WindowDim::inputDilation, op.getBaseDilations()},
       {"window dilations", &WindowDim::dilation, op.getWindowDilations()}},
      op.getPaddingAttr());
}

FailureOr<Window> stablehlo::getWindow(OptionalLoc loc, SelectAndScatterOp op) {
  return makePoolWindow(
      loc, op.getOperand(),
      op.getWindowDimensions().value_or(ArrayRef<int64_t>()),
      {{"strides", &WindowDim::stride, op.getWindowStrides()}},
      op.getPaddingAttr());
}

template <typename OpTy>
static FailureOr<Convolution> makeConvolution(OptionalLoc loc, OpTy op,
                                              DenseIntElementsAttr padding) {
  ConvDimensionNumbersAttr numbers = op.getDimensionNumbers();
  Convolution conv;
  conv.input = {numbers.getInputBatchDimension(),
                numbers.getInputFeatureDimension(),
                Dims(numbers.getInputSpatialDimensions())};
  conv.filter = {numbers.getKernelOutputFeatureDimension(),
                 numbers.getKernelInputFeatureDimension(),
                 Dims(numbers.getKernelSpatialDimensions())};
  conv.output = {numbers.getOutputBatchDimension(),
                 numbers.getOutputFeatureDimension(),
                 Dims(numbers.getOutputSpatialDimensions())};
  conv.featureGroups = op.getFeatureGroupCount();
  conv.batchGroups = op.getBatchGroupCount();
  FailureOr<Window> window = makeWindow(
      loc, conv.input.spatial.size(),
      {{"strides", &WindowDim::stride, op.getWindowStrides()},
       {"lhs dilations", &WindowDim::inputDilation, op.getLhsDilation()},
       {"rhs dilations", &WindowDim::dilation, op.getRhsDilation()}},
      padding);
  if (failed(window))
    return failure();
  conv.window = *window;
  return conv;
}

FailureOr<Convolution> stablehlo::getConvolution(OptionalLoc loc,
                                                 ConvolutionOp op) {
  return makeConvolution(loc, op, op.getPaddingAttr());
}

FailureOr<Convolution> stablehlo::getConvolution(OptionalLoc loc,
                                                 DynamicConvOp op,
                                                 const PartialInts &padding) {
  FailureOr<Convolution> conv = makeConvolution(loc, op, {});
  if (failed(conv))
    return failure();
  Shape expected{int64_t(conv->window.dims.size()), 2};
  if (Shape::of(op.getPadding()) != expected)
    return emitOptionalError(loc, "the padding must have shape ", expected);
  for (auto [index, dim] : llvm::enumerate(conv->window.dims)) {
    dim.padLow = padding[2 * index];
    dim.padHigh = padding[2 * index + 1];
  }
  return conv;
}

Dims stablehlo::getReversedDims(const Convolution &conv,
                                std::optional<ArrayRef<bool>> reversal) {
  Dims dims;
  for (auto [dim, isReversed] :
       llvm::zip(conv.filter.spatial, reversal.value_or(ArrayRef<bool>())))
    if (isReversed)
      dims.push_back(dim);
  return dims;
}

Dims stablehlo::getOtherDims(int64_t rank, ArrayRef<int64_t> first,
                             ArrayRef<int64_t> second) {
  Dims dims;
  for (int64_t dim = 0; dim < rank; ++dim)
    if (!llvm::is_contained(first, dim) && !llvm::is_contained(second, dim))
      dims.push_back(dim);
  return dims;
}

Dims stablehlo::pick(ArrayRef<int64_t> values, ArrayRef<int64_t> places) {
  return llvm::map_to_vector<6>(places,
                                [&](int64_t place) { return values[place]; });
}

Dims stablehlo::getSortingOrder(ArrayRef<int64_t> permutation) {
  Dims order = getOtherDims(permutation.size(), {});
  llvm::sort(order, [&](int64_t a, int64_t b) {
    return permutation[a] < permutation[b];
  });
  return order;
}

SliceMap::SliceMap(GatherDimensionNumbersAttr numbers)
    : windowDims(numbers.getOffsetDims()),
      droppedDims(numbers.getCollapsedSliceDims()),
      batchDims(numbers.getOperandBatchingDims()),
      indexBatchDims(numbers.getStartIndicesBatchingDims()),
      indexedDims(numbers.getStartIndexMap()),
      vectorDim(numbers.getIndexVectorDim()) {}

SliceMap::SliceMap(ScatterDimensionNumbersAttr numbers)
    : windowDims(numbers.getUpdateWindowDims()),
      droppedDims(numbers.getInsertedWindowDims()),
      batchDims(numbers.getInputBatchingDims()),
      indexBatchDims(numbers.getScatterIndicesBatchingDims()),
      indexedDims(numbers.getScatterDimsToOperandDims()),
      vectorDim(numbers.getIndexVectorDim()) {}
