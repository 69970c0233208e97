//===- Products.cpp - Evaluating products and Fourier transforms ----------===//

#include "dialects/stablehlo/evaluation/Preconditions.h"

#include "utils/tensor/Convolution.h"
#include "utils/tensor/Fourier.h"
#include "utils/tensor/Products.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

/// Multiplies the first two operands in the wider of their type and the
/// result's.
static LogicalResult
setProduct(Evaluation &e,
           function_ref<MaybeTensor(const Tensor &, const Tensor &)> multiply) {
  DType dtype = e.getResultDType();
  for (DType operand : {e.getTensor(0).getDType(), e.getTensor(1).getDType()})
    if (isFloat(operand) && !isComplex(dtype) &&
        (!isFloat(dtype) || getElementSize(operand) > getElementSize(dtype)))
      dtype = operand;
  if (dtype == DType::Bool)
    dtype = DType::I64;
  MaybeTensor lhs = convert(e.getLoc(), e.getTensor(0), dtype);
  MaybeTensor rhs = convert(e.getLoc(), e.getTensor(1), dtype);
  if (failed(lhs) || failed(rhs))
    return failure();
  return e.setResult(
      convert(e.getLoc(), multiply(*lhs, *rhs), e.getResultDType()));
}

static LogicalResult setConvolution(Evaluation &e,
                                    const FailureOr<Convolution> &conv,
                                    std::optional<ArrayRef<bool>> reversal) {
  if (failed(conv))
    return failure();
  return setProduct(e, [&](const Tensor &lhs, const Tensor &rhs) {
    MaybeTensor filter =
        kernels::reverse(e.getLoc(), rhs, getReversedDims(*conv, reversal));
    return failed(filter) ? filter : convolve(e.getLoc(), lhs, *filter, *conv);
  });
}

static LogicalResult evaluateConvolution(ConvolutionOp op, Evaluation &e) {
  return setConvolution(e, getConvolution(e.getLoc(), op),
                        op.getWindowReversal());
}

static LogicalResult evaluateDynamicConv(DynamicConvOp op, Evaluation &e) {
  return setConvolution(e, getConvolution(e.getLoc(), op, e.getInts(2)),
                        op.getWindowReversal());
}

static LogicalResult evaluateDot(DotOp, Evaluation &e) {
  return setProduct(e, [&](const Tensor &lhs, const Tensor &rhs) {
    return dotGeneral(e.getLoc(), lhs, rhs, {{}, {lhs.getRank() - 1}},
                      {{}, {0}});
  });
}

static LogicalResult evaluateDotGeneral(DotGeneralOp op, Evaluation &e) {
  DotDimensionNumbersAttr numbers = op.getDotDimensionNumbers();
  return setProduct(e, [&](const Tensor &lhs, const Tensor &rhs) {
    return dotGeneral(e.getLoc(), lhs, rhs,
                      {Dims(numbers.getLhsBatchingDimensions()),
                       Dims(numbers.getLhsContractingDimensions())},
                      {Dims(numbers.getRhsBatchingDimensions()),
                       Dims(numbers.getRhsContractingDimensions())});
  });
}

static LogicalResult evaluateUnaryEinsum(UnaryEinsumOp op, Evaluation &e) {
  return e.setResult(einsum(e.getLoc(), op.getEinsumConfig(), e.getTensor(0)));
}

static LogicalResult evaluateEinsum(EinsumOp op, Evaluation &e) {
  return setProduct(e, [&](const Tensor &lhs, const Tensor &rhs) {
    return einsum(e.getLoc(), op.getEinsumConfig(), {lhs, rhs});
  });
}

static LogicalResult evaluateFft(FftOp op, Evaluation &e) {
  Tensor x = e.getTensor(0);
  ArrayRef<int64_t> lengths = op.getFftLength();
  MaybeTensor result;
  if (op.getFftType() == FftType::RFFT)
    result = realFourierTransform(e.getLoc(), x, lengths);
  else if (op.getFftType() == FftType::IRFFT)
    result = inverseRealFourierTransform(e.getLoc(), x, lengths);
  else
    result = fourierTransform(e.getLoc(), x, lengths.size(),
                              op.getFftType() == FftType::IFFT);
  return e.setResult(convert(e.getLoc(), result, e.getResultDType()));
}

void stablehlo::attachProductEvaluators(MLIRContext *context) {
  attachArithmetic<evaluateConvolution>(context);
  attachArithmetic<evaluateDot>(context);
  attachArithmetic<evaluateDotGeneral>(context);
  attachArithmetic<evaluateDynamicConv>(context);
  attachArithmetic<evaluateEinsum>(context);
  attachArithmetic<evaluateUnaryEinsum>(context);
  attachArithmetic<evaluateFft>(context);
}
