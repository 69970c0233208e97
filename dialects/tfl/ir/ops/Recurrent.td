//===- Recurrent.td - Fused recurrent layers ---------------*- tablegen -*-===//
//
// These ops keep their state in operands that the runtime updates in place, so
// none of them is pure.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPS_RECURRENT_TD
#define SLUICE_DIALECTS_TFL_IR_OPS_RECURRENT_TD

include "dialects/tfl/ir/TFLOpBase.td"

def TFL_Weights : TFL_TensorOf<"F32 | QI8 | QUI8">;
def TFL_OptionalWeights : TFL_OptionalOf<"F32 | QI8 | QUI8 | QI16">;
def TFL_Bias : TFL_TensorOf<"F32 | QI32">;
def TFL_OptionalBias : TFL_OptionalOf<"F32 | QI32">;
def TFL_State : TFL_TensorOf<"F32 | QI8 | QI16">;

// The 17 weights and biases of one LSTM cell.
class TFL_CellWeights<string prefix = ""> {
  defvar gates = ["input", "forget", "cell", "output"];
  defvar gateWeights = [TFL_OptionalWeights, TFL_Weights, TFL_Weights,
                        TFL_Weights];
  dag all = !con(
      !dag(ins, gateWeights,
           !foreach(g, gates, prefix # "input_to_" # g # "_weights")),
      !dag(ins, gateWeights,
           !foreach(g, gates, prefix # "recurrent_to_" # g # "_weights")),
      !dag(ins, !listsplat(TFL_OptionalWeights, 3),
           !foreach(g, ["input", "forget", "output"],
                    prefix # "cell_to_" # g # "_weights")),
      !dag(ins, [TFL_OptionalBias, TFL_Bias, TFL_Bias, TFL_Bias,
                 TFL_OptionalWeights, TFL_OptionalBias],
           !foreach(name, ["input_gate_bias", "forget_gate_bias", "cell_bias",
                           "output_gate_bias", "projection_weights",
                           "projection_bias"], prefix # name)));
}

class TFL_LSTMBase<string mnemonic, string text, dag attributes>
    : TFL_BuiltinOp<mnemonic, text, [TFL_Check<
        "the input gate, the peepholes and the projection are each whole or " #
        "absent", "lstmOptionalParts($_op)">]> {
  let arguments = !con((ins TFL_State:$input), TFL_CellWeights<>.all, (ins
      TFL_State:$input_activation_state, TFL_State:$input_cell_state,
      TFL_OptionalWeights:$input_layer_norm_coefficients,
      TFL_OptionalWeights:$forget_layer_norm_coefficients,
      TFL_OptionalWeights:$cell_layer_norm_coefficients,
      TFL_OptionalWeights:$output_layer_norm_coefficients,
      TFL_ActivationAttr:$fused_activation_function, TFL_ClipAttr:$cell_clip,
      TFL_ClipAttr:$proj_clip), attributes, (ins
      OptionalAttr<BoolAttr>:$asymmetric_quantize_inputs,
      // The quantization of the values inside the cell.
      OptionalAttr<TypeAttr>:$input_to_input_intermediate,
      OptionalAttr<TypeAttr>:$input_to_forget_intermediate,
      OptionalAttr<TypeAttr>:$input_to_cell_intermediate,
      OptionalAttr<TypeAttr>:$input_to_output_intermediate,
      OptionalAttr<TypeAttr>:$effective_hidden_scale_intermediate));
  let results = (outs TFL_AnyTensor:$output);
  let stateOperands = [18, 19];
}

def TFL_LSTMOp : TFL_LSTMBase<"lstm", "One step of an LSTM",
    (ins DefaultValuedOptionalAttr<TFL_LSTMKernelTypeAttr,
                                   "LSTMKernelType::FULL">:$kernel_type)> {
  let regions = (region AnyRegion:$internal);
  let options = "LSTMOptions";
  let runtimeChecks = TFL_Ranks<[2, 3, 5, 6, 7, 16], 2>.all #
                      TFL_Ranks<[9, 10, 11, 13, 14, 15, 17], 1>.all;
  let hasVerifier = 1;
}

def TFL_UnidirectionalSequenceLSTMOp : TFL_LSTMBase<
    "unidirectional_sequence_lstm", "An LSTM over a whole sequence",
    (ins BoolAttr:$time_major,
         OptionalAttr<BoolAttr>:$diagonal_recurrent_tensors)> {
  let options = "UnidirectionalSequenceLSTMOptions";
  let runtimeChecks = [TFL_MinRank<0, 2>] #
                      TFL_Ranks<[1, 2, 3, 4, 16], 2>.all #
                      TFL_Ranks<[9, 10, 11, 12, 13, 14, 15, 17], 1>.all;
}

def TFL_BasicLSTMOp : TFL_PureOp<"basic_lstm",
    "One step of an LSTM whose gates share one weight matrix"> {
  let arguments = (ins
      TFL_TensorOf<"F32 | QUI8">:$data_input,
      TFL_TensorOf<"F32 | QUI8">:$prev_activ_input,
      TFL_TensorOf<"F32 | QUI8">:$weights_input, TFL_Bias:$biases_input,
      TFL_TensorOf<"F32 | QI16">:$prev_state_input,
      DefaultValuedStrAttr<TFL_ActivationAttr,
                           "TANH">:$fused_activation_function,
      TFL_ClipAttr:$cell_clip, TFL_ClipAttr:$proj_clip,
      DefaultValuedAttr<TFL_LSTMKernelTypeAttr,
                        "LSTMKernelType::BASIC">:$kernel_type);
  let results = (outs TFL_AnyTensor:$activ_output, TFL_AnyTensor:$state_output,
                      TFL_AnyTensor:$concat_temp, TFL_AnyTensor:$activ_temp);
  let builtin = "LSTM";
  let options = "LSTMOptions";
}

def TFL_BidirectionalSequenceLSTMOp : TFL_BuiltinOp<
    "bidirectional_sequence_lstm", "Two LSTMs, one over the reversed sequence"> {
  let arguments = !con((ins TFL_TensorOf<"F32 | I8">:$input),
      TFL_CellWeights<"fw_">.all, TFL_CellWeights<"bw_">.all, (ins
      TFL_State:$fw_input_activation_state, TFL_State:$fw_input_cell_state,
      TFL_State:$bw_input_activation_state, TFL_State:$bw_input_cell_state,
      TFL_OptionalWeights:$aux_input),
      !dag(ins, !listsplat(TFL_OptionalWeights, 8), !listflatten(
          !foreach(way, ["fw", "bw"],
              !foreach(gate, ["input", "forget", "cell", "output"],
                       way # "_aux_input_to_" # gate # "_weights")))), (ins
      TFL_ActivationAttr:$fused_activation_function, TFL_ClipAttr:$cell_clip,
      TFL_ClipAttr:$proj_clip, BoolAttr:$merge_outputs, BoolAttr:$time_major,
      OptionalAttr<BoolAttr>:$asymmetric_quantize_inputs));
  // One result if the outputs are merged, else two.
  let results = (outs TFL_AnyTensors:$outputs);
  let options = "BidirectionalSequenceLSTMOptions";
  let stateOperands = [35, 36, 37, 38];
}

class TFL_RNNBase<string mnemonic, string text, dag attributes = (ins)>
    : TFL_BuiltinOp<mnemonic, text> {
  let arguments = !con((ins
      TFL_F32Tensor:$input, TFL_Weights:$input_to_input_weights,
      TFL_Weights:$recurrent_to_input_weights, TFL_F32Tensor:$input_gate_bias,
      TFL_State:$hidden_state), attributes, (ins
      TFL_ActivationAttr:$fused_activation_function,
      OptionalAttr<BoolAttr>:$asymmetric_quantize_inputs));
  let results = (outs TFL_F32Tensor:$output);
  let stateOperands = [4];
  let runtimeChecks = [TFL_Rank<4, 2>];
}

def TFL_RNNOp : TFL_RNNBase<"rnn", "One step of a plain recurrent layer"> {
  let options = "RNNOptions";
}

def TFL_UnidirectionalSequenceRNNOp : TFL_RNNBase<"unidirectional_sequence_rnn",
    "A plain recurrent layer over a whole sequence",
    (ins BoolAttr:$time_major)> {
  let options = "SequenceRNNOptions";
}

def TFL_BidirectionalSequenceRNNOp : TFL_BuiltinOp<"bidirectional_sequence_rnn",
    "Two plain recurrent layers, one over the reversed sequence"> {
  let arguments = (ins
      TFL_F32Tensor:$input, TFL_Weights:$fw_weights,
      TFL_Weights:$fw_recurrent_weights, TFL_F32Tensor:$fw_bias,
      TFL_State:$fw_hidden_state, TFL_Weights:$bw_weights,
      TFL_Weights:$bw_recurrent_weights, TFL_F32Tensor:$bw_bias,
      TFL_State:$bw_hidden_state, TFL_OptionalWeights:$aux_input,
      TFL_OptionalWeights:$fw_aux_weights, TFL_OptionalWeights:$bw_aux_weights,
      BoolAttr:$time_major, TFL_ActivationAttr:$fused_activation_function,
      BoolAttr:$merge_outputs,
      OptionalAttr<BoolAttr>:$asymmetric_quantize_inputs);
  let results = (outs TFL_AnyTensors:$outputs);
  let options = "BidirectionalSequenceRNNOptions";
  let stateOperands = [4, 8];
}

def TFL_SVDFOp : TFL_BuiltinOp<"svdf",
    "A low-rank filter over features, then over time"> {
  let arguments = (ins
      TFL_TensorOf<"F32 | QI8">:$input, TFL_Weights:$feature_weights,
      TFL_TensorOf<"F32 | QI8 | QUI8 | QI16">:$time_weights,
      TFL_OptionalBias:$input_gate_bias, TFL_State:$activation_state,
      TFL_PositiveAttr:$rank, TFL_ActivationAttr:$fused_activation_function,
      OptionalAttr<BoolAttr>:$asymmetric_quantize_inputs);
  let results = (outs TFL_TensorOf<"F32 | QI8">:$output);
  let options = "SVDFOptions";
  let stateOperands = [4];
}

#endif // SLUICE_DIALECTS_TFL_IR_OPS_RECURRENT_TD
