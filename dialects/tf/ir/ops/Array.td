//===- Array.td - Constants, shapes and data movement ------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_OPS_ARRAY_TD
#define SLUICE_DIALECTS_TF_IR_OPS_ARRAY_TD

include "dialects/tf/ir/TFBase.td"
include "dialects/tf/ir/generated/OpSignatures.td"
include "mlir/IR/OpAsmInterface.td"

//===----------------------------------------------------------------------===//
// Constants and identities
//===----------------------------------------------------------------------===//

def TF_ConstOp : TF_PureOp<"Const", "A constant tensor",
    [ConstantLike, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let builders = [
    // A scalar attribute becomes a tensor of rank zero.
    OpBuilder<(ins "::mlir::Attribute":$value)>
  ];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def TF_PlaceholderOp : TF_PureOp<"Placeholder", "An input of a graph"> {
  let arguments = (ins);
}

def TF_PlaceholderWithDefaultOp
    : TF_PureOp<"PlaceholderWithDefault", "An input of a graph that need not be fed"> {
  let arguments = (ins TF_Tensor:$input);
}

def TF_CheckNumericsOp : TF_Op<"CheckNumerics", "Fails on a NaN or an infinity", [TF_SameType]>;
def TF_EmptyOp : TF_PureOp<"Empty", "A tensor of a given shape">;
def TF_FillOp : TF_PureOp<"Fill", "One value, repeated to a shape", [TF_ChecksOperands]>;
def TF_IdentityOp : TF_PureOp<"Identity", "Its operand",
    [TF_NoConstantFold, TF_OperandsSameAsResultsTypeOrRef]>;
def TF_IdentityNOp : TF_PureOp<"IdentityN", "Its operands">;
def TF_LinSpaceOp : TF_PureOp<"LinSpace", "Evenly spaced values between two bounds">;
def TF_OneHotOp : TF_PureOp<"OneHot", "Marks one position for each index", [TF_ChecksOperands]>;
def TF_PreventGradientOp : TF_PureOp<"PreventGradient", "Its operand; differentiating it is an error",
    [TF_SameType]>;
def TF_RangeOp : TF_PureOp<"Range", "An arithmetic sequence", [TF_SameElementType]>;
def TF_GuaranteeConstOp : TF_PureOp<"GuaranteeConst", "Its operand, which does not change",
    [TF_SameType]>;
def TF_SnapshotOp : TF_PureOp<"Snapshot", "A copy of its operand", [TF_SameType]>;
def TF_StopGradientOp : TF_PureOp<"StopGradient", "Its operand, with no gradient">;

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

def TF_BroadcastArgsOp : TF_PureOp<"BroadcastArgs", "The shape that two shapes broadcast to">;
def TF_BroadcastGradientArgsOp : TF_PureOp<"BroadcastGradientArgs", "The axes along which two shapes broadcast",
    [TF_SameElementType, TF_ChecksShapes]>, TF_Folded;
def TF_ConcatOffsetOp : TF_PureOp<"ConcatOffset", "Where each operand of a concatenation starts",
    [TF_ChecksShapes]>;
def TF_DataFormatDimMapOp : TF_PureOp<"DataFormatDimMap", "Maps axes from one layout to another">;
def TF_DataFormatVecPermuteOp : TF_PureOp<"DataFormatVecPermute", "Permutes a shape from one layout to another",
    [TF_ChecksOperands]>;
def TF_EnsureShapeOp : TF_PureOp<"EnsureShape", "Its operand, which must have a given shape">,
    TF_Folded;
def TF_InvertPermutationOp : TF_PureOp<"InvertPermutation", "The inverse of a permutation",
    [TF_ChecksOperands]>;
def TF_RankOp : TF_PureOp<"Rank", "Number of axes">, TF_Folded;
def TF_ShapeOp : TF_PureOp<"Shape", "Size of each axis", [TF_ChecksShapes]>, TF_Folded;
def TF_ShapeNOp : TF_PureOp<"ShapeN", "Shapes of several tensors", [TF_ChecksShapes]>;
def TF_SizeOp : TF_PureOp<"Size", "Number of elements", [TF_ChecksShapes]>, TF_Folded;

def TF_SetStaticDimensionBoundsOp
    : TF_BaseOp<"SetStaticDimensionBounds", "Its operand, with a bound on each size">,
      TF_Verified {
  let arguments = (ins TF_Tensor:$input, TF_I32OrI64Tensor:$static_shape);
  let results = (outs TF_Tensor:$output);
}

//===----------------------------------------------------------------------===//
// Rearranging
//===----------------------------------------------------------------------===//

def TF_BatchToSpaceOp : TF_PureOp<"BatchToSpace", "Moves square blocks from the batch to height and width",
    [TF_ChecksShapes]>;
def TF_BatchToSpaceNDOp : TF_PureOp<"BatchToSpaceND", "Moves blocks from the batch to spatial axes",
    [TF_ChecksOperands]>;
def TF_BitcastOp : TF_PureOp<"Bitcast", "The same bytes as another element type",
    [TF_ChecksShapes]>;
def TF_BroadcastToOp : TF_PureOp<"BroadcastTo", "Repeats a tensor along new and unit axes">,
    TF_Folded;
def TF_ConcatOp : TF_PureOp<"Concat", "Joins tensors along the axis given first",
    [TF_ChecksOperands]>;
def TF_ConcatV2Op : TF_PureOp<"ConcatV2", "Joins tensors along the axis given last",
    [TF_ChecksOperands]>;
def TF_ConjugateTransposeOp : TF_PureOp<"ConjugateTranspose", "Permutes axes and conjugates">;
def TF_DepthToSpaceOp : TF_PureOp<"DepthToSpace", "Moves blocks from channels to height and width">;
def TF_ExpandDimsOp : TF_PureOp<"ExpandDims", "Inserts an axis of size one">;
def TF_MirrorPadOp : TF_PureOp<"MirrorPad", "Pads with reflected elements", [TF_ChecksOperands]>;
def TF_PackOp : TF_PureOp<"Pack", "Stacks tensors along a new axis",
    [TF_ChecksOperands]>, TF_Folded;
def TF_PadOp : TF_PureOp<"Pad", "Pads with zeros", [TF_ChecksOperands]>;
def TF_PadV2Op : TF_PureOp<"PadV2", "Pads with a given value", [TF_ChecksOperands]>;
def TF_ReshapeOp : TF_PureOp<"Reshape", "The same elements in another shape",
    [TF_ChecksShapes]>, TF_Folded;
def TF_ReverseOp : TF_PureOp<"Reverse", "Reverses along the axes that a mask selects">;
def TF_ReverseSequenceOp : TF_PureOp<"ReverseSequence", "Reverses a prefix of each sequence">;
def TF_ReverseV2Op : TF_PureOp<"ReverseV2", "Reverses along axes">;
def TF_RollOp : TF_PureOp<"Roll", "Rotates along axes">;
def TF_SpaceToBatchOp
    : TF_PureOp<"SpaceToBatch", "Moves square blocks from height and width to the batch">;
def TF_SpaceToBatchNDOp : TF_PureOp<"SpaceToBatchND", "Moves blocks from spatial axes to the batch",
    [TF_ChecksOperands]>;
def TF_SpaceToDepthOp : TF_PureOp<"SpaceToDepth", "Moves blocks from height and width to channels">;
def TF_SplitOp : TF_PureOp<"Split", "Cuts an axis into equal parts", [TF_ChecksOperands]>;
def TF_SplitVOp : TF_PureOp<"SplitV", "Cuts an axis into parts of given sizes",
    [TF_ChecksOperands]>;
def TF_SqueezeOp : TF_PureOp<"Squeeze", "Removes axes of size one">, TF_Verified;
def TF_TileOp : TF_PureOp<"Tile", "Repeats a tensor along each axis", [TF_ChecksShapes]>, TF_Folded;
def TF_TransposeOp : TF_PureOp<"Transpose", "Permutes axes", [TF_ChecksShapes]>, TF_Folded;
def TF_UnpackOp : TF_PureOp<"Unpack", "Takes a tensor apart along an axis", [TF_ChecksOperands]>;

//===----------------------------------------------------------------------===//
// Selecting and scattering
//===----------------------------------------------------------------------===//

def TF_DiagOp : TF_PureOp<"Diag", "A tensor with a given diagonal">;
def TF_DiagPartOp : TF_PureOp<"DiagPart", "The diagonal of a tensor">;
def TF_ListDiffOp : TF_PureOp<"ListDiff", "The elements of x that are not in y">;
def TF_LowerBoundOp : TF_PureOp<"LowerBound", "First position that keeps each row sorted">;
def TF_MatrixBandPartOp : TF_PureOp<"MatrixBandPart", "Zeroes all but a band of each matrix",
    [TF_ChecksShapes]>;
def TF_MatrixDiagOp : TF_PureOp<"MatrixDiag", "Matrices with given diagonals">;
def TF_MatrixDiagPartOp : TF_PureOp<"MatrixDiagPart", "Main diagonals of matrices">;
def TF_MatrixDiagPartV2Op : TF_PureOp<"MatrixDiagPartV2", "Diagonals of matrices, aligned left">;
def TF_MatrixDiagPartV3Op : TF_PureOp<"MatrixDiagPartV3", "Diagonals of matrices">;
def TF_MatrixDiagV2Op : TF_PureOp<"MatrixDiagV2", "Matrices with given bands">;
def TF_MatrixDiagV3Op : TF_PureOp<"MatrixDiagV3", "Matrices with given aligned bands">;
def TF_MatrixSetDiagOp : TF_PureOp<"MatrixSetDiag", "Replaces the diagonal of each matrix">;
def TF_MatrixSetDiagV2Op : TF_PureOp<"MatrixSetDiagV2", "Replaces a band of each matrix">;
def TF_MatrixSetDiagV3Op : TF_PureOp<"MatrixSetDiagV3", "Replaces an aligned band of each matrix">;
def TF_UniqueOp : TF_PureOp<"Unique", "The distinct elements, and where each one went">;
def TF_UniqueWithCountsOp : TF_PureOp<"UniqueWithCounts", "Unique, and how often each occurs">;
def TF_UpperBoundOp : TF_PureOp<"UpperBound", "Last position that keeps each row sorted">;
def TF_WhereOp : TF_PureOp<"Where", "The indices of all nonzero elements">;

def TF_DynamicPartitionOp : TF_PartialOp<"DynamicPartition", "Deals rows out to several tensors">;
def TF_ParallelDynamicStitchOp
    : TF_PartialOp<"ParallelDynamicStitch", "DynamicStitch, in no set order">;
def TF_DynamicStitchOp : TF_PartialOp<"DynamicStitch", "Merges rows by their indices",
    [TF_ChecksShapes]>;
def TF_GatherOp : TF_PartialOp<"Gather", "Rows by index">;
def TF_GatherNdOp : TF_PartialOp<"GatherNd", "Slices by tuples of indices">;
def TF_GatherV2Op : TF_PartialOp<"GatherV2", "Slices by index along an axis", [TF_ChecksOperands]>;
def TF_InplaceUpdateOp : TF_PartialOp<"InplaceUpdate", "Replaces rows">;
def TF_ScatterNdOp : TF_PartialOp<"ScatterNd", "Sums slices into zeros">;
def TF_SliceOp : TF_PartialOp<"Slice", "A box, by start and size",
    [TF_ChecksShapes, AllElementTypesMatch<["input", "output"]>]>;
def TF_SparseToDenseOp : TF_PartialOp<"SparseToDense", "A dense tensor from indices and values">;
def TF_StridedSliceOp : TF_PartialOp<"StridedSlice", "A slice in NumPy's manner",
    [TF_ChecksOperands]>, TF_Folded;
def TF_StridedSliceGradOp : TF_PartialOp<"StridedSliceGrad", "Gradient of StridedSlice",
    [TF_ChecksOperands]>;
def TF_TensorScatterAddOp : TF_PartialOp<"TensorScatterAdd", "Adds slices into a tensor">;
def TF_TensorScatterMaxOp
    : TF_PartialOp<"TensorScatterMax", "Takes the greater of slices and a tensor">;
def TF_TensorScatterMinOp
    : TF_PartialOp<"TensorScatterMin", "Takes the lesser of slices and a tensor">;
def TF_TensorScatterSubOp : TF_PartialOp<"TensorScatterSub", "Subtracts slices from a tensor">;
def TF_TensorScatterUpdateOp : TF_PartialOp<"TensorScatterUpdate", "Replaces slices of a tensor",
    [TF_ChecksOperands]>;
def TF_TensorStridedSliceUpdateOp
    : TF_PartialOp<"TensorStridedSliceUpdate", "Replaces a strided slice">;

//===----------------------------------------------------------------------===//
// Strings and examples
//===----------------------------------------------------------------------===//

def TF_AsStringOp : TF_PureOp<"AsString", "Formats numbers as strings">;
def TF_StringJoinOp : TF_PureOp<"StringJoin", "Joins strings elementwise">;
def TF_StringToHashBucketFastOp
    : TF_PureOp<"StringToHashBucketFast", "Hashes strings into buckets">;

def TF_ParseExampleV2Op
    : TF_BaseOp<"ParseExampleV2", "Decodes serialized examples into tensors",
                [Pure, AttrSizedResultSegments]>, TF_Verified {
  // The registry derives `num_sparse`, but TensorFlow's text form has it.
  let arguments = !con(TF_ParseExampleV2Signature.arguments,
                       (ins ConfinedAttr<TF_IntAttr, [IntMinValue<0>]>:$num_sparse));
  let results = TF_ParseExampleV2Signature.results;
}

#endif // SLUICE_DIALECTS_TF_IR_OPS_ARRAY_TD
