//===- Layout.cpp - Evaluating ops that move elements ---------------------===//

#include "dialects/tfl/evaluation/Support.h"
#include "utils/shape/Movement.h"
#include "utils/tensor/Indexing.h"
#include "utils/tensor/Matrices.h"
#include "utils/tensor/Movement.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::TFL;
using namespace mlir::TFL::evaluation;

static MaybeTensor toVector(Call call, const FailureOr<Shape> &shape) {
  if (failed(shape))
    return failure();
  return call.asResult(
      Tensor::get<int64_t>(shape->getRank(), shape->getDims()));
}

static void attachShapeOps(MLIRContext *context) {
  attach<ShapeOp>(context,
                  [](Call call) { return toVector(call, call[0].getShape()); });
  attach<RankOp>(context, [](Call call) {
    return call.asResult(Tensor::scalar(call[0].getRank()));
  });
  attach<BroadcastArgsOp>(context, [](Call call) {
    return toVector(call,
                    broadcastShapes(call.loc, call.ints(0), call.ints(1)));
  });
  attach<ReshapeOp>(context, [](Call call) {
    return reshape(call.loc, call[0], call.ints(1));
  });
  attach<SqueezeOp>(context, [](Call call) {
    return withShape(
        call.loc, call[0],
        inferSqueezeShape(call.loc, call[0].getShape(),
                          getSqueezedAxes(cast<SqueezeOp>(call.op))));
  });
  attach<ExpandDimsOp>(context, [](Call call) {
    return withShape(
        call.loc, call[0],
        inferExpandDimsShape(call.loc, call[0].getShape(), call.scalar(1)));
  });
  attach<TransposeOp>(context, [](Call call) {
    return transpose(call.loc, call[0], call.ints(1));
  });
  attach<BroadcastToOp>(context, [](Call call) {
    return broadcastTo(call.loc, call[0], call.ints(1));
  });
  attach<FillOp>(context, [](Call call) {
    return broadcastTo(call.loc, call[1], call.ints(0));
  });
  attach<RangeOp>(context, [](Call call) {
    return range(call.loc, call[0], call[1], call[2]);
  });
}

void evaluation::attachLayout(MLIRContext *context) {
  attachShapeOps(context);
  attach<ConcatenationOp>(context, [](Call call) {
    return concat(call.loc, call.allOperands(), call.intAttr("axis"));
  });
  attach<PackOp>(context, [](Call call) {
    return pack(call.loc, call.allOperands(), call.intAttr("axis"));
  });
  attach<UnpackOp>(context, [](Call call) {
    return unpack(call.loc, call[0], call.intAttr("axis"));
  });
  attach<SplitOp>(context, [](Call call) {
    return split(call.loc, call[1], call.scalar(0), call.op->getNumResults());
  });
  attach<SplitVOp>(context, [](Call call) {
    return splitV(call.loc, call[0], call.ints(1), call.scalar(2));
  });
  attach<PadOp, PadV2Op>(context, [](Call call) {
    return pad(call.loc, call[0], call.ints(1),
               isa<PadOp>(call.op) ? call.zeroLike(0) : call[2]);
  });
  attach<MirrorPadOp>(context, [](Call call) {
    return mirrorPad(call.loc, call[0], call.ints(1),
                     cast<MirrorPadOp>(call.op).getMode() ==
                         MirrorPaddingType::SYMMETRIC);
  });
  attach<DilateOp>(context, [](Call call) {
    Dims gaps = call.ints(1), none(gaps.size(), 0);
    for (int64_t &gap : gaps)
      --gap;
    return generalPad(call.loc, call[0], none, none, gaps, call[2]);
  });
  attach<TileOp>(
      context, [](Call call) { return tile(call.loc, call[0], call.ints(1)); });
  attach<ReverseV2Op>(context, [](Call call) {
    return kernels::reverse(call.loc, call[0], call.ints(1));
  });
  attach<ReverseSequenceOp>(context, [](Call call) {
    return reverseSequence(call.loc, call[0], call.ints(1),
                           call.intAttr("seq_dim"), call.intAttr("batch_dim"));
  });
  attach<SpaceToBatchNdOp>(context, [](Call call) {
    return spaceToBatch(call.loc, call[0], call.ints(1), call.ints(2));
  });
  attach<BatchToSpaceNdOp>(context, [](Call call) {
    return batchToSpace(call.loc, call[0], call.ints(1), call.ints(2));
  });
  attach<SpaceToDepthOp>(context, [](Call call) {
    return spaceToDepth(call.loc, call[0], call.intAttr("block_size"));
  });
  attach<DepthToSpaceOp>(context, [](Call call) {
    return depthToSpace(call.loc, call[0], call.intAttr("block_size"));
  });
  attach<MatrixDiagOp>(context, [](Call call) {
    return matrixDiag(call.loc, call[0], Band(), /*rows=*/-1, /*columns=*/-1,
                      call.zeroLike(0));
  });
  attach<MatrixSetDiagOp>(context, [](Call call) {
    return matrixSetDiag(call.loc, call[0], call[1], Band());
  });
}
