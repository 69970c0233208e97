//===- CompileRequest.h - What the TPU compiler is given --------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_COMPILEREQUEST_H
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_COMPILEREQUEST_H

#include "dialects/tf_device/ir/DeviceOps.h"
#include "dialects/tf_device/sharding/Sharding.h"
#include "dialects/tf_device/transforms/tpu/DeviceAssignment.h"

namespace mlir::tf_device {

/// A cluster's attributes, decoded and checked.
struct CompileRequest {
  static FailureOr<CompileRequest> read(ClusterFuncOp call);

  int64_t getNumCores() const { return std::ssize(devices.replicas.front()); }

  DeviceAssignment devices;
  SmallVector<Sharding, 0> inputs, outputs;
};

/// A `TPUCompileMetadataProto`, serialized or as text.
FailureOr<std::string> writeMetadata(ClusterFuncOp call, func::FuncOp callee,
                                     const CompileRequest &request,
                                     bool asText);

/// The text of a module with `callee` as its `main`, and all that it refers to.
std::string writeModule(func::FuncOp callee, const SymbolTable &symbols);

} // namespace mlir::tf_device

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_COMPILEREQUEST_H
