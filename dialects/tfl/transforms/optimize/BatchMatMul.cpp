//===- BatchMatMul.cpp - Rewrites of batched products ---------------------===//

#include "dialects/interfaces/BlobReclaimer.h"
#include "dialects/tfl/transforms/optimize/Passes.h"
#include "dialects/tfl/transforms/optimize/Products.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_OPTIMIZEBATCHMATMULPASS
#include "dialects/tfl/transforms/optimize/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

/// `input` times the transpose of `filter`, with the rank of `input`.
static Value createFullyConnected(Emitter &emit, Type type, Value input,
                                  Value filter, NamedAttrList attributes = {}) {
  attributes.append(emit.flag("keep_num_dims", true));
  attributes.append("weights_format", emit.builder.getStringAttr("DEFAULT"));
  return emit.typed<FullyConnectedOp>(type, {input, filter, emit.none()},
                                      attributes);
}

static Replacement absorbOperandTransposes(BatchMatMulOp op, Emitter &emit) {
  Value lhs = matchMatrixTranspose(op.getX()),
        rhs = matchMatrixTranspose(op.getY());
  if ((!lhs && !rhs) || isPerAxis(op.getY()))
    return "neither operand is transposed";
  return Emitter::retype(
      createBatchMatMul(emit, op, lhs ? lhs : op.getX(), rhs ? rhs : op.getY(),
                        op.getAdjX() != bool(lhs), op.getAdjY() != bool(rhs)),
      op.getType());
}

static Replacement transposedProductToDense(BatchMatMulOp op, Emitter &emit) {
  Value filter = matchMatrixTranspose(op.getY());
  if (!filter || Shape::of(filter).getRank() != 2 || op.getAdjX() ||
      op.getAdjY() || !(isFloat(filter) || isQuantized(filter)))
    return "not a product with one transposed matrix";
  return createFullyConnected(emit, op.getType(), op.getX(), filter,
                              getQuantizationOption(op));
}

static Replacement absorbTransposes(BatchMatMulOp op, Emitter &emit) {
  // Weights, and those alone, are better off in a fully connected op.
  Value filter = matchMatrixTranspose(op.getY());
  if (filter && Shape::of(filter).getRank() == 2 && !op.getAdjX() &&
      !op.getAdjY())
    return isWeights(filter)
               ? transposedProductToDense(op, emit)
               : Replacement("the product may become fully connected");
  return absorbOperandTransposes(op, emit);
}

static Replacement absorbResultTranspose(TransposeOp op, Emitter &emit) {
  auto product = getSoleProducer<BatchMatMulOp>(op.getInput());
  if (!product || !matchMatrixTranspose(op) || isWeights(product.getY()) ||
      getElementTypeOrSelf(product.getX()) !=
          getElementTypeOrSelf(product.getY()))
    return "not the transposed product of computed matrices";
  return Emitter::retype(createBatchMatMul(emit, product, product.getY(),
                                           product.getX(), !product.getAdjY(),
                                           !product.getAdjX()),
                         op.getType());
}

static Replacement swapConstantLhs(BatchMatMulOp op, Emitter &emit) {
  if (!getConstant(op.getX()) || isWeights(op.getY()) || !isFloat(op.getY()) ||
      Shape::of(op.getX()).getRank() != 2 || Shape::of(op.getY()).getRank() < 2)
    return "not a product of a constant matrix and computed ones";
  Value swapped = createBatchMatMul(emit, op, op.getY(), op.getX(),
                                    !op.getAdjY(), !op.getAdjX());
  if (!Shape::of(swapped).hasRank())
    swapped.setType(Shape::ofRank(Shape::of(op.getY()).getRank())
                        .toType(getElementTypeOrSelf(swapped)));
  return Emitter::retype(createMatrixTranspose(emit.builder, emit.loc, swapped),
                         op.getType());
}

/// Whether `value` is one matrix, perhaps with leading dimensions of size 1.
static bool isOneMatrix(Value value) {
  Shape shape = Shape::of(value);
  return shape.getRank() >= 2 &&
         sluice::multiplyDims(shape.getDims().drop_back(2)) == 1;
}

/// With one matrix on the right, the rows on the left may be grouped in any
/// way. So a reshape of the result can become one of the left operand, or
/// vanish.
static Replacement regroupRows(ReshapeOp op, Emitter &emit) {
  auto product = getSoleProducer<BatchMatMulOp>(op.getInput());
  auto flatten =
      product ? product.getX().getDefiningOp<ReshapeOp>() : ReshapeOp();
  if (!flatten || product.getAdjX() || !isOneMatrix(product.getY()) ||
      !op.getType().hasStaticShape() ||
      !Shape::of(flatten.getInput()).isStatic() ||
      !flatten.getType().hasStaticShape() || isPerAxis(op))
    return "not a product of reshaped rows and one matrix, with static shapes";
  Value rows = flatten.getInput();
  int64_t minRank = Shape::of(product.getY()).getRank();
  auto fits = [&](Value value) {
    int64_t rank = Shape::of(value).getRank();
    return rank >= minRank && rank <= kMaxBatchMatMulRank;
  };
  if (keepsRows(op) && fits(op)) {
    Dims dims(op.getType().getShape());
    dims.back() = getLastDim(flatten);
    if (Shape::of(rows) != Shape(dims))
      rows = emit.reshape(rows, dims);
    return emit.copy(product, {rows, product.getY()}, op.getType());
  }
  if (!keepsRows(flatten) || !fits(rows))
    return "both reshapes change the rows";
  return emit.copy(op,
                   {emit.copy(product, {rows, product.getY()}), op.getShape()},
                   op.getType());
}

/// x, if `value` is a reshape of a transpose of x that together swap two groups
/// of trailing dimensions and flatten each into one dimension of a matrix.
static Value matchFlattenedTranspose(Value value) {
  auto reshape = getSoleProducer<ReshapeOp>(value);
  auto transposition = reshape
                           ? getSoleProducer<TransposeOp>(reshape.getInput())
                           : TransposeOp();
  std::optional<Dims> permutation = getPermutation(transposition);
  Shape result = Shape::of(value);
  if (!permutation || !result.isStatic() || result.getRank() < 2 ||
      isPerAxis(value) || !Shape::of(transposition.getInput()).isStatic())
    return {};
  ArrayRef<int64_t> input =
      cast<ShapedType>(transposition.getInput().getType()).getShape();
  size_t batch = result.getRank() - 2;
  if (batch >= input.size() ||
      input.take_front(batch) != result.getDims().take_front(batch))
    return {};
  int64_t split = (*permutation)[batch];
  Dims rotation = llvm::to_vector<6>(llvm::seq<int64_t>(input.size()));
  if (split <= int64_t(batch))
    return {};
  std::rotate(rotation.begin() + batch, rotation.begin() + split,
              rotation.end());
  return rotation == *permutation &&
                 sluice::multiplyDims(input.drop_front(split)) ==
                     result.getDim(-2)
             ? transposition.getInput()
             : Value();
}

static Replacement absorbFlattenedTranspose(BatchMatMulOp op, Emitter &emit) {
  Value source = matchFlattenedTranspose(op.getY());
  if (!source)
    return "the right operand is no flattened transposition";
  Dims dims(op.getY().getType().getShape());
  std::swap(dims.end()[-1], dims.end()[-2]);
  return emit.copy(op, {op.getX(), emit.reshape(source, dims)}, op.getType(),
                   emit.flag("adj_y", !op.getAdjY()));
}

/// A product whose result is unflattened, and transposed so that the columns
/// come first, is the product in the other order.
static Replacement swapUnflattenedProduct(TransposeOp op, Emitter &emit) {
  auto reshape = getSoleProducer<ReshapeOp>(op.getInput());
  auto product = reshape ? getSoleProducer<BatchMatMulOp>(reshape.getInput())
                         : BatchMatMulOp();
  std::optional<Dims> permutation = getPermutation(op);
  if (!product || !permutation || *permutation != Dims{1, 2, 0} ||
      !isFloat(product.getX()) || !isFloat(product.getY()) ||
      !op.getType().hasStaticShape() || !product.getType().hasStaticShape() ||
      product.getType().getRank() != 2 ||
      product.getType().getDimSize(0) != getLastDim(op))
    return "not an unflattened product with its rows moved last";
  auto rows = product.getY().getDefiningOp<ReshapeOp>();
  if (!product.getAdjY() || !rows || !rows.getType().hasStaticShape())
    return "the right operand is not flattened rows";
  Dims dims(op.getType().getShape());
  dims.back() = getLastDim(rows);
  return Emitter::retype(
      createBatchMatMul(emit, product, emit.reshape(rows.getInput(), dims),
                        product.getX(), /*adjX=*/false, !product.getAdjX()),
      op.getType());
}

static Replacement weightedProductToDense(BatchMatMulOp op, Emitter &emit) {
  Value lhs = op.getX(), rhs = op.getY();
  if (Shape::of(rhs).getRank() != 2 || Shape::of(lhs).getRank() < 2 ||
      !(isQuantized(rhs) || (isFloat(rhs) && isWeights(rhs))))
    return "the right operand is no matrix of weights";
  if (op.getAdjX())
    lhs = createMatrixTranspose(emit.builder, emit.loc, lhs);
  if (!op.getAdjY())
    rhs = createMatrixTranspose(emit.builder, emit.loc, rhs);
  return createFullyConnected(emit, op.getType(), lhs, rhs,
                              op.getAsymmetricQuantizeInputs().value_or(false)
                                  ? getQuantizationOption(op)
                                  : NamedAttrList());
}

static Replacement productWithOnesToSum(BatchMatMulOp op, Emitter &emit) {
  Shape ones = Shape::of(op.getX()), rhs = Shape::of(op.getY());
  if (getSplatNumber(op.getX()) != 1.0 || op.getAdjX() || op.getAdjY() ||
      !isOneMatrix(op.getX()) || ones.getDim(-2) != 1 ||
      rhs.getRank() < ones.getRank() ||
      getElementTypeOrSelf(op.getY()) != op.getType().getElementType())
    return "the left operand is no row of ones";
  Value axis = ConstOp::create(
      emit.builder, emit.loc,
      emit.builder.getI32TensorAttr(int32_t(rhs.getRank() - 2)));
  return emit.typed<SumOp>(op.getType(), {op.getY(), axis},
                           emit.flag("keep_dims", true));
}

/// Takes the transposition of a product into it by swapping its operands.
static Replacement swapTransposedLhs(BatchMatMulOp op, Emitter &emit) {
  auto inner = getSoleProducer<BatchMatMulOp>(op.getX());
  if (!op.getAdjX() || !inner || !isFloat(inner.getX()) ||
      !isFloat(inner.getY()) || isWeights(inner.getY()))
    return "the left operand is no transposed product of computed matrices";
  Value swapped = createBatchMatMul(emit, inner, inner.getY(), inner.getX(),
                                    !inner.getAdjY(), !inner.getAdjX());
  return emit.copy(op, {swapped, op.getY()}, op.getType(),
                   emit.flag("adj_x", false));
}

void TFL::populateBatchMatMulPatterns(RewritePatternSet &patterns,
                                      bool canonicalizes) {
  addRewrite(patterns, "AbsorbTransposes", absorbTransposes);
  addRewrite(patterns, "AbsorbResultTranspose", absorbResultTranspose);
  addRewrite(patterns, "AbsorbFlattenedTranspose", absorbFlattenedTranspose);
  addRewrite(patterns, "SwapUnflattenedProduct", swapUnflattenedProduct);
  addRewrite(patterns, "SwapConstantLhs", swapConstantLhs);
  addRewrite(patterns, "RegroupRows", regroupRows);
  if (canonicalizes)
    addRewrite(patterns, "TransposedProductToDense", transposedProductToDense);
}

namespace {
struct OptimizeBatchMatMulPass
    : TFL::impl::OptimizeBatchMatMulPassBase<OptimizeBatchMatMulPass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    addRewrite(patterns, "WeightedProductToDense", weightedProductToDense);
    addRewrite(patterns, "ProductWithOnesToSum", productWithOnesToSum);
    populateFullyConnectedToBatchMatMulPatterns(patterns);
    addRewrite(patterns, "AbsorbFlattenedTranspose", absorbFlattenedTranspose);
    addRewrite(patterns, "SwapTransposedLhs", swapTransposedLhs);
    frozen = std::move(patterns);
    return success();
  }

  void runOnOperation() override {
    if (failed(sluice::applyPatternsReclaimingBlobs(getOperation(), frozen)))
      signalPassFailure();
  }

  FrozenRewritePatternSet frozen;
};
} // namespace
