//===- CrashReproducer.cpp - Leaves a reproducer after a crash ------------===//

#include "passes/driver/CrashReproducer.h"
#include "mlir/Support/LLVM.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace mlir;
using namespace mlir::sluice;

namespace fs = llvm::sys::fs;

static void rerun(void *cookie) {
  SmallVector<StringRef> arguments;
  for (auto *const *word = static_cast<const char *const *>(cookie); *word;
       ++word)
    arguments.push_back(*word);
  SmallString<128> file;
  fs::createUniquePath("sluice-crash-%%%%%%.mlir", file, /*MakeAbsolute=*/true);
  std::string flag = ("--mlir-pass-pipeline-crash-reproducer=" + file).str();
  arguments.append({flag, "--mlir-pass-pipeline-local-reproducer",
                    "--mlir-disable-threading", "-o", "/dev/null"});
  llvm::sys::ExecuteAndWait(fs::getMainExecutable(nullptr, nullptr), arguments,
                            /*Env=*/std::nullopt, /*Redirects=*/{{"", "", ""}});
  if (fs::exists(file))
    llvm::errs() << "To repeat this crash: " << arguments[0]
                 << " --run-reproducer " << file << '\n';
}

void sluice::reproduceOnCrash(const char *const *argv) {
  llvm::sys::AddSignalHandler(rerun, const_cast<char **>(argv));
}
