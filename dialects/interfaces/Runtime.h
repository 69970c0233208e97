//===- Runtime.h - What evaluators ask of an interpreter --------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_RUNTIME_H
#define SLUICE_DIALECTS_INTERFACES_RUNTIME_H

#include "dialects/interfaces/Evaluation.h"

#include <map>

namespace mlir::sluice {

class Variable;

/// Calls, regions and state. Its methods report their own errors.
class Runtime {
public:
  virtual ~Runtime() = default;

  /// The op that `symbol` names from `user`, or null.
  virtual Operation *lookupSymbol(Operation *user, SymbolRefAttr symbol) = 0;

  virtual FailureOr<RuntimeValues> call(Operation *caller, SymbolRefAttr callee,
                                        ArrayRef<RuntimeValue> arguments) = 0;

  /// Runs a region of the op being evaluated, and returns the operands of the
  /// terminator that leaves it.
  virtual FailureOr<RuntimeValues> run(Region &region,
                                       ArrayRef<RuntimeValue> arguments) = 0;

  /// For an op that schedules the ops of its region itself: the slot of a value
  /// of the current function, and the evaluation of one op.
  virtual RuntimeValue &getSlot(Value value) = 0;
  virtual FailureOr<RuntimeValues>
  evaluate(Operation *op, ArrayRef<RuntimeValue> operands) = 0;

  /// Counts `op` against the limit on how long a program may run.
  virtual LogicalResult countStep(Operation *op) = 0;

  /// What a variable of type `type` starts with if the program does not say:
  /// nothing, unless values are being made up.
  virtual RuntimeValue getUnassignedValue(StringRef name, Type type) = 0;

  /// Whether a failure is a limit of Sluice's, and not a fault of the program.
  bool isUnsupported() const { return unsupported; }
  void markUnsupported() { unsupported = true; }

  /// The variable in the state with this name, which is made at its first use.
  /// Null if something else has the name.
  std::shared_ptr<Variable> getVariable(StringRef name, Type type,
                                        Attribute initialValue = {});

  /// What outlives a call, by name: variables, globals, tables. A new entry is
  /// null.
  std::shared_ptr<Handle> &getState(const Twine &name) {
    return state[name.str()];
  }
  const std::map<std::string, std::shared_ptr<Handle>> &getAllState() const {
    return state;
  }

private:
  std::map<std::string, std::shared_ptr<Handle>> state;
  bool unsupported = false;
};

/// A mutable cell: a variable or a global of any dialect.
class Variable : public Handle {
public:
  static constexpr StringLiteral kDescription = "a variable";
  StringRef getDescription() const override { return kDescription; }

  SmallVector<Tensor> getContents() const override {
    if (const Tensor *tensor = value.getTensor())
      return {*tensor};
    return value ? value.getHandle()->getContents() : SmallVector<Tensor>();
  }

  const Tensor *dereference() const override {
    return isReference ? value.getTensor() : nullptr;
  }

  void assign(RuntimeValue newValue) {
    value = std::move(newValue);
    isWritten = true;
  }

  /// Nothing until it is assigned.
  RuntimeValue value;
  bool isWritten = false;
  /// Whether an op that needs a tensor reads it, as in TensorFlow 1.
  bool isReference = false;
};

/// The evaluator of any op with CallOpInterface.
LogicalResult evaluateCall(Operation *op, Evaluation &e);

/// The first of `values`, which must be one Boolean.
FailureOr<bool> getCondition(Evaluation &e, ArrayRef<RuntimeValue> values);

/// The evaluator of any loop whose two regions are its condition and its body,
/// and take the values that start as its operands.
LogicalResult evaluateWhileLoop(Operation *op, Evaluation &e);

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_RUNTIME_H
