//===- DeviceAssignment.h - Which TPU runs which replica --------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_DEVICEASSIGNMENT_H
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_DEVICEASSIGNMENT_H

#include "mlir/IR/Operation.h"

namespace mlir::tf_device {

struct TpuCore {
  std::string device;
  /// The CPU of the task that it belongs to.
  std::string host;
  /// Its position in the mesh, if the cluster has a topology.
  std::optional<int64_t> id;
};

struct DeviceAssignment {
  std::string compiler;
  /// By replica, then by logical core.
  SmallVector<SmallVector<TpuCore, 2>, 2> replicas;
};

/// Picks devices for `cluster` from its module's `tf.devices`, by its
/// `topology` and `device_assignment`. Reports what is wrong with those.
FailureOr<DeviceAssignment>
assignDevices(Operation *cluster, int64_t numReplicas, int64_t numCores);

} // namespace mlir::tf_device

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_DEVICEASSIGNMENT_H
