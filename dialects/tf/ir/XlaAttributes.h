//===- XlaAttributes.h - The serialized attributes of XLA -------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_XLAATTRIBUTES_H
#define SLUICE_DIALECTS_TF_IR_XLAATTRIBUTES_H

#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "utils/shape/Windows.h"

namespace mlir::TF {

/// The three layouts in a serialized `xla.ConvolutionDimensionNumbers`. Nothing
/// if it is malformed.
std::optional<sluice::Convolution> parseXlaConvolutionLayouts(StringRef bytes);

struct XlaGatherDimensions {
  /// The result's axes that index into a slice.
  sluice::Dims offsetDims;
  /// The axes of a slice that the result lacks.
  sluice::Dims droppedDims;
  /// The axis of the operand that each element of an index is for.
  sluice::Dims indexedDims;
  int64_t indexVectorDim;
};

/// Decodes a serialized `xla.GatherDimensionNumbers`.
std::optional<XlaGatherDimensions> parseXlaGatherDimensions(StringRef bytes);

/// Parses the module that `op` carries into `module`, and returns its function
/// `host_func`. Null if either is missing.
func::FuncOp parseHostFunction(_XlaHostComputeMlirOp op,
                               OwningOpRef<ModuleOp> &module);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_IR_XLAATTRIBUTES_H
