//===- EntryFunction.h - The function that a user means ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_UTILS_ENTRYFUNCTION_H
#define SLUICE_DIALECTS_TF_UTILS_ENTRYFUNCTION_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::TF {

/// The function that is named or exported as `name`. Without a name, that is
/// `main`, `serving_default` or the only public function that is not an
/// initializer. Null, after an error that lists the choices, if there is none.
func::FuncOp findEntryFunction(ModuleOp module, StringRef name = "");

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_UTILS_ENTRYFUNCTION_H
