//===- PassReport.h - A page that shows what each pass did ------*- C++ -*-===//

#ifndef SLUICE_PASSES_INSPECTION_PASSREPORT_H
#define SLUICE_PASSES_INSPECTION_PASSREPORT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringMap.h"

#include <chrono>
#include <deque>

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::sluice {

/// What one pass of a pipeline did, over all the ops that it ran on.
struct PassRecord {
  std::string name;
  /// How many passes are running this one.
  unsigned depth = 0;
  bool hasFailed = false;
  std::chrono::duration<double, std::milli> time{};
  /// By op name, how many ops were added or, if negative, removed.
  llvm::StringMap<int64_t> opChanges;
  /// The text of the ops that changed.
  std::string before, after;
};

/// The passes in the order of their first runs.
using PassRecords = std::deque<PassRecord>;

/// Makes `manager` run on one thread and append to `records`.
void recordPasses(PassManager &manager, PassRecords &records);

/// Writes one HTML page that needs no other file.
void writePassReport(const PassRecords &records, StringRef title,
                     raw_ostream &os);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INSPECTION_PASSREPORT_H
