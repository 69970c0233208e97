//===- QuantforkOps.h - The quantfork dialect -------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_QUANTFORK_QUANTFORKOPS_H
#define SLUICE_DIALECTS_QUANTFORK_QUANTFORKOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"

#include "dialects/quantfork/QuantforkDialect.h.inc"
#define GET_OP_CLASSES
#include "dialects/quantfork/QuantforkOps.h.inc"

#endif // SLUICE_DIALECTS_QUANTFORK_QUANTFORKOPS_H
