//===- Layout.td - Ops that rearrange elements -------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPS_LAYOUT_TD
#define SLUICE_DIALECTS_TFL_IR_OPS_LAYOUT_TD

include "dialects/tfl/ir/TFLOpBase.td"

// An op whose result holds elements of its operand `input`.
class TFL_MovingOp<string mnemonic, string text, string set, dag rest,
                   list<Trait> traits = []>
    : TFL_PureOp<mnemonic, text, traits # [TFL_SameScales]> {
  let arguments = !con((ins TFL_TensorOf<set>:$input), rest);
  let results = (outs TFL_TensorOf<set>:$output);
  list<TFL_Check> limits = [];
  let runtimeChecks = [TFL_ResultElements<0>] # limits;
}

defvar numbers = "F32 | I8 | I32 | I64 | UI8 | Quantized";

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

let hasFolder = 1 in {
def TFL_ShapeOp : TFL_PureOp<"shape", "The dimensions of a tensor"> {
  let arguments = (ins TFL_AnyTensor:$input);
  let results = (outs TFL_IndexTensor:$output);
  let options = "ShapeOptions";
}

def TFL_RankOp : TFL_PureOp<"rank", "The number of dimensions of a tensor"> {
  let arguments = (ins TFL_AnyTensor:$input);
  let results = (outs TFL_IndexTensor:$output);
}

def TFL_ReshapeOp : TFL_MovingOp<"reshape",
    "The same elements in another shape, where one dimension may be -1", "Any",
    (ins TFL_I32Tensor:$shape)> {
  let hasVerifier = 1;
}

def TFL_SqueezeOp : TFL_MovingOp<"squeeze",
    "Drops the given dimensions of size 1, or all of them", "Any",
    (ins DefaultValuedOptionalAttr<I64ArrayAttr, "{}">:$squeeze_dims)> {
  let options = "SqueezeOptions";
  let limits = [TFL_MaxRank<0, 8>];
}

def TFL_TransposeOp : TFL_MovingOp<"transpose", "Permutes the dimensions",
    numbers # " | I1 | I4 | I16 | QI4", (ins TFL_I32Tensor:$perm),
    [TFL_Rank<1, 1>, TFL_OnePerDim<1, 0>]> {
  let limits = [TFL_MaxRank<0, 6>];
  let hasVerifier = 1;
}

def TFL_BroadcastToOp : TFL_MovingOp<"broadcast_to",
    "Repeats the input to fill a shape",
    numbers # " | I1 | I4 | I16 | UI32 | C64", (ins TFL_IndexTensor:$shape)> {
  let limits = [TFL_MaxRank<0, 8>, TFL_Rank<1, 1>, TFL_MaxDim<1, 0, 8>];
}
} // let hasFolder = 1

def TFL_ExpandDimsOp : TFL_MovingOp<"expand_dims",
    "Inserts a dimension of size 1", "Any", (ins TFL_IndexTensor:$dim)>;

def TFL_BroadcastArgsOp : TFL_PureOp<"broadcast_args",
    "The shape that two shapes broadcast to"> {
  let arguments = (ins TFL_IndexTensor:$s0, TFL_IndexTensor:$s1);
  let results = (outs TFL_IndexTensor:$r0);
  let runtimeChecks = [TFL_Rank<0, 1>, TFL_Rank<1, 1>, TFL_AllSameElements];
}

def TFL_FillOp : TFL_PureOp<"fill", "A tensor that repeats one value",
    [TFL_SameScales]> {
  defvar set = "F16 | F32 | I1 | I32 | I64 | QI8 | QI16 | String";
  let arguments = (ins TFL_IndexTensor:$dims, TFL_TensorOf<set>:$input);
  let results = (outs TFL_TensorOf<set>:$result);
  let runtimeChecks = [TFL_ResultElements<1>];
}

def TFL_RangeOp : TFL_PureOp<"range", "Counts from `start` to before `limit`",
    TFL_Ranks<[0, 1, 2], 0>.all # [TFL_AllSameElements]> {
  defvar number = TFL_TensorOf<"F32 | I32 | I64">;
  let arguments = (ins number:$start, number:$limit, number:$delta);
  let results = (outs number:$result);
}

//===----------------------------------------------------------------------===//
// Joining and splitting
//===----------------------------------------------------------------------===//

defvar joinable = numbers # " | I1 | I16 | UI32";

let hasVerifier = 1 in {
def TFL_ConcatenationOp : TFL_PureOp<"concatenation",
    "Joins tensors along a dimension", [TFL_SameScales]> {
  let arguments = (ins TFL_VariadicOf<joinable # " | F16 | BF16">:$values,
                       I32Attr:$axis,
                       TFL_ActivationAttr:$fused_activation_function);
  let results = (outs TFL_TensorOf<joinable # " | F16 | BF16">:$output);
  let options = "ConcatenationOptions";
  let runtimeChecks = [TFL_AllSameElements];
  let hasFolder = 1;
}

def TFL_PackOp : TFL_PureOp<"pack", "Stacks tensors along a new dimension",
    [TFL_SameScales]> {
  defvar set = "F32 | I8 | I16 | I32 | I64 | UI8 | UI32 | Quantized";
  let arguments = (ins TFL_VariadicOf<set>:$values,
                       TFL_PositiveAttr:$values_count, I32Attr:$axis);
  let results = (outs TFL_TensorOf<set>:$output);
  let options = "PackOptions";
  let runtimeChecks = [TFL_AllSameElements];
}

def TFL_UnpackOp : TFL_PureOp<"unpack", "The slices along a dimension",
    [TFL_SameScales]> {
  defvar set = "F32 | I1 | I8 | I16 | I32 | UI8 | Quantized";
  let arguments = (ins TFL_TensorOf<set>:$input,
                       ConfinedAttr<I32Attr, [IntNonNegative]>:$num,
                       I32Attr:$axis);
  let results = (outs TFL_VariadicOf<set>:$outputs);
  let options = "UnpackOptions";
  let runtimeChecks = [TFL_ResultElements<0>];
}

def TFL_SplitOp : TFL_PureOp<"split", "Cuts a dimension into equal parts",
    [TFL_SameScales]> {
  defvar set = "F32 | I8 | I16 | I32 | UI8 | Quantized";
  let arguments = (ins TFL_I32Tensor:$split_dim, TFL_TensorOf<set>:$value,
                       TFL_PositiveAttr:$num_splits);
  let results = (outs TFL_VariadicOf<set>:$outputs);
  let options = "SplitOptions";
  let runtimeChecks = [TFL_Check<"operand 0 is known to be a single number",
                                 "isSingle($_op, 0)">];
}

def TFL_SplitVOp : TFL_PureOp<"split_v",
    "Cuts a dimension into parts of given sizes, of which one may be -1",
    [TFL_SameScales]> {
  let arguments = (ins TFL_TensorOf<numbers # " | I16">:$value,
                       TFL_I32Tensor:$size_splits, TFL_I32Tensor:$split_dim,
                       TFL_PositiveAttr:$num_splits);
  let results = (outs TFL_VariadicOf<numbers # " | I16">:$outputs);
  let options = "SplitVOptions";
  let runtimeChecks = [
    TFL_Check<"operand 1 is known to be a vector", "hasRank($_op, 1, 1)">,
    TFL_Check<"operand 2 is known to be a scalar", "hasRank($_op, 2, 0)">];
}
} // let hasVerifier = 1

//===----------------------------------------------------------------------===//
// Padding and repeating
//===----------------------------------------------------------------------===//

let hasFolder = 1 in {
def TFL_PadOp : TFL_MovingOp<"pad", "Surrounds the input with zeros",
    numbers # " | I1", (ins TFL_IndexTensor:$padding),
    [TFL_Rank<1, 2>, TFL_OnePerDim<1, 0>]> {
  let limits = [TFL_MaxRank<0, 5>, TFL_MaxDim<1, 0, 5>];
}

def TFL_PadV2Op : TFL_MovingOp<"padv2", "Surrounds the input with a value",
    numbers # " | I1",
    (ins TFL_IndexTensor:$padding, TFL_AnyTensor:$constant_values),
    [TFL_Rank<1, 2>, TFL_OnePerDim<1, 0>]> {
  let limits = [TFL_MaxRank<0, 5>, TFL_MaxDim<1, 0, 5>, TFL_Rank<2, 0>,
                TFL_SameElements<0, 2>];
}
}

def TFL_MirrorPadOp : TFL_MovingOp<"mirror_pad",
    "Surrounds the input with its mirror image", numbers,
    (ins TFL_IndexTensor:$pad, TFL_MirrorPaddingAttr:$mode)> {
  let options = "MirrorPadOptions";
  let limits = [TFL_Rank<1, 2>];
}

def TFL_TileOp : TFL_MovingOp<"tile", "Repeats the input along each dimension",
    numbers # " | I1 | String", (ins TFL_IndexTensor:$multiples)>;

def TFL_DilateOp : TFL_MovingOp<"dilate",
    "Puts a value between neighboring elements", "Any",
    (ins TFL_I32Tensor:$dilations, TFL_AnyTensor:$padding_value)>;

//===----------------------------------------------------------------------===//
// Reordering
//===----------------------------------------------------------------------===//

def TFL_ReverseV2Op : TFL_MovingOp<"reverse_v2", "Reverses dimensions",
    numbers # " | I1 | I16", (ins TFL_I32Tensor:$axis)> {
  let limits = [TFL_Rank<1, 1>];
}

def TFL_ReverseSequenceOp : TFL_MovingOp<"reverse_sequence",
    "Reverses the start of each sequence of a batch", numbers # " | I16",
    (ins TFL_IndexTensor:$seq_lengths,
         ConfinedAttr<I32Attr, [IntNonNegative]>:$seq_dim,
         ConfinedAttr<I32Attr, [IntNonNegative]>:$batch_dim)> {
  let options = "ReverseSequenceOptions";
  let limits = [TFL_Rank<1, 1>];
}

def TFL_SpaceToBatchNdOp : TFL_MovingOp<"space_to_batch_nd",
    "Pads, then moves blocks of space into the batch", numbers,
    (ins TFL_I32Tensor:$block_shape, TFL_I32Tensor:$paddings)> {
  let limits = [TFL_RankBetween<0, 3, 4>];
}

def TFL_BatchToSpaceNdOp : TFL_MovingOp<"batch_to_space_nd",
    "Moves the batch into blocks of space, then crops", numbers,
    (ins TFL_I32Tensor:$block_shape, TFL_I32Tensor:$indices)> {
  let limits = [TFL_RankBetween<0, 3, 4>];
}

def TFL_SpaceToDepthOp : TFL_MovingOp<"space_to_depth",
    "Moves blocks of space into the channels", numbers,
    (ins TFL_PositiveAttr:$block_size)> {
  let options = "SpaceToDepthOptions";
  let limits = [TFL_MaxRank<0, 4>];
}

def TFL_DepthToSpaceOp : TFL_MovingOp<"depth_to_space",
    "Moves the channels into blocks of space", numbers,
    (ins TFL_PositiveAttr:$block_size)> {
  let options = "DepthToSpaceOptions";
  let limits = [TFL_MaxRank<0, 4>];
}

def TFL_MatrixDiagOp : TFL_MovingOp<"matrix_diag",
    "Matrices with the given diagonals", numbers # " | I16", (ins)> {
  let limits = [TFL_MinRank<0, 1>];
}

def TFL_MatrixSetDiagOp : TFL_MovingOp<"matrix_set_diag",
    "Replaces the diagonals of matrices", numbers # " | I16",
    (ins TFL_AnyTensor:$diagonal)> {
  let limits = [TFL_MinRank<0, 2>];
}

#endif // SLUICE_DIALECTS_TFL_IR_OPS_LAYOUT_TD
