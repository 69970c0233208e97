//===- Interpreter.h - Runs functions of any dialect ------------*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_INTERPRETER_H
#define SLUICE_PASSES_INTERPRETER_INTERPRETER_H

#include "dialects/interfaces/Runtime.h"
#include "mlir/IR/SymbolTable.h"
#include "passes/interpreter/CompiledOps.h"

namespace mlir::sluice {

/// Runs IR op by op through EvaluableOpInterface. It frees each value after its
/// last use, and checks each against its type. The IR must not change while an
/// interpreter lives.
class Interpreter : public Runtime {
public:
  /// How deep calls and regions may nest.
  static constexpr unsigned kMaxDepth = 10000;

  using Observer = std::function<void(Value, const Tensor &)>;

  struct Options {
    /// How many ops may run.
    uint64_t maxSteps = UINT64_MAX;
    /// Gives a value to a variable that has none, if set.
    std::function<RuntimeValue(StringRef name, Type type)> getUnassignedValue;
    /// Sees each tensor that a value gets, if set.
    Observer observe;
  };

  explicit Interpreter(Options options) : options(std::move(options)) {}

  FailureOr<RuntimeValues> call(Operation *callee,
                                ArrayRef<RuntimeValue> arguments);

  /// The functions that have been called.
  const DenseSet<Operation *> &getCallees() const { return callees; }

  Operation *lookupSymbol(Operation *user, SymbolRefAttr symbol) override;
  FailureOr<RuntimeValues> call(Operation *caller, SymbolRefAttr callee,
                                ArrayRef<RuntimeValue> arguments) override;
  FailureOr<RuntimeValues> run(Region &region,
                               ArrayRef<RuntimeValue> arguments) override;
  RuntimeValue &getSlot(Value value) override { return (*frame)[value]; }
  FailureOr<RuntimeValues> evaluate(Operation *op,
                                    ArrayRef<RuntimeValue> operands) override;
  LogicalResult countStep(Operation *op) override;
  RuntimeValue getUnassignedValue(StringRef name, Type type) override;

private:
  using Frame = DenseMap<Value, RuntimeValue>;

  void findLastUses(Block &block);
  RuntimeValues read(ValueRange values);
  LogicalResult bind(Operation *op, ValueRange values,
                     ArrayRef<RuntimeValue> contents);
  CompiledOps *findCompiledOps(Operation *first);
  void releaseValuesAfter(Operation *op);
  /// Runs all but the terminator.
  LogicalResult runBlock(Block &block);
  FailureOr<RuntimeValues> runBlocks(Region &region,
                                     ArrayRef<RuntimeValue> arguments);

  Options options;
  SymbolTableCollection symbols;
  DenseSet<Operation *> callees;
  DenseSet<Block *> visitedBlocks;
  DenseMap<Operation *, SmallVector<Value, 2>> lastUses;
  /// By their first op; null for an op that is evaluated.
  DenseMap<Operation *, std::unique_ptr<CompiledOps>> compiledOps;
  Frame *frame = nullptr;
  unsigned depth = 0;
  uint64_t numSteps = 0;
};

/// Whether a value of type `type` can be `tensor`.
bool canHold(Type type, const Tensor &tensor);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_INTERPRETER_H
