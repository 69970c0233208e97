//===- ReplicateCluster.h - Runs a cluster once per replica -----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_REPLICATECLUSTER_H
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_REPLICATECLUSTER_H

#include "dialects/tf_device/ir/DeviceOps.h"

namespace mlir::tf_device {

/// Wraps `cluster` in a `tf_device.replicate`, which takes over the work of the
/// `tf.TPUReplicatedInput` and `tf.TPUReplicatedOutput` ops around it.
LogicalResult replicateCluster(ClusterOp cluster, unsigned numReplicas,
                               int64_t numCores);

} // namespace mlir::tf_device

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_REPLICATECLUSTER_H
