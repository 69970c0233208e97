//===- Formulas.cpp - Real functions that have no tfl op ------------------===//

#include "dialects/tfl/ir/Formulas.h"

using namespace mlir;
using namespace mlir::TFL;

Value TFL::buildExpm1(Emitter &emit, Value x) {
  Value ratio = emit.op<TanhOp>(emit.op<MulOp>({x, emit.number(0.5, x)}));
  return emit.op<MulOp>(
      {ratio, emit.op<AddOp>({emit.op<ExpOp>(x), emit.number(1, x)})});
}

Value TFL::buildLog1p(Emitter &emit, Value x) {
  Value one = emit.number(1, x), sum = emit.op<AddOp>({x, one});
  Value logarithm = emit.op<LogOp>(sum);
  // The quotient undoes the rounding of 1 + x, where that matters.
  Value mended = emit.op<MulOp>(
      {logarithm, emit.op<DivOp>({x, emit.op<SubOp>({sum, one})})});
  Value large = emit.typed<SelectOp>(
      x.getType(), {emit.compare<EqualOp>(sum, x), logarithm, mended});
  return emit.typed<SelectOp>(x.getType(),
                              {emit.compare<EqualOp>(sum, one), x, large});
}

Value TFL::buildIsFinite(Emitter &emit, Value x) {
  return emit.compare<LessOp>(emit.op<AbsOp>(x), emit.number(INFINITY, x));
}

Value TFL::buildTan(Emitter &emit, Value x) {
  return emit.op<DivOp>({emit.op<SinOp>(x), emit.op<CosOp>(x)});
}
