//===- FullyConnected.cpp - Rewrites of fully connected ops ---------------===//

#include "dialects/tfl/transforms/optimize/Products.h"

using namespace mlir;
using namespace mlir::TFL;

/// Whether `op` is nothing but a product.
static bool isPlain(FullyConnectedOp op) {
  return op.getNumResults() == 1 && isAbsent(op.getBias()) &&
         !hasActivation(op) && op.getWeightsFormat() == "DEFAULT" &&
         isFloat(op.getInput()) && isFloat(op.getFilter());
}

/// `op` on another input, and at its own location.
static Value copyFullyConnected(Emitter &emit, FullyConnectedOp op, Value input,
                                Type type, bool keepDims) {
  emit.loc = op.getLoc();
  return emit.copy(op, {input, op.getFilter(), op.getBias()}, type,
                   emit.flag("keep_num_dims", keepDims));
}

static Replacement skipReshapeBeforeDense(FullyConnectedOp op, Emitter &emit) {
  auto reshape = op.getInput().getDefiningOp<ReshapeOp>();
  if (op.getKeepNumDims() || op.getNumResults() != 1 || !keepsRows(reshape))
    return "the input is no reshape that the op would do itself";
  return copyFullyConnected(emit, op, reshape.getInput(), op.getType(0),
                            /*keepDims=*/false);
}

static Replacement flattenInDense(FullyConnectedOp op, Emitter &emit) {
  auto reshape = op.getInput().getDefiningOp<ReshapeOp>();
  if (!op.getKeepNumDims() || op.getNumResults() != 1 || !keepsRows(reshape) ||
      reshape.getType().getRank() != 2)
    return "the input is not flattened to a matrix";
  return copyFullyConnected(emit, op, reshape.getInput(), op.getType(0),
                            /*keepDims=*/false);
}

static Replacement skipReshapeAfterDense(ReshapeOp op, Emitter &emit) {
  auto dense = op.getInput().getDefiningOp<FullyConnectedOp>();
  if (!dense || !dense->hasOneUse() || dense.getNumResults() != 1 ||
      isPerAxis(op))
    return "the input is not fully connected for this op alone";
  Shape input = Shape::of(dense.getInput()), result = Shape::of(op);
  Shape filter = Shape::of(dense.getFilter());
  if (input.getRank() < 1 || !filter.isStatic() ||
      input.getDim(-1) != filter[1])
    return "the rows of the input are not those of the product";
  Shape kept = input;
  kept[kept.getRank() - 1] = filter[0];
  if (kept == result && canReshapeTo(result))
    return copyFullyConnected(emit, dense, dense.getInput(), op.getType(),
                              /*keepDims=*/true);
  // One reshape before the product can do the work of both.
  if (keepsRows(op) && result.isStatic() &&
      getSoleProducer<ReshapeOp>(dense.getInput())) {
    result[result.getRank() - 1] = filter[1];
    return copyFullyConnected(emit, dense,
                              emit.reshape(dense.getInput(), result.getDims()),
                              op.getType(),
                              /*keepDims=*/true);
  }
  // Delegates prefer an op that keeps the rank.
  if (dense.getKeepNumDims() || input.getRank() <= 2 || !kept.isStatic())
    return "the reshape is needed";
  Value product = copyFullyConnected(emit, dense, dense.getInput(),
                                     kept.toType(op.getType().getElementType()),
                                     /*keepDims=*/true);
  return emit.copy(op, {product, op.getShape()}, op.getType());
}

/// Kernels prepare constant weights once, but only on the right.
static Replacement swapConstantInput(FullyConnectedOp op, Emitter &emit) {
  Shape input = Shape::of(op.getInput()), filter = Shape::of(op.getFilter());
  if (!isPlain(op) || op.getKeepNumDims() || !getConstant(op.getInput()) ||
      isWeights(op.getFilter()) || input.getRank() != 2 || !filter.isStatic() ||
      input[1] != filter[1])
    return "not a plain product of a constant matrix and a computed one";
  Value swapped = emit.copy(op, {op.getFilter(), op.getInput(), op.getBias()});
  return emit.typed<TransposeOp>(op.getType(0), {swapped, emit.i32s({1, 0})});
}

static Replacement outerProductToMul(FullyConnectedOp op, Emitter &emit) {
  std::optional<Tensor> filter = getConstant(op.getFilter());
  Shape input = Shape::of(op.getInput());
  if (!isPlain(op) || !filter || filter->getDim(1) != 1 ||
      getLastDim(op.getInput()) != 1 || input.getRank() > 4 ||
      !(op.getKeepNumDims() || input.getRank() == 2))
    return "not a plain product with rows of one element";
  return emit.typed<MulOp>(
      op.getType(0),
      {op.getInput(), emit.constant(filter->reshape(filter->getDim(0)))});
}

/// Whether the input of `op` is multiplied as it is shaped.
static bool isMatrixProduct(FullyConnectedOp op) {
  int64_t rank = Shape::of(op.getInput()).getRank();
  return isPlain(op) &&
         (rank == 2 ||
          (op.getKeepNumDims() && rank > 2 && rank <= kMaxBatchMatMulRank)) &&
         getLastDim(op.getInput()) != kDynamic &&
         getLastDim(op.getInput()) == getLastDim(op.getFilter());
}

static Replacement transposedDenseToProduct(FullyConnectedOp op,
                                            Emitter &emit) {
  if (!isMatrixProduct(op) || isWeights(op.getFilter()))
    return "not a plain product of computed matrices";
  Value lhs = matchMatrixTranspose(op.getInput()),
        rhs = matchMatrixTranspose(op.getFilter());
  if (!lhs && !rhs)
    return "neither operand is transposed";
  return Emitter::retype(createBatchMatMul(emit, op, lhs ? lhs : op.getInput(),
                                           rhs ? rhs : op.getFilter(),
                                           /*adjX=*/bool(lhs), /*adjY=*/!rhs),
                         op.getType(0));
}

void TFL::populateFullyConnectedPatterns(RewritePatternSet &patterns,
                                         bool canonicalizes) {
  addRewrite(patterns, "SkipReshapeBeforeDense", skipReshapeBeforeDense);
  addRewrite(patterns, "SkipReshapeAfterDense", skipReshapeAfterDense);
  addRewrite(patterns, "SwapConstantInput", swapConstantInput);
  addRewrite(patterns, "OuterProductToMul", outerProductToMul);
  if (canonicalizes)
    addRewrite(patterns, "FlattenInDense", flattenInDense);
}

void TFL::populateFullyConnectedToBatchMatMulPatterns(
    RewritePatternSet &patterns) {
  addRewrite(patterns, "TransposedDenseToProduct", transposedDenseToProduct);
}
