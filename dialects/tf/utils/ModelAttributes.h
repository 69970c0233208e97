//===- ModelAttributes.h - What describes a model's interface ---*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_UTILS_MODELATTRIBUTES_H
#define SLUICE_DIALECTS_TF_UTILS_MODELATTRIBUTES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::TF {

/// On a function, the names of the graph's tensors that it takes and gives.
inline constexpr StringLiteral kEntryFunctionAttr = "tf.entry_function";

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

#endif // SLUICE_DIALECTS_TF_UTILS_MODELATTRIBUTES_H
