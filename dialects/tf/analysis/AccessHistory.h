//===- AccessHistory.h - The latest accesses to each resource ---*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_ANALYSIS_ACCESSHISTORY_H
#define SLUICE_DIALECTS_TF_ANALYSIS_ACCESSHISTORY_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::TF {

/// What an op, with all that is nested in it, does to state. A resource maps to
/// whether it is written.
struct Accesses {
  llvm::SmallMapVector<unsigned, bool, 2> resources;
  /// Resources that nothing but the ops that name them can touch.
  llvm::SmallMapVector<unsigned, bool, 1> channels;
  bool readsAny = false;
  bool writesAny = false;

  bool empty() const {
    return resources.empty() && channels.empty() && !readsAny && !writesAny;
  }
  void add(const Accesses &other);
};

/// Follows a sequence of ops, which it knows by their positions, and tells
/// which earlier ones each must wait for. It leaves out what those wait for in
/// turn.
class AccessHistory {
public:
  using Positions = SmallVector<unsigned, 2>;

  /// Appends an op, and returns the ops that it must follow.
  Positions append(unsigned position, const Accesses &accesses);

  /// The ops that finish all accesses so far.
  Positions getFrontier(bool withChannels) const;

  /// Takes in `branches`, copies of this history that went on independently
  /// from the position `start`.
  void join(ArrayRef<AccessHistory> branches, unsigned start);

private:
  struct Latest {
    Positions writes;
    /// The reads since `writes`.
    Positions reads;
    /// How many reads of any resource `writes` follow.
    size_t numReadsOfAny = 0;

    const Positions &getLast() const { return reads.empty() ? writes : reads; }
    void record(unsigned position, bool isWrite);
    void join(const Latest &branch, unsigned start);
  };

  /// Only what came after `any.writes`.
  llvm::MapVector<unsigned, Latest> resources;
  llvm::MapVector<unsigned, Latest> channels;
  Latest any;
};

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_ANALYSIS_ACCESSHISTORY_H
