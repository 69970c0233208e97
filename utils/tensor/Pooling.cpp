//===- Pooling.cpp - Kernels over moving windows --------------------------===//

#include "utils/tensor/Pooling.h"

#include "utils/tensor/Reduction.h"
#include "utils/tensor/Strided.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

FailureOr<WindowWalker> WindowWalker::get(OptionalLoc loc,
                                          ArrayRef<int64_t> sizes,
                                          const PlacedWindow &window) {
  constexpr int64_t maxSize = 1 << 28;
  int64_t size = 1;
  for (const WindowDim &dim : window.dims)
    size = isKnown(dim.padLow) ? multiplyDims(size, dim.size) : kDynamic;
  if (!isKnown(size) || size > maxSize)
    return emitOptionalError(loc, "the window is above the limit of ", maxSize,
                             " elements");
  WindowWalker walker;
  walker.sizes.assign(sizes);
  walker.window = window;
  walker.places.resize(size);
  return walker;
}

ArrayRef<int64_t> WindowWalker::getPlaces(int64_t position) {
  if (places.empty())
    return places;
  // From the innermost dimension out, repeat the places found so far.
  int64_t *data = places.data(), count = 1, stride = 1;
  data[0] = 0;
  for (size_t axis = sizes.size(); axis-- > 0; stride *= sizes[axis]) {
    const WindowDim &dim = window.dims[axis];
    int64_t start =
        position % window.outputSizes[axis] * dim.stride - dim.padLow;
    position /= window.outputSizes[axis];
    for (int64_t element = dim.size; element-- > 0;) {
      int64_t index = start + element * dim.dilation;
      if (dim.inputDilation != 1)
        index = index % dim.inputDilation ? -1 : index / dim.inputDilation;
      bool isInside = index >= 0 && index < sizes[axis];
      for (int64_t inner = 0; inner < count; ++inner)
        data[element * count + inner] =
            isInside && data[inner] >= 0 ? data[inner] + index * stride : -1;
    }
    count *= dim.size;
  }
  return places;
}

/// Whether the window leaves this dimension as it is.
static bool isTrivial(const WindowDim &dim) {
  return dim.size == 1 && dim.stride == 1 && dim.inputDilation == 1 &&
         dim.padLow == 0 && dim.padHigh == 0;
}

MaybeTensor kernels::reduceWindow(OptionalLoc loc, Binary op, const Tensor &x,
                                  const Tensor &initial, const Window &window) {
  FailureOr<PlacedWindow> placed = placeWindow(loc, x.getDims(), window);
  if (failed(placed) || failed(verifySameDType(loc, x, initial)) ||
      failed(verifyRank(loc, initial.getShape(), 0, "the initial value")))
    return failure();
  DType dtype = getComputeDType(x.getDType());
  BinaryLoop loop = getLoop(loc, op, dtype);
  MaybeTensor input = convert(loc, x, dtype);
  MaybeTensor result = Tensor::allocate(loc, dtype, Shape(placed->outputSizes));
  if (!loop || failed(input) || failed(result))
    return failure();
  size_t size = getElementSize(dtype);
  char *out = result->getMutableBytes();
  fillElements(out, convert(loc, initial, dtype)->getBytes(), size,
               result->getNumElements());

  // The trailing dimensions that the window leaves alone form one vector.
  int64_t length = 1;
  while (!placed->dims.empty() && isTrivial(placed->dims.back())) {
    placed->dims.pop_back();
    length *= placed->outputSizes.pop_back_val();
  }
  FailureOr<WindowWalker> walker = WindowWalker::get(
      loc, x.getDims().take_front(placed->dims.size()), *placed);
  if (failed(walker))
    return failure();
  const char *in = input->getBytes();
  for (int64_t position = 0; position * length < result->getNumElements();
       ++position, out += length * size)
    for (int64_t place : walker->getPlaces(position))
      if (place >= 0)
        loop(out, in + place * length * size, out, length, 0);
  return convert(loc, result, x.getDType());
}

MaybeTensor kernels::maxPool(OptionalLoc loc, const Tensor &x,
                             const Window &window) {
  return reduceWindow(loc, Binary::Max, x,
                      getIdentity(Binary::Max, x.getDType()), window);
}

MaybeTensor kernels::averagePool(OptionalLoc loc, const Tensor &x,
                                 const Window &window) {
  DType dtype = getComputeDType(x.getDType());
  MaybeTensor wide = convert(loc, x, dtype);
  if (failed(wide))
    return failure();
  Tensor zero = Tensor::zeros(dtype, {});
  MaybeTensor sums = reduceWindow(loc, Binary::Add, *wide, zero, window);
  if (failed(sums))
    return failure();
  Dims dims(x.getDims());
  for (auto [size, dim] : llvm::zip_equal(dims, window.dims))
    if (isTrivial(dim))
      size = 1;
  MaybeTensor counts = reduceWindow(
      loc, Binary::Add, Tensor::splat(getScalar(1, dtype), dims), zero, window);
  return convert(loc, apply(loc, Binary::Div, sums, counts), x.getDType());
}
