//===- TFOps.h - The ops of the tf dialect ----------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_TFOPS_H
#define SLUICE_DIALECTS_TF_IR_TFOPS_H

#include "dialects/interfaces/Broadcasting.h"
#include "dialects/tf/ir/TFDialect.h"
#include "dialects/tf/ir/TFSideEffects.h"
#include "dialects/tf/ir/TFTraits.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::TF {

/// The type that `x` and `y` broadcast to, with `elementType` or else that of
/// `x`. It is unranked if their shapes do not broadcast.
TensorType getBroadcastType(Value x, Value y, Type elementType = nullptr);

/// Whether `attr` is one of the strings `choices`.
bool isStringAmong(Attribute attr, ArrayRef<StringRef> choices);

} // namespace mlir::TF

#define GET_OP_CLASSES
#include "dialects/tf/ir/TFOps.h.inc"

#endif // SLUICE_DIALECTS_TF_IR_TFOPS_H
