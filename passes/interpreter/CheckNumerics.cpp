//===- CheckNumerics.cpp - Finds passes that change results ---------------===//

#include "passes/interpreter/CheckNumerics.h"

#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "passes/interpreter/Comparison.h"
#include "passes/interpreter/QuantizationLoss.h"
#include "passes/interpreter/Trials.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::sluice;

/// A real value near a tie may round to either neighbor.
constexpr int64_t kQuantizedSteps = 1;

namespace {
/// The last evaluation of an entry point that succeeded.
struct Baseline {
  Trial trial;
  Outcome outcome;
  /// The first pass since then whose result could not be evaluated.
  std::string uncheckedPass;
  /// Set while a pass runs that may change results.
  std::optional<QuantizationLoss> loss;
};

class NumericsCheck : public PassInstrumentation {
public:
  explicit NumericsCheck(NumericsOptions options)
      : options(std::move(options)) {}

  void runBeforePass(Pass *pass, Operation *op) override;
  void runAfterPass(Pass *pass, Operation *op) override;
  void runAfterPassFailed(Pass *pass, Operation *) override {
    depth -= !isAdaptor(pass);
  }

private:
  /// Whether `pass` only runs other passes on nested ops.
  static bool isAdaptor(Pass *pass) {
    return pass->getName().ends_with("OpToOpPassAdaptor");
  }

  LogicalResult start();
  void establish(const EntryPoint &entry, const SmallVector<Tensor> *inputs);
  LogicalResult check(StringRef pass, Operation *changed);
  LogicalResult compare(StringRef pass, const EntryPoint &entry,
                        Baseline &baseline);
  void warn(Location loc, const Twine &message,
            const std::optional<Diagnostic> &cause = std::nullopt);

  NumericsOptions options;
  ModuleOp module;
  llvm::MapVector<StringAttr, Baseline> baselines;
  llvm::StringSet<> warnings;
  std::optional<OperationFingerPrint> fingerprint;
  /// Passes that another pass runs may see IR that is in flux.
  unsigned depth = 0;
  bool isStarted = false, hasFailed = false;
};
} // namespace

static StringRef getPassName(Pass *pass) {
  return pass->getArgument().empty() ? pass->getName() : pass->getArgument();
}

void NumericsCheck::warn(Location loc, const Twine &message,
                         const std::optional<Diagnostic> &cause) {
  if (!warnings.insert(message.str()).second)
    return;
  InFlightDiagnostic warning = emitWarning(loc, message);
  if (cause)
    warning.attachNote(cause->getLocation()) << Twine(cause->str());
}

/// Finds inputs that `entry` accepts, unless they are given, and records what
/// it makes of them.
void NumericsCheck::establish(const EntryPoint &entry,
                              const SmallVector<Tensor> *inputs) {
  std::string prefix = "cannot check '" + entry.name + "'";
  std::optional<Diagnostic> firstError;
  for (const ValueProfile &profile : getValueProfiles()) {
    // A second call tries other values, and shows what the first one stored.
    Trial trial{{{}, {}}, profile};
    uint64_t seed = options.seed << 32;
    for (SmallVector<Tensor> &call : trial.calls) {
      if (inputs)
        call = *inputs;
      for (unsigned index = call.size(); index < entry.inputs.size(); ++index) {
        Type type = getInputTensorType(entry.getInputType(index));
        std::optional<Tensor> tensor = getSeededTensor(type, profile, seed++);
        if (!tensor)
          return warn(entry.function.getLoc(),
                      llvm::formatv("{0}: cannot make up a {1} for {2}", prefix,
                                    type, entry.describeInput(index)));
        call.push_back(*tensor);
      }
    }
    Outcome outcome = runTrial(entry, trial, options);
    if (outcome.error && !outcome.outputs.empty()) {
      trial.calls.truncate(outcome.outputs.size());
      outcome = runTrial(entry, trial, options);
    }
    if (!outcome.error) {
      baselines[StringAttr::get(module.getContext(), entry.name)] = {
          std::move(trial), std::move(outcome), ""};
      return;
    }
    if (!firstError)
      firstError = std::move(outcome.error);
    if (inputs || outcome.isUnsupported)
      break;
  }
  warn(entry.function.getLoc(), prefix + ": it cannot be evaluated",
       firstError);
}

LogicalResult NumericsCheck::start() {
  FailureOr<SmallVector<Tensor>> inputs;
  FailureOr<EntryPoint> fed;
  if (!options.inputs.empty() &&
      (failed(fed = findEntryPoint(module, "")) ||
       failed(inputs = readInputs(*fed, options.inputs))))
    return failure();
  SmallVector<EntryPoint> entries = getEntryPoints(module);
  if (entries.empty())
    warn(module.getLoc(), "cannot check the module: it has no public function");
  for (const EntryPoint &entry : entries)
    establish(entry, succeeded(fed) && fed->function == entry.function
                         ? &*inputs
                         : nullptr);
  return success();
}

static bool accepts(const EntryPoint &entry, const Baseline &baseline) {
  ArrayRef<Tensor> inputs = baseline.trial.calls.front();
  return inputs.size() == entry.inputs.size() &&
         baseline.outcome.outputs.front().size() <= entry.outputs.size() &&
         llvm::all_of(llvm::enumerate(inputs), [&](auto input) {
           return canHold(getInputTensorType(entry.getInputType(input.index())),
                          input.value());
         });
}

static std::optional<std::string>
describeDifference(const Contents &before, const Contents &after,
                   std::optional<double> tolerance, int64_t steps = 0) {
  if (before.size() != after.size())
    return llvm::formatv("{0} tensor(s) became {1}", before.size(),
                         after.size());
  for (auto [expected, actual] : llvm::zip_equal(before, after))
    if (auto difference =
            describeDifference(expected, actual, tolerance, steps))
      return difference;
  return std::nullopt;
}

/// Starts an error that names the passes which may be at fault.
static InFlightDiagnostic blame(StringRef pass, const EntryPoint &entry,
                                const Baseline &baseline) {
  InFlightDiagnostic error = emitError(entry.function.getLoc());
  if (!baseline.uncheckedPass.empty())
    error << "a pass from '" << baseline.uncheckedPass << "' up to ";
  return std::move(error) << "pass '" << pass << "' ";
}

static LogicalResult reportFailure(StringRef pass, const EntryPoint &entry,
                                   const Baseline &baseline,
                                   const Diagnostic &cause) {
  InFlightDiagnostic error = blame(pass, entry, baseline);
  error << "makes '" << entry.name << "' fail";
  error.attachNote(cause.getLocation()) << cause.str();
  return error;
}

LogicalResult NumericsCheck::compare(StringRef pass, const EntryPoint &entry,
                                     Baseline &baseline) {
  Location loc = entry.function.getLoc();
  Outcome outcome = runTrial(entry, baseline.trial, options);
  if (outcome.error && outcome.isUnsupported) {
    if (baseline.uncheckedPass.empty()) {
      baseline.uncheckedPass = pass;
      warn(loc,
           llvm::formatv("cannot check '{0}' after pass '{1}': it cannot be "
                         "evaluated",
                         entry.name, pass),
           outcome.error);
    }
    return success();
  }

  if (outcome.error)
    return reportFailure(pass, entry, baseline, *outcome.error);
  for (auto [before, after] :
       llvm::zip_equal(baseline.outcome.outputs, outcome.outputs))
    for (unsigned index = 0; index < before.size(); ++index)
      if (auto difference = ::describeDifference(
              before[index], after[index], options.tolerance,
              baseline.outcome.isQuantized[index] ? kQuantizedSteps : 0))
        return blame(pass, entry, baseline)
               << "changes " << entry.describeOutput(index) << " of '"
               << entry.name << "': " << *difference;
  for (const auto &[name, before] : baseline.outcome.state) {
    auto after = outcome.state.find(name);
    if (after == outcome.state.end()) {
      if (before.isWritten)
        warn(loc,
             llvm::formatv("cannot check what '{0}' leaves in {1}, which is "
                           "gone after pass '{2}'",
                           entry.name, name, pass));
    } else if (auto difference =
                   ::describeDifference(before.contents, after->second.contents,
                                        options.tolerance)) {
      return blame(pass, entry, baseline)
             << "changes what '" << entry.name << "' leaves in " << name << ": "
             << *difference;
    }
  }
  baseline.outcome = std::move(outcome);
  baseline.uncheckedPass.clear();
  return success();
}

LogicalResult NumericsCheck::check(StringRef pass, Operation *changed) {
  SmallVector<EntryPoint> entries = getEntryPoints(module);
  // A lone entry point may have been renamed.
  bool isLone = entries.size() == 1 && baselines.size() == 1;
  auto previous = std::exchange(baselines, {});
  DenseSet<StringRef> matched;
  for (const EntryPoint &entry : entries) {
    auto name = StringAttr::get(module.getContext(), entry.name);
    auto *found = previous.find(name);
    if (found == previous.end() && isLone &&
        !warnings.contains("cannot check '" + entry.name +
                           "': it cannot be evaluated"))
      found = previous.begin();
    if (found == previous.end()) {
      if (changed == module || changed == entry.function)
        establish(entry, nullptr);
      continue;
    }
    matched.insert(found->first);
    // Signatures that were merged live on under their names.
    matched.insert_range(tf_saved_model::getExportedNames(entry.function));
    Baseline &baseline = found->second;
    if (!accepts(entry, baseline)) {
      warn(
          entry.function.getLoc(),
          llvm::formatv("cannot check '{0}' over pass '{1}', which changes its "
                        "signature",
                        entry.name, pass));
      establish(entry, nullptr);
      continue;
    }
    if (baseline.loss) {
      // The pass may change the results, but the function must still run.
      Outcome outcome = baseline.loss->report(entry);
      if (outcome.error && !outcome.isUnsupported)
        return reportFailure(pass, entry, baseline, *outcome.error);
      establish(entry, &baseline.trial.calls.front());
      continue;
    }
    // A change to a function that did not run cannot matter.
    bool mayMatter = !isa<func::FuncOp>(changed) ||
                     !baseline.uncheckedPass.empty() ||
                     baseline.outcome.callees.contains(changed);
    if (mayMatter && failed(compare(pass, entry, baseline)))
      return failure();
    baselines[name] = std::move(baseline);
  }
  for (StringAttr name : llvm::make_first_range(previous))
    if (!matched.contains(name))
      warn(module.getLoc(),
           llvm::formatv("cannot check '{0}', which is gone after pass '{1}'",
                         name.getValue(), pass));
  return success();
}

/// Whether `pass` makes globals of variables. One that has no value then starts
/// as zeros, or has another name, which would seed another value.
static bool zeroesVariables(StringRef pass) {
  return pass == "lower-to-linalg-pipeline" ||
         pass == "tf-saved-model-lower-globals-to-mlprogram" ||
         pass == "tf-saved-model-lower-variable-ops-to-mlprogram";
}

void NumericsCheck::runBeforePass(Pass *pass, Operation *op) {
  if (isAdaptor(pass) || depth++ > 0)
    return;
  if (!std::exchange(isStarted, true)) {
    Operation *root = op;
    while (root->getParentOp())
      root = root->getParentOp();
    module = dyn_cast<ModuleOp>(root);
    if (!module)
      warn(root->getLoc(), "cannot check what is not a module");
    else
      hasFailed = failed(start());
  }
  if (hasFailed)
    signalPassFailure(pass);
  fingerprint.emplace(op);
  if (baselines.empty())
    return;
  for (const EntryPoint &entry : getEntryPoints(module)) {
    auto *found = baselines.find(StringAttr::get(op->getContext(), entry.name));
    if (found == baselines.end())
      continue;
    Baseline &baseline = found->second;
    baseline.loss.reset();
    if (zeroesVariables(getPassName(pass)) && !baseline.outcome.state.empty() &&
        baseline.uncheckedPass.empty()) {
      baseline.trial.zeroesVariables = true;
      baseline.outcome = runTrial(entry, baseline.trial, options);
      if (baseline.outcome.error) {
        warn(entry.function.getLoc(),
             "cannot check '" + entry.name + "': it cannot be evaluated",
             baseline.outcome.error);
        baselines.erase(found);
        continue;
      }
    }
    if (QuantizationLoss::isLossy(getPassName(pass)) &&
        baseline.uncheckedPass.empty())
      baseline.loss.emplace(entry, baseline.trial, options);
  }
}

void NumericsCheck::runAfterPass(Pass *pass, Operation *op) {
  if (isAdaptor(pass) || --depth > 0 || !module || hasFailed ||
      *fingerprint == OperationFingerPrint(op))
    return;
  hasFailed = failed(check(getPassName(pass), op));
  if (hasFailed)
    signalPassFailure(pass);
}

void sluice::enableNumericsCheck(PassManager &manager,
                                 NumericsOptions options) {
  // The whole module is evaluated after a pass on any one function.
  manager.getContext()->disableMultithreading();
  manager.addInstrumentation(
      std::make_unique<NumericsCheck>(std::move(options)));
}
