//===- Layers.cpp - Evaluating the layers of neural networks --------------===//

#include "dialects/tfl/evaluation/Support.h"
#include "utils/tensor/Convolution.h"
#include "utils/tensor/Fourier.h"
#include "utils/tensor/Images.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Normalization.h"
#include "utils/tensor/Pooling.h"
#include "utils/tensor/Products.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::TFL;
using namespace mlir::TFL::evaluation;

static MaybeTensor evaluateFullyConnected(Call call) {
  Tensor input = call[0], filter = call[1];
  if (failed(verifyRank(call.loc, filter.getShape(), 2, "filter")))
    return failure();
  MaybeTensor rows = reshape(call.loc, input, {-1, filter.getDim(1)});
  if (failed(rows))
    return failure();
  MaybeTensor product = matMul(call.loc, *rows, filter, /*transposeLhs=*/false,
                               /*transposeRhs=*/true);
  if (call.has(2))
    product =
        apply(call.loc, Binary::Add, product, reshape(call.loc, call[2], -1));
  // Old models declare a vector for the result of a vector.
  if (input.getRank() == 0 ||
      !(call.boolAttr("keep_num_dims") ||
        Shape::of(call.op->getResult(0)).getRank() == 1))
    return product;
  Dims dims(input.getDims());
  dims.back() = filter.getDim(0);
  return reshape(call.loc, product,
                 call.boolAttr("keep_num_dims") ? dims : Dims{-1});
}

static MaybeTensor evaluateL2Normalization(Call call) {
  constexpr double minNorm = 1e-6;
  MaybeTensor squares =
      reduce(call.loc, Binary::Add, apply(call.loc, Unary::Square, call[0]), -1,
             /*keepDims=*/true);
  return apply(call.loc, Binary::Div, call[0],
               apply(call.loc, Binary::Max,
                     apply(call.loc, Unary::Sqrt, squares), minNorm));
}

/// The indices and the scores are padded with zeros to the requested count.
static MaybeTensors evaluateSuppression(Call call) {
  auto real = [&](unsigned index) {
    SmallVector<double> values = getDoubles(call[index]);
    return values.empty() ? 0.0f : float(values.front());
  };
  bool isSoft = isa<NonMaxSuppressionV5Op>(call.op);
  int64_t wanted = call.scalar(2);
  MaybeTensors picked =
      suppressNonMaxima(call.loc, call[0], call[1],
                        {wanted, real(3), real(4), isSoft ? real(5) : 0});
  if (failed(picked))
    return failure();
  int64_t count = picked->front().getNumElements();
  picked->truncate(isSoft ? 2 : 1);
  for (Tensor &list : *picked) {
    MaybeTensor padded = pad(call.loc, list, {0, wanted - count},
                             Tensor::zeros(list.getDType(), {}));
    if (failed(padded))
      return failure();
    list = *padded;
  }
  picked->push_back(Tensor::scalar<int32_t>(count));
  return picked;
}

void evaluation::attachLayers(MLIRContext *context) {
  attach<Conv2DOp, DepthwiseConv2DOp, Conv3DOp>(context, [](Call call) {
    return call.addBias(
        convolve(call.loc, call[0], call[1], getConvolution(call.op)), 2);
  });
  attach<TransposeConvOp, Conv3DTransposeOp>(context, [](Call call) {
    return call.addBias(convolveTransposed(call.loc, call.ints(0), call[1],
                                           call[2], getConvolution(call.op)),
                        3);
  });
  attachFunction<evaluateFullyConnected, FullyConnectedOp>(context);
  attach<BatchMatMulOp>(context, [](Call call) -> MaybeTensor {
    MaybeTensor lhs = call.asResult(call[0]), rhs = call.asResult(call[1]);
    if (failed(lhs) || failed(rhs))
      return failure();
    return matMul(call.loc, *lhs, *rhs, call.boolAttr("adj_x"),
                  call.boolAttr("adj_y"));
  });
  attach<AveragePool2DOp>(context, [](Call call) {
    return averagePool(call.loc, call[0], getPoolingWindow(call.op));
  });
  attach<MaxPool2DOp>(context, [](Call call) {
    return maxPool(call.loc, call[0], getPoolingWindow(call.op));
  });
  attach<L2Pool2DOp>(context, [](Call call) -> MaybeTensor {
    MaybeTensor squares = apply(call.loc, Unary::Square, call[0]);
    if (failed(squares))
      return failure();
    return apply(call.loc, Unary::Sqrt,
                 averagePool(call.loc, *squares, getPoolingWindow(call.op)));
  });
  attach<SoftmaxOp>(context, [](Call call) {
    return softmax(call.loc, apply(call.loc, Binary::Mul, call[0],
                                   call.floatAttr("beta")));
  });
  attach<LogSoftmaxOp>(context,
                       [](Call call) { return logSoftmax(call.loc, call[0]); });
  attachFunction<evaluateL2Normalization, L2NormalizationOp>(context);
  attach<LocalResponseNormalizationOp>(context, [](Call call) {
    return localResponseNorm(call.loc, call[0], call.intAttr("radius"),
                             call.floatAttr("bias"), call.floatAttr("alpha"),
                             call.floatAttr("beta"));
  });
  attach<ResizeBilinearOp, ResizeNearestNeighborOp>(context, [](Call call) {
    auto *resize =
        isa<ResizeBilinearOp>(call.op) ? resizeBilinear : resizeNearest;
    return resize(
        call.loc, call[0], call.ints(1),
        {call.boolAttr("align_corners"), call.boolAttr("half_pixel_centers")});
  });
  attach<RFFT2dOp>(context, [](Call call) {
    return call.asResult(realFourierTransform(call.loc, call[0], call.ints(1)));
  });
  attachFunction<evaluateSuppression, NonMaxSuppressionV4Op,
                 NonMaxSuppressionV5Op>(context);
}
