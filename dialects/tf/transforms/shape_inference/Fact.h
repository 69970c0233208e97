//===- Fact.h - What is known of one value ----------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_FACT_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_FACT_H

#include "mlir/IR/TypeRange.h"
#include "utils/tensor/Tensor.h"

namespace mlir::TF {

/// More elements than this are data, and not sizes or axes.
constexpr int64_t kMaxTrackedElements = 256;

/// Whether a value of `type` has so few elements that facts keep them.
bool isSmall(Type type);

/// What is known of a value in every run.
struct Fact {
  Fact(Type type) : type(type) {}

  /// Keeps what also holds of `other`. Returns whether that lost anything.
  bool join(const Fact &other);

  Type type;
  /// Only kept for small tensors, which shapes may be computed from.
  std::optional<sluice::Tensor> constant;
  sluice::PartialInts ints = sluice::PartialInts::unknown();
};

using Facts = SmallVector<Fact, 0>;

/// Joins each of `facts` with its peer. Returns whether any lost something.
bool joinAll(Facts &facts, ArrayRef<Fact> others);

/// What follows from `types` alone.
inline Facts getDeclaredFacts(TypeRange types) {
  return Facts(types.begin(), types.end());
}

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_FACT_H
