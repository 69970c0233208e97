//===- CompiledOps.h - Runs of ops in upstream dialects ---------*- C++ -*-===//
//
// Ops of tosa, linalg and their companions have no evaluators. The interpreter
// compiles each run of them, and keeps calls and state to itself.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_PASSES_INTERPRETER_COMPILEDOPS_H
#define SLUICE_PASSES_INTERPRETER_COMPILEDOPS_H

#include "dialects/interfaces/Runtime.h"
#include "passes/interpreter/NativeFunction.h"

namespace mlir::sluice {

/// Consecutive ops of a block that run as one native function.
class CompiledOps {
public:
  /// The run that starts at `first`, or null if the interpreter should take
  /// that op. Unless `allowLoops`, the run has no loop that might not end.
  static std::unique_ptr<CompiledOps> find(Operation *first, bool allowLoops);

  ArrayRef<Operation *> getOps() const { return ops; }

  /// Reads operands from the slots of `runtime`, and fills those of results.
  LogicalResult run(Runtime &runtime);

private:
  void findInputsAndOutputs();
  std::unique_ptr<NativeFunction> compile(ArrayRef<Tensor> arguments);

  SmallVector<Operation *> ops;
  SetVector<Value> inputs;
  /// The constants that become part of the code. Weights are inputs.
  SetVector<Operation *> constants;
  SmallVector<Value> outputs;
  /// Whether the code is made for the very shapes of its inputs.
  bool isSpecialized = false;
  std::map<Dims, std::unique_ptr<NativeFunction>> functionsByShapes;
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_COMPILEDOPS_H
