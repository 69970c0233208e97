//===- Normalization.cpp - Softmax and normalization in TOSA --------------===//

#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static Value lowerSoftmax(Source &op, TosaBuilder &emit) {
  bool isLogarithm = isa<LogSoftmaxOp>(*op);
  int64_t axis = op.normalizeAxis(-1, getRank(op[0]));
  Value logits = op[0];
  if (!isLogarithm && op.getFloat("beta") != 1)
    logits = emit.mul(logits, op.getFloat("beta"));
  logits = emit.sub(logits, emit.alongAxis<tosa::ReduceMaxOp>(logits, axis));
  Value powers = emit.op<tosa::ExpOp>(logits);
  Value sum = emit.alongAxis<tosa::ReduceSumOp>(powers, axis);
  return isLogarithm ? emit.sub(logits, emit.op<tosa::LogOp>(sum))
                     : emit.div(powers, sum);
}

static Value lowerResponseNormalization(Source &op, TosaBuilder &emit) {
  int64_t axis = op.normalizeAxis(-1, getRank(op[0]));
  int64_t size = emit.isRefused() ? kDynamic : getDims(op[0]).back();
  if (!isKnown(size))
    return emit.refuse("its number of features is dynamic");
  int64_t radius = std::min(op.getInteger("radius"), size);
  Value squares =
      emit.padAxis(emit.mul(op[0], op[0]), axis, radius, radius, 0.0);
  Value sum = emit.sliceAxis(squares, axis, 0, size);
  for (int64_t begin = 1; begin <= 2 * radius; ++begin)
    sum = emit.add(sum, emit.sliceAxis(squares, axis, begin, size));
  Value base =
      emit.add(emit.mul(sum, op.getFloat("alpha")), op.getFloat("bias"));
  return emit.mul(op[0], emit.binary<tosa::PowOp>(base, -op.getFloat("beta")));
}

static Value lowerL2Normalization(Source &op, TosaBuilder &emit) {
  // The kernel divides by a norm of at least 1e-6.
  constexpr double minSquaredNorm = 1e-12;
  Value squares = emit.alongAxis<tosa::ReduceSumOp>(
      emit.mul(op[0], op[0]), op.normalizeAxis(-1, getRank(op[0])));
  return emit.mul(op[0],
                  emit.op<tosa::RsqrtOp>(emit.max(squares, minSquaredNorm)));
}

void TFL::addNormalizationRules(Rules &rules) {
  rules.addArithmetic<LogSoftmaxOp, SoftmaxOp>(lowerSoftmax);
  rules.addArithmetic<L2NormalizationOp>(lowerL2Normalization);
  rules.addArithmetic<LocalResponseNormalizationOp>(lowerResponseNormalization);
}
