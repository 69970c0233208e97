//===- Passes.h - Passes that prepare programs for TPUs ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_PASSES_H
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_PASSES_H

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tf_device {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf_device/transforms/tpu/Passes.h.inc"

} // namespace mlir::tf_device

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_PASSES_H
