//===- FunctionUses.h - The users of each function --------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_FUNCTIONUSES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_FUNCTIONUSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::TF {

/// The ops that refer to each function of a module.
class FunctionUses {
public:
  explicit FunctionUses(ModuleOp module);

  /// Null if `name` is not a function with a body.
  func::FuncOp lookup(Attribute name) const;
  ArrayRef<Operation *> getUsers(func::FuncOp function) const;

private:
  SymbolTable symbols;
  DenseMap<StringAttr, SmallVector<Operation *, 1>> users;
};

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_FUNCTIONUSES_H
