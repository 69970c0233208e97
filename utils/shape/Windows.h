//===- Windows.h - Shapes of convolution and pooling ------------*- C++ -*-===//

#ifndef SLUICE_UTILS_SHAPE_WINDOWS_H
#define SLUICE_UTILS_SHAPE_WINDOWS_H

#include "utils/shape/Shape.h"

namespace mlir::sluice {

/// Which dimension of an image or a filter is which. For a filter, `batch` is
/// the output features and `feature` the input features.
struct Layout {
  int64_t batch = 0;
  int64_t feature = 0;
  Dims spatial;

  /// From letters such as "NHWC", "NCDHW", "HWIO" or "OHWI".
  static Layout of(StringRef letters);
  int64_t getRank() const { return spatial.size() + 2; }
  bool operator==(const Layout &) const = default;
};

enum class Padding { Valid, Same, Explicit };

/// How a window moves along one dimension.
struct WindowDim {
  /// A convolution takes this from its filter.
  int64_t size = 1;
  int64_t stride = 1;
  /// The distance between the window's elements.
  int64_t dilation = 1;
  /// Read only with explicit padding. May be negative.
  int64_t padLow = 0;
  int64_t padHigh = 0;
  /// The distance between the input's elements.
  int64_t inputDilation = 1;
};

struct Window {
  SmallVector<WindowDim, 4> dims;
  Padding padding = Padding::Valid;
  /// Whether a window far larger than its input gives an empty result, as in
  /// StableHLO, and not an error.
  bool mayExceedInput = false;
};

/// A window placed on an input.
struct PlacedWindow {
  /// With the padding made explicit; it is kDynamic where it depends on an
  /// unknown size.
  SmallVector<WindowDim, 4> dims;
  /// The number of positions along each dimension.
  Dims outputSizes;
};

/// Places `window` on dimensions of the given sizes, one for each of its own.
FailureOr<PlacedWindow> placeWindow(OptionalLoc loc, ArrayRef<int64_t> sizes,
                                    const Window &window);

/// Pooling, where `window` has an entry for every dimension of `input`.
FailureOr<Shape> inferPoolShape(OptionalLoc loc, const Shape &input,
                                const Window &window);

struct Convolution {
  Layout input, filter, output;
  /// An entry for each spatial dimension.
  Window window;
  /// kDynamic if it follows from the features of the input and the filter.
  int64_t featureGroups = kDynamic;
  int64_t batchGroups = 1;
};

/// Places `filter` on the spatial dimensions of `input`.
FailureOr<PlacedWindow> placeFilter(OptionalLoc loc, const Shape &input,
                                    const Shape &filter,
                                    const Convolution &conv);

/// Plain and grouped convolution.
FailureOr<Shape> inferConvShape(OptionalLoc loc, const Shape &input,
                                const Shape &filter, const Convolution &conv);

/// Depthwise convolution, whose filter has the input's features as its input
/// features and the multiplier as its output features.
FailureOr<Shape> inferDepthwiseConvShape(OptionalLoc loc, const Shape &input,
                                         const Shape &filter,
                                         const Convolution &conv);

/// The transpose of `conv`: the shape of the input, given as `inputSizes` in
/// full or for the spatial dimensions alone, that `conv` maps to `output`.
FailureOr<Shape> inferTransposedConvShape(OptionalLoc loc,
                                          const PartialInts &inputSizes,
                                          const Shape &filter,
                                          const Shape &output,
                                          const Convolution &conv);

/// NHWC `images` resized to `size`, a height and a width.
FailureOr<Shape> inferResizeShape(OptionalLoc loc, const Shape &images,
                                  const PartialInts &size);

} // namespace mlir::sluice

#endif // SLUICE_UTILS_SHAPE_WINDOWS_H
