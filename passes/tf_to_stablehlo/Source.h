//===- Source.h - A tf op that is being lowered -----------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_TO_STABLEHLO_SOURCE_H
#define SLUICE_PASSES_TF_TO_STABLEHLO_SOURCE_H

#include "dialects/stablehlo/transforms/HloBuilder.h"

namespace mlir::stablehlo {

/// An op that is being lowered. All its operands and results are ranked
/// tensors of numbers or Booleans.
class Source {
public:
  Source(Operation *op, HloBuilder &builder) : builder(builder), op(op) {}

  Operation *getOperation() const { return op; }
  Operation *operator->() const { return op; }
  Expr operator[](unsigned operand) const {
    return builder.wrap(op->getOperand(operand));
  }
  SmallVector<Expr> getOperands() const;
  RankedTensorType getType(unsigned result = 0) const {
    return cast<RankedTensorType>(op->getResult(result).getType());
  }
  /// Without the prefix of the dialect.
  StringRef getName() const { return op->getName().stripDialect(); }

  /// An attribute, or else `fallback`.
  bool getFlag(StringRef name, bool fallback = false) const;
  int64_t getInteger(StringRef name, int64_t fallback) const;
  double getFloat(StringRef name, double fallback) const;
  StringRef getString(StringRef name, StringRef fallback = {}) const;

  /// The size of `axis` of a result if its type has it, or else `computed`.
  Size getResultSize(unsigned result, int64_t axis, Size computed) const;

  // The first of these that fails refuses the op. It gives a stand-in that is
  // safe to go on with, and whatever the lowering builds is thrown away.

  /// The axes in a constant operand, which may count from the end of `rank`.
  sluice::Dims getAxes(unsigned operand, int64_t rank);
  /// The same for exactly one axis. `rank` must be positive.
  int64_t getAxis(unsigned operand, int64_t rank);
  /// The `count` integers of an operand that need not be constant.
  Sizes getElements(unsigned operand, int64_t count);
  /// The same for the sizes of the first result, static where its type is.
  Sizes getShape(unsigned operand);

  /// Records why the op stays, unless a reason is known. Gives no results.
  SmallVector<Expr> refuse(const Twine &reason);
  /// The same where the reason is that `operand` is not a constant.
  SmallVector<Expr> refuseNonConstant(unsigned operand);
  bool isRefused() const { return !refusal.empty(); }

  HloBuilder &builder;
  std::string refusal;
  /// The operand that refuseNonConstant was given, if that is the reason.
  Value nonConstantOperand;

private:
  Operation *op;
};

/// The values that replace an op's results; none after a refusal.
struct Results : SmallVector<Expr> {
  Results() = default;
  Results(Expr value) : SmallVector<Expr>{value} {}
  Results(SmallVector<Expr> values) : SmallVector<Expr>(std::move(values)) {}
};

} // namespace mlir::stablehlo

#endif // SLUICE_PASSES_TF_TO_STABLEHLO_SOURCE_H
