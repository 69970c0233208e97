//===- Lowerings.h - The table of lowerings from tf -------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_TO_STABLEHLO_LOWERINGS_H
#define SLUICE_PASSES_TF_TO_STABLEHLO_LOWERINGS_H

#include "dialects/stablehlo/transforms/Algorithms.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/StringSet.h"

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
  /// The same for ops whose results have sizes that depend on values. XLA would
  /// need to pad them dynamically.
  void addSizedByValues(ArrayRef<StringRef> names, const Lowering &lowering);
  bool contains(StringRef opName) const { return table.contains(opName); }
  bool isSizedByValues(StringRef opName) const {
    return sizedByValues.contains(opName);
  }
  void populate(RewritePatternSet &patterns, bool sizesByValues) const;

  /// Builds the lowering of `source.op` at the end of `scratch`. Fails with a
  /// refusal, also for a size that depends on values, unless `sizesByValues`.
  FailureOr<SmallVector<Value>> build(Source &source, Block &scratch,
                                      bool sizesByValues) const;

private:
  llvm::StringMap<Lowering> table;
  llvm::StringSet<> sizedByValues;
};

void addDiagonalLowerings(Lowerings &lowerings);
void addElementwiseLowerings(Lowerings &lowerings);
void addFunctionLowerings(Lowerings &lowerings);
void addMovementLowerings(Lowerings &lowerings);
void addIndexingLowerings(Lowerings &lowerings);
void addReductionLowerings(Lowerings &lowerings);
void addSelectionLowerings(Lowerings &lowerings);
void addWindowLowerings(Lowerings &lowerings);

/// Applies the attribute `fused_ops` to `x`, the result of a layer.
Results applyFusedOps(Source &op, Expr x);

/// Whether StableHLO has `type`.
bool isSupportedType(Type type);

void populateControlFlowPatterns(RewritePatternSet &patterns);

/// The direct lowerings, and the decompositions of the ops that have none.
void populateLegalizeTFPatterns(RewritePatternSet &patterns,
                                bool sizesByValues);

} // namespace mlir::stablehlo

#endif // SLUICE_PASSES_TF_TO_STABLEHLO_LOWERINGS_H
