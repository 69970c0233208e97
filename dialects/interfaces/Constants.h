//===- Constants.h - One view of constant tensors ---------------*- C++ -*-===//
//
// A small constant is a `dense` attribute, which the context owns for good. A
// large one is a `dense_resource` blob, which is neither copied nor hashed and
// can be released. Patterns see both as a Tensor.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_INTERFACES_CONSTANTS_H
#define SLUICE_DIALECTS_INTERFACES_CONSTANTS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "utils/tensor/Tensor.h"

namespace mlir {
class PassInstrumentation;
} // namespace mlir

namespace mlir::sluice {

/// The size from which a constant that is not a splat is stored as a blob.
constexpr size_t kMinBlobBytes = 64 << 10;

/// The value of an elements attribute or of a number, without a copy. Nothing
/// for other attributes, a blob with no data or elements that have no DType.
std::optional<Tensor> getTensor(Attribute attribute);

/// The value of `value`, if a ConstantLike op defines it.
std::optional<Tensor> getConstant(Value value);

/// The elements of `value`, if it is a constant of integers.
std::optional<Dims> getConstantInts(Value value);

/// The element of `value`, if it is a constant of one integer.
std::optional<int64_t> getConstantInt(Value value);

/// The elements of `value` without negative ones, if it is a constant
/// permutation.
std::optional<Dims> getPermutation(Value value);

/// `tensor` as an attribute; a blob shares its memory. `elementType` defaults
/// to the builtin type, and must be given for strings. `name` is a hint for
/// naming a blob.
ElementsAttr getAttribute(const Tensor &tensor, MLIRContext *context,
                          Type elementType = {}, StringRef name = {});

/// The same, but never a blob.
DenseElementsAttr getDenseAttribute(const Tensor &tensor, MLIRContext *context,
                                    Type elementType = {});

/// Releases the blobs that getAttribute made in the context of `root` and that
/// nothing in `root` uses. `root` must hold all the IR of its context.
void releaseUnusedBlobs(Operation *root);

/// Calls releaseUnusedBlobs after each pass on the outermost operation.
std::unique_ptr<PassInstrumentation> createBlobReleaseInstrumentation();

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_CONSTANTS_H
