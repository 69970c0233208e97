//===- CalleeSummaries.h - What calls do, seen from outside -----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_ANALYSIS_CALLEESUMMARIES_H
#define SLUICE_DIALECTS_TF_ANALYSIS_CALLEESUMMARIES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::TF {

/// The functions that `op` may run on its last operands to get its results: a
/// call's callee, or the branches of a `tf.If` or `tf.Case`. Empty for other
/// ops.
SmallVector<SymbolRefAttr> getBranchSymbols(Operation *op);

/// The branch symbols of `op`, or the condition and the body of a `tf.While`.
SmallVector<SymbolRefAttr> getCalleeSymbols(Operation *op);

/// The operands that `op`, which has branch symbols, passes on.
OperandRange getBranchOperands(Operation *op);

/// The value that `result` always equals because its op only hands it on, as an
/// identity or an island does. Null if there is none.
Value getForwardedValue(OpResult result);

/// Facts about a module's functions, each worked out when first asked for. They
/// hold while the functions keep their signatures and their meaning.
class CalleeSummaries {
public:
  /// A pass on one function must take the others for `Opaque`, as other threads
  /// may be changing them.
  enum Callees { Visible, Opaque };
  explicit CalleeSummaries(Callees callees = Visible)
      : isOpaque(callees == Opaque) {}

  /// The function that `user` names, if it has a body of one block.
  func::FuncOp lookup(Operation *user, SymbolRefAttr name);

  /// The index of the argument of `region` that is always its result `index`.
  std::optional<unsigned> getPassedArgument(Region &region, unsigned index);

  /// Whether `op` runs only functions that touch no state. They may assert.
  bool callsOnlyPureFunctions(Operation *op);

private:
  Value traceBack(Value value);
  bool isPure(func::FuncOp function);

  bool isOpaque;
  SymbolTableCollection symbols;
  DenseMap<std::pair<Region *, unsigned>, std::optional<unsigned>> passed;
  DenseMap<Operation *, bool> purity;
};

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_ANALYSIS_CALLEESUMMARIES_H
