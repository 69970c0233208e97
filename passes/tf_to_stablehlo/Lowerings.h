//===- Lowerings.h - The table of lowerings from tf -------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_TO_STABLEHLO_LOWERINGS_H
#define SLUICE_PASSES_TF_TO_STABLEHLO_LOWERINGS_H

#include "dialects/stablehlo/transforms/Algorithms.h"
#include "mlir/IR/PatternMatch.h"
#include "passes/tf_to_stablehlo/Source.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::stablehlo {

/// The direct lowering of each op that has one.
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
  /// Adds a pattern for each lowering, which has the name of its op.
  void populate(RewritePatternSet &patterns, bool sizesByValues) const;

  /// Builds the lowering of `source` at the end of `scratch`. Fails with a
  /// refusal, also for a size that depends on values, unless `sizesByValues`.
  FailureOr<SmallVector<Value>> build(Source &source, Block &scratch,
                                      bool sizesByValues) const;

private:
  llvm::StringMap<Lowering> table;
  llvm::StringSet<> sizedByValues;
};

void addActivationLowerings(Lowerings &lowerings);
void addDiagonalLowerings(Lowerings &lowerings);
void addElementwiseLowerings(Lowerings &lowerings);
void addIndexingLowerings(Lowerings &lowerings);
void addMovementLowerings(Lowerings &lowerings);
void addProductLowerings(Lowerings &lowerings);
void addReductionLowerings(Lowerings &lowerings);
void addSelectionLowerings(Lowerings &lowerings);
void addSliceLowerings(Lowerings &lowerings);
void addSpecialFunctionLowerings(Lowerings &lowerings);
void addWindowLowerings(Lowerings &lowerings);

/// Lowers a unary op by `real`, in f32 or wider, or else by `complex`.
Lowerings::Lowering lowerByFormula(Expr (*real)(Expr),
                                   Expr (*complex)(Expr) = nullptr);

/// Applies the attribute `fused_ops` to `x`, the result of a layer.
Results applyFusedOps(Source &op, Expr x);

/// Whether StableHLO has `type`.
bool isSupportedType(Type type);

/// Lowers branches and loops that have regions.
void populateControlFlowPatterns(RewritePatternSet &patterns);

/// Turns calls into `func.call`. `symbols` must outlive the patterns.
void populateCallPatterns(RewritePatternSet &patterns,
                          SymbolTableCollection &symbols);

/// The direct lowerings, and the decompositions of the ops that have none.
/// Calls are left out.
void populateLegalizeTFPatterns(RewritePatternSet &patterns,
                                bool sizesByValues);

} // namespace mlir::stablehlo

#endif // SLUICE_PASSES_TF_TO_STABLEHLO_LOWERINGS_H
