//===- Products.h - The tf ops that can be quantized ------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_QUANTIZE_PRODUCTS_H
#define SLUICE_PASSES_TF_QUANTIZE_PRODUCTS_H

#include "dialects/tf/ir/TFOps.h"
#include "utils/shape/Shape.h"

namespace mlir::TF {

/// On a lifted function.
constexpr StringLiteral kCompositeAttr = "tf_quant.composite_function";
/// On its call.
constexpr StringLiteral kQuantTraitAttr = "_tfl_quant_trait";
constexpr StringLiteral kFullyQuantizable = "fully_quantizable";
/// On its product: the attributes that decide the result, as "0:name,1:name".
constexpr StringLiteral kAttributeMapAttr = "attr_map";

/// A kind of op whose result is sums of products of its two operands.
struct ProductKind {
  /// In the names of lifted functions, and of its function in the library.
  StringLiteral name;
  StringLiteral attributeMap;
};

/// Nothing if `op` is no product of f32, or has its channels first.
std::optional<ProductKind> getProductKind(Operation *op);

/// The shape of a factor for each index of the last axis of the result of
/// `product`, when it multiplies the second operand, of `weights`. Nothing if
/// that operand has no such axes.
std::optional<sluice::Dims> getChannelDims(Operation *product,
                                           ArrayRef<int64_t> weights);

/// The one user of the first result of `op`, if it is in the same block.
Operation *getSoleUser(Operation *op);

/// Whether `op` is the call that stands for a lifted product.
bool isLiftedCall(Operation *op);

/// Erases each `tf.Const` within `root` that has no users.
void eraseUnusedConstants(Operation *root);

} // namespace mlir::TF

#endif // SLUICE_PASSES_TF_QUANTIZE_PRODUCTS_H
