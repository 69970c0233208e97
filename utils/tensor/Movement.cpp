//===- Movement.cpp - Kernels that rearrange data -------------------------===//

#include "utils/tensor/Movement.h"

#include "utils/shape/Movement.h"
#include "utils/tensor/Strided.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

static View viewAll(const Tensor &x) { return View::of(x.getDims()); }

MaybeTensor kernels::withShape(OptionalLoc loc, const MaybeTensor &x,
                               const FailureOr<Shape> &shape) {
  if (failed(x) || failed(shape))
    return failure();
  if (!shape->isStatic() || shape->getNumElements() != x->getNumElements())
    return emitOptionalError(loc, "cannot reshape ", x->getShape(), " to ",
                             *shape);
  return x->reshape(shape->getDims());
}

MaybeTensor kernels::reshape(OptionalLoc loc, const MaybeTensor &x,
                             ArrayRef<int64_t> sizes) {
  if (failed(x))
    return failure();
  return withShape(loc, x, inferReshapeShape(loc, x->getShape(), sizes));
}

MaybeTensor kernels::transpose(OptionalLoc loc, const MaybeTensor &x,
                               ArrayRef<int64_t> permutation) {
  if (failed(x) || failed(inferTransposeShape(loc, x->getShape(), permutation)))
    return failure();
  Dims axes(permutation);
  for (int64_t &axis : axes)
    axis += axis < 0 ? x->getRank() : 0;
  return readView(loc, *x, viewAll(*x).permute(axes));
}

MaybeTensor kernels::broadcastTo(OptionalLoc loc, const MaybeTensor &x,
                                 ArrayRef<int64_t> sizes) {
  if (failed(x) || failed(inferBroadcastToShape(loc, x->getShape(), sizes)))
    return failure();
  return readView(loc, *x, viewAll(*x).broadcast(sizes));
}

MaybeTensor kernels::tile(OptionalLoc loc, const Tensor &x,
                          ArrayRef<int64_t> multiples) {
  FailureOr<Shape> shape = inferTileShape(loc, x.getShape(), multiples);
  if (failed(shape))
    return failure();
  View all = viewAll(x), view;
  for (size_t axis = 0; axis < multiples.size(); ++axis) {
    view.dims.append({multiples[axis], all.dims[axis]});
    view.strides.append({0, all.strides[axis]});
  }
  return withShape(loc, readView(loc, x, view), shape);
}

MaybeTensor kernels::reverse(OptionalLoc loc, const Tensor &x,
                             ArrayRef<int64_t> axes) {
  FailureOr<Dims> reversed = normalizeAxes(loc, axes, x.getRank());
  if (failed(reversed))
    return failure();
  if (reversed->size() != axes.size())
    return emitOptionalError(loc, "an axis is reversed twice");
  View view = viewAll(x);
  for (int64_t axis : *reversed)
    view.slice(axis, x.getDim(axis) - 1, x.getDim(axis), -1);
  return readView(loc, x, view);
}

MaybeTensor kernels::reverseSequence(OptionalLoc loc, const Tensor &x,
                                     ArrayRef<int64_t> lengths,
                                     int64_t sequenceAxis, int64_t batchAxis) {
  if (sequenceAxis == batchAxis || std::min(sequenceAxis, batchAxis) < 0 ||
      std::max(sequenceAxis, batchAxis) >= x.getRank())
    return emitOptionalError(loc, "expected two different axes of ",
                             x.getShape());
  if (int64_t(lengths.size()) != x.getDim(batchAxis))
    return emitOptionalError(loc, "expected one length for each sequence");
  MaybeTensor result = clone(loc, x);
  if (failed(result))
    return failure();
  for (auto [index, length] : llvm::enumerate(lengths)) {
    if (length < 0 || length > x.getDim(sequenceAxis))
      return emitOptionalError(loc, "length ", length, " is not in [0, ",
                               x.getDim(sequenceAxis), "]");
    View to = viewAll(x).slice(batchAxis, index, 1), from = to;
    copyView(*result, to.slice(sequenceAxis, 0, length), x,
             from.slice(sequenceAxis, length - 1, length, -1));
  }
  return result;
}

MaybeTensor kernels::concat(OptionalLoc loc, ArrayRef<Tensor> inputs,
                            int64_t axis) {
  if (inputs.empty())
    return emitOptionalError(loc, "there is nothing to concatenate");
  SmallVector<Shape> shapes;
  for (const Tensor &input : inputs) {
    if (failed(verifySameDType(loc, inputs.front(), input)))
      return failure();
    shapes.push_back(input.getShape());
  }
  MaybeTensor result = Tensor::allocate(loc, inputs.front().getDType(),
                                        inferConcatShape(loc, shapes, axis));
  if (failed(result))
    return failure();
  axis += axis < 0 ? result->getRank() : 0;
  int64_t start = 0;
  for (const Tensor &input : inputs) {
    copyView(*result, viewAll(*result).slice(axis, start, input.getDim(axis)),
             input, viewAll(input));
    start += input.getDim(axis);
  }
  return result;
}

MaybeTensor kernels::pack(OptionalLoc loc, ArrayRef<Tensor> inputs,
                          int64_t axis) {
  SmallVector<Tensor> expanded;
  for (const Tensor &input : inputs) {
    if (failed(mergeShapes(loc, inputs.front().getShape(), input.getShape())))
      return failure();
    MaybeTensor part = withShape(
        loc, input, inferExpandDimsShape(loc, input.getShape(), axis));
    if (failed(part))
      return failure();
    expanded.push_back(*part);
  }
  return concat(loc, expanded, axis);
}

FailureOr<SmallVector<Tensor>> kernels::splitV(OptionalLoc loc, const Tensor &x,
                                               ArrayRef<int64_t> sizes,
                                               int64_t axis) {
  FailureOr<SmallVector<Shape>> shapes =
      inferSplitVShapes(loc, x.getShape(), sizes, axis, sizes.size());
  if (failed(shapes))
    return failure();
  axis += axis < 0 ? x.getRank() : 0;
  SmallVector<Tensor> parts;
  int64_t start = 0;
  for (const Shape &shape : *shapes) {
    if (!shape.isStatic() || shape[axis] > x.getDim(axis) - start)
      return emitOptionalError(loc, "the split sizes exceed the dimension");
    MaybeTensor part =
        readView(loc, x, viewAll(x).slice(axis, start, shape[axis]));
    if (failed(part))
      return failure();
    parts.push_back(*part);
    start += shape[axis];
  }
  return parts;
}

FailureOr<SmallVector<Tensor>> kernels::split(OptionalLoc loc, const Tensor &x,
                                              int64_t axis, int64_t count) {
  FailureOr<Shape> shape = inferSplitShape(loc, x.getShape(), axis, count);
  if (failed(shape))
    return failure();
  return splitV(loc, x, Dims(count, shape->getDim(axis)), axis);
}

FailureOr<SmallVector<Tensor>> kernels::unpack(OptionalLoc loc, const Tensor &x,
                                               int64_t axis) {
  FailureOr<Shape> shape = inferUnpackShape(loc, x.getShape(), axis, kDynamic);
  if (failed(shape))
    return failure();
  FailureOr<SmallVector<Tensor>> parts =
      splitV(loc, x, Dims(x.getDim(axis), 1), axis);
  if (succeeded(parts))
    for (Tensor &part : *parts)
      part = part.reshape(shape->getDims());
  return parts;
}

static FailureOr<View> viewSlice(OptionalLoc loc, const Tensor &x,
                                 ArrayRef<int64_t> begin,
                                 ArrayRef<int64_t> sizes) {
  FailureOr<Shape> shape = inferSliceShape(loc, x.getShape(), begin, sizes);
  if (failed(shape))
    return failure();
  View view = viewAll(x);
  for (size_t axis = 0; axis < begin.size(); ++axis)
    view.slice(axis, begin[axis], (*shape)[axis]);
  return view;
}

static View viewSlice(const Tensor &x, const StridedSlice &slice) {
  View view = viewAll(x);
  for (auto [axis, range] : llvm::enumerate(slice.ranges))
    view.slice(axis, range.begin, range.size, range.stride);
  return view;
}

/// `x` with `update`, which has as many elements as `view`, written there.
static MaybeTensor updateView(OptionalLoc loc, const Tensor &x,
                              const FailureOr<View> &view,
                              const MaybeTensor &update) {
  if (failed(view) || failed(update) ||
      failed(verifySameDType(loc, x, *update)))
    return failure();
  MaybeTensor result = clone(loc, x);
  if (succeeded(result))
    copyView(*result, *view, *update, View::of(view->dims));
  return result;
}

MaybeTensor kernels::slice(OptionalLoc loc, const Tensor &x,
                           ArrayRef<int64_t> begin, ArrayRef<int64_t> sizes) {
  FailureOr<View> view = viewSlice(loc, x, begin, sizes);
  if (failed(view))
    return failure();
  return readView(loc, x, *view);
}

MaybeTensor kernels::updateSlice(OptionalLoc loc, const Tensor &x,
                                 const Tensor &update,
                                 ArrayRef<int64_t> begin) {
  return updateView(loc, x, viewSlice(loc, x, begin, update.getDims()), update);
}

MaybeTensor kernels::stridedSlice(OptionalLoc loc, const Tensor &x,
                                  const FailureOr<StridedSlice> &slice) {
  if (failed(slice))
    return failure();
  return withShape(loc, readView(loc, x, viewSlice(x, *slice)), slice->shape);
}

MaybeTensor kernels::updateStridedSlice(OptionalLoc loc, const Tensor &x,
                                        const Tensor &update,
                                        const FailureOr<StridedSlice> &slice) {
  if (failed(slice))
    return failure();
  return updateView(loc, x, viewSlice(x, *slice),
                    broadcastTo(loc, update, slice->shape.getDims()));
}

MaybeTensor kernels::generalPad(OptionalLoc loc, const Tensor &x,
                                ArrayRef<int64_t> low, ArrayRef<int64_t> high,
                                ArrayRef<int64_t> interior,
                                const Tensor &value) {
  if (failed(verifySameDType(loc, x, value)))
    return failure();
  if (value.getNumElements() != 1)
    return emitOptionalError(loc, "the padding value must be a scalar");
  MaybeTensor result = Tensor::allocate(
      loc, x.getDType(),
      inferGeneralPadShape(loc, x.getShape(), low, high, interior));
  if (failed(result))
    return failure();
  fillElements(result->getMutableBytes(), value.getBytes(),
               getElementSize(x.getDType()), result->getNumElements());
  View to = viewAll(*result), from = viewAll(x);
  for (int64_t axis = 0; axis < x.getRank(); ++axis) {
    // Negative padding cuts elements off.
    int64_t size = x.getDim(axis), step = size > 1 ? interior[axis] + 1 : 1;
    auto getCut = [&](int64_t amount) {
      return amount < 0 ? std::min((-amount - 1) / step + 1, size) : 0;
    };
    int64_t first = getCut(low[axis]);
    int64_t count = size - first - getCut(high[axis]);
    if (count <= 0)
      return result;
    from.slice(axis, first, count);
    to.slice(axis, low[axis] + first * step, count, step);
  }
  copyView(*result, to, x, from);
  return result;
}

/// Every other element of `values`, from `first` on.
static Dims takeAlternate(ArrayRef<int64_t> values, size_t first) {
  Dims result;
  for (size_t index = first; index < values.size(); index += 2)
    result.push_back(values[index]);
  return result;
}

MaybeTensor kernels::pad(OptionalLoc loc, const Tensor &x,
                         ArrayRef<int64_t> paddings, const Tensor &value) {
  FailureOr<Shape> shape = inferPadShape(loc, x.getShape(), paddings);
  if (failed(shape))
    return failure();
  if (*shape == x.getShape())
    return x;
  return generalPad(loc, x, takeAlternate(paddings, 0),
                    takeAlternate(paddings, 1), Dims(x.getRank(), 0), value);
}

MaybeTensor kernels::mirrorPad(OptionalLoc loc, const Tensor &x,
                               ArrayRef<int64_t> paddings, bool repeatsEdge) {
  MaybeTensor result = pad(loc, x, paddings, Tensor::zeros(x.getDType(), {}));
  if (failed(result))
    return failure();
  int64_t skip = repeatsEdge ? 0 : 1;
  for (int64_t axis = 0; axis < x.getRank(); ++axis) {
    int64_t low = paddings[2 * axis], high = paddings[2 * axis + 1];
    int64_t size = x.getDim(axis);
    if (std::max(low, high) > std::max<int64_t>(size - skip, 0))
      return emitOptionalError(loc, "dimension ", axis, " of ", x.getShape(),
                               " is too short to mirror");
    copyView(*result, viewAll(*result).slice(axis, 0, low), *result,
             viewAll(*result).slice(axis, 2 * low - 1 + skip, low, -1));
    copyView(*result, viewAll(*result).slice(axis, low + size, high), *result,
             viewAll(*result).slice(axis, low + size - 1 - skip, high, -1));
  }
  return result;
}

/// Reshapes `x` to `dims`, transposes that, and reshapes the outcome.
static MaybeTensor shuffle(OptionalLoc loc, const Tensor &x,
                           ArrayRef<int64_t> dims,
                           ArrayRef<int64_t> permutation, const Shape &shape) {
  return withShape(loc, readView(loc, x, View::of(dims).permute(permutation)),
                   shape);
}

MaybeTensor kernels::spaceToDepth(OptionalLoc loc, const Tensor &x,
                                  int64_t blockSize, bool channelsFirst) {
  FailureOr<Shape> shape =
      inferSpaceToDepthShape(loc, x.getShape(), blockSize, channelsFirst);
  if (failed(shape))
    return failure();
  const Shape &out = *shape;
  if (channelsFirst)
    return shuffle(loc, x,
                   {out[0], x.getDim(1), out[2], blockSize, out[3], blockSize},
                   {0, 3, 5, 1, 2, 4}, out);
  return shuffle(loc, x,
                 {out[0], out[1], blockSize, out[2], blockSize, x.getDim(3)},
                 {0, 1, 3, 2, 4, 5}, out);
}

MaybeTensor kernels::depthToSpace(OptionalLoc loc, const Tensor &x,
                                  int64_t blockSize, bool channelsFirst) {
  FailureOr<Shape> shape =
      inferDepthToSpaceShape(loc, x.getShape(), blockSize, channelsFirst);
  if (failed(shape))
    return failure();
  ArrayRef<int64_t> in = x.getDims();
  if (channelsFirst)
    return shuffle(loc, x,
                   {in[0], blockSize, blockSize, (*shape)[1], in[2], in[3]},
                   {0, 3, 4, 1, 5, 2}, *shape);
  return shuffle(loc, x,
                 {in[0], in[1], in[2], blockSize, blockSize, (*shape)[3]},
                 {0, 1, 3, 2, 4, 5}, *shape);
}

MaybeTensor kernels::spaceToBatch(OptionalLoc loc, const Tensor &x,
                                  ArrayRef<int64_t> block,
                                  ArrayRef<int64_t> paddings) {
  FailureOr<Shape> shape =
      inferSpaceToBatchShape(loc, x.getShape(), block, paddings);
  if (failed(shape))
    return failure();
  Dims allPaddings(2 * x.getRank(), 0);
  llvm::copy(paddings, allPaddings.begin() + 2);
  MaybeTensor padded =
      pad(loc, x, allPaddings, Tensor::zeros(x.getDType(), {}));
  if (failed(padded))
    return failure();

  // [batch, size, block, ..., rest] becomes [block..., batch, size..., rest].
  int64_t count = block.size();
  Dims dims{x.getDim(0)}, permutation;
  for (int64_t index = 0; index < count; ++index) {
    dims.append({(*shape)[index + 1], block[index]});
    permutation.push_back(2 * index + 2);
  }
  dims.push_back(multiplyDims(x.getDims().drop_front(count + 1)));
  permutation.push_back(0);
  for (int64_t index = 0; index <= count; ++index)
    permutation.push_back(2 * index + 1);
  return shuffle(loc, *padded, dims, permutation, *shape);
}

MaybeTensor kernels::batchToSpace(OptionalLoc loc, const Tensor &x,
                                  ArrayRef<int64_t> block,
                                  ArrayRef<int64_t> crops) {
  FailureOr<Shape> shape =
      inferBatchToSpaceShape(loc, x.getShape(), block, crops);
  if (failed(shape) ||
      failed(AllocationLimit::check(loc, x.getDType(), *shape)))
    return failure();

  // [block..., batch, size..., rest] becomes [batch, size, block, ..., rest].
  int64_t count = block.size();
  Dims dims(block), permutation{count}, begin(x.getRank(), 0);
  dims.push_back((*shape)[0]);
  Shape uncropped = *shape;
  for (int64_t index = 0; index < count; ++index) {
    dims.push_back(x.getDim(index + 1));
    permutation.append({count + 1 + index, index});
    uncropped[index + 1] = x.getDim(index + 1) * block[index];
    begin[index + 1] = crops[2 * index];
  }
  dims.push_back(multiplyDims(x.getDims().drop_front(count + 1)));
  permutation.push_back(2 * count + 1);
  MaybeTensor whole = shuffle(loc, x, dims, permutation, uncropped);
  return failed(whole) ? whole : slice(loc, *whole, begin, shape->getDims());
}
