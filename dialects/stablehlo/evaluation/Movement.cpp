//===- Movement.cpp - Evaluating ops that make and rearrange data ---------===//

#include "dialects/stablehlo/evaluation/Preconditions.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

template <typename OpTy>
static LogicalResult evaluateIota(OpTy op, Evaluation &e) {
  FailureOr<Shape> shape = getActualShape(op, e);
  if (failed(shape))
    return failure();
  return e.setResult(
      convert(e.getLoc(), makeIota(e.getLoc(), *shape, op.getIotaDimension()),
              e.getResultDType()));
}

template <typename OpTy>
static LogicalResult evaluateBroadcastInDim(OpTy op, Evaluation &e) {
  FailureOr<Shape> shape = getActualShape(op, e);
  if (failed(shape))
    return failure();
  Tensor x = e.getTensor(0);
  if (x.isSplat() || x.getNumElements() == 1)
    return e.setResult(Tensor::splat(x, shape->getDims()));
  View whole = View::of(x.getDims());
  View view{Dims(shape->getDims()), Dims(shape->getRank(), 0)};
  for (auto [from, to] : llvm::enumerate(op.getBroadcastDimensions()))
    view.strides[to] = whole.dims[from] == 1 ? 0 : whole.strides[from];
  return e.setResult(readView(e.getLoc(), x, view));
}

static LogicalResult setSlice(Operation *op, Evaluation &e,
                              ArrayRef<int64_t> starts,
                              ArrayRef<int64_t> strides) {
  FailureOr<Shape> shape = getActualShape(op, e);
  if (failed(shape))
    return failure();
  Tensor x = e.getTensor(0);
  View view = View::of(x.getDims());
  for (auto [dim, size] : llvm::enumerate(shape->getDims()))
    view.slice(dim, starts[dim], size, size > 1 ? strides[dim] : 1);
  return e.setResult(readView(e.getLoc(), x, view));
}

void stablehlo::attachMovementEvaluators(MLIRContext *context) {
  attachArithmetic<evaluateIota<IotaOp>>(context);
  attachArithmetic<evaluateIota<DynamicIotaOp>>(context);
  attachEvaluator(context, evaluateBroadcastInDim<BroadcastInDimOp>);
  attachEvaluator(context, evaluateBroadcastInDim<DynamicBroadcastInDimOp>);
  attachEvaluator(context, [](BroadcastOp op, Evaluation &e) {
    Dims dims(op.getBroadcastSizes());
    llvm::append_range(dims, e.getTensor(0).getDims());
    return e.setResult(broadcastTo(e.getLoc(), e.getTensor(0), dims));
  });
  attachEvaluator(context, [](ConcatenateOp op, Evaluation &e) {
    return e.setResult(
        concat(e.getLoc(), e.getTensors(op.getInputs()), op.getDimension()));
  });
  attachEvaluator<DynamicReshapeOp, ReshapeOp>(
      context, [](Operation *op, Evaluation &e) {
        return e.setResult(
            withShape(e.getLoc(), e.getTensor(0), getActualShape(op, e)));
      });
  attachEvaluator(context, [](TransposeOp op, Evaluation &e) {
    return e.setResult(
        transpose(e.getLoc(), e.getTensor(0), op.getPermutation()));
  });
  attachEvaluator(context, [](ReverseOp op, Evaluation &e) {
    return e.setResult(
        kernels::reverse(e.getLoc(), e.getTensor(0), op.getDimensions()));
  });
  attachEvaluator(context, [](SliceOp op, Evaluation &e) {
    return setSlice(op, e, op.getStartIndices(), op.getStrides());
  });
  attachEvaluator(context, [](RealDynamicSliceOp op, Evaluation &e) {
    return setSlice(op, e, e.getInts(1), e.getInts(3));
  });
  attachEvaluator(context, [](PadOp op, Evaluation &e) {
    return e.setResult(generalPad(
        e.getLoc(), e.getTensor(0), op.getEdgePaddingLow(),
        op.getEdgePaddingHigh(), op.getInteriorPadding(), e.getTensor(1)));
  });
  attachEvaluator(context, [](DynamicPadOp, Evaluation &e) {
    return e.setResult(generalPad(e.getLoc(), e.getTensor(0), e.getInts(2),
                                  e.getInts(3), e.getInts(4), e.getTensor(1)));
  });
  attachEvaluator(context, [](GetDimensionSizeOp op, Evaluation &e) {
    return e.setResult(
        Tensor::scalar<int32_t>(e.getTensor(0).getDim(op.getDimension())));
  });
}
