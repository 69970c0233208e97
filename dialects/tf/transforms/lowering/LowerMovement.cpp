//===- LowerMovement.cpp - Decompositions of ops that move elements -------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/lowering/Lowering.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

static LogicalResult lowerPack(PackOp op, PatternRewriter &rewriter) {
  if (op.getValues().empty())
    return rewriter.notifyMatchFailure(op, "there is nothing to pack");
  InferringBuilder emit(rewriter, op.getLoc());
  Value axis = emit.i64(op.getAxis());
  SmallVector<Value> parts;
  for (Value value : op.getValues())
    parts.push_back(emit.create<ExpandDimsOp>(value, axis));
  rewriter.replaceOpWithNewOp<ConcatV2Op>(op, op.getType(), parts, axis);
  return success();
}

static LogicalResult lowerInvertPermutation(InvertPermutationOp op,
                                            PatternRewriter &rewriter) {
  // The result has a constant of this many elements.
  constexpr int64_t kMaxSize = 1 << 16;
  int64_t size = Shape::of(op.getX()).getNumElements();
  if (!isKnown(size) || size > kMaxSize)
    return rewriter.notifyMatchFailure(op, "the length is dynamic or large");
  InferringBuilder emit(rewriter, op.getLoc());
  Type type = op.getType().getElementType();
  Value indices = emit.create<ReshapeOp>(op.getX(), emit.i32s({size, 1}));
  Value zeros = emit.splat(RankedTensorType::get({size}, type), 0);
  rewriter.replaceOpWithNewOp<TensorScatterAddOp>(
      op, op.getType(), zeros, indices,
      emit.ints(type, llvm::to_vector(llvm::seq(size))));
  return success();
}

static LogicalResult lowerDynamicStitch(DynamicStitchOp op,
                                        PatternRewriter &rewriter) {
  Shape shape = Shape::of(op.getType());
  SmallVector<Dims> indices;
  for (Value operand : op.getIndices())
    if (std::optional<Dims> rows = getConstantInts(operand))
      indices.push_back(*rows);
  if (!shape.isStatic() || shape[0] == 0 ||
      indices.size() != op.getIndices().size())
    return rewriter.notifyMatchFailure(op,
                                       "the indices or the shape are dynamic");

  // Of several items for one row, the last one counts.
  InferringBuilder emit(rewriter, op.getLoc());
  Type type = op.getType().getElementType();
  SmallVector<Value> rows(shape[0]);
  for (auto [targets, data] : llvm::zip_equal(indices, op.getData())) {
    if (targets.empty())
      continue;
    Dims flat(shape.getDims());
    flat.front() = targets.size();
    Value items = emit.create<ReshapeOp>(data, emit.i64s(flat));
    for (auto [target, item] :
         llvm::zip_equal(targets, emit.createMany<UnpackOp>(
                                      targets.size(), type, items, /*axis=*/0)))
      rows[target] = item;
  }
  Value axis = emit.i64(0);
  for (Value &row : rows)
    row = emit.create<ExpandDimsOp>(row, axis);
  rewriter.replaceOpWithNewOp<ConcatV2Op>(op, op.getType(), rows, axis);
  return success();
}

static LogicalResult lowerRoll(RollOp op, PatternRewriter &rewriter) {
  Shape shape = Shape::of(op.getInput());
  std::optional<Dims> shifts = getConstantInts(op.getShift());
  std::optional<Dims> axes = getConstantInts(op.getAxis());
  if (!shape.isStatic() || !shifts || !axes || shifts->size() != axes->size() ||
      failed(normalizeAxes(std::nullopt, *axes, shape.getRank())))
    return rewriter.notifyMatchFailure(op,
                                       "the shifts or the shape are dynamic");
  InferringBuilder emit(rewriter, op.getLoc());
  Value result = op.getInput();
  for (auto [shift, signedAxis] : llvm::zip_equal(*shifts, *axes)) {
    int64_t axis = llvm::mod(signedAxis, shape.getRank());
    int64_t wrapped = shape[axis] == 0 ? 0 : llvm::mod(shift, shape[axis]);
    if (wrapped == 0)
      continue;
    auto slice = [&](int64_t begin, int64_t size) {
      Dims begins(shape.getRank(), 0), sizes(shape.getDims());
      begins[axis] = begin;
      sizes[axis] = size;
      return emit.create<SliceOp>(result, emit.i64s(begins), emit.i64s(sizes));
    };
    result = emit.concat({slice(shape[axis] - wrapped, wrapped),
                          slice(0, shape[axis] - wrapped)},
                         emit.i32(axis));
  }
  replaceWithCasts(rewriter, op, result);
  return success();
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

static LogicalResult lowerSpaceToBatch(SpaceToBatchNDOp op,
                                       PatternRewriter &rewriter) {
  int64_t rank = Shape::of(op.getInput()).getRank();
  int64_t blockRank = Shape::of(op.getBlockShape()).getNumElements();
  if (!isKnown(rank) || blockRank < 1 || !Shape::of(op.getPaddings()).hasRank())
    return rewriter.notifyMatchFailure(op, "a rank is unknown");
  InferringBuilder emit(rewriter, op.getLoc());
  Type i64 = rewriter.getI64Type();
  Value firstAxis = emit.i64(0);
  auto split = [&](Value vector, int64_t count) {
    return emit.createMany<SplitOp>(count, i64, emit.i32(0), vector);
  };

  // The batch and the axes after the spatial ones are not padded.
  SmallVector<Value> rows(rank - blockRank + 1, emit.ints(i64, {0, 0}, {1, 2}));
  rows[1] = emit.convert(op.getPaddings(), i64);
  Value paddings = emit.concat(rows, firstAxis);
  Value padded = emit.create<PadOp>(op.getInput(), paddings);
  SmallVector<Value> margins =
      emit.createMany<UnpackOp>(2, i64, paddings, /*axis=*/1);
  Shape shape = Shape::of(op.getInput());
  Value inputSizes = shape.isStatic()
                         ? emit.i64s(shape.getDims())
                         : emit.createOf<ShapeOp>(i64, op.getInput());
  SmallVector<Value> sizes =
      split(emit.create<AddV2Op>(emit.create<AddV2Op>(margins[0], margins[1]),
                                 inputSizes),
            rank);
  SmallVector<Value> blocks =
      split(emit.convert(op.getBlockShape(), i64), blockRank);

  // Each spatial axis becomes two, and the inner one moves before the batch.
  SmallVector<Value> expanded = {sizes[0]}, merged = {sizes[0]};
  Dims inner, outer = {0};
  for (int64_t axis = 1; axis < rank; ++axis) {
    Value size = sizes[axis];
    if (axis <= blockRank)
      size = emit.create<DivOp>(size, blocks[axis - 1]);
    merged.push_back(size);
    outer.push_back(expanded.size());
    expanded.push_back(size);
    if (axis > blockRank)
      continue;
    inner.push_back(expanded.size());
    expanded.push_back(blocks[axis - 1]);
    merged[0] = emit.create<MulOp>(merged[0], blocks[axis - 1]);
  }
  llvm::append_range(inner, outer);
  Value result =
      emit.create<ReshapeOp>(padded, emit.concat(expanded, firstAxis));
  result = emit.create<TransposeOp>(result, emit.i64s(inner));
  rewriter.replaceOpWithNewOp<ReshapeOp>(op, op.getType(), result,
                                         emit.concat(merged, firstAxis));
  return success();
}

static LogicalResult lowerBatchToSpace(BatchToSpaceNDOp op,
                                       PatternRewriter &rewriter) {
  Shape shape = Shape::of(op.getInput());
  std::optional<Dims> blocks = getConstantInts(op.getBlockShape());
  std::optional<Dims> crops = getConstantInts(op.getCrops());
  if (shape.getRank() < 1 ||
      !isKnown(multiplyDims(shape.getDims().drop_front())) || !blocks || !crops)
    return rewriter.notifyMatchFailure(op,
                                       "more than the batch size is dynamic");
  int64_t blockRank = blocks->size();
  Dims expanded = *blocks, merged(shape.getDims());
  merged[0] = isKnown(merged[0]) ? merged[0] / multiplyDims(*blocks) : -1;
  llvm::append_range(expanded, merged);
  Dims permutation = {blockRank}, begins(shape.getRank(), 0), sizes = merged;
  for (int64_t axis = 1; axis < shape.getRank(); ++axis) {
    permutation.push_back(blockRank + axis);
    if (axis > blockRank)
      continue;
    permutation.push_back(axis - 1);
    merged[axis] *= (*blocks)[axis - 1];
    begins[axis] = (*crops)[2 * axis - 2];
    sizes[axis] = merged[axis] - begins[axis] - (*crops)[2 * axis - 1];
  }
  InferringBuilder emit(rewriter, op.getLoc());
  Value result = emit.create<ReshapeOp>(op.getInput(), emit.i64s(expanded));
  result = emit.create<TransposeOp>(result, emit.i64s(permutation));
  result = emit.create<ReshapeOp>(result, emit.i64s(merged));
  rewriter.replaceOpWithNewOp<SliceOp>(op, op.getType(), result,
                                       emit.i64s(begins), emit.i64s(sizes));
  return success();
}

//===----------------------------------------------------------------------===//
// Images and bands
//===----------------------------------------------------------------------===//

/// The size of `axis` of `tensor`, as a scalar of `type`.
static Value getSize(InferringBuilder &emit, Value tensor, int64_t axis,
                     Type type) {
  Shape shape = Shape::of(tensor);
  if (isKnown(shape.getDim(axis)))
    return emit.ints(type, shape.getDim(axis), {});
  if (shape.hasRank())
    axis = llvm::mod(axis, shape.getRank());
  Value sizes = emit.createOf<ShapeOp>(type, tensor);
  return emit.create<StridedSliceOp>(sizes, emit.i32s({axis}),
                                     emit.i32s({axis + 1}), emit.i32s({1}),
                                     /*begin_mask=*/0, /*end_mask=*/0,
                                     /*ellipsis_mask=*/0, /*new_axis_mask=*/0,
                                     /*shrink_axis_mask=*/1);
}

static Value iota(InferringBuilder &emit, Value size) {
  return emit.create<RangeOp>(emit.scalarLike(size, 0), size,
                              emit.scalarLike(size, 1));
}

/// One gather from the flattened image.
static LogicalResult lowerResizeNearest(ResizeNearestNeighborOp op,
                                        PatternRewriter &rewriter) {
  if (op.getAlignCorners() || op.getHalfPixelCenters())
    return rewriter.notifyMatchFailure(
        op, "pixels are not placed by their corners");
  InferringBuilder emit(rewriter, op.getLoc());
  Type i32 = rewriter.getI32Type(), f32 = rewriter.getF32Type();
  Value images = op.getImages();
  Value batch = getSize(emit, images, 0, i32);
  Value height = getSize(emit, images, 1, i32);
  Value width = getSize(emit, images, 2, i32);
  Value channels = getSize(emit, images, 3, i32);
  SmallVector<Value> newSizes =
      emit.createMany<UnpackOp>(2, i32, op.getSize(), /*axis=*/0);
  auto getSources = [&](Value oldSize, Value newSize) {
    Value count = emit.convert(newSize, f32);
    Value scale = emit.create<DivOp>(emit.convert(oldSize, f32), count);
    Value sources =
        emit.convert(emit.create<MulOp>(iota(emit, count), scale), i32);
    return emit.create<MinimumOp>(sources,
                                  emit.create<SubOp>(oldSize, emit.i32(1)));
  };
  Value rowStarts = emit.create<MulOp>(getSources(height, newSizes[0]), width);
  Value pixels =
      emit.create<AddV2Op>(emit.create<ExpandDimsOp>(rowStarts, emit.i32(1)),
                           getSources(width, newSizes[1]));
  Value flat = emit.create<ReshapeOp>(
      images, emit.pack({batch, emit.create<MulOp>(height, width), channels}));
  Value gathered = emit.create<GatherV2Op>(
      flat, emit.create<ReshapeOp>(pixels, emit.i32s({-1})), emit.i32(1),
      /*batch_dims=*/0);
  rewriter.replaceOpWithNewOp<ReshapeOp>(
      op, op.getType(), gathered,
      emit.pack({batch, newSizes[0], newSizes[1], channels}));
  return success();
}

static LogicalResult lowerMatrixBandPart(MatrixBandPartOp op,
                                         PatternRewriter &rewriter) {
  if (!isa<FloatType, IntegerType, ComplexType>(op.getType().getElementType()))
    return rewriter.notifyMatchFailure(op, "the elements have no zero");
  InferringBuilder emit(rewriter, op.getLoc());
  Location loc = op.getLoc();
  Value input = op.getInput();
  Type type = emit.getValueType(op.getNumLower());
  Value rows = getSize(emit, input, -2, type);
  Value columns = getSize(emit, input, -1, type);
  // A negative width keeps the whole triangle.
  auto getWidth = [&](Value given, Value whole) {
    return emit.select(
        LessOp::create(rewriter, loc, given, emit.scalarLike(given, 0)), whole,
        given);
  };
  Value below = getWidth(op.getNumLower(), rows);
  Value above = getWidth(op.getNumUpper(), columns);
  Value offsets = emit.create<SubOp>(
      emit.create<ExpandDimsOp>(iota(emit, rows), emit.i32(-1)),
      iota(emit, columns));
  Value isNotBelow = LessEqualOp::create(rewriter, loc, offsets, below);
  Value isInBand =
      LogicalAndOp::create(rewriter, loc, isNotBelow,
                           GreaterEqualOp::create(rewriter, loc, offsets,
                                                  emit.create<NegOp>(above)));
  rewriter.replaceOpWithNewOp<SelectV2Op>(op, op.getType(), isInBand, input,
                                          emit.create<ZerosLikeOp>(input));
  return success();
}

void TF::detail::populateMovementLowerings(RewritePatternSet &patterns) {
  addPattern(patterns, "LowerPack", lowerPack);
  addPattern(patterns, "LowerInvertPermutation", lowerInvertPermutation);
  addPattern(patterns, "LowerDynamicStitch", lowerDynamicStitch);
  addPattern(patterns, "LowerRoll", lowerRoll);
  addPattern(patterns, "LowerSpaceToBatchND", lowerSpaceToBatch);
  addPattern(patterns, "LowerBatchToSpaceND", lowerBatchToSpace);
  addPattern(patterns, "LowerResizeNearestNeighbor", lowerResizeNearest);
  addPattern(patterns, "LowerMatrixBandPart", lowerMatrixBandPart);
}
