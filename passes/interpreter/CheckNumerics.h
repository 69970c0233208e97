//===- CheckNumerics.h - Finds passes that change results -------*- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_CHECKNUMERICS_H
#define SLUICE_PASSES_INTERPRETER_CHECKNUMERICS_H

#include "mlir/Support/LLVM.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mlir {
class PassManager;

namespace sluice {

struct NumericsOptions {
  /// .npy files for the default function. Other inputs are seeded.
  std::vector<std::string> inputs;
  uint64_t seed = 0;
  /// See describeDifference.
  std::optional<double> tolerance;
  std::string assetFolder;
  /// How many ops a function may run: seeded inputs can keep a loop from
  /// ending.
  uint64_t maxSteps = 2'000'000;
};

/// Makes `manager` evaluate each public function before and after each pass,
/// and fail at the first pass that changes an output or the final value of a
/// variable. What cannot be compared gets a warning. Turns multithreading off.
void enableNumericsCheck(PassManager &manager, NumericsOptions options);

} // namespace sluice
} // namespace mlir

#endif // SLUICE_PASSES_INTERPRETER_CHECKNUMERICS_H
