//===- Calibration.cpp - Records ranges on sample data --------------------===//

#include "passes/quantize/Calibration.h"

#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/quantization/BiasCorrection.h"
#include "dialects/tfl/quantization/Kernels.h"
#include "passes/quantize/Calibrators.h"
#include "passes/quantize/Passes.h"
#include "passes/quantize/Samples.h"
#include "utils/tensor/Levels.h"
#include "utils/tensor/Reduction.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_CALIBRATEPASS
#include "passes/quantize/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// Nothing if no scale suits `tensor`: it is infinite or nearly so, or is
/// masked by a number such as -10000 that would leave the others a level or
/// two.
static std::optional<Range> getUsableExtremes(const Tensor &tensor) {
  constexpr float huge = 1e30, leastMask = 9000, leastRatio = 100;
  auto [min, max] = kernels::getExtremes(tensor.getValues<float>());
  bool isMasked = -min >= leastMask && -min > leastRatio * std::abs(max);
  if (min > -huge && max < huge && !isMasked)
    return Range{min, max};
  return std::nullopt;
}

LogicalResult TFL::recordRanges(ModuleOp module,
                                const CalibrationOptions &options) {
  auto factory = getCalibrators().find(options.algorithm.str());
  if (factory == getCalibrators().end())
    return emitError(module.getLoc())
           << "there is no calibration algorithm '" << options.algorithm
           << "'; there are "
           << llvm::join(llvm::make_first_range(getCalibrators()), ", ");
  if (options.bits != 8 && options.bits != 16)
    return emitError(module.getLoc(), "activations must have 8 or 16 bits");

  // Null for a value that no scale suits.
  llvm::MapVector<Value, std::unique_ptr<Calibrator>> calibrators;
  auto observe = [&](Value value, const Tensor &tensor) {
    Operation *op = value.getDefiningOp();
    if (!isReal(value) || !tensor.getNumElements() ||
        (op &&
         (op->hasTrait<OpTrait::ConstantLike>() || isa<DequantizeOp>(op))) ||
        (options.isWanted && !options.isWanted(value)))
      return;
    auto [slot, isNew] = calibrators.try_emplace(value);
    std::optional<Range> extremes = getUsableExtremes(tensor);
    if (isNew || !extremes)
      slot->second = extremes ? factory->second() : nullptr;
    if (slot->second)
      slot->second->observe(tensor.getValues<float>(), *extremes);
    if (options.observe)
      options.observe(value, tensor);
  };
  if (failed(runOnSamples(module, options.data, observe)))
    return failure();

  OpBuilder builder(module.getContext());
  for (auto &[observed, calibrator] : calibrators) {
    Value value = observed;
    if (Operation *op = value.getDefiningOp();
        !calibrator && isa_and_present<BuiltinOpInterface>(op))
      op->setAttr(kStaysFloatAttr, builder.getUnitAttr());
    // Fake quantization has chosen its own range.
    if (!calibrator || value.use_empty() || getGivenType(value))
      continue;
    Range range = calibrator->choose(options.bits);
    builder.setInsertionPointAfterValue(value);
    auto statistics = quantfork::StatisticsOp::create(
        builder, value.getLoc(), value.getType(), value,
        DenseFPElementsAttr::get(RankedTensorType::get(2, builder.getF32Type()),
                                 {float(range.min), float(range.max)}),
        /*axisStats=*/nullptr, /*axis=*/nullptr);
    value.replaceAllUsesExcept(statistics, statistics);
  }
  return success();
}

namespace {
/// The mean of a value for each index of its last dimension.
class ChannelMeans {
public:
  void observe(const Tensor &tensor) {
    int64_t channels = tensor.getRank() ? tensor.getDim(-1) : 1;
    int64_t rows = tensor.getNumElements() / channels;
    kernels::MaybeTensor sum =
        kernels::convert(std::nullopt,
                         kernels::reduce(std::nullopt, kernels::Binary::Add,
                                         tensor.reshape({rows, channels}), 0,
                                         /*keepDims=*/false),
                         DType::F64);
    sums = kernels::apply(std::nullopt, kernels::Binary::Add, sums, sum);
    count += rows;
  }

  /// Fails if the value was never seen, or changed its last dimension.
  kernels::MaybeTensor get() const {
    if (count == 0)
      return failure();
    return kernels::convert(
        std::nullopt,
        kernels::apply(std::nullopt, kernels::Binary::Div, sums, count),
        DType::F32);
  }

private:
  kernels::MaybeTensor sums = Tensor::scalar(0.0);
  int64_t count = 0;
};

struct CalibratePass : TFL::impl::CalibratePassBase<CalibratePass> {
  using Base::Base;

  void runOnOperation() override;
};
} // namespace

void CalibratePass::runOnOperation() {
  SmallVector<std::pair<Operation *, Value>> biased;
  DenseMap<Value, ChannelMeans> means;
  getOperation().walk([&](Operation *op) {
    if (auto operands = getWeightedOperands(op);
        recordsMeans && operands && operands->bias)
      means.try_emplace(
          biased.emplace_back(op, op->getOperand(operands->input)).second);
  });
  auto observe = [&](Value value, const Tensor &tensor) {
    if (auto entry = means.find(value); entry != means.end())
      entry->second.observe(tensor);
  };
  if (failed(recordRanges(getOperation(), {.data = data,
                                           .algorithm = algorithm,
                                           .bits = bits,
                                           .observe = observe})))
    return signalPassFailure();
  for (auto [op, input] : biased)
    if (kernels::MaybeTensor values = means[input].get(); succeeded(values))
      op->setAttr(kInputMeansAttr, getAttribute(*values, &getContext()));
}
