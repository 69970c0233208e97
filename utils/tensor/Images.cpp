//===- Images.cpp - Kernels on images -------------------------------------===//

#include "utils/tensor/Images.h"

#include "utils/shape/Windows.h"
#include "utils/tensor/Indexing.h"

#include <cmath>
#include <queue>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

static LogicalResult verifyResize(OptionalLoc loc, const Tensor &images,
                                  ArrayRef<int64_t> size) {
  FailureOr<Shape> shape = inferResizeShape(loc, images.getShape(), size);
  if (failed(shape) ||
      failed(AllocationLimit::check(loc, DType::F32, *shape)) ||
      failed(AllocationLimit::check(loc, DType::I64, size)))
    return failure();
  if (std::min({images.getDim(1), images.getDim(2), size[0], size[1]}) == 0)
    return emitOptionalError(loc, "cannot resize from or to an empty image");
  return success();
}

/// Single precision decides which pixels are taken, as in TensorFlow.
static float getScale(int64_t from, int64_t to, Sampling sampling) {
  return sampling.alignCorners && to > 1 ? float(from - 1) / float(to - 1)
                                         : float(from) / float(to);
}

MaybeTensor kernels::resizeNearest(OptionalLoc loc, const Tensor &images,
                                   ArrayRef<int64_t> size, Sampling sampling) {
  if (failed(verifyResize(loc, images, size)))
    return failure();
  MaybeTensor result = images;
  for (int64_t axis : {2, 1}) {
    int64_t from = images.getDim(axis), to = size[axis - 1];
    float scale = getScale(from, to, sampling);
    Dims indices;
    for (int64_t index = 0; index < to; ++index) {
      float at = (index + (sampling.halfPixelCenters ? 0.5f : 0)) * scale;
      indices.push_back(std::min<int64_t>(
          sampling.alignCorners ? std::round(at) : std::floor(at), from - 1));
    }
    result = gather(loc, *result, Tensor::get<int64_t>(to, indices), axis);
    if (failed(result))
      break;
  }
  return result;
}

MaybeTensor kernels::resizeBilinear(OptionalLoc loc, const Tensor &images,
                                    ArrayRef<int64_t> size, Sampling sampling) {
  if (failed(verifyResize(loc, images, size)))
    return failure();
  MaybeTensor result = convert(loc, images, DType::F32);
  for (int64_t axis : {2, 1}) {
    if (failed(result))
      break;
    int64_t from = images.getDim(axis), to = size[axis - 1];
    float scale = getScale(from, to, sampling);
    float shift = sampling.halfPixelCenters ? 0.5f : 0;
    Dims below, above;
    SmallVector<float> weights;
    for (int64_t index = 0; index < to; ++index) {
      float at = (index + shift) * scale - shift;
      below.push_back(std::clamp<int64_t>(std::floor(at), 0, from - 1));
      above.push_back(std::clamp<int64_t>(std::ceil(at), 0, from - 1));
      weights.push_back(at - std::floor(at));
    }
    Dims dims(4, 1);
    dims[axis] = to;
    MaybeTensor low =
        gather(loc, *result, Tensor::get<int64_t>(to, below), axis);
    MaybeTensor high =
        gather(loc, *result, Tensor::get<int64_t>(to, above), axis);
    result = apply(loc, Binary::Add, low,
                   apply(loc, Binary::Mul, apply(loc, Binary::Sub, high, low),
                         Tensor::get<float>(dims, weights)));
  }
  return result;
}

/// The intersection over the union of two boxes, each given by two corners.
static float getOverlap(const float *a, const float *b) {
  float areaOfA = 1, areaOfB = 1, shared = 1;
  for (int axis : {0, 1}) {
    auto [lowOfA, highOfA] = std::minmax(a[axis], a[axis + 2]);
    auto [lowOfB, highOfB] = std::minmax(b[axis], b[axis + 2]);
    areaOfA *= highOfA - lowOfA;
    areaOfB *= highOfB - lowOfB;
    shared *=
        std::max(std::min(highOfA, highOfB) - std::max(lowOfA, lowOfB), 0.0f);
  }
  return areaOfA > 0 && areaOfB > 0 ? shared / (areaOfA + areaOfB - shared) : 0;
}

namespace {
struct Candidate {
  float score;
  int32_t index;
  /// How many of the picked boxes the score accounts for.
  size_t numCompared = 0;

  bool operator<(const Candidate &other) const {
    return score != other.score ? score < other.score : index > other.index;
  }
};
} // namespace

FailureOr<SmallVector<Tensor>>
kernels::suppressNonMaxima(OptionalLoc loc, const Tensor &boxes,
                           const Tensor &scores, const Suppression &options) {
  if (failed(verifyRank(loc, scores.getShape(), 1, "the scores")) ||
      failed(mergeShapes(loc, boxes.getShape(), {scores.getDim(0), 4})))
    return failure();
  MaybeTensor corners = convert(loc, boxes, DType::F32);
  if (failed(corners))
    return failure();
  std::priority_queue<Candidate> queue;
  for (auto [index, score] : llvm::enumerate(getDoubles(scores)))
    if (score > options.scoreThreshold)
      queue.push({float(score), int32_t(index)});

  const float *data = corners->getData<float>();
  SmallVector<int32_t> picked;
  SmallVector<float> pickedScores;
  while (!queue.empty() && int64_t(picked.size()) < options.maxCount) {
    Candidate next = queue.top();
    queue.pop();
    float before = next.score;
    for (size_t other = picked.size(); other-- > next.numCompared;) {
      float overlap = getOverlap(data + 4 * int64_t(next.index),
                                 data + 4 * int64_t(picked[other]));
      if (options.softSigma > 0)
        next.score *= std::exp(-0.5f / options.softSigma * overlap * overlap);
      else if (overlap > options.overlapThreshold)
        next.score = -INFINITY;
    }
    next.numCompared = picked.size();
    if (next.score == before) {
      picked.push_back(next.index);
      pickedScores.push_back(next.score);
    } else if (next.score > options.scoreThreshold) {
      queue.push(next);
    }
  }
  int64_t count = picked.size();
  return SmallVector<Tensor>{Tensor::get<int32_t>(count, picked),
                             Tensor::get<float>(count, pickedScores)};
}
