//===- NodeDefs.h - Single nodes and op definitions -------------*- C++ -*-===//
//
// Nothing here needs the headers of Protocol Buffers.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODEDEFS_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODEDEFS_H

#include "mlir/IR/Builders.h"

namespace mlir::tf_executor {

/// The binary NodeDef of the tf op `op`, named after the op and without inputs.
/// It has every attribute of the op's signature.
FailureOr<std::string> serializeNodeDef(Operation *op);

/// Creates the tf op that the binary `nodeDef` describes, with the given
/// operands and result types. Returns null after an error.
Operation *createOpFromNodeDef(OpBuilder &builder, Location loc,
                               StringRef nodeDef, ValueRange operands,
                               TypeRange resultTypes);

/// Makes custom ops known to `context`. `text` is an OpDef or an OpList in the
/// text format, and `origin` names it in errors.
LogicalResult registerCustomOps(StringRef text, StringRef origin,
                                MLIRContext *context);

/// The same for the ops of the binary `opList` that are not known yet.
LogicalResult registerMissingOps(StringRef opList, MLIRContext *context);

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_NODEDEFS_H
