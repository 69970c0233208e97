//===- Support.h - What the stablehlo evaluators share ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_EVALUATION_SUPPORT_H
#define SLUICE_DIALECTS_STABLEHLO_EVALUATION_SUPPORT_H

#include "dialects/interfaces/Runtime.h"
#include "dialects/stablehlo/ir/Geometry.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Strided.h"

namespace mlir::stablehlo {

using Tensors = SmallVector<sluice::Tensor>;

/// Runs the rule of `op` on the actual operands, whose sizes its types may
/// leave open. Fails if they do not suit it, or else gives the shape of the
/// first result.
FailureOr<sluice::Shape> getActualShape(Operation *op, sluice::Evaluation &e);

/// Fails if `op` has quantized values, or needs a runtime that it lacks.
LogicalResult verifyComputable(Operation *op, sluice::Evaluation &e);

/// Attaches `Fn`, which computes with elements, behind verifyComputable.
template <auto Fn, typename... Ops>
void attachArithmetic(MLIRContext *context) {
  using OpTy = typename llvm::function_traits<decltype(Fn)>::template arg_t<0>;
  sluice::attachEvaluator<Ops...>(context, [](OpTy op, sluice::Evaluation &e) {
    return failed(verifyComputable(op, e)) ? failure() : Fn(op, e);
  });
}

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

void attachElementwiseEvaluators(MLIRContext *context);
void attachIndexingEvaluators(MLIRContext *context);
void attachMovementEvaluators(MLIRContext *context);
void attachNumericEvaluators(MLIRContext *context);
void attachReductionEvaluators(MLIRContext *context);

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_EVALUATION_SUPPORT_H
