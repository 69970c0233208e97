//===- QuantizationLoss.cpp - Measures what quantization costs ------------===//

#include "passes/interpreter/QuantizationLoss.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "utils/tensor/Elementwise.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sluice;

bool QuantizationLoss::isLossy(StringRef pass) {
  return pass.starts_with("tfl-quantize") ||
         pass.starts_with("tfl-prepare-quantize") ||
         pass.starts_with("tfl-post-quantize") || pass == "tfl-default-quant" ||
         pass == "tf-quantize-pipeline" ||
         pass == "quant-quantize-composite-functions";
}

Outcome QuantizationLoss::run(const EntryPoint &entry, Observer observe) const {
  DenseMap<std::pair<OperationName, Location>, unsigned> counts;
  auto observeLayer = [&](Value value, const Tensor &tensor) {
    Operation *op = value.getDefiningOp();
    if (op && op->getNumOperands() && value == op->getResult(0))
      observe(op,
              {op->getName().getAsOpaquePointer(),
               op->getLoc().getAsOpaquePointer(),
               counts[{op->getName(), op->getLoc()}]++},
              tensor);
  };
  return runTrial(entry, trial, *options, observeLayer);
}

QuantizationLoss::QuantizationLoss(const EntryPoint &entry, const Trial &trial,
                                   const NumericsOptions &options)
    : trial(trial), options(&options) {
  this->trial.calls.truncate(1);
  run(entry, [&](Operation *op, Layer layer, const Tensor &tensor) {
    if (isa<FloatType>(getElementTypeOrSelf(op->getResult(0))))
      activations.emplace(layer, tensor);
  });
}

Outcome QuantizationLoss::report(const EntryPoint &entry) const {
  struct Measure {
    Operation *op;
    /// The power of the noise over that of the signal, and how much of that the
    /// layer adds to its noisiest input.
    double noise, added;
  };
  SmallVector<Measure> measures;
  DenseMap<Operation *, double> noises;
  auto measure = [&](Operation *op, Layer layer, const Tensor &tensor) {
    double inherited = 0;
    for (Value operand : op->getOperands())
      inherited = std::max(inherited, noises.lookup(operand.getDefiningOp()));
    noises[op] = inherited;
    auto reference = activations.find(layer);
    if (reference == activations.end() ||
        reference->second.getDims() != tensor.getDims())
      return;
    auto type = dyn_cast<quant::UniformQuantizedType>(
        getElementTypeOrSelf(op->getResult(0)));
    double signal = 0, noise = 0;
    for (auto [expected, actual] :
         llvm::zip_equal(kernels::getDoubles(reference->second),
                         kernels::getDoubles(tensor))) {
      double real =
          type ? (actual - type.getZeroPoint()) * type.getScale() : actual;
      signal += expected * expected;
      noise += (real - expected) * (real - expected);
    }
    if (!(signal > 0) || !std::isfinite(noise))
      return;
    noises[op] = noise / signal;
    measures.push_back({op, noise / signal, noise / signal - inherited});
  };
  Outcome outcome = run(entry, measure);
  if (outcome.error)
    return outcome;

  auto getName = [](Operation *op) {
    auto named = op->getLoc()->findInstanceOf<NameLoc>();
    return named ? named.getName().getValue() : op->getName().getStringRef();
  };
  for (const Measure &each : measures)
    emitRemark(each.op->getLoc())
        << "'" << each.op->getName() << "' has a signal-to-noise ratio of "
        << llvm::formatv("{0:f1} dB", -10 * std::log10(each.noise)).str();
  llvm::sort(measures, [](const Measure &x, const Measure &y) {
    return x.added > y.added;
  });
  SmallVector<StringRef> worst;
  for (const Measure &each : ArrayRef(measures).take_front(3))
    if (each.added > 0)
      worst.push_back(getName(each.op));
  if (!worst.empty())
    emitRemark(entry.function.getLoc())
        << "the layers that add the most noise are " << llvm::join(worst, ",");
  return outcome;
}
