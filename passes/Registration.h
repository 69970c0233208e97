//===- Registration.h - The one registration point --------------*- C++ -*-===//

#ifndef SLUICE_PASSES_REGISTRATION_H
#define SLUICE_PASSES_REGISTRATION_H

namespace mlir {
class DialectRegistry;

namespace sluice {

/// Adds Sluice's dialects, and every upstream dialect and extension.
void registerAllDialects(DialectRegistry &registry);

/// Registers Sluice's passes and pipelines, and every upstream one.
void registerAllPasses();

} // namespace sluice
} // namespace mlir

#endif // SLUICE_PASSES_REGISTRATION_H
