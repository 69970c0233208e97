//===- Reduction.td - Ops that combine elements ------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPS_REDUCTION_TD
#define SLUICE_DIALECTS_TFL_IR_OPS_REDUCTION_TD

include "dialects/tfl/ir/TFLOpBase.td"

class TFL_ReduceOp<string mnemonic, string text, string set,
                   list<Trait> traits = []>
    : TFL_PureOp<mnemonic, text, traits # [TFL_Trait<"Reduction">]> {
  let arguments = (ins TFL_TensorOf<set>:$input, TFL_I32Tensor:$axes,
                       BoolAttr:$keep_dims);
  let results = (outs TFL_TensorOf<set>:$output);
  let options = "ReducerOptions";
  let runtimeChecks = [TFL_ResultElements<0>];
}

defvar reducible = "F32 | I32 | I64 | Quantized";
def TFL_MeanOp : TFL_ReduceOp<"mean", "Mean over dimensions",
    reducible # " | UI8">;
def TFL_SumOp : TFL_ReduceOp<"sum", "Sum over dimensions", reducible>;
def TFL_ReduceProdOp : TFL_ReduceOp<"reduce_prod", "Product over dimensions",
    reducible>;
def TFL_ReduceMaxOp : TFL_ReduceOp<"reduce_max", "Maximum over dimensions",
    reducible, [TFL_SameScales]>;
def TFL_ReduceMinOp : TFL_ReduceOp<"reduce_min", "Minimum over dimensions",
    reducible, [TFL_SameScales]>;
def TFL_ReduceAllOp : TFL_ReduceOp<"reduce_all", "Conjunction over dimensions",
    "I1">;
def TFL_ReduceAnyOp : TFL_ReduceOp<"reduce_any", "Disjunction over dimensions",
    "I1">;

class TFL_ArgExtremumOp<string mnemonic, string text, string table>
    : TFL_PureOp<mnemonic, text> {
  let arguments = (ins
      TFL_TensorOf<"F32 | I1 | I8 | I32 | UI8 | QI8 | QUI8">:$input,
      TFL_IndexTensor:$dim);
  let results = (outs TFL_IndexTensor:$output);
  let options = table;
}

def TFL_ArgMaxOp : TFL_ArgExtremumOp<"arg_max",
    "Index of the first maximum along a dimension", "ArgMaxOptions">;
def TFL_ArgMinOp : TFL_ArgExtremumOp<"arg_min",
    "Index of the first minimum along a dimension", "ArgMinOptions">;

def TFL_CumsumOp : TFL_PureOp<"cumsum", "Running sum along a dimension"> {
  let arguments = (ins TFL_TensorOf<"F32 | I32 | I64">:$input,
                       TFL_I32Tensor:$axis, TFL_FlagAttr:$exclusive,
                       TFL_FlagAttr:$reverse);
  let results = (outs TFL_TensorOf<"F32 | I32 | I64">:$output);
  let options = "CumsumOptions";
  let runtimeChecks = [TFL_Rank<1, 0>, TFL_ResultElements<0>];
}

class TFL_SegmentOp<string mnemonic, string text,
                    dag count = (ins TFL_I32Tensor:$num_segments)>
    : TFL_PureOp<mnemonic, text> {
  let arguments = !con((ins TFL_TensorOf<"F32 | I32">:$input,
                            TFL_I32Tensor:$segment_ids), count);
  let results = (outs TFL_TensorOf<"F32 | I32">:$output);
  let runtimeChecks = [TFL_ResultElements<0>];
}

def TFL_SegmentSumOp : TFL_SegmentOp<"segment_sum",
    "Sum of each run of rows with one id", (ins)>;
def TFL_UnsortedSegmentMaxOp : TFL_SegmentOp<"unsorted_segment_max",
    "Maximum of the slices with each id">;
def TFL_UnsortedSegmentMinOp : TFL_SegmentOp<"unsorted_segment_min",
    "Minimum of the slices with each id">;
def TFL_UnsortedSegmentProdOp : TFL_SegmentOp<"unsorted_segment_prod",
    "Product of the slices with each id">;
def TFL_UnsortedSegmentSumOp : TFL_SegmentOp<"unsorted_segment_sum",
    "Sum of the slices with each id">;

def TFL_ReduceWindowOp : TFL_PureOp<"reduce_window", "Reduces each window"> {
  let arguments = (ins
      TFL_AnyTensor:$input, TFL_AnyTensor:$init_value,
      TFL_IndexTensor:$window_shape, TFL_IndexTensor:$window_strides,
      TFL_IndexTensor:$window_dilations,
      TFL_StringEnumAttr<["ADD", "MUL", "MINIMUM", "MAXIMUM", "ALL",
                          "ANY"]>:$reduce_function);
  let results = (outs TFL_AnyTensor:$output);
  let options = "ReduceWindowOptions";
}

#endif // SLUICE_DIALECTS_TFL_IR_OPS_REDUCTION_TD
