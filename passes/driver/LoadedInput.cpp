//===- LoadedInput.cpp - A tool's only input ------------------------------===//

#include "passes/driver/LoadedInput.h"

#include "llvm/Support/BuryPointer.h"

using namespace mlir;
using namespace mlir::sluice;

LoadedInput::LoadedInput(StringRef path, const DialectRegistry &registry,
                         const LoadOptions &options,
                         bool allowUnregisteredDialects)
    : context(new MLIRContext(registry)),
      sources(std::make_shared<llvm::SourceMgr>()),
      printer(*sources, context, path) {
  context->allowUnregisteredDialects(allowUnregisteredDialects);
  module = loadModule(path, context, sources, options).release();
  llvm::BuryPointer(context);
  llvm::BuryPointer(module.getOperation());
}
