//===- Rules.h - How each tfl op becomes TOSA -------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TFL_TO_TOSA_RULES_H
#define SLUICE_PASSES_TFL_TO_TOSA_RULES_H

#include "dialects/tfl/ir/Quantized.h"
#include "passes/tfl_to_tosa/Source.h"

namespace mlir::TFL {

/// The carriers of an op's results.
struct LoweredValues : SmallVector<Value, 1> {
  LoweredValues() = default;
  LoweredValues(Value value) : SmallVector{value} {}
};

/// A rule deals with real numbers and plain integers, and leaves out the fused
/// activation.
struct Rule {
  std::function<LoweredValues(Source &, TosaBuilder &)> lower;
  /// Whether it needs its narrow integers widened to i32, or takes carriers.
  bool isArithmetic = false;
};

/// The rule of each tfl op that has one.
class Rules {
public:
  Rules();

  /// `lower` is a function or captureless lambda from `Source &` and
  /// `TosaBuilder &` to a Value or LoweredValues.
  template <typename... Ops, typename Fn>
  void addArithmetic(Fn lower) {
    add({TypeID::get<Ops>()...}, {+lower, /*isArithmetic=*/true});
  }
  template <typename... Ops, typename Fn>
  void addOnCarriers(Fn lower) {
    add({TypeID::get<Ops>()...}, {+lower, /*isArithmetic=*/false});
  }

  bool contains(OperationName name) const {
    return rules.contains(name.getTypeID());
  }

  /// Lowers `op`, unless `emit` gets a refusal.
  LoweredValues apply(Source &op, TosaBuilder &emit) const;

private:
  void add(ArrayRef<TypeID> ops, const Rule &rule);

  DenseMap<TypeID, Rule> rules;
};

void addElementwiseRules(Rules &rules);
void addIndexingRules(Rules &rules);
void addLayerRules(Rules &rules);
void addLayoutRules(Rules &rules);
void addNormalizationRules(Rules &rules);
void addReductionRules(Rules &rules);
void addResizeRules(Rules &rules);

/// These apply `rule` and the fused activation, to an op without or with
/// quantized values.
LoweredValues lowerPlain(Source &op, TosaBuilder &emit, const Rule &rule);
LoweredValues lowerQuantized(Source &op, TosaBuilder &emit, const Rule &rule);

/// As the integer kernels compute them, or null if `op` does not suit those.
Value lowerQuantizedSoftmax(Source &op, TosaBuilder &emit);
Value lowerQuantizedBilinear(Source &op, TosaBuilder &emit);

/// Multiplies `input` by one of `multipliers` for each index of its last axis.
Value multiply(TosaBuilder &emit, Value input, ArrayRef<Multiplier> multipliers,
               Type element, int64_t zeroPoint = 0);

/// The sum of the first operand over the axes in the second.
Value lowerSum(Source &op, TosaBuilder &emit);
/// How many elements go into each result of that sum.
int64_t countReduced(Source &op, TosaBuilder &emit);

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TFL_TO_TOSA_RULES_H
