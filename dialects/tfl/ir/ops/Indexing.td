//===- Indexing.td - Ops that pick or place elements -------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPS_INDEXING_TD
#define SLUICE_DIALECTS_TFL_IR_OPS_INDEXING_TD

include "dialects/tfl/ir/ops/Layout.td"

defvar sliceable = numbers # " | I1 | I16 | UI32 | QI4 | String";

let hasFolder = 1, hasVerifier = 1 in {
def TFL_SliceOp : TFL_MovingOp<"slice",
    "A box of the input; a size of -1 reaches to the end", sliceable,
    (ins TFL_IndexTensor:$begin, TFL_IndexTensor:$size),
    [TFL_OnePerDim<1, 0>, TFL_OnePerDim<2, 0>]> {
  let limits = [TFL_MaxRank<0, 5>, TFL_MaxRank<1, 1>, TFL_MaxRank<2, 1>];
}

def TFL_StridedSliceOp : TFL_MovingOp<"strided_slice",
    "A slice as Python writes it; with `offset`, `end` counts from `begin`",
    sliceable,
    (ins TFL_I32Tensor:$begin, TFL_I32Tensor:$end, TFL_I32Tensor:$strides,
         I32Attr:$begin_mask, I32Attr:$end_mask, I32Attr:$ellipsis_mask,
         I32Attr:$new_axis_mask, I32Attr:$shrink_axis_mask, BoolAttr:$offset)> {
  let options = "StridedSliceOptions";
  let limits = [TFL_Check<"the input with its new axes has a rank of at most 5",
                          "stridedSliceRank($_op)">] #
               TFL_Ranks<[1, 2, 3], 1>.all;
}
}

def TFL_DynamicUpdateSliceOp : TFL_PureOp<"dynamic_update_slice",
    "Overwrites a box, which is moved to fit", [TFL_SameScales]> {
  defvar tensor =
      TFL_TensorOf<"F16 | F32 | I1 | I8 | I16 | I32 | I64 | QI8 | QI16">;
  let arguments = (ins tensor:$operand, tensor:$update,
                       TFL_IndexTensor:$start_indices);
  let results = (outs tensor:$output);
  let runtimeChecks = [TFL_SameElements<0, 1>, TFL_ResultElements<0>];
  let hasFolder = 1;
}

def TFL_GatherOp : TFL_PureOp<"gather", "The slices along `axis` at `indices`",
    [TFL_SameScales]> {
  defvar set = numbers # " | I1 | I4 | I16 | QI4 | String";
  let arguments = (ins TFL_TensorOf<set>:$params,
                       TFL_TensorOf<"I16 | I32 | I64">:$indices, I32Attr:$axis,
                       DefaultValuedOptionalAttr<I32Attr, "0">:$batch_dims);
  let results = (outs TFL_TensorOf<set>:$output);
  let options = "GatherOptions";
  let runtimeChecks = [TFL_MinRank<0, 1>, TFL_ResultElements<0>,
                       TFL_Check<"strings are gathered from a vector",
                                 "stringsAreVector($_op)">];
}

def TFL_GatherNdOp : TFL_PureOp<"gather_nd",
    "The slices at the coordinates in the last dimension of `indices`",
    [TFL_SameScales]> {
  defvar set = numbers # " | I1 | I16 | String";
  let arguments = (ins TFL_TensorOf<set>:$params,
                       TFL_TensorOf<"I16 | I32 | I64">:$indices);
  let results = (outs TFL_TensorOf<set>:$output);
  let runtimeChecks = [TFL_MinRank<0, 1>, TFL_MinRank<1, 1>,
                       TFL_ResultElements<0>];
}

def TFL_ScatterNdOp : TFL_PureOp<"scatter_nd",
    "Adds slices at given coordinates to zeros", [TFL_SameScales]> {
  defvar set = "F32 | I1 | I8 | I32 | I64 | UI8 | QI8 | QUI8";
  let arguments = (ins TFL_I32Tensor:$indices, TFL_TensorOf<set>:$updates,
                       TFL_I32Tensor:$shape);
  let results = (outs TFL_TensorOf<set>:$output);
  let runtimeChecks = [TFL_MinRank<0, 1>, TFL_MinRank<1, 1>, TFL_Rank<2, 1>,
                       TFL_ResultElements<1>];
  let hasVerifier = 1;
}

def TFL_SparseToDenseOp : TFL_PureOp<"sparse_to_dense",
    "Places values at given coordinates among a default value"> {
  defvar tensor = TFL_TensorOf<numbers>;
  let arguments = (ins TFL_IndexTensor:$sparse_indices,
                       TFL_IndexTensor:$output_shape, tensor:$sparse_values,
                       tensor:$default_value);
  let results = (outs tensor:$dense);
  let options = "SparseToDenseOptions";
  let runtimeChecks = [TFL_MaxRank<0, 2>, TFL_MaxRank<1, 1>, TFL_MaxRank<2, 1>,
                       TFL_SameElements<2, 3>, TFL_ResultElements<2>];
}

def TFL_OneHotOp : TFL_PureOp<"one_hot",
    "`on_value` at each index of a new dimension, `off_value` elsewhere"> {
  defvar tensor = TFL_TensorOf<"F32 | I1 | I8 | I32 | I64 | UI8">;
  let arguments = (ins TFL_IndexTensor:$indices, TFL_I32Tensor:$depth,
                       tensor:$on_value, tensor:$off_value, I32Attr:$axis);
  let results = (outs tensor:$output);
  let options = "OneHotOptions";
}

def TFL_WhereOp : TFL_PureOp<"where", "The coordinates of nonzero elements"> {
  let arguments = (ins
      TFL_TensorOf<"F32 | I1 | I8 | I32 | I64 | UI8 | UI32">:$condition);
  let results = (outs TFL_TensorOf<"I64">:$index);
}

def TFL_UniqueOp : TFL_PureOp<"unique",
    "The distinct elements, and the place of each element among them"> {
  defvar tensor = TFL_TensorOf<numbers # " | I16">;
  let arguments = (ins tensor:$input);
  let results = (outs tensor:$output, TFL_IndexTensor:$idx);
  let options = "UniqueOptions";
  let runtimeChecks = [TFL_Rank<0, 1>];
}

def TFL_TopKV2Op : TFL_PureOp<"topk_v2",
    "The `k` greatest elements of each row, and their indices",
    [TFL_SameScales]> {
  defvar tensor = TFL_TensorOf<numbers # " | I16">;
  let arguments = (ins tensor:$input, TFL_TensorOf<"I16 | I32">:$k);
  let results = (outs tensor:$values, TFL_TensorOf<"I16 | I32">:$indices);
  let runtimeChecks = [TFL_MinRank<0, 1>, TFL_Rank<1, 0>,
                       TFL_ResultElements<0>];
}

#endif // SLUICE_DIALECTS_TFL_IR_OPS_INDEXING_TD
