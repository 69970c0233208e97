//===- OptFlags.h - What mlir-opt's rarer flags do --------------*- C++ -*-===//
//
// MlirOptMain has no place for another reader or writer, and keeps these steps
// to itself.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_PASSES_DRIVER_OPTFLAGS_H
#define SLUICE_PASSES_DRIVER_OPTFLAGS_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace mlir::sluice {

/// --irdl-file
LogicalResult loadIrdlDialects(const MlirOptMainConfig &config,
                               MLIRContext *context);

/// --remarks-filter and its relatives
LogicalResult enableRemarks(const MlirOptMainConfig &config,
                            MLIRContext *context);

/// --mlir-diagnostic-verbosity-level and --mlir-disable-diagnostic-notes
bool isSilenced(const MlirOptMainConfig &config, Diagnostic &diagnostic);

/// --verify-roundtrip
LogicalResult verifyRoundTrips(const MlirOptMainConfig &config, Operation *op);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_OPTFLAGS_H
