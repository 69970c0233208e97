//===- TranslateMain.h - sluice-translate's main function -------*- C++ -*-===//
//-*-===//

#ifndef SLUICE_PASSES_DRIVER_TRANSLATEMAIN_H
#define SLUICE_PASSES_DRIVER_TRANSLATEMAIN_H

namespace mlir {
class DialectRegistry;

namespace sluice {

/// Runs sluice-translate's command line on the dialects in `registry`. Returns
/// the exit status.
int runTranslateMain(int argc, char **argv, DialectRegistry &registry);

} // namespace sluice
} // namespace mlir

#endif // SLUICE_PASSES_DRIVER_TRANSLATEMAIN_H
