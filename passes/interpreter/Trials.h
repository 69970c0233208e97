//===- Trials.h - Calls whose outcomes are compared -------------*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_TRIALS_H
#define SLUICE_PASSES_INTERPRETER_TRIALS_H

#include "passes/interpreter/CheckNumerics.h"
#include "passes/interpreter/Program.h"
#include "passes/interpreter/SeededValues.h"

namespace mlir::sluice {

/// The tensors that a value holds: one, unless it is a handle.
using Contents = SmallVector<Tensor, 1>;

/// The inputs of calls that run one after the other and share state.
struct Trial {
  SmallVector<SmallVector<Tensor>, 2> calls;
  /// Also makes up the values of variables that have none.
  ValueProfile profile = getValueProfiles().front();
  /// Whether those variables hold zeros instead.
  bool zeroesVariables = false;
};

/// What a variable or a table holds after a trial.
struct FinalState {
  Contents contents;
  bool isWritten = false;
};

/// What a trial gave.
struct Outcome {
  /// For each call that ended, each output.
  SmallVector<SmallVector<Contents>, 2> outputs;
  /// For each output.
  SmallVector<bool> isQuantized;
  /// By a description such as "the state 'total'".
  std::map<std::string, FinalState> state;
  DenseSet<Operation *> callees;
  /// Why a call did not end.
  std::optional<Diagnostic> error;
  /// Whether that is a limit of Sluice's, and not a fault of the program.
  bool isUnsupported = false;
};

/// Runs `trial` on `entry`, from a fresh state. Errors go to the outcome.
Outcome runTrial(const EntryPoint &entry, const Trial &trial,
                 const NumericsOptions &options,
                 Interpreter::Observer observe = {});

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_TRIALS_H
