//===- XlaOps.cpp - XLA's general ops as TensorFlow's plain ones ----------===//

#include "dialects/tf/ir/XlaAttributes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "passes/tf_to_tfl/Rewrites.h"

using namespace mlir;
using namespace mlir::TFL;

static Value transpose(Emitter &emit, Value value, ArrayRef<int64_t> order) {
  return llvm::is_sorted(order)
             ? value
             : emit.op<TF::TransposeOp>({value, emit.i32s(order)});
}

//===----------------------------------------------------------------------===//
// Convolution
//===----------------------------------------------------------------------===//

/// The attributes of the plain convolution that is padded by `amounts`, a pair
/// for the height and one for the width.
static SmallVector<NamedAttribute>
getWindowAttributes(Emitter &emit, const Shape &image, const Shape &filter,
                    const Dims &strides, const Dims &dilations,
                    const Dims &amounts) {
  sluice::Window window{{}, sluice::Padding::Same};
  for (unsigned axis : {0, 1})
    window.dims.push_back({filter[axis], strides[axis], dilations[axis]});
  FailureOr<sluice::PlacedWindow> same =
      placeWindow(std::nullopt, image.getDims().slice(1, 2), window);
  StringRef padding = "EXPLICIT";
  if (amounts == Dims(4, 0))
    padding = "VALID";
  else if (succeeded(same) &&
           amounts == Dims{same->dims[0].padLow, same->dims[0].padHigh,
                           same->dims[1].padLow, same->dims[1].padHigh})
    padding = "SAME";

  auto list = [&](StringRef name, ArrayRef<int64_t> values) {
    return emit.attribute(name, emit.builder.getI64ArrayAttr(values));
  };
  SmallVector<NamedAttribute> attributes{
      emit.stringAttribute("padding", padding),
      list("strides", {1, strides[0], strides[1], 1}),
      list("dilations", {1, dilations[0], dilations[1], 1})};
  if (padding == "EXPLICIT")
    attributes.push_back(
        list("explicit_paddings",
             {0, 0, amounts[0], amounts[1], amounts[2], amounts[3], 0, 0}));
  return attributes;
}

static Replacement convertXlaConv(TF::XlaConvV2Op op, Emitter &emit) {
  std::optional<sluice::Convolution> conv =
      TF::parseXlaConvolutionLayouts(op.getDimensionNumbers());
  Value image = op.getLhs(), filter = op.getRhs();
  Type elements = op.getType().getElementType();
  if (!conv || conv->input.getRank() != 4 || Shape::of(image).getRank() != 4 ||
      Shape::of(filter).getRank() != 4 || !Shape::of(filter).isStatic() ||
      op.getBatchGroupCount() != 1)
    return "not a convolution of images with a filter of known size";
  if (!isa<FloatType>(elements) || getElementTypeOrSelf(image) != elements ||
      getElementTypeOrSelf(filter) != elements)
    return "the elements are not floats of one type";
  Dims strides = getConstantInts(op.getWindowStrides()).value_or(Dims());
  Dims dilations = getConstantInts(op.getRhsDilation()).value_or(Dims());
  Dims amounts = getConstantInts(op.getPadding()).value_or(Dims());
  std::optional<int64_t> groups = getConstantInt(op.getFeatureGroupCount());
  if (strides.size() != 2 || dilations.size() != 2 || amounts.size() != 4 ||
      !groups || getConstantInts(op.getLhsDilation()) != Dims{1, 1} ||
      *llvm::min_element(amounts) < 0)
    return "the window is not constant, or it crops or dilates the input";
  int64_t outputs = Shape::of(filter)[conv->filter.batch];
  if (*groups < 1 || outputs % *groups != 0)
    return "the groups do not divide the filter";

  auto toNHWC = [](const sluice::Layout &layout) {
    return Dims{layout.batch, layout.spatial[0], layout.spatial[1],
                layout.feature};
  };
  image = transpose(emit, image, toNHWC(conv->input));
  filter = transpose(emit, filter,
                     {conv->filter.spatial[0], conv->filter.spatial[1],
                      conv->filter.feature, conv->filter.batch});
  Shape weights = Shape::of(filter);
  SmallVector<NamedAttribute> attributes = getWindowAttributes(
      emit, Shape::of(image), weights, strides, dilations, amounts);
  Value result;
  if (*groups > 1 && weights[2] == 1) {
    filter = emit.op<TF::ReshapeOp>(
        {filter,
         emit.i32s({weights[0], weights[1], *groups, outputs / *groups})});
    result = emit.op<TF::DepthwiseConv2dNativeOp>({image, filter}, attributes);
  } else {
    result = emit.op<TF::Conv2DOp>({image, filter}, attributes);
  }
  return Emitter::retype(
      transpose(emit, result, invertPermutationVector(toNHWC(conv->output))),
      op.getType());
}

//===----------------------------------------------------------------------===//
// Gathers. XLA clamps each index so that its slice is in bounds.
//===----------------------------------------------------------------------===//

static Value gatherOneSlice(Emitter &emit, TF::XlaGatherOp op,
                            const TF::XlaGatherDimensions &dims,
                            const Dims &index, Dims sizes) {
  Shape shape = Shape::of(op.getOperand());
  Dims begin(sizes.size(), 0), end = sizes;
  for (auto [axis, start] : llvm::zip(dims.indexedDims, index)) {
    begin[axis] = std::clamp<int64_t>(start, 0, shape[axis] - sizes[axis]);
    end[axis] += begin[axis];
  }
  int64_t dropped = 0;
  for (int64_t axis : dims.droppedDims)
    dropped |= int64_t(1) << axis;
  SmallVector<NamedAttribute> masks;
  for (StringRef name : {"begin", "end", "ellipsis", "new_axis", "shrink_axis"})
    masks.push_back(emit.attribute(
        (name + "_mask").str(),
        emit.builder.getI64IntegerAttr(name == "shrink_axis" ? dropped : 0)));
  auto i64s = [&](ArrayRef<int64_t> values) {
    return emit.constant(Tensor::get<int64_t>({std::ssize(values)}, values));
  };
  return emit.typed<TF::StridedSliceOp>(
      op.getType(),
      {op.getOperand(), i64s(begin), i64s(end), i64s(Dims(sizes.size(), 1))},
      masks);
}

/// A gather whose indices each pick all there is at a point of some axes.
static Replacement gatherAtPoints(Emitter &emit, TF::XlaGatherOp op,
                                  const TF::XlaGatherDimensions &dims,
                                  const Dims &sizes) {
  Shape shape = Shape::of(op.getOperand());
  Dims order = dims.indexedDims, limits;
  for (int64_t axis : dims.indexedDims)
    limits.push_back(shape[axis] - 1);
  for (int64_t axis = 0; axis < shape.getRank(); ++axis) {
    bool isIndexed = llvm::is_contained(dims.indexedDims, axis);
    if (isIndexed != llvm::is_contained(dims.droppedDims, axis) ||
        sizes[axis] != (isIndexed ? 1 : shape[axis]))
      return "the slices are windows";
    if (!isIndexed)
      order.push_back(axis);
  }
  Value indices = op.getStartIndices();
  int64_t batchRank = dims.indexVectorDim,
          indicesRank = Shape::of(indices).getRank();
  if (batchRank < 0 || batchRank < indicesRank - 1 || batchRank > indicesRank)
    return "the indices are not along the last axis";
  int64_t resultRank = batchRank + std::ssize(order) - std::ssize(limits);
  Dims resultOrder;
  int64_t nextBatch = 0, nextOffset = batchRank;
  for (int64_t axis = 0; axis < resultRank; ++axis)
    resultOrder.push_back(
        llvm::is_contained(dims.offsetDims, axis) ? nextOffset++ : nextBatch++);
  if (nextBatch != batchRank)
    return "the offset dimensions do not fit the slices";

  if (batchRank == indicesRank)
    indices = emit.op<TF::ExpandDimsOp>({indices, emit.i32(-1)});
  Value last =
      getElementTypeOrSelf(indices).isInteger(64)
          ? emit.constant(Tensor::get<int64_t>({std::ssize(limits)}, limits))
          : emit.i32s(limits);
  indices = emit.op<TF::MaximumOp>(
      {emit.op<TF::MinimumOp>({indices, last}), emit.number(0, indices)});
  Value gathered = emit.op<TF::GatherNdOp>(
      {transpose(emit, op.getOperand(), order), indices});
  return Emitter::retype(transpose(emit, gathered, resultOrder), op.getType());
}

static Replacement convertXlaGather(TF::XlaGatherOp op, Emitter &emit) {
  std::optional<TF::XlaGatherDimensions> dims =
      TF::parseXlaGatherDimensions(op.getDimensionNumbers());
  std::optional<Dims> sizes = getConstantInts(op.getSliceSizes());
  Shape shape = Shape::of(op.getOperand()),
        indices = Shape::of(op.getStartIndices());
  constexpr int64_t maxMaskedRank = 31;
  if (!dims || !sizes || !indices.hasRank() || !shape.isStatic() ||
      shape.getRank() != std::ssize(*sizes) || shape.getRank() > maxMaskedRank)
    return "the shapes are not known";
  auto areAxes = [&](ArrayRef<int64_t> axes) {
    FailureOr<Dims> valid =
        sluice::normalizeAxes(std::nullopt, axes, shape.getRank());
    return succeeded(valid) &&
           std::is_permutation(axes.begin(), axes.end(), valid->begin(),
                               valid->end());
  };
  if (!areAxes(dims->indexedDims) || !areAxes(dims->droppedDims) ||
      !llvm::all_of_zip(*sizes, shape.getDims(),
                        [](int64_t size, int64_t whole) {
                          return size > 0 && size <= whole;
                        }))
    return "the slices do not fit the operand";
  std::optional<Dims> index = getConstantInts(op.getStartIndices());
  if (index && dims->indexVectorDim == 0 && indices.getRank() <= 1 &&
      index->size() == dims->indexedDims.size())
    return gatherOneSlice(emit, op, *dims, *index, *sizes);
  return gatherAtPoints(emit, op, *dims, *sizes);
}

void TFL::populateXlaPatterns(RewritePatternSet &patterns) {
  addRewrite(patterns, "ConvertXlaConv", convertXlaConv);
  addRewrite(patterns, "ConvertXlaGather", convertXlaGather);
}
