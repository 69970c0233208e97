//===- PrepareQuantize.cpp - Chooses quantization parameters --------------===//

#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/quantization/Passes.h"
#include "dialects/tfl/quantization/Propagation.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_PREPAREQUANTIZEPASS
#include "dialects/tfl/quantization/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;
using quantfork::StatisticsOp;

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
    TensorType changed = Shape::of(op.getType())
                             .toType(Parameters::of(type)
                                         .withSign(/*isSigned=*/true)
                                         .getType(op.getContext()));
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
      for (Operation *user : llvm::to_vector(returned.get().getUsers())) {
        if (!isa<QuantizeOp>(user) || !user->hasOneUse())
          continue;
        auto dequantize = dyn_cast<DequantizeOp>(*user->user_begin());
        if (dequantize && dequantize->getBlock() == op->getBlock() &&
            dequantize.getType() == returned.get().getType())
          returned.set(dequantize);
      }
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
                     {{-mean / deviation, (UINT8_MAX - mean) / deviation}},
                     storage),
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
                      {.activations = storage,
                       .choosesRanges = conversionMode != "Static",
                       .isPerChannel = !disablesPerChannel,
                       .isPerChannelForDense = !disablesPerChannelForDense,
                       .searchesScales = searchesScales});
}
