//===- Products.cpp - Matrix products -------------------------------------===//

#include "utils/tensor/Products.h"

#include "utils/shape/Contraction.h"
#include "utils/tensor/Gemm.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Reduction.h"
#include "utils/tensor/Strided.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

MaybeTensor kernels::matMul(OptionalLoc loc, const Tensor &lhs,
                            const Tensor &rhs, bool transposeLhs,
                            bool transposeRhs) {
  DType dtype = getComputeDType(lhs.getDType());
  if (failed(verifySameDType(loc, lhs, rhs)) ||
      !getLoop(loc, Binary::Mul, dtype))
    return failure();
  MaybeTensor result = Tensor::allocate(
      loc, dtype,
      inferBatchMatMulShape(loc, lhs.getShape(), rhs.getShape(), transposeLhs,
                            transposeRhs));
  if (failed(result))
    return failure();
  if (lhs.getNumElements() == 0 || rhs.getNumElements() == 0)
    return Tensor::zeros(lhs.getDType(), result->getDims());
  MaybeTensor a = convert(loc, lhs, dtype), b = convert(loc, rhs, dtype);
  if (failed(a) || failed(b))
    return failure();

  int64_t m = result->getDim(-2), n = result->getDim(-1);
  int64_t k = lhs.getDim(transposeLhs ? -2 : -1);
  Dims batch(result->getDims().drop_back(2));
  // With one right matrix, the left ones are the rows of a single product.
  bool isSingle = rhs.getNumElements() == k * n && !transposeLhs;
  if (isSingle)
    m *= multiplyDims(batch);
  // Each matrix is a row of one element of these views.
  batch.push_back(1);
  auto viewMatrices = [&](const Tensor &matrices) {
    if (isSingle)
      return View::of({1});
    Dims dims(matrices.getDims().drop_back(2));
    dims.push_back(1);
    return View::of(dims).broadcast(batch);
  };
  View views[] = {viewMatrices(lhs), viewMatrices(rhs), viewMatrices(*result)};
  size_t size = getElementSize(dtype);
  forEachRow({&views[0], &views[1], &views[2]}, [&](const int64_t *at) {
    gemm(dtype, m, n, k,
         {a->getBytes() + at[0] * m * k * size, lhs.getDim(-1), transposeLhs},
         {b->getBytes() + at[1] * k * n * size, rhs.getDim(-1), transposeRhs},
         result->getMutableBytes() + at[2] * m * n * size, n);
  });
  return convert(loc, result, lhs.getDType());
}

namespace {
/// An operand of a general product as a batch of matrices.
struct Matrices {
  Tensor tensor;
  /// Whether a row runs along the contracted axes.
  bool isContractedLast;
  Dims batchDims, contractedDims, freeDims;
};
} // namespace

static FailureOr<Matrices> toMatrices(OptionalLoc loc, const Tensor &x,
                                      const DotAxes &axes) {
  Dims free;
  for (int64_t axis = 0; axis < x.getRank(); ++axis)
    if (!llvm::is_contained(axes.batch, axis) &&
        !llvm::is_contained(axes.contracted, axis))
      free.push_back(axis);
  // Leave the innermost axis where it is, which often saves the copy.
  bool isContractedLast = llvm::is_contained(axes.contracted, x.getRank() - 1);
  Dims permutation = axes.batch;
  permutation.append(isContractedLast ? free : axes.contracted);
  permutation.append(isContractedLast ? axes.contracted : free);
  MaybeTensor moved = transpose(loc, x, permutation);
  if (failed(moved))
    return failure();
  auto getDims = [&](ArrayRef<int64_t> which) {
    Dims dims;
    for (int64_t axis : which)
      dims.push_back(x.getDim(axis));
    return dims;
  };
  Matrices result{*moved, isContractedLast, getDims(axes.batch),
                  getDims(axes.contracted), getDims(free)};
  Dims dims{multiplyDims(result.batchDims), multiplyDims(result.contractedDims),
            multiplyDims(result.freeDims)};
  if (isContractedLast)
    std::swap(dims[1], dims[2]);
  result.tensor = moved->reshape(dims);
  return result;
}

MaybeTensor kernels::dotGeneral(OptionalLoc loc, const Tensor &lhs,
                                const Tensor &rhs, const DotAxes &lhsAxes,
                                const DotAxes &rhsAxes) {
  FailureOr<Matrices> a = toMatrices(loc, lhs, lhsAxes);
  FailureOr<Matrices> b = toMatrices(loc, rhs, rhsAxes);
  if (failed(a) || failed(b) ||
      failed(mergeShapes(loc, a->batchDims, b->batchDims)) ||
      failed(mergeShapes(loc, a->contractedDims, b->contractedDims)))
    return failure();
  Dims dims = a->batchDims;
  dims.append(a->freeDims);
  dims.append(b->freeDims);
  return withShape(loc,
                   matMul(loc, a->tensor, b->tensor, !a->isContractedLast,
                          b->isContractedLast),
                   Shape(dims));
}

using LabeledTensor = Labeled<Tensor>;

/// Takes the diagonal of axes that share a label, drops the axes that
/// broadcast, and sums over those whose labels are not `needed`.
static FailureOr<LabeledTensor>
simplify(OptionalLoc loc, const LabeledTensor &x, ArrayRef<int64_t> needed) {
  View all = View::of(x.tensor.getDims()), view;
  Dims labels, summed;
  for (auto [axis, label] : llvm::enumerate(x.labels)) {
    if (label < 0 && all.dims[axis] == 1)
      continue;
    if (const int64_t *seen = llvm::find(labels, label); seen != labels.end()) {
      view.strides[seen - labels.begin()] += all.strides[axis];
      continue;
    }
    if (!llvm::is_contained(needed, label))
      summed.push_back(labels.size());
    labels.push_back(label);
    view.dims.push_back(all.dims[axis]);
    view.strides.push_back(all.strides[axis]);
  }
  MaybeTensor tensor = reduce(loc, Binary::Add, readView(loc, x.tensor, view),
                              summed, /*keepDims=*/false);
  if (failed(tensor))
    return failure();
  llvm::erase_if(labels, [&](int64_t label) {
    return !llvm::is_contained(needed, label);
  });
  return LabeledTensor{*tensor, labels};
}

/// Multiplies the two, and sums over the common labels that are not `needed`.
static FailureOr<LabeledTensor> contract(OptionalLoc loc,
                                         const LabeledTensor &lhs,
                                         const LabeledTensor &rhs,
                                         ArrayRef<int64_t> needed) {
  DotAxes lhsAxes, rhsAxes;
  Dims labels, free;
  for (int64_t label : lhs.labels) {
    if (!rhs.has(label)) {
      free.push_back(label);
      continue;
    }
    bool isBatch = llvm::is_contained(needed, label);
    Dims DotAxes::*kind = isBatch ? &DotAxes::batch : &DotAxes::contracted;
    (lhsAxes.*kind).push_back(lhs.getAxis(label));
    (rhsAxes.*kind).push_back(rhs.getAxis(label));
    if (isBatch)
      labels.push_back(label);
  }
  labels.append(free);
  for (int64_t label : rhs.labels)
    if (!lhs.has(label))
      labels.push_back(label);
  MaybeTensor tensor =
      dotGeneral(loc, lhs.tensor, rhs.tensor, lhsAxes, rhsAxes);
  if (failed(tensor))
    return failure();
  return LabeledTensor{*tensor, labels};
}

MaybeTensor kernels::einsum(OptionalLoc loc, StringRef equation,
                            ArrayRef<Tensor> inputs) {
  if (inputs.empty() || inputs.size() > 2)
    return emitOptionalError(loc, "einsum takes one or two operands");
  SmallVector<Shape> shapes;
  Dims ranks;
  for (const Tensor &input : inputs) {
    shapes.push_back(input.getShape());
    ranks.push_back(input.getRank());
  }
  FailureOr<Shape> shape = inferEinsumShape(loc, equation, shapes);
  if (failed(shape))
    return failure();
  EinsumEquation parsed = *EinsumEquation::parse(loc, equation, ranks);

  SmallVector<LabeledTensor> operands;
  for (size_t index = 0; index < inputs.size(); ++index) {
    Dims needed = parsed.output;
    if (inputs.size() == 2)
      needed.append(parsed.inputs[1 - index]);
    FailureOr<LabeledTensor> operand =
        simplify(loc, {inputs[index], parsed.inputs[index]}, needed);
    if (failed(operand))
      return failure();
    operands.push_back(*operand);
  }
  FailureOr<LabeledTensor> product =
      inputs.size() == 1
          ? operands[0]
          : contract(loc, operands[0], operands[1], parsed.output);
  if (failed(product))
    return failure();

  // Write each axis to where the output has its label, which may be twice.
  View all = View::of(shape->getDims()),
       to = View::of(product->tensor.getDims());
  View from = to;
  llvm::fill(to.strides, 0);
  for (auto [axis, label] : llvm::enumerate(parsed.output))
    if (product->has(label))
      to.strides[product->getAxis(label)] += all.strides[axis];
  bool isWhole = shape->getNumElements() == product->tensor.getNumElements();
  if (isWhole && to.strides == from.strides)
    return product->tensor.reshape(shape->getDims());
  MaybeTensor result = Tensor::allocate(loc, inputs[0].getDType(), shape);
  if (failed(result))
    return failure();
  if (!isWhole)
    std::fill_n(result->getMutableBytes(), result->getNumBytes(), 0);
  copyView(*result, to, product->tensor, from);
  return result;
}
