//===- Source.cpp - A tfl op that is being lowered ------------------------===//

#include "passes/tfl_to_tosa/Source.h"

#include "dialects/interfaces/Attributes.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

SmallVector<Value> Source::getPresentOperands() const {
  return llvm::filter_to_vector(operands,
                                [](Value value) { return bool(value); });
}

Dims Source::getInts(unsigned operand) {
  std::optional<Dims> values = getConstantInts(op->getOperand(operand));
  if (!values)
    emit.refuse("operand " + Twine(operand) + " is not a constant");
  return values.value_or(Dims());
}

int64_t Source::getAxis(unsigned operand, int64_t rank) {
  Dims values = getInts(operand);
  return normalizeAxis(values.empty() ? rank : values.front(), rank);
}

int64_t Source::normalizeAxis(int64_t axis, int64_t rank) {
  FailureOr<int64_t> normalized =
      sluice::normalizeAxis(std::nullopt, axis, rank);
  if (failed(normalized))
    emit.refuse("an axis is out of range");
  return normalized.value_or(0);
}

Dims Source::getResultDims(unsigned result) {
  if (!Shape::of(op->getResult(result)).hasRank())
    emit.refuse("the rank of its result is unknown");
  return getDims(op->getResult(result));
}

int64_t Source::getInteger(StringRef name) const {
  return getIntAttr(op, name);
}

double Source::getFloat(StringRef name) const {
  return getFloatAttr(op, name, /*otherwise=*/0);
}

bool Source::getFlag(StringRef name) const { return getBoolAttr(op, name); }
