//===- TpuAttributes.h - The attributes of TPU clusters ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_TPUATTRIBUTES_H
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_TPUATTRIBUTES_H

#include "dialects/tf_device/transforms/placement/Clusters.h"

namespace mlir::tf_device {

constexpr StringLiteral kNumCoresAttr = "num_cores_per_replica";
constexpr StringLiteral kUseSpmdAttr = "use_spmd_for_xla_partitioning";
constexpr StringLiteral kInputShardingsAttr = "input_sharding_configuration";
constexpr StringLiteral kOutputShardingsAttr = "output_sharding_configuration";
constexpr StringLiteral kXlaShardingAttr = "_XlaSharding";
constexpr StringLiteral kXlaShardingV2Attr = "_XlaShardingV2";
/// The device that stands for a core of whichever replica runs an op.
constexpr StringLiteral kReplicatedCore = "TPU_REPLICATED_CORE";

/// The name of the TPU cluster that `op` is marked for; null if there is none.
/// Fails, with an error, if its marks are malformed.
FailureOr<StringAttr> getTpuClusterName(Operation *op);

/// The attribute `name` of `op`. Null, after an error, if it is missing or is
/// not `what`.
template <typename AttrTy>
AttrTy getRequiredAttr(Operation *op, StringRef name, StringRef what) {
  auto attr = op->getAttrOfType<AttrTy>(name);
  if (!attr)
    op->emitOpError("needs an attribute '") << name << "' that is " << what;
  return attr;
}

} // namespace mlir::tf_device

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_TPUATTRIBUTES_H
