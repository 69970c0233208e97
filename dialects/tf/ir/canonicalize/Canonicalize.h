//===- Canonicalize.h - The canonicalization patterns of tf ops -*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_CANONICALIZE_CANONICALIZE_H
#define SLUICE_DIALECTS_TF_IR_CANONICALIZE_CANONICALIZE_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::TF::detail {

void populateControlFlowCanonicalizations(RewritePatternSet &patterns);
void populateHoistingCanonicalizations(RewritePatternSet &patterns);

} // namespace mlir::TF::detail

#endif // SLUICE_DIALECTS_TF_IR_CANONICALIZE_CANONICALIZE_H
