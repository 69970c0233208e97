//===- LowerToLLVM.h - From tensors to the llvm dialect ---------*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_LOWERTOLLVM_H
#define SLUICE_PASSES_INTERPRETER_LOWERTOLLVM_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::sluice {

/// Lowered code ends early by calling this routine with a code: assertion
/// number i has kFirstAssertionCode + i. Lower codes are left to signals.
constexpr StringLiteral kStopRoutine = "sluice_stop";
constexpr int kOutOfMemoryCode = 256, kFirstAssertionCode = 257;

struct Assertion {
  Location loc;
  StringAttr message;
};

/// Gives the results of `function` the shapes that follow from its arguments.
/// Fails if those do not suit its ops.
LogicalResult inferResultShapes(func::FuncOp function);

/// Lowers ops of tosa, linalg and their companions, with checks on indices and
/// sizes. Returns the assertions in the order of their codes.
FailureOr<SmallVector<Assertion>> lowerToLLVM(ModuleOp module);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_LOWERTOLLVM_H
