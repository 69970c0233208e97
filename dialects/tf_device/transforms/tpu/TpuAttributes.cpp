//===- TpuAttributes.cpp - The attributes of TPU clusters -----------------===//

#include "dialects/tf_device/transforms/tpu/TpuAttributes.h"

using namespace mlir;

FailureOr<StringAttr> tf_device::getTpuClusterName(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(kReplicationInfoAttr);
  auto type = op->getAttrOfType<StringAttr>(kCompileDeviceTypeAttr);
  if (type && !llvm::is_contained<std::initializer_list<StringRef>>(
                  {"", "CPU", "GPU", "TPU"}, type.getValue()))
    return op->emitOpError("is to be compiled for ")
           << type << ", which is not CPU, GPU or TPU";
  if (name && name.empty())
    return op->emitOpError("has an empty '") << kReplicationInfoAttr << "'";
  bool isForTpu = type && type.getValue() == "TPU";
  if (name ? !type : isForTpu)
    return op->emitOpError("needs both '")
           << kReplicationInfoAttr << "' and '" << kCompileDeviceTypeAttr
           << "' to be in a TPU cluster";
  return isForTpu ? name : StringAttr();
}
