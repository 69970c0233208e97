//===- Converter.h - Converts a module from tfl to TOSA ---------*- C++ -*-===//

#ifndef SLUICE_PASSES_TFL_TO_TOSA_CONVERTER_H
#define SLUICE_PASSES_TFL_TO_TOSA_CONVERTER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "passes/tfl_to_tosa/Rules.h"

namespace mlir::TFL {

/// Builds TOSA beside the old ops, which keep their quantized types for the
/// rules to read, and erases those at the end of each function.
class TosaConverter {
public:
  TosaConverter(ModuleOp module, bool allowOtherDialects)
      : module(module), symbols(module), builder(module.getContext()),
        allowOtherDialects(allowOtherDialects) {}

  /// Reports each op that has no TOSA form.
  LogicalResult run();

private:
  void convertFunction(func::FuncOp function);
  /// Converts a region whose arguments have the types of a signature.
  void convertExternalRegion(Region &region);
  void convertOps(Block &block);
  void convertOp(Operation *old);
  LoweredValues convertByKind(Source &op, TosaBuilder &emit);
  LoweredValues convertForeign(Source &op, TosaBuilder &emit);
  /// Stands in for `op`, which `emit` has refused.
  LoweredValues createStandIn(Operation *op, ValueRange operands,
                              const TosaBuilder &emit);
  void eraseOldOps();
  /// Lets the type of `value` know what `shape` does.
  static void refineShape(Value value, const Shape &shape);

  // ControlFlow.cpp
  LoweredValues convertIf(Source &op, TosaBuilder &emit);
  LoweredValues convertWhile(Source &op, TosaBuilder &emit);
  /// Makes what the regions of `op` use from outside their own: constants are
  /// copied, and other values become operands.
  static void isolateRegions(Operation *op);

  // Variables.cpp
  void recordVariableName(VarHandleOp op);
  LoweredValues convertVariableAccess(Source &op, TosaBuilder &emit);
  /// What an initializer assigns becomes the variables' initial values.
  void readInitializer(Source &op, TosaBuilder &emit);
  /// The variable `name`, which is declared with `type` at its first use.
  tosa::VariableOp getVariable(StringAttr name, Type type);

  ModuleOp module;
  SymbolTable symbols;
  OpBuilder builder;
  bool allowOtherDialects;
  Rules rules;
  /// The functions that a `func.call` names.
  DenseSet<StringAttr> callees;
  DenseMap<StringAttr, tosa::VariableOp> variables;
  bool hasFailed = false;

  // The state of the function that is being converted.
  DenseMap<Value, Value> carriers;
  /// The variable that each resource names.
  DenseMap<Value, StringAttr> variableNames;
  SmallVector<Operation *> oldOps;
  /// How many leading arguments of each block are old.
  SmallVector<std::pair<Block *, unsigned>> oldArguments;
};

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TFL_TO_TOSA_CONVERTER_H
