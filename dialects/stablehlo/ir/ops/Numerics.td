//===- Numerics.td - Products, reductions and solvers ------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_NUMERICS_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_NUMERICS_TD

def StableHLO_ConvolutionOp : StableHLO_Op<"convolution",
    "Convolution"> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      HLO_OptionalDims:$window_strides, OptionalAttr<I64ElementsAttr>:$padding,
      HLO_OptionalDims:$lhs_dilation, HLO_OptionalDims:$rhs_dilation,
      OptionalAttr<DenseBoolArrayAttr>:$window_reversal,
      StableHLO_ConvDimensionNumbers:$dimension_numbers,
      HLO_Count:$feature_group_count, HLO_Count:$batch_group_count,
      StableHLO_PrecisionConfigAttr:$precision_config);
  let results = (outs HLO_Tensor:$result);
  let syntax = [{
    `(` operands `)` `dim_numbers` `=` custom<Layouts>($dimension_numbers) `,`
    `window` `=` `{` custom<Window>($window_strides, $padding, $lhs_dilation,
                                    $rhs_dilation, $window_reversal) `}`
  }];
}

def StableHLO_DynamicConvOp : StableHLO_Op<"dynamic_conv",
    "A convolution with computed padding"> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      2DTensorOf<[HLO_Int]>:$padding, HLO_OptionalDims:$window_strides,
      HLO_OptionalDims:$lhs_dilation, HLO_OptionalDims:$rhs_dilation,
      OptionalAttr<DenseBoolArrayAttr>:$window_reversal,
      StableHLO_ConvDimensionNumbers:$dimension_numbers,
      HLO_Count:$feature_group_count, HLO_Count:$batch_group_count,
      StableHLO_PrecisionConfigAttr:$precision_config);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_DotOp : StableHLO_Op<"dot",
    "Product of vectors or matrices"> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      StableHLO_PrecisionConfigAttr:$precision_config);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$lhs `,` $rhs `` custom<Precision>($precision_config)";
}

def StableHLO_DotGeneralOp : StableHLO_Op<"dot_general",
    "Product over any dimensions"> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      StableHLO_DotDimensionNumbers:$dot_dimension_numbers,
      StableHLO_PrecisionConfigAttr:$precision_config,
      OptionalAttr<StableHLO_DotAlgorithm>:$algorithm);
  let results = (outs HLO_Tensor:$result);
  let syntax = [{
    $lhs `,` $rhs `,` custom<DotDimensions>($dot_dimension_numbers) ``
    custom<PrecisionAndAlgorithm>($precision_config, $algorithm)
  }];
}

def StableHLO_EinsumOp : StableHLO_Op<"einsum",
    "Product by an equation"> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      StrAttr:$einsum_config);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$lhs `,` $rhs `,` `config` `=` $einsum_config";
}

def StableHLO_UnaryEinsumOp : StableHLO_Op<"unary_einsum",
    "Sum or transpose by an equation"> {
  let arguments = (ins HLO_Tensor:$operand, StrAttr:$einsum_config);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` `config` `=` $einsum_config";
}

def StableHLO_ReduceOp : StableHLO_Op<"reduce",
    "Reduces dimensions",
    !listconcat(HLO_WithRegions, [SameVariadicOperandSize])> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      Variadic<HLO_Tensor>:$init_values, DenseI64ArrayAttr:$dimensions);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_ReduceWindowOp : StableHLO_Op<"reduce_window",
    "Reduces each position of a window",
    !listconcat(HLO_WithRegions, [SameVariadicOperandSize])> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      Variadic<HLO_Tensor>:$init_values, DenseI64ArrayAttr:$window_dimensions,
      HLO_OptionalDims:$window_strides, HLO_OptionalDims:$base_dilations,
      HLO_OptionalDims:$window_dilations,
      OptionalAttr<I64ElementsAttr>:$padding);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$body);
}

def StableHLO_SelectAndScatterOp : StableHLO_Op<"select_and_scatter",
    "Sends each source value to one place of its window",
    HLO_WithRegions> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$source,
      HLO_Tensor:$init_value, HLO_OptionalDims:$window_dimensions,
      HLO_OptionalDims:$window_strides, OptionalAttr<I64ElementsAttr>:$padding);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$select, SizedRegion<1>:$scatter);
}

def StableHLO_SortOp : StableHLO_Op<"sort",
    "Sorts tensors together along a dimension",
    HLO_WithRegions> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      DefaultValuedOptionalAttr<I64Attr, "-1">:$dimension, HLO_Flag:$is_stable);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$comparator);
}

def StableHLO_MapOp : StableHLO_Op<"map",
    "Applies a region to each element",
    HLO_WithRegions> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      DenseI64ArrayAttr:$dimensions);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$computation);
}

def StableHLO_BatchNormInferenceOp : StableHLO_Op<"batch_norm_inference",
    "Normalizes by given statistics"> {
  let arguments = (ins HLO_FpTensor:$operand,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$scale,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$offset,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$mean,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$variance, F32Attr:$epsilon,
      HLO_Dimension:$feature_index);
  let results = (outs HLO_FpTensor:$result);
}

def StableHLO_BatchNormTrainingOp : StableHLO_Op<"batch_norm_training",
    "Normalizes by the statistics of the batch"> {
  let arguments = (ins HLO_FpTensor:$operand,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$scale,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$offset, F32Attr:$epsilon,
      HLO_Dimension:$feature_index);
  let results = (outs HLO_FpTensor:$output,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$batch_mean,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$batch_var);
}

def StableHLO_BatchNormGradOp : StableHLO_Op<"batch_norm_grad",
    "The gradients of batch_norm_training"> {
  let arguments = (ins HLO_FpTensor:$operand,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$scale,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$mean,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$variance,
      HLO_FpTensor:$grad_output, F32Attr:$epsilon,
      HLO_Dimension:$feature_index);
  let results = (outs HLO_FpTensor:$grad_operand,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$grad_scale,
      1DTensorOf<[AnyFloat, HLO_Quantized]>:$grad_offset);
}

def StableHLO_CholeskyOp : StableHLO_Op<"cholesky",
    "Cholesky decomposition"> {
  let arguments = (ins HLO_FpOrComplexTensor:$a, HLO_Flag:$lower);
  let results = (outs HLO_FpOrComplexTensor:$result);
  let assemblyFormat = [{
    $a (`,` `lower` `=` $lower^)? attr-dict `:`
    custom<UnaryTypes>(type($a), type($result))
  }];
}

def StableHLO_TriangularSolveOp : StableHLO_Op<"triangular_solve",
    "Solves triangular systems"> {
  let arguments = (ins HLO_FpOrComplexTensor:$a, HLO_FpOrComplexTensor:$b,
      BoolAttr:$left_side, BoolAttr:$lower, BoolAttr:$unit_diagonal,
      StableHLO_TransposeAttr:$transpose_a);
  let results = (outs HLO_FpOrComplexTensor:$result);
}

def StableHLO_FftOp : StableHLO_Op<"fft",
    "Fourier transform"> {
  let arguments = (ins HLO_FpOrComplexTensor:$operand,
      StableHLO_FftTypeAttr:$fft_type, DenseI64ArrayAttr:$fft_length);
  let results = (outs HLO_FpOrComplexTensor:$result);
  let syntax = "$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length";
}

def StableHLO_RngOp : StableHLO_Op<"rng",
    "Random numbers from a hidden state",
    []> {
  let arguments = (ins 0DTensorOf<[I1, HLO_Int, AnyFloat]>:$a,
      0DTensorOf<[I1, HLO_Int, AnyFloat]>:$b, HLO_DimensionTensor:$shape,
      StableHLO_RngDistributionAttr:$rng_distribution);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution";
}

def StableHLO_RngBitGeneratorOp : StableHLO_Op<"rng_bit_generator",
    "Random bits from a given state"> {
  let arguments = (ins StableHLO_RngAlgorithmAttr:$rng_algorithm,
      HLO_Tensor:$initial_state);
  let results = (outs HLO_Tensor:$output_state, HLO_Tensor:$output);
  let syntax = "$initial_state `,` `algorithm` `=` $rng_algorithm";
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_NUMERICS_TD
