//===- Reductions.cpp - Lowers reductions, products and windows -----------===//

#include "passes/stablehlo_to_linalg/LinalgBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// One step of the reduction `op`. `elements` has one of each input first and
/// the accumulators last, as in linalg; the region of `op` wants the reverse.
static Values accumulate(LinalgBuilder &builder, Operation *op,
                         ValueRange elements) {
  Values arguments(elements.take_back(op->getNumResults()));
  for (auto [element, input, result] :
       llvm::zip(elements, op->getOperands(), op->getResults()))
    arguments.push_back(builder.convertScalar(
        element, getElementTypeOrSelf(input), getElementTypeOrSelf(result)));
  return builder.applyToScalars(op->getRegion(0), arguments);
}

static Values fillEach(LinalgBuilder &builder, ArrayRef<OpFoldResult> extents,
                       ValueRange initialValues, TypeRange types) {
  Values filled;
  for (auto [value, type] : llvm::zip_equal(initialValues, types))
    filled.push_back(builder.fill(
        extents,
        builder.convertScalar(builder.read(value), getElementTypeOrSelf(value),
                              getElementTypeOrSelf(type))));
  return filled;
}

static FailureOr<Values> lowerReduce(ReduceOp op, LinalgBuilder &builder) {
  Values inputs = builder.signless(op.getInputs());
  Dims axes(op.getDimensions());
  llvm::sort(axes);
  Extents extents = builder.getExtents(inputs[0]);
  for (Value &input : inputs)
    input = builder.cast(
        input, Shape::of(inputs[0]).toType(getElementTypeOrSelf(input)));
  for (int64_t axis : llvm::reverse(axes))
    extents.erase(extents.begin() + axis);
  Values outputs =
      fillEach(builder, extents, op.getInitValues(), op.getResultTypes());
  auto body = [&](OpBuilder &nested, Location loc, ValueRange elements) {
    linalg::YieldOp::create(nested, loc, builder.within(nested, [&] {
      return accumulate(builder, op, elements);
    }));
  };
  return Values(linalg::ReduceOp::create(builder, inputs, outputs, axes, body)
                    .getResults());
}

/// A generic op that adds the products of its two inputs to `output`.
static Value contract(LinalgBuilder &builder, Operation *op, ValueRange inputs,
                      Value output, ArrayRef<SmallVector<AffineExpr>> accesses,
                      unsigned loopCount) {
  Type element = getElementTypeOrSelf(op->getResult(0));
  auto maps = llvm::map_to_vector(accesses, [&](ArrayRef<AffineExpr> access) {
    return AffineMap::get(loopCount, 0, access, builder.getContext());
  });
  return builder.generic(inputs, output, maps, [&](ValueRange elements) {
    auto getFactor = [&](unsigned index) {
      return builder.convertScalar(elements[index],
                                   getElementTypeOrSelf(op->getOperand(index)),
                                   element);
    };
    Value x = getFactor(0);
    return Values{builder.multiplyAdd(elements[2], x, getFactor(1))};
  })[0];
}

/// Named ops extend integers as signed ones.
static bool suitsNamedOp(Operation *op) {
  return llvm::none_of(op->getOperandTypes(), [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return element.isUnsignedInteger() || element.isInteger(1);
  });
}

static Value getZeros(LinalgBuilder &builder, Operation *op,
                      ArrayRef<OpFoldResult> extents) {
  return builder.fill(
      extents, builder.number(getElementTypeOrSelf(op->getResult(0)), 0));
}

static FailureOr<Values> lowerDotGeneral(DotGeneralOp op,
                                         LinalgBuilder &builder) {
  DotDimensionNumbersAttr numbers = op.getDotDimensionNumbers();
  Values inputs = builder.signless(op->getOperands());
  Extents sizes[] = {builder.getExtents(inputs[0]),
                     builder.getExtents(inputs[1])},
          extents;
  SmallVector<AffineExpr> lhs(sizes[0].size()), rhs(sizes[1].size()), result;
  auto addResultAxis = [&](OpFoldResult extent) {
    extents.push_back(extent);
    return result.emplace_back(builder.getAffineDimExpr(result.size()));
  };
  for (auto [left, right] : llvm::zip_equal(numbers.getLhsBatchingDimensions(),
                                            numbers.getRhsBatchingDimensions()))
    lhs[left] = rhs[right] = addResultAxis(sizes[0][left]);
  size_t batchRank = result.size();
  unsigned loopCount = Shape::of(op.getType()).getRank();
  for (auto [left, right] :
       llvm::zip_equal(numbers.getLhsContractingDimensions(),
                       numbers.getRhsContractingDimensions()))
    lhs[left] = rhs[right] = builder.getAffineDimExpr(loopCount++);
  for (auto [access, side] : {std::pair(&lhs, 0), std::pair(&rhs, 1)})
    for (auto [loop, extent] : llvm::zip_equal(*access, sizes[side]))
      if (!loop)
        loop = addResultAxis(extent);

  Value zeros = getZeros(builder, op, extents);
  Dims batch = llvm::to_vector<6>(llvm::seq<int64_t>(batchRank));
  if (suitsNamedOp(op) && batchRank < 2 && lhs.size() == batchRank + 2 &&
      rhs.size() == lhs.size() &&
      numbers == DotDimensionNumbersAttr::get(builder.getContext(), batch,
                                              batch, batchRank + 1, batchRank))
    return Values(
        batchRank
            ? linalg::BatchMatmulOp::create(builder, inputs, zeros).getResults()
            : linalg::MatmulOp::create(builder, inputs, zeros).getResults());
  return Values{
      contract(builder, op, inputs, zeros, {lhs, rhs, result}, loopCount)};
}

/// Pads and dilates `axes` of `x` as `dims` say.
static Value padForWindow(LinalgBuilder &builder, Value x, Value scalar,
                          ArrayRef<int64_t> axes, ArrayRef<WindowDim> dims) {
  Values low(Shape::of(x).getRank(), builder.index(0)), high = low,
                                                        interior = low;
  for (auto [axis, dim] : llvm::zip_equal(axes, dims)) {
    low[axis] = builder.index(dim.padLow);
    high[axis] = builder.index(dim.padHigh);
    interior[axis] = builder.index(dim.inputDilation - 1);
  }
  return builder.pad(x, scalar, low, high, interior);
}

/// How many positions a window of `size` has along a padded axis of `whole`.
static Value countPositions(LinalgBuilder &builder, const WindowDim &dim,
                            OpFoldResult size, OpFoldResult whole) {
  Value one = builder.index(1),
        last = builder.subtract(builder.index(size), one);
  Value reach = builder.multiply(last, builder.index(dim.dilation));
  Value room = builder.subtract(builder.index(whole), reach);
  room = builder.max(room, builder.index(0));
  return builder.createOrFold<arith::CeilDivSIOp>(room,
                                                  builder.index(dim.stride));
}

/// linalg's verifier refuses a window over a tensor with no positions.
static bool isEmpty(ArrayRef<OpFoldResult> extents) {
  return llvm::any_of(extents, isZeroInteger);
}

template <typename OpTy>
static Values createWindowed(LinalgBuilder &builder, ValueRange inputs,
                             Value output, ArrayRef<WindowDim> dims) {
  return OpTy::create(
             builder, output.getType(), inputs, output,
             builder.getI64TensorAttr({dims[0].stride, dims[1].stride}),
             builder.getI64TensorAttr({dims[0].dilation, dims[1].dilation}))
      .getResults();
}

static FailureOr<Values> lowerReduceWindow(ReduceWindowOp op,
                                           LinalgBuilder &builder) {
  ArrayRef<int64_t> sizes = op.getWindowDimensions();
  int64_t rank = sizes.size();
  SmallVector<WindowDim, 4> dims = getWindow(std::nullopt, op)->dims;
  Values inputs;
  for (auto [x, filler] : llvm::zip_equal(op.getInputs(), op.getInitValues()))
    inputs.push_back(
        padForWindow(builder, builder.signless(x),
                     builder.convertScalar(builder.read(filler),
                                           getElementTypeOrSelf(filler),
                                           getElementTypeOrSelf(x)),
                     getOtherDims(rank, {}), dims));
  Extents extents =
      builder.getExtents(op->getResult(0).getType(), [&](int64_t axis) {
        return countPositions(builder, dims[axis],
                              builder.getIndexAttr(sizes[axis]),
                              builder.getExtents(inputs[0])[axis]);
      });
  Values outputs =
      fillEach(builder, extents, op.getInitValues(), op.getResultTypes());
  if (isEmpty(extents))
    return outputs;
  // An operand with no data gives the loops over the window their bounds.
  Type element = getElementTypeOrSelf(outputs[0]);
  auto getBounds = [&](ArrayRef<int64_t> bounds) {
    return builder.empty(getAsIndexOpFoldResult(builder.getContext(), bounds),
                         element);
  };

  auto isKept = [&](int64_t axis) {
    return sizes[axis] == 1 && dims[axis].stride == 1;
  };
  Operation *combiner = getCombiner(op.getBody());
  if (rank == 4 && isKept(0) && isKept(3) && isa<FloatType>(element) &&
      isa_and_present<AddOp, MaxOp>(combiner)) {
    auto create = isa<AddOp>(combiner)
                      ? createWindowed<linalg::PoolingNhwcSumOp>
                      : createWindowed<linalg::PoolingNhwcMaxOp>;
    return create(builder, {inputs[0], getBounds(sizes.slice(1, 2))},
                  outputs[0], ArrayRef(dims).slice(1, 2));
  }

  SmallVector<AffineExpr> access;
  for (int64_t axis : llvm::seq(rank))
    access.push_back(builder.getAffineDimExpr(axis) * dims[axis].stride +
                     builder.getAffineDimExpr(rank + axis) *
                         dims[axis].dilation);
  AffineMap all = builder.getMultiDimIdentityMap(2 * rank);
  SmallVector<AffineMap> maps(
      inputs.size(), AffineMap::get(2 * rank, 0, access, builder.getContext()));
  maps.push_back(all.getSliceMap(rank, rank));
  maps.append(outputs.size(), all.getSliceMap(0, rank));
  inputs.push_back(getBounds(sizes));
  return Values(
      builder.generic(inputs, outputs, maps, [&](ValueRange elements) {
        return accumulate(builder, op, elements);
      }));
}

/// `extents` with `axis` split into `groups` and what each has.
static Extents splitGroups(LinalgBuilder &builder, Extents extents,
                           int64_t axis, int64_t groups) {
  Value size = builder.index(extents[axis]);
  extents[axis] = getAsOpFoldResult(
      builder.createOrFold<arith::DivUIOp>(size, builder.index(groups)));
  extents.insert(extents.begin() + axis, builder.getIndexAttr(groups));
  return extents;
}

/// Any convolution of the padded `x`, as a generic op with an axis for groups.
static Value convolveInGroups(LinalgBuilder &builder, Operation *op,
                              const Convolution &conv, Value x, Value filter,
                              const Extents &extents) {
  // The loops are the result's axes, the group, the taps and the input feature.
  unsigned rank = extents.size();
  auto loop = [&](unsigned index) { return builder.getAffineDimExpr(index); };
  SmallVector<AffineExpr> input(rank), weights(rank), output;
  for (unsigned axis : llvm::seq(rank))
    output.push_back(loop(axis));
  input[conv.input.batch] = output[conv.output.batch];
  weights[conv.filter.batch] = output[conv.output.feature];
  input[conv.input.feature] = weights[conv.filter.feature] = loop(2 * rank - 1);
  for (auto [index, dim] : llvm::enumerate(conv.window.dims)) {
    AffineExpr tap = weights[conv.filter.spatial[index]] =
        loop(rank + 1 + index);
    input[conv.input.spatial[index]] =
        output[conv.output.spatial[index]] * dim.stride + tap * dim.dilation;
  }
  input.insert(input.begin() + conv.input.feature, loop(rank));
  weights.insert(weights.begin() + conv.filter.batch, loop(rank));
  output.insert(output.begin() + conv.output.feature, loop(rank));

  int64_t groups = conv.featureGroups;
  Extents inputSizes = builder.getExtents(x),
          filterSizes = builder.getExtents(filter);
  x = builder.reshape(
      x, splitGroups(builder, inputSizes, conv.input.feature, groups));
  filter = builder.reshape(
      filter, splitGroups(builder, filterSizes, conv.filter.batch, groups));
  Value zeros = getZeros(
      builder, op, splitGroups(builder, extents, conv.output.feature, groups));
  return builder.reshape(contract(builder, op, {x, filter}, zeros,
                                  {input, weights, output}, 2 * rank),
                         extents);
}

static FailureOr<Values> lowerConvolution(ConvolutionOp op,
                                          LinalgBuilder &builder) {
  if (op.getBatchGroupCount() != 1)
    return builder.rewriter.notifyMatchFailure(op, "it has batch groups");
  Convolution conv = *getConvolution(std::nullopt, op);
  ArrayRef<WindowDim> dims = conv.window.dims;
  Value x = builder.signless(op.getLhs());
  x = padForWindow(builder, x, builder.number(getElementTypeOrSelf(x), 0),
                   conv.input.spatial, dims);
  Value filter = builder.reverse(builder.signless(op.getRhs()),
                                 getReversedDims(conv, op.getWindowReversal()));
  Extents inputSizes = builder.getExtents(x),
          filterSizes = builder.getExtents(filter);
  Extents extents = builder.getExtents(op.getType(), [&](int64_t axis) {
    if (axis == conv.output.batch)
      return builder.index(inputSizes[conv.input.batch]);
    if (axis == conv.output.feature)
      return builder.index(filterSizes[conv.filter.batch]);
    size_t index =
        llvm::find(conv.output.spatial, axis) - conv.output.spatial.begin();
    return countPositions(builder, dims[index],
                          filterSizes[conv.filter.spatial[index]],
                          inputSizes[conv.input.spatial[index]]);
  });
  if (isEmpty(extents) || isEmpty(filterSizes))
    return Values{getZeros(builder, op, extents)};

  if (suitsNamedOp(op) && conv.input == Layout::of("NHWC") &&
      conv.filter == Layout::of("HWIO") && conv.output == conv.input) {
    int64_t groups = conv.featureGroups;
    if (groups == 1)
      return createWindowed<linalg::Conv2DNhwcHwcfOp>(
          builder, {x, filter}, getZeros(builder, op, extents), dims);
    if (Shape::of(filter)[2] == 1 && Shape::of(filter)[3] == groups) {
      filterSizes.erase(filterSizes.begin() + 2);
      filter = builder.reshape(filter, filterSizes);
      return createWindowed<linalg::DepthwiseConv2DNhwcHwcOp>(
          builder, {x, filter}, getZeros(builder, op, extents), dims);
    }
  }

  return Values{convolveInGroups(builder, op, conv, x, filter, extents)};
}

void stablehlo::populateReductionsToLinalg(RewritePatternSet &patterns) {
  addLowering(patterns, lowerReduce);
  addLowering(patterns, lowerReduceWindow);
  addLowering(patterns, lowerDotGeneral);
  addLowering(patterns, lowerConvolution);
}
