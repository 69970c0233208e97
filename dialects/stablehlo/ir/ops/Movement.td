//===- Movement.td - Ops that make and rearrange data ------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_MOVEMENT_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_MOVEMENT_TD

def StableHLO_ConstantOp : StableHLO_Op<"constant",
    "A constant",
    [Pure, ConstantLike,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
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
  let arguments = (ins HLO_Dimension:$iota_dimension);
  let results = (outs HLO_NumberTensor:$output);
  let assemblyFormat = [{
    `dim` `=` $iota_dimension attr-dict `:` type($output)
  }];
}

def StableHLO_DynamicIotaOp : StableHLO_Op<"dynamic_iota",
    "An iota of a computed shape"> {
  let arguments = (ins HLO_DimensionTensor:$output_shape,
      HLO_Dimension:$iota_dimension);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$output_shape `,` `dim` `=` $iota_dimension";
}

def StableHLO_BitcastConvertOp : StableHLO_Op<"bitcast_convert",
    "Reads the bits as another type"> {
  let arguments = (ins HLO_Tensor:$operand);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_BroadcastOp : StableHLO_Op<"broadcast",
    "Adds leading dimensions"> {
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$broadcast_sizes);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` `sizes` `=` $broadcast_sizes";
}

def StableHLO_BroadcastInDimOp : StableHLO_Op<"broadcast_in_dim",
    "Repeats along new dimensions and those of size 1"> {
  let arguments = (ins HLO_Tensor:$operand,
      DenseI64ArrayAttr:$broadcast_dimensions);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` `dims` `=` $broadcast_dimensions";
}

def StableHLO_DynamicBroadcastInDimOp : StableHLO_Op<"dynamic_broadcast_in_dim",
    "Broadcasts to a computed shape"> {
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
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, HLO_Dimension:$dimension);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    custom<LeadingOperands>($inputs) `dim` `=` $dimension
    attr-dict `:` functional-type(operands, results)
  }];
}

def StableHLO_ReshapeOp : StableHLO_Op<"reshape",
    "Changes the shape"> {
  let arguments = (ins HLO_Tensor:$operand);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_DynamicReshapeOp : StableHLO_Op<"dynamic_reshape",
    "Reshapes to a computed shape"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_DimensionTensor:$output_shape);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_TransposeOp : StableHLO_Op<"transpose",
    "Permutes the dimensions"> {
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$permutation);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` `dims` `=` $permutation";
}

def StableHLO_ReverseOp : StableHLO_Op<"reverse",
    "Reverses dimensions"> {
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$dimensions);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    $operand `,` `dims` `=` $dimensions attr-dict `:`
    custom<UnaryTypes>(type($operand), type($result))
  }];
}

def StableHLO_SliceOp : StableHLO_Op<"slice",
    "A strided part"> {
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$start_indices,
      DenseI64ArrayAttr:$limit_indices, DenseI64ArrayAttr:$strides);
  let results = (outs HLO_Tensor:$result);
  let syntax = [{
    $operand custom<Ranges>($start_indices, $limit_indices, $strides)
  }];
}

def StableHLO_DynamicSliceOp : StableHLO_Op<"dynamic_slice",
    "A part at a computed place, which is clamped"> {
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
  let arguments = (ins HLO_Tensor:$operand, HLO_DimensionTensor:$start_indices,
      HLO_DimensionTensor:$limit_indices, HLO_DimensionTensor:$strides);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_DynamicUpdateSliceOp : StableHLO_Op<"dynamic_update_slice",
    "Replaces a part at a computed place, which is clamped"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$update,
      Variadic<HLO_ScalarIntTensor>:$start_indices);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_PadOp : StableHLO_Op<"pad",
    "Pads around and between the elements"> {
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
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value,
      HLO_DimensionTensor:$edge_padding_low,
      HLO_DimensionTensor:$edge_padding_high,
      HLO_DimensionTensor:$interior_padding);
  let results = (outs HLO_Tensor:$result);
  let syntax = "operands";
}

def StableHLO_GatherOp : StableHLO_Op<"gather",
    "Collects slices at computed places, which are clamped"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices,
      StableHLO_GatherDimensionNumbers:$dimension_numbers,
      DenseI64ArrayAttr:$slice_sizes, HLO_Flag:$indices_are_sorted);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_DynamicGatherOp : StableHLO_Op<"dynamic_gather",
    "A gather with computed slice sizes"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices,
      HLO_DimensionTensor:$slice_sizes,
      StableHLO_GatherDimensionNumbers:$dimension_numbers,
      HLO_Flag:$indices_are_sorted);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_TorchIndexSelectOp : StableHLO_Op<"torch_index_select",
    "Picks indices along a dimension"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$index, I64Attr:$dim,
      I64Attr:$batch_dims);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_ScatterOp : StableHLO_Op<"scatter",
    "Combines updates into slices at computed places",
    !listconcat(HLO_WithRegions, [SameVariadicOperandSize])> {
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
  let arguments = (ins HLO_Tensor:$operand, HLO_Dimension:$dimension);
  let results = (outs 0DTensorOf<[I32]>:$result);
  let syntax = "$operand `,` `dim` `=` $dimension";
}

def StableHLO_SetDimensionSizeOp : StableHLO_Op<"set_dimension_size",
    "Sets the size of a bounded dimension"> {
  let arguments = (ins HLO_Tensor:$operand, RankedTensorOf<[I32]>:$size,
      HLO_Dimension:$dimension);
  let results = (outs HLO_Tensor:$result);
  let syntax = "$operand `,` $size `,` `dim` `=` $dimension";
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_MOVEMENT_TD
