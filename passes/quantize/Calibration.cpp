//===- Calibration.cpp - Records ranges on sample data --------------------===//

#include "passes/quantize/Calibration.h"

#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/quantization/BiasCorrection.h"
#include "dialects/tfl/quantization/Kernels.h"
#include "passes/interpreter/Program.h"
#include "passes/quantize/Calibrators.h"
#include "passes/quantize/Passes.h"
#include "utils/tensor/Levels.h"
#include "utils/tensor/Npy.h"
#include "utils/tensor/Reduction.h"
#include "llvm/Support/Process.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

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

/// Every sample allocates the same tensors again. If their memory went back to
/// the system in between, page faults would take a quarter of the time.
static void retainFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

/// Calls the entry function of `module` on each row of the files `paths`.
static LogicalResult runOnSamples(ModuleOp module, ArrayRef<std::string> paths,
                                  Interpreter::Options options) {
  FailureOr<EntryPoint> entry = findEntryPoint(module, "");
  FailureOr<SmallVector<Tensor>> samples;
  if (failed(entry) || failed(samples = readSamples(*entry, paths)))
    return failure();
  for (const EntryPoint &other : getEntryPoints(module))
    if (other.function != entry->function)
      emitWarning(other.function.getLoc())
          << "the samples are for '" << entry->name << "', so '" << other.name
          << "' is not calibrated";
  auto countRows = [&] {
    return samples->empty() ? 1 : samples->front().getDim(0);
  };
  // A loop that does not end is an error.
  constexpr uint64_t maxOpsPerSample = 5'000'000;
  options.maxSteps = maxOpsPerSample * countRows();
  retainFreedMemory();
  Program program(module, /*assetFolder=*/"", options);
  if (failed(program.initialize()))
    return failure();
  // The pages of a mapped file stay in memory until it is mapped anew.
  constexpr size_t maxBytesRead = 8 << 20;
  size_t bytesRead = 0;
  for (int64_t row = 0; row < countRows(); ++row) {
    SmallVector<RuntimeValue> inputs;
    for (auto [index, rows] : llvm::enumerate(*samples)) {
      Tensor sample = getSample(rows, row, entry->getInputType(index));
      if (sample.getDType() == DType::F32 && !getFiniteExtremes(sample))
        return emitError(entry->function.getLoc())
               << "sample " << row << " of the calibration data for "
               << entry->describeInput(index) << " is not finite";
      inputs.emplace_back(sample);
      bytesRead += sample.getNumBytes();
    }
    if (failed(program.call(*entry, inputs)))
      return failure();
    showProgress(row + 1, countRows());
    if (bytesRead > maxBytesRead) {
      bytesRead = 0;
      if (failed(samples = readSamples(*entry, paths)))
        return failure();
    }
  }
  return success();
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

  // Null for a value that was not finite.
  llvm::MapVector<Value, std::unique_ptr<Calibrator>> calibrators;
  auto observe = [&](Value value, const Tensor &tensor) {
    Operation *op = value.getDefiningOp();
    if (!isReal(value) || !tensor.getNumElements() ||
        (op &&
         (op->hasTrait<OpTrait::ConstantLike>() || isa<DequantizeOp>(op))) ||
        (options.isWanted && !options.isWanted(value)))
      return;
    auto [slot, isNew] = calibrators.try_emplace(value);
    std::optional<Range> extremes = getFiniteExtremes(tensor);
    if (isNew || !extremes)
      slot->second = extremes ? factory->second() : nullptr;
    if (slot->second)
      slot->second->observe(tensor.getValues<float>(), *extremes);
    if (options.observe)
      options.observe(value, tensor);
  };
  if (failed(runOnSamples(module, options.data, {.observe = observe})))
    return failure();

  OpBuilder builder(module.getContext());
  for (auto &[observed, calibrator] : calibrators) {
    Value value = observed;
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
