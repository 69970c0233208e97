//===- Compiler.cpp - Compiles PDLL at run time ---------------------------===//

#include "passes/pdll/Compiler.h"
#include "passes/pdll/Paths.h.inc"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace mlir;
using namespace mlir::sluice;

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// The folder of the .td files that are installed with the running tool, or
/// else of those that it was built from.
static std::string getSluiceIncludeFolder() {
  std::string tool = fs::getMainExecutable(nullptr, nullptr);
  SmallString<128> installed = path::parent_path(path::parent_path(tool));
  path::append(installed, "include", "sluice");
  return fs::is_directory(installed) ? std::string(installed)
                                     : SLUICE_SOURCE_DIR;
}

FailureOr<std::string> sluice::compilePdll(StringRef file,
                                           ArrayRef<std::string> includeFolders,
                                           MLIRContext *context) {
  Location loc = FileLineColLoc::get(context, file, 0, 0);
  SmallString<128> output;
  if (std::error_code error = fs::createTemporaryFile("sluice", "mlir", output))
    return emitError(loc, "cannot create a temporary file: ")
           << error.message();
  llvm::FileRemover remover(output);

  std::string ownFolder = getSluiceIncludeFolder();
  SmallVector<StringRef> arguments = {SLUICE_MLIR_PDLL, "-x=mlir"};
  if (path::has_parent_path(file))
    arguments.append({"-I", path::parent_path(file)});
  for (StringRef folder : includeFolders)
    arguments.append({"-I", folder});
  arguments.append(
      {"-I", ownFolder, "-I", SLUICE_MLIR_INCLUDE_DIR, "--", file});
  // The compiler prints its own located errors.
  std::string failure;
  if (llvm::sys::ExecuteAndWait(arguments[0], arguments, /*Env=*/std::nullopt,
                                {std::nullopt, output.str(), std::nullopt},
                                /*SecondsToWait=*/0, /*MemoryLimit=*/0,
                                &failure))
    return emitError(loc, "cannot compile the patterns")
           << (failure.empty() ? "" : ": ") << failure;

  auto pdl = llvm::MemoryBuffer::getFile(output);
  if (!pdl)
    return emitError(loc, "cannot read the compiled patterns: ")
           << pdl.getError().message();
  return (*pdl)->getBuffer().str();
}
