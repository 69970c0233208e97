//===- Geometry.h - Windows and slices of stablehlo ops ---------*- C++ -*-===//
//
// Decodes attributes for the shared rules and kernels, and fills in defaults.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_GEOMETRY_H
#define SLUICE_DIALECTS_STABLEHLO_IR_GEOMETRY_H

#include "dialects/stablehlo/ir/StablehloOps.h"
#include "utils/shape/Windows.h"

namespace mlir::stablehlo {

/// These have explicit padding, and never fail for an op that verifies.
FailureOr<sluice::Window> getWindow(sluice::OptionalLoc loc, ReduceWindowOp op);
FailureOr<sluice::Window> getWindow(sluice::OptionalLoc loc,
                                    SelectAndScatterOp op);
FailureOr<sluice::Convolution> getConvolution(sluice::OptionalLoc loc,
                                              ConvolutionOp op);
FailureOr<sluice::Convolution>
getConvolution(sluice::OptionalLoc loc, DynamicConvOp op,
               const sluice::PartialInts &padding);

/// The spatial dimensions of the filter that `reversal` marks.
sluice::Dims getReversedDims(const sluice::Convolution &conv,
                             std::optional<ArrayRef<bool>> reversal);

/// The dimensions below `rank` that are in neither list, in order.
sluice::Dims getOtherDims(int64_t rank, ArrayRef<int64_t> first,
                          ArrayRef<int64_t> second = {});

/// `values` at `places`.
sluice::Dims pick(ArrayRef<int64_t> values, ArrayRef<int64_t> places);

/// The permutation that undoes `permutation`, or in general sorts it.
sluice::Dims getSortingOrder(ArrayRef<int64_t> permutation);

/// How a gather or a scatter relates the slices of its operand to the tensor
/// that lists them: the result of a gather, the updates of a scatter.
struct SliceMap {
  SliceMap(GatherDimensionNumbersAttr numbers);
  SliceMap(ScatterDimensionNumbersAttr numbers);

  /// The operand's dimensions that `windowDims` stand for.
  sluice::Dims getKeptDims(int64_t operandRank) const {
    return getOtherDims(operandRank, droppedDims, batchDims);
  }
  /// The dimensions of the indices that count slices.
  sluice::Dims getCountingDims(int64_t indicesRank) const {
    return getOtherDims(indicesRank, vectorDim);
  }

  /// The dimensions of the list that run within a slice.
  ArrayRef<int64_t> windowDims;
  /// The operand's dimensions in which a slice has size 1 and no dimension.
  ArrayRef<int64_t> droppedDims;
  /// Dimensions of the operand and of the indices that go in step.
  ArrayRef<int64_t> batchDims, indexBatchDims;
  /// The operand's dimension for each element of an index vector.
  ArrayRef<int64_t> indexedDims;
  int64_t vectorDim;
};

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_IR_GEOMETRY_H
