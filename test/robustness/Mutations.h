//===- Mutations.h - Changes that keep a file well-formed -------*- C++ -*-===//

#ifndef SLUICE_TEST_ROBUSTNESS_MUTATIONS_H
#define SLUICE_TEST_ROBUSTNESS_MUTATIONS_H

#include "llvm/ADT/StringRef.h"

#include <random>
#include <string>

namespace mlir::sluice {

using Random = std::minstd_rand;

/// Drops, repeats or moves a line, or replaces a word or a number.
std::string mutateText(llvm::StringRef text, Random &random);

/// Changes a few bytes in place, so that offsets and lengths mostly stay right.
std::string mutateInPlace(llvm::StringRef bytes, Random &random);

/// Changes one entry of a checkpoint's index, and clears its checksums.
std::string mutateIndex(llvm::StringRef index, Random &random);

/// Gives each tensor of a checkpoint's index the checksum that the fuzzer
/// computes for any data.
std::string clearChecksums(llvm::StringRef index);

} // namespace mlir::sluice

#endif // SLUICE_TEST_ROBUSTNESS_MUTATIONS_H
