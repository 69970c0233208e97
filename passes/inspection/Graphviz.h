//===- Graphviz.h - Draws a module for Graphviz -----------------*- C++ -*-===//

#ifndef SLUICE_PASSES_INSPECTION_GRAPHVIZ_H
#define SLUICE_PASSES_INSPECTION_GRAPHVIZ_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::sluice {

/// Writes the dataflow of `module` in the DOT language. To keep a model
/// readable, attributes are left out and constants are listed in their users.
void writeGraphviz(ModuleOp module, raw_ostream &os);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INSPECTION_GRAPHVIZ_H
