//===- Elementwise.cpp - Evaluating elementwise ops -----------------------===//

#include "dialects/tfl/evaluation/Support.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Normalization.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::TFL;
using namespace mlir::TFL::evaluation;

/// Attaches the unary or binary kernel `Kind`.
template <typename OpTy, auto Kind>
static void attachKernel(MLIRContext *context) {
  attach<OpTy>(context, [](Call call) {
    if constexpr (std::is_same_v<decltype(Kind), Unary>)
      return apply(call.loc, Kind, call[0]);
    else
      return apply(call.loc, Kind, call[0], call[1]);
  });
}

static MaybeTensor evaluateGelu(Call call) {
  auto times = [&](const MaybeTensor &lhs, const auto &rhs) {
    return apply(call.loc, Binary::Mul, lhs, rhs);
  };
  MaybeTensor input = call[0], gate = failure();
  if (call.boolAttr("approximate")) {
    MaybeTensor cubic = times(apply(call.loc, Binary::Pow, input, 3), 0.044715);
    gate = apply(call.loc, Unary::Tanh,
                 times(apply(call.loc, Binary::Add, input, cubic),
                       llvm::numbers::sqrt2 * llvm::numbers::inv_sqrtpi));
    gate = apply(call.loc, Binary::Add, gate, 1);
  } else {
    gate =
        apply(call.loc, Unary::Erfc, times(input, -llvm::numbers::inv_sqrt2));
  }
  return times(times(input, 0.5), gate);
}

static MaybeTensor evaluateSelect(Call call) {
  // A vector of conditions chooses among the rows.
  Tensor condition = call[0];
  Dims dims(condition.getDims());
  if (dims.size() == 1 && call[1].getRank() > 1)
    dims.resize(call[1].getRank(), 1);
  return select(call.loc, condition.reshape(dims), call[1], call[2]);
}

static MaybeTensor evaluateBucketize(Call call) {
  MaybeTensor values = convert(call.loc, call[0], DType::F64);
  MaybeTensor count = Tensor::zeros(DType::I32, call[0].getDims());
  for (auto bound :
       cast<BucketizeOp>(call.op).getBoundaries().getAsRange<FloatAttr>())
    count = apply(call.loc, Binary::Add, count,
                  call.asResult(apply(call.loc, Binary::GreaterEqual, values,
                                      bound.getValueAsDouble())));
  return count;
}

static void attachUnaryOps(MLIRContext *context) {
  attachKernel<AbsOp, Unary::Abs>(context);
  attachKernel<CeilOp, Unary::Ceil>(context);
  attachKernel<ComplexAbsOp, Unary::Abs>(context);
  attachKernel<CosOp, Unary::Cos>(context);
  attachKernel<EluOp, Unary::Elu>(context);
  attachKernel<ExpOp, Unary::Exp>(context);
  attachKernel<FloorOp, Unary::Floor>(context);
  attachKernel<ImagOp, Unary::Imag>(context);
  attachKernel<LogOp, Unary::Log>(context);
  attachKernel<LogicalNotOp, Unary::Not>(context);
  attachKernel<LogisticOp, Unary::Sigmoid>(context);
  attachKernel<NegOp, Unary::Neg>(context);
  attachKernel<RealOp, Unary::Real>(context);
  attachKernel<Relu6Op, Unary::Relu6>(context);
  attachKernel<ReluOp, Unary::Relu>(context);
  attachKernel<RoundOp, Unary::RoundHalfEven>(context);
  attachKernel<RsqrtOp, Unary::Rsqrt>(context);
  attachKernel<SignOp, Unary::Sign>(context);
  attachKernel<SinOp, Unary::Sin>(context);
  attachKernel<SqrtOp, Unary::Sqrt>(context);
  attachKernel<SquareOp, Unary::Square>(context);
  attachKernel<TanhOp, Unary::Tanh>(context);
}

static void attachBinaryOps(MLIRContext *context) {
  attachKernel<AddOp, Binary::Add>(context);
  attachKernel<Atan2Op, Binary::Atan2>(context);
  attachKernel<BitwiseXorOp, Binary::Xor>(context);
  attachKernel<DivOp, Binary::Div>(context);
  attachKernel<EqualOp, Binary::Equal>(context);
  attachKernel<FloorDivOp, Binary::FloorDiv>(context);
  attachKernel<FloorModOp, Binary::FloorMod>(context);
  attachKernel<GreaterEqualOp, Binary::GreaterEqual>(context);
  attachKernel<GreaterOp, Binary::Greater>(context);
  attachKernel<LessEqualOp, Binary::LessEqual>(context);
  attachKernel<LessOp, Binary::Less>(context);
  attachKernel<LogicalAndOp, Binary::And>(context);
  attachKernel<LogicalOrOp, Binary::Or>(context);
  attachKernel<MaximumOp, Binary::Max>(context);
  attachKernel<MinimumOp, Binary::Min>(context);
  attachKernel<MulOp, Binary::Mul>(context);
  attachKernel<NotEqualOp, Binary::NotEqual>(context);
  attachKernel<PowOp, Binary::TotalPow>(context);
  attachKernel<SquaredDifferenceOp, Binary::SquaredDifference>(context);
  attachKernel<SubOp, Binary::Sub>(context);
  attach<RightShiftOp>(context, [](Call call) {
    return apply(call.loc,
                 isSigned(call[0].getDType()) ? Binary::ShiftRightArithmetic
                                              : Binary::ShiftRightLogical,
                 call[0], call[1]);
  });
}

void evaluation::attachElementwise(MLIRContext *context) {
  attachUnaryOps(context);
  attachBinaryOps(context);
  attach<Relu0To1Op>(context,
                     [](Call call) { return call.clamp(call[0], 0, 1); });
  attach<Relu1Op>(context,
                  [](Call call) { return call.clamp(call[0], -1, 1); });
  attach<HardSwishOp>(context, [](Call call) {
    MaybeTensor gate =
        call.clamp(apply(call.loc, Binary::Add, call[0], 3), 0, 6);
    return apply(call.loc, Binary::Mul, call[0],
                 apply(call.loc, Binary::Div, gate, 6));
  });
  attachFunction<evaluateGelu, GeluOp>(context);
  attach<LeakyReluOp>(context, [](Call call) {
    return leakyRelu(call.loc, call[0], call.floatAttr("alpha"));
  });
  attach<PReluOp>(context, [](Call call) {
    return select(call.loc, apply(call.loc, Binary::Less, call[0], 0),
                  apply(call.loc, Binary::Mul, call[0], call[1]), call[0]);
  });
  attach<ZerosLikeOp>(context, [](Call call) {
    return Tensor::zeros(call[0].getDType(), call[0].getDims());
  });
  attach<CastOp, DequantizeOp, QuantizeOp>(
      context, [](Call call) { return call.asResult(call[0]); });
  attach<BitcastOp>(context, [](Call call) {
    return bitcast(call.loc, call[0], call.e.getResultDType());
  });
  attachFunction<evaluateBucketize, BucketizeOp>(context);
  attach<FakeQuantOp>(context, [](Call call) {
    return fakeQuantize(
        call.loc, call[0], getScalar(call.floatAttr("min"), DType::F32),
        getScalar(call.floatAttr("max"), DType::F32), call.intAttr("num_bits"),
        call.boolAttr("narrow_range"));
  });
  attach<AddNOp>(context, [](Call call) {
    MaybeTensor sum = call[0];
    for (unsigned index = 1; index < call.op->getNumOperands(); ++index)
      sum = apply(call.loc, Binary::Add, sum, call[index]);
    return sum;
  });
  attachFunction<evaluateSelect, SelectOp>(context);
  attach<SelectV2Op>(context, [](Call call) {
    return select(call.loc, call[0], call[1], call[2]);
  });
}
