//===- Calibrate.cpp - Records ranges on sample data ----------------------===//

#include "dialects/quantfork/QuantforkOps.h"
#include "passes/interpreter/Program.h"
#include "passes/quantize/Calibrators.h"
#include "passes/quantize/Passes.h"
#include "utils/tensor/Levels.h"
#include "utils/tensor/Npy.h"
#include "llvm/Support/Process.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_CALIBRATEPASS
#include "passes/quantize/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// Row `index` of `rows`, as an input of type `type`. A row may lack a batch
/// dimension of one.
static Tensor getSample(const Tensor &rows, int64_t index, Type type) {
  Dims dims(rows.getDims().drop_front());
  if (Shape::of(type).getRank() == rows.getRank())
    dims.insert(dims.begin(), 1);
  Tensor sample = Tensor::allocate(rows.getDType(), dims);
  std::memcpy(sample.getMutableBytes(),
              rows.getBytes() + index * sample.getNumBytes(),
              sample.getNumBytes());
  return sample;
}

static std::optional<Range> getFiniteExtremes(const Tensor &tensor) {
  auto [min, max] = kernels::getExtremes(tensor.getValues<float>());
  if (std::isfinite(min) && std::isfinite(max))
    return Range{min, max};
  return std::nullopt;
}

static FailureOr<SmallVector<Tensor>> readSamples(const EntryPoint &entry,
                                                  ArrayRef<std::string> paths) {
  Location loc = entry.function.getLoc();
  if (paths.size() < entry.inputs.size())
    return emitError(loc, "there is no calibration data for ")
           << entry.describeInput(paths.size());
  if (paths.size() > entry.inputs.size())
    return emitError(loc) << "there are " << paths.size()
                          << " files of calibration data for "
                          << entry.inputs.size() << " input(s)";
  SmallVector<Tensor> all;
  for (auto [index, path] : llvm::enumerate(paths)) {
    auto reject = [&] {
      return emitError(loc)
             << "the calibration data for " << entry.describeInput(index)
             << " in " << path << ' ';
    };
    FailureOr<Tensor> rows = readNpy(path, loc.getContext());
    if (failed(rows))
      return reject() << "cannot be read";
    Type type = entry.getInputType(index);
    if (!rows->getRank() || !rows->getNumElements() ||
        rows->getDType() == DType::String ||
        !canHold(type, getSample(*rows, 0, type)))
      return reject() << "is " << rows->getTypeName()
                      << ", but each row must be a " << type;
    if (!all.empty() && rows->getDim(0) != all[0].getDim(0))
      return reject() << "has " << rows->getDim(0)
                      << " samples, but the first input has "
                      << all[0].getDim(0);
    all.push_back(*rows);
  }
  return all;
}

static void showProgress(int64_t done, int64_t total) {
  constexpr int64_t width = 40;
  if (!llvm::sys::Process::StandardErrIsDisplayed())
    return;
  std::string bar(done * width / total, '#');
  bar.resize(width, ' ');
  llvm::errs() << "\rCalibrating [" << bar << "] " << done << '/' << total
               << (done == total ? "\n" : "");
}

namespace {
struct CalibratePass : TFL::impl::CalibratePassBase<CalibratePass> {
  using Base::Base;

  LogicalResult observeSamples(const CalibratorFactory &create);
  void runOnOperation() override;

  /// Null for a value that was not finite.
  llvm::MapVector<Value, std::shared_ptr<Calibrator>> calibrators;
};
} // namespace

LogicalResult CalibratePass::observeSamples(const CalibratorFactory &create) {
  FailureOr<EntryPoint> entry = findEntryPoint(getOperation(), "");
  FailureOr<SmallVector<Tensor>> samples;
  if (failed(entry) || failed(samples = readSamples(*entry, data)))
    return failure();
  Interpreter::Options options;
  options.observe = [&](Value value, const Tensor &tensor) {
    Operation *op = value.getDefiningOp();
    if (!isReal(value) || !tensor.getNumElements() ||
        (op &&
         (op->hasTrait<OpTrait::ConstantLike>() || isa<DequantizeOp>(op))))
      return;
    auto [slot, isNew] = calibrators.try_emplace(value);
    std::optional<Range> extremes = getFiniteExtremes(tensor);
    if (isNew || !extremes)
      slot->second = extremes ? create() : nullptr;
    if (slot->second)
      slot->second->observe(tensor.getValues<float>(), *extremes);
  };
  Program program(getOperation(), /*assetFolder=*/"", options);
  if (failed(program.initialize()))
    return failure();
  int64_t count = samples->empty() ? 1 : samples->front().getDim(0);
  for (int64_t row = 0; row < count; ++row) {
    SmallVector<RuntimeValue> inputs;
    for (auto [index, rows] : llvm::enumerate(*samples)) {
      Tensor sample = getSample(rows, row, entry->getInputType(index));
      if (sample.getDType() == DType::F32 && !getFiniteExtremes(sample))
        return emitError(entry->function.getLoc())
               << "sample " << row << " of the calibration data for "
               << entry->describeInput(index) << " is not finite";
      inputs.emplace_back(sample);
    }
    if (failed(program.call(*entry, inputs)))
      return failure();
    showProgress(row + 1, count);
  }
  return success();
}

void CalibratePass::runOnOperation() {
  auto factory = getCalibrators().find(algorithm);
  if (factory == getCalibrators().end()) {
    emitError(getOperation().getLoc())
        << "there is no calibration algorithm '" << algorithm << "'; there are "
        << llvm::join(llvm::make_first_range(getCalibrators()), ", ");
    return signalPassFailure();
  }
  if (bits != 8 && bits != 16) {
    emitError(getOperation().getLoc(), "activations must have 8 or 16 bits");
    return signalPassFailure();
  }
  calibrators.clear();
  if (failed(observeSamples(factory->second)))
    return signalPassFailure();
  OpBuilder builder(&getContext());
  for (auto &[observed, calibrator] : calibrators) {
    Value value = observed;
    // Fake quantization has chosen its own range.
    if (!calibrator || value.use_empty() || getGivenType(value))
      continue;
    Range range = calibrator->choose(bits);
    builder.setInsertionPointAfterValue(value);
    auto statistics = quantfork::StatisticsOp::create(
        builder, value.getLoc(), value.getType(), value,
        DenseFPElementsAttr::get(RankedTensorType::get(2, builder.getF32Type()),
                                 {float(range.min), float(range.max)}),
        /*axisStats=*/nullptr, /*axis=*/nullptr);
    value.replaceAllUsesExcept(statistics, statistics);
  }
}
