//===- Rules.h - How each tfl op becomes TOSA -------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TFL_TO_TOSA_RULES_H
#define SLUICE_PASSES_TFL_TO_TOSA_RULES_H

#include "dialects/tfl/ir/Quantized.h"
#include "passes/tfl_to_tosa/TosaBuilder.h"

namespace mlir::TFL {

/// One op that is being lowered.
struct Lowering : TosaBuilder {
  Lowering(OpBuilder &builder, Operation *source, ArrayRef<Value> operands)
      : TosaBuilder(builder, source->getLoc()), source(source),
        operands(operands) {}

  /// Null for an absent operand.
  Value operator[](unsigned n) const { return operands[n]; }
  /// The elements of operand `n`; refuses if it is not a constant.
  Dims ints(unsigned n);
  /// The same for an axis of a tensor of rank `rank`; 0 after a refusal.
  int64_t axis(unsigned n, int64_t rank);
  int64_t normalize(int64_t axis, int64_t rank);
  int64_t integer(StringRef name) const;
  double real(StringRef name) const;
  bool flag(StringRef name) const;
  /// What is known of the shape of a result; refuses if its rank is not.
  Dims getResultDims(unsigned n = 0);
  bool isRefused() const { return !refusal.empty(); }

  Operation *source;
  SmallVector<Value> operands;
  /// The element type that a rule computes its first result in.
  Type resultElement;
  /// What stands for 0 in the data, and in the filter of a quantized layer.
  int64_t zero = 0, filterZero = 0;
  /// Whether the op's quantized arithmetic surrounds the rule.
  bool givesAccumulators = false;
};

struct LoweredValues : SmallVector<Value, 1> {
  LoweredValues() = default;
  LoweredValues(Value value) : SmallVector{value} {}
};

/// A rule deals with real numbers and plain integers, and leaves out the fused
/// activation.
struct Rule {
  LoweredValues (*lower)(Lowering &) = nullptr;
  /// Whether it needs its narrow integers widened to i32, or takes carriers.
  bool isArithmetic = false;
};

class Rules {
public:
  Rules();

  /// `Function` is a captureless lambda from `Lowering &` to the results.
  template <typename... Ops, typename Function>
  void addArithmetic(Function) {
    add<Function, Ops...>(/*isArithmetic=*/true);
  }
  template <typename... Ops, typename Function>
  void addOnCarriers(Function) {
    add<Function, Ops...>(/*isArithmetic=*/false);
  }

  bool contains(OperationName name) const {
    return rules.contains(name.getTypeID());
  }

  /// The carriers of the results of `x.source`, unless `x` gets a refusal.
  LoweredValues apply(Lowering &x) const;

private:
  template <typename Function, typename... Ops>
  void add(bool isArithmetic) {
    Rule rule{[](Lowering &x) -> LoweredValues { return Function()(x); },
              isArithmetic};
    ((rules[TypeID::get<Ops>()] = rule), ...);
  }

  DenseMap<TypeID, Rule> rules;
};

void addElementwiseRules(Rules &rules);
void addIndexingRules(Rules &rules);
void addLayerRules(Rules &rules);
void addLayoutRules(Rules &rules);

/// Applies `rule` and the fused activation to values that are not quantized.
LoweredValues lowerPlain(Lowering &x, const Rule &rule);
LoweredValues lowerQuantized(Lowering &x, const Rule &rule);

/// As the integer kernels compute them, or null if `x` does not suit those.
Value lowerQuantizedSoftmax(Lowering &x);
Value lowerQuantizedBilinear(Lowering &x);

/// Multiplies `input` by one of `multipliers` for each index of its last axis.
Value multiply(TosaBuilder &x, Value input, ArrayRef<Multiplier> multipliers,
               Type element, int64_t zeroPoint = 0);

/// The sum of the first operand over the axes in the second.
Value lowerSum(Lowering &x);
/// How many elements go into each result of that sum.
int64_t countReduced(Lowering &x);

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TFL_TO_TOSA_RULES_H
