//===- Passes.h - From variables to ml_program globals ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_ML_PROGRAM_PASSES_H
#define SLUICE_DIALECTS_ML_PROGRAM_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tf_saved_model {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/ml_program/Passes.h.inc"

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_ML_PROGRAM_PASSES_H
