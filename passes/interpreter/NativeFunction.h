//===- NativeFunction.h - Upstream dialects as machine code -----*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_NATIVEFUNCTION_H
#define SLUICE_PASSES_INTERPRETER_NATIVEFUNCTION_H

#include "passes/interpreter/LowerToLLVM.h"
#include "utils/tensor/Tensor.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace mlir::sluice {

/// A function from tensors to tensors, compiled by MLIR's own passes.
class NativeFunction {
public:
  /// Compiles `function`, the only op of its module, and uses that module up.
  /// Null after an error.
  static std::unique_ptr<NativeFunction> compile(func::FuncOp function);
  ~NativeFunction();

  /// A failed assertion is an error at its op, and a lack of memory one at
  /// `loc`.
  FailureOr<SmallVector<Tensor>> call(Location loc, ArrayRef<Tensor> arguments);

private:
  NativeFunction();

  SmallVector<Assertion> assertions;
  std::unique_ptr<ExecutionEngine> engine;
  void (*entry)(void **) = nullptr;
  SmallVector<std::pair<DType, int64_t>> resultTypesAndRanks;
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_NATIVEFUNCTION_H
