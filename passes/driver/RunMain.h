//===- RunMain.h - The main function of sluice-run --------------*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_RUNMAIN_H
#define SLUICE_PASSES_DRIVER_RUNMAIN_H

namespace mlir {
class DialectRegistry;

namespace sluice {

/// Runs sluice-run's command line on the dialects in `registry`. Returns the
/// exit status.
int runRunMain(int argc, char **argv, DialectRegistry &registry);

} // namespace sluice
} // namespace mlir

#endif // SLUICE_PASSES_DRIVER_RUNMAIN_H
