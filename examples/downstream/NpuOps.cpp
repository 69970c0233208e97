//===- NpuOps.cpp - The ops of an imaginary accelerator -------------------===//

#include "Npu.h"
#include "mlir/IR/Builders.h"

#include "NpuDialect.cpp.inc"
#define GET_OP_CLASSES
#include "NpuOps.cpp.inc"

void npu::NpuDialect::initialize() { addOperations<AddReluOp, SwishOp>(); }
