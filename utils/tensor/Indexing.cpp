//===- Indexing.cpp - Kernels that take or make indices -------------------===//

#include "utils/tensor/Indexing.h"

#include "utils/shape/Indexing.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Strided.h"
#include "llvm/ADT/StringMap.h"

#include <cstring>
#include <numeric>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

/// Turns each tuple of `indices` into the row-major number of its place in
/// `dims`.
static FailureOr<Dims> linearize(OptionalLoc loc, const Tensor &indices,
                                 ArrayRef<int64_t> dims, int64_t numTuples) {
  if (!isInteger(indices.getDType()))
    return emitOptionalError(loc, "indices must be integers");
  if (failed(AllocationLimit::check(loc, DType::I64, {numTuples})))
    return failure();
  Dims values = indices.getInts(), rows(numTuples, 0);
  const int64_t *index = values.begin();
  for (int64_t &row : rows) {
    for (int64_t size : dims) {
      if (*index < 0 || *index >= size)
        return emitOptionalError(loc, "index ", *index, " is not in [0, ", size,
                                 ")");
      row = row * size + *index++;
    }
  }
  return rows;
}

static size_t getSliceBytes(const Tensor &x, int64_t firstAxis) {
  return multiplyDims(x.getDims().drop_front(firstAxis)) *
         getElementSize(x.getDType());
}

/// Copies the `rows` of `from`, of `size` bytes each, and returns their end.
static char *copyRows(char *to, const char *from, ArrayRef<int64_t> rows,
                      size_t size) {
  for (int64_t row : rows)
    to = std::copy_n(from + row * size, size, to);
  return to;
}

MaybeTensor kernels::gather(OptionalLoc loc, const Tensor &params,
                            const Tensor &indices, int64_t axis,
                            int64_t batchDims) {
  MaybeTensor result =
      Tensor::allocate(loc, params.getDType(),
                       inferGatherShape(loc, params.getShape(),
                                        indices.getShape(), axis, batchDims));
  if (failed(result) || result->getNumElements() == 0)
    return result;
  axis += axis < 0 ? params.getRank() : 0;
  batchDims += batchDims < 0 ? indices.getRank() : 0;
  FailureOr<Dims> rows =
      linearize(loc, indices, params.getDim(axis), indices.getNumElements());
  if (failed(rows))
    return failure();

  int64_t batches = multiplyDims(params.getDims().take_front(batchDims));
  int64_t outer = multiplyDims(params.getDims().take_front(axis));
  int64_t perBatch = rows->size() / batches;
  char *out = result->getMutableBytes();
  size_t blockBytes = getSliceBytes(params, axis);
  size_t rowBytes = getSliceBytes(params, axis + 1);
  for (int64_t block = 0; block < outer; ++block)
    out = copyRows(
        out, params.getBytes() + block * blockBytes,
        ArrayRef(*rows).slice(block / (outer / batches) * perBatch, perBatch),
        rowBytes);
  return result;
}

MaybeTensor kernels::gatherNd(OptionalLoc loc, const Tensor &params,
                              const Tensor &indices) {
  MaybeTensor result = Tensor::allocate(
      loc, params.getDType(),
      inferGatherNdShape(loc, params.getShape(), indices.getShape()));
  if (failed(result))
    return failure();
  int64_t depth = indices.getDim(-1);
  FailureOr<Dims> rows =
      linearize(loc, indices, params.getDims().take_front(depth),
                multiplyDims(indices.getDims().drop_back()));
  if (failed(rows))
    return failure();
  copyRows(result->getMutableBytes(), params.getBytes(), *rows,
           getSliceBytes(params, depth));
  return result;
}

/// Writes or combines row i of `updates` into row `rows[i]` of `target`, unless
/// that is negative. A row spans the dimensions of `target` from `depth` on.
static MaybeTensor scatterRows(OptionalLoc loc, const Tensor &target,
                               int64_t depth, ArrayRef<int64_t> rows,
                               const Tensor &updates,
                               std::optional<Binary> combiner) {
  if (failed(verifySameDType(loc, target, updates)))
    return failure();
  DType dtype = target.getDType();
  DType computeDType = combiner ? getComputeDType(dtype) : dtype;
  BinaryLoop loop = combiner ? getLoop(loc, *combiner, computeDType) : nullptr;
  MaybeTensor source = convert(loc, updates, computeDType);
  MaybeTensor result = convert(loc, target, computeDType);
  if ((combiner && !loop) || failed(source) || failed(result) ||
      failed(result = clone(loc, *result)))
    return failure();

  size_t size = getSliceBytes(*result, depth);
  int64_t count = size / getElementSize(computeDType);
  const char *in = source->getBytes();
  for (int64_t row : rows) {
    if (row >= 0) {
      char *out = result->getMutableBytes() + row * size;
      if (loop)
        loop(out, in, out, count, 8 * getElementSize(dtype));
      else
        std::memcpy(out, in, size);
    }
    in += size;
  }
  return convert(loc, result, dtype);
}

MaybeTensor kernels::scatterNd(OptionalLoc loc, const Tensor &target,
                               const Tensor &indices, const Tensor &updates,
                               std::optional<Binary> combiner) {
  if (failed(inferScatterNdShape(loc, target.getShape(), indices.getShape(),
                                 updates.getShape())))
    return failure();
  int64_t depth = indices.getDim(-1);
  int64_t numTuples = multiplyDims(indices.getDims().drop_back());
  if (indices.getRank() == 1 &&
      updates.getDims() != target.getDims().drop_front(depth))
    std::swap(depth, numTuples);
  FailureOr<Dims> rows =
      linearize(loc, indices, target.getDims().take_front(depth), numTuples);
  if (failed(rows))
    return failure();
  return scatterRows(loc, target, depth, *rows, updates, combiner);
}

MaybeTensor kernels::reduceSegments(OptionalLoc loc, Binary op,
                                    const Tensor &data,
                                    const Tensor &segmentIds,
                                    int64_t numSegments,
                                    const Tensor &initial) {
  FailureOr<Shape> shape = inferSegmentShape(
      loc, data.getShape(), segmentIds.getShape(), numSegments);
  if (failed(shape) ||
      failed(AllocationLimit::check(loc, data.getDType(), *shape)))
    return failure();
  Dims rows = segmentIds.getInts();
  for (int64_t row : rows)
    if (row >= numSegments)
      return emitOptionalError(loc, "segment id ", row, " is not below ",
                               numSegments);
  return scatterRows(loc, Tensor::splat(initial, shape->getDims()), 1, rows,
                     data, op);
}

MaybeTensor kernels::oneHot(OptionalLoc loc, const Tensor &indices,
                            int64_t depth, int64_t axis, const Tensor &on,
                            const Tensor &off) {
  if (failed(verifySameDType(loc, on, off)) ||
      failed(verifyRank(loc, on.getShape(), 0, "the on value")) ||
      failed(verifyRank(loc, off.getShape(), 0, "the off value")))
    return failure();
  MaybeTensor result =
      Tensor::allocate(loc, on.getDType(),
                       inferOneHotShape(loc, indices.getShape(), depth, axis));
  if (failed(result))
    return failure();
  size_t size = getElementSize(on.getDType());
  char *out = result->getMutableBytes();
  fillElements(out, off.getBytes(), size, result->getNumElements());
  int64_t inner =
      axis == -1 ? 1 : multiplyDims(indices.getDims().drop_front(axis));
  for (auto [at, index] : llvm::enumerate(indices.getInts()))
    if (index >= 0 && index < depth)
      std::memcpy(out + ((at / inner * depth + index) * inner + at % inner) *
                            size,
                  on.getBytes(), size);
  return result;
}

MaybeTensor kernels::where(OptionalLoc loc, const Tensor &x) {
  MaybeTensor mask = apply(loc, Binary::NotEqual, x, 0);
  if (failed(mask))
    return failure();
  ArrayRef<bool> flags = mask->getValues<bool>();
  MaybeTensor result = Tensor::allocate(
      loc, DType::I64, Shape{llvm::count(flags, true), x.getRank()});
  if (failed(result))
    return failure();
  View view = View::of(x.getDims());
  int64_t *out = result->getMutableData<int64_t>();
  for (auto [at, flag] : llvm::enumerate(flags))
    for (int64_t axis = 0; flag && axis < x.getRank(); ++axis)
      *out++ = at / view.strides[axis] % view.dims[axis];
  return result;
}

FailureOr<SmallVector<Tensor>> kernels::unique(OptionalLoc loc,
                                               const Tensor &x) {
  if (failed(verifyRank(loc, x.getShape(), 1, "the operand")))
    return failure();
  // Adding zero makes the two zeros one. NaN equals nothing, itself included.
  MaybeTensor keys = isFloat(x.getDType()) ? apply(loc, Binary::Add, x, 0) : x;
  MaybeTensor isNan = apply(loc, Binary::NotEqual, x, x);
  if (failed(keys) || failed(isNan))
    return failure();
  size_t size = getElementSize(x.getDType());
  llvm::StringMap<int64_t> seen;
  Dims firsts, places;
  for (int64_t at = 0; at < x.getNumElements(); ++at) {
    StringRef key = x.getDType() == DType::String
                        ? x.getData<StringRef>()[at]
                        : StringRef(keys->getBytes() + at * size, size);
    int64_t place = firsts.size();
    if (!isNan->getData<bool>()[at])
      place = seen.try_emplace(key, place).first->second;
    if (place == int64_t(firsts.size()))
      firsts.push_back(at);
    places.push_back(place);
  }
  Tensor values = Tensor::allocate(x.getDType(), firsts.size());
  copyRows(values.getMutableBytes(), x.getBytes(), firsts, size);
  return SmallVector<Tensor>{values, Tensor::get<int64_t>(x.getDims(), places)};
}

MaybeTensor kernels::iota(OptionalLoc loc, DType dtype, ArrayRef<int64_t> dims,
                          int64_t axis) {
  FailureOr<int64_t> dim = normalizeAxis(loc, axis, dims.size());
  if (failed(dim))
    return failure();
  Dims lineDims(dims.size(), 1);
  lineDims[*dim] = dims[*dim];
  MaybeTensor line = Tensor::allocate(loc, DType::I64, Shape(lineDims));
  if (failed(line))
    return failure();
  int64_t *data = line->getMutableData<int64_t>();
  std::iota(data, data + line->getNumElements(), int64_t(0));
  return broadcastTo(loc, convert(loc, line, dtype), dims);
}

MaybeTensor kernels::range(OptionalLoc loc, const Tensor &start,
                           const Tensor &limit, const Tensor &delta) {
  DType dtype = start.getDType();
  for (const Tensor &bound : {start, limit, delta})
    if (bound.getNumElements() != 1 || bound.getDType() != dtype ||
        !(isInteger(dtype) || isFloat(dtype)))
      return emitOptionalError(loc, "a range needs three numbers of one type");
  FailureOr<Shape> shape =
      isInteger(dtype)
          ? inferRangeShape(loc, start.getInts()[0], limit.getInts()[0],
                            delta.getInts()[0])
          : inferFloatRangeShape(loc, getDoubles(start)[0],
                                 getDoubles(limit)[0], getDoubles(delta)[0],
                                 dtype != DType::F64);
  if (failed(shape))
    return failure();
  MaybeTensor offsets =
      apply(loc, Binary::Mul, iota(loc, dtype, shape->getDims(), 0),
            delta.reshape({}));
  return apply(loc, Binary::Add, offsets, start.reshape({}));
}
