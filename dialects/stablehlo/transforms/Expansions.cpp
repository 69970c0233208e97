//===- Expansions.cpp - Rare ops in terms of common ones ------------------===//

#include "dialects/stablehlo/transforms/Expansions.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/stablehlo/ir/Geometry.h"
#include "dialects/stablehlo/transforms/Algorithms.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// A window is spelled out element by element.
constexpr int64_t kMaxWindowElements = 256;

namespace {
/// Why an op stays, in which case nothing is built, or else its results.
struct Expansion {
  Expansion(const char *refusal) : refusal(refusal) {}
  Expansion(Expr value) : values{value} {}
  Expansion(Exprs values) : values(std::move(values)) {}

  const char *refusal = nullptr;
  Exprs values;
};

using Operands = ArrayRef<Expr>;
} // namespace

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

static Expr countSetBits(Expr x) {
  unsigned width = x.getType().getElementTypeBitWidth();
  // Neighbouring fields add up, and become twice as wide.
  for (unsigned field = 1; field < width; field *= 2) {
    Expr mask = x.getBuilder().constant(DenseElementsAttr::get(
        x.getType().clone(Dims()),
        APInt::getSplat(width, APInt::getLowBitsSet(2 * field, field))));
    Expr low = x & mask;
    x = low + (apply<ShiftRightLogicalOp>(x, field) & mask);
  }
  return x;
}

static Expansion expandPopulationCount(PopulationCountOp, Operands in) {
  return countSetBits(in[0]);
}

static Expansion expandLeadingZeros(ClzOp, Operands in) {
  Expr x = in[0];
  for (unsigned span = 1; span < x.getType().getElementTypeBitWidth();
       span *= 2)
    x = x | apply<ShiftRightLogicalOp>(x, span);
  return countSetBits(~x);
}

/// The parts of a wide element go from its lowest bits to its highest.
static Expansion expandBitcast(BitcastConvertOp op, Operands in) {
  Expr x = in[0];
  Type from = x.getElementType(), to = op.getType().getElementType();
  if (!from.isIntOrFloat() || !to.isIntOrFloat() ||
      x.getRank() == op.getType().getRank())
    return "its elements are complex or keep their width";
  HloBuilder &builder = x.getBuilder();
  int64_t before = from.getIntOrFloatBitWidth(),
          after = to.getIntOrFloatBitWidth();
  if (std::min(before, after) == 1)
    return "it packs booleans";
  Type bits = builder.getIntegerType(after, /*isSigned=*/false);
  x = bitcast(x, builder.getIntegerType(before, /*isSigned=*/false));
  Sizes sizes = getSizes(x);
  if (before > after) {
    sizes.push_back(before / after);
    x = broadcast(x, sizes, getOtherDims(x.getRank(), {}));
  } else {
    x = convert(x, bits);
  }
  int64_t last = x.getRank() - 1;
  Expr offsets = builder.iota(sizes, last, x.getElementType()) *
                 double(std::min(before, after));
  return bitcast(
      before > after
          ? convert(apply<ShiftRightLogicalOp>(x, offsets), bits)
          : reduce(apply<ShiftLeftOp>(x, offsets), {Monoid::Sum}, last),
      to);
}

static Expansion expandReducePrecision(ReducePrecisionOp op, Operands in) {
  Expr x = in[0];
  auto type = cast<FloatType>(x.getElementType());
  if (type.getWidth() < 16)
    return "its floats have fewer than 16 bits";
  int64_t mantissa = type.getFPMantissaWidth() - 1;
  if (int64_t dropped = mantissa - op.getMantissaBits(); dropped > 0) {
    Expr bits = bitcast(x, x.getBuilder().getIntegerType(type.getWidth()));
    Expr isOdd = apply<ShiftRightLogicalOp>(bits, dropped) & 1.0;
    bits = (bits + isOdd + (std::ldexp(1, dropped - 1) - 1)) &
           -std::ldexp(1, dropped);
    x = select(equal(x, x), bitcast(bits, type), x);
  }
  if (op.getExponentBits() + mantissa + 1 >= type.getWidth())
    return x;
  int highest = 1 << (op.getExponentBits() - 1);
  Expr size = apply<AbsOp>(x), infinite = x * INFINITY, zero = x * 0.0;
  Expr bounded = select(size < std::ldexp(1, 2 - highest), zero, x);
  return select(size < std::ldexp(1, highest), bounded, infinite);
}

//===----------------------------------------------------------------------===//
// Movement and products
//===----------------------------------------------------------------------===//

static Expansion expandBroadcast(BroadcastOp op, Operands in) {
  Sizes sizes(op.getBroadcastSizes());
  sizes.append(getSizes(in[0]));
  return broadcast(in[0], sizes);
}

static Expansion expandIndexSelect(TorchIndexSelectOp op, Operands in) {
  int64_t axis = op.getDim(), batchRank = op.getBatchDims();
  axis += axis < 0 ? in[0].getRank() : 0;
  batchRank += batchRank < 0 ? in[1].getRank() : 0;
  if (batchRank < 0 || batchRank > std::min(axis, in[1].getRank()) ||
      axis >= in[0].getRank() ||
      op.getType().getRank() !=
          in[0].getRank() + in[1].getRank() - batchRank - 1)
    return "its dimensions are out of range";
  return take(in[0], in[1], axis, batchRank);
}

static Expansion expandDot(DotOp op, Operands in) {
  HloBuilder &builder = in[0].getBuilder();
  return builder.emit<DotGeneralOp>(
      op.getType(), op.getOperands(),
      builder.getNamedAttr("dot_dimension_numbers",
                           DotDimensionNumbersAttr::get(op.getContext(), {}, {},
                                                        in[0].getRank() - 1,
                                                        0)));
}

template <typename OpTy>
static Expansion expandEinsum(OpTy op, Operands in) {
  auto shapes = llvm::map_to_vector(in, [](Value x) { return Shape::of(x); });
  FailureOr<Shape> shape =
      inferEinsumShape(std::nullopt, op.getEinsumConfig(), shapes);
  if (failed(shape) || !areCompatible(*shape, Shape::of(op.getType())))
    return "its equation does not fit its types";
  Dims ranks;
  Exprs factors;
  for (Expr x : in) {
    ranks.push_back(x.getRank());
    factors.push_back(convert(x, op.getType().getElementType()));
  }
  return einsum(
      *EinsumEquation::parse(std::nullopt, op.getEinsumConfig(), ranks),
      factors);
}

static Expansion expandFft(FftOp op, Operands in) {
  if (!llvm::all_of(op.getFftLength(), isFourierLength))
    return "a length is zero or has a large prime factor";
  return transformFourier(in[0], op.getFftType(), op.getFftLength());
}

/// Groups of the batch become groups of the features.
static Expansion expandBatchGroups(ConvolutionOp op, Operands in) {
  Convolution conv = *getConvolution(std::nullopt, op);
  if (conv.batchGroups == 1)
    return "it has no batch groups";
  HloBuilder &builder = in[0].getBuilder();
  Dims order = {conv.input.batch, conv.input.feature};
  order.append(conv.input.spatial);
  Expr x = transpose(in[0], order);
  Sizes sizes = getSizes(x);
  sizes[0] = sizes[0] / conv.batchGroups;
  x = reshape(
      x, {conv.batchGroups, sizes[0], product(ArrayRef(sizes).drop_front())});
  sizes[1] = sizes[1] * conv.batchGroups;
  x = transpose(reshape(transpose(x, {1, 0, 2}), sizes),
                getSortingOrder(order));
  NamedAttrList attributes(op->getAttrDictionary());
  attributes.set("feature_group_count", op.getBatchGroupCountAttr());
  attributes.set("batch_group_count", builder.getI64IntegerAttr(1));
  return builder.emit<ConvolutionOp>(op.getType(), {x, in[1]},
                                     attributes.getAttrs());
}

static Expansion expandDynamicConv(DynamicConvOp op, Operands in) {
  if (!in[2].getType().hasStaticShape())
    return "its padding has a dynamic shape";
  HloBuilder &builder = in[0].getBuilder();
  Sizes amounts = getElements(in[2]), low(in[0].getRank(), 0), high = low;
  Dims interior(low.size(), 0);
  ArrayRef<int64_t> dilations =
      op.getLhsDilation().value_or(ArrayRef<int64_t>());
  for (auto [index, axis] :
       llvm::enumerate(op.getDimensionNumbers().getInputSpatialDimensions())) {
    low[axis] = amounts[2 * index];
    high[axis] = amounts[2 * index + 1];
    interior[axis] = dilations.empty() ? 0 : dilations[index] - 1;
  }
  Expr x = pad(in[0], builder.scalar(in[0].getElementType(), 0), low, high,
               interior);
  NamedAttrList attributes(op->getAttrDictionary());
  attributes.erase("lhs_dilation");
  attributes.erase("padding");
  return builder.emit<ConvolutionOp>(op.getType(), {x, in[1]},
                                     attributes.getAttrs());
}

//===----------------------------------------------------------------------===//
// Normalization
//===----------------------------------------------------------------------===//

namespace {
/// The arithmetic between a batch and the statistics of its features.
struct Features {
  template <typename OpTy>
  Features(OpTy op, Expr x)
      : sizes(getSizes(x)), axis(op.getFeatureIndex()),
        epsilon(op.getEpsilon().convertToDouble()) {}

  Expr spread(Expr vector) const { return broadcast(vector, sizes, axis); }
  Expr sum(Expr x) const {
    return reduce(x, {Monoid::Sum}, getOtherDims(sizes.size(), axis));
  }
  Expr divideByCount(Expr sums) const {
    Sizes others = sizes;
    others[axis] = 1;
    return sums / convert(sums.getBuilder().scalar(product(others)),
                          sums.getElementType());
  }
  Expr normalize(Expr centered, Expr scale, Expr variance) const {
    return centered * spread(scale * apply<RsqrtOp>(variance + epsilon));
  }

  Sizes sizes;
  int64_t axis;
  double epsilon;
};
} // namespace

static Expansion expandInference(BatchNormInferenceOp op, Operands in) {
  Features features(op, in[0]);
  Expr x = features.normalize(in[0] - features.spread(in[3]), in[1], in[4]);
  return x + features.spread(in[2]);
}

static Expansion expandTraining(BatchNormTrainingOp op, Operands in) {
  Features features(op, in[0]);
  Expr mean = features.divideByCount(features.sum(in[0]));
  Expr x = in[0] - features.spread(mean);
  Expr variance = features.divideByCount(features.sum(x * x));
  x = features.normalize(x, in[1], variance);
  return Exprs{x + features.spread(in[2]), mean, variance};
}

static Expansion expandNormGradient(BatchNormGradOp op, Operands in) {
  Features features(op, in[0]);
  Expr inverse = apply<RsqrtOp>(in[3] + features.epsilon), gradient = in[4];
  Expr normal = in[0] - features.spread(in[2]);
  normal = normal * features.spread(inverse);
  Expr ofScale = features.sum(gradient * normal),
       ofOffset = features.sum(gradient);
  gradient = gradient - features.spread(features.divideByCount(ofOffset));
  gradient =
      gradient - normal * features.spread(features.divideByCount(ofScale));
  return Exprs{gradient * features.spread(in[1] * inverse), ofScale, ofOffset};
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

static Expansion expandMap(MapOp op, Operands in) {
  return applyRegion(op.getComputation(), in);
}

static Exprs applyToPairs(Region &body, Exprs lhs, Operands rhs) {
  llvm::append_range(lhs, rhs);
  return applyRegion(body, lhs);
}

/// The initial values of a reduction, as its results are before any element.
static Exprs getStart(Operation *op, Operands initial) {
  Exprs start;
  for (auto [x, type] : llvm::zip_equal(initial, op->getResultTypes()))
    start.push_back(broadcast(convert(x, getElementTypeOrSelf(type)),
                              Sizes(Shape::of(type).getDims())));
  return start;
}

static bool isStatic(Operation *op) {
  auto hasStaticShape = [](Type type) { return Shape::of(type).isStatic(); };
  return llvm::all_of(op->getOperandTypes(), hasStaticShape) &&
         llvm::all_of(op->getResultTypes(), hasStaticShape);
}

/// Combines neighbours until one element is left.
static Expansion expandReduce(ReduceOp op, Operands in) {
  if (!isStatic(op))
    return "it has dynamic sizes";
  Exprs totals = getStart(op, in.take_back(op.getNumResults())), rows;
  Dims order(op.getDimensions());
  llvm::sort(order);
  int64_t count = multiplyDims(pick(in[0].getType().getShape(), order));
  if (count == 0)
    return totals;
  order.append(getOtherDims(in[0].getRank(), order));
  Sizes sizes = getSizes(totals[0]);
  int64_t width = product(sizes).known;
  for (auto [x, total] : llvm::zip(in, totals))
    rows.push_back(reshape(transpose(convert(x, total.getElementType()), order),
                           {count, width}));
  for (; count > 1; count = (count + 1) / 2) {
    auto getHalves = [&](int64_t first) {
      return llvm::map_to_vector(rows, [&](Expr x) {
        return slice(x, {first, 0}, {count / 2, width}, {2, 1});
      });
    };
    Exprs evens = getHalves(0);
    for (auto [x, pairs] :
         llvm::zip_equal(rows, applyToPairs(op.getBody(), evens, getHalves(1))))
      x = count % 2 ? concatenate({pairs, sliceAxis(x, 0, count - 1, 1)}, 0)
                    : pairs;
  }
  for (Expr &x : rows)
    x = reshape(x, sizes);
  return applyToPairs(op.getBody(), totals, rows);
}

static bool hasSmallWindow(Operation *op, ArrayRef<int64_t> sizes) {
  int64_t count = multiplyDims(sizes);
  return isStatic(op) && count > 0 && count <= kMaxWindowElements;
}

static Expansion expandReduceWindow(ReduceWindowOp op, Operands in) {
  if (!hasSmallWindow(op, op.getWindowDimensions()))
    return "it has dynamic sizes or a large window";
  Operands initial = in.take_back(op.getNumResults());
  Exprs totals = getStart(op, initial);
  if (totals[0].getType().getNumElements() == 0)
    return totals;
  Window window = *getWindow(std::nullopt, op);
  SmallVector<Exprs> slices;
  for (auto [x, filler] : llvm::zip(in, initial))
    slices.push_back(sliceWindows(x, filler, window.dims, getSizes(totals[0])));
  for (size_t element : llvm::seq(slices[0].size()))
    totals = applyToPairs(op.getBody(), totals,
                          llvm::map_to_vector(slices, [&](const Exprs &each) {
                            return each[element];
                          }));
  return totals;
}

static Expansion expandSelectAndScatter(SelectAndScatterOp op, Operands in) {
  ArrayRef<int64_t> window =
      op.getWindowDimensions().value_or(ArrayRef<int64_t>());
  if (!hasSmallWindow(op, window))
    return "it has dynamic sizes or a large window";
  Expr result = getStart(op, in[2]).front();
  if (in[1].getType().getNumElements() == 0)
    return result;
  HloBuilder &builder = result.getBuilder();
  SmallVector<WindowDim, 4> dims = getWindow(std::nullopt, op)->dims;
  Sizes sizes = getSizes(in[0]), positions = getSizes(in[1]);
  Type i32 = builder.getI32Type();
  Expr none = builder.scalar(i32, -1);
  Exprs values = sliceWindows(in[0], builder.scalar(in[0].getElementType(), 0),
                              dims, positions);
  Exprs marks = sliceWindows(broadcast(builder.scalar(i32, 1), sizes), none,
                             dims, positions);

  // The element of each window that is chosen, which is never padding.
  Expr best = values.front(), chosen = broadcast(none, positions);
  for (auto [element, value, mark] : llvm::enumerate(values, marks)) {
    Expr loses = ~applyRegion(op.getSelect(), {best, value}).front();
    loses = loses | (chosen < 0.0);
    Expr wins = loses & (mark > 0.0);
    best = select(wins, value, best);
    chosen = select(wins, double(element), chosen);
  }
  // From the last element to the first, each place gets its windows in order.
  for (int64_t element : llvm::reverse(llvm::seq<int64_t>(values.size()))) {
    Sizes low, high;
    Dims interior;
    for (auto [offset, dim, size, count] :
         llvm::zip_equal(delinearize(element, computeStrides(window)), dims,
                         sizes, positions)) {
      low.push_back(offset - dim.padLow);
      high.push_back(size - low.back() - (count - 1) * dim.stride - 1);
      interior.push_back(dim.stride - 1);
    }
    Expr isHit = equal(pad(chosen, none, low, high, interior), double(element));
    Expr sent = pad(in[1], builder.scalar(in[1].getElementType(), 0), low, high,
                    interior);
    result = select(isHit, applyRegion(op.getScatter(), {result, sent}).front(),
                    result);
  }
  return result;
}

//===----------------------------------------------------------------------===//
// Patterns
//===----------------------------------------------------------------------===//

static LogicalResult applyExpansion(Operation *op, PatternRewriter &rewriter,
                                    function_ref<Expansion(Operands)> expand) {
  auto isPlain = [](Type type) {
    return !isQuantizedElement(getElementTypeOrSelf(type)) &&
           !cast<RankedTensorType>(type).getEncoding();
  };
  if (!llvm::all_of(op->getOperandTypes(), isPlain) ||
      !llvm::all_of(op->getResultTypes(), isPlain))
    return rewriter.notifyMatchFailure(op, "a type is no plain tensor");
  for (Region &region : op->getRegions())
    if (!isElementwise(region) ||
        Shape::of(region.getArgument(0)).getRank() != 0)
      return rewriter.notifyMatchFailure(op, "its region is not elementwise");
  HloBuilder builder(op->getLoc());
  builder.setListener(rewriter.getListener());
  builder.setInsertionPoint(op);
  Expansion expansion = expand(builder.wrapEach(op->getOperands()));
  if (expansion.refusal)
    return rewriter.notifyMatchFailure(op, expansion.refusal);
  SmallVector<Value> results;
  for (auto [value, type] :
       llvm::zip_equal(expansion.values, op->getResultTypes()))
    results.push_back(castShape(builder, value, type));
  rewriter.replaceOp(op, results);
  return success();
}

template <typename OpTy>
static void add(RewritePatternSet &patterns, StringLiteral name,
                Expansion (*expand)(OpTy, Operands)) {
  addPattern(
      patterns, name,
      [expand](OpTy op, PatternRewriter &rewriter) {
        return applyExpansion(op, rewriter,
                              [&](Operands in) { return expand(op, in); });
      },
      /*benefit=*/0);
}

static LogicalResult forwardTupleElement(GetTupleElementOp op,
                                         PatternRewriter &rewriter) {
  auto tuple = op.getOperand().getDefiningOp<TupleOp>();
  if (!tuple)
    return rewriter.notifyMatchFailure(op, "the tuple comes from elsewhere");
  rewriter.replaceOp(op, tuple.getVal()[op.getIndex()]);
  return success();
}

static LogicalResult dropSharding(CustomCallOp op, PatternRewriter &rewriter) {
  if (op.getCallTargetName() != "Sharding" ||
      op.getOperandTypes() != op.getResultTypes())
    return rewriter.notifyMatchFailure(op, "it is no hint about devices");
  rewriter.replaceOp(op, op.getInputs());
  return success();
}

void stablehlo::populateCompositeCallPattern(RewritePatternSet &patterns) {
  addPattern(
      patterns, "CallDecomposition",
      [](CompositeOp op, PatternRewriter &rewriter) {
        rewriter.replaceOpWithNewOp<func::CallOp>(
            op, op.getDecomposition(), op.getResultTypes(), op.getInputs());
        return success();
      },
      /*benefit=*/0);
}

void stablehlo::populateExpansionPatterns(RewritePatternSet &patterns) {
  populateCompositeCallPattern(patterns);
  addPattern(patterns, "DropSharding", dropSharding, /*benefit=*/0);
  addPattern(patterns, "ForwardTupleElement", forwardTupleElement,
             /*benefit=*/0);
  add(patterns, "ExpandBatchGroups", expandBatchGroups);
  add(patterns, "ExpandBitcast", expandBitcast);
  add(patterns, "ExpandBroadcast", expandBroadcast);
  add(patterns, "ExpandDot", expandDot);
  add(patterns, "ExpandDynamicConv", expandDynamicConv);
  add(patterns, "ExpandFft", expandFft);
  add(patterns, "ExpandIndexSelect", expandIndexSelect);
  add(patterns, "ExpandLeadingZeros", expandLeadingZeros);
  add(patterns, "ExpandMap", expandMap);
  add(patterns, "ExpandPopulationCount", expandPopulationCount);
  add(patterns, "ExpandReduce", expandReduce);
  add(patterns, "ExpandReducePrecision", expandReducePrecision);
  add(patterns, "ExpandReduceWindow", expandReduceWindow);
  add(patterns, "ExpandSelectAndScatter", expandSelectAndScatter);
  add(patterns, "ExpandBatchNormInference", expandInference);
  add(patterns, "ExpandBatchNormTraining", expandTraining);
  add(patterns, "ExpandBatchNormGrad", expandNormGradient);
  add(patterns, "ExpandEinsum", expandEinsum<EinsumOp>);
  add(patterns, "ExpandUnaryEinsum", expandEinsum<UnaryEinsumOp>);
}
