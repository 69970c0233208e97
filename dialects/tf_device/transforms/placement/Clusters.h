//===- Clusters.h - Gathering ops into a region -----------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_PLACEMENT_CLUSTERS_H
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_PLACEMENT_CLUSTERS_H

#include "dialects/tf/analysis/SideEffectAnalysis.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf_device/ir/DeviceOps.h"

namespace mlir::tf_device {

/// "CPU", "GPU" or "TPU" on an op that XLA compiles.
constexpr StringLiteral kCompileDeviceTypeAttr = "_xla_compile_device_type";
/// The name of the replicated cluster that an op is in.
constexpr StringLiteral kReplicationInfoAttr = "_replication_info";
/// The older attribute that says both.
constexpr StringLiteral kTpuReplicateAttr = "_tpu_replicate";
/// The name for the function that a cluster is outlined to.
constexpr StringLiteral kOutlinedNameAttr = "_cluster_outlined_function_name";

/// Moves `ops`, which are in order in one block, into a new launch on `device`,
/// or a new cluster if that is null. It stands where the last of them was.
/// `followers`, the ops among them that depend on them, move after it.
Operation *gatherOps(ArrayRef<Operation *> ops, StringAttr device,
                     ArrayRef<Operation *> followers = {});

/// Replaces a launch or a cluster with its body.
void inlineBody(Operation *op);

/// Replaces the older attributes that mark `op` for compilation.
void canonicalizeCompileAttributes(Operation *op);

} // namespace mlir::tf_device

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_PLACEMENT_CLUSTERS_H
