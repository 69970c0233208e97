//===- Reducer.h - Shrinks a module that shows a fault ----------*- C++ -*-===//

#ifndef SLUICE_PASSES_REDUCER_REDUCER_H
#define SLUICE_PASSES_REDUCER_REDUCER_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::sluice {

/// Returns a smaller module that verifies and for which `isInteresting` still
/// holds. Ops are cut out of the dataflow: what they gave becomes an argument
/// of the function, and what they took becomes a result.
OwningOpRef<ModuleOp> reduce(OwningOpRef<ModuleOp> module,
                             function_ref<bool(ModuleOp)> isInteresting);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_REDUCER_REDUCER_H
