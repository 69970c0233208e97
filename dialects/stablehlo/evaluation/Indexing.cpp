//===- Indexing.cpp - Evaluating ops on slices at computed places ---------===//

#include "dialects/stablehlo/evaluation/Preconditions.h"

#include "utils/tensor/Indexing.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

/// The start that `indices` give for a slice of `sizes`, moved to fit.
static Dims getClampedStart(Evaluation &e, OperandRange indices,
                            ArrayRef<int64_t> sizes) {
  Dims start;
  Tensor x = e.getTensor(0);
  for (auto [index, size, limit] : llvm::zip(indices, sizes, x.getDims()))
    start.push_back(
        std::max<int64_t>(std::min(e.getInt(index), limit - size), 0));
  return start;
}

/// Calls `visit` with the view of each slice in the operand and in the list of
/// slices. A slice that does not fit is moved if `clamps`, and else left out.
static LogicalResult
forEachSlice(const SliceMap &map, ArrayRef<int64_t> operandDims,
             const Tensor &indices, ArrayRef<int64_t> listDims, bool clamps,
             function_ref<LogicalResult(const View &, const View &)> visit) {
  if (llvm::is_contained(listDims, 0) || llvm::is_contained(operandDims, 0))
    return success();
  View operand = View::of(operandDims), list = View::of(listDims);
  Dims kept = map.getKeptDims(operandDims.size());
  View inList{pick(listDims, map.windowDims),
              pick(list.strides, map.windowDims)};
  View inOperand{inList.dims, pick(operand.strides, kept)};
  Dims lastStarts = llvm::map_to_vector<6>(
      operandDims, [](int64_t size) { return size - 1; });
  for (auto [dim, size] : llvm::zip(kept, inList.dims))
    lastStarts[dim] -= size - 1;

  // How each counting dimension moves through the three tensors.
  Dims indexStrides = View::of(indices.getDims()).strides;
  indexStrides.push_back(0);
  Dims counting = map.getCountingDims(indices.getRank());
  Dims counts = pick(indices.getDims(), counting);
  Dims listSteps =
      pick(list.strides, getOtherDims(listDims.size(), map.windowDims));
  Dims operandSteps(indexStrides.size(), 0);
  for (auto [dim, indexDim] : llvm::zip(map.batchDims, map.indexBatchDims))
    operandSteps[indexDim] = operand.strides[dim];

  Dims values = indices.getInts(), position(counts.size(), 0);
  do {
    int64_t place = 0;
    inList.offset = inOperand.offset = 0;
    for (auto [index, dim, listStep] :
         llvm::zip(position, counting, listSteps)) {
      place += index * indexStrides[dim];
      inList.offset += index * listStep;
      inOperand.offset += index * operandSteps[dim];
    }
    bool fits = true;
    for (int64_t dim : map.indexedDims) {
      int64_t start = std::clamp<int64_t>(values[place], 0, lastStarts[dim]);
      fits &= start == values[place];
      inOperand.offset += start * operand.strides[dim];
      place += indexStrides[map.vectorDim];
    }
    if ((fits || clamps) && failed(visit(inOperand, inList)))
      return failure();
  } while (advance(position, counts));
  return success();
}

template <typename OpTy>
static LogicalResult evaluateGather(OpTy op, Evaluation &e) {
  Tensor x = e.getTensor(0);
  MaybeTensor result =
      Tensor::allocate(e.getLoc(), x.getDType(), getActualShape(op, e));
  if (failed(result))
    return failure();
  if (result->getNumElements() && !x.getNumElements())
    return e.emitError("cannot gather from an empty tensor");
  if (failed(forEachSlice(op.getDimensionNumbers(), x.getDims(), e.getTensor(1),
                          result->getDims(), /*clamps=*/true,
                          [&](const View &from, const View &to) {
                            copyView(*result, to, x, from);
                            return success();
                          })))
    return failure();
  return e.setResult(result);
}

static LogicalResult evaluateScatter(ScatterOp op, Evaluation &e) {
  if (failed(getActualShape(op, e)))
    return failure();
  Tensors results, updates = e.getTensors(op.getUpdates());
  for (auto [index, input] : llvm::enumerate(e.getTensors(op.getInputs()))) {
    MaybeTensor result = convert(e.getLoc(), input, e.getResultDType(index));
    if (failed(result) || failed(result = clone(e.getLoc(), *result)))
      return failure();
    results.push_back(*result);
  }
  auto update = [&](const View &inOperand, const View &inList) {
    Tensors arguments;
    for (const Tensor &result : results)
      arguments.push_back(*readView(e.getLoc(), result, inOperand));
    for (const Tensor &list : updates)
      arguments.push_back(*readView(e.getLoc(), list, inList));
    FailureOr<Tensors> slices =
        mapRegion(e, op.getUpdateComputation(), arguments);
    if (failed(slices))
      return failure();
    for (auto [result, slice] : llvm::zip(results, *slices))
      copyView(result, inOperand, slice, View::of(slice.getDims()));
    return success();
  };
  if (failed(forEachSlice(op.getScatterDimensionNumbers(),
                          results.front().getDims(),
                          e.getTensor(op.getScatterIndices()),
                          updates.front().getDims(), /*clamps=*/false, update)))
    return failure();
  return e.setResults(results);
}

void stablehlo::attachIndexingEvaluators(MLIRContext *context) {
  attachEvaluator(context, evaluateGather<GatherOp>);
  attachEvaluator(context, evaluateGather<DynamicGatherOp>);
  attachEvaluator(context, [](TorchIndexSelectOp op, Evaluation &e) {
    return e.setResult(kernels::gather(e.getLoc(), e.getTensor(0),
                                       e.getTensor(1), op.getDim(),
                                       op.getBatchDims()));
  });
  attachArithmetic<evaluateScatter>(context);
  attachEvaluator(context, [](DynamicSliceOp op, Evaluation &e) {
    ArrayRef<int64_t> sizes = op.getSliceSizes();
    return e.setResult(slice(e.getLoc(), e.getTensor(0),
                             getClampedStart(e, op.getStartIndices(), sizes),
                             sizes));
  });
  attachEvaluator(context, [](DynamicUpdateSliceOp op, Evaluation &e) {
    Tensor update = e.getTensor(1);
    return e.setResult(updateSlice(
        e.getLoc(), e.getTensor(0), update,
        getClampedStart(e, op.getStartIndices(), update.getDims())));
  });
}
