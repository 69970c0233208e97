//===- TensorList.cpp - The value of a tensor list ------------------------===//

#include "dialects/tf/evaluation/TensorList.h"

using namespace mlir;
using namespace mlir::TF::evaluation;

static size_t getDigit(int64_t index, int level, int bits) {
  return (index >> (level * bits)) % (1 << bits);
}

const Tensor *TensorList::lookup(int64_t index) const {
  const void *node = root.get();
  for (int level = kLevels; node && level-- > 0;)
    node = static_cast<const Node *>(node)
               ->children[getDigit(index, level, kBitsPerLevel)]
               .get();
  return static_cast<const Tensor *>(node);
}

void TensorList::store(int64_t index, std::shared_ptr<const Tensor> tensor) {
  std::shared_ptr<const void> *link = &root;
  for (int level = kLevels; level-- > 0;) {
    const auto *old = static_cast<const Node *>(link->get());
    auto copy = std::make_shared<Node>(old ? *old : Node());
    *link = copy;
    link = &copy->children[getDigit(index, level, kBitsPerLevel)];
  }
  *link = std::move(tensor);
}

SmallVector<Tensor> TensorList::getContents() const {
  SmallVector<Tensor> contents;
  for (int64_t index = 0; index < length; ++index)
    if (const Tensor *tensor = lookup(index))
      contents.push_back(*tensor);
  return contents;
}

LogicalResult TensorList::resize(Evaluation &e, int64_t newSize) {
  constexpr int64_t maxSize = 1 << 26;
  if (newSize < 0 || newSize > maxSize)
    return e.emitError("needs a list size in [0, ", maxSize, "], but got ",
                       newSize);
  for (int64_t index = newSize; index < length; ++index)
    if (lookup(index))
      store(index, nullptr);
  length = newSize;
  return success();
}

static LogicalResult verifyIndex(Evaluation &e, int64_t index, int64_t size) {
  if (index >= 0 && index < size)
    return success();
  return e.emitError("has index ", index, " for a list of size ", size);
}

LogicalResult TensorList::set(Evaluation &e, int64_t index,
                              const Tensor &tensor) {
  if (failed(verifyIndex(e, index, length)) ||
      failed(mergeShapes(e.getLoc(), elementShape, tensor.getShape())))
    return failure();
  store(index, std::make_shared<Tensor>(tensor));
  return success();
}

LogicalResult TensorList::scatter(Evaluation &e, ArrayRef<int64_t> indices,
                                  const Tensor &tensor) {
  FailureOr<SmallVector<Tensor>> rows = unpack(e.getLoc(), tensor, 0);
  if (failed(rows))
    return failure();
  if (rows->size() != indices.size())
    return e.emitError("needs one index for each row");
  for (auto [index, row] : llvm::zip_equal(indices, *rows))
    if ((index >= length && failed(resize(e, addDims(index, 1)))) ||
        failed(set(e, index, row)))
      return failure();
  return success();
}

LogicalResult TensorList::appendParts(Evaluation &e, const Tensor &tensor,
                                      ArrayRef<int64_t> lengths) {
  FailureOr<SmallVector<Tensor>> parts = splitV(e.getLoc(), tensor, lengths, 0);
  if (failed(parts))
    return failure();
  for (const Tensor &part : *parts)
    if (failed(resize(e, length + 1)) || failed(set(e, length - 1, part)))
      return failure();
  return success();
}

FailureOr<SmallVector<Tensor>> TensorList::get(Evaluation &e,
                                               ArrayRef<int64_t> indices,
                                               DType dtype,
                                               const Shape &hint) const {
  SmallVector<Tensor> tensors;
  std::optional<Tensor> zeros;
  for (int64_t index : indices) {
    if (failed(verifyIndex(e, index, length)))
      return failure();
    const Tensor *tensor = lookup(index);
    if (!tensor && !zeros) {
      FailureOr<Shape> shape = mergeShapes(e.getLoc(), elementShape, hint);
      for (int64_t other = 0;
           succeeded(shape) && !shape->isStatic() && other < length; ++other)
        if (const Tensor *element = lookup(other))
          shape = mergeShapes(e.getLoc(), *shape, element->getShape());
      if (failed(shape))
        return failure();
      if (!shape->isStatic())
        return e.emitError("reads an unset element of unknown shape ", *shape);
      if (failed(AllocationLimit::check(e.getLoc(), dtype, *shape)))
        return failure();
      zeros = Tensor::zeros(dtype, shape->getDims());
    }
    tensors.push_back(tensor ? *tensor : *zeros);
  }
  return tensors;
}

/// The empty tensor whose rows have the shape `row`.
static MaybeTensor getNoRows(Evaluation &e, DType dtype,
                             const FailureOr<Shape> &row) {
  if (failed(row))
    return failure();
  if (!row->isStatic())
    return e.emitError("has no element, and their shape ", *row, " is unknown");
  Dims dims{0};
  llvm::append_range(dims, row->getDims());
  return Tensor::zeros(dtype, dims);
}

MaybeTensor TensorList::stack(Evaluation &e, ArrayRef<int64_t> indices,
                              DType dtype, const Shape &hint) const {
  if (indices.empty())
    return getNoRows(e, dtype, mergeShapes(e.getLoc(), elementShape, hint));
  FailureOr<SmallVector<Tensor>> tensors = get(e, indices, dtype, hint);
  if (failed(tensors))
    return failure();
  return pack(e.getLoc(), *tensors, 0);
}

LogicalResult TensorList::concatenate(Evaluation &e, DType dtype,
                                      const Shape &hint) const {
  FailureOr<Shape> shape = mergeShapes(e.getLoc(), elementShape, hint);
  FailureOr<SmallVector<Tensor>> tensors =
      get(e, getFirstIndices(length), dtype, hint);
  if (failed(shape) || failed(tensors) ||
      failed(verifyMinRank(e.getLoc(), *shape, 1, "each element")))
    return failure();
  if (shape->hasRank())
    shape = Shape(shape->getDims().drop_front());
  if (failed(e.setResult(length == 0 ? getNoRows(e, dtype, shape)
                                     : concat(e.getLoc(), *tensors, 0))))
    return failure();
  Dims lengths;
  for (const Tensor &tensor : *tensors)
    lengths.push_back(tensor.getDim(0));
  return e.setResult(1, getVector(lengths));
}
