//===- Runtime.h - What evaluators ask of an interpreter --------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_RUNTIME_H
#define SLUICE_DIALECTS_INTERFACES_RUNTIME_H

#include "dialects/interfaces/Evaluation.h"

#include <map>

namespace mlir::sluice {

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

  /// Nothing until it is assigned.
  RuntimeValue value;
};

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_RUNTIME_H
