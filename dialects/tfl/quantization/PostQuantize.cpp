//===- PostQuantize.cpp - Cleans up, and sets the types of ports ----------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/utils/ModelAttributes.h"
#include "dialects/tfl/quantization/Parameters.h"
#include "dialects/tfl/quantization/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "utils/tensor/Movement.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_POSTQUANTIZEPASS
#define GEN_PASS_DEF_REMOVEQDQPASS
#define GEN_PASS_DEF_MODIFYIONODESPASS
#include "dialects/tfl/quantization/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

using func::FuncOp;

static LogicalResult removeVolatilePair(DequantizeOp op,
                                        PatternRewriter &rewriter) {
  auto quantize = op.getInput().getDefiningOp<QuantizeOp>();
  if (!quantize || !isVolatile(quantize))
    return rewriter.notifyMatchFailure(op, "the pair is not volatile");
  Value source = quantize.getInput();
  if (isQuantized(source))
    rewriter.modifyOpInPlace(op, [&] { op.getInputMutable().assign(source); });
  else if (source.getType() == op.getType())
    rewriter.replaceOp(op, source);
  else
    return rewriter.notifyMatchFailure(op, "the pair changes the shape");
  return success();
}

/// Folds a transpose or a reshape of a quantized constant.
template <typename OpTy>
static LogicalResult foldMovement(OpTy op, PatternRewriter &rewriter) {
  auto source = op.getInput().template getDefiningOp<QConstOp>();
  std::optional<Tensor> stored =
      source ? getTensor(source.getValue()) : std::nullopt;
  Shape shape = Shape::of(op.getType());
  if (!stored || shape.getNumElements() != stored->getNumElements())
    return rewriter.notifyMatchFailure(op, "it is of no quantized constant");
  FailureOr<Tensor> moved = failure();
  if constexpr (std::is_same_v<OpTy, ReshapeOp>)
    moved = stored->reshape(shape.getDims());
  else if (std::optional<Dims> order = getPermutation(op))
    moved = kernels::transpose(std::nullopt, *stored, *order);
  if (failed(moved))
    return rewriter.notifyMatchFailure(op, "its permutation is unknown");
  rewriter.replaceOpWithNewOp<QConstOp>(op, op.getType(), op.getType(),
                                        getAttribute(*moved, op.getContext()));
  return success();
}

/// The state that such an op updates is its own.
template <typename OpTy>
static LogicalResult eraseUnused(OpTy op, PatternRewriter &rewriter) {
  if (!op->use_empty())
    return rewriter.notifyMatchFailure(op, "it is used");
  rewriter.eraseOp(op);
  return success();
}

static void populateCleanUps(RewritePatternSet &patterns) {
  addPattern(patterns, "RemoveVolatilePair", removeVolatilePair);
  addPattern(patterns, "FoldQuantizedReshape", foldMovement<ReshapeOp>);
  addPattern(patterns, "FoldQuantizedTranspose", foldMovement<TransposeOp>);
  addPattern(patterns, "EraseUnusedLSTM", eraseUnused<LSTMOp>);
  addPattern(patterns, "EraseUnusedSequenceLSTM",
             eraseUnused<UnidirectionalSequenceLSTMOp>);
  addPattern(patterns, "EraseUnusedSVDF", eraseUnused<SVDFOp>);
}

/// The type that a port with the inner type `type` gets; null if it stays.
using PortType = function_ref<QuantizedType(QuantizedType type)>;

static void retypePorts(FuncOp function, PortType getInput, PortType getOutput,
                        bool needsOneUse) {
  if (!function.getBody().hasOneBlock())
    return;
  for (BlockArgument argument : function.getArguments()) {
    QuantizedType inner = isReal(argument) ? getGivenType(argument) : nullptr;
    QuantizedType outer = inner ? getInput(inner) : nullptr;
    if (!outer)
      continue;
    Operation *quantize = *argument.user_begin();
    argument.setType(Shape::of(quantize->getResult(0)).toType(outer));
    if (outer == inner) {
      quantize->replaceAllUsesWith(ValueRange(argument));
      quantize->erase();
    }
  }
  Operation *terminator = function.front().getTerminator();
  OpBuilder builder(terminator);
  for (OpOperand &output : terminator->getOpOperands()) {
    auto dequantize = output.get().getDefiningOp<DequantizeOp>();
    QuantizedType inner = dequantize ? getGivenType(dequantize) : nullptr;
    QuantizedType outer = inner ? getOutput(inner) : nullptr;
    if (!outer || (needsOneUse && !dequantize->hasOneUse()))
      continue;
    Value source = dequantize.getInput();
    output.set(outer == inner ? source
                              : createQuantize(builder, source, outer, false));
    if (dequantize->use_empty())
      dequantize.erase();
  }
  function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                           terminator->getOperandTypes()));
}

namespace {
template <typename Base>
struct CleanUpPass : PatternPass<Base> {
  void populatePatterns(RewritePatternSet &patterns) override {
    populateCleanUps(patterns);
  }
  GreedyRewriteConfig getRewriteConfig() override {
    return getDefaultRewriteConfig().enableFolding(false);
  }
};

struct RemoveQDQPass
    : CleanUpPass<TFL::impl::RemoveQDQPassBase<RemoveQDQPass>> {};

struct PostQuantizePass
    : CleanUpPass<TFL::impl::PostQuantizePassBase<PostQuantizePass>> {
  void runOnOperation() override {
    auto same = [](QuantizedType type) { return type; };
    if (getOperation().isPublic())
      retypePorts(getOperation(), same, same, /*needsOneUse=*/true);
    CleanUpPass::runOnOperation();
  }
};

struct ModifyIONodesPass : TFL::impl::ModifyIONodesPassBase<ModifyIONodesPass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    auto isKnown = [](StringRef name) {
      return llvm::is_contained({"float32", "int8", "uint8", "int16"}, name);
    };
    if (types.size() == 2 && llvm::all_of(types, isKnown))
      return success();
    return emitError(UnknownLoc::get(context),
                     "the inputs and the outputs each need one type of "
                     "float32, int8, uint8 and int16");
  }

  QuantizedType getPortType(StringRef name, QuantizedType inner) {
    if (name == "float32")
      return nullptr;
    Parameters parameters = Parameters::of(inner);
    if (parameters.bits == (name == "int16" ? 16 : 8))
      return parameters.withSign(name != "uint8").getType(&getContext());
    emitError(getOperation().getLoc())
        << "a port of " << parameters.bits << " bits cannot be " << name;
    signalPassFailure();
    return nullptr;
  }

  void runOnOperation() override {
    FuncOp function = getOperation();
    if (function.getName() == "main" ||
        function->hasAttr(TF::kEntryFunctionAttr))
      retypePorts(
          function,
          [&](QuantizedType inner) { return getPortType(types[0], inner); },
          [&](QuantizedType inner) { return getPortType(types[1], inner); },
          /*needsOneUse=*/false);
  }
};
} // namespace
