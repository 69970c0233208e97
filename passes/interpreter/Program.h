//===- Program.h - A module as its callers see it ---------------*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_PROGRAM_H
#define SLUICE_PASSES_INTERPRETER_PROGRAM_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "passes/interpreter/Interpreter.h"

namespace mlir::sluice {

/// A function with the inputs and outputs that a caller deals with. Where they
/// have names, they are in the natural order of those.
struct EntryPoint {
  explicit EntryPoint(func::FuncOp function);

  Type getInputType(unsigned index) const;
  /// "input 1 ('mask')".
  std::string describeInput(unsigned index) const;
  std::string describeOutput(unsigned index) const;

  mutable func::FuncOp function;
  /// The first exported name, or else the symbol's.
  std::string name;
  /// The numbers of the arguments that are not bound, and of the results.
  SmallVector<unsigned> inputs, outputs;
};

/// The public functions that have a body and are not initializers.
SmallVector<EntryPoint> getEntryPoints(ModuleOp module);

/// The function with this exported name or symbol. With no name: `main`,
/// `serving_default` or the only entry point.
FailureOr<EntryPoint> findEntryPoint(ModuleOp module, StringRef name);

/// Reads one .npy file for each input of `entry`, and checks that it fits.
FailureOr<SmallVector<Tensor>> readInputs(const EntryPoint &entry,
                                          ArrayRef<std::string> paths);

/// A module with its state, which lasts from call to call.
class Program {
public:
  /// The file names of assets are relative to `assetFolder`.
  Program(ModuleOp module, StringRef assetFolder,
          Interpreter::Options options = {});

  /// Runs the session's initializers.
  LogicalResult initialize();

  /// The outputs for these inputs.
  FailureOr<RuntimeValues> call(const EntryPoint &entry,
                                ArrayRef<RuntimeValue> inputs);

  Interpreter &getInterpreter() { return interpreter; }

private:
  RuntimeValue getBoundInput(Operation *symbol);

  ModuleOp module;
  std::string assetFolder;
  Interpreter interpreter;
};

/// An input of type `type` with the value `tensor`: a new variable if the type
/// is that of a resource.
RuntimeValue makeInput(Type type, const Tensor &tensor);

/// The type of the tensor that an input of type `type` is made from.
Type getInputTensorType(Type type);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_PROGRAM_H
