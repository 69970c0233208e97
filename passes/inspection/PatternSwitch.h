//===- PatternSwitch.h - Switches patterns off by name ----------*- C++ -*-===//

#ifndef SLUICE_PASSES_INSPECTION_PATTERNSWITCH_H
#define SLUICE_PASSES_INSPECTION_PATTERNSWITCH_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/StringMap.h"

#include <atomic>

namespace mlir::sluice {

/// Keeps every driver of a context, upstream's too, from trying some patterns.
class PatternSwitch {
public:
  explicit PatternSwitch(ArrayRef<std::string> names);

  /// Takes the context's action handler, unless there are no names.
  void install(MLIRContext *context);

  /// The names that no driver has come across, which may be misspelt.
  SmallVector<StringRef> getUnusedNames() const;

private:
  llvm::StringMap<std::atomic<bool>> wasSkipped;
};

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INSPECTION_PATTERNSWITCH_H
