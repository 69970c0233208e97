//===- Convolution.cpp - Convolution kernels ------------------------------===//
//
// A convolution is the product of a matrix of image patches and the filter. The
// patches are made a tile at a time, and the filter is used as it lies.
//
//===----------------------------------------------------------------------===//

#include "utils/tensor/Convolution.h"

#include "utils/tensor/Gemm.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Pooling.h"
#include "utils/tensor/Strided.h"

#include <cstring>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

/// The axes of an image as batch, spatial, feature. For a filter, that is
/// output features, spatial, input features.
static Dims getImageOrder(const Layout &layout) {
  Dims axes{layout.batch};
  axes.append(layout.spatial);
  axes.push_back(layout.feature);
  return axes;
}

/// The axes of a filter as spatial, input features, output features.
static Dims getFilterOrder(const Layout &layout) {
  Dims axes = layout.spatial;
  axes.append({layout.feature, layout.batch});
  return axes;
}

/// `x` in the compute type, with its axes in `order`.
static MaybeTensor arrange(OptionalLoc loc, const Tensor &x,
                           ArrayRef<int64_t> order) {
  return convert(loc, transpose(loc, x, order), getComputeDType(x.getDType()));
}

/// Undoes `arrange`.
static MaybeTensor restore(OptionalLoc loc, const MaybeTensor &x,
                           ArrayRef<int64_t> order, DType dtype) {
  Dims inverse(order.size());
  for (auto [index, axis] : llvm::enumerate(order))
    inverse[axis] = index;
  return transpose(loc, convert(loc, x, dtype), inverse);
}

/// Zeros to add to, of `shape` with its axes in `order`.
static MaybeTensor allocateArranged(OptionalLoc loc, DType dtype,
                                    const Shape &shape, ArrayRef<int64_t> order,
                                    bool zeroed) {
  Dims dims;
  for (int64_t axis : order)
    dims.push_back(shape[axis]);
  MaybeTensor result =
      Tensor::allocate(loc, getComputeDType(dtype), Shape(dims));
  if (succeeded(result) && zeroed)
    std::memset(result->getMutableBytes(), 0, result->getNumBytes());
  return result;
}

namespace {
/// The patch matrix of images whose features come last: a row for each image
/// and window position, holding one group's features under the window.
class Patches {
public:
  Patches(WindowWalker walker, const Tensor &images, int64_t groupFeatures)
      : walker(std::move(walker)), groupFeatures(groupFeatures),
        size(getElementSize(images.getDType())),
        pixelBytes(images.getDim(-1) * size),
        imageBytes(this->walker.getInputSize() * pixelBytes),
        positions(this->walker.getNumPositions()),
        numRows(images.getDim(0) * positions) {}

  int64_t getNumRows() const { return numRows; }
  int64_t getNumColumns() const {
    return walker.getWindowSize() * groupFeatures;
  }
  /// How many rows to make at a time.
  int64_t getTileRows() const {
    constexpr int64_t tileBytes = 1 << 20, minRows = 256;
    return std::min(
        numRows,
        std::max<int64_t>(tileBytes / (getNumColumns() * size), minRows));
  }

  /// Calls `visit` for each window element of `count` rows, with the byte
  /// offset of its features in the images, or -1 for padding.
  template <typename Fn>
  void forEachElement(int64_t firstRow, int64_t count, int64_t group,
                      Fn visit) {
    for (int64_t row = firstRow; row < firstRow + count; ++row) {
      int64_t base =
          row / positions * imageBytes + group * groupFeatures * size;
      for (int64_t place : walker.getPlaces(row % positions))
        visit(place < 0 ? -1 : base + place * pixelBytes);
    }
  }

  void read(const Tensor &images, int64_t firstRow, int64_t count,
            int64_t group, char *out) {
    const char *in = images.getBytes();
    size_t bytes = groupFeatures * size;
    forEachElement(firstRow, count, group, [&](int64_t offset) {
      if (offset < 0)
        std::memset(out, 0, bytes);
      else
        std::memcpy(out, in + offset, bytes);
      out += bytes;
    });
  }

private:
  WindowWalker walker;
  int64_t groupFeatures, size, pixelBytes, imageBytes, positions, numRows;
};
} // namespace

static FailureOr<Patches> getPatches(OptionalLoc loc, const Tensor &images,
                                     const PlacedWindow &window,
                                     int64_t groupFeatures) {
  FailureOr<WindowWalker> walker =
      WindowWalker::get(loc, images.getDims().drop_front().drop_back(), window);
  if (failed(walker))
    return failure();
  return Patches(*walker, images, groupFeatures);
}

/// Whether the patch matrix is the images themselves.
static bool isPointwise(const PlacedWindow &window) {
  return llvm::all_of(window.dims, [](const WindowDim &dim) {
    return dim.size == 1 && dim.stride == 1 && dim.inputDilation == 1 &&
           dim.padLow == 0 && dim.padHigh == 0;
  });
}

/// Convolves where each output feature has one input feature, for which matrix
/// products would be too thin. `filter` has its output features last.
static LogicalResult convolveByFeature(OptionalLoc loc, const Tensor &images,
                                       const Tensor &filter,
                                       const PlacedWindow &window,
                                       Tensor &result) {
  // Repeat each input feature for each output feature that it has.
  int64_t features = result.getDim(-1);
  View view = View::of(images.getDims());
  Dims dims = view.dims;
  dims.back() = features;
  view.dims.push_back(features / images.getDim(-1));
  view.strides.push_back(0);
  MaybeTensor repeated =
      withShape(loc, readView(loc, images, view), Shape(dims));
  if (failed(repeated))
    return failure();
  FailureOr<Patches> patches = getPatches(loc, *repeated, window, features);
  if (failed(patches))
    return failure();

  MultiplyAddLoop multiplyAdd = getMultiplyAddLoop(result.getDType());
  size_t bytes = features * getElementSize(result.getDType());
  // Padding is multiplied too, since a weight may be infinite or NaN.
  Tensor zeros = Tensor::zeros(result.getDType(), features);
  const char *in = repeated->getBytes(), *padding = zeros.getBytes();
  char *out = result.getMutableBytes();
  for (int64_t row = 0; row < patches->getNumRows(); ++row, out += bytes) {
    const char *weights = filter.getBytes();
    std::memset(out, 0, bytes);
    patches->forEachElement(row, 1, 0, [&](int64_t offset) {
      multiplyAdd(offset < 0 ? padding : in + offset, weights, out, features);
      weights += bytes;
    });
  }
  return success();
}

/// `filter` has its output features first if `isOutputMajor`, or else last.
static LogicalResult convolveByProduct(OptionalLoc loc, const Tensor &images,
                                       const Tensor &filter, bool isOutputMajor,
                                       int64_t groups,
                                       const PlacedWindow &window,
                                       Tensor &result) {
  int64_t features = images.getDim(-1), outputs = result.getDim(-1);
  FailureOr<Patches> patches =
      getPatches(loc, images, window, features / groups);
  if (failed(patches))
    return failure();
  DType dtype = result.getDType();
  size_t size = getElementSize(dtype);
  int64_t rows = patches->getNumRows(), depth = patches->getNumColumns();
  bool isDirect = isPointwise(window);
  int64_t tileRows = isDirect ? rows : patches->getTileRows();
  Tensor tile = Tensor::allocate(dtype, {isDirect ? 0 : tileRows, depth});
  for (int64_t group = 0; group < groups; ++group) {
    int64_t first = group * (outputs / groups);
    MatrixRef weights =
        isOutputMajor
            ? MatrixRef{filter.getBytes() + first * depth * size, depth, true}
            : MatrixRef{filter.getBytes() + first * size, outputs};
    for (int64_t row = 0; row < rows; row += tileRows) {
      int64_t count = std::min(tileRows, rows - row);
      if (!isDirect)
        patches->read(images, row, count, group, tile.getMutableBytes());
      gemm(dtype, count, outputs / groups, depth,
           isDirect
               ? MatrixRef{images.getBytes() + group * depth * size, features}
               : MatrixRef{tile.getBytes(), depth},
           weights, result.getMutableBytes() + (row * outputs + first) * size,
           outputs);
    }
  }
  return success();
}

/// Turns `groups` parts of the batch into as many groups of features.
static MaybeTensor moveGroupsToFeatures(OptionalLoc loc, const Tensor &images,
                                        int64_t groups) {
  Dims dims(images.getDims());
  int64_t features = dims.back();
  dims.front() /= groups;
  dims.back() *= groups;
  Tensor split = images.reshape(
      {groups, images.getNumElements() / groups / features, features});
  return withShape(loc, transpose(loc, split, {1, 0, 2}), Shape(dims));
}

static LogicalResult verifyOperands(OptionalLoc loc, const Tensor &x,
                                    const Tensor &y) {
  return success(succeeded(verifySameDType(loc, x, y)) &&
                 getLoop(loc, Binary::Mul, getComputeDType(x.getDType())));
}

MaybeTensor kernels::convolve(OptionalLoc loc, const Tensor &input,
                              const Tensor &filter, const Convolution &conv) {
  FailureOr<Shape> shape =
      inferConvShape(loc, input.getShape(), filter.getShape(), conv);
  DType dtype = input.getDType();
  if (failed(shape) || failed(verifyOperands(loc, input, filter)) ||
      failed(AllocationLimit::check(loc, dtype, *shape)))
    return failure();
  if (input.getNumElements() == 0 || filter.getNumElements() == 0 ||
      shape->getNumElements() == 0)
    return Tensor::zeros(dtype, shape->getDims());
  PlacedWindow window =
      *placeFilter(loc, input.getShape(), filter.getShape(), conv);

  MaybeTensor images = arrange(loc, input, getImageOrder(conv.input));
  if (succeeded(images) && conv.batchGroups > 1)
    images = moveGroupsToFeatures(loc, *images, conv.batchGroups);
  if (failed(images))
    return failure();
  int64_t groups = images->getDim(-1) / filter.getDim(conv.filter.feature);
  if (filter.getDim(conv.filter.batch) % groups != 0)
    return emitOptionalError(loc, "cannot group both features and the batch");
  bool isByFeature = groups > 1 && groups == images->getDim(-1);
  bool isOutputMajor = conv.filter.batch == 0 && !isByFeature;
  MaybeTensor weights =
      arrange(loc, filter,
              (isOutputMajor ? getImageOrder : getFilterOrder)(conv.filter));
  Dims order = getImageOrder(conv.output);
  MaybeTensor result =
      allocateArranged(loc, dtype, *shape, order, /*zeroed=*/false);
  if (failed(weights) || failed(result) ||
      failed(isByFeature
                 ? convolveByFeature(loc, *images, *weights, window, *result)
                 : convolveByProduct(loc, *images, *weights, isOutputMajor,
                                     groups, window, *result)))
    return failure();
  return restore(loc, result, order, dtype);
}

MaybeTensor kernels::convolveDepthwise(OptionalLoc loc, const Tensor &input,
                                       const Tensor &filter,
                                       const Convolution &conv) {
  FailureOr<Shape> shape =
      inferDepthwiseConvShape(loc, input.getShape(), filter.getShape(), conv);
  if (failed(shape))
    return failure();
  MaybeTensor weights = transpose(loc, filter, getFilterOrder(conv.filter));
  if (failed(weights))
    return failure();
  // That is a grouped convolution with one input feature a group.
  Dims dims(weights->getDims().drop_back(2));
  Convolution grouped = conv;
  grouped.filter = Layout::of(std::string(dims.size(), 'S') + "IO");
  dims.append({1, (*shape)[conv.output.feature]});
  if (dims.back() == 0)
    return Tensor::zeros(input.getDType(), shape->getDims());
  return convolve(loc, input, weights->reshape(dims), grouped);
}

MaybeTensor kernels::convolveTransposed(OptionalLoc loc,
                                        ArrayRef<int64_t> inputSizes,
                                        const Tensor &filter,
                                        const Tensor &output,
                                        const Convolution &conv) {
  assert(conv.batchGroups == 1 && "batch groups have no transpose here");
  FailureOr<Shape> shape = inferTransposedConvShape(
      loc, inputSizes, filter.getShape(), output.getShape(), conv);
  if (failed(shape) || failed(verifyOperands(loc, output, filter)))
    return failure();
  Dims order = getImageOrder(conv.input);
  MaybeTensor result =
      allocateArranged(loc, output.getDType(), *shape, order, /*zeroed=*/true);
  if (failed(result) || result->getNumElements() == 0 ||
      output.getNumElements() == 0)
    return restore(loc, result, order, output.getDType());
  int64_t features = filter.getDim(conv.filter.feature);
  FailureOr<Patches> patches =
      getPatches(loc, *result,
                 *placeFilter(loc, *shape, filter.getShape(), conv), features);
  MaybeTensor weights = arrange(loc, filter, getFilterOrder(conv.filter));
  MaybeTensor source = arrange(loc, output, getImageOrder(conv.output));
  if (failed(patches) || failed(weights) || failed(source))
    return failure();

  DType dtype = result->getDType();
  size_t size = getElementSize(dtype);
  BinaryLoop add = getLoop(loc, Binary::Add, dtype);
  int64_t groups = result->getDim(-1) / features, outputs = source->getDim(-1);
  int64_t rows = patches->getNumRows(), depth = patches->getNumColumns();
  Tensor tile = Tensor::allocate(dtype, {patches->getTileRows(), depth});
  char *out = result->getMutableBytes();
  for (int64_t group = 0; group < groups; ++group) {
    int64_t first = group * (outputs / groups);
    for (int64_t row = 0; row < rows; row += tile.getDim(0)) {
      int64_t count = std::min(tile.getDim(0), rows - row);
      char *patch = tile.getMutableBytes();
      gemm(dtype, count, depth, outputs / groups,
           {source->getBytes() + (row * outputs + first) * size, outputs},
           {weights->getBytes() + first * size, outputs, true}, patch, depth);
      patches->forEachElement(row, count, group, [&](int64_t offset) {
        if (offset >= 0)
          add(out + offset, patch, out + offset, features, 0);
        patch += features * size;
      });
    }
  }
  return restore(loc, result, order, output.getDType());
}

MaybeTensor kernels::convolveForFilter(OptionalLoc loc, const Tensor &input,
                                       ArrayRef<int64_t> filterSizes,
                                       const Tensor &output,
                                       const Convolution &conv) {
  assert(conv.batchGroups == 1 && "batch groups have no gradient here");
  FailureOr<Shape> shape = getShapeFromSizes(loc, filterSizes);
  if (failed(shape) || failed(verifyOperands(loc, input, output)))
    return failure();
  FailureOr<Shape> forward =
      inferConvShape(loc, input.getShape(), *shape, conv);
  if (failed(forward) || failed(mergeShapes(loc, *forward, output.getShape())))
    return failure();
  Dims order = getFilterOrder(conv.filter);
  MaybeTensor result =
      allocateArranged(loc, input.getDType(), *shape, order, /*zeroed=*/true);
  if (failed(result) || input.getNumElements() == 0 ||
      output.getNumElements() == 0)
    return restore(loc, result, order, input.getDType());
  MaybeTensor images = arrange(loc, input, getImageOrder(conv.input));
  MaybeTensor source = arrange(loc, output, getImageOrder(conv.output));
  if (failed(images) || failed(source))
    return failure();
  int64_t features = result->getDim(-2), outputs = result->getDim(-1);
  FailureOr<Patches> patches =
      getPatches(loc, *images,
                 *placeFilter(loc, input.getShape(), *shape, conv), features);
  if (failed(patches))
    return failure();

  DType dtype = result->getDType();
  size_t size = getElementSize(dtype);
  int64_t groups = images->getDim(-1) / features;
  int64_t rows = patches->getNumRows(), depth = patches->getNumColumns();
  Tensor tile = Tensor::allocate(dtype, {patches->getTileRows(), depth});
  Tensor part = Tensor::allocate(dtype, result->getDims());
  for (int64_t row = 0; row < rows; row += tile.getDim(0)) {
    int64_t count = std::min(tile.getDim(0), rows - row);
    for (int64_t group = 0; group < groups; ++group) {
      int64_t first = group * (outputs / groups);
      patches->read(*images, row, count, group, tile.getMutableBytes());
      gemm(dtype, depth, outputs / groups, count,
           {tile.getBytes(), depth, true},
           {source->getBytes() + (row * outputs + first) * size, outputs},
           part.getMutableBytes() + first * size, outputs);
    }
    result = apply(loc, Binary::Add, result, part);
  }
  return restore(loc, result, order, input.getDType());
}

MaybeTensor kernels::extractPatches(OptionalLoc loc, const Tensor &images,
                                    const Window &window) {
  if (failed(verifyRank(loc, images.getShape(), window.dims.size() + 2,
                        "the images")))
    return failure();
  FailureOr<PlacedWindow> placed =
      placeWindow(loc, images.getDims().drop_front().drop_back(), window);
  if (failed(placed))
    return failure();
  FailureOr<Patches> patches =
      getPatches(loc, images, *placed, images.getDim(-1));
  if (failed(patches))
    return failure();
  Dims dims{images.getDim(0)};
  dims.append(placed->outputSizes);
  dims.push_back(patches->getNumColumns());
  MaybeTensor result = Tensor::allocate(loc, images.getDType(), Shape(dims));
  if (succeeded(result) && result->getNumElements() != 0)
    patches->read(images, 0, patches->getNumRows(), 0,
                  result->getMutableBytes());
  return result;
}
