//===- Passes.h - From tf to tfl --------------------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_TO_TFL_PASSES_H
#define SLUICE_PASSES_TF_TO_TFL_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TFL {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/tf_to_tfl/Passes.h.inc"

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TF_TO_TFL_PASSES_H
