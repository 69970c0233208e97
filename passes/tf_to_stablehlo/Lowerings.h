//===- Lowerings.h - The table of lowerings from tf -------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_TO_STABLEHLO_LOWERINGS_H
#define SLUICE_PASSES_TF_TO_STABLEHLO_LOWERINGS_H

#include "mlir/IR/PatternMatch.h"
#include "passes/tf_to_stablehlo/HloBuilder.h"

namespace mlir::stablehlo {

/// An op that is being lowered. All its operands and results are ranked
/// tensors of numbers or Booleans.
class Source {
public:
  Source(Operation *op, HloBuilder &builder) : op(op), builder(builder) {}

  Expr operator[](unsigned operand) const {
    return builder.wrap(op->getOperand(operand));
  }
  SmallVector<Expr> getOperands() const;
  RankedTensorType getType(unsigned result = 0) const {
    return cast<RankedTensorType>(op->getResult(result).getType());
  }
  StringRef getName() const { return op->getName().stripDialect(); }
  bool getFlag(StringRef name) const;
  int64_t getInteger(StringRef name, int64_t fallback) const;
  double getFloat(StringRef name, double fallback) const;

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
  /// Gives no replacement.
  SmallVector<Expr> refuse(const Twine &reason);
  SmallVector<Expr> refuseVariable(unsigned operand);

  Operation *op;
  HloBuilder &builder;
  std::string refusal;
  /// The operand that the refusal wishes to be a constant.
  Value variableOperand;
};

/// The values that replace an op's results.
struct Results : SmallVector<Expr> {
  Results(Expr value) : SmallVector<Expr>{value} {}
  Results(SmallVector<Expr> values) : SmallVector<Expr>(std::move(values)) {}
};

class Lowerings {
public:
  using Lowering = std::function<Results(Source &)>;

  static const Lowerings &get();

  /// Each of `names` is that of a tf op without its prefix, or a full one.
  void add(ArrayRef<StringRef> names, const Lowering &lowering);
  bool contains(StringRef opName) const { return table.contains(opName); }
  void populate(RewritePatternSet &patterns) const;

  /// Builds the lowering of `source.op` at the end of `scratch`. Fails with a
  /// refusal.
  FailureOr<SmallVector<Value>> build(Source &source, Block &scratch) const;

private:
  llvm::StringMap<Lowering> table;
};

void addElementwiseLowerings(Lowerings &lowerings);
void addFunctionLowerings(Lowerings &lowerings);
void addMovementLowerings(Lowerings &lowerings);
void addIndexingLowerings(Lowerings &lowerings);
void addReductionLowerings(Lowerings &lowerings);
void addWindowLowerings(Lowerings &lowerings);

/// Whether StableHLO has `type`.
bool isSupportedType(Type type);

/// `value` as `type`, which may know more or less of its shape.
Value castShape(OpBuilder &builder, Value value, Type type);

void populateControlFlowPatterns(RewritePatternSet &patterns);

/// The direct lowerings, and the decompositions of the ops that have none.
void populateLegalizeTFPatterns(RewritePatternSet &patterns);

} // namespace mlir::stablehlo

#endif // SLUICE_PASSES_TF_TO_STABLEHLO_LOWERINGS_H
