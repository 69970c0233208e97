//===- CallingRegions.h - Subgraphs as the regions of ops -------*- C++ -*-===//
//
// In a file, IF and WHILE name subgraphs. Each becomes a region of `tfl.if` or
// `tfl.while` that only calls a function, and such a region becomes a name.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_CALLINGREGIONS_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_CALLINGREGIONS_H

#include "dialects/tfl/ir/TFLOps.h"

namespace mlir::TFL {

/// Adds a region that calls the function in the attribute `name` with
/// `operands`, or with its own arguments of their types. The call is incomplete
/// until completeCalls.
void addCallingRegion(OperationState &state, StringRef name,
                      ValueRange operands, bool takesArguments);

/// Gives those calls the types of their callees, once all functions have
/// theirs.
LogicalResult completeCalls(ModuleOp module);

/// The call that `region` consists of, apart from casts, if it yields just the
/// call's results.
func::CallOp getOnlyCall(Region &region);

/// What such a call passes, without the casts.
SmallVector<Value> getOperandsBeforeCasts(func::CallOp call);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_CALLINGREGIONS_H
