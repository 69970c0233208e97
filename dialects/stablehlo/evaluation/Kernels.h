//===- Kernels.h - What the stablehlo evaluators compute with ---*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_EVALUATION_KERNELS_H
#define SLUICE_DIALECTS_STABLEHLO_EVALUATION_KERNELS_H

#include "dialects/interfaces/Runtime.h"
#include "dialects/stablehlo/ir/Geometry.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Strided.h"

namespace mlir::stablehlo {

using Tensors = SmallVector<sluice::Tensor>;

/// The kernel of `op` on elements of `dtype`, if it is a binary op.
std::optional<sluice::kernels::Binary> getBinaryKernel(Operation *op,
                                                       sluice::DType dtype);

/// Applies `region`, which takes scalars, at each index of `arguments`, which
/// have one shape.
FailureOr<Tensors> mapRegion(sluice::Evaluation &e, Region &region,
                             ArrayRef<sluice::Tensor> arguments);

/// The index in `dim` of each element of `shape`, as I64.
FailureOr<sluice::Tensor> makeIota(sluice::OptionalLoc loc,
                                   const sluice::Shape &shape, int64_t dim);

/// Steps `index` through `dims` in row-major order. False after the last.
bool advance(MutableArrayRef<int64_t> index, ArrayRef<int64_t> dims);

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_EVALUATION_KERNELS_H
