//===- LoadedInput.h - A tool's only input ----------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_LOADEDINPUT_H
#define SLUICE_PASSES_DRIVER_LOADEDINPUT_H

#include "passes/driver/DiagnosticPrinter.h"
#include "passes/driver/ModelIO.h"

namespace mlir::sluice {

/// The module that a tool works on until it ends, and whose diagnostics it
/// prints. Neither the module nor its context is ever destroyed: the end of the
/// process frees them far faster.
class LoadedInput {
public:
  LoadedInput(StringRef path, const DialectRegistry &registry,
              const LoadOptions &options,
              bool allowUnregisteredDialects = false);

  /// Null after an error.
  ModuleOp getModule() const { return module; }

private:
  MLIRContext *context;
  std::shared_ptr<llvm::SourceMgr> sources;
  DiagnosticPrinter printer;
  ModuleOp module;
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_LOADEDINPUT_H
