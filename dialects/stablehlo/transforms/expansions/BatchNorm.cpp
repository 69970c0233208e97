//===- BatchNorm.cpp - Expanding batch normalization ----------------------===//

#include "dialects/stablehlo/transforms/expansions/Expansion.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

namespace {
/// The arithmetic between a batch and the statistics of its features.
struct Features {
  template <typename OpTy>
  Features(OpTy op, Expr x)
      : sizes(getSizes(x)), axis(op.getFeatureIndex()),
        epsilon(op.getEpsilon().convertToDouble()) {}

  Expr spread(Expr vector) const { return broadcast(vector, sizes, axis); }
  Expr sum(Expr x) const {
    return reduce(x, {Monoid::Sum}, getOtherDims(sizes.size(), axis));
  }
  Expr divideByCount(Expr sums) const {
    Sizes others = sizes;
    others[axis] = 1;
    return sums / convert(sums.getBuilder().scalar(product(others)),
                          sums.getElementType());
  }
  Expr normalize(Expr centered, Expr scale, Expr variance) const {
    return centered * spread(scale * apply<RsqrtOp>(variance + epsilon));
  }

  Sizes sizes;
  int64_t axis;
  double epsilon;
};
} // namespace

static Expansion expandInference(BatchNormInferenceOp op,
                                 ArrayRef<Expr> operands) {
  Expr x = operands[0], scale = operands[1], offset = operands[2],
       mean = operands[3], variance = operands[4];
  Features features(op, x);
  x = features.normalize(x - features.spread(mean), scale, variance);
  return x + features.spread(offset);
}

static Expansion expandTraining(BatchNormTrainingOp op,
                                ArrayRef<Expr> operands) {
  Expr x = operands[0], scale = operands[1], offset = operands[2];
  Features features(op, x);
  Expr mean = features.divideByCount(features.sum(x));
  x = x - features.spread(mean);
  Expr variance = features.divideByCount(features.sum(x * x));
  x = features.normalize(x, scale, variance);
  return Exprs{x + features.spread(offset), mean, variance};
}

static Expansion expandNormGradient(BatchNormGradOp op,
                                    ArrayRef<Expr> operands) {
  Expr x = operands[0], scale = operands[1], mean = operands[2],
       variance = operands[3], gradient = operands[4];
  Features features(op, x);
  Expr inverse = apply<RsqrtOp>(variance + features.epsilon);
  Expr normal = x - features.spread(mean);
  normal = normal * features.spread(inverse);
  Expr ofScale = features.sum(gradient * normal);
  Expr ofOffset = features.sum(gradient);
  gradient = gradient - features.spread(features.divideByCount(ofOffset));
  gradient =
      gradient - normal * features.spread(features.divideByCount(ofScale));
  return Exprs{gradient * features.spread(scale * inverse), ofScale, ofOffset};
}

void stablehlo::populateBatchNormExpansions(RewritePatternSet &patterns) {
  addExpansion(patterns, "ExpandBatchNormInference", expandInference);
  addExpansion(patterns, "ExpandBatchNormTraining", expandTraining);
  addExpansion(patterns, "ExpandBatchNormGrad", expandNormGradient);
}
