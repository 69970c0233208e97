//===- Evaluators.cpp - The values of tfl ops -----------------------------===//
//
// Each evaluator decodes an op for a kernel of utils/tensor. They compute with
// real numbers and integers, to which Quantized.h reduces quantized values.
//
//===----------------------------------------------------------------------===//

#include "dialects/interfaces/Evaluation.h"
#include "dialects/interfaces/Runtime.h"
#include "dialects/interfaces/ShapeRules.h"
#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/ir/Builders.h"
#include "dialects/tfl/ir/Geometry.h"
#include "dialects/tfl/ir/Quantized.h"
#include "utils/shape/Movement.h"
#include "utils/tensor/Convolution.h"
#include "utils/tensor/Fourier.h"
#include "utils/tensor/Images.h"
#include "utils/tensor/Indexing.h"
#include "utils/tensor/Matrices.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Normalization.h"
#include "utils/tensor/Pooling.h"
#include "utils/tensor/Products.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::TFL;

namespace {
using Tensors = FailureOr<SmallVector<Tensor>>;

/// One execution of an op, with its operands by number.
struct Call {
  Tensor operator[](unsigned n) {
    return plain ? plain->operands[n] : evaluation.getTensor(n);
  }
  Dims ints(unsigned n) { return evaluation.getInts(n); }
  int64_t number(unsigned n) { return evaluation.getInt(n); }
  SmallVector<Tensor> all() {
    return plain ? plain->operands : evaluation.getTensors(op->getOperands());
  }
  bool has(unsigned n) { return !isAbsent(op->getOperand(n)); }
  int64_t integer(StringRef name) {
    auto value = op->getAttrOfType<IntegerAttr>(name);
    return value ? value.getInt() : 0;
  }
  double real(StringRef name) {
    auto value = op->getAttrOfType<FloatAttr>(name);
    return value ? value.getValueAsDouble() : 0;
  }
  bool flag(StringRef name) {
    auto value = op->getAttrOfType<BoolAttr>(name);
    return value && value.getValue();
  }
  Tensor zero(unsigned n) {
    DType dtype = (*this)[n].getDType();
    return plain ? getScalar(plain->zero, dtype) : Tensor::zeros(dtype, {});
  }
  MaybeTensor asResult(const MaybeTensor &x, unsigned n = 0) {
    return convert(loc, x,
                   plain && n == 0 ? plain->resultDType
                                   : evaluation.getResultDType(n));
  }
  /// `x` plus the optional operand `n`.
  MaybeTensor addBias(const MaybeTensor &x, unsigned n) {
    return has(n) ? apply(loc, Binary::Add, x, (*this)[n]) : x;
  }
  MaybeTensor clamp(const MaybeTensor &x, double low, double high) {
    return apply(loc, Binary::Min, apply(loc, Binary::Max, x, low), high);
  }
  MaybeTensor activate(const MaybeTensor &x);
  Tensors finish(const Tensors &results) { return results; }
  Tensors finish(const Tensor &result) { return finish(MaybeTensor(result)); }
  Tensors finish(MaybeTensor result) {
    if (failed(result = activate(result)))
      return failure();
    return SmallVector<Tensor>{*result};
  }

  Operation *op;
  Evaluation &evaluation;
  /// Set if the op has quantized values.
  const Substitution *plain = nullptr;
  OptionalLoc loc = evaluation.getLoc();
};
} // namespace

MaybeTensor Call::activate(const MaybeTensor &x) {
  if (!hasActivation(op) || (plain && !plain->isReal))
    return x;
  auto name = op->getAttrOfType<StringAttr>("fused_activation_function");
  if (name == "RELU")
    return apply(loc, Binary::Max, x, 0);
  if (name == "RELU6")
    return clamp(x, 0, 6);
  if (name == "RELU_N1_TO_1")
    return clamp(x, -1, 1);
  if (name == "TANH")
    return apply(loc, Unary::Tanh, x);
  return evaluation.emitUnsupported("the activation " + name.getValue());
}

static LogicalResult evaluate(Operation *op, Evaluation &evaluation,
                              Tensors (*kernel)(Call)) {
  if (!hasQuantizedValues(op))
    return evaluation.setResults(kernel({op, evaluation}));
  return evaluateQuantized(op, evaluation, [&](const Substitution &plain) {
    return kernel({op, evaluation, &plain});
  });
}

/// Attaches `Kernel`, a lambda that takes a Call and gives one tensor, which
/// then gets the op's fused activation, or several.
template <typename... Ops, typename Kernel>
static void attach(MLIRContext *context, Kernel) {
  attachEvaluator(context, {Ops::getOperationName()...},
                  [](Operation *op, Evaluation &evaluation) {
                    return evaluate(op, evaluation, [](Call call) {
                      return call.finish(Kernel()(call));
                    });
                  });
}

template <typename OpTy, auto Kind>
static void attachElementwise(MLIRContext *context) {
  attach<OpTy>(context, [](Call x) {
    if constexpr (std::is_same_v<decltype(Kind), Unary>)
      return apply(x.loc, Kind, x[0]);
    else
      return apply(x.loc, Kind, x[0], x[1]);
  });
}

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

static MaybeTensor evaluateGelu(Call x) {
  auto times = [&](const MaybeTensor &a, const auto &b) {
    return apply(x.loc, Binary::Mul, a, b);
  };
  MaybeTensor input = x[0], gate = failure();
  if (x.flag("approximate")) {
    MaybeTensor cubic = times(apply(x.loc, Binary::Pow, input, 3), 0.044715);
    gate = apply(x.loc, Unary::Tanh,
                 times(apply(x.loc, Binary::Add, input, cubic),
                       llvm::numbers::sqrt2 * llvm::numbers::inv_sqrtpi));
    gate = apply(x.loc, Binary::Add, gate, 1);
  } else {
    gate = apply(x.loc, Unary::Erfc, times(input, -llvm::numbers::inv_sqrt2));
  }
  return times(times(input, 0.5), gate);
}

static MaybeTensor evaluateSelect(Call x) {
  // A vector of conditions chooses among the rows.
  Tensor condition = x[0];
  Dims dims(condition.getDims());
  if (dims.size() == 1 && x[1].getRank() > 1)
    dims.resize(x[1].getRank(), 1);
  return select(x.loc, condition.reshape(dims), x[1], x[2]);
}

static MaybeTensor evaluateBucketize(Call x) {
  MaybeTensor values = convert(x.loc, x[0], DType::F64);
  MaybeTensor count = Tensor::zeros(DType::I32, x[0].getDims());
  for (auto bound :
       cast<BucketizeOp>(x.op).getBoundaries().getAsRange<FloatAttr>())
    count = apply(x.loc, Binary::Add, count,
                  x.asResult(apply(x.loc, Binary::GreaterEqual, values,
                                   bound.getValueAsDouble())));
  return count;
}

static void attachElementwiseOps(MLIRContext *context) {
  attachElementwise<AbsOp, Unary::Abs>(context);
  attachElementwise<CeilOp, Unary::Ceil>(context);
  attachElementwise<ComplexAbsOp, Unary::Abs>(context);
  attachElementwise<CosOp, Unary::Cos>(context);
  attachElementwise<EluOp, Unary::Elu>(context);
  attachElementwise<ExpOp, Unary::Exp>(context);
  attachElementwise<FloorOp, Unary::Floor>(context);
  attachElementwise<ImagOp, Unary::Imag>(context);
  attachElementwise<LogOp, Unary::Log>(context);
  attachElementwise<LogicalNotOp, Unary::Not>(context);
  attachElementwise<LogisticOp, Unary::Sigmoid>(context);
  attachElementwise<NegOp, Unary::Neg>(context);
  attachElementwise<RealOp, Unary::Real>(context);
  attachElementwise<Relu6Op, Unary::Relu6>(context);
  attachElementwise<ReluOp, Unary::Relu>(context);
  attachElementwise<RoundOp, Unary::RoundHalfEven>(context);
  attachElementwise<RsqrtOp, Unary::Rsqrt>(context);
  attachElementwise<SignOp, Unary::Sign>(context);
  attachElementwise<SinOp, Unary::Sin>(context);
  attachElementwise<SqrtOp, Unary::Sqrt>(context);
  attachElementwise<SquareOp, Unary::Square>(context);
  attachElementwise<TanhOp, Unary::Tanh>(context);
  attachElementwise<AddOp, Binary::Add>(context);
  attachElementwise<Atan2Op, Binary::Atan2>(context);
  attachElementwise<BitwiseXorOp, Binary::Xor>(context);
  attachElementwise<DivOp, Binary::Div>(context);
  attachElementwise<EqualOp, Binary::Equal>(context);
  attachElementwise<FloorDivOp, Binary::FloorDiv>(context);
  attachElementwise<FloorModOp, Binary::FloorMod>(context);
  attachElementwise<GreaterEqualOp, Binary::GreaterEqual>(context);
  attachElementwise<GreaterOp, Binary::Greater>(context);
  attachElementwise<LessEqualOp, Binary::LessEqual>(context);
  attachElementwise<LessOp, Binary::Less>(context);
  attachElementwise<LogicalAndOp, Binary::And>(context);
  attachElementwise<LogicalOrOp, Binary::Or>(context);
  attachElementwise<MaximumOp, Binary::Max>(context);
  attachElementwise<MinimumOp, Binary::Min>(context);
  attachElementwise<MulOp, Binary::Mul>(context);
  attachElementwise<NotEqualOp, Binary::NotEqual>(context);
  attachElementwise<PowOp, Binary::TotalPow>(context);
  attachElementwise<SquaredDifferenceOp, Binary::SquaredDifference>(context);
  attachElementwise<SubOp, Binary::Sub>(context);
  attach<RightShiftOp>(context, [](Call x) {
    return apply(x.loc,
                 isSigned(x[0].getDType()) ? Binary::ShiftRightArithmetic
                                           : Binary::ShiftRightLogical,
                 x[0], x[1]);
  });
  attach<Relu0To1Op>(context, [](Call x) { return x.clamp(x[0], 0, 1); });
  attach<Relu1Op>(context, [](Call x) { return x.clamp(x[0], -1, 1); });
  attach<HardSwishOp>(context, [](Call x) {
    MaybeTensor gate = x.clamp(apply(x.loc, Binary::Add, x[0], 3), 0, 6);
    return apply(x.loc, Binary::Mul, x[0], apply(x.loc, Binary::Div, gate, 6));
  });
  attach<GeluOp>(context, [](Call x) { return evaluateGelu(x); });
  attach<LeakyReluOp>(
      context, [](Call x) { return leakyRelu(x.loc, x[0], x.real("alpha")); });
  attach<PReluOp>(context, [](Call x) {
    return select(x.loc, apply(x.loc, Binary::Less, x[0], 0),
                  apply(x.loc, Binary::Mul, x[0], x[1]), x[0]);
  });
  attach<ZerosLikeOp>(context, [](Call x) {
    return Tensor::zeros(x[0].getDType(), x[0].getDims());
  });
  attach<CastOp, DequantizeOp, QuantizeOp, quantfork::StatisticsOp>(
      context, [](Call x) { return x.asResult(x[0]); });
  attach<BitcastOp>(context, [](Call x) {
    return bitcast(x.loc, x[0], x.evaluation.getResultDType());
  });
  attach<BucketizeOp>(context, [](Call x) { return evaluateBucketize(x); });
  attach<FakeQuantOp>(context, [](Call x) {
    return fakeQuantize(x.loc, x[0], getScalar(x.real("min"), DType::F32),
                        getScalar(x.real("max"), DType::F32),
                        x.integer("num_bits"), x.flag("narrow_range"));
  });
  attach<AddNOp>(context, [](Call x) {
    MaybeTensor sum = x[0];
    for (unsigned n = 1; n < x.op->getNumOperands(); ++n)
      sum = apply(x.loc, Binary::Add, sum, x[n]);
    return sum;
  });
  attach<SelectOp>(context, [](Call x) { return evaluateSelect(x); });
  attach<SelectV2Op>(context,
                     [](Call x) { return select(x.loc, x[0], x[1], x[2]); });
}

//===----------------------------------------------------------------------===//
// Layers
//===----------------------------------------------------------------------===//

static MaybeTensor evaluateFullyConnected(Call x) {
  Tensor input = x[0], filter = x[1];
  if (failed(verifyRank(x.loc, filter.getShape(), 2, "filter")))
    return failure();
  MaybeTensor rows = reshape(x.loc, input, {-1, filter.getDim(1)});
  if (failed(rows))
    return failure();
  MaybeTensor product = matMul(x.loc, *rows, filter, /*transposeLhs=*/false,
                               /*transposeRhs=*/true);
  if (x.has(2))
    product = apply(x.loc, Binary::Add, product, reshape(x.loc, x[2], -1));
  // Old models declare a vector for the result of a vector.
  if (input.getRank() == 0 || !(x.flag("keep_num_dims") ||
                                Shape::of(x.op->getResult(0)).getRank() == 1))
    return product;
  Dims dims(input.getDims());
  dims.back() = filter.getDim(0);
  return reshape(x.loc, product, x.flag("keep_num_dims") ? dims : Dims{-1});
}

static MaybeTensor evaluateL2Normalization(Call x) {
  MaybeTensor squares =
      reduce(x.loc, Binary::Add, apply(x.loc, Unary::Square, x[0]), -1,
             /*keepDims=*/true);
  return apply(
      x.loc, Binary::Div, x[0],
      apply(x.loc, Binary::Max, apply(x.loc, Unary::Sqrt, squares), 1e-6));
}

/// The indices and the scores are padded with zeros to the requested count.
static Tensors evaluateSuppression(Call x) {
  auto real = [&](unsigned n) {
    SmallVector<double> values = getDoubles(x[n]);
    return values.empty() ? 0.0f : float(values.front());
  };
  bool isSoft = isa<NonMaxSuppressionV5Op>(x.op);
  int64_t wanted = x.number(2);
  Tensors picked = suppressNonMaxima(
      x.loc, x[0], x[1], {wanted, real(3), real(4), isSoft ? real(5) : 0});
  if (failed(picked))
    return failure();
  int64_t count = picked->front().getNumElements();
  picked->truncate(isSoft ? 2 : 1);
  for (Tensor &list : *picked) {
    MaybeTensor padded = pad(x.loc, list, {0, wanted - count},
                             Tensor::zeros(list.getDType(), {}));
    if (failed(padded))
      return failure();
    list = *padded;
  }
  picked->push_back(Tensor::scalar<int32_t>(count));
  return picked;
}

static void attachLayers(MLIRContext *context) {
  attach<Conv2DOp, DepthwiseConv2DOp, Conv3DOp>(context, [](Call x) {
    return x.addBias(convolve(x.loc, x[0], x[1], getConvolution(x.op)), 2);
  });
  attach<TransposeConvOp, Conv3DTransposeOp>(context, [](Call x) {
    return x.addBias(
        convolveTransposed(x.loc, x.ints(0), x[1], x[2], getConvolution(x.op)),
        3);
  });
  attach<FullyConnectedOp>(context,
                           [](Call x) { return evaluateFullyConnected(x); });
  attach<BatchMatMulOp>(context, [](Call x) -> MaybeTensor {
    MaybeTensor lhs = x.asResult(x[0]), rhs = x.asResult(x[1]);
    if (failed(lhs) || failed(rhs))
      return failure();
    return matMul(x.loc, *lhs, *rhs, x.flag("adj_x"), x.flag("adj_y"));
  });
  attach<AveragePool2DOp>(context, [](Call x) {
    return averagePool(x.loc, x[0], getPoolingWindow(x.op));
  });
  attach<MaxPool2DOp>(context, [](Call x) {
    return maxPool(x.loc, x[0], getPoolingWindow(x.op));
  });
  attach<L2Pool2DOp>(context, [](Call x) -> MaybeTensor {
    MaybeTensor squares = apply(x.loc, Unary::Square, x[0]);
    if (failed(squares))
      return failure();
    return apply(x.loc, Unary::Sqrt,
                 averagePool(x.loc, *squares, getPoolingWindow(x.op)));
  });
  attach<SoftmaxOp>(context, [](Call x) {
    return softmax(x.loc, apply(x.loc, Binary::Mul, x[0], x.real("beta")));
  });
  attach<LogSoftmaxOp>(context, [](Call x) { return logSoftmax(x.loc, x[0]); });
  attach<L2NormalizationOp>(context,
                            [](Call x) { return evaluateL2Normalization(x); });
  attach<LocalResponseNormalizationOp>(context, [](Call x) {
    return localResponseNorm(x.loc, x[0], x.integer("radius"), x.real("bias"),
                             x.real("alpha"), x.real("beta"));
  });
  attach<ResizeBilinearOp, ResizeNearestNeighborOp>(context, [](Call x) {
    auto *resize = isa<ResizeBilinearOp>(x.op) ? resizeBilinear : resizeNearest;
    return resize(x.loc, x[0], x.ints(1),
                  {x.flag("align_corners"), x.flag("half_pixel_centers")});
  });
  attach<RFFT2dOp>(context, [](Call x) {
    return x.asResult(realFourierTransform(x.loc, x[0], x.ints(1)));
  });
  attach<NonMaxSuppressionV4Op, NonMaxSuppressionV5Op>(
      context, [](Call x) { return evaluateSuppression(x); });
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

static MaybeTensor toVector(Call x, const FailureOr<Shape> &shape) {
  if (failed(shape))
    return failure();
  return x.asResult(Tensor::get<int64_t>(shape->getRank(), shape->getDims()));
}

static void attachLayoutOps(MLIRContext *context) {
  attach<ShapeOp>(context, [](Call x) { return toVector(x, x[0].getShape()); });
  attach<RankOp>(context, [](Call x) {
    return x.asResult(Tensor::scalar(x[0].getRank()));
  });
  attach<BroadcastArgsOp>(context, [](Call x) {
    return toVector(x, broadcastShapes(x.loc, x.ints(0), x.ints(1)));
  });
  attach<ReshapeOp>(context,
                    [](Call x) { return reshape(x.loc, x[0], x.ints(1)); });
  attach<SqueezeOp>(context, [](Call x) {
    return withShape(x.loc, x[0],
                     inferSqueezeShape(x.loc, x[0].getShape(),
                                       getSqueezedAxes(cast<SqueezeOp>(x.op))));
  });
  attach<ExpandDimsOp>(context, [](Call x) {
    return withShape(x.loc, x[0],
                     inferExpandDimsShape(x.loc, x[0].getShape(), x.number(1)));
  });
  attach<TransposeOp>(context,
                      [](Call x) { return transpose(x.loc, x[0], x.ints(1)); });
  attach<BroadcastToOp>(
      context, [](Call x) { return broadcastTo(x.loc, x[0], x.ints(1)); });
  attach<FillOp>(context,
                 [](Call x) { return broadcastTo(x.loc, x[1], x.ints(0)); });
  attach<RangeOp>(context,
                  [](Call x) { return range(x.loc, x[0], x[1], x[2]); });
  attach<ConcatenationOp>(context, [](Call x) {
    return concat(x.loc, x.all(), x.integer("axis"));
  });
  attach<PackOp>(
      context, [](Call x) { return pack(x.loc, x.all(), x.integer("axis")); });
  attach<UnpackOp>(
      context, [](Call x) { return unpack(x.loc, x[0], x.integer("axis")); });
  attach<SplitOp>(context, [](Call x) {
    return split(x.loc, x[1], x.number(0), x.op->getNumResults());
  });
  attach<SplitVOp>(context, [](Call x) {
    return splitV(x.loc, x[0], x.ints(1), x.number(2));
  });
  attach<PadOp, PadV2Op>(context, [](Call x) {
    return pad(x.loc, x[0], x.ints(1), isa<PadOp>(x.op) ? x.zero(0) : x[2]);
  });
  attach<MirrorPadOp>(context, [](Call x) {
    return mirrorPad(x.loc, x[0], x.ints(1),
                     cast<MirrorPadOp>(x.op).getMode() ==
                         MirrorPaddingType::SYMMETRIC);
  });
  attach<DilateOp>(context, [](Call x) {
    Dims gaps = x.ints(1), none(gaps.size(), 0);
    for (int64_t &gap : gaps)
      --gap;
    return generalPad(x.loc, x[0], none, none, gaps, x[2]);
  });
  attach<TileOp>(context, [](Call x) { return tile(x.loc, x[0], x.ints(1)); });
  attach<ReverseV2Op>(
      context, [](Call x) { return kernels::reverse(x.loc, x[0], x.ints(1)); });
  attach<ReverseSequenceOp>(context, [](Call x) {
    return reverseSequence(x.loc, x[0], x.ints(1), x.integer("seq_dim"),
                           x.integer("batch_dim"));
  });
  attach<SpaceToBatchNdOp>(context, [](Call x) {
    return spaceToBatch(x.loc, x[0], x.ints(1), x.ints(2));
  });
  attach<BatchToSpaceNdOp>(context, [](Call x) {
    return batchToSpace(x.loc, x[0], x.ints(1), x.ints(2));
  });
  attach<SpaceToDepthOp>(context, [](Call x) {
    return spaceToDepth(x.loc, x[0], x.integer("block_size"));
  });
  attach<DepthToSpaceOp>(context, [](Call x) {
    return depthToSpace(x.loc, x[0], x.integer("block_size"));
  });
  attach<MatrixDiagOp>(context, [](Call x) {
    return matrixDiag(x.loc, x[0], Band(), /*rows=*/-1, /*columns=*/-1,
                      x.zero(0));
  });
  attach<MatrixSetDiagOp>(
      context, [](Call x) { return matrixSetDiag(x.loc, x[0], x[1], Band()); });
}

//===----------------------------------------------------------------------===//
// Indexing and reduction
//===----------------------------------------------------------------------===//

/// Converts the second of `pair`, which holds indices, to the op's type.
static Tensors withResultIndices(Call x, Tensors pair) {
  if (failed(pair))
    return failure();
  MaybeTensor indices = x.asResult(pair->back(), 1);
  if (failed(indices))
    return failure();
  pair->back() = *indices;
  return pair;
}

static MaybeTensor evaluateSparseToDense(Call x) {
  MaybeTensor target = broadcastTo(x.loc, x[3], x.ints(1));
  Tensor indices = x[0];
  if (indices.getRank() < 2)
    indices = indices.reshape({indices.getNumElements(), 1});
  MaybeTensor values = broadcastTo(x.loc, x[2], indices.getDim(0));
  if (failed(target) || failed(values))
    return failure();
  return scatterNd(x.loc, *target, indices, *values);
}

template <typename OpTy, Binary Kind>
static void attachReduction(MLIRContext *context) {
  attach<OpTy>(context, [](Call x) {
    return reduce(x.loc, Kind, x[0], x.ints(1), x.flag("keep_dims"));
  });
}

/// An empty segment has the most extreme finite value.
template <typename OpTy, Binary Kind>
static void attachSegmentReduction(MLIRContext *context) {
  attach<OpTy>(context, [](Call x) {
    Tensor initial = getIdentity(Kind, x[0].getDType());
    if (initial.getDType() == DType::F32)
      initial = *x.clamp(initial, -std::numeric_limits<float>::max(),
                         std::numeric_limits<float>::max());
    Dims ids = x.ints(1);
    int64_t count = x.op->getNumOperands() > 2 ? x.number(2)
                    : ids.empty()              ? 0
                                               : addDims(ids.back(), 1);
    return reduceSegments(x.loc, Kind, x[0], x[1], count, initial);
  });
}

static void attachIndexingOps(MLIRContext *context) {
  attach<SliceOp>(
      context, [](Call x) { return slice(x.loc, x[0], x.ints(1), x.ints(2)); });
  attach<StridedSliceOp>(context, [](Call x) {
    return stridedSlice(x.loc, x[0],
                        resolveSlice(x.loc, cast<StridedSliceOp>(x.op),
                                     x[0].getShape(), x.ints(1), x.ints(2),
                                     x.ints(3)));
  });
  attach<DynamicUpdateSliceOp>(context, [](Call x) {
    Tensor whole = x[0], update = x[1];
    Dims begin = x.ints(2);
    for (auto [start, outer, inner] :
         llvm::zip(begin, whole.getDims(), update.getDims()))
      start = std::max<int64_t>(std::min(start, outer - inner), 0);
    return updateSlice(x.loc, whole, update, begin);
  });
  attach<GatherOp>(context, [](Call x) {
    return gather(x.loc, x[0], x[1], x.integer("axis"),
                  x.integer("batch_dims"));
  });
  attach<EmbeddingLookupOp>(
      context, [](Call x) { return gather(x.loc, x[1], x[0], /*axis=*/0); });
  attach<GatherNdOp>(context,
                     [](Call x) { return gatherNd(x.loc, x[0], x[1]); });
  attach<ScatterNdOp>(context, [](Call x) -> MaybeTensor {
    MaybeTensor zeros = broadcastTo(x.loc, x.zero(1), x.ints(2));
    if (failed(zeros))
      return failure();
    return scatterNd(x.loc, *zeros, x[0], x[1],
                     zeros->getDType() == DType::Bool ? Binary::Or
                                                      : Binary::Add);
  });
  attach<SparseToDenseOp>(context,
                          [](Call x) { return evaluateSparseToDense(x); });
  attach<OneHotOp>(context, [](Call x) {
    return oneHot(x.loc, x[0], x.number(1), x.integer("axis"), x[2], x[3]);
  });
  attach<WhereOp>(context, [](Call x) { return where(x.loc, x[0]); });
  attach<UniqueOp>(context, [](Call x) {
    return withResultIndices(x, kernels::unique(x.loc, x[0]));
  });
  attach<TopKV2Op>(context, [](Call x) {
    return withResultIndices(x, topK(x.loc, x[0], x.number(1)));
  });
  attach<ArgMaxOp, ArgMinOp>(context, [](Call x) {
    auto *find = isa<ArgMaxOp>(x.op) ? argMax : argMin;
    return x.asResult(find(x.loc, x[0], x.number(1)));
  });
  attach<CumsumOp>(context, [](Call x) {
    return scan(x.loc, Binary::Add, x[0], x.number(1), x.flag("exclusive"),
                x.flag("reverse"));
  });
  attach<MeanOp>(context, [](Call x) {
    return mean(x.loc, x[0], x.ints(1), x.flag("keep_dims"));
  });
  attachReduction<SumOp, Binary::Add>(context);
  attachReduction<ReduceProdOp, Binary::Mul>(context);
  attachReduction<ReduceMaxOp, Binary::Max>(context);
  attachReduction<ReduceMinOp, Binary::Min>(context);
  attachReduction<ReduceAllOp, Binary::And>(context);
  attachReduction<ReduceAnyOp, Binary::Or>(context);
  attachSegmentReduction<SegmentSumOp, Binary::Add>(context);
  attachSegmentReduction<UnsortedSegmentSumOp, Binary::Add>(context);
  attachSegmentReduction<UnsortedSegmentProdOp, Binary::Mul>(context);
  attachSegmentReduction<UnsortedSegmentMaxOp, Binary::Max>(context);
  attachSegmentReduction<UnsortedSegmentMinOp, Binary::Min>(context);
}

void TFL::attachEvaluators(MLIRContext *context) {
  attachElementwiseOps(context);
  attachLayers(context);
  attachLayoutOps(context);
  attachIndexingOps(context);
  attachStatefulEvaluators(context);
  attachEvaluator(context, [](QConstOp op, Evaluation &e) {
    std::optional<Tensor> values = getStoredValues(op);
    return values ? e.setResult(*values) : e.emitUnsupported("these values");
  });
}
