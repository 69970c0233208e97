//===- DeviceOps.h - The tf_device dialect ----------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_IR_DEVICEOPS_H
#define SLUICE_DIALECTS_TF_DEVICE_IR_DEVICEOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "dialects/tf_device/ir/DeviceDialect.h.inc"

#define GET_OP_CLASSES
#include "dialects/tf_device/ir/DeviceOps.h.inc"

#endif // SLUICE_DIALECTS_TF_DEVICE_IR_DEVICEOPS_H
