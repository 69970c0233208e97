//===- Formulas.h - Real functions that have no tfl op ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_FORMULAS_H
#define SLUICE_DIALECTS_TFL_IR_FORMULAS_H

#include "dialects/tfl/ir/Emitter.h"

namespace mlir::TFL {

/// Unlike exp(x) - 1 and log(1 + x), these are precise near 0.
Value buildExpm1(Emitter &emit, Value x);
Value buildLog1p(Emitter &emit, Value x);

Value buildIsFinite(Emitter &emit, Value x);
Value buildTan(Emitter &emit, Value x);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_IR_FORMULAS_H
