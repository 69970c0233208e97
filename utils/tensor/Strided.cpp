//===- Strided.cpp - Strided views of tensors -----------------------------===//

#include "utils/tensor/Strided.h"

#include "llvm/Support/Parallel.h"

#include <cstring>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

/// The edge of the squares in which a matrix is transposed.
constexpr int64_t kTile = 64;

View View::of(ArrayRef<int64_t> dims) {
  View view{Dims(dims), Dims(dims.size(), 0)};
  if (llvm::is_contained(dims, 0))
    return view;
  int64_t stride = 1;
  for (size_t axis = dims.size(); axis-- > 0; stride *= dims[axis])
    view.strides[axis] = stride;
  return view;
}

View &View::slice(int64_t axis, int64_t start, int64_t size, int64_t step) {
  if (size > 0)
    offset += start * strides[axis];
  if (size > 1)
    strides[axis] *= step;
  dims[axis] = size;
  return *this;
}

View &View::permute(ArrayRef<int64_t> permutation) {
  View old = *this;
  for (size_t axis = 0; axis < permutation.size(); ++axis) {
    dims[axis] = old.dims[permutation[axis]];
    strides[axis] = old.strides[permutation[axis]];
  }
  return *this;
}

View &View::broadcast(ArrayRef<int64_t> newDims) {
  for (size_t axis = 0; axis < dims.size(); ++axis)
    if (dims[axis] == 1)
      strides[axis] = 0;
  strides.insert(strides.begin(), newDims.size() - dims.size(), 0);
  dims.assign(newDims);
  return *this;
}

void kernels::simplifyViews(ArrayRef<View *> views) {
  Dims dims = views.front()->dims;
  size_t kept = 0;
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    int64_t size = dims[axis];
    if (size == 1)
      continue;
    bool joins = kept > 0 && llvm::all_of(views, [&](View *view) {
                   return view->strides[kept - 1] == view->strides[axis] * size;
                 });
    if (joins)
      size *= dims[--kept];
    dims[kept] = size;
    for (View *view : views)
      view->strides[kept] = view->strides[axis];
    ++kept;
  }
  dims.truncate(kept);
  for (View *view : views) {
    view->dims = dims;
    view->strides.truncate(kept);
    if (kept == 0)
      view->dims = view->strides = {1};
  }
}

void kernels::forEachRow(ArrayRef<const View *> views,
                         function_ref<void(const int64_t *)> visit) {
  ArrayRef<int64_t> dims = views.front()->dims;
  if (llvm::is_contained(dims, 0))
    return;
  Dims offsets, index(dims.size(), 0);
  for (const View *view : views)
    offsets.push_back(view->offset);
  for (int64_t axis = 0; axis >= 0;) {
    visit(offsets.data());
    for (axis = int64_t(dims.size()) - 2; axis >= 0; --axis) {
      int64_t step = index[axis] + 1 < dims[axis] ? 1 : -index[axis];
      index[axis] += step;
      for (size_t view = 0; view < views.size(); ++view)
        offsets[view] += step * views[view]->strides[axis];
      if (step == 1)
        break;
    }
  }
}

void kernels::forEachPart(ArrayRef<View> views,
                          function_ref<void(MutableArrayRef<View>)> work) {
  // Less work than this is done before another thread has woken up.
  constexpr int64_t minElements = 1 << 16;
  int64_t rows = views.front().dims.front();
  int64_t parts = multiplyDims(views.front().dims) / minElements;
  int64_t step = llvm::divideCeil(rows, std::max<int64_t>(parts, 1));
  // A transposition must keep its tiles whole.
  if (llvm::any_of(views,
                   [](const View &view) { return view.strides[0] == 1; }))
    step = llvm::alignTo(step, kTile);
  auto workOnPart = [&](int64_t part) {
    SmallVector<View, 3> slices(views);
    for (View &slice : slices)
      slice.slice(0, part * step, std::min(step, rows - part * step));
    work(slices);
  };
  if (step >= rows)
    workOnPart(0);
  else
    llvm::parallelFor(0, llvm::divideCeil(rows, step), workOnPart);
}

namespace {
/// Two dimensions of a copy. Strides count bytes.
struct Plane {
  int64_t rows, columns;
  int64_t toRow, toColumn, fromRow, fromColumn;
};
} // namespace

/// Transposes a whole tile of 32-bit elements, as a converter does with each
/// weight. Rows that lie a power of two apart evict each other from the cache,
/// so they are gathered first.
static void transposeTile(char *to, const char *from, const Plane &plane) {
  using Quad = uint32_t __attribute__((vector_size(16)));
  Quad gathered[kTile][kTile / 4];
  for (int64_t column = 0; column < kTile; ++column)
    std::memcpy(gathered[column], from + column * plane.fromColumn, kTile * 4);
  for (int64_t row = 0; row < kTile; row += 4)
    for (int64_t column = 0; column < kTile; column += 4)
      for (int lane = 0; lane < 4; ++lane) {
        auto at = [&](int step) {
          return gathered[column + step][row / 4][lane];
        };
        Quad quad{at(0), at(1), at(2), at(3)};
        std::memcpy(to + (row + lane) * plane.toRow + column * 4, &quad,
                    sizeof(quad));
      }
}

/// Works tile by tile, so that a transposing copy uses each cache line whole.
template <size_t Size>
static void copyPlane(char *to, const char *from, Plane plane) {
  bool transposes = Size == 4 && plane.fromRow == 4 && plane.toColumn == 4;
  for (int64_t top = 0; top < plane.rows; top += kTile) {
    int64_t bottom = std::min(top + kTile, plane.rows);
    for (int64_t left = 0; left < plane.columns; left += kTile) {
      int64_t width = std::min(kTile, plane.columns - left);
      if (transposes && width == kTile && bottom == top + kTile) {
        transposeTile(to + top * plane.toRow + left * 4,
                      from + top * 4 + left * plane.fromColumn, plane);
        continue;
      }
      for (int64_t row = top; row < bottom; ++row) {
        char *out = to + row * plane.toRow + left * plane.toColumn;
        const char *in = from + row * plane.fromRow + left * plane.fromColumn;
        for (int64_t column = 0; column < width; ++column)
          std::memcpy(out + column * plane.toColumn,
                      in + column * plane.fromColumn, Size);
      }
    }
  }
}

void kernels::fillElements(char *target, const char *element, size_t size,
                           int64_t count) {
  if (count == 0)
    return;
  std::memcpy(target, element, size);
  for (size_t filled = size, total = size * count; filled < total; filled *= 2)
    std::memcpy(target + filled, target, std::min(filled, total - filled));
}

/// Copies elements of `size` bytes.
static void copyElements(char *out, View &to, const char *in, const View &from,
                         int64_t size) {
  int64_t length = to.dims.back(), step = from.strides.back();
  if (to.strides.back() == 1 && (step == 1 || (step == 0 && length > 8))) {
    forEachRow({&to, &from}, [&](const int64_t *at) {
      if (step == 0)
        fillElements(out + at[0] * size, in + at[1] * size, size, length);
      else
        std::memcpy(out + at[0] * size, in + at[1] * size, length * size);
    });
    return;
  }

  Plane plane{1, length, 0, to.strides.back() * size, 0, step * size};
  if (to.dims.size() > 1) {
    // Pair the target's innermost dimension with the source's.
    size_t axis = to.dims.size() - 2;
    for (size_t other = 0; other + 1 < to.dims.size(); ++other)
      if (from.strides[other] == 1)
        axis = other;
    plane.rows = std::exchange(to.dims[axis], 1);
    plane.toRow = to.strides[axis] * size;
    plane.fromRow = from.strides[axis] * size;
  }
  static constexpr void (*bySize[])(char *, const char *, Plane) = {
      copyPlane<1>, copyPlane<2>, copyPlane<4>, copyPlane<8>, copyPlane<16>};
  auto *copy = bySize[llvm::Log2_64(size)];
  forEachRow({&to, &from}, [&](const int64_t *at) {
    copy(out + at[0] * size, in + at[1] * size, plane);
  });
}

void kernels::copyView(Tensor &target, View to, const Tensor &source,
                       View from) {
  if (llvm::is_contained(to.dims, 0))
    return;
  if (source.isSplat())
    return copyView(target, to, source.getFirstElement(),
                    View().broadcast(to.dims));
  simplifyViews({&to, &from});
  forEachPart({to, from}, [&](MutableArrayRef<View> part) {
    copyElements(target.getMutableBytes(), part[0], source.getBytes(), part[1],
                 getElementSize(source.getDType()));
  });
}

FailureOr<Tensor> kernels::readView(OptionalLoc loc, const Tensor &source,
                                    View view) {
  int64_t numElements = multiplyDims(view.dims);
  if ((source.isSplat() || source.getNumElements() == 1) && numElements >= 0)
    return Tensor::splat(source, view.dims);
  if (numElements == source.getNumElements()) {
    View simple = view;
    simplifyViews(&simple);
    if (simple.strides == Dims{1})
      return source.reshape(view.dims);
  }
  FailureOr<Tensor> result =
      Tensor::allocate(loc, source.getDType(), Shape(view.dims));
  if (succeeded(result))
    copyView(*result, View::of(view.dims), source, view);
  return result;
}

FailureOr<Tensor> kernels::clone(OptionalLoc loc, const Tensor &source) {
  FailureOr<Tensor> result =
      Tensor::allocate(loc, source.getDType(), source.getShape());
  View all = View::of(source.getDims());
  if (succeeded(result))
    copyView(*result, all, source, all);
  return result;
}
