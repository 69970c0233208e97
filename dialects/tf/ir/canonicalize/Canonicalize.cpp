//===- Canonicalize.cpp - The canonicalization patterns of tf ops ---------===//

#include "dialects/tf/ir/canonicalize/Canonicalize.h"

#include "dialects/interfaces/PatternRemarks.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// Whether TensorFlow can run a Relu in place of the op that gives `result`.
static bool hasReluKernel(Value result) {
  Type type = getElementTypeOrSelf(result);
  auto device = result.getDefiningOp()->getAttrOfType<StringAttr>(kDeviceAttr);
  return type.isIntOrFloat() &&
         !(type.isInteger(32) && device && device.getValue().contains("GPU"));
}

/// Whether one bitcast of `input` gives `result`. Two may add two dimensions.
static bool canBitcastAtOnce(Value input, Value result) {
  Shape from = Shape::of(input), to = Shape::of(result);
  Type fromType = getElementTypeOrSelf(input);
  Type toType = getElementTypeOrSelf(result);
  if (!from.hasRank() || !to.hasRank() || !fromType.isIntOrFloat() ||
      !toType.isIntOrFloat())
    return false;
  unsigned fromWidth = fromType.getIntOrFloatBitWidth();
  unsigned toWidth = toType.getIntOrFloatBitWidth();
  if (fromWidth == toWidth)
    return to.getRank() == from.getRank();
  return to.getRank() == from.getRank() + (fromWidth > toWidth ? 1 : -1);
}

namespace {
#include "dialects/tf/ir/canonicalize/Canonicalize.inc"
} // namespace

//===----------------------------------------------------------------------===//
// Older ops become their successors.
//===----------------------------------------------------------------------===//

/// Replaces `op` by a `NewOp` with its operands and attributes, which gives one
/// more result, of type `extra`.
template <typename NewOp>
static NewOp replaceAddingResult(Operation *op, Type extra,
                                 PatternRewriter &rewriter) {
  SmallVector<Type> types(op->getResultTypes());
  types.push_back(extra);
  auto successor = NewOp::create(rewriter, op->getLoc(), types,
                                 op->getOperands(), op->getAttrs());
  rewriter.replaceOp(op, successor->getResults().drop_back());
  return successor;
}

static LogicalResult upgradeBatchNorm(FusedBatchNormOp op,
                                      PatternRewriter &rewriter) {
  replaceAddingResult<FusedBatchNormV3Op>(
      op, UnrankedTensorType::get(rewriter.getF32Type()), rewriter);
  return success();
}

static LogicalResult upgradeSuppression(NonMaxSuppressionV3Op op,
                                        PatternRewriter &rewriter) {
  replaceAddingResult<NonMaxSuppressionV4Op>(
      op, RankedTensorType::get({}, rewriter.getI32Type()), rewriter)
      .setPadToMaxOutputSize(false);
  return success();
}

static LogicalResult upgradeVariadicReduce(XlaVariadicReduceOp op,
                                           PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<XlaVariadicReduceV2Op>(
      op, op.getResultTypes(), op.getInput(), op.getInitValue(),
      op.getDimensionsToReduce(), op.getReducer());
  return success();
}

/// Makes `op` take a table's handle in place of a reference to it.
template <typename OldOp, typename NewOp>
static LogicalResult upgradeTableUser(OldOp op, PatternRewriter &rewriter) {
  auto table = op->getOperand(0).template getDefiningOp<HashTableOp>();
  if (!table)
    return rewriter.notifyMatchFailure(op, "the table is not in view");
  // Each user gets a handle of its own, so only a name keeps the table one.
  if (table.getSharedName().empty() && !table->hasOneUse())
    return rewriter.notifyMatchFailure(op, "the table has no name to share");
  SmallVector<Value> operands(op->getOperands());
  operands.front() = HashTableV2Op::create(
      rewriter, table.getLoc(),
      RankedTensorType::get({}, rewriter.getType<ResourceType>()), ValueRange(),
      table->getAttrs());
  rewriter.replaceOpWithNewOp<NewOp>(op, op->getResultTypes(), operands,
                                     op->getAttrs());
  if (table->use_empty())
    rewriter.eraseOp(table);
  return success();
}

//===----------------------------------------------------------------------===//
// Arithmetic and logic
//===----------------------------------------------------------------------===//

/// Only where the reciprocal is exact: 49 * (1 / 49) is less than one.
static LogicalResult multiplyByReciprocal(RealDivOp op,
                                          PatternRewriter &rewriter) {
  DenseFPElementsAttr divisor;
  if (!matchPattern(op.getY(), m_Constant(&divisor)))
    return rewriter.notifyMatchFailure(op, "the divisor is not a constant");
  SmallVector<APFloat> reciprocals;
  for (const APFloat &value : divisor.getValues<APFloat>()) {
    if (!value.getExactInverse(&reciprocals.emplace_back(value)))
      return rewriter.notifyMatchFailure(op, "the reciprocal is not exact");
    if (divisor.isSplat())
      break;
  }
  Value factor =
      ConstOp::create(rewriter, op.getLoc(),
                      DenseElementsAttr::get(divisor.getType(), reciprocals));
  rewriter.replaceOpWithNewOp<MulOp>(op, op.getType(), op.getX(), factor);
  return success();
}

/// Whether any element is zero; nothing if the elements are not inexact.
static std::optional<bool> hasZero(DenseElementsAttr values) {
  if (isa<FloatType>(values.getElementType()))
    return llvm::any_of(values.getValues<APFloat>(),
                        [](const APFloat &value) { return value.isZero(); });
  if (!isa<ComplexType>(values.getElementType()))
    return std::nullopt;
  return llvm::any_of(values.getValues<std::complex<APFloat>>(),
                      [](const std::complex<APFloat> &value) {
                        return value.real().isZero() && value.imag().isZero();
                      });
}

/// An op that gives zero where y is zero is plain, or zero, for some constants.
template <typename GuardedOp, typename PlainOp>
static LogicalResult dropZeroGuard(GuardedOp op, PatternRewriter &rewriter) {
  DenseElementsAttr y;
  if (!matchPattern(op.getY(), m_Constant(&y)))
    return rewriter.notifyMatchFailure(op, "y is not a constant");
  if (getSplatNumber(y) == 0) {
    if (!op.getType().hasStaticShape())
      return rewriter.notifyMatchFailure(op, "the result's shape is dynamic");
    rewriter.replaceOp(
        op, InferringBuilder(rewriter, op.getLoc()).splat(op.getType(), 0));
    return success();
  }
  if (hasZero(y.isSplat() ? y.resizeSplat(y.getType().clone({1})) : y) != false)
    return rewriter.notifyMatchFailure(op, "y has a zero");
  rewriter.replaceOpWithNewOp<PlainOp>(op, op.getType(), op.getX(), op.getY());
  return success();
}

/// A lenient comparison gives a scalar for shapes that do not broadcast, so one
/// that is known to give something else is a strict one.
template <typename OpTy>
static LogicalResult makeComparisonStrict(OpTy op, PatternRewriter &rewriter) {
  bool comparesScalars = Shape::of(op.getX()).getRank() == 0 &&
                         Shape::of(op.getY()).getRank() == 0;
  if (op.getIncompatibleShapeError())
    return rewriter.notifyMatchFailure(op, "it is strict already");
  if (Shape::of(op.getType()).getRank() <= 0 && !comparesScalars)
    return rewriter.notifyMatchFailure(op, "the shapes may not broadcast");
  rewriter.modifyOpInPlace(op, [&] { op.setIncompatibleShapeError(true); });
  return success();
}

static LogicalResult expandToBool(ToBoolOp op, PatternRewriter &rewriter) {
  Value input = op.getInput();
  Shape shape = Shape::of(input);
  Type type = InferringBuilder::getValueType(input);
  InferringBuilder emit(rewriter, op.getLoc());
  if (shape.getRank() != 0) {
    if (!shape.isStatic())
      return rewriter.notifyMatchFailure(op, "the operand may be empty");
    auto predicate = RankedTensorType::get({}, rewriter.getI1Type());
    replaceWithCasts(rewriter, op,
                     emit.splat(predicate, shape.getNumElements() != 0));
    return success();
  }
  if (type.isInteger(1)) {
    replaceWithCasts(rewriter, op, input);
    return success();
  }
  if (!isa<StringType, FloatType, IntegerType>(type))
    return rewriter.notifyMatchFailure(op, "the element type has no zero");
  Value zero =
      isa<StringType>(type)
          ? ConstOp::create(rewriter, op.getLoc(), rewriter.getStringAttr(""))
          : emit.scalarLike(input, 0);
  rewriter.replaceOpWithNewOp<NotEqualOp>(op, op.getType(), input, zero,
                                          /*incompatible_shape_error=*/true);
  return success();
}

static LogicalResult eraseTrueAssert(AssertOp op, PatternRewriter &rewriter) {
  if (getSplatNumber(op.getCondition()) != 1)
    return rewriter.notifyMatchFailure(op, "the condition may be false");
  rewriter.eraseOp(op);
  return success();
}

//===----------------------------------------------------------------------===//
// Shapes and data movement
//===----------------------------------------------------------------------===//

static LogicalResult reshapeLonePack(PackOp op, PatternRewriter &rewriter) {
  Shape shape = Shape::of(op.getType());
  if (op.getValues().size() != 1 || !shape.isStatic() ||
      !llvm::isInt<32>(shape.getNumElements()))
    return rewriter.notifyMatchFailure(op, "not one operand of static shape");
  Value sizes = InferringBuilder(rewriter, op.getLoc()).i32s(shape.getDims());
  rewriter.replaceOpWithNewOp<ReshapeOp>(op, op.getType(),
                                         op.getValues().front(), sizes);
  return success();
}

/// Leaves a ShapeN only the shapes that are dynamic, if there are several.
static LogicalResult splitShapeN(ShapeNOp op, PatternRewriter &rewriter) {
  SmallVector<Value> dynamic;
  SmallVector<Type> dynamicTypes;
  for (auto [input, result] : llvm::zip_equal(op.getInput(), op.getOutput())) {
    if (Shape::of(input).isStatic())
      continue;
    dynamic.push_back(input);
    dynamicTypes.push_back(result.getType());
  }
  if (dynamic.size() > 1 && dynamic.size() == op.getNumOperands())
    return rewriter.notifyMatchFailure(op, "no shape is static");
  ValueRange shared;
  if (dynamic.size() > 1)
    shared = ShapeNOp::create(rewriter, op.getLoc(), dynamicTypes, dynamic)
                 .getOutput();
  SmallVector<Value> results;
  for (auto [input, result] : llvm::zip_equal(op.getInput(), op.getOutput())) {
    if (shared.empty() || Shape::of(input).isStatic()) {
      results.push_back(
          ShapeOp::create(rewriter, op.getLoc(), result.getType(), input));
      continue;
    }
    results.push_back(shared.front());
    shared = shared.drop_front();
  }
  rewriter.replaceOp(op, results);
  return success();
}

/// The sizes that a partly static shape is unpacked into are constants.
static LogicalResult unpackStaticSizes(UnpackOp op, PatternRewriter &rewriter) {
  auto shapeOp = op.getValue().getDefiningOp<ShapeOp>();
  Shape shape = shapeOp ? Shape::of(shapeOp.getInput()) : Shape::unranked();
  if (shape.getRank() != op.getNumResults())
    return rewriter.notifyMatchFailure(op, "the operand is not a shape");
  InferringBuilder emit(rewriter, op.getLoc());
  bool changed = false;
  for (auto [size, result] : llvm::zip_equal(shape.getDims(), op.getOutput())) {
    if (!isKnown(size) || result.use_empty())
      continue;
    Value constant = emit.ints(getElementTypeOrSelf(result), size, {});
    rewriter.replaceAllUsesWith(result, emit.cast(constant, result.getType()));
    changed = true;
  }
  return changed ? success()
                 : rewriter.notifyMatchFailure(op, "no used size is static");
}

/// An op that broadcasts need not have an operand tiled along its unit axes.
static LogicalResult broadcastInsteadOfTile(TileOp op,
                                            PatternRewriter &rewriter) {
  if (!broadcastsInto(op.getInput(), op))
    return rewriter.notifyMatchFailure(op, "it repeats more than unit axes");
  if (failed(broadcastInUsers(rewriter, op, op.getInput())))
    return rewriter.notifyMatchFailure(op, "no user can broadcast");
  return success();
}

namespace {
/// MLIR never takes an op without a class for dead, as it might be a
/// terminator. None of the registry's is.
struct EraseUnusedRegistryOp : RewritePattern {
  explicit EraseUnusedRegistryOp(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (op->isRegistered() || !op->use_empty() || op->getNumResults() == 0 ||
        op->getNumRegions() != 0 || !getSignature(op) || canHaveSideEffects(op))
      return failure();
    rewriter.eraseOp(op);
    return success();
  }
};
} // namespace

void TensorFlowDialect::getCanonicalizationPatterns(
    RewritePatternSet &results) const {
  RewritePatternSet patterns(getContext());
  populateWithGenerated(patterns);
  addPattern(patterns, "FusedBatchNormToV3", upgradeBatchNorm);
  addPattern(patterns, "NonMaxSuppressionV3ToV4", upgradeSuppression);
  addPattern(patterns, "XlaVariadicReduceToV2", upgradeVariadicReduce);
  addPattern(patterns, "InitializeTableFromTextFileToV2",
             upgradeTableUser<InitializeTableFromTextFileOp,
                              InitializeTableFromTextFileV2Op>);
  addPattern(patterns, "LookupTableFindToV2",
             upgradeTableUser<LookupTableFindOp, LookupTableFindV2Op>);
  addPattern(patterns, "LookupTableSizeToV2",
             upgradeTableUser<LookupTableSizeOp, LookupTableSizeV2Op>);

  addPattern(patterns, "MultiplyByReciprocal", multiplyByReciprocal);
  addPattern(patterns, "DivNoNanByConstant", dropZeroGuard<DivNoNanOp, DivOp>);
  addPattern(patterns, "MulNoNanByConstant", dropZeroGuard<MulNoNanOp, MulOp>);
  addPattern(patterns, "MakeEqualStrict", makeComparisonStrict<EqualOp>);
  addPattern(patterns, "MakeNotEqualStrict", makeComparisonStrict<NotEqualOp>);
  addPattern(patterns, "ExpandToBool", expandToBool);
  addPattern(patterns, "EraseTrueAssert", eraseTrueAssert);

  addPattern(patterns, "ReshapeLonePack", reshapeLonePack);
  addPattern(patterns, "SplitShapeN", splitShapeN);
  addPattern(patterns, "UnpackStaticSizes", unpackStaticSizes);
  addPattern(patterns, "BroadcastInsteadOfTile", broadcastInsteadOfTile);
  TF::detail::populateHoistingCanonicalizations(patterns);
  TF::detail::populateControlFlowCanonicalizations(patterns);
  addInheritingPatterns(results, std::move(patterns));
  results.add<EraseUnusedRegistryOp>(getContext());
  addRemarks(results);
}
