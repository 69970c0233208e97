//===- OptMain.h - The main function of an opt tool -------------*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_OPTMAIN_H
#define SLUICE_PASSES_DRIVER_OPTMAIN_H

namespace mlir {
class DialectRegistry;

namespace sluice {

/// Runs sluice-opt's command line on the dialects in `registry` and on the
/// passes registered so far. Returns the exit status.
int runOptMain(int argc, char **argv, DialectRegistry &registry);

} // namespace sluice
} // namespace mlir

#endif // SLUICE_PASSES_DRIVER_OPTMAIN_H
