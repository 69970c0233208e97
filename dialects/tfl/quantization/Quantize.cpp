//===- Quantize.cpp - Makes ops work on quantized values ------------------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tfl/quantization/BiasCorrection.h"
#include "dialects/tfl/quantization/Kernels.h"
#include "dialects/tfl/quantization/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_QUANTIZEPASS
#include "dialects/tfl/quantization/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

/// What `value` was dequantized from, or null.
static Value getQuantizedSource(Value value) {
  auto op = value.getDefiningOp<DequantizeOp>();
  return op && getQuantizedType(op.getInput()) ? op.getInput() : Value();
}

/// Gives `op` these operands and result types, unless that leaves it without a
/// kernel.
static LogicalResult retype(Operation *op, ValueRange operands,
                            TypeRange types) {
  SmallVector<Value> oldOperands = op->getOperands();
  SmallVector<Type> oldTypes(op->getResultTypes());
  auto apply = [&](ValueRange values, TypeRange resultTypes) {
    op->setOperands(values);
    for (auto [result, type] : llvm::zip_equal(op->getResults(), resultTypes))
      result.setType(type);
  };
  bool couldRun = !findRuntimeObstacle(op);
  apply(operands, types);
  // Four bits are a matter for delegates.
  auto isNarrow = [](Type type) {
    auto quantized = dyn_cast<QuantizedType>(getElementTypeOrSelf(type));
    return quantized && quantized.getStorageTypeIntegralWidth() < 8;
  };
  if (!couldRun || (!findRuntimeObstacle(op) && !isUnreliablyQuantized(op)) ||
      llvm::any_of(op->getOperandTypes(), isNarrow))
    return success();
  apply(oldOperands, oldTypes);
  return failure();
}

/// Sums of products of 16-bit inputs overflow 32 bits. The kernels accumulate
/// in the type of the bias, and a 64-bit one is a plain constant.
static void widenBias(Operation *op) {
  std::optional<WeightedOperands> operands = getWeightedOperands(op);
  if (!operands || !operands->bias)
    return;
  QuantizedType input = getQuantizedType(op->getOperand(operands->input));
  auto bias = op->getOperand(*operands->bias).getDefiningOp<QuantizeOp>();
  std::optional<Tensor> values =
      bias ? getRealConstant(bias.getInput()) : std::nullopt;
  if (!input || input.getStorageTypeIntegralWidth() != 16 || !values)
    return;
  Parameters wide = Parameters::of(getQuantizedType(bias));
  wide.bits = 64;
  // The kernels rescale sums of 48 bits, and the products need room too.
  wide.max = int64_t(1) << 46;
  wide.min = -wide.max;
  OpBuilder builder(op);
  if (ElementsAttr stored = quantizeConstant(op->getContext(), *values, wide))
    op->setOperand(*operands->bias,
                   arith::ConstantOp::create(builder, bias.getLoc(), stored));
}

/// Makes `op` take and give the quantized sides of the pairs around it.
static LogicalResult quantizeFully(Operation *op) {
  SmallVector<Value> operands = op->getOperands();
  bool isChanged = false;
  for (Value &operand : operands) {
    if (!isReal(operand))
      continue;
    operand = getQuantizedSource(operand);
    if (!operand)
      return failure();
    isChanged = true;
  }
  SmallVector<Type> types(op->getResultTypes());
  SmallVector<Operation *> absorbed;
  for (auto [result, type] : llvm::zip_equal(op->getResults(), types)) {
    if (!isReal(result) ||
        op->hasAttr("_support_output_type_float_in_quantized_op"))
      continue;
    if (result.hasOneUse() && isa<QuantizeOp>(*result.user_begin())) {
      absorbed.push_back(*result.user_begin());
      type = absorbed.back()->getResult(0).getType();
    } else if (auto *first = llvm::find_if(operands, getQuantizedType);
               result.use_empty() && hasSameScales(op) &&
               first != operands.end()) {
      type = Shape::of(result).toType(getQuantizedType(*first));
    } else {
      return failure();
    }
  }
  std::optional<Tensor> bias = getCorrectedBias(op);
  if ((!isChanged && (absorbed.empty() || !isa<CustomTfOp>(op))) ||
      failed(retype(op, operands, types)))
    return failure();
  if (bias) {
    OpOperand &use = op->getOpOperand(*getWeightedOperands(op)->bias);
    OpBuilder builder(use.get().getDefiningOp());
    use.set(createQuantize(builder,
                           createConstant(builder, use.get().getLoc(), *bias),
                           getQuantizedType(use.get()), /*isVolatile=*/true));
  }
  for (Operation *quantize : absorbed) {
    quantize->replaceAllUsesWith(quantize->getOperands());
    quantize->erase();
  }
  widenBias(op);
  return success();
}

/// Lets a kernel that computes on floats take its weights quantized.
static void quantizeWeights(Operation *op, ArrayRef<unsigned> indices) {
  SmallVector<Value> operands = op->getOperands();
  for (unsigned index : indices)
    if (Value source = getQuantizedSource(operands[index]))
      if (auto quantize = source.getDefiningOp<QuantizeOp>();
          !quantize || !isVolatile(quantize))
        operands[index] = source;
  (void)retype(op, operands, llvm::to_vector(op->getResultTypes()));
}

static LogicalResult mergeRequantization(QuantizeOp op,
                                         PatternRewriter &rewriter) {
  Value source = getQuantizedSource(op.getInput());
  if (!source)
    source = op.getInput();
  if (source.getType() == op.getType())
    rewriter.replaceOp(op, source);
  else if (source != op.getInput() &&
           Shape::of(source) == Shape::of(op.getType()) &&
           Parameters::of(getQuantizedType(source)).axis < 0)
    rewriter.modifyOpInPlace(op, [&] { op.getInputMutable().assign(source); });
  else
    return rewriter.notifyMatchFailure(op, "its input was not quantized");
  return success();
}

/// A constant that only float ops turned out to use keeps its precision.
static LogicalResult restoreConstant(DequantizeOp op,
                                     PatternRewriter &rewriter) {
  auto quantize = op.getInput().getDefiningOp<QuantizeOp>();
  ElementsAttr value;
  if (!quantize || !isVolatile(quantize) ||
      !matchPattern(quantize.getInput(), m_Constant(&value)) ||
      value.getType() != op.getType())
    return rewriter.notifyMatchFailure(op, "it is not of a volatile constant");
  rewriter.replaceOpWithNewOp<ConstOp>(op, value);
  return success();
}

static LogicalResult foldConstant(QuantizeOp op, PatternRewriter &rewriter,
                                  bool usesFloatScales) {
  if (isVolatile(op) &&
      llvm::any_of(op->getUsers(), llvm::IsaPred<DequantizeOp>))
    return rewriter.notifyMatchFailure(op, "float ops use the constant");
  std::optional<Tensor> values = getRealConstant(op.getInput());
  QuantizedType type = getQuantizedType(op);
  ElementsAttr stored;
  if (values && type)
    stored = quantizeConstant(op.getContext(), *values, Parameters::of(type),
                              usesFloatScales);
  if (!stored)
    return rewriter.notifyMatchFailure(op, "its input is no such constant");
  rewriter.replaceOpWithNewOp<QConstOp>(op, op.getType(), op.getType(), stored);
  return success();
}

namespace {
struct QuantizePass : TFL::impl::QuantizePassBase<QuantizePass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    addPattern(patterns, "MergeRequantization", mergeRequantization);
    addPattern(patterns, "RestoreConstant", restoreConstant);
    addPattern(patterns, "QuantizeConstant",
               [isSingle = bool(usesFloatScales)](QuantizeOp op,
                                                  PatternRewriter &rewriter) {
                 return foldConstant(op, rewriter, isSingle);
               });
    cleanUps = std::move(patterns);
    return success();
  }

  void quantize(Operation *op) {
    if (!isDynamicRange && isQuantizable(op) && succeeded(quantizeFully(op)))
      return;
    bool wantsHybrid = isDynamicRange && !isWeightOnly;
    if (auto custom = dyn_cast<CustomOp>(op); custom && wantsHybrid) {
      if (llvm::is_contained(llvm::split(customWeightOnly.getValue(), ','),
                             (custom.getCustomCode() + "=false").str()))
        quantizeWeights(op, llvm::to_vector(llvm::seq(op->getNumOperands())));
    } else if ((wantsHybrid && hasHybridKernel(op)) ||
               isa<EmbeddingLookupOp, TransposeConvOp>(op)) {
      quantizeWeights(op, getWeightOnlyOperands(op));
    }
  }

  void runOnOperation() override {
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (!isa<QuantizeOp>(op) && !isExcluded(op, excludedOps, excludedNodes))
        ops.push_back(op);
    });
    for (Operation *op : ops)
      quantize(op);
    getOperation().walk([](Operation *op) {
      op->removeDiscardableAttr(kInputMeansAttr);
      op->removeDiscardableAttr(kStaysFloatAttr);
    });
    if (failed(applyPatterns(
            getOperation(), cleanUps,
            getDefaultRewriteConfig().enableFolding(false).enableConstantCSE(
                false))))
      signalPassFailure();
  }

  FrozenRewritePatternSet cleanUps;
};
} // namespace
