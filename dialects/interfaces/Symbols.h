//===- Symbols.h - Finding the uses of symbols quickly ----------*- C++ -*-===//
//
// SymbolTable's own walks build and unique an attribute dictionary for each op
// that has properties, which takes longer than many a pass.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_INTERFACES_SYMBOLS_H
#define SLUICE_DIALECTS_INTERFACES_SYMBOLS_H

#include "mlir/IR/Operation.h"

namespace mlir::sluice {

/// Calls `visit` on each symbol reference in the attributes of `op` itself.
void forEachSymbolRef(Operation *op, function_ref<void(SymbolRefAttr)> visit);

/// Calls `visit` on each symbol reference of the ops within `root`, but not of
/// those in nested symbol tables.
void forEachSymbolUse(Operation *root,
                      function_ref<void(Operation *, SymbolRefAttr)> visit);

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_SYMBOLS_H
