//===- Reduction.cpp - Reductions, scans and sorting ----------------------===//

#include "utils/tensor/Reduction.h"

#include "utils/shape/Indexing.h"
#include "utils/tensor/Indexing.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Strided.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

Tensor kernels::getIdentity(Binary op, DType dtype) {
  switch (op) {
  case Binary::Mul:
    return getScalar(1, dtype);
  case Binary::Max:
    return getScalar(dtype == DType::Bool ? 0 : -INFINITY, dtype);
  case Binary::Min:
    return getScalar(INFINITY, dtype);
  case Binary::And:
    return getScalar(isUnsigned(dtype) ? INFINITY : -1, dtype);
  default:
    return Tensor::zeros(dtype, {});
  }
}

namespace {
/// A tensor seen as three dimensions, of which an op works along the middle.
struct Split {
  int64_t outer, size, inner;

  Split(ArrayRef<int64_t> dims, int64_t axis, int64_t numAxes = 1)
      : outer(multiplyDims(dims.take_front(axis))),
        size(multiplyDims(dims.slice(axis, numAxes))),
        inner(multiplyDims(dims.drop_front(axis + numAxes))) {}
};
} // namespace

/// Folds the upper half of the rows onto the lower half until one is left,
/// which vectorizes and keeps rounding errors logarithmic.
static void reduceRows(BinaryLoop loop, const Tensor &x, Split split,
                       Tensor &result) {
  size_t rowBytes = split.inner * getElementSize(x.getDType());
  Tensor buffer =
      Tensor::allocate(x.getDType(), {(split.size + 1) / 2, split.inner});
  char *half = buffer.getMutableBytes(), *out = result.getMutableBytes();
  const char *in = x.getBytes();
  for (int64_t block = 0; block < split.outer; ++block) {
    const char *rows = in + block * split.size * rowBytes;
    for (int64_t count = split.size; count > 1; rows = half) {
      int64_t pairs = count / 2;
      count -= pairs;
      loop(rows, rows + count * rowBytes, half, pairs * split.inner, 0);
      if (count > pairs && rows != half)
        std::memcpy(half + pairs * rowBytes, rows + pairs * rowBytes, rowBytes);
    }
    std::memcpy(out + block * rowBytes, rows, rowBytes);
  }
}

MaybeTensor kernels::reduce(OptionalLoc loc, Binary op, const MaybeTensor &x,
                            ArrayRef<int64_t> axes, bool keepDims) {
  if (failed(x))
    return failure();
  FailureOr<Shape> shape = inferReduceShape(loc, x->getShape(), axes, keepDims);
  DType dtype = x->getDType(), computeDType = getComputeDType(dtype);
  if (failed(shape) || failed(AllocationLimit::check(loc, dtype, *shape)))
    return failure();
  if (x->getNumElements() == 0)
    return Tensor::splat(getIdentity(op, dtype), shape->getDims());
  if (x->getNumElements() == shape->getNumElements())
    return x->reshape(shape->getDims());

  // Gather the reduced axes where the last of them is.
  Dims reduced = *normalizeAxes(loc, axes, x->getRank()), permutation;
  for (int64_t axis = 0; axis < x->getRank(); ++axis) {
    if (axis == reduced.back())
      permutation.append(reduced);
    else if (!llvm::is_contained(reduced, axis))
      permutation.push_back(axis);
  }
  BinaryLoop loop = getLoop(loc, op, computeDType);
  MaybeTensor wide = convert(loc, transpose(loc, x, permutation), computeDType);
  if (!loop || failed(wide))
    return failure();
  Tensor result = Tensor::allocate(computeDType, shape->getDims());
  reduceRows(loop, *wide,
             Split(wide->getDims(), reduced.back() + 1 - reduced.size(),
                   reduced.size()),
             result);
  return convert(loc, result, dtype);
}

MaybeTensor kernels::mean(OptionalLoc loc, const MaybeTensor &x,
                          ArrayRef<int64_t> axes, bool keepDims) {
  if (failed(x))
    return failure();
  DType dtype = x->getDType();
  DType sumDType = isSigned(dtype) ? DType::I64 : getComputeDType(dtype);
  MaybeTensor sum =
      reduce(loc, Binary::Add, convert(loc, x, sumDType), axes, keepDims);
  if (failed(sum) || sum->getNumElements() == 0 ||
      (x->getNumElements() == 0 && !isFloat(dtype)))
    return convert(loc, sum, dtype);
  int64_t count = x->getNumElements() / sum->getNumElements();
  return convert(loc, apply(loc, Binary::Div, sum, count), dtype);
}

MaybeTensor kernels::scan(OptionalLoc loc, Binary op, const Tensor &x,
                          int64_t axis, bool exclusive, bool reverse) {
  FailureOr<int64_t> dim = normalizeAxis(loc, axis, x.getRank());
  if (failed(dim))
    return failure();
  if (x.getNumElements() == 0)
    return x;
  DType computeDType = getComputeDType(x.getDType());
  BinaryLoop loop = getLoop(loc, op, computeDType);
  MaybeTensor wide = convert(loc, x, computeDType);
  MaybeTensor result = Tensor::allocate(loc, computeDType, x.getShape());
  if (!loop || failed(wide) || failed(result))
    return failure();

  Split split(x.getDims(), *dim);
  size_t size = getElementSize(computeDType);
  int64_t rowBytes = split.inner * size, step = reverse ? -rowBytes : rowBytes;
  Tensor identity = getIdentity(op, computeDType);
  for (int64_t block = 0; block < split.outer; ++block) {
    int64_t first = block * split.size + (reverse ? split.size - 1 : 0);
    const char *in = wide->getBytes() + first * rowBytes;
    char *out = result->getMutableBytes() + first * rowBytes;
    if (exclusive)
      fillElements(out, identity.getBytes(), size, split.inner);
    else
      std::memcpy(out, in, rowBytes);
    for (int64_t row = 1; row < split.size; ++row)
      loop(out + (row - 1) * step, in + (row - exclusive) * step,
           out + row * step, split.inner, 0);
  }
  return convert(loc, result, x.getDType());
}

/// Integers that order as the elements of `x` do, with `nanKey` for NaN.
static MaybeTensor getOrderKeys(OptionalLoc loc, const Tensor &x,
                                int64_t nanKey) {
  if (isComplex(x.getDType()))
    return emitOptionalError(loc, "complex numbers have no order");
  if (!isFloat(x.getDType())) {
    MaybeTensor keys = convert(loc, x, DType::I64);
    if (x.getDType() != DType::U64)
      return keys;
    return apply(loc, Binary::Xor, keys, Tensor::scalar(INT64_MIN));
  }
  MaybeTensor values = convert(loc, x, DType::F64);
  if (failed(values))
    return failure();
  Tensor keys = Tensor::allocate(DType::I64, x.getDims());
  llvm::transform(
      values->getValues<double>(), keys.getMutableData<int64_t>(),
      [&](double value) {
        auto magnitude = std::bit_cast<int64_t>(std::abs(value));
        return std::isnan(value) ? nanKey : value < 0 ? -magnitude : magnitude;
      });
  return keys;
}

static MaybeTensor findExtreme(OptionalLoc loc, const Tensor &x, int64_t axis,
                               bool largest) {
  MaybeTensor result = Tensor::allocate(
      loc, DType::I64,
      inferReduceShape(loc, x.getShape(), {axis}, /*keepDims=*/false));
  if (failed(result))
    return failure();
  if (x.getDim(axis) == 0)
    return emitOptionalError(loc, "axis ", axis, " of ", x.getShape(),
                             " is empty");
  MaybeTensor keys = getOrderKeys(loc, x, largest ? INT64_MIN : INT64_MAX);
  if (failed(keys))
    return failure();
  Split split(x.getDims(), axis < 0 ? axis + x.getRank() : axis);
  const int64_t *in = keys->getData<int64_t>();
  int64_t *out = result->getMutableData<int64_t>();
  for (int64_t at = 0; at < result->getNumElements(); ++at) {
    const int64_t *line =
        in + at / split.inner * split.size * split.inner + at % split.inner;
    int64_t best = 0;
    for (int64_t index = 1; index < split.size; ++index) {
      int64_t key = line[index * split.inner],
              record = line[best * split.inner];
      if (largest ? key > record : key < record)
        best = index;
    }
    out[at] = best;
  }
  return result;
}

MaybeTensor kernels::argMax(OptionalLoc loc, const Tensor &x, int64_t axis) {
  return findExtreme(loc, x, axis, /*largest=*/true);
}

MaybeTensor kernels::argMin(OptionalLoc loc, const Tensor &x, int64_t axis) {
  return findExtreme(loc, x, axis, /*largest=*/false);
}

FailureOr<SmallVector<Tensor>> kernels::topK(OptionalLoc loc, const Tensor &x,
                                             int64_t k) {
  MaybeTensor indices =
      Tensor::allocate(loc, DType::I64, inferTopKShape(loc, x.getShape(), k));
  MaybeTensor keys = getOrderKeys(loc, x, INT64_MAX);
  if (failed(indices) || failed(keys))
    return failure();
  int64_t length = x.getDim(-1);
  for (int64_t row = 0; row * k < indices->getNumElements(); ++row) {
    const int64_t *line = keys->getData<int64_t>() + row * length;
    Dims order(length);
    std::iota(order.begin(), order.end(), int64_t(0));
    std::partial_sort(order.begin(), order.begin() + k, order.end(),
                      [&](int64_t a, int64_t b) {
                        return line[a] != line[b] ? line[a] > line[b] : a < b;
                      });
    std::copy_n(order.begin(), k, indices->getMutableData<int64_t>() + row * k);
  }
  MaybeTensor values = gather(loc, x, *indices, -1, x.getRank() - 1);
  if (failed(values))
    return failure();
  return SmallVector<Tensor>{*values, *indices};
}

MaybeTensor kernels::searchSorted(OptionalLoc loc, const Tensor &sorted,
                                  const Tensor &values, bool isAfterEqual) {
  if (failed(verifySameDType(loc, sorted, values)) ||
      failed(verifyRank(loc, sorted.getShape(), 2, "the sorted operand")))
    return failure();
  MaybeTensor result = Tensor::allocate(
      loc, DType::I64,
      mergeShapes(loc, values.getShape(), {sorted.getDim(0), kDynamic}));
  MaybeTensor rows = getOrderKeys(loc, sorted, INT64_MAX);
  MaybeTensor keys = getOrderKeys(loc, values, INT64_MAX);
  if (failed(result) || failed(rows) || failed(keys))
    return failure();
  int64_t length = sorted.getDim(1);
  for (auto [at, key] : llvm::enumerate(keys->getValues<int64_t>())) {
    ArrayRef<int64_t> row = rows->getValues<int64_t>().slice(
        at / values.getDim(1) * length, length);
    result->getMutableData<int64_t>()[at] =
        (isAfterEqual ? llvm::upper_bound(row, key)
                      : llvm::lower_bound(row, key)) -
        row.begin();
  }
  return result;
}
