//===- Samples.cpp - Runs a model on sample data --------------------------===//

#include "passes/quantize/Samples.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "passes/interpreter/Program.h"
#include "utils/tensor/Gemm.h"
#include "utils/tensor/Levels.h"
#include "utils/tensor/Npy.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Process.h"

#include <condition_variable>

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
/// The calibration data of an entry point: a file of rows for each input.
class SampleFiles {
public:
  SampleFiles(const EntryPoint &entry, ArrayRef<std::string> paths)
      : entry(entry), paths(paths) {}

  LogicalResult open();
  int64_t size() const { return files.empty() ? 1 : files.front().getDim(0); }
  /// The inputs of one call.
  FailureOr<RuntimeValues> read(int64_t row);

private:
  const EntryPoint &entry;
  ArrayRef<std::string> paths;
  SmallVector<Tensor> files;
  /// Whether no file had to be copied into memory.
  bool areMapped = true;
  size_t bytesRead = 0;
};

/// Runs the samples, several at once where that is safe. A sample then follows
/// the one before it from value to value, so no outcome depends on timing.
class SampleRunner {
public:
  SampleRunner(const EntryPoint &entry, SampleFiles &samples,
               SampleObserver observe)
      : entry(entry), samples(samples), observe(observe),
        numObserved(samples.size()) {}

  LogicalResult run();

private:
  class Worker;
  static constexpr int64_t kFinished = INT64_MAX;

  const EntryPoint &entry;
  SampleFiles &samples;
  SampleObserver observe;

  std::mutex mutex;
  std::condition_variable advanced;
  /// For each sample, how many of its tensors were observed, or kFinished.
  std::vector<int64_t> numObserved;
  int64_t nextRow = 0, numFinished = 0;
  bool hasFailed = false;
};

/// Takes one sample after the other through a program of its own.
class SampleRunner::Worker {
public:
  explicit Worker(SampleRunner &runner);

  LogicalResult initialize() { return program.initialize(); }
  /// Whether there was a sample left, and it ran.
  bool runNextSample();
  bool hasState() { return !program.getInterpreter().getAllState().empty(); }

private:
  void observeInTurn(Value value, const Tensor &tensor);

  SampleRunner &runner;
  Program program;
  int64_t row = 0;
};
} // namespace

LogicalResult SampleFiles::open() {
  Location loc = entry.function.getLoc();
  if (paths.size() < entry.inputs.size())
    return emitError(loc, "there is no calibration data for ")
           << entry.describeInput(paths.size());
  if (paths.size() > entry.inputs.size())
    return emitError(loc) << "there are " << paths.size()
                          << " files of calibration data for "
                          << entry.inputs.size() << " input(s)";
  files.clear();
  bytesRead = 0;
  for (auto [index, path] : llvm::enumerate(paths)) {
    auto reject = [&] {
      return emitError(loc)
             << "the calibration data for " << entry.describeInput(index)
             << " in " << path << ' ';
    };
    bool isMapped = false;
    FailureOr<Tensor> rows = readNpy(path, loc.getContext(), &isMapped);
    if (failed(rows))
      return reject() << "cannot be read";
    Type type = entry.getInputType(index);
    if (!rows->getRank() || !rows->getNumElements() ||
        rows->getDType() == DType::String ||
        !canHold(type, getSample(*rows, 0, type)))
      return reject() << "is " << rows->getTypeName()
                      << ", but each row must be a " << type;
    if (!files.empty() && rows->getDim(0) != size())
      return reject() << "has " << rows->getDim(0)
                      << " samples, but the first input has " << size();
    files.push_back(*rows);
    areMapped &= isMapped;
  }
  return success();
}

FailureOr<RuntimeValues> SampleFiles::read(int64_t row) {
  // The pages of a mapped file stay in memory until it is mapped anew.
  constexpr size_t maxBytesRead = 8 << 20;
  if (areMapped && bytesRead > maxBytesRead && failed(open()))
    return failure();
  RuntimeValues inputs;
  for (auto [index, rows] : llvm::enumerate(files)) {
    Tensor sample = getSample(rows, row, entry.getInputType(index));
    if (sample.getDType() == DType::F32 && !kernels::isFinite(sample))
      return emitError(entry.function.getLoc())
             << "sample " << row << " of the calibration data for "
             << entry.describeInput(index) << " is not finite";
    bytesRead += sample.getNumBytes();
    inputs.emplace_back(sample);
  }
  return inputs;
}

/// A loop that does not end is an error.
constexpr uint64_t kMaxOpsPerSample = 5'000'000;

SampleRunner::Worker::Worker(SampleRunner &runner)
    : runner(runner),
      program(runner.entry.function->getParentOfType<ModuleOp>(),
              /*assetFolder=*/"",
              {.maxSteps = kMaxOpsPerSample * runner.samples.size(),
               .observe = [this](Value value, const Tensor &tensor) {
                 observeInTurn(value, tensor);
               }}) {}

void SampleRunner::Worker::observeInTurn(Value value, const Tensor &tensor) {
  std::unique_lock lock(runner.mutex);
  runner.advanced.wait(lock, [&] {
    return row == 0 || runner.numObserved[row - 1] > runner.numObserved[row];
  });
  runner.observe(value, tensor);
  ++runner.numObserved[row];
  runner.advanced.notify_all();
}

bool SampleRunner::Worker::runNextSample() {
  std::unique_lock lock(runner.mutex);
  if (runner.hasFailed || runner.nextRow == runner.samples.size())
    return false;
  row = runner.nextRow++;
  FailureOr<RuntimeValues> inputs = runner.samples.read(row);
  runner.hasFailed = failed(inputs);
  lock.unlock();
  bool hasRun =
      succeeded(inputs) && succeeded(program.call(runner.entry, *inputs));

  lock.lock();
  runner.hasFailed |= !hasRun;
  runner.numObserved[row] = kFinished;
  runner.advanced.notify_all();
  if (hasRun)
    showProgress(++runner.numFinished, runner.samples.size());
  return hasRun;
}

/// Whether each call of `function` evaluates the same ops, and has no effects.
static bool isStraightAndPure(func::FuncOp function) {
  return function.getBody().hasOneBlock() &&
         llvm::all_of(function.front().without_terminator(), [](Operation &op) {
           return (isa<EvaluableOpInterface>(op) ||
                   op.hasTrait<OpTrait::ConstantLike>()) &&
                  op.getNumRegions() == 0 && !isa<CallOpInterface>(op) &&
                  isMemoryEffectFree(&op);
         });
}

LogicalResult SampleRunner::run() {
  Worker first(*this);
  if (failed(first.initialize()) || !first.runNextSample())
    return failure();
  if (first.hasState() || !isStraightAndPure(entry.function) ||
      !entry.function.getContext()->isMultithreadingEnabled()) {
    while (first.runNextSample())
      continue;
    return failure(hasFailed);
  }
  // Each worker holds activations, and they take turns to be observed.
  constexpr size_t maxWorkers = 8;
  llvm::parallelFor(0, maxWorkers, [&](size_t) {
    kernels::multiplyOnCallingThread();
    Worker worker(*this);
    while (worker.runNextSample())
      continue;
  });
  return failure(hasFailed);
}

LogicalResult TFL::runOnSamples(ModuleOp module, ArrayRef<std::string> paths,
                                SampleObserver observe) {
  FailureOr<EntryPoint> entry = findEntryPoint(module, "");
  if (failed(entry))
    return failure();
  SampleFiles samples(*entry, paths);
  if (failed(samples.open()))
    return failure();
  for (const EntryPoint &other : getEntryPoints(module))
    if (other.function != entry->function)
      emitWarning(other.function.getLoc())
          << "the samples are for '" << entry->name << "', so '" << other.name
          << "' is not calibrated";
  return SampleRunner(*entry, samples, observe).run();
}
