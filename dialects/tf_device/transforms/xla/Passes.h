//===- Passes.h - Passes that hand clusters to XLA --------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_XLA_PASSES_H
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_XLA_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tf_device {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf_device/transforms/xla/Passes.h.inc"

} // namespace mlir::tf_device

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_XLA_PASSES_H
