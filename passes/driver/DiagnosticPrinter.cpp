//===- DiagnosticPrinter.cpp - Prints a tool's diagnostics ----------------===//

#include "passes/driver/DiagnosticPrinter.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::sluice;

DiagnosticPrinter::DiagnosticPrinter(llvm::SourceMgr &sources,
                                     MLIRContext *context, StringRef input)
    : SourceMgrDiagnosticHandler(sources, context),
      input(input == "-" ? "<stdin>" : input) {
  setHandler([this](Diagnostic &diagnostic) {
    // A source line is written one character at a time.
    constexpr size_t bufferSize = 4096;
    os.SetBufferSize(bufferSize);
    llvm::scope_exit flush([&] { os.SetUnbuffered(); });
    if (diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
      return emitDiagnostic(diagnostic);
    printWithoutSource(diagnostic);
    for (Diagnostic &note : diagnostic.getNotes())
      printWithoutSource(note);
  });
}

static llvm::SourceMgr::DiagKind getKind(DiagnosticSeverity severity) {
  switch (severity) {
  case DiagnosticSeverity::Note:
    return llvm::SourceMgr::DK_Note;
  case DiagnosticSeverity::Warning:
    return llvm::SourceMgr::DK_Warning;
  case DiagnosticSeverity::Error:
    return llvm::SourceMgr::DK_Error;
  case DiagnosticSeverity::Remark:
    return llvm::SourceMgr::DK_Remark;
  }
  llvm_unreachable("unknown severity");
}

void DiagnosticPrinter::printWithoutSource(Diagnostic &diagnostic) {
  Location loc = diagnostic.getLocation();
  if (loc->findInstanceOf<FileLineColLoc>())
    return emitDiagnostic(loc, diagnostic.str(), diagnostic.getSeverity());
  std::string message = diagnostic.str();
  if (auto named = loc->findInstanceOf<NameLoc>())
    message = ("'" + named.getName().getValue() + "': " + message).str();
  llvm::SMDiagnostic(input, getKind(diagnostic.getSeverity()), message)
      .print(nullptr, os);
}
