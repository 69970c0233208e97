//===- Products.cpp - Rewrites around products of matrices ----------------===//

#include "dialects/interfaces/BlobReclaimer.h"
#include "dialects/tfl/transforms/optimize/Passes.h"
#include "dialects/tfl/transforms/optimize/Patterns.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_OPTIMIZEBATCHMATMULPASS
#include "dialects/tfl/transforms/optimize/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

static NamedAttrList getAsymmetry(Operation *op) {
  NamedAttrList attributes;
  if (Attribute value = op->getAttr("asymmetric_quantize_inputs"))
    attributes.set("asymmetric_quantize_inputs", value);
  return attributes;
}

/// A batched product with the quantization option of `source`.
static Value createProduct(Emitter &emit, Operation *source, Value x, Value y,
                           bool adjX, bool adjY) {
  NamedAttrList attributes = getAsymmetry(source);
  attributes.append(emit.flag("adj_x", adjX));
  attributes.append(emit.flag("adj_y", adjY));
  Value product = emit.typed<BatchMatMulOp>(
      UnrankedTensorType::get(getElementTypeOrSelf(source->getResult(0))),
      {x, y}, attributes);
  sluice::assignInferredTypes(product.getDefiningOp());
  return product;
}

static Value createDense(Emitter &emit, Type type, Value input, Value filter,
                         NamedAttrList attributes = {}) {
  attributes.append(emit.flag("keep_num_dims", true));
  attributes.append("weights_format", emit.builder.getStringAttr("DEFAULT"));
  return emit.typed<FullyConnectedOp>(type, {input, filter, emit.none()},
                                      attributes);
}

/// x, if `value` is x with its last two dimensions swapped.
static Value matchMatrixTranspose(Value value) {
  auto op = value.getDefiningOp<TransposeOp>();
  std::optional<Dims> permutation = getPermutation(op);
  if (!permutation || permutation->size() < 2)
    return {};
  std::swap(permutation->end()[-1], permutation->end()[-2]);
  return llvm::is_sorted(*permutation) ? op.getInput() : Value();
}

/// Whether `value` is weights: a constant, which may be stored compressed.
static bool isWeights(Value value) {
  Operation *op = value.getDefiningOp();
  while (isa_and_present<ReshapeOp, TransposeOp, SplitOp>(op))
    op = op->getOperand(isa<SplitOp>(op)).getDefiningOp();
  return op && (op->hasTrait<OpTrait::ConstantLike>() ||
                isa<DequantizeOp, QConstOp>(op));
}

/// Whether `op` is nothing but a product.
static bool isPlain(FullyConnectedOp op) {
  return op.getNumResults() == 1 && isAbsent(op.getBias()) &&
         !hasActivation(op) && op.getWeightsFormat() == "DEFAULT" &&
         isFloat(op.getInput()) && isFloat(op.getFilter());
}

static int64_t getLastDim(Value value) {
  Shape shape = Shape::of(value);
  return shape.getRank() > 0 ? shape.getDim(-1) : kDynamic;
}

static bool keepsRows(ReshapeOp op) {
  return op && getLastDim(op) != kDynamic &&
         getLastDim(op) == getLastDim(op.getInput());
}

//===----------------------------------------------------------------------===//
// FullyConnectedOp
//===----------------------------------------------------------------------===//

static Value copyDense(Emitter &emit, FullyConnectedOp op, Value input,
                       Type type, bool keepDims) {
  emit.loc = op.getLoc();
  return emit.copy(op, {input, op.getFilter(), op.getBias()}, type,
                   emit.flag("keep_num_dims", keepDims));
}

static Replacement skipReshapeBeforeDense(FullyConnectedOp op, Emitter &emit) {
  auto reshape = op.getInput().getDefiningOp<ReshapeOp>();
  if (op.getKeepNumDims() || op.getNumResults() != 1 || !keepsRows(reshape))
    return "the input is no reshape that the op would do itself";
  return copyDense(emit, op, reshape.getInput(), op.getType(0),
                   /*keepDims=*/false);
}

static Replacement flattenInDense(FullyConnectedOp op, Emitter &emit) {
  auto reshape = op.getInput().getDefiningOp<ReshapeOp>();
  if (!op.getKeepNumDims() || op.getNumResults() != 1 || !keepsRows(reshape) ||
      reshape.getType().getRank() != 2)
    return "the input is not flattened to a matrix";
  return copyDense(emit, op, reshape.getInput(), op.getType(0),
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
    return copyDense(emit, dense, dense.getInput(), op.getType(),
                     /*keepDims=*/true);
  // One reshape before the product can do the work of both.
  if (keepsRows(op) && result.isStatic() &&
      getSoleProducer<ReshapeOp>(dense.getInput())) {
    result[result.getRank() - 1] = filter[1];
    return copyDense(emit, dense,
                     emit.reshape(dense.getInput(), result.getDims()),
                     op.getType(),
                     /*keepDims=*/true);
  }
  // Delegates prefer an op that keeps the rank.
  if (dense.getKeepNumDims() || input.getRank() <= 2 || !kept.isStatic())
    return "the reshape is needed";
  Value product =
      copyDense(emit, dense, dense.getInput(),
                kept.toType(op.getType().getElementType()), /*keepDims=*/true);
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
         (rank == 2 || (op.getKeepNumDims() && rank > 2 && rank <= 5)) &&
         getLastDim(op.getInput()) != kDynamic &&
         getLastDim(op.getInput()) == getLastDim(op.getFilter());
}

static Replacement transposedDenseToProduct(FullyConnectedOp op,
                                            Emitter &emit) {
  if (!isMatrixProduct(op) || isWeights(op.getFilter()))
    return "not a plain product of computed matrices";
  Value x = matchMatrixTranspose(op.getInput()),
        y = matchMatrixTranspose(op.getFilter());
  if (!x && !y)
    return "neither operand is transposed";
  return Emitter::retype(createProduct(emit, op, x ? x : op.getInput(),
                                       y ? y : op.getFilter(),
                                       /*adjX=*/bool(x), /*adjY=*/!y),
                         op.getType(0));
}

//===----------------------------------------------------------------------===//
// BatchMatMulOp
//===----------------------------------------------------------------------===//

static Replacement absorbOperandTransposes(BatchMatMulOp op, Emitter &emit) {
  Value x = matchMatrixTranspose(op.getX()),
        y = matchMatrixTranspose(op.getY());
  if ((!x && !y) || isPerAxis(op.getY()))
    return "neither operand is transposed";
  return Emitter::retype(
      createProduct(emit, op, x ? x : op.getX(), y ? y : op.getY(),
                    op.getAdjX() != bool(x), op.getAdjY() != bool(y)),
      op.getType());
}

static Replacement transposedProductToDense(BatchMatMulOp op, Emitter &emit) {
  Value filter = matchMatrixTranspose(op.getY());
  if (!filter || Shape::of(filter).getRank() != 2 || op.getAdjX() ||
      op.getAdjY() || !(isFloat(filter) || isQuantized(filter)))
    return "not a product with one transposed matrix";
  return createDense(emit, op.getType(), op.getX(), filter, getAsymmetry(op));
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
  return Emitter::retype(createProduct(emit, product, product.getY(),
                                       product.getX(), !product.getAdjY(),
                                       !product.getAdjX()),
                         op.getType());
}

static Replacement swapConstantLhs(BatchMatMulOp op, Emitter &emit) {
  if (!getConstant(op.getX()) || isWeights(op.getY()) || !isFloat(op.getY()) ||
      Shape::of(op.getX()).getRank() != 2 || Shape::of(op.getY()).getRank() < 2)
    return "not a product of a constant matrix and computed ones";
  Value swapped = createProduct(emit, op, op.getY(), op.getX(), !op.getAdjY(),
                                !op.getAdjX());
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
    return rank >= minRank && rank <= 5;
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
      createProduct(emit, product, emit.reshape(rows.getInput(), dims),
                    product.getX(), /*adjX=*/false, !product.getAdjX()),
      op.getType());
}

static Replacement weightedProductToDense(BatchMatMulOp op, Emitter &emit) {
  Value x = op.getX(), y = op.getY();
  if (Shape::of(y).getRank() != 2 || Shape::of(x).getRank() < 2 ||
      !(isQuantized(y) || (isFloat(y) && isWeights(y))))
    return "the right operand is no matrix of weights";
  if (op.getAdjX())
    x = createMatrixTranspose(emit.builder, emit.loc, x);
  if (!op.getAdjY())
    y = createMatrixTranspose(emit.builder, emit.loc, y);
  return createDense(emit, op.getType(), x, y,
                     op.getAsymmetricQuantizeInputs().value_or(false)
                         ? getAsymmetry(op)
                         : NamedAttrList());
}

static Replacement productWithOnesToSum(BatchMatMulOp op, Emitter &emit) {
  Shape ones = Shape::of(op.getX()), y = Shape::of(op.getY());
  if (getSplatNumber(op.getX()) != 1.0 || op.getAdjX() || op.getAdjY() ||
      !isOneMatrix(op.getX()) || ones.getDim(-2) != 1 ||
      y.getRank() < ones.getRank() ||
      getElementTypeOrSelf(op.getY()) != op.getType().getElementType())
    return "the left operand is no row of ones";
  Value axis =
      ConstOp::create(emit.builder, emit.loc,
                      emit.builder.getI32TensorAttr(int32_t(y.getRank() - 2)));
  return emit.typed<SumOp>(op.getType(), {op.getY(), axis},
                           emit.flag("keep_dims", true));
}

void TFL::populateProductPatterns(RewritePatternSet &patterns) {
  addRewrite(patterns, "SkipReshapeBeforeDense", skipReshapeBeforeDense);
  addRewrite(patterns, "SkipReshapeAfterDense", skipReshapeAfterDense);
  addRewrite(patterns, "SwapConstantInput", swapConstantInput);
  addRewrite(patterns, "OuterProductToMul", outerProductToMul);
  addRewrite(patterns, "AbsorbTransposes", absorbTransposes);
  addRewrite(patterns, "AbsorbResultTranspose", absorbResultTranspose);
  addRewrite(patterns, "AbsorbFlattenedTranspose", absorbFlattenedTranspose);
  addRewrite(patterns, "SwapUnflattenedProduct", swapUnflattenedProduct);
  addRewrite(patterns, "SwapConstantLhs", swapConstantLhs);
  addRewrite(patterns, "RegroupRows", regroupRows);
}

void TFL::populateCanonicalProductPatterns(RewritePatternSet &patterns) {
  addRewrite(patterns, "FlattenInDense", flattenInDense);
  addRewrite(patterns, "TransposedProductToDense", transposedProductToDense);
}

/// Takes the transposition of a product into it by swapping its operands.
static Replacement swapTransposedLhs(BatchMatMulOp op, Emitter &emit) {
  auto inner = getSoleProducer<BatchMatMulOp>(op.getX());
  if (!op.getAdjX() || !inner || !isFloat(inner.getX()) ||
      !isFloat(inner.getY()) || isWeights(inner.getY()))
    return "the left operand is no transposed product of computed matrices";
  Value swapped = createProduct(emit, inner, inner.getY(), inner.getX(),
                                !inner.getAdjY(), !inner.getAdjX());
  return emit.copy(op, {swapped, op.getY()}, op.getType(),
                   emit.flag("adj_x", false));
}

namespace {
struct OptimizeBatchMatMulPass
    : TFL::impl::OptimizeBatchMatMulPassBase<OptimizeBatchMatMulPass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    addRewrite(patterns, "WeightedProductToDense", weightedProductToDense);
    addRewrite(patterns, "ProductWithOnesToSum", productWithOnesToSum);
    addRewrite(patterns, "TransposedDenseToProduct", transposedDenseToProduct);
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
