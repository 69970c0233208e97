//===- DeviceDialect.cpp - Registration and generated definitions ---------===//

#include "dialects/tf_device/ir/DeviceOps.h"

#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;
using namespace mlir::tf_device;

#include "dialects/tf_device/ir/DeviceDialect.cpp.inc"

#define GET_OP_CLASSES
#include "dialects/tf_device/ir/DeviceOps.cpp.inc"

namespace {

struct DeviceInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  /// Inlining a launch_func or a cluster_func would lose where it runs.
  bool isLegalToInline(Operation *call, Operation *, bool) const final {
    return false;
  }

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }

  bool isLegalToInline(Region *, Region *source, bool,
                       IRMapping &) const final {
    return source->hasOneBlock();
  }
};

} // namespace

void TensorFlowDeviceDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "dialects/tf_device/ir/DeviceOps.cpp.inc"
      >();
  addInterfaces<DeviceInlinerInterface>();
}
