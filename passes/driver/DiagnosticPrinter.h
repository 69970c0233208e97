//===- DiagnosticPrinter.h - Prints a tool's diagnostics --------*- C++ -*-===//

#ifndef SLUICE_PASSES_DRIVER_DIAGNOSTICPRINTER_H
#define SLUICE_PASSES_DRIVER_DIAGNOSTICPRINTER_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::sluice {

/// Prints the diagnostics of a context while it lives. One with a place in a
/// text quotes that. One from a model names the input and the node.
class DiagnosticPrinter : public SourceMgrDiagnosticHandler {
public:
  DiagnosticPrinter(llvm::SourceMgr &sources, MLIRContext *context,
                    StringRef input);

private:
  void printWithoutSource(Diagnostic &diagnostic);

  std::string input;
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_DRIVER_DIAGNOSTICPRINTER_H
