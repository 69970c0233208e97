//===- Movement.td - Ops that make and rearrange data ------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_MOVEMENT_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_MOVEMENT_TD

def StableHLO_ConstantOp : StableHLO_Op<"constant",
    "A constant",
    [Pure, ConstantLike,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let description = [{
    The value is `dense` or, for large weights, `dense_resource`.

    ```mlir
    %r = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    ```
  }];
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_Tensor:$output);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let builders = [OpBuilder<(ins "Attribute":$value), [{
    auto elements = cast<ElementsAttr>(value);
    build($_builder, $_state, elements.getType(), elements);
  }]>];
}

def StableHLO_IotaOp : StableHLO_Op<"iota",
    "Counts along a dimension"> {
  let description = [{
    Each element is its own index along one dimension.

    ```mlir
    %r = stablehlo.iota dim = 1 : tensor<2x3xi32>
    // %r is [[0, 1, 2], [0, 1, 2]] : tensor<2x3xi32>
    ```
  }];
  let arguments = (ins HLO_Dimension:$iota_dimension);
  let results = (outs HLO_NumberTensor:$output);
  let assemblyFormat = [{
    `dim` `=` $iota_dimension attr-dict `:` type($output)
  }];
}

def StableHLO_DynamicIotaOp : StableHLO_Op<"dynamic_iota",
    "An iota of a computed shape"> {
  let description = [{
    As `iota`, with the result's shape as an operand.

    ```mlir
    %shape = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
    %r = stablehlo.dynamic_iota %shape, dim = 0
        : (tensor<2xi64>) -> tensor<2x3xi32>
    // %r is [[0, 0, 0], [1, 1, 1]] : tensor<2x3xi32>
    ```
  }];
  let arguments = (ins HLO_DimensionTensor:$output_shape,
      HLO_Dimension:$iota_dimension);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$output_shape `,` `dim` `=` $iota_dimension";
}

def StableHLO_BitcastConvertOp : StableHLO_Op<"bitcast_convert",
    "Reads the bits as another type"> {
  let description = [{
    A narrower type adds a last dimension for the parts of each element, and a
    wider one consumes it.

    ```mlir
    %x = stablehlo.constant dense<[0.0, 1.0]> : tensor<2xf32>
    %r = stablehlo.bitcast_convert %x : (tensor<2xf32>) -> tensor<2xi32>
    // %r is [0, 1065353216] : tensor<2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_BroadcastOp : StableHLO_Op<"broadcast",
    "Adds leading dimensions"> {
  let description = [{
    Repeats the whole operand.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %r = stablehlo.broadcast %x, sizes = [2]
        : (tensor<2xi32>) -> tensor<2x2xi32>
    // %r is [[1, 2], [1, 2]] : tensor<2x2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$broadcast_sizes);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` `sizes` `=` $broadcast_sizes";
}

def StableHLO_BroadcastInDimOp : StableHLO_Op<"broadcast_in_dim",
    "Repeats along new dimensions and those of size 1"> {
  let description = [{
    Dimension i of the operand becomes `dims[i]` of the result, and has that
    size or 1.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %r = stablehlo.broadcast_in_dim %x, dims = [0]
        : (tensor<2xi32>) -> tensor<2x3xi32>
    // %r is [[1, 1, 1], [2, 2, 2]] : tensor<2x3xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand,
      DenseI64ArrayAttr:$broadcast_dimensions);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` `dims` `=` $broadcast_dimensions";
}

def StableHLO_DynamicBroadcastInDimOp : StableHLO_Op<"dynamic_broadcast_in_dim",
    "Broadcasts to a computed shape"> {
  let description = [{
    As `broadcast_in_dim`, with the result's shape as an operand. Attributes may
    tell which dimensions are sure to be repeated, or sure not to be.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %shape = stablehlo.constant dense<[2, 2]> : tensor<2xi64>
    %r = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [1]
        : (tensor<2xi32>, tensor<2xi64>) -> tensor<2x2xi32>
    // %r is [[1, 2], [1, 2]] : tensor<2x2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand,
      HLO_DimensionTensor:$output_dimensions,
      DenseI64ArrayAttr:$broadcast_dimensions,
      HLO_OptionalDims:$known_expanding_dimensions,
      HLO_OptionalDims:$known_nonexpanding_dimensions);
  let results = (outs HLO_Tensor:$result);
  let syntax = [{
    $operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions
  }];
  let builders = [OpBuilder<(ins "Type":$type, "Value":$operand, "Value":$shape,
                                 "ArrayRef<int64_t>":$dimensions), [{
    build($_builder, $_state, type, operand, shape, dimensions, {}, {});
  }]>];
}

def StableHLO_ConcatenateOp : StableHLO_Op<"concatenate",
    "Joins along a dimension"> {
  let description = [{
    The inputs have the same size in every other dimension.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %y = stablehlo.constant dense<[3]> : tensor<1xi32>
    %r = stablehlo.concatenate %x, %y, dim = 0
        : (tensor<2xi32>, tensor<1xi32>) -> tensor<3xi32>
    // %r is [1, 2, 3] : tensor<3xi32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, HLO_Dimension:$dimension);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    custom<LeadingOperands>($inputs) `dim` `=` $dimension
    attr-dict `:` functional-type(operands, results)
  }];
}

def StableHLO_ReshapeOp : StableHLO_Op<"reshape",
    "Changes the shape"> {
  let description = [{
    The elements keep their row-major order.

    ```mlir
    %x = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %r = stablehlo.reshape %x : (tensor<4xi32>) -> tensor<2x2xi32>
    // %r is [[1, 2], [3, 4]] : tensor<2x2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_DynamicReshapeOp : StableHLO_Op<"dynamic_reshape",
    "Reshapes to a computed shape"> {
  let description = [{
    As `reshape`, with the result's shape as an operand.

    ```mlir
    %x = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %shape = stablehlo.constant dense<[2, 2]> : tensor<2xi64>
    %r = stablehlo.dynamic_reshape %x, %shape
        : (tensor<4xi32>, tensor<2xi64>) -> tensor<2x2xi32>
    // %r is [[1, 2], [3, 4]] : tensor<2x2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_DimensionTensor:$output_shape);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_TransposeOp : StableHLO_Op<"transpose",
    "Permutes the dimensions"> {
  let description = [{
    Dimension i of the result is `dims[i]` of the operand.

    ```mlir
    %x = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
    %r = stablehlo.transpose %x, dims = [1, 0]
        : (tensor<2x3xi32>) -> tensor<3x2xi32>
    // %r is [[1, 4], [2, 5], [3, 6]] : tensor<3x2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$permutation);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` `dims` `=` $permutation";
}

def StableHLO_ReverseOp : StableHLO_Op<"reverse",
    "Reverses dimensions"> {
  let description = [{
    The last index of each listed dimension comes first.

    ```mlir
    %x = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %r = stablehlo.reverse %x, dims = [1] : tensor<2x2xi32>
    // %r is [[2, 1], [4, 3]] : tensor<2x2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$dimensions);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    $operand `,` `dims` `=` $dimensions attr-dict `:`
    custom<UnaryTypes>(type($operand), type($result))
  }];
}

def StableHLO_SliceOp : StableHLO_Op<"slice",
    "A strided part"> {
  let description = [{
    Each range is `start:limit:stride`, excludes its limit, and lies within the
    operand.

    ```mlir
    %x = stablehlo.constant dense<[0, 1, 2, 3, 4]> : tensor<5xi32>
    %r = stablehlo.slice %x [1:5:2] : (tensor<5xi32>) -> tensor<2xi32>
    // %r is [1, 3] : tensor<2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$start_indices,
      DenseI64ArrayAttr:$limit_indices, DenseI64ArrayAttr:$strides);
  let results = (outs HLO_Tensor:$result);
  let syntax = [{
    $operand custom<Ranges>($start_indices, $limit_indices, $strides)
  }];
}

def StableHLO_DynamicSliceOp : StableHLO_Op<"dynamic_slice",
    "A part at a computed place, which is clamped"> {
  let description = [{
    The start moves as far as it must for the slice to fit.

    ```mlir
    %x = stablehlo.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
    %at = stablehlo.constant dense<3> : tensor<i32>
    %r = stablehlo.dynamic_slice %x, %at, sizes = [2]
        : (tensor<4xi32>, tensor<i32>) -> tensor<2xi32>
    // %r is [2, 3] : tensor<2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand,
      Variadic<HLO_ScalarIntTensor>:$start_indices,
      DenseI64ArrayAttr:$slice_sizes);
  let results = (outs HLO_Tensor:$result);
  let syntax = [{
    $operand `,` custom<LeadingOperands>($start_indices)
    `sizes` `=` $slice_sizes
  }];
}

def StableHLO_RealDynamicSliceOp : StableHLO_Op<"real_dynamic_slice",
    "A slice with computed bounds"> {
  let description = [{
    As `slice`, with the starts, limits and strides as operands.

    ```mlir
    %x = stablehlo.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
    %one = stablehlo.constant dense<[1]> : tensor<1xi64>
    %end = stablehlo.constant dense<[3]> : tensor<1xi64>
    %r = stablehlo.real_dynamic_slice %x, %one, %end, %one
        : (tensor<4xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>)
        -> tensor<2xi32>
    // %r is [1, 2] : tensor<2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_DimensionTensor:$start_indices,
      HLO_DimensionTensor:$limit_indices, HLO_DimensionTensor:$strides);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_DynamicUpdateSliceOp : StableHLO_Op<"dynamic_update_slice",
    "Replaces a part at a computed place, which is clamped"> {
  let description = [{
    The start moves as far as it must for the update to fit.

    ```mlir
    %x = stablehlo.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
    %new = stablehlo.constant dense<[8, 9]> : tensor<2xi32>
    %at = stablehlo.constant dense<1> : tensor<i32>
    %r = stablehlo.dynamic_update_slice %x, %new, %at
        : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<4xi32>
    // %r is [0, 8, 9, 3] : tensor<4xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$update,
      Variadic<HLO_ScalarIntTensor>:$start_indices);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_PadOp : StableHLO_Op<"pad",
    "Pads around and between the elements"> {
  let description = [{
    The interior padding goes between elements. Negative padding of an edge then
    cuts it.

    ```mlir
    %x = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %r = stablehlo.pad %x, %zero, low = [1], high = [-1], interior = [1]
        : (tensor<3xi32>, tensor<i32>) -> tensor<5xi32>
    // %r is [0, 1, 0, 2, 0] : tensor<5xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value,
      DenseI64ArrayAttr:$edge_padding_low, DenseI64ArrayAttr:$edge_padding_high,
      DenseI64ArrayAttr:$interior_padding);
  let results = (outs HLO_Tensor:$result);
  let syntax = [{
    $operand `,` $padding_value `,` `low` `=` $edge_padding_low `,`
    `high` `=` $edge_padding_high `,` `interior` `=` $interior_padding
  }];
}

def StableHLO_DynamicPadOp : StableHLO_Op<"dynamic_pad",
    "Pads by computed amounts"> {
  let description = [{
    As `pad`, with the low, high and interior amounts as operands.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %one = stablehlo.constant dense<[1]> : tensor<1xi64>
    %r = stablehlo.dynamic_pad %x, %zero, %one, %one, %one
        : (tensor<2xi32>, tensor<i32>, tensor<1xi64>, tensor<1xi64>,
           tensor<1xi64>) -> tensor<5xi32>
    // %r is [0, 1, 0, 2, 0] : tensor<5xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value,
      HLO_DimensionTensor:$edge_padding_low,
      HLO_DimensionTensor:$edge_padding_high,
      HLO_DimensionTensor:$interior_padding);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_GatherOp : StableHLO_Op<"gather",
    "Collects slices at computed places, which are clamped"> {
  let description = [{
    Each vector of indices along `index_vector_dim` is the start of a slice, in
    the dimensions `start_index_map`. Collapsed and batching dimensions have a
    slice size of 1 and are dropped; the others become `offset_dims` of the
    result. A batching dimension of the operand goes in step with one of the
    indices.

    ```mlir
    %x = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %at = stablehlo.constant dense<[1, 0, 7]> : tensor<3xi32>
    %r = "stablehlo.gather"(%x, %at) {
      dimension_numbers = #stablehlo.gather<offset_dims = [1],
        collapsed_slice_dims = [0], start_index_map = [0],
        index_vector_dim = 1>,
      slice_sizes = array<i64: 1, 2>
    } : (tensor<2x2xi32>, tensor<3xi32>) -> tensor<3x2xi32>
    // %r is [[3, 4], [1, 2], [3, 4]] : tensor<3x2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices,
      StableHLO_GatherDimensionNumbers:$dimension_numbers,
      DenseI64ArrayAttr:$slice_sizes, HLO_Flag:$indices_are_sorted);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_DynamicGatherOp : StableHLO_Op<"dynamic_gather",
    "A gather with computed slice sizes"> {
  let description = [{
    As `gather`, with the sizes of a slice as an operand.

    ```mlir
    %x = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %at = stablehlo.constant dense<[2, 0]> : tensor<2xi32>
    %sizes = stablehlo.constant dense<[2]> : tensor<1xi64>
    %r = "stablehlo.dynamic_gather"(%x, %at, %sizes) {
      dimension_numbers = #stablehlo.gather<offset_dims = [1],
        start_index_map = [0], index_vector_dim = 1>
    } : (tensor<4xi32>, tensor<2xi32>, tensor<1xi64>) -> tensor<2x2xi32>
    // %r is [[3, 4], [1, 2]] : tensor<2x2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices,
      HLO_DimensionTensor:$slice_sizes,
      StableHLO_GatherDimensionNumbers:$dimension_numbers,
      HLO_Flag:$indices_are_sorted);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_TorchIndexSelectOp : StableHLO_Op<"torch_index_select",
    "Picks indices along a dimension"> {
  let description = [{
    The dimensions of the index replace `dim`, apart from the first
    `batch_dims`, which both operands share.

    ```mlir
    %x = stablehlo.constant dense<[5, 6, 7]> : tensor<3xi32>
    %at = stablehlo.constant dense<[2, 0]> : tensor<2xi32>
    %r = "stablehlo.torch_index_select"(%x, %at) {dim = 0, batch_dims = 0}
        : (tensor<3xi32>, tensor<2xi32>) -> tensor<2xi32>
    // %r is [7, 5] : tensor<2xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$index, I64Attr:$dim,
      I64Attr:$batch_dims);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_ScatterOp : StableHLO_Op<"scatter",
    "Combines updates into slices at computed places",
    !listconcat(HLO_WithRegions, [SameVariadicOperandSize])> {
  let description = [{
    The reverse of `gather`: the region combines each old element with its
    update. The order of updates to one place is open, and a slice that does not
    fit is dropped.

    ```mlir
    %x = stablehlo.constant dense<[0, 0, 0]> : tensor<3xi32>
    %at = stablehlo.constant dense<[2, 0, 2]> : tensor<3xi32>
    %new = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
    %r = "stablehlo.scatter"(%x, %at, %new) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
    }) {
      scatter_dimension_numbers = #stablehlo.scatter<
        inserted_window_dims = [0], scatter_dims_to_operand_dims = [0],
        index_vector_dim = 1>
    } : (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    // %r is [2, 0, 4] : tensor<3xi32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      RankedTensorOf<[AnyInteger, Index]>:$scatter_indices,
      Variadic<HLO_Tensor>:$updates,
      StableHLO_ScatterDimensionNumbers:$scatter_dimension_numbers,
      HLO_Flag:$indices_are_sorted, HLO_Flag:$unique_indices);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$update_computation);
}

def StableHLO_GetDimensionSizeOp : StableHLO_Op<"get_dimension_size",
    "The size of a dimension"> {
  let description = [{
    Also gives a size that is dynamic.

    ```mlir
    %x = stablehlo.constant dense<[[1, 2, 3]]> : tensor<1x3xi32>
    %r = stablehlo.get_dimension_size %x, dim = 1
        : (tensor<1x3xi32>) -> tensor<i32>
    // %r is 3 : tensor<i32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Dimension:$dimension);
  let results = (outs 0DTensorOf<[I32]>:$result);
  let syntax = "$operand `,` `dim` `=` $dimension";
}

def StableHLO_SetDimensionSizeOp : StableHLO_Op<"set_dimension_size",
    "Sets the size of a bounded dimension"> {
  let description = [{
    The old size becomes the bound of the dimension.

    ```mlir
    %x = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
    %size = stablehlo.constant dense<2> : tensor<i32>
    %r = stablehlo.set_dimension_size %x, %size, dim = 0
        : (tensor<3xi32>, tensor<i32>) -> tensor<?xi32, #stablehlo.bounds<3>>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, RankedTensorOf<[I32]>:$size,
      HLO_Dimension:$dimension);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` $size `,` `dim` `=` $dimension";
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_MOVEMENT_TD
