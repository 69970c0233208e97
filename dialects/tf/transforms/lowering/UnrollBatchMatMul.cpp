//===- UnrollBatchMatMul.cpp - One matrix product for each batch ----------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/lowering/Lowering.h"
#include "dialects/tf/transforms/lowering/Passes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "utils/shape/Contraction.h"

namespace mlir::TF {
#define GEN_PASS_DEF_UNROLLBATCHMATMULPASS
#include "dialects/tf/transforms/lowering/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// The output grows with the number of batches.
constexpr int64_t kMaxBatches = 4096;

/// The matrices of `batched`, which has a static shape, in order.
static SmallVector<Value> splitIntoMatrices(OpBuilder &builder, Location loc,
                                            Value batched) {
  InferringBuilder emit(builder, loc);
  auto type = cast<RankedTensorType>(batched.getType());
  ArrayRef<int64_t> matrix = type.getShape().take_back(2);
  int64_t count = multiplyDims(type.getShape().drop_back(2));
  SmallVector<Value> matrices = {batched};
  if (count > 1) {
    Dims stacked = {count, matrix[0], matrix[1]};
    Value stack = ReshapeOp::create(builder, loc, type.clone(stacked), batched,
                                    emit.i64s(stacked));
    SmallVector<Type> types(count, type.clone({1, matrix[0], matrix[1]}));
    matrices =
        SplitOp::create(builder, loc, types, emit.i32(0), stack).getResults();
  }
  Value sizes = emit.i64s(matrix);
  Type matrixType = type.clone(matrix);
  for (Value &value : matrices)
    value = ReshapeOp::create(builder, loc, matrixType, value, sizes);
  return matrices;
}

/// Which matrix of a tensor of `shape` broadcasts to `position` in the batch.
static int64_t getMatrixIndex(const Shape &shape, ArrayRef<int64_t> position) {
  ArrayRef<int64_t> batch = shape.getDims().drop_back(2);
  int64_t index = 0;
  for (auto [size, coordinate] :
       llvm::zip_equal(batch, position.take_back(batch.size())))
    index = index * size + coordinate % size;
  return index;
}

template <typename OpTy>
static LogicalResult unroll(OpTy op, PatternRewriter &rewriter) {
  Value x = op.getX(), y = op.getY();
  Type type = op.getType().getElementType();
  if (getElementTypeOrSelf(x) != type || getElementTypeOrSelf(y) != type)
    return rewriter.notifyMatchFailure(op, "the element types differ");
  if (isa<ComplexType>(type) && (op.getAdjX() || op.getAdjY()))
    return rewriter.notifyMatchFailure(op, "an adjoint conjugates");
  Shape xShape = Shape::of(x), yShape = Shape::of(y);
  if (xShape.getRank() == 2 && yShape.getRank() == 2) {
    rewriter.replaceOpWithNewOp<MatMulOp>(op, op.getType(), x, y, op.getAdjX(),
                                          op.getAdjY(), op.getGradX(),
                                          op.getGradY());
    return success();
  }
  FailureOr<Shape> shape = inferBatchMatMulShape(std::nullopt, xShape, yShape,
                                                 op.getAdjX(), op.getAdjY());
  if (!xShape.isStatic() || !yShape.isStatic() || failed(shape))
    return rewriter.notifyMatchFailure(op, "a shape is dynamic");
  ArrayRef<int64_t> batch = shape->getDims().drop_back(2);
  int64_t count = multiplyDims(batch);
  if (count < 1 || count > kMaxBatches)
    return rewriter.notifyMatchFailure(op, "there are no batches, or too many");

  InferringBuilder emit(rewriter, op.getLoc());
  SmallVector<Value> xs = splitIntoMatrices(rewriter, op.getLoc(), x);
  SmallVector<Value> ys = splitIntoMatrices(rewriter, op.getLoc(), y);
  SmallVector<int64_t> strides = computeStrides(batch);
  Type productType = RankedTensorType::get(shape->getDims().take_back(2), type);
  SmallVector<Value> products;
  for (int64_t index = 0; index < count; ++index) {
    SmallVector<int64_t> position = delinearize(index, strides);
    products.push_back(MatMulOp::create(rewriter, op.getLoc(), productType,
                                        xs[getMatrixIndex(xShape, position)],
                                        ys[getMatrixIndex(yShape, position)],
                                        op.getAdjX(), op.getAdjY(),
                                        op.getGradX(), op.getGradY()));
  }
  rewriter.replaceOpWithNewOp<ReshapeOp>(op, op.getType(), emit.pack(products),
                                         emit.i64s(shape->getDims()));
  return success();
}

void TF::populateUnrollBatchMatMulPatterns(RewritePatternSet &patterns) {
  addPattern(patterns, "UnrollBatchMatMul", unroll<BatchMatMulOp>);
  addPattern(patterns, "UnrollBatchMatMulV2", unroll<BatchMatMulV2Op>);
  addPattern(patterns, "UnrollBatchMatMulV3", unroll<BatchMatMulV3Op>);
}

namespace {
struct UnrollBatchMatMulPass
    : PatternPass<TF::impl::UnrollBatchMatMulPassBase<UnrollBatchMatMulPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    populateUnrollBatchMatMulPatterns(patterns);
  }
};
} // namespace
