//===- Npu.h - The npu dialect and its pass ---------------------*- C++ -*-===//

#ifndef NPU_NPU_H
#define NPU_NPU_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "NpuDialect.h.inc"
#define GET_OP_CLASSES
#include "NpuOps.h.inc"

namespace npu {
void registerTFToNpuPass();
} // namespace npu

#endif // NPU_NPU_H
