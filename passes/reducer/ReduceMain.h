//===- ReduceMain.h - The main function of sluice-reduce --------*- C++ -*-===//

#ifndef SLUICE_PASSES_REDUCER_REDUCEMAIN_H
#define SLUICE_PASSES_REDUCER_REDUCEMAIN_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::sluice {

/// Runs sluice-reduce's command line. Returns the exit status.
int runReduceMain(int argc, char **argv, DialectRegistry &registry);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_REDUCER_REDUCEMAIN_H
