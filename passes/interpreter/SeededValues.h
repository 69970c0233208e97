//===- SeededValues.h - Reproducible values for any type --------*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_SEEDEDVALUES_H
#define SLUICE_PASSES_INTERPRETER_SEEDEDVALUES_H

#include "utils/tensor/Tensor.h"

namespace mlir::sluice {

/// What values look like where their type leaves a choice.
struct ValueProfile {
  /// For an unranked type, and for each dynamic dimension.
  int64_t rank, size;
  /// The range of integers.
  int64_t lowest, highest;
};

/// Profiles from the most telling to the most likely to be valid, for a program
/// may take its integers as divisors, indices or sizes.
ArrayRef<ValueProfile> getValueProfiles();

/// A pseudo-random value of type `type`. Nothing if its elements have no DType
/// or it is too large.
std::optional<Tensor> getSeededTensor(Type type, const ValueProfile &profile,
                                      uint64_t seed);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_SEEDEDVALUES_H
