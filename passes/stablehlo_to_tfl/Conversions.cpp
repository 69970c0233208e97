//===- Conversions.cpp - The patterns from stablehlo to tfl ---------------===//

#include "passes/stablehlo_to_tfl/Conversions.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

LogicalResult
from_hlo::applyConversion(Operation *op, PatternRewriter &rewriter,
                          function_ref<Replacement(Emitter &)> convert) {
  if (isa_and_present<hlo::StablehloDialect>(op->getParentOp()->getDialect()) &&
      !isa<hlo::CaseOp, hlo::IfOp, hlo::WhileOp>(op->getParentOp()))
    return rewriter.notifyMatchFailure(op, "is part of its parent's meaning");
  if (llvm::any_of(op->getOperands(), isQuantized) ||
      llvm::any_of(op->getResults(), isQuantized))
    return rewriter.notifyMatchFailure(op, "has quantized values");
  Emitter emit(rewriter, op->getLoc());
  Operation *before = op->getPrevNode();
  Replacement replacement = convert(emit);
  Operation *last = op->getPrevNode();
  for (auto [value, type] :
       llvm::zip(replacement.values, op->getResultTypes())) {
    if (value.getType() == type)
      continue;
    // The types differ only in which sizes they know.
    if (last != before && value.getDefiningOp() == last && value.use_empty() &&
        !last->hasTrait<OpTrait::ConstantLike>())
      Emitter::retype(value, type);
    else
      value = emit.typed<CastOp>(type, value);
  }
  return applyReplacement(op, replacement, rewriter);
}
