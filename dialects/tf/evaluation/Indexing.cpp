//===- Indexing.cpp - Evaluators that take indices ------------------------===//

#include "utils/tensor/Indexing.h"
#include "dialects/tf/evaluation/Support.h"
#include "utils/tensor/Matrices.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

template <Binary... Combiner>
static LogicalResult tensorScatter(Operation *, Evaluation &e) {
  return e.setResult(scatterNd(e.getLoc(), e.getTensor(0), e.getTensor(1),
                               e.getTensor(2), Combiner...));
}

static LogicalResult evaluateScatterNd(Operation *, Evaluation &e) {
  Tensor updates = e.getTensor(1);
  MaybeTensor zeros = getZeros(e, updates.getDType(), e.getInts(2));
  if (failed(zeros))
    return failure();
  std::optional<Binary> combiner = Binary::Add;
  if (updates.getDType() == DType::String)
    combiner = std::nullopt;
  return e.setResult(
      scatterNd(e.getLoc(), *zeros, e.getTensor(0), updates, combiner));
}

static LogicalResult evaluateSparseToDense(Operation *, Evaluation &e) {
  OptionalLoc loc = e.getLoc();
  Tensor indices = e.getTensor(0);
  if (indices.getRank() < 2)
    indices = indices.reshape({indices.getNumElements(), 1});
  MaybeTensor dense = broadcastTo(loc, e.getTensor(3), e.getInts(1));
  MaybeTensor values = broadcastTo(loc, e.getTensor(2), indices.getDim(0));
  if (failed(dense) || failed(values))
    return failure();
  return e.setResult(scatterNd(loc, *dense, indices, *values));
}

/// `x` with its first `count` dimensions joined into one.
static Tensor flattenLeading(const Tensor &x, int64_t count) {
  Dims dims(x.getDims().drop_front(count));
  dims.insert(dims.begin(), multiplyDims(x.getDims().take_front(count)));
  return x.reshape(dims);
}

static LogicalResult verifyPrefix(Evaluation &e, const Tensor &indices,
                                  const Tensor &data) {
  return mergeShapes(e.getLoc(), indices.getShape(),
                     data.getDims().take_front(indices.getRank()));
}

static LogicalResult evaluateDynamicPartition(Operation *op, Evaluation &e) {
  Tensor data = e.getTensor(0), partitions = e.getTensor(1);
  if (failed(verifyPrefix(e, partitions, data)))
    return failure();
  SmallVector<Dims> rows(op->getNumResults());
  for (auto [row, partition] : llvm::enumerate(e.getInts(1))) {
    if (uint64_t(partition) >= rows.size())
      return e.emitError("has no partition ", partition);
    rows[partition].push_back(row);
  }
  data = flattenLeading(data, partitions.getRank());
  for (auto [index, part] : llvm::enumerate(rows))
    if (failed(
            e.setResult(index, gather(e.getLoc(), data, getVector(part), 0))))
      return failure();
  return success();
}

static LogicalResult evaluateDynamicStitch(Operation *op, Evaluation &e) {
  unsigned count = op->getNumOperands() / 2;
  Dims rows;
  SmallVector<Tensor> parts;
  for (unsigned index = 0; index < count; ++index) {
    Tensor indices = e.getTensor(index), data = e.getTensor(count + index);
    if (failed(verifyPrefix(e, indices, data)))
      return failure();
    rows.append(e.getInts(index));
    parts.push_back(flattenLeading(data, indices.getRank()));
  }
  MaybeTensor updates = concat(e.getLoc(), parts, 0);
  if (failed(updates))
    return failure();
  Dims dims(updates->getDims());
  dims[0] = rows.empty()
                ? 0
                : std::min<int64_t>(*llvm::max_element(rows), INT32_MAX) + 1;
  MaybeTensor zeros = getZeros(e, updates->getDType(), dims);
  if (failed(zeros))
    return failure();
  return e.setResult(scatterNd(e.getLoc(), *zeros,
                               getVector(rows).reshape({updates->getDim(0), 1}),
                               *updates));
}

static LogicalResult evaluateListDiff(Operation *, Evaluation &e) {
  Tensor x = e.getTensor(0), y = e.getTensor(1);
  MaybeTensor both = concat(e.getLoc(), {y, x}, 0);
  if (failed(both))
    return failure();
  FailureOr<SmallVector<Tensor>> distinct = unique(e.getLoc(), *both);
  if (failed(distinct))
    return failure();
  // The elements of `y` come first, and so have the lowest places.
  Dims places = (*distinct)[1].getInts(), kept;
  int64_t lastOfY = -1;
  for (auto [index, place] : llvm::enumerate(places)) {
    if (int64_t(index) < y.getDim(0))
      lastOfY = std::max(lastOfY, place);
    else if (place > lastOfY)
      kept.push_back(index - y.getDim(0));
  }
  if (failed(e.setResult(gather(e.getLoc(), x, getVector(kept), 0))))
    return failure();
  return setConverted(e, 1, getVector(kept));
}

static LogicalResult evaluateUnique(Operation *op, Evaluation &e) {
  FailureOr<SmallVector<Tensor>> results = unique(e.getLoc(), e.getTensor(0));
  if (failed(results) || failed(e.setResult((*results)[0])) ||
      failed(setConverted(e, 1, (*results)[1])))
    return failure();
  if (op->getNumResults() == 2)
    return success();
  Dims counts((*results)[0].getNumElements(), 0);
  for (int64_t place : (*results)[1].getInts())
    ++counts[place];
  return setConverted(e, 2, getVector(counts));
}

/// The band that operand `index` names; the first versions have no such
/// operand.
static FailureOr<Band> getBand(Operation *op, Evaluation &e, unsigned index) {
  if (op->getNumOperands() <= index)
    return Band();
  Dims bounds = e.getInts(index);
  if (bounds.empty() || bounds.size() > 2)
    return e.emitError("needs one or two diagonals in 'k'");
  bool isV3 = op->getName().getStringRef().ends_with("V3");
  StringRef align =
      getStringAttr(op, "align", isV3 ? "RIGHT_LEFT" : "LEFT_LEFT");
  return Band{bounds.front(), bounds.back(), align.starts_with("LEFT"),
              align.ends_with("LEFT")};
}

static Tensor getPadding(Operation *op, Evaluation &e) {
  return op->getNumOperands() > 1
             ? e.getTensor(op->getNumOperands() - 1)
             : Tensor::zeros(e.getTensor(0).getDType(), {});
}

static LogicalResult evaluateMatrixDiag(Operation *op, Evaluation &e) {
  FailureOr<Band> band = getBand(op, e, 1);
  if (failed(band))
    return failure();
  bool isSized = op->getNumOperands() > 1;
  return e.setResult(matrixDiag(e.getLoc(), e.getTensor(0), *band,
                                isSized ? e.getInt(2) : -1,
                                isSized ? e.getInt(3) : -1, getPadding(op, e)));
}

static LogicalResult evaluateDiag(Operation *op, Evaluation &e) {
  Tensor x = e.getTensor(0);
  Dims dims(x.getDims());
  llvm::append_range(dims, x.getDims());
  return e.setResult(
      reshape(e.getLoc(),
              matrixDiag(e.getLoc(), x.reshape(x.getNumElements()), Band(), -1,
                         -1, getPadding(op, e)),
              dims));
}

static LogicalResult evaluateDiagPart(Operation *op, Evaluation &e) {
  Tensor x = e.getTensor(0);
  ArrayRef<int64_t> dims = x.getDims().take_front(x.getRank() / 2);
  if (failed(
          mergeShapes(e.getLoc(), dims, x.getDims().drop_front(dims.size()))))
    return failure();
  int64_t size = multiplyDims(dims);
  return e.setResult(reshape(e.getLoc(),
                             matrixDiagPart(e.getLoc(), x.reshape({size, size}),
                                            Band(), getPadding(op, e)),
                             dims));
}

static void addDiagonals(Registrar add) {
  add({"Diag"}, evaluateDiag);
  add({"DiagPart"}, evaluateDiagPart);
  add({"MatrixDiag", "MatrixDiagV2", "MatrixDiagV3"}, evaluateMatrixDiag);
  add({"MatrixDiagPart", "MatrixDiagPartV2", "MatrixDiagPartV3"},
      [](Operation *op, Evaluation &e) {
        FailureOr<Band> band = getBand(op, e, 1);
        if (failed(band))
          return failure();
        return e.setResult(matrixDiagPart(e.getLoc(), e.getTensor(0), *band,
                                          getPadding(op, e)));
      });
  add({"MatrixSetDiag", "MatrixSetDiagV2", "MatrixSetDiagV3"},
      [](Operation *op, Evaluation &e) {
        FailureOr<Band> band = getBand(op, e, 2);
        if (failed(band))
          return failure();
        return e.setResult(
            matrixSetDiag(e.getLoc(), e.getTensor(0), e.getTensor(1), *band));
      });
  add({"MatrixBandPart"}, [](Operation *, Evaluation &e) {
    return e.setResult(
        matrixBandPart(e.getLoc(), e.getTensor(0), e.getInt(1), e.getInt(2)));
  });
}

void evaluation::addIndexing(Registrar add) {
  addDiagonals(add);
  add({"DynamicPartition"}, evaluateDynamicPartition);
  add({"DynamicStitch", "ParallelDynamicStitch"}, evaluateDynamicStitch);
  add({"ListDiff"}, evaluateListDiff);
  add({"ScatterNd"}, evaluateScatterNd);
  add({"SparseToDense"}, evaluateSparseToDense);
  add({"TensorScatterAdd"}, tensorScatter<Binary::Add>);
  add({"TensorScatterMax"}, tensorScatter<Binary::Max>);
  add({"TensorScatterMin"}, tensorScatter<Binary::Min>);
  add({"TensorScatterSub"}, tensorScatter<Binary::Sub>);
  add({"TensorScatterUpdate"}, tensorScatter<>);
  add({"Unique", "UniqueWithCounts"}, evaluateUnique);
  add({"Gather", "GatherV2"}, [](Operation *op, Evaluation &e) {
    return e.setResult(gather(e.getLoc(), e.getTensor(0), e.getTensor(1),
                              op->getNumOperands() > 2 ? e.getInt(2) : 0,
                              getIntAttr(op, "batch_dims")));
  });
  add({"GatherNd"}, [](Operation *, Evaluation &e) {
    return e.setResult(gatherNd(e.getLoc(), e.getTensor(0), e.getTensor(1)));
  });
  add({"InplaceUpdate"}, [](Operation *, Evaluation &e) {
    Tensor rows = e.getTensor(1);
    return e.setResult(scatterNd(e.getLoc(), e.getTensor(0),
                                 rows.reshape({rows.getNumElements(), 1}),
                                 e.getTensor(2)));
  });
  add({"OneHot"}, [](Operation *op, Evaluation &e) {
    return e.setResult(oneHot(e.getLoc(), e.getTensor(0), e.getInt(1),
                              getIntAttr(op, "axis", -1), e.getTensor(2),
                              e.getTensor(3)));
  });
  add({"Where"}, [](Operation *, Evaluation &e) {
    return e.setResult(where(e.getLoc(), e.getTensor(0)));
  });
}
