//===- Source.h - A tfl op that is being lowered ----------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TFL_TO_TOSA_SOURCE_H
#define SLUICE_PASSES_TFL_TO_TOSA_SOURCE_H

#include "passes/tfl_to_tosa/TosaBuilder.h"

namespace mlir::TFL {

/// A tfl op, with the TOSA values that carry its operands. A query that fails
/// refuses the op, and gives a stand-in.
class Source {
public:
  Source(Operation *op, ArrayRef<Value> operands, TosaBuilder &emit)
      : operands(operands), op(op), emit(emit) {}

  Operation *getOperation() const { return op; }
  Operation *operator->() const { return op; }
  Operation &operator*() const { return *op; }
  /// The carrier of an operand; null if that is absent or a variable.
  Value operator[](unsigned operand) const { return operands[operand]; }

  /// The carriers that are not null.
  SmallVector<Value> getPresentOperands() const;

  /// The elements of an operand, which must be a constant.
  Dims getInts(unsigned operand);
  /// The same for an axis of a tensor of rank `rank`; 0 after a refusal.
  int64_t getAxis(unsigned operand, int64_t rank);
  /// Maps an axis in [-rank, rank) to [0, rank).
  int64_t normalizeAxis(int64_t axis, int64_t rank);
  /// What is known of the shape of a result, whose rank must be.
  Dims getResultDims(unsigned result = 0);

  /// An attribute that is absent reads as 0 or false.
  int64_t getInteger(StringRef name) const;
  double getFloat(StringRef name) const;
  bool getFlag(StringRef name) const;

  SmallVector<Value> operands;
  /// The element type that a rule computes its first result in.
  Type resultElement;
  /// What stands for 0 in the data, and in the filter of a quantized layer.
  int64_t zeroPoint = 0, filterZeroPoint = 0;
  /// Whether the op's quantized arithmetic surrounds the rule.
  bool givesAccumulators = false;

private:
  Operation *op;
  TosaBuilder &emit;
};

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TFL_TO_TOSA_SOURCE_H
