//===- SavedModelOps.h - The tf_saved_model dialect -------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_IR_SAVEDMODELOPS_H
#define SLUICE_DIALECTS_TF_SAVED_MODEL_IR_SAVEDMODELOPS_H

#include "dialects/tf/ir/AttributeNames.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/SymbolTable.h"

#include "dialects/tf_saved_model/ir/SavedModelDialect.h.inc"

#define GET_OP_CLASSES
#include "dialects/tf_saved_model/ir/SavedModelOps.h.inc"

namespace mlir::tf_saved_model {

inline constexpr StringLiteral kRestoreInitializer = "restore_op";
inline constexpr StringLiteral kInitInitializer = "init_op";

bool hasSavedModelSemantics(ModuleOp module);

/// The names under which a function or a global tensor is exported.
SmallVector<StringRef> getExportedNames(Operation *op);
bool isExported(Operation *op);

/// The global tensor or asset that an argument is bound to, or null.
Operation *lookupBoundInput(func::FuncOp function, unsigned index,
                            const SymbolTable &symbols);

template <typename OpTy>
OpTy lookupBoundInputOfType(func::FuncOp function, unsigned index,
                            const SymbolTable &symbols) {
  return dyn_cast_or_null<OpTy>(lookupBoundInput(function, index, symbols));
}

/// The type of an argument that is bound to `symbol`; null if none can be.
Type getBoundInputType(Operation *symbol);

/// The module's session initializer, or null.
SessionInitializerOp getSessionInitializer(ModuleOp module);

/// The functions that the session initializer runs, in order.
SmallVector<func::FuncOp> getInitializerFunctions(ModuleOp module);

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_IR_SAVEDMODELOPS_H
