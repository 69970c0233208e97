//===- Movement.cpp - Lowers data movement --------------------------------===//

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "passes/stablehlo_to_linalg/LinalgBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Values getIndices(LinalgBuilder &b, ArrayRef<int64_t> values) {
  return llvm::map_to_vector(values,
                             [&](int64_t value) { return b.index(value); });
}

/// The sizes of the result of `op`, which `shape` holds if they are dynamic.
static Extents getResultExtents(LinalgBuilder &b, Operation *op, Value shape) {
  return b.getExtents(op->getResult(0).getType(), [&](int64_t axis) {
    return b.readIndex(shape, b.index(axis));
  });
}

static FailureOr<Values> lowerConstant(ConstantOp op, LinalgBuilder &b) {
  return Values{b.constant(op.getValue())};
}

static FailureOr<Values> lowerDimensionSize(GetDimensionSizeOp op,
                                            LinalgBuilder &b) {
  Value size = b.index(b.getExtents(op.getOperand())[op.getDimension()]);
  size = b.createOrFold<arith::IndexCastOp>(b.getI32Type(), size);
  return Values{tensor::FromElementsOp::create(b, op.getType(), size)};
}

template <typename OpTy>
static FailureOr<Values> lowerIota(OpTy op, LinalgBuilder &b) {
  Type element = getElementTypeOrSelf(op.getType()), i64 = b.getI64Type();
  Value shape = op->getNumOperands() ? op->getOperand(0) : Value();
  return Values{b.generate(
      getResultExtents(b, op, shape), element, [&](ValueRange position) {
        Value index = position[op.getIotaDimension()];
        return b.convertScalar(arith::IndexCastOp::create(b, i64, index), i64,
                               element);
      })};
}

template <typename OpTy>
static FailureOr<Values> lowerBroadcast(OpTy op, LinalgBuilder &b) {
  Value x = b.signless(op->getOperand(0));
  Type element = getElementTypeOrSelf(x);
  Extents extents = getResultExtents(b, op, op->getOperands().back());
  Shape from = Shape::of(x);
  if (from.getRank() == 0)
    return Values{b.fill(extents, b.read(x))};

  ArrayRef<int64_t> axes = op.getBroadcastDimensions(), kept;
  if constexpr (std::is_same_v<OpTy, DynamicBroadcastInDimOp>)
    kept = op.getKnownNonexpandingDimensions().value_or(kept);
  SmallVector<AffineExpr> sources;
  for (auto [axis, target] : llvm::enumerate(axes)) {
    if (from[axis] == 1)
      sources.push_back(b.getAffineConstantExpr(0));
    else if (isKnown(from[axis]) || llvm::is_contained(kept, int64_t(axis)))
      sources.push_back(b.getAffineDimExpr(target));
  }
  if (sources.size() == axes.size())
    return Values(
        b.generic(x, b.empty(extents, element),
                  {AffineMap::get(extents.size(), 0, sources, b.getContext()),
                   b.getMultiDimIdentityMap(extents.size())},
                  [](ValueRange elements) { return Values{elements[0]}; }));

  // Whether an axis is repeated shows only at run time.
  Values sizes = b.indices(b.getExtents(x));
  for (auto [size, target] : llvm::zip_equal(sizes, axes)) {
    Value isKept = b.isEqual(size, b.index(extents[target]));
    cf::AssertOp::create(
        b, b.createOrFold<arith::OrIOp>(isKept, b.isEqual(size, b.index(1))),
        "a size is neither 1 nor the one that it is broadcast to");
  }
  return Values{b.generate(extents, element, [&](ValueRange position) {
    Values source;
    for (auto [size, target] : llvm::zip_equal(sizes, axes))
      source.push_back(b.min(position[target], b.subtract(size, b.index(1))));
    return b.read(x, source);
  })};
}

template <typename OpTy>
static FailureOr<Values> lowerReshape(OpTy op, LinalgBuilder &b) {
  Value x = b.signless(op->getOperand(0));
  return Values{
      b.reshape(x, getResultExtents(b, op, op->getOperands().back()))};
}

static FailureOr<Values> lowerTranspose(TransposeOp op, LinalgBuilder &b) {
  Value x = b.signless(op.getOperand());
  Extents extents = applyPermutation(b.getExtents(x), op.getPermutation());
  return Values(
      linalg::TransposeOp::create(
          b, x, b.empty(extents, getElementTypeOrSelf(x)), op.getPermutation())
          ->getResults());
}

static FailureOr<Values> lowerReverse(ReverseOp op, LinalgBuilder &b) {
  return Values{b.reverse(b.signless(op.getOperand()), op.getDimensions())};
}

static FailureOr<Values> lowerConcatenate(ConcatenateOp op, LinalgBuilder &b) {
  return Values{tensor::ConcatOp::create(b, op.getDimension(),
                                         b.signless(op.getInputs()))};
}

static Values slice(LinalgBuilder &b, Operation *op, ValueRange starts,
                    ValueRange limits, ValueRange strides) {
  Extents extents = b.getExtents(op->getResult(0).getType(), [&](int64_t axis) {
    return b.createOrFold<arith::CeilDivSIOp>(
        b.subtract(limits[axis], starts[axis]), strides[axis]);
  });
  return {b.slice(b.signless(op->getOperand(0)), starts, extents, strides)};
}

static FailureOr<Values> lowerSlice(SliceOp op, LinalgBuilder &b) {
  Values starts = getIndices(b, op.getStartIndices());
  Values limits = getIndices(b, op.getLimitIndices());
  return slice(b, op, starts, limits, getIndices(b, op.getStrides()));
}

static FailureOr<Values> lowerRealDynamicSlice(RealDynamicSliceOp op,
                                               LinalgBuilder &b) {
  Values starts = b.readIndices(op.getStartIndices());
  Values limits = b.readIndices(op.getLimitIndices());
  return slice(b, op, starts, limits, b.readIndices(op.getStrides()));
}

/// Moves `start` so that a window of `size` lies within `whole`.
static Value clampStart(LinalgBuilder &b, Value start, OpFoldResult size,
                        OpFoldResult whole) {
  Value total = b.index(whole), last = b.subtract(total, b.index(size));
  start = b.min(start, last);
  return b.max(start, b.index(0));
}

static Values getClampedStarts(LinalgBuilder &b, Value x, ValueRange starts,
                               ArrayRef<OpFoldResult> sizes) {
  Values clamped;
  for (auto [start, size, whole] :
       llvm::zip_equal(starts, sizes, b.getExtents(x)))
    clamped.push_back(clampStart(b, b.readIndex(start), size, whole));
  return clamped;
}

static FailureOr<Values> lowerDynamicSlice(DynamicSliceOp op,
                                           LinalgBuilder &b) {
  Value x = b.signless(op.getOperand());
  Extents sizes = getAsIndexOpFoldResult(b.getContext(), op.getSliceSizes());
  return Values{
      b.slice(x, getClampedStarts(b, x, op.getStartIndices(), sizes), sizes)};
}

static FailureOr<Values> lowerDynamicUpdateSlice(DynamicUpdateSliceOp op,
                                                 LinalgBuilder &b) {
  Value x = b.signless(op.getOperand()), update = b.signless(op.getUpdate());
  Extents sizes = b.getExtents(update);
  if (llvm::any_of(sizes, isZeroInteger))
    return Values{x};
  Values starts = getClampedStarts(b, x, op.getStartIndices(), sizes);
  return Values{tensor::InsertSliceOp::create(
      b, update, x, getAsOpFoldResult(starts), sizes,
      Extents(sizes.size(), b.getIndexAttr(1)))};
}

static Values pad(LinalgBuilder &b, Operation *op, ArrayRef<Values> amounts) {
  Value x = b.signless(op->getOperand(0));
  return {
      b.pad(x, b.read(op->getOperand(1)), amounts[0], amounts[1], amounts[2])};
}

static FailureOr<Values> lowerPad(PadOp op, LinalgBuilder &b) {
  return pad(b, op,
             {getIndices(b, op.getEdgePaddingLow()),
              getIndices(b, op.getEdgePaddingHigh()),
              getIndices(b, op.getInteriorPadding())});
}

static FailureOr<Values> lowerDynamicPad(DynamicPadOp op, LinalgBuilder &b) {
  return pad(b, op,
             {b.readIndices(op.getEdgePaddingLow()),
              b.readIndices(op.getEdgePaddingHigh()),
              b.readIndices(op.getInteriorPadding())});
}

template <typename OpTy>
static FailureOr<Values> lowerGather(OpTy op, LinalgBuilder &b) {
  Value x = b.signless(op.getOperand()), indices = op.getStartIndices();
  SliceMap map = op.getDimensionNumbers();
  Values sizes;
  if constexpr (std::is_same_v<OpTy, GatherOp>)
    sizes = getIndices(b, op.getSliceSizes());
  else
    sizes = b.readIndices(op.getSliceSizes());
  Extents whole = b.getExtents(x), batch = b.getExtents(indices);
  if (map.vectorDim < int64_t(batch.size()))
    batch.erase(batch.begin() + map.vectorDim);
  Dims sliced = map.getKeptDims(whole.size());
  Extents extents = b.getExtents(op.getType(), [&](int64_t axis) {
    const int64_t *window = llvm::lower_bound(map.windowDims, axis);
    size_t before = window - map.windowDims.begin();
    return llvm::is_contained(map.windowDims, axis)
               ? sizes[sliced[before]]
               : b.index(batch[axis - before]);
  });
  return Values{
      b.generate(extents, getElementTypeOrSelf(x), [&](ValueRange position) {
        return b.read(x, b.locate(map, position, indices, whole.size(),
                                  [&](Value start, int64_t axis) {
                                    return clampStart(b, start, sizes[axis],
                                                      whole[axis]);
                                  }));
      })};
}

void stablehlo::populateMovementToLinalg(RewritePatternSet &patterns) {
  addLowering(patterns, lowerConstant);
  addLowering(patterns, lowerDimensionSize);
  addLowering(patterns, lowerIota<IotaOp>);
  addLowering(patterns, lowerIota<DynamicIotaOp>);
  addLowering(patterns, lowerBroadcast<BroadcastInDimOp>);
  addLowering(patterns, lowerBroadcast<DynamicBroadcastInDimOp>);
  addLowering(patterns, lowerReshape<ReshapeOp>);
  addLowering(patterns, lowerReshape<DynamicReshapeOp>);
  addLowering(patterns, lowerTranspose);
  addLowering(patterns, lowerReverse);
  addLowering(patterns, lowerConcatenate);
  addLowering(patterns, lowerSlice);
  addLowering(patterns, lowerRealDynamicSlice);
  addLowering(patterns, lowerDynamicSlice);
  addLowering(patterns, lowerDynamicUpdateSlice);
  addLowering(patterns, lowerPad);
  addLowering(patterns, lowerDynamicPad);
  addLowering(patterns, lowerGather<GatherOp>);
  addLowering(patterns, lowerGather<DynamicGatherOp>);
  addLowering(patterns, OptimizationBarrierOp::getOperationName(),
              [](Operation *op, LinalgBuilder &b) {
                return b.signless(op->getOperands());
              });
}
