//===- Movement.cpp - Converting ops that make and rearrange data ---------===//

#include "passes/stablehlo_to_tfl/Conversions.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

/// Broadcasts `x`, whose dimension i becomes `dims[i]`, to `type`.
static Value broadcast(Emitter &emit, Value x, ArrayRef<int64_t> dims,
                       Value sizes, RankedTensorType type) {
  x = transpose(emit, x, getSortingOrder(dims));
  // The kernel adds leading dimensions itself.
  int64_t first = dims.empty() ? type.getRank() : *llvm::min_element(dims);
  if (type.hasStaticShape() &&
      Shape::of(x).getNumElements() == type.getNumElements())
    return reshape(emit, x, type.getShape());
  for (int64_t dim : getOtherDims(type.getRank(), dims))
    if (dim > first)
      x = expandDims(emit, x, dim - first);
  return emit.typed<BroadcastToOp>(type, {x, sizes});
}

/// Counts along `dim` of `type`, whose sizes are the i32 `sizes`.
static Value buildIota(Emitter &emit, int64_t dim, Value sizes,
                       RankedTensorType type) {
  Value length = reshape(emit, slice(emit, sizes, dim, dim + 1), {});
  Value counts = emit.typed<RangeOp>(
      RankedTensorType::get({type.getDimSize(dim)}, emit.builder.getI32Type()),
      {emit.i32(0), length, emit.i32(1)});
  counts = convert(emit, counts, type.getElementType());
  return type.getRank() == 1 ? counts
                             : broadcast(emit, counts, dim, sizes, type);
}

static Replacement convertPad(hlo::PadOp op, Emitter &emit) {
  SmallVector<sluice::WindowDim> dims;
  for (auto [low, high, interior] :
       llvm::zip(op.getEdgePaddingLow(), op.getEdgePaddingHigh(),
                 op.getInteriorPadding()))
    dims.push_back(
        {.padLow = low, .padHigh = high, .inputDilation = interior + 1});
  return pad(emit, op.getOperand(), dims, op.getPaddingValue());
}

/// Pads by the positive amounts, and then cuts the negative ones off.
static Replacement convertDynamicPad(hlo::DynamicPadOp op, Emitter &emit) {
  Value x = op.getOperand(), filler = op.getPaddingValue();
  Value low = toI32(emit, op.getEdgePaddingLow()),
        high = toI32(emit, op.getEdgePaddingHigh());
  int64_t rank = getRank(x);
  Type open = Shape(Dims(rank, kDynamic)).toType(getElementTypeOrSelf(x));
  if (traceNumber(op.getInteriorPadding()) != 0)
    x = emit.typed<DilateOp>(
        open, {x, apply<AddOp>(emit, toI32(emit, op.getInteriorPadding()), 1),
               filler});
  Value sizes =
      emit.typed<ShapeOp>(Shape{rank}.toType(emit.builder.getI32Type()), x);
  sizes = emit.op<AddOp>({emit.op<AddOp>({sizes, low}), high});
  Value amounts = concatenate(
      emit, {expandDims(emit, low, 1), expandDims(emit, high, 1)}, 1);
  x = emit.typed<PadV2Op>(open,
                          {x, apply<MaximumOp>(emit, amounts, 0), filler});
  return emit.typed<SliceOp>(
      op.getType(), {x, apply<MaximumOp>(emit, emit.op<NegOp>(low), 0), sizes});
}

static Replacement convertRealDynamicSlice(hlo::RealDynamicSliceOp op,
                                           Emitter &emit) {
  return emit.typed<StridedSliceOp>(
      op.getType(),
      {op.getOperand(), toI32(emit, op.getStartIndices()),
       toI32(emit, op.getLimitIndices()), toI32(emit, op.getStrides())},
      getSliceMasks(emit));
}

void from_hlo::populateMovementPatterns(RewritePatternSet &patterns) {
  addConversion(patterns, convertDynamicPad);
  addConversion(patterns, convertRealDynamicSlice);
  addConversion(patterns, convertPad);
  addConversion(patterns, [](hlo::ConstantOp op, Emitter &emit) {
    return createConstant(emit.builder, emit.loc, op.getValue(), op.getType());
  });
  addConversion(patterns, [](hlo::IotaOp op, Emitter &emit) -> Replacement {
    if (!op.getType().hasStaticShape())
      return "the result has no static shape";
    return buildIota(emit, op.getIotaDimension(), emit.i32s(getDims(op)),
                     op.getType());
  });
  addConversion(patterns, [](hlo::DynamicIotaOp op, Emitter &emit) {
    return buildIota(emit, op.getIotaDimension(),
                     toI32(emit, op.getOutputShape()), op.getType());
  });
  addConversion(
      patterns, [](hlo::BroadcastInDimOp op, Emitter &emit) -> Replacement {
        if (!op.getType().hasStaticShape())
          return "the result has no static shape";
        return broadcast(emit, op.getOperand(), op.getBroadcastDimensions(),
                         emit.i32s(getDims(op)), op.getType());
      });
  addConversion(patterns, [](hlo::DynamicBroadcastInDimOp op, Emitter &emit) {
    return broadcast(emit, op.getOperand(), op.getBroadcastDimensions(),
                     toI32(emit, op.getOutputDimensions()), op.getType());
  });
  addConversion(patterns, [](hlo::ConcatenateOp op, Emitter &emit) {
    return concatenate(emit, op.getInputs(), op.getDimension());
  });
  addConversion(patterns, [](hlo::ReshapeOp op, Emitter &emit) {
    return reshape(emit, op.getOperand(), getDims(op));
  });
  addConversion(patterns, [](hlo::DynamicReshapeOp op, Emitter &emit) {
    return emit.typed<ReshapeOp>(
        op.getType(), {op.getOperand(), toI32(emit, op.getOutputShape())});
  });
  addConversion(patterns, [](hlo::TransposeOp op, Emitter &emit) {
    return transpose(emit, op.getOperand(), op.getPermutation());
  });
  addConversion(patterns, [](hlo::ReverseOp op, Emitter &emit) {
    return reverse(emit, op.getOperand(), op.getDimensions());
  });
  addConversion(patterns, [](hlo::SliceOp op, Emitter &emit) {
    return slice(emit, op.getOperand(), op.getStartIndices(),
                 op.getLimitIndices(), op.getStrides());
  });
  addConversion(patterns, [](hlo::GetDimensionSizeOp op, Emitter &emit) {
    return reshape(
        emit, getSize(emit, op.getOperand(), int64_t(op.getDimension())), {});
  });
}
