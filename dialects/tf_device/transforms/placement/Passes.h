//===- Passes.h - Passes that place ops on devices --------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_PLACEMENT_PASSES_H
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_PLACEMENT_PASSES_H

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tf_device {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf_device/transforms/placement/Passes.h.inc"

} // namespace mlir::tf_device

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_PLACEMENT_PASSES_H
