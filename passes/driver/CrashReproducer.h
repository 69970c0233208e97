//===- CrashReproducer.h - Leaves a reproducer after a crash ----*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_CRASHREPRODUCER_H
#define SLUICE_PASSES_DRIVER_CRASHREPRODUCER_H

namespace mlir::sluice {

/// After a crash, runs the tool with `argv` once more, this time under
/// MLIR's crash recovery, which writes the IR that the guilty pass got into the
/// temporary folder. Recovery copies the module for each pass, which is too
/// slow for every run.
void reproduceOnCrash(const char *const *argv);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_CRASHREPRODUCER_H
