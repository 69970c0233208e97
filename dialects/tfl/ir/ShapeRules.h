//===- ShapeRules.h - The result shapes of tfl ops --------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_SHAPERULES_H
#define SLUICE_DIALECTS_TFL_IR_SHAPERULES_H

#include "mlir/IR/MLIRContext.h"

namespace mlir::TFL {

/// Gives the tfl ops, which must have been added, their shape rules.
void attachShapeRules(MLIRContext *context);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_IR_SHAPERULES_H
