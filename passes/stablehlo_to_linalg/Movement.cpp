//===- Movement.cpp - Lowers data movement --------------------------------===//

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "passes/stablehlo_to_linalg/LinalgBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Values getIndices(LinalgBuilder &builder, ArrayRef<int64_t> values) {
  return llvm::map_to_vector(
      values, [&](int64_t value) { return builder.index(value); });
}

/// The sizes of the result of `op`, which `shape` holds if they are dynamic.
static Extents getResultExtents(LinalgBuilder &builder, Operation *op,
                                Value shape) {
  return builder.getExtents(op->getResult(0).getType(), [&](int64_t axis) {
    return builder.readIndex(shape, builder.index(axis));
  });
}

static FailureOr<Values> lowerConstant(ConstantOp op, LinalgBuilder &builder) {
  return Values{builder.constant(op.getValue())};
}

static FailureOr<Values> lowerDimensionSize(GetDimensionSizeOp op,
                                            LinalgBuilder &builder) {
  Value size =
      builder.index(builder.getExtents(op.getOperand())[op.getDimension()]);
  size = builder.createOrFold<arith::IndexCastOp>(builder.getI32Type(), size);
  return Values{tensor::FromElementsOp::create(builder, op.getType(), size)};
}

template <typename OpTy>
static FailureOr<Values> lowerIota(OpTy op, LinalgBuilder &builder) {
  Type element = getElementTypeOrSelf(op.getType()), i64 = builder.getI64Type();
  Value shape = op->getNumOperands() ? op->getOperand(0) : Value();
  return Values{builder.generate(
      getResultExtents(builder, op, shape), element, [&](ValueRange position) {
        Value index = position[op.getIotaDimension()];
        return builder.convertScalar(
            arith::IndexCastOp::create(builder, i64, index), i64, element);
      })};
}

template <typename OpTy>
static FailureOr<Values> lowerBroadcast(OpTy op, LinalgBuilder &builder) {
  Value x = builder.signless(op->getOperand(0));
  Type element = getElementTypeOrSelf(x);
  Extents extents = getResultExtents(builder, op, op->getOperands().back());
  Shape from = Shape::of(x);
  if (from.getRank() == 0)
    return Values{builder.fill(extents, builder.read(x))};

  ArrayRef<int64_t> axes = op.getBroadcastDimensions(), kept;
  if constexpr (std::is_same_v<OpTy, DynamicBroadcastInDimOp>)
    kept = op.getKnownNonexpandingDimensions().value_or(kept);
  SmallVector<AffineExpr> sources;
  for (auto [axis, target] : llvm::enumerate(axes)) {
    if (from[axis] == 1)
      sources.push_back(builder.getAffineConstantExpr(0));
    else if (isKnown(from[axis]) || llvm::is_contained(kept, int64_t(axis)))
      sources.push_back(builder.getAffineDimExpr(target));
  }
  if (sources.size() == axes.size())
    return Values(builder.generic(
        x, builder.empty(extents, element),
        {AffineMap::get(extents.size(), 0, sources, builder.getContext()),
         builder.getMultiDimIdentityMap(extents.size())},
        [](ValueRange elements) { return Values{elements[0]}; }));

  // Whether an axis is repeated shows only at run time.
  Values sizes = builder.indices(builder.getExtents(x));
  for (auto [size, target] : llvm::zip_equal(sizes, axes)) {
    Value isKept = builder.isEqual(size, builder.index(extents[target]));
    cf::AssertOp::create(
        builder,
        builder.createOrFold<arith::OrIOp>(
            isKept, builder.isEqual(size, builder.index(1))),
        "a size is neither 1 nor the one that it is broadcast to");
  }
  return Values{builder.generate(extents, element, [&](ValueRange position) {
    Values source;
    for (auto [size, target] : llvm::zip_equal(sizes, axes))
      source.push_back(builder.min(position[target],
                                   builder.subtract(size, builder.index(1))));
    return builder.read(x, source);
  })};
}

template <typename OpTy>
static FailureOr<Values> lowerReshape(OpTy op, LinalgBuilder &builder) {
  Value x = builder.signless(op->getOperand(0));
  return Values{builder.reshape(
      x, getResultExtents(builder, op, op->getOperands().back()))};
}

static FailureOr<Values> lowerTranspose(TransposeOp op,
                                        LinalgBuilder &builder) {
  Value x = builder.signless(op.getOperand());
  Extents extents =
      applyPermutation(builder.getExtents(x), op.getPermutation());
  return Values(linalg::TransposeOp::create(
                    builder, x, builder.empty(extents, getElementTypeOrSelf(x)),
                    op.getPermutation())
                    ->getResults());
}

static FailureOr<Values> lowerReverse(ReverseOp op, LinalgBuilder &builder) {
  return Values{
      builder.reverse(builder.signless(op.getOperand()), op.getDimensions())};
}

static FailureOr<Values> lowerConcatenate(ConcatenateOp op,
                                          LinalgBuilder &builder) {
  return Values{tensor::ConcatOp::create(builder, op.getDimension(),
                                         builder.signless(op.getInputs()))};
}

static Values slice(LinalgBuilder &builder, Operation *op, ValueRange starts,
                    ValueRange limits, ValueRange strides) {
  Extents extents =
      builder.getExtents(op->getResult(0).getType(), [&](int64_t axis) {
        return builder.createOrFold<arith::CeilDivSIOp>(
            builder.subtract(limits[axis], starts[axis]), strides[axis]);
      });
  return {builder.slice(builder.signless(op->getOperand(0)), starts, extents,
                        strides)};
}

static FailureOr<Values> lowerSlice(SliceOp op, LinalgBuilder &builder) {
  Values starts = getIndices(builder, op.getStartIndices());
  Values limits = getIndices(builder, op.getLimitIndices());
  return slice(builder, op, starts, limits,
               getIndices(builder, op.getStrides()));
}

static FailureOr<Values> lowerRealDynamicSlice(RealDynamicSliceOp op,
                                               LinalgBuilder &builder) {
  Values starts = builder.readIndices(op.getStartIndices());
  Values limits = builder.readIndices(op.getLimitIndices());
  return slice(builder, op, starts, limits,
               builder.readIndices(op.getStrides()));
}

/// Moves `start` so that a window of `size` lies within `whole`.
static Value clampStart(LinalgBuilder &builder, Value start, OpFoldResult size,
                        OpFoldResult whole) {
  Value total = builder.index(whole),
        last = builder.subtract(total, builder.index(size));
  start = builder.min(start, last);
  return builder.max(start, builder.index(0));
}

static Values getClampedStarts(LinalgBuilder &builder, Value x,
                               ValueRange starts,
                               ArrayRef<OpFoldResult> sizes) {
  Values clamped;
  for (auto [start, size, whole] :
       llvm::zip_equal(starts, sizes, builder.getExtents(x)))
    clamped.push_back(
        clampStart(builder, builder.readIndex(start), size, whole));
  return clamped;
}

static FailureOr<Values> lowerDynamicSlice(DynamicSliceOp op,
                                           LinalgBuilder &builder) {
  Value x = builder.signless(op.getOperand());
  Extents sizes =
      getAsIndexOpFoldResult(builder.getContext(), op.getSliceSizes());
  return Values{builder.slice(
      x, getClampedStarts(builder, x, op.getStartIndices(), sizes), sizes)};
}

static FailureOr<Values> lowerDynamicUpdateSlice(DynamicUpdateSliceOp op,
                                                 LinalgBuilder &builder) {
  Value x = builder.signless(op.getOperand()),
        update = builder.signless(op.getUpdate());
  Extents sizes = builder.getExtents(update);
  if (llvm::any_of(sizes, isZeroInteger))
    return Values{x};
  Values starts = getClampedStarts(builder, x, op.getStartIndices(), sizes);
  return Values{tensor::InsertSliceOp::create(
      builder, update, x, getAsOpFoldResult(starts), sizes,
      Extents(sizes.size(), builder.getIndexAttr(1)))};
}

static Values pad(LinalgBuilder &builder, Operation *op, ValueRange low,
                  ValueRange high, ValueRange interior) {
  Value x = builder.signless(op->getOperand(0));
  return {builder.pad(x, builder.read(op->getOperand(1)), low, high, interior)};
}

static FailureOr<Values> lowerPad(PadOp op, LinalgBuilder &builder) {
  Values low = getIndices(builder, op.getEdgePaddingLow());
  Values high = getIndices(builder, op.getEdgePaddingHigh());
  return pad(builder, op, low, high,
             getIndices(builder, op.getInteriorPadding()));
}

static FailureOr<Values> lowerDynamicPad(DynamicPadOp op,
                                         LinalgBuilder &builder) {
  Values low = builder.readIndices(op.getEdgePaddingLow());
  Values high = builder.readIndices(op.getEdgePaddingHigh());
  return pad(builder, op, low, high,
             builder.readIndices(op.getInteriorPadding()));
}

template <typename OpTy>
static FailureOr<Values> lowerGather(OpTy op, LinalgBuilder &builder) {
  Value x = builder.signless(op.getOperand()), indices = op.getStartIndices();
  SliceMap map = op.getDimensionNumbers();
  Values sizes;
  if constexpr (std::is_same_v<OpTy, GatherOp>)
    sizes = getIndices(builder, op.getSliceSizes());
  else
    sizes = builder.readIndices(op.getSliceSizes());
  // A dropped axis may have a slice size of 0, but one element is read from it.
  for (int64_t axis : map.droppedDims)
    sizes[axis] = builder.index(1);
  Extents whole = builder.getExtents(x), batch = builder.getExtents(indices);
  if (map.vectorDim < int64_t(batch.size()))
    batch.erase(batch.begin() + map.vectorDim);
  Dims sliced = map.getKeptDims(whole.size());
  Extents extents = builder.getExtents(op.getType(), [&](int64_t axis) {
    const int64_t *window = llvm::lower_bound(map.windowDims, axis);
    size_t before = window - map.windowDims.begin();
    return llvm::is_contained(map.windowDims, axis)
               ? sizes[sliced[before]]
               : builder.index(batch[axis - before]);
  });
  return Values{builder.generate(
      extents, getElementTypeOrSelf(x), [&](ValueRange position) {
        return builder.read(
            x, builder.locate(map, position, indices, whole.size(),
                              [&](Value start, int64_t axis) {
                                return clampStart(builder, start, sizes[axis],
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
              [](Operation *op, LinalgBuilder &builder) {
                return builder.signless(op->getOperands());
              });
}
