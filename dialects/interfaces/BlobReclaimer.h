//===- BlobReclaimer.h - Frees weights while patterns run -------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_BLOBRECLAIMER_H
#define SLUICE_DIALECTS_INTERFACES_BLOBRECLAIMER_H

#include "dialects/interfaces/Patterns.h"

namespace mlir::sluice {

/// Like applyPatterns. If `root` is the outermost op, the blobs that rewrites
/// leave unused are released as they pile up, and not only after the pass. So
/// rewriting every weight of a model does not take twice their size.
LogicalResult applyPatternsReclaimingBlobs(
    Operation *root, const FrozenRewritePatternSet &patterns,
    GreedyRewriteConfig config = getDefaultRewriteConfig());

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_BLOBRECLAIMER_H
