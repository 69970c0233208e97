//===- Attributes.h - What a file says besides its ops ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_ATTRIBUTES_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_ATTRIBUTES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::TFL {

/// On the module.
inline constexpr StringLiteral kDescriptionAttr = "tfl.description";
inline constexpr StringLiteral kMetadataAttr = "tfl.metadata";
inline constexpr StringLiteral kAssociatedFilesAttr = "tfl.associated_files";

/// On a function: for each port of its subgraph, the position of that argument
/// or result.
inline constexpr StringLiteral kInputOrderAttr = "tfl.input_order";
inline constexpr StringLiteral kOutputOrderAttr = "tfl.output_order";

/// On an argument with dynamic sizes: the sizes that it starts with.
inline constexpr StringLiteral kDefaultShapeAttr = "tfl.default_shape";

/// On a constant that is state.
inline constexpr StringLiteral kIsVariableAttr = "tfl.is_variable";

/// On the statistics of a float tensor that also has quantization parameters.
inline constexpr StringLiteral kScaleAttr = "tfl.scale";
inline constexpr StringLiteral kZeroPointAttr = "tfl.zero_point";

/// On a custom op whose version is not 1.
inline constexpr StringLiteral kVersionAttr = "tfl.version";

/// On an addition or a subtraction of 16-bit values: whether the kernel may
/// shift its operands instead of rescaling them.
inline constexpr StringLiteral kMayShiftAttr = "pot_scale_int16";

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_ATTRIBUTES_H
