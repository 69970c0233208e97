//===- Products.h - What the rewrites of products share ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PRODUCTS_H
#define SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PRODUCTS_H

#include "dialects/tfl/transforms/optimize/Patterns.h"

namespace mlir::TFL {

/// The highest rank that the kernel of `tfl.batch_matmul` takes.
inline constexpr int64_t kMaxBatchMatMulRank = 5;

/// The attribute of `op` that says how to quantize its input, if it has that.
NamedAttrList getQuantizationOption(Operation *op);

/// A batched product with the quantization option and the result's element type
/// of `source`.
Value createBatchMatMul(Emitter &emit, Operation *source, Value lhs, Value rhs,
                        bool adjX, bool adjY);

/// x, if `value` is x with its last two dimensions swapped.
Value matchMatrixTranspose(Value value);

/// Whether `value` is weights: a constant, which may be stored compressed.
bool isWeights(Value value);

/// kDynamic if it is unknown or there is none.
int64_t getLastDim(Value value);

/// Whether `op`, which may be null, is known to keep the last dimension.
bool keepsRows(ReshapeOp op);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PRODUCTS_H
