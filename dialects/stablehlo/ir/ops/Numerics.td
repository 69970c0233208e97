//===- Numerics.td - Products, reductions and solvers ------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_NUMERICS_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_NUMERICS_TD

def StableHLO_ConvolutionOp : StableHLO_Op<"convolution",
    "Convolution"> {
  let description = [{
    The layouts name the batch `b`, the features `f`, the filter's input and
    output features `i` and `o`, and the spatial dimensions by number. The input
    is dilated by `lhs_dilate` and then padded with zeros. Groups split the
    input's features or its batch, and the filter's output features.

    ```mlir
    %x = stablehlo.constant dense<[[[1.0, 2.0, 4.0]]]> : tensor<1x1x3xf32>
    %w = stablehlo.constant dense<[[[-1.0, 1.0]]]> : tensor<1x1x2xf32>
    %r = stablehlo.convolution(%x, %w)
        dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {pad = [[1, 0]]}
        {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
        : (tensor<1x1x3xf32>, tensor<1x1x2xf32>) -> tensor<1x1x3xf32>
    // %r is [[[1.0, 1.0, 2.0]]] : tensor<1x1x3xf32>
    ```
  }];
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
  let description = [{
    As `convolution`, with the padding as an operand.

    ```mlir
    %x = stablehlo.constant dense<[[[1.0, 2.0, 4.0]]]> : tensor<1x1x3xf32>
    %w = stablehlo.constant dense<[[[-1.0, 1.0]]]> : tensor<1x1x2xf32>
    %pad = stablehlo.constant dense<[[1, 0]]> : tensor<1x2xi64>
    %r = "stablehlo.dynamic_conv"(%x, %w, %pad) {
      dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      batch_group_count = 1 : i64, feature_group_count = 1 : i64
    } : (tensor<1x1x3xf32>, tensor<1x1x2xf32>, tensor<1x2xi64>)
        -> tensor<1x1x3xf32>
    // %r is [[[1.0, 1.0, 2.0]]] : tensor<1x1x3xf32>
    ```
  }];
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
  let description = [{
    Sums over the last dimension of lhs and the first of rhs.

    ```mlir
    %x = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %y = stablehlo.constant dense<[10, 1]> : tensor<2xi32>
    %r = stablehlo.dot %x, %y
        : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2xi32>
    // %r is [12, 34] : tensor<2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      StableHLO_PrecisionConfigAttr:$precision_config);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$lhs `,` $rhs `` custom<Precision>($precision_config)";
}

def StableHLO_DotGeneralOp : StableHLO_Op<"dot_general",
    "Product over any dimensions"> {
  let description = [{
    The result has the batching dimensions, then the remaining ones of lhs, then
    those of rhs. Its elements may be wider than the operands'.

    ```mlir
    %x = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %r = stablehlo.dot_general %x, %x, batching_dims = [0] x [0],
        contracting_dims = [1] x [1]
        : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2xi32>
    // %r is [5, 25] : tensor<2xi32>
    ```
  }];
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
  let description = [{
    Letters name dimensions. Those that the result lacks are summed over.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %r = stablehlo.einsum %x, %x, config = "i,j->ij"
        : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
    // %r is [[1, 2], [2, 4]] : tensor<2x2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      StrAttr:$einsum_config);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$lhs `,` $rhs `,` `config` `=` $einsum_config";
}

def StableHLO_UnaryEinsumOp : StableHLO_Op<"unary_einsum",
    "Sum or transpose by an equation"> {
  let description = [{
    As `einsum`, for one operand.

    ```mlir
    %x = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %r = stablehlo.unary_einsum %x, config = "ij->j"
        : (tensor<2x2xi32>) -> tensor<2xi32>
    // %r is [4, 6] : tensor<2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, StrAttr:$einsum_config);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` `config` `=` $einsum_config";
}

def StableHLO_ReduceOp : StableHLO_Op<"reduce",
    "Reduces dimensions",
    !listconcat(HLO_WithRegions, [SameVariadicOperandSize])> {
  let description = [{
    The region takes one accumulator and then one element of each input. The
    order is open, so the region should be associative and the initial values
    neutral.

    ```mlir
    %x = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %r = stablehlo.reduce(%x init: %zero) applies stablehlo.add
        across dimensions = [1]
        : (tensor<2x2xi32>, tensor<i32>) -> tensor<2xi32>
    // %r is [3, 7] : tensor<2xi32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      Variadic<HLO_Tensor>:$init_values, DenseI64ArrayAttr:$dimensions);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_ReduceWindowOp : StableHLO_Op<"reduce_window",
    "Reduces each position of a window",
    !listconcat(HLO_WithRegions, [SameVariadicOperandSize])> {
  let description = [{
    As `reduce`, for each position of a window. Padding and base dilation insert
    the initial value.

    ```mlir
    %x = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %r = "stablehlo.reduce_window"(%x, %zero) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
    }) {window_dimensions = array<i64: 2>}
        : (tensor<4xi32>, tensor<i32>) -> tensor<3xi32>
    // %r is [3, 5, 7] : tensor<3xi32>
    ```
  }];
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
  let description = [{
    The gradient of pooling. In each window of the operand, `select` tells
    whether to keep its first argument over its second. `scatter` combines the
    window's source value into the place that is kept.

    ```mlir
    %x = stablehlo.constant dense<[1, 5, 2, 3]> : tensor<4xi32>
    %source = stablehlo.constant dense<[10, 20]> : tensor<2xi32>
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %r = "stablehlo.select_and_scatter"(%x, %source, %zero) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.compare GE, %a, %b
          : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %c : tensor<i1>
    }, {
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
    }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}
        : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<4xi32>
    // %r is [0, 10, 0, 20] : tensor<4xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$source,
      HLO_Tensor:$init_value, HLO_OptionalDims:$window_dimensions,
      HLO_OptionalDims:$window_strides, OptionalAttr<I64ElementsAttr>:$padding);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$select, SizedRegion<1>:$scatter);
}

def StableHLO_SortOp : StableHLO_Op<"sort",
    "Sorts tensors together along a dimension",
    HLO_WithRegions> {
  let description = [{
    The region takes two elements of each input in turn, and tells whether the
    first comes before the second.

    ```mlir
    %x = stablehlo.constant dense<[3, 1, 2]> : tensor<3xi32>
    %r = "stablehlo.sort"(%x) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.compare LT, %a, %b
          : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %c : tensor<i1>
    }) {dimension = 0 : i64} : (tensor<3xi32>) -> tensor<3xi32>
    // %r is [1, 2, 3] : tensor<3xi32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      DefaultValuedOptionalAttr<I64Attr, "-1">:$dimension, HLO_Flag:$is_stable);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$comparator);
}

def StableHLO_MapOp : StableHLO_Op<"map",
    "Applies a region to each element",
    HLO_WithRegions> {
  let description = [{
    The region takes one element of each input. `dimensions` lists them all, in
    order.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %r = "stablehlo.map"(%x, %x) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
    }) {dimensions = array<i64: 0>}
        : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    // %r is [2, 4] : tensor<2xi32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      DenseI64ArrayAttr:$dimensions);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$computation);
}

def StableHLO_BatchNormInferenceOp : StableHLO_Op<"batch_norm_inference",
    "Normalizes by given statistics"> {
  let description = [{
    `(x - mean) / sqrt(variance + epsilon) * scale + offset`, with one of each
    for each feature.

    ```mlir
    %x = stablehlo.constant dense<[[1.0], [5.0]]> : tensor<2x1xf32>
    %one = stablehlo.constant dense<[1.0]> : tensor<1xf32>
    %four = stablehlo.constant dense<[4.0]> : tensor<1xf32>
    %r = "stablehlo.batch_norm_inference"(%x, %one, %one, %one, %four)
        {epsilon = 0.0 : f32, feature_index = 1 : i64}
        : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>,
           tensor<1xf32>) -> tensor<2x1xf32>
    // %r is [[1.0], [3.0]] : tensor<2x1xf32>
    ```
  }];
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
  let description = [{
    As `batch_norm_inference`, with the mean and the variance over all other
    dimensions, which it also gives.

    ```mlir
    %x = stablehlo.constant dense<[[1.0], [5.0]]> : tensor<2x1xf32>
    %one = stablehlo.constant dense<[1.0]> : tensor<1xf32>
    %r:3 = "stablehlo.batch_norm_training"(%x, %one, %one)
        {epsilon = 0.001 : f32, feature_index = 1 : i64}
        : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
        -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
    ```
  }];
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
  let description = [{
    From the gradient of the output, those of the operand, the scale and the
    offset.

    ```mlir
    %x = stablehlo.constant dense<[[1.0], [5.0]]> : tensor<2x1xf32>
    %one = stablehlo.constant dense<[1.0]> : tensor<1xf32>
    %r:3 = "stablehlo.batch_norm_grad"(%x, %one, %one, %one, %x)
        {epsilon = 0.001 : f32, feature_index = 1 : i64}
        : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>,
           tensor<2x1xf32>)
        -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
    ```
  }];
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
  let description = [{
    The triangular factor of each positive definite matrix in the last two
    dimensions. Only that triangle of the operand is read.

    ```mlir
    %x = stablehlo.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
    %r = stablehlo.cholesky %x, lower = true : tensor<2x2xf32>
    // %r is [[2.0, 0.0], [1.0, 3.0]] : tensor<2x2xf32>
    ```
  }];
  let arguments = (ins HLO_FpOrComplexTensor:$a, HLO_Flag:$lower);
  let results = (outs HLO_FpOrComplexTensor:$result);
  let assemblyFormat = [{
    $a (`,` `lower` `=` $lower^)? attr-dict `:`
    custom<UnaryTypes>(type($a), type($result))
  }];
}

def StableHLO_TriangularSolveOp : StableHLO_Op<"triangular_solve",
    "Solves triangular systems"> {
  let description = [{
    Finds x in `a x = b`, or in `x a = b` unless `left_side`. `a` may be
    transposed first.

    ```mlir
    %a = stablehlo.constant dense<[[2.0, 0.0], [1.0, 1.0]]> : tensor<2x2xf32>
    %b = stablehlo.constant dense<[[4.0], [5.0]]> : tensor<2x1xf32>
    %r = "stablehlo.triangular_solve"(%a, %b) {
      left_side = true, lower = true, unit_diagonal = false,
      transpose_a = #stablehlo<transpose NO_TRANSPOSE>
    } : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
    // %r is [[2.0], [3.0]] : tensor<2x1xf32>
    ```
  }];
  let arguments = (ins HLO_FpOrComplexTensor:$a, HLO_FpOrComplexTensor:$b,
      BoolAttr:$left_side, BoolAttr:$lower, BoolAttr:$unit_diagonal,
      StableHLO_TransposeAttr:$transpose_a);
  let results = (outs HLO_FpOrComplexTensor:$result);
}

def StableHLO_FftOp : StableHLO_Op<"fft",
    "Fourier transform"> {
  let description = [{
    Transforms the last one to three dimensions. `RFFT` takes real numbers and
    keeps half of the last dimension, plus one; `IRFFT` undoes it. The inverses
    divide by the number of elements.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
    %r = stablehlo.fft %x, type = RFFT, length = [4]
        : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
    // %r is [(10.0, 0.0), (-2.0, 2.0), (-2.0, 0.0)] : tensor<3xcomplex<f32>>
    ```
  }];
  let arguments = (ins HLO_FpOrComplexTensor:$operand,
      StableHLO_FftTypeAttr:$fft_type, DenseI64ArrayAttr:$fft_length);
  let results = (outs HLO_FpOrComplexTensor:$result);
  let syntax = "$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length";
}

def StableHLO_RngOp : StableHLO_Op<"rng",
    "Random numbers from a hidden state",
    []> {
  let description = [{
    Uniform numbers lie in [a, b). Normal ones have the mean a and the deviation
    b.

    ```mlir
    %a = stablehlo.constant dense<0.0> : tensor<f32>
    %b = stablehlo.constant dense<1.0> : tensor<f32>
    %shape = stablehlo.constant dense<[3]> : tensor<1xi64>
    %r = stablehlo.rng %a, %b, %shape, distribution = UNIFORM
        : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<3xf32>
    ```
  }];
  let arguments = (ins 0DTensorOf<[I1, HLO_Int, AnyFloat]>:$a,
      0DTensorOf<[I1, HLO_Int, AnyFloat]>:$b, HLO_DimensionTensor:$shape,
      StableHLO_RngDistributionAttr:$rng_distribution);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution";
}

def StableHLO_RngBitGeneratorOp : StableHLO_Op<"rng_bit_generator",
    "Random bits from a given state"> {
  let description = [{
    Gives the next state too. The same state gives the same bits.

    ```mlir
    %state = stablehlo.constant dense<[1, 2]> : tensor<2xui64>
    %next, %r = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY
        : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    ```
  }];
  let arguments = (ins StableHLO_RngAlgorithmAttr:$rng_algorithm,
      HLO_Tensor:$initial_state);
  let results = (outs HLO_Tensor:$output_state, HLO_Tensor:$output);
  let syntax = "$initial_state `,` `algorithm` `=` $rng_algorithm";
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_NUMERICS_TD
