//===- ExecutorOps.h - The tf_executor dialect ------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_IR_EXECUTOROPS_H
#define SLUICE_DIALECTS_TF_EXECUTOR_IR_EXECUTOROPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include "dialects/tf_executor/ir/ExecutorDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/tf_executor/ir/ExecutorTypes.h.inc"

#define GET_OP_CLASSES
#include "dialects/tf_executor/ir/ExecutorOps.h.inc"

namespace mlir::tf_executor {

inline bool isControl(Value value) { return isa<ControlType>(value.getType()); }

/// The operands of a node or a fetch that come before its control inputs.
OperandRange getDataOperands(Operation *node);

/// The control inputs of a node or a fetch.
OperandRange getControlOperands(Operation *node);

/// Calls `visit` on each node of the same graph whose result `node`, or an op
/// within it, uses; once per use.
void forEachProducer(Operation *node, function_ref<void(Operation *)> visit);

/// Replaces `graph`, whose nodes are all islands, with the ops of the islands.
void inlineIslands(RewriterBase &rewriter, GraphOp graph);

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_IR_EXECUTOROPS_H
