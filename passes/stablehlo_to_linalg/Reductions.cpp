//===- Reductions.cpp - Lowers reductions, products and windows -----------===//

#include "passes/stablehlo_to_linalg/LinalgBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// A linalg body has the inputs first; StableHLO's, the accumulators.
static Values accumulate(LinalgBuilder &b, Region &body, ValueRange inputs,
                         ValueRange accumulators) {
  Values arguments(accumulators);
  for (auto [input, accumulator] : llvm::zip(inputs, accumulators))
    arguments.push_back(
        b.convertScalar(input, input.getType(), accumulator.getType()));
  return b.applyToScalars(body, arguments);
}

static Values fillEach(LinalgBuilder &b, ArrayRef<OpFoldResult> extents,
                       ValueRange initialValues, TypeRange types) {
  Values filled;
  for (auto [value, type] : llvm::zip_equal(initialValues, types))
    filled.push_back(b.fill(
        extents, b.convertScalar(b.read(value), getElementTypeOrSelf(value),
                                 getElementTypeOrSelf(type))));
  return filled;
}

static FailureOr<Values> lowerReduce(ReduceOp op, LinalgBuilder &b) {
  Values inputs = b.signless(op.getInputs());
  Dims axes(op.getDimensions());
  llvm::sort(axes);
  Extents extents = b.getExtents(inputs[0]);
  for (Value &input : inputs)
    input =
        b.cast(input, Shape::of(inputs[0]).toType(getElementTypeOrSelf(input)));
  for (int64_t axis : llvm::reverse(axes))
    extents.erase(extents.begin() + axis);
  Values outputs =
      fillEach(b, extents, op.getInitValues(), op.getResultTypes());
  auto body = [&](OpBuilder &nested, Location loc, ValueRange elements) {
    linalg::YieldOp::create(nested, loc, b.within(nested, [&] {
      return accumulate(b, op.getBody(), elements,
                        elements.take_back(inputs.size()));
    }));
  };
  return Values(
      linalg::ReduceOp::create(b, inputs, outputs, axes, body).getResults());
}

/// A generic op that adds the products of its two inputs to `output`.
static Value contract(LinalgBuilder &b, Operation *op, ValueRange inputs,
                      Value output, ArrayRef<SmallVector<AffineExpr>> accesses,
                      unsigned loopCount) {
  Type element = getElementTypeOrSelf(op->getResult(0));
  auto maps = llvm::map_to_vector(accesses, [&](ArrayRef<AffineExpr> access) {
    return AffineMap::get(loopCount, 0, access, b.getContext());
  });
  return b.generic(inputs, output, maps, [&](ValueRange elements) {
    auto getFactor = [&](unsigned index) {
      return b.convertScalar(elements[index],
                             getElementTypeOrSelf(op->getOperand(index)),
                             element);
    };
    Value x = getFactor(0);
    return Values{b.multiplyAdd(elements[2], x, getFactor(1))};
  })[0];
}

/// Named ops extend integers as signed ones.
static bool suitsNamedOp(Operation *op) {
  return llvm::none_of(op->getOperandTypes(), [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return element.isUnsignedInteger() || element.isInteger(1);
  });
}

static Value getZeros(LinalgBuilder &b, Operation *op,
                      ArrayRef<OpFoldResult> extents) {
  return b.fill(extents, b.number(getElementTypeOrSelf(op->getResult(0)), 0));
}

static FailureOr<Values> lowerDotGeneral(DotGeneralOp op, LinalgBuilder &b) {
  DotDimensionNumbersAttr numbers = op.getDotDimensionNumbers();
  Values inputs = b.signless(op->getOperands());
  Extents sizes[] = {b.getExtents(inputs[0]), b.getExtents(inputs[1])}, extents;
  SmallVector<AffineExpr> lhs(sizes[0].size()), rhs(sizes[1].size()), result;
  auto addResultAxis = [&](OpFoldResult extent) {
    extents.push_back(extent);
    return result.emplace_back(b.getAffineDimExpr(result.size()));
  };
  for (auto [left, right] : llvm::zip_equal(numbers.getLhsBatchingDimensions(),
                                            numbers.getRhsBatchingDimensions()))
    lhs[left] = rhs[right] = addResultAxis(sizes[0][left]);
  size_t batchRank = result.size();
  unsigned loopCount = Shape::of(op.getType()).getRank();
  for (auto [left, right] :
       llvm::zip_equal(numbers.getLhsContractingDimensions(),
                       numbers.getRhsContractingDimensions()))
    lhs[left] = rhs[right] = b.getAffineDimExpr(loopCount++);
  for (auto [access, side] : {std::pair(&lhs, 0), std::pair(&rhs, 1)})
    for (auto [loop, extent] : llvm::zip_equal(*access, sizes[side]))
      if (!loop)
        loop = addResultAxis(extent);

  Value zeros = getZeros(b, op, extents);
  Dims batch = llvm::to_vector<6>(llvm::seq<int64_t>(batchRank));
  if (suitsNamedOp(op) && batchRank < 2 && lhs.size() == batchRank + 2 &&
      rhs.size() == lhs.size() &&
      numbers == DotDimensionNumbersAttr::get(b.getContext(), batch, batch,
                                              batchRank + 1, batchRank))
    return Values(
        batchRank ? linalg::BatchMatmulOp::create(b, inputs, zeros).getResults()
                  : linalg::MatmulOp::create(b, inputs, zeros).getResults());
  return Values{contract(b, op, inputs, zeros, {lhs, rhs, result}, loopCount)};
}

/// Pads and dilates `axes` of `x` as `dims` say.
static Value padForWindow(LinalgBuilder &b, Value x, Value scalar,
                          ArrayRef<int64_t> axes, ArrayRef<WindowDim> dims) {
  Values low(Shape::of(x).getRank(), b.index(0)), high = low, interior = low;
  for (auto [axis, dim] : llvm::zip_equal(axes, dims)) {
    low[axis] = b.index(dim.padLow);
    high[axis] = b.index(dim.padHigh);
    interior[axis] = b.index(dim.inputDilation - 1);
  }
  return b.pad(x, scalar, low, high, interior);
}

/// How many positions a window of `size` has along a padded axis of `whole`.
static Value countPositions(LinalgBuilder &b, const WindowDim &dim,
                            OpFoldResult size, OpFoldResult whole) {
  Value one = b.index(1), last = b.subtract(b.index(size), one);
  Value reach = b.multiply(last, b.index(dim.dilation));
  Value room = b.subtract(b.index(whole), reach);
  room = b.max(room, b.index(0));
  return b.createOrFold<arith::CeilDivSIOp>(room, b.index(dim.stride));
}

/// linalg's verifier refuses a window over a tensor with no positions.
static bool isEmpty(ArrayRef<OpFoldResult> extents) {
  return llvm::any_of(extents, isZeroInteger);
}

template <typename OpTy>
static Values createWindowed(LinalgBuilder &b, ValueRange inputs, Value output,
                             ArrayRef<WindowDim> dims) {
  return OpTy::create(b, output.getType(), inputs, output,
                      b.getI64TensorAttr({dims[0].stride, dims[1].stride}),
                      b.getI64TensorAttr({dims[0].dilation, dims[1].dilation}))
      .getResults();
}

static FailureOr<Values> lowerReduceWindow(ReduceWindowOp op,
                                           LinalgBuilder &b) {
  ArrayRef<int64_t> sizes = op.getWindowDimensions();
  int64_t rank = sizes.size();
  SmallVector<WindowDim, 4> dims = getWindow(std::nullopt, op)->dims;
  Values inputs;
  for (auto [x, filler] : llvm::zip_equal(op.getInputs(), op.getInitValues()))
    inputs.push_back(padForWindow(b, b.signless(x), b.read(filler),
                                  getOtherDims(rank, {}), dims));
  Extents extents = b.getExtents(op->getResult(0).getType(), [&](int64_t axis) {
    return countPositions(b, dims[axis], b.getIndexAttr(sizes[axis]),
                          b.getExtents(inputs[0])[axis]);
  });
  Values outputs =
      fillEach(b, extents, op.getInitValues(), op.getResultTypes());
  if (isEmpty(extents))
    return outputs;
  // An operand with no data gives the loops over the window their bounds.
  Type element = getElementTypeOrSelf(outputs[0]);
  auto getBounds = [&](ArrayRef<int64_t> bounds) {
    return b.empty(getAsIndexOpFoldResult(b.getContext(), bounds), element);
  };

  Block &body = op.getBody().front();
  auto isKept = [&](int64_t axis) {
    return sizes[axis] == 1 && dims[axis].stride == 1;
  };
  if (rank == 4 && isKept(0) && isKept(3) && isa<FloatType>(element) &&
      inputs.size() == 1 && llvm::hasNItems(body, 2) &&
      isa<AddOp, MaxOp>(body.front()) &&
      llvm::equal(body.front().getOperands(), body.getArguments()) &&
      body.back().getOperand(0) == body.front().getResult(0)) {
    auto create = isa<AddOp>(body.front())
                      ? createWindowed<linalg::PoolingNhwcSumOp>
                      : createWindowed<linalg::PoolingNhwcMaxOp>;
    return create(b, {inputs[0], getBounds(sizes.slice(1, 2))}, outputs[0],
                  ArrayRef(dims).slice(1, 2));
  }

  SmallVector<AffineExpr> access;
  for (int64_t axis : llvm::seq(rank))
    access.push_back(b.getAffineDimExpr(axis) * dims[axis].stride +
                     b.getAffineDimExpr(rank + axis) * dims[axis].dilation);
  AffineMap all = b.getMultiDimIdentityMap(2 * rank);
  SmallVector<AffineMap> maps(
      inputs.size(), AffineMap::get(2 * rank, 0, access, b.getContext()));
  maps.push_back(all.getSliceMap(rank, rank));
  maps.append(outputs.size(), all.getSliceMap(0, rank));
  inputs.push_back(getBounds(sizes));
  return Values(b.generic(inputs, outputs, maps, [&](ValueRange elements) {
    return accumulate(b, op.getBody(), elements,
                      elements.take_back(outputs.size()));
  }));
}

/// `extents` with `axis` split into `groups` and what each has.
static Extents splitGroups(LinalgBuilder &b, Extents extents, int64_t axis,
                           int64_t groups) {
  Value size = b.index(extents[axis]);
  extents[axis] =
      getAsOpFoldResult(b.createOrFold<arith::DivUIOp>(size, b.index(groups)));
  extents.insert(extents.begin() + axis, b.getIndexAttr(groups));
  return extents;
}

static FailureOr<Values> lowerConvolution(ConvolutionOp op, LinalgBuilder &b) {
  if (op.getBatchGroupCount() != 1)
    return b.rewriter.notifyMatchFailure(op, "it has batch groups");
  ConvDimensionNumbersAttr numbers = op.getDimensionNumbers();
  ArrayRef<int64_t> taps = numbers.getKernelSpatialDimensions();
  ArrayRef<int64_t> positions = numbers.getOutputSpatialDimensions();
  int64_t groups = op.getFeatureGroupCount();
  int64_t feature = numbers.getInputFeatureDimension();
  int64_t filterFeature = numbers.getKernelOutputFeatureDimension();
  int64_t outputFeature = numbers.getOutputFeatureDimension();
  Convolution conv = *getConvolution(std::nullopt, op);
  ArrayRef<WindowDim> dims = conv.window.dims;
  Value x = b.signless(op.getLhs());
  x = padForWindow(b, x, b.number(getElementTypeOrSelf(x), 0),
                   conv.input.spatial, dims);
  Value filter = b.reverse(b.signless(op.getRhs()),
                           getReversedDims(conv, op.getWindowReversal()));
  Extents inputSizes = b.getExtents(x), filterSizes = b.getExtents(filter);
  Extents extents = b.getExtents(op.getType(), [&](int64_t axis) {
    if (axis == numbers.getOutputBatchDimension())
      return b.index(inputSizes[numbers.getInputBatchDimension()]);
    if (axis == outputFeature)
      return b.index(filterSizes[filterFeature]);
    size_t index = llvm::find(positions, axis) - positions.begin();
    return countPositions(b, dims[index], filterSizes[taps[index]],
                          inputSizes[conv.input.spatial[index]]);
  });
  if (isEmpty(extents) || isEmpty(filterSizes))
    return Values{getZeros(b, op, extents)};

  if (suitsNamedOp(op) &&
      numbers == ConvDimensionNumbersAttr::get(b.getContext(), 0, 3, {1, 2}, 2,
                                               3, {0, 1}, 0, 3, {1, 2})) {
    if (groups == 1)
      return createWindowed<linalg::Conv2DNhwcHwcfOp>(
          b, {x, filter}, getZeros(b, op, extents), dims);
    if (Shape::of(filter)[2] == 1 && Shape::of(filter)[3] == groups) {
      filterSizes.erase(filterSizes.begin() + 2);
      filter = b.reshape(filter, filterSizes);
      return createWindowed<linalg::DepthwiseConv2DNhwcHwcOp>(
          b, {x, filter}, getZeros(b, op, extents), dims);
    }
  }

  // The loops are the result's axes, the group, the taps and the input feature.
  unsigned rank = extents.size();
  auto loop = [&](unsigned index) { return b.getAffineDimExpr(index); };
  SmallVector<AffineExpr> input(rank), weights(rank), output;
  for (unsigned axis : llvm::seq(rank))
    output.push_back(loop(axis));
  input[numbers.getInputBatchDimension()] =
      output[numbers.getOutputBatchDimension()];
  weights[filterFeature] = output[outputFeature];
  input[feature] = weights[numbers.getKernelInputFeatureDimension()] =
      loop(2 * rank - 1);
  for (auto [index, axis] : llvm::enumerate(conv.input.spatial)) {
    AffineExpr tap = weights[taps[index]] = loop(rank + 1 + index);
    input[axis] = output[positions[index]] * dims[index].stride +
                  tap * dims[index].dilation;
  }
  input.insert(input.begin() + feature, loop(rank));
  weights.insert(weights.begin() + filterFeature, loop(rank));
  output.insert(output.begin() + outputFeature, loop(rank));
  x = b.reshape(x, splitGroups(b, inputSizes, feature, groups));
  filter =
      b.reshape(filter, splitGroups(b, filterSizes, filterFeature, groups));
  Value zeros = getZeros(b, op, splitGroups(b, extents, outputFeature, groups));
  return Values{b.reshape(
      contract(b, op, {x, filter}, zeros, {input, weights, output}, 2 * rank),
      extents)};
}

void stablehlo::populateReductionsToLinalg(RewritePatternSet &patterns) {
  addLowering(patterns, lowerReduce);
  addLowering(patterns, lowerReduceWindow);
  addLowering(patterns, lowerDotGeneral);
  addLowering(patterns, lowerConvolution);
}
