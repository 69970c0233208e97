//===- Products.cpp - Evaluators of linear maps ---------------------------===//

#include "utils/tensor/Products.h"
#include "dialects/tf/evaluation/Support.h"
#include "utils/tensor/Convolution.h"
#include "utils/tensor/Fourier.h"
#include "utils/tensor/Normalization.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

/// Applies the op's `fused_ops` to `x`, with the operands after the first two.
static MaybeTensor applyFusedOps(Operation *op, Evaluation &e, MaybeTensor x) {
  auto names = op->getAttrOfType<ArrayAttr>("fused_ops");
  if (!names)
    return x;
  OptionalLoc loc = e.getLoc();
  unsigned next = 2;
  for (Attribute attribute : names) {
    auto name = dyn_cast<StringAttr>(attribute);
    if (failed(x) || !name)
      break;
    int64_t axis = getChannelAxis(op, x->getRank());
    auto activation = llvm::StringSwitch<std::optional<Unary>>(name)
                          .Case("Elu", Unary::Elu)
                          .Case("Relu", Unary::Relu)
                          .Case("Relu6", Unary::Relu6)
                          .Case("Sigmoid", Unary::Sigmoid)
                          .Case("Tanh", Unary::Tanh)
                          .Default(std::nullopt);
    if (activation) {
      x = apply(loc, *activation, x);
    } else if (name == "LeakyRelu") {
      x = leakyRelu(loc, x, getFloatAttr(op, "leakyrelu_alpha", 0.2f));
    } else if (name == "BiasAdd") {
      x = apply(loc, Binary::Add, x,
                alignWithAxis(loc, e.getTensor(next++), *x, axis));
    } else if (name == "Add") {
      x = apply(loc, Binary::Add, x, e.getTensor(next++));
    } else if (name == "FusedBatchNorm") {
      x = batchNorm(loc, *x, e.getTensor(next), e.getTensor(next + 1),
                    e.getTensor(next + 2), e.getTensor(next + 3),
                    getFloatAttr(op, "epsilon", 1e-4f), axis);
      next += 4;
    } else {
      return e.emitUnsupported("the fused op " + name.getValue());
    }
  }
  return x;
}

static LogicalResult evaluateMatMul(Operation *op, Evaluation &e) {
  DType dtype = e.getResultDType();
  MaybeTensor operands[2];
  bool isTransposed[2];
  for (unsigned side : {0, 1}) {
    operands[side] = convert(e.getLoc(), e.getTensor(side), dtype);
    bool isAdjoint = getBoolAttr(op, side ? "adj_y" : "adj_x");
    if (isAdjoint && isComplex(dtype))
      operands[side] = apply(e.getLoc(), Unary::Conj, operands[side]);
    if (failed(operands[side]))
      return failure();
    isTransposed[side] =
        isAdjoint || getBoolAttr(op, side ? "transpose_b" : "transpose_a");
  }
  return e.setResult(
      applyFusedOps(op, e,
                    matMul(e.getLoc(), *operands[0], *operands[1],
                           isTransposed[0], isTransposed[1])));
}

template <auto Kernel>
static LogicalResult convolution(Operation *op, Evaluation &e) {
  FailureOr<Convolution> conv = getConvolution(e.getLoc(), op);
  if (failed(conv))
    return failure();
  return e.setResult(applyFusedOps(
      op, e, Kernel(e.getLoc(), e.getTensor(0), e.getTensor(1), *conv)));
}

/// The sizes of a depthwise filter as those of a grouped one.
static Dims getGroupedSizes(ArrayRef<int64_t> sizes) {
  if (sizes.size() != 4)
    return Dims(sizes);
  return {sizes[0], sizes[1], 1, multiplyDims(sizes[2], sizes[3])};
}

template <bool IsDepthwise>
static LogicalResult inputGradient(Operation *op, Evaluation &e) {
  FailureOr<Convolution> conv = getConvolution(e.getLoc(), op);
  if (failed(conv))
    return failure();
  Tensor filter = e.getTensor(1);
  if (IsDepthwise)
    filter = filter.reshape(getGroupedSizes(filter.getDims()));
  return e.setResult(convolveTransposed(e.getLoc(), e.getInts(0), filter,
                                        e.getTensor(2), *conv));
}

template <bool IsDepthwise>
static LogicalResult filterGradient(Operation *op, Evaluation &e) {
  FailureOr<Convolution> conv = getConvolution(e.getLoc(), op);
  Dims sizes = e.getInts(1);
  if (failed(conv) || failed(getShapeFromSizes(e.getLoc(), sizes)))
    return failure();
  return e.setResult(
      reshape(e.getLoc(),
              convolveForFilter(e.getLoc(), e.getTensor(0),
                                IsDepthwise ? getGroupedSizes(sizes) : sizes,
                                e.getTensor(2), *conv),
              sizes));
}

template <int Rank, bool IsInverse>
static LogicalResult complexTransform(Operation *, Evaluation &e) {
  return e.setResult(
      fourierTransform(e.getLoc(), e.getTensor(0), Rank, IsInverse));
}

template <auto Kernel>
static LogicalResult realTransform(Operation *, Evaluation &e) {
  return setConverted(e, 0, Kernel(e.getLoc(), e.getTensor(0), e.getInts(1)));
}

void evaluation::addProducts(Registrar add) {
  add({"BatchMatMul", "BatchMatMulV2", "BatchMatMulV3", "MatMul",
       "SparseMatMul", "_FusedMatMul"},
      evaluateMatMul);
  add({"Einsum", "XlaEinsum"}, [](Operation *op, Evaluation &e) {
    return e.setResult(einsum(e.getLoc(), getStringAttr(op, "equation"),
                              e.getTensors(op->getOperands())));
  });
  add({"Conv2D", "Conv3D", "_FusedConv2D"}, convolution<convolve>);
  add({"DepthwiseConv2dNative", "_FusedDepthwiseConv2dNative"},
      convolution<convolveDepthwise>);
  add({"Conv2DBackpropInput", "Conv3DBackpropInputV2"},
      inputGradient</*IsDepthwise=*/false>);
  add({"Conv2DBackpropFilter", "Conv3DBackpropFilterV2"},
      filterGradient</*IsDepthwise=*/false>);
  add({"DepthwiseConv2dNativeBackpropInput"},
      inputGradient</*IsDepthwise=*/true>);
  add({"DepthwiseConv2dNativeBackpropFilter"},
      filterGradient</*IsDepthwise=*/true>);
  add({"FFT"}, complexTransform<1, /*IsInverse=*/false>);
  add({"FFT2D"}, complexTransform<2, /*IsInverse=*/false>);
  add({"FFT3D"}, complexTransform<3, /*IsInverse=*/false>);
  add({"IFFT"}, complexTransform<1, /*IsInverse=*/true>);
  add({"IFFT2D"}, complexTransform<2, /*IsInverse=*/true>);
  add({"IFFT3D"}, complexTransform<3, /*IsInverse=*/true>);
  add({"RFFT", "RFFT2D", "RFFT3D"}, realTransform<realFourierTransform>);
  add({"IRFFT", "IRFFT2D", "IRFFT3D"},
      realTransform<inverseRealFourierTransform>);
}
