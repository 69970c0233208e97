//===- PrepareQuantize.cpp - Chooses quantization parameters --------------===//

#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/quantization/Passes.h"
#include "dialects/tfl/quantization/Propagation.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_PREPAREQUANTIZEPASS
#define GEN_PASS_DEF_DEFAULTQUANTPASS
#include "dialects/tfl/quantization/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

using quantfork::StatisticsOp;

SmallVector<Range> TFL::getRecordedRanges(ElementsAttr bounds) {
  SmallVector<Range> ranges;
  for (auto [index, bound] : llvm::enumerate(bounds.getValues<APFloat>()))
    (index % 2 ? ranges.back().max : ranges.emplace_back().min) =
        bound.convertToDouble();
  return ranges;
}

QuantizedType TFL::getActivationType(MLIRContext *context,
                                     SmallVector<Range> ranges, Storage storage,
                                     int axis, bool usesFloatScales) {
  // A scale must not be zero.
  constexpr double margin = 1e-6;
  SmallVector<double> scales;
  for (Range &range : ranges) {
    range = {std::min(range.min, 0.0), std::max(range.max, 0.0)};
    if (range.max - range.min < margin)
      range = {range.min - margin, range.max + margin};
    scales.push_back(range.getMagnitude() / storage.getMax());
  }
  // The 16-bit kernels take no zero point.
  return (storage.bits == 16 && storage.isSigned
              ? Parameters::fromScales(scales, storage, axis)
              : Parameters::fromRanges(ranges, storage, axis, usesFloatScales))
      .getType(context);
}

/// Drops the statistics of tensors whose type a kernel decides, since each
/// would cost a requantization.
static void dropRedundantStatistics(func::FuncOp function, Storage storage) {
  SmallVector<StatisticsOp> redundant;
  DenseSet<Value> decided;
  function.walk([&](Operation *op) {
    auto inputs = llvm::filter_to_vector(op->getOperands(), isReal);
    auto isDecided = [&](Value value) {
      return decided.contains(value) || value.getDefiningOp<StatisticsOp>() ||
             value.getDefiningOp<DequantizeOp>();
    };
    if (auto statistics = dyn_cast<StatisticsOp>(op)) {
      if (decided.contains(statistics.getArg()))
        redundant.push_back(statistics);
    } else if (getFixedResultType(op, storage) ||
               (hasSameScales(op) && inputs.size() == 1 &&
                isDecided(inputs[0]))) {
      decided.insert_range(op->getResults());
    } else if (hasSameScales(op) && op->hasOneUse() &&
               isa<StatisticsOp>(*op->user_begin()) &&
               !isa<MaximumOp, MinimumOp, SelectOp, SelectV2Op>(op)) {
      // The result's range holds those of the parts that it is made of.
      for (Value input : inputs)
        if (auto statistics = input.getDefiningOp<StatisticsOp>();
            statistics && input.hasOneUse() &&
            !decided.contains(statistics.getArg()))
          redundant.push_back(statistics);
    }
  });
  for (StatisticsOp op : redundant) {
    op.replaceAllUsesWith(op.getArg());
    op.erase();
  }
}

static LogicalResult convertStatistics(func::FuncOp function, Storage storage,
                                       bool usesFloatScales) {
  WalkResult result = function.walk([&](StatisticsOp op) -> WalkResult {
    SmallVector<Range> ranges =
        getRecordedRanges(op.getAxisStats().value_or(op.getLayerStats()));
    for (Range range : ranges)
      if (!std::isfinite(range.max - range.min) || range.min > range.max)
        return op.emitError("the statistics are no finite range");
    Value value = op.getArg();
    if (isReal(value) && !op->use_empty()) {
      OpBuilder builder(op);
      int axis = op.getAxisStats() ? int(op.getAxis().value_or(0)) : -1;
      value = createPair(builder, value,
                         getActivationType(op.getContext(), ranges, storage,
                                           axis, usesFloatScales),
                         /*isVolatile=*/true);
    }
    op.replaceAllUsesWith(value);
    op.erase();
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

/// Makes the unsigned pairs of fake quantization signed.
static void makePairsSigned(func::FuncOp function) {
  function.walk([](QuantizeOp op) {
    QuantizedType type = getQuantizedType(op);
    if (!type || type.isSigned() ||
        !llvm::all_of(op->getUsers(), llvm::IsaPred<DequantizeOp>))
      return;
    TensorType changed =
        Shape::of(op.getType())
            .toType(
                Parameters::of(type).withSign(true).getType(op.getContext()));
    op.setQtypeAttr(TypeAttr::get(changed));
    op.getResult().setType(changed);
  });
}

/// A value that is both quantized and returned is returned as quantized, so
/// that its op need not give floats too.
static void returnQuantizedValues(func::FuncOp function) {
  function.walk([](func::ReturnOp op) {
    for (OpOperand &returned : op->getOpOperands()) {
      if (!returned.get().hasNUses(2))
        continue;
      for (Operation *user : llvm::to_vector(returned.get().getUsers()))
        if (isa<QuantizeOp>(user) && user->hasOneUse() &&
            user->user_begin()->getBlock() == op->getBlock() &&
            isa<DequantizeOp>(*user->user_begin()) &&
            user->user_begin()->getResult(0).getType() ==
                returned.get().getType())
          returned.set(user->user_begin()->getResult(0));
    }
  });
}

namespace {
struct PrepareQuantizePass
    : TFL::impl::PrepareQuantizePassBase<PrepareQuantizePass> {
  using Base::Base;

  LogicalResult setInputRanges(Storage storage);
  void runOnOperation() override;
};

struct DefaultQuantPass : TFL::impl::DefaultQuantPassBase<DefaultQuantPass> {
  using Base::Base;

  void runOnOperation() override;
};
} // namespace

LogicalResult PrepareQuantizePass::setInputRanges(Storage storage) {
  func::FuncOp function = getOperation();
  bool isNamed = llvm::is_contained(entryFunctions, function.getName());
  bool hasRanges = !inputMeans.empty() || !inputDeviations.empty();
  if (keepsInputs || !(isNamed || (hasRanges && function.isPublic())))
    return success();
  auto inputs = llvm::filter_to_vector(function.getArguments(), isReal);
  if (hasRanges && (inputMeans.size() != inputs.size() ||
                    inputDeviations.size() != inputs.size()))
    return emitError(function.getLoc())
           << "each of the " << inputs.size()
           << " float inputs needs one mean and one standard deviation";
  for (size_t index : llvm::reverse(llvm::seq(inputs.size()))) {
    double mean = hasRanges ? inputMeans[index] : 0;
    double deviation = hasRanges ? inputDeviations[index] : 1;
    if (!(deviation > 0) || !std::isfinite(mean / deviation))
      return emitError(function.getLoc(),
                       "a standard deviation must be positive");
    // The range that the user gives replaces a calibrated one.
    for (Operation *user : llvm::to_vector(inputs[index].getUsers())) {
      if (isa<StatisticsOp>(user)) {
        user->replaceAllUsesWith(ValueRange(inputs[index]));
        user->erase();
      }
    }
    if (!getGivenType(inputs[index]))
      insertPair(inputs[index],
                 getActivationType(
                     &getContext(),
                     {{-mean / deviation, (255 - mean) / deviation}}, storage),
                 /*isVolatile=*/false);
  }
  return success();
}

void PrepareQuantizePass::runOnOperation() {
  func::FuncOp function = getOperation();
  if (function.isExternal())
    return;
  if (activationBits != 8 && activationBits != 16) {
    emitError(function.getLoc(), "activations must have 8 or 16 bits");
    return signalPassFailure();
  }
  Storage storage{unsigned(activationBits), isSigned};
  if (failed(gatherConstants(function)) || failed(setInputRanges(storage)))
    return signalPassFailure();
  if (isPostTraining) {
    dropRedundantStatistics(function, storage);
    prepareRecurrentOps(function, storage);
  }
  if (isSigned)
    makePairsSigned(function);
  if (failed(convertStatistics(function, storage, usesFloatScales)))
    return signalPassFailure();
  returnQuantizedValues(function);
  propagateParameters(function,
                      {storage, conversionMode != "Static", !disablesPerChannel,
                       !disablesPerChannelForDense, searchesScales});
}

void DefaultQuantPass::runOnOperation() {
  if (!(min < max) || !std::isfinite(max - min)) {
    emitError(getOperation().getLoc(), "the default range is empty");
    return signalPassFailure();
  }
  QuantizedType type =
      getActivationType(&getContext(), {{min, max}}, {8, isSigned});
  SmallVector<Value> activations;
  SmallVector<std::pair<Operation *, WeightedOperands>> biased;
  getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto operands = getWeightedOperands(op); operands && operands->bias)
      biased.emplace_back(op, *operands);
    llvm::append_range(activations, op->getResults());
    // Other regions have rules for what they hold.
    if (!isa<func::FuncOp, IfOp, WhileOp>(op))
      return WalkResult::skip();
    for (Region &region : op->getRegions())
      llvm::append_range(activations, region.getArguments());
    return WalkResult::advance();
  });
  DenseSet<Value> biases;
  for (auto [op, operands] : biased)
    biases.insert(op->getOperand(*operands.bias));
  for (Value value : activations)
    if (isReal(value) && !getGivenType(value) && !biases.contains(value))
      insertPair(value, type, /*isVolatile=*/false);
  for (auto [op, operands] : biased) {
    Value bias = op->getOperand(*operands.bias);
    QuantizedType input = getGivenType(op->getOperand(operands.input));
    QuantizedType weights = getGivenType(op->getOperand(operands.weights));
    if (!isReal(bias) || getGivenType(bias) || !input || !weights)
      continue;
    OpBuilder builder(op);
    builder.setInsertionPointAfterValue(bias);
    if (QuantizedType biasType = getBiasType(input, weights, bias))
      op->setOperand(*operands.bias,
                     createPair(builder, bias, biasType, false));
  }
}
