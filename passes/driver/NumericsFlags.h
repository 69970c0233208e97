//===- NumericsFlags.h - The flags of --check-numerics ----------*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_NUMERICSFLAGS_H
#define SLUICE_PASSES_DRIVER_NUMERICSFLAGS_H

#include "passes/interpreter/CheckNumerics.h"
#include "llvm/Support/CommandLine.h"

namespace mlir::sluice {

/// The flags exist as long as an instance does.
struct NumericsFlags {
  llvm::cl::opt<bool> isEnabled{
      "check-numerics",
      llvm::cl::desc("Evaluate the module around each pass, and stop at the "
                     "first that changes a result")};
  llvm::cl::list<std::string> inputs{
      "check-numerics-input", llvm::cl::value_desc("file.npy"),
      llvm::cl::desc("The value of the default function's next input")};
  llvm::cl::opt<uint64_t> seed{
      "check-numerics-seed",
      llvm::cl::desc("The seed for the inputs that are not given")};
  llvm::cl::opt<double> tolerance{
      "check-numerics-tolerance",
      llvm::cl::desc("The relative error that floats may have")};
  llvm::cl::opt<uint64_t> maxSteps{
      "check-numerics-max-ops", llvm::cl::init(NumericsOptions().maxSteps),
      llvm::cl::desc("How many ops a function may run before it is given up")};

  /// Any of the flags turns the check on.
  std::optional<NumericsOptions> getOptions(std::string assetFolder) const {
    NumericsOptions options{{inputs.begin(), inputs.end()},
                            seed,
                            std::nullopt,
                            std::move(assetFolder),
                            maxSteps};
    if (tolerance.getNumOccurrences())
      options.tolerance = tolerance;
    if (isEnabled || !inputs.empty() || seed.getNumOccurrences() ||
        maxSteps.getNumOccurrences() || options.tolerance)
      return options;
    return std::nullopt;
  }
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_NUMERICSFLAGS_H
