//===- AttributeNames.h - Attributes that ops do not declare ----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_ATTRIBUTENAMES_H
#define SLUICE_DIALECTS_TF_IR_ATTRIBUTENAMES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::TF {

/// On a module, the devices that its ops may be placed on.
inline constexpr StringLiteral kDevicesAttr = "tf.devices";
/// On a module, the versions of the GraphDef that it was read from.
inline constexpr StringLiteral kVersionsAttr = "tf.versions";

/// On a function, the names of the graph's tensors that it takes and gives.
inline constexpr StringLiteral kEntryFunctionAttr = "tf.entry_function";
/// On a function, true if its calls must not be inlined.
inline constexpr StringLiteral kNoinlineAttr = "tf._noinline";
/// On a function, a shape for each argument.
inline constexpr StringLiteral kInputShapesAttr = "tf._input_shapes";
/// On a function, the function that computes its gradient.
inline constexpr StringLiteral kGradientAttr = "tf.gradient";
/// On a function that TensorFlow takes to have side effects.
inline constexpr StringLiteral kIsStatefulAttr = "tf.signature.is_stateful";
/// On a function or an argument, the device that it is placed on.
inline constexpr StringLiteral kPlacementAttr = "tf.device";

/// On an argument, the index of the result that may reuse its buffer.
inline constexpr StringLiteral kAliasingOutputAttr = "tf.aliasing_output";
/// On arguments. Those with the same value name one resource.
inline constexpr StringLiteral kResourceIdAttr = "tf._resource_arg_unique_id";
/// On an argument or a result, the variable that it stands for.
inline constexpr StringLiteral kResourceNameAttr = "tf.resource_name";

} // namespace mlir::TF

// Passes and writers read these without depending on the dialect's ops.
namespace mlir::tf_saved_model {

inline constexpr StringLiteral kSemanticsAttr = "tf_saved_model.semantics";
inline constexpr StringLiteral kUnderConstructionAttr =
    "tf_saved_model.under_construction";
inline constexpr StringLiteral kExportedNamesAttr =
    "tf_saved_model.exported_names";
inline constexpr StringLiteral kMergedAttr = "tf_saved_model.merged";
inline constexpr StringLiteral kIndexPathAttr = "tf_saved_model.index_path";
inline constexpr StringLiteral kBoundInputAttr = "tf_saved_model.bound_input";
inline constexpr StringLiteral kInitializerTypeAttr =
    "tf_saved_model.initializer_type";

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_TF_IR_ATTRIBUTENAMES_H
