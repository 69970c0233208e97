//===- Trials.cpp - Calls whose outcomes are compared ---------------------===//

#include "passes/interpreter/Trials.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::sluice;

static Contents getContents(const RuntimeValue &value) {
  if (const Tensor *tensor = value.getTensor())
    return {*tensor};
  return value ? Contents(value.getHandle()->getContents()) : Contents();
}

/// Records the final values of the variables that are inputs. Where a pass has
/// made one a tensor, `tf.aliasing_output` names the result that holds it.
static void recordInputState(const EntryPoint &entry,
                             ArrayRef<RuntimeValue> inputs,
                             ArrayRef<RuntimeValue> outputs, unsigned call,
                             Outcome &outcome) {
  for (auto [index, input] : llvm::enumerate(inputs)) {
    std::string name =
        llvm::formatv("input {0} after call {1}", index, call + 1);
    auto alias = entry.function.getArgAttrOfType<IntegerAttr>(
        entry.inputs[index], "tf.aliasing_output");
    const unsigned *output =
        alias ? llvm::find(entry.outputs, alias.getValue().getZExtValue())
              : entry.outputs.end();
    if (output != entry.outputs.end())
      outcome.state[name] = {
          getContents(outputs[output - entry.outputs.begin()]), true};
    else if (auto variable = input.getHandle<Variable>())
      outcome.state[name] = {variable->getContents(), variable->isWritten};
  }
}

Outcome sluice::runTrial(const EntryPoint &entry, const Trial &trial,
                         const NumericsOptions &options,
                         Interpreter::Observer observe) {
  auto module = entry.function->getParentOfType<ModuleOp>();
  Outcome outcome;
  ScopedDiagnosticHandler handler(module.getContext(), [&](Diagnostic &error) {
    if (!outcome.error && error.getSeverity() == DiagnosticSeverity::Error) {
      outcome.error.emplace(error.getLocation(), DiagnosticSeverity::Note);
      *outcome.error << Twine(error.str());
    }
  });
  auto seedVariable = [&](StringRef name, Type type) -> RuntimeValue {
    uint64_t seed = name.starts_with("#") ? 0 : llvm::xxh3_64bits(name);
    if (auto tensor = getSeededTensor(type, trial.profile, options.seed + seed))
      return trial.zeroesVariables && tensor->getDType() != DType::String
                 ? Tensor::zeros(tensor->getDType(), tensor->getDims())
                 : *tensor;
    return {};
  };
  Program program(module, options.assetFolder,
                  {options.maxSteps, seedVariable, std::move(observe)});
  Interpreter &interpreter = program.getInterpreter();
  bool isRunning = succeeded(program.initialize());
  for (const auto &[name, handle] : interpreter.getAllState())
    if (auto variable = std::dynamic_pointer_cast<Variable>(handle))
      variable->isWritten = false;

  for (unsigned call = 0; isRunning && call < trial.calls.size(); ++call) {
    RuntimeValues inputs;
    for (auto [index, tensor] : llvm::enumerate(trial.calls[call]))
      inputs.push_back(makeInput(entry.getInputType(index), tensor));
    FailureOr<RuntimeValues> outputs = program.call(entry, inputs);
    if (!(isRunning = succeeded(outputs)))
      break;
    outcome.outputs.push_back(llvm::map_to_vector(*outputs, getContents));
    recordInputState(entry, inputs, *outputs, call, outcome);
  }
  if (!isRunning && !outcome.error)
    outcome.error.emplace(module.getLoc(), DiagnosticSeverity::Note);
  for (const auto &[name, handle] : interpreter.getAllState()) {
    auto variable = std::dynamic_pointer_cast<Variable>(handle);
    if (handle && !StringRef(name).starts_with("#"))
      outcome.state["the state '" + name + "'"] = {
          handle->getContents(), variable && variable->isWritten};
  }
  for (unsigned index : entry.outputs)
    outcome.isQuantized.push_back(isa<quant::QuantizedType>(
        getElementTypeOrSelf(entry.function.getResultTypes()[index])));
  outcome.callees = interpreter.getCallees();
  outcome.isUnsupported = interpreter.isUnsupported();
  return outcome;
}
