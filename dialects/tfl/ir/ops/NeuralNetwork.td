//===- NeuralNetwork.td - Layers of neural networks --------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPS_NEURALNETWORK_TD
#define SLUICE_DIALECTS_TFL_IR_OPS_NEURALNETWORK_TD

include "dialects/tfl/ir/TFLOpBase.td"

defvar activations = "F32 | QI8 | QUI8 | QI16";
defvar weights = "F32 | QI4 | QI8 | QUI8";
defvar biases = "F32 | I32 | I64 | QI32 | QI64";

//===----------------------------------------------------------------------===//
// Convolutions and products
//===----------------------------------------------------------------------===//

class TFL_ConvOp<string mnemonic, string text, dag extra = (ins)>
    : TFL_PureOp<mnemonic, text> {
  let arguments = !con((ins
      TFL_TensorOf<activations>:$input, TFL_TensorOf<weights>:$filter,
      TFL_OptionalOf<"Any">:$bias,
      I32Attr:$dilation_h_factor, I32Attr:$dilation_w_factor,
      TFL_ActivationAttr:$fused_activation_function, TFL_PaddingAttr:$padding,
      I32Attr:$stride_h, I32Attr:$stride_w), extra);
  let results = (outs TFL_TensorOf<activations>:$output);
  let runtimeChecks = [TFL_Rank<2, 1>];
}

def TFL_Conv2DOp : TFL_ConvOp<"conv_2d",
    "Convolution of an NHWC input with an OHWI filter"> {
  let options = "Conv2DOptions";
  let hasVerifier = 1;
}

def TFL_DepthwiseConv2DOp : TFL_ConvOp<"depthwise_conv_2d",
    "Convolution of each channel of an NHWC input with a 1HWO filter",
    (ins I32Attr:$depth_multiplier)> {
  let options = "DepthwiseConv2DOptions";
}

def TFL_TransposeConvOp : TFL_PureOp<"transpose_conv",
    "Transposed convolution of an NHWC input with an OHWI filter"> {
  let arguments = (ins
      TFL_I32Tensor:$output_shape, TFL_TensorOf<activations>:$weights,
      TFL_TensorOf<activations>:$input, TFL_OptionalOf<biases>:$bias,
      TFL_PaddingAttr:$padding, TFL_PositiveAttr:$stride_h,
      TFL_PositiveAttr:$stride_w,
      TFL_ActivationAttr:$fused_activation_function);
  let results = (outs TFL_TensorOf<activations>:$output);
  let options = "TransposeConvOptions";
  let runtimeChecks = [TFL_Rank<0, 1>, TFL_Rank<1, 4>, TFL_Rank<2, 4>,
                       TFL_ResultElements<2>];
  let hasVerifier = 1;
}

class TFL_Conv3DBase<string mnemonic, string text, dag tensors>
    : TFL_PureOp<mnemonic, text> {
  let arguments = !con(tensors, (ins TFL_OptionalOf<"F32">:$bias,
      I32Attr:$dilation_d_factor, I32Attr:$dilation_h_factor,
      I32Attr:$dilation_w_factor, TFL_ActivationAttr:$fused_activation_function,
      TFL_PaddingAttr:$padding, I32Attr:$stride_d, I32Attr:$stride_h,
      I32Attr:$stride_w));
  let results = (outs TFL_F32Tensor:$output);
  let options = "Conv3DOptions";
}

def TFL_Conv3DOp : TFL_Conv3DBase<"conv_3d",
    "Convolution of an NDHWC input with a DHWIO filter",
    (ins TFL_F32Tensor:$input, TFL_F32Tensor:$filter)> {
  let runtimeChecks = [TFL_Rank<0, 5>, TFL_Rank<1, 5>, TFL_SameDim<0, 4, 1, 3>,
                       TFL_SameDim<2, 0, 1, 4>];
}

def TFL_Conv3DTransposeOp : TFL_Conv3DBase<"conv_3d_transpose",
    "Transposed convolution of an NDHWC input with a DHWOI filter",
    (ins TFL_I32Tensor:$output_shape, TFL_F32Tensor:$filter,
         TFL_F32Tensor:$input)> {
  let runtimeChecks = [TFL_Rank<0, 1>, TFL_Rank<1, 5>, TFL_Rank<2, 5>,
                       TFL_SameDim<2, 4, 1, 4>, TFL_SameDim<3, 0, 1, 3>];
}

def TFL_FullyConnectedOp : TFL_PureOp<"fully_connected",
    "`input * transpose(filter) + bias`"> {
  let description = [{
    The input is read as rows of the filter's last dimension. The result is a
    matrix, unless `keep_num_dims` keeps the input's leading dimensions.
  }];
  let arguments = (ins
      TFL_TensorOf<activations # " | QUI16">:$input,
      TFL_TensorOf<weights # " | QI2 | QI16">:$filter,
      TFL_OptionalOf<biases>:$bias,
      TFL_ActivationAttr:$fused_activation_function,
      TFL_WeightsFormatAttr:$weights_format, BoolAttr:$keep_num_dims,
      OptionalAttr<BoolAttr>:$asymmetric_quantize_inputs);
  // Shuffled weights need a second result, as scratch space.
  let results = (outs TFL_AnyTensors:$output);
  let options = "FullyConnectedOptions";
  let hasVerifier = 1;
}

def TFL_BatchMatMulOp : TFL_PureOp<"batch_matmul",
    "Product of matrices, broadcast over the leading dimensions"> {
  defvar set = "F32 | I8 | QI8 | QI16";
  let arguments = (ins TFL_TensorOf<set>:$x, TFL_TensorOf<set>:$y,
                       TFL_FlagAttr:$adj_x, TFL_FlagAttr:$adj_y,
                       OptionalAttr<BoolAttr>:$asymmetric_quantize_inputs);
  let results = (outs TFL_TensorOf<"F32 | I32 | QI8 | QI16">:$output);
  let options = "BatchMatMulOptions";
  let runtimeChecks = [
    TFL_RankBetween<0, 2, 5>, TFL_RankBetween<1, 2, 5>,
    TFL_Check<"the result has the element type of x, or i32 for i8",
              "productResultType($_op)">,
    TFL_Check<"the result has the shape of the product", "productShape($_op)">];
}

//===----------------------------------------------------------------------===//
// Pooling and normalization
//===----------------------------------------------------------------------===//

class TFL_PoolOp<string mnemonic, string text, string set>
    : TFL_PureOp<mnemonic, text, [TFL_SameScales]> {
  let arguments = (ins TFL_TensorOf<set>:$input, I32Attr:$filter_height,
                       I32Attr:$filter_width, TFL_PaddingAttr:$padding,
                       I32Attr:$stride_h, I32Attr:$stride_w,
                       TFL_ActivationAttr:$fused_activation_function);
  let results = (outs TFL_TensorOf<set>:$output);
  let options = "Pool2DOptions";
  let runtimeChecks = [TFL_Rank<0, 4>, TFL_ResultElements<0>];
}

def TFL_AveragePool2DOp : TFL_PoolOp<"average_pool_2d",
    "Mean of each window, padding excluded", activations>;
def TFL_MaxPool2DOp : TFL_PoolOp<"max_pool_2d", "Maximum of each window",
    "F32 | Quantized">;
def TFL_L2Pool2DOp : TFL_PoolOp<"l2_pool_2d", "Root mean square of each window",
    "F32">;

class TFL_NormalizingOp<string mnemonic, string text, string set,
                        dag attributes = (ins)>
    : TFL_PureOp<mnemonic, text, [SameOperandsAndResultShape]> {
  let arguments = !con((ins TFL_TensorOf<set>:$input), attributes);
  let results = (outs TFL_TensorOf<set>:$output);
}

def TFL_SoftmaxOp : TFL_NormalizingOp<"softmax",
    "Softmax of `beta * input` along the last dimension", "F32 | Quantized",
    (ins F32Attr:$beta)> {
  let options = "SoftmaxOptions";
  let runtimeChecks = [TFL_MinRank<0, 1>];
}

def TFL_LogSoftmaxOp : TFL_NormalizingOp<"log_softmax",
    "Logarithm of the softmax along the last dimension",
    "F32 | QI8 | QUI8 | TFQuint8"> {
  let runtimeChecks = [TFL_ResultElements<0>];
}

def TFL_L2NormalizationOp : TFL_NormalizingOp<"l2_normalization",
    "Divides by the norm along the last dimension, or by 1e-6 if that is more",
    activations # " | I8 | QUI16",
    (ins TFL_ActivationAttr:$fused_activation_function)> {
  let options = "L2NormOptions";
  let runtimeChecks = [TFL_MaxRank<0, 4>];
}

def TFL_LocalResponseNormalizationOp : TFL_NormalizingOp<
    "local_response_normalization",
    "Divides by a power of the sum of squares of neighboring channels", "F32",
    (ins I32Attr:$radius, F32Attr:$bias, F32Attr:$alpha, F32Attr:$beta)> {
  let options = "LocalResponseNormalizationOptions";
  let runtimeChecks = [TFL_Rank<0, 4>];
}

//===----------------------------------------------------------------------===//
// Images and signals
//===----------------------------------------------------------------------===//

class TFL_ResizeOp<string mnemonic, string text, string table>
    : TFL_PureOp<mnemonic, text, [TFL_SameScales]> {
  let arguments = (ins TFL_TensorOf<"F32 | Quantized">:$input,
                       TFL_I32Tensor:$size, BoolAttr:$align_corners,
                       TFL_FlagAttr:$half_pixel_centers);
  let results = (outs TFL_TensorOf<"F32 | Quantized">:$output);
  let options = table;
  let runtimeChecks = [TFL_Rank<0, 4>, TFL_Rank<1, 1>, TFL_ResultElements<0>];
}

def TFL_ResizeBilinearOp : TFL_ResizeOp<"resize_bilinear",
    "Resizes NHWC images by interpolation", "ResizeBilinearOptions">;
def TFL_ResizeNearestNeighborOp : TFL_ResizeOp<"resize_nearest_neighbor",
    "Resizes NHWC images by repeating pixels", "ResizeNearestNeighborOptions">;

class TFL_SuppressionOp<string mnemonic, string text, dag extra = (ins)>
    : TFL_PureOp<mnemonic, text> {
  let arguments = !con((ins
      TFL_F32Tensor:$boxes, TFL_F32Tensor:$scores,
      TFL_I32Tensor:$max_output_size, TFL_F32Tensor:$iou_threshold,
      TFL_F32Tensor:$score_threshold), extra);
  let runtimeChecks = [TFL_Rank<0, 2>, TFL_Dim<0, 1, 4>, TFL_Rank<1, 1>] #
                      TFL_Ranks<!range(2, !add(5, !size(extra))), 0>.all;
}

def TFL_NonMaxSuppressionV4Op : TFL_SuppressionOp<"non_max_suppression_v4",
    "Picks the best boxes that overlap little; pads the indices with zeros"> {
  let results = (outs TFL_I32Tensor:$selected_indices,
                      TFL_I32Tensor:$valid_outputs);
}

def TFL_NonMaxSuppressionV5Op : TFL_SuppressionOp<"non_max_suppression_v5",
    "Like version 4, but overlap may lower a score instead",
    (ins TFL_F32Tensor:$soft_nms_sigma)> {
  let results = (outs TFL_I32Tensor:$selected_indices,
                      TFL_F32Tensor:$selected_scores,
                      TFL_I32Tensor:$valid_outputs);
}

def TFL_RFFT2dOp : TFL_PureOp<"rfft2d",
    "Fourier transform of real values over the last two dimensions"> {
  let arguments = (ins TFL_F32Tensor:$input, TFL_I32Tensor:$fft_length);
  let results = (outs TFL_TensorOf<"C64">:$output);
}

//===----------------------------------------------------------------------===//
// Text and embeddings
//===----------------------------------------------------------------------===//

def TFL_EmbeddingLookupOp : TFL_PureOp<"embedding_lookup",
    "The rows of `value` that `lookup` names"> {
  let arguments = (ins TFL_I32Tensor:$lookup,
      TFL_TensorOf<"F32 | I8 | UI8 | QI4 | QI8 | QUI8">:$value);
  let results = (outs TFL_TensorOf<"F32 | I8 | UI8 | QI8 | QUI8">:$output);
  let runtimeChecks = [TFL_Rank<0, 1>, TFL_MinRank<1, 2>];
}

def TFL_EmbeddingLookupSparseOp : TFL_PureOp<"embedding_lookup_sparse",
    "Combines weighted rows of `value`"> {
  let arguments = (ins TFL_I32Tensor:$ids, TFL_I32Tensor:$indices,
      TFL_I32Tensor:$dense_shape, TFL_F32Tensor:$weights, TFL_F32Tensor:$value,
      TFL_StringEnumAttr<["SUM", "MEAN", "SQRTN"]>:$combiner);
  let results = (outs TFL_F32Tensor:$output);
  let options = "EmbeddingLookupSparseOptions";
}

def TFL_ConcatEmbeddingsOp : TFL_PureOp<"concat_embeddings",
    "Joins the embeddings of several channels"> {
  let arguments = (ins TFL_AnyTensors:$inputs, I32Attr:$num_channels,
                       I64ArrayAttr:$num_columns_per_channel,
                       I64ArrayAttr:$embedding_dim_per_channel);
  let results = (outs TFL_AnyTensor:$output);
  let options = "ConcatEmbeddingsOptions";
}

def TFL_HashtableLookupOp : TFL_PureOp<"hashtable_lookup",
    "The rows of `values` whose sorted `keys` match, and which did"> {
  let arguments = (ins TFL_I32Tensor:$lookup, TFL_I32Tensor:$keys,
                       TFL_AnyTensor:$values);
  let results = (outs TFL_AnyTensor:$output, TFL_AnyTensor:$hits);
}

def TFL_LSHProjectionOp : TFL_PureOp<"lsh_projection",
    "Locality-sensitive hash of the input"> {
  let arguments = (ins TFL_F32Tensor:$hash, TFL_AnyTensor:$input,
      TFL_OptionalOf<"F32">:$weight,
      TFL_StringEnumAttr<["UNKNOWN", "SPARSE", "DENSE"]>:$projection_type);
  let results = (outs TFL_I32Tensor:$output);
  let options = "LSHProjectionOptions";
}

def TFL_SkipGramOp : TFL_PureOp<"skip_gram", "The skip-grams of a sentence"> {
  let arguments = (ins TFL_TensorOf<"String">:$input, I32Attr:$ngram_size,
                       I32Attr:$max_skip_size, BoolAttr:$include_all_ngrams);
  let results = (outs TFL_TensorOf<"String">:$output);
  let options = "SkipGramOptions";
}

#endif // SLUICE_DIALECTS_TFL_IR_OPS_NEURALNETWORK_TD
