//===- NeuralNet.td - Layers, images and quantization ------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_OPS_NEURALNET_TD
#define SLUICE_DIALECTS_TF_IR_OPS_NEURALNET_TD

include "dialects/tf/ir/TFBase.td"
include "dialects/tf/ir/generated/OpSignatures.td"

//===----------------------------------------------------------------------===//
// Convolution and pooling
//===----------------------------------------------------------------------===//

def TF_AvgPoolOp : TF_PureOp<"AvgPool", "Average of each 2-D window">;
def TF_AvgPool3DOp : TF_PureOp<"AvgPool3D", "Average of each 3-D window">;
def TF_AvgPoolGradOp : TF_PureOp<"AvgPoolGrad", "Gradient of AvgPool">;
def TF_Conv2DOp : TF_PureOp<"Conv2D", "2-D convolution", [TF_ChecksShapes]>;
def TF_Conv2DBackpropFilterOp
    : TF_PureOp<"Conv2DBackpropFilter", "Gradient of Conv2D for the filter">;
def TF_Conv2DBackpropInputOp : TF_PureOp<"Conv2DBackpropInput", "Transposed 2-D convolution">,
    TF_Verified;
def TF_Conv3DOp : TF_PureOp<"Conv3D", "3-D convolution", [TF_ChecksShapes]>;
def TF_Conv3DBackpropFilterV2Op
    : TF_PureOp<"Conv3DBackpropFilterV2", "Gradient of Conv3D for the filter">;
def TF_Conv3DBackpropInputV2Op : TF_PureOp<"Conv3DBackpropInputV2", "Transposed 3-D convolution">;
def TF_DepthwiseConv2dNativeOp
    : TF_PureOp<"DepthwiseConv2dNative", "2-D convolution of each channel by itself">;
def TF_DepthwiseConv2dNativeBackpropFilterOp : TF_PureOp<"DepthwiseConv2dNativeBackpropFilter",
    "Gradient of DepthwiseConv2dNative for its filter">;
def TF_DepthwiseConv2dNativeBackpropInputOp : TF_PureOp<"DepthwiseConv2dNativeBackpropInput",
    "Gradient of DepthwiseConv2dNative for its input">;
def TF_ExtractImagePatchesOp
    : TF_PureOp<"ExtractImagePatches", "Gathers each window into the channels">;
def TF_MaxPoolOp : TF_PureOp<"MaxPool", "Greatest element of each 2-D window">;
def TF_MaxPool3DOp : TF_PureOp<"MaxPool3D", "Greatest element of each 3-D window">;
def TF_MaxPoolGradOp : TF_PureOp<"MaxPoolGrad", "Gradient of MaxPool", [TF_ChecksOperands]>;
def TF_MaxPoolV2Op : TF_PureOp<"MaxPoolV2", "MaxPool with its window as operands">;
def TF__FusedConv2DOp : TF_PureOp<"_FusedConv2D", "Conv2D followed by a bias and an activation">;

//===----------------------------------------------------------------------===//
// Bias, normalization and loss
//===----------------------------------------------------------------------===//

def TF_BatchNormWithGlobalNormalizationOp
    : TF_PureOp<"BatchNormWithGlobalNormalization", "Normalizes by given statistics">;
def TF_BiasAddOp : TF_PureOp<"BiasAdd", "Adds a vector along the channels", [TF_ChecksOperands]>;
def TF_BiasAddGradOp : TF_PureOp<"BiasAddGrad", "Gradient of BiasAdd for the bias",
    [TF_ChecksOperands]>;
def TF_BiasAddV1Op : TF_PureOp<"BiasAddV1", "Adds a vector along the last axis">;
def TF_FusedBatchNormOp : TF_PureOp<"FusedBatchNorm", "Batch normalization of f32",
    [TF_ChecksOperands]>;
def TF_FusedBatchNormGradV3Op : TF_PureOp<"FusedBatchNormGradV3", "Gradient of FusedBatchNormV3">;
def TF_FusedBatchNormV2Op : TF_PureOp<"FusedBatchNormV2", "Batch normalization in mixed precision">;
def TF_FusedBatchNormV3Op : TF_PureOp<"FusedBatchNormV3", "Batch normalization of 4-D or 5-D data">;
def TF_LRNOp : TF_PureOp<"LRN", "Normalizes by neighboring channels">;
def TF_LogSoftmaxOp : TF_PureOp<"LogSoftmax", "Logarithm of Softmax", [TF_SameType]>;
def TF_SoftmaxOp : TF_PureOp<"Softmax", "Normalized exponentials along the last axis",
    [TF_SameType, TF_ChecksOperands]>;
def TF_SoftmaxCrossEntropyWithLogitsOp : TF_PureOp<"SoftmaxCrossEntropyWithLogits", "Loss and gradient for dense labels",
    [TF_ChecksOperands]>;
def TF_SparseSoftmaxCrossEntropyWithLogitsOp : TF_PureOp<"SparseSoftmaxCrossEntropyWithLogits", "Loss and gradient for class indices",
    [TF_ChecksOperands]>;
def TF__FusedBatchNormExOp
    : TF_PureOp<"_FusedBatchNormEx", "Batch normalization, a side input and an activation">;

//===----------------------------------------------------------------------===//
// Images
//===----------------------------------------------------------------------===//

def TF_NonMaxSuppressionV3Op
    : TF_PureOp<"NonMaxSuppressionV3", "Selects boxes that overlap little">;
def TF_NonMaxSuppressionV4Op
    : TF_PureOp<"NonMaxSuppressionV4", "NonMaxSuppressionV3 with optional padding">;
def TF_NonMaxSuppressionV5Op
    : TF_PureOp<"NonMaxSuppressionV5", "NonMaxSuppressionV4 with soft suppression">;
def TF_ResizeBilinearOp : TF_PureOp<"ResizeBilinear", "Resizes by linear interpolation">;
def TF_ResizeNearestNeighborOp : TF_PureOp<"ResizeNearestNeighbor", "Resizes by the nearest pixel">;

//===----------------------------------------------------------------------===//
// Quantization
//===----------------------------------------------------------------------===//

def TF_DequantizeOp : TF_PureOp<"Dequantize", "Quantized integers as floats">;
def TF_FakeQuantWithMinMaxArgsOp : TF_PureOp<"FakeQuantWithMinMaxArgs", "Rounds to a grid given by attributes",
    [TF_SameType]>, TF_Verified;
def TF_FakeQuantWithMinMaxVarsOp : TF_PureOp<"FakeQuantWithMinMaxVars", "Rounds to a grid given by operands">,
    TF_Verified;
def TF_FakeQuantWithMinMaxVarsPerChannelOp : TF_PureOp<"FakeQuantWithMinMaxVarsPerChannel", "Rounds to a grid for each channel">,
    TF_Verified;
def TF_QuantizeAndDequantizeV2Op
    : TF_PureOp<"QuantizeAndDequantizeV2", "Quantizes and dequantizes">;
def TF_QuantizeAndDequantizeV3Op
    : TF_PureOp<"QuantizeAndDequantizeV3", "The same, with the bit count as an operand">;
def TF_QuantizeAndDequantizeV4Op
    : TF_PureOp<"QuantizeAndDequantizeV4", "The same, with a clipping gradient">;
def TF_QuantizeV2Op : TF_PureOp<"QuantizeV2", "Floats as quantized integers">;
def TF_UniformDequantizeOp : TF_PureOp<"UniformDequantize", "Applies scales and zero points">,
    TF_Verified;
def TF_UniformQuantizeOp : TF_PureOp<"UniformQuantize", "Quantizes by scales and zero points">,
    TF_Verified;
def TF_UniformQuantizedAddOp : TF_PureOp<"UniformQuantizedAdd", "Sum of quantized tensors">,
    TF_Verified;
def TF_UniformQuantizedClipByValueOp : TF_PureOp<"UniformQuantizedClipByValue", "Clamps a quantized tensor">,
    TF_Verified;
def TF_UniformQuantizedConvolutionOp : TF_PureOp<"UniformQuantizedConvolution", "Convolution of quantized tensors">,
    TF_Verified;
def TF_UniformQuantizedConvolutionHybridOp : TF_PureOp<"UniformQuantizedConvolutionHybrid", "Convolution with a quantized filter">,
    TF_Verified;
def TF_UniformQuantizedDotOp : TF_PureOp<"UniformQuantizedDot", "Product of quantized matrices">,
    TF_Verified;
def TF_UniformQuantizedDotHybridOp : TF_PureOp<"UniformQuantizedDotHybrid", "Product with a quantized matrix">,
    TF_Verified;
def TF_UniformRequantizeOp : TF_PureOp<"UniformRequantize", "Changes scales and zero points">,
    TF_Verified;

#endif // SLUICE_DIALECTS_TF_IR_OPS_NEURALNET_TD
