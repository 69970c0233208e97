//===- State.td - Variables, collections, tables and I/O ---*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_OPS_STATE_TD
#define SLUICE_DIALECTS_TF_IR_OPS_STATE_TD

include "dialects/tf/ir/TFBase.td"
include "dialects/tf/ir/generated/OpSignatures.td"

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

def TF_VarHandleOp : TF_Op<"VarHandleOp", "The handle of a named variable",
    [TF_Allocates<"Variable">]>, TF_Verified {
  let description = [{
    Handles with the same container, shared name and device name one variable.
    The result's subtype is the variable's type.
  }];
  let arguments = (ins DefaultValuedStrAttr<StrAttr, "">:$container,
                       DefaultValuedStrAttr<StrAttr, "">:$shared_name);
}

def TF_MlirLocalVarOp : TF_BaseOp<"MlirLocalVarOp", "The handle of a fresh local variable",
    [TF_Allocates<"Variable">, TF_UniqueResourceAllocation]> {
  let results = (outs TF_ResourceTensor:$resource);
}

def TF_AssignAddVariableOp
    : TF_Op<"AssignAddVariableOp", "Adds to a variable", [TF_Updates<"Variable">]>;
def TF_AssignSubVariableOp
    : TF_Op<"AssignSubVariableOp", "Subtracts from a variable", [TF_Updates<"Variable">]>;
def TF_AssignVariableOp : TF_Op<"AssignVariableOp", "Sets a variable", [TF_Writes<"Variable">]>;
def TF_DestroyResourceOp : TF_Op<"DestroyResourceOp", "Deletes a resource">;
def TF_ReadVariableOp : TF_Op<"ReadVariableOp", "The value of a variable", [TF_Reads<"Variable">]>;
def TF_VarIsInitializedOp
    : TF_Op<"VarIsInitializedOp", "Whether a variable has a value", [TF_Reads<"Variable">]>;
def TF_ResourceGatherOp : TF_Op<"ResourceGather", "Rows of a variable by index",
    [TF_Reads<"Variable">]>;
def TF_ResourceGatherNdOp : TF_Op<"ResourceGatherNd", "Slices of a variable by tuples of indices",
    [TF_Reads<"Variable">]>;
def TF_VariableShapeOp : TF_Op<"VariableShape", "The shape of a variable",
    [TF_Reads<"Variable">, TF_ChecksShapes]>, TF_Folded;

def TF_ResourceScatterAddOp : TF_Op<"ResourceScatterAdd", "Adds to rows of a variable",
    [TF_Updates<"Variable">]>;
def TF_ResourceScatterNdAddOp : TF_Op<"ResourceScatterNdAdd", "Adds to slices of a variable",
    [TF_Updates<"Variable">]>;
def TF_ResourceScatterNdUpdateOp : TF_Op<"ResourceScatterNdUpdate", "Replaces slices of a variable",
    [TF_Updates<"Variable">]>;
def TF_ResourceScatterSubOp : TF_Op<"ResourceScatterSub", "Subtracts from rows of a variable",
    [TF_Updates<"Variable">]>;
def TF_ResourceScatterUpdateOp : TF_Op<"ResourceScatterUpdate", "Replaces rows of a variable",
    [TF_Updates<"Variable">]>;
def TF_RngReadAndSkipOp : TF_Op<"RngReadAndSkip", "Reads and advances a generator's state",
    [TF_Updates<"Variable">]>;

//===----------------------------------------------------------------------===//
// Optimizer steps
//===----------------------------------------------------------------------===//

def TF_ResourceApplyAdagradOp : TF_Op<"ResourceApplyAdagrad", "A step of Adagrad",
    [TF_Updates<"Variable">]>;
def TF_ResourceApplyAdagradV2Op : TF_Op<"ResourceApplyAdagradV2", "A step of Adagrad with an epsilon",
    [TF_Updates<"Variable">]>;
def TF_ResourceApplyAdamOp : TF_Op<"ResourceApplyAdam", "A step of Adam", [TF_Updates<"Variable">]>;
def TF_ResourceApplyCenteredRMSPropOp : TF_Op<"ResourceApplyCenteredRMSProp", "A step of centered RMSProp",
    [TF_Updates<"Variable">]>;
def TF_ResourceApplyFtrlOp : TF_Op<"ResourceApplyFtrl", "A step of FTRL", [TF_Updates<"Variable">]>;
def TF_ResourceApplyFtrlV2Op : TF_Op<"ResourceApplyFtrlV2", "A step of FTRL with shrinkage",
    [TF_Updates<"Variable">]>;
def TF_ResourceApplyGradientDescentOp : TF_Op<"ResourceApplyGradientDescent", "A step of gradient descent",
    [TF_Updates<"Variable">]>;
def TF_ResourceApplyKerasMomentumOp : TF_Op<"ResourceApplyKerasMomentum", "A step with momentum, as Keras scales it",
    [TF_Updates<"Variable">]>;
def TF_ResourceApplyMomentumOp : TF_Op<"ResourceApplyMomentum", "A step with momentum",
    [TF_Updates<"Variable">]>;
def TF_ResourceApplyProximalAdagradOp : TF_Op<"ResourceApplyProximalAdagrad", "A step of proximal Adagrad",
    [TF_Updates<"Variable">]>;
def TF_ResourceApplyRMSPropOp : TF_Op<"ResourceApplyRMSProp", "A step of RMSProp",
    [TF_Updates<"Variable">]>;

//===----------------------------------------------------------------------===//
// TensorFlow 1 variables
//===----------------------------------------------------------------------===//

def TF_AssignOp : TF_Op<"Assign", "Sets a variable through a reference">;
def TF_VariableOp : TF_Op<"Variable", "A reference to a variable, by its older name">;
def TF_VariableV2Op : TF_Op<"VariableV2", "A reference to a variable">;

//===----------------------------------------------------------------------===//
// Tensor lists
//===----------------------------------------------------------------------===//

// The subtype of the result gives the type of the items.
def TF_EmptyTensorListOp : TF_PureOp<"EmptyTensorList", "A list of no items", [TF_ChecksOperands]> {
  let arguments = (ins TF_I32OrI64Tensor:$element_shape, TF_Int32Tensor:$max_num_elements);
}

def TF_TensorListReserveOp : TF_PureOp<"TensorListReserve", "A list of unset items",
    [TF_ChecksOperands]> {
  let arguments = (ins TF_I32OrI64Tensor:$element_shape, TF_Int32Tensor:$num_elements);
}

def TF_TensorListElementShapeOp : TF_PureOp<"TensorListElementShape", "The shape of a list's items">,
    TF_Folded;
def TF_TensorListFromTensorOp : TF_PureOp<"TensorListFromTensor", "The rows of a tensor as a list">;
def TF_TensorListLengthOp : TF_PureOp<"TensorListLength", "Number of items">;
def TF_TensorListPushBackOp : TF_PureOp<"TensorListPushBack", "Appends an item">;
def TF_TensorListResizeOp : TF_PureOp<"TensorListResize", "Truncates or extends a list">;
def TF_TensorListConcatV2Op
    : TF_PartialOp<"TensorListConcatV2", "Joins the items along their first axis">;
def TF_TensorListGatherOp : TF_PartialOp<"TensorListGather", "Stacks the items at given indices">;
def TF_TensorListGetItemOp : TF_PartialOp<"TensorListGetItem", "The item at an index">;
def TF_TensorListPopBackOp : TF_PartialOp<"TensorListPopBack", "Removes the last item">;
def TF_TensorListScatterIntoExistingListOp
    : TF_PartialOp<"TensorListScatterIntoExistingList", "Sets the items at given indices">;
def TF_TensorListSetItemOp : TF_PartialOp<"TensorListSetItem", "Sets the item at an index">;
def TF_TensorListStackOp : TF_PartialOp<"TensorListStack", "The items as the rows of a tensor",
    [TF_ChecksOperands]>;

//===----------------------------------------------------------------------===//
// Stacks and tensor arrays
//===----------------------------------------------------------------------===//

def TF_StackCloseV2Op : TF_Op<"StackCloseV2", "Deletes a stack", [TF_Frees<"Stack">]>;
def TF_StackPopV2Op : TF_Op<"StackPopV2", "Removes the top of a stack", [TF_Updates<"Stack">]>;
def TF_StackPushV2Op : TF_Op<"StackPushV2", "Pushes onto a stack", [TF_Updates<"Stack">]>;
def TF_StackV2Op : TF_Op<"StackV2", "A new stack",
    [TF_Allocates<"Stack">, TF_UniqueResourceAllocation]>;

def TF_TensorArrayCloseV3Op : TF_Op<"TensorArrayCloseV3", "Deletes an array",
    [TF_Frees<"TensorArray">]>;
def TF_TensorArrayConcatV3Op : TF_Op<"TensorArrayConcatV3", "Joins the items along their first axis",
    [TF_Reads<"TensorArray">]>;
def TF_TensorArrayGatherV3Op : TF_Op<"TensorArrayGatherV3", "Stacks the items at given indices",
    [TF_Reads<"TensorArray">]>;
def TF_TensorArrayGradV3Op : TF_Op<"TensorArrayGradV3", "The array that accumulates an array's gradients",
    [TF_HandleEffects<"TensorArray", ["Read", "Write", "Allocate"]>]>;
def TF_TensorArrayReadV3Op : TF_Op<"TensorArrayReadV3", "The item at an index",
    [TF_Reads<"TensorArray">]>;
def TF_TensorArrayScatterV3Op : TF_Op<"TensorArrayScatterV3", "Sets the items at given indices",
    [TF_Updates<"TensorArray">]>;
def TF_TensorArraySizeV3Op : TF_Op<"TensorArraySizeV3", "Number of items",
    [TF_Reads<"TensorArray">]>;
def TF_TensorArraySplitV3Op : TF_Op<"TensorArraySplitV3", "Sets the items to parts of a tensor",
    [TF_Updates<"TensorArray">]>;
def TF_TensorArrayV3Op : TF_Op<"TensorArrayV3", "A new array of tensors",
    [TF_Allocates<"TensorArray">, TF_UniqueResourceAllocation]>;
def TF_TensorArrayWriteV3Op : TF_Op<"TensorArrayWriteV3", "Sets the item at an index",
    [TF_Updates<"TensorArray">]>;

//===----------------------------------------------------------------------===//
// Lookup tables
//===----------------------------------------------------------------------===//

def TF_HashTableOp : TF_Op<"HashTable", "A reference to an immutable table">;
def TF_InitializeTableFromTextFileOp
    : TF_Op<"InitializeTableFromTextFile", "Fills a referenced table from a file">;
def TF_LookupTableFindOp : TF_Op<"LookupTableFind", "Looks keys up in a referenced table">;
def TF_LookupTableSizeOp : TF_Op<"LookupTableSize", "Number of keys in a referenced table">;

def TF_HashTableV2Op : TF_Op<"HashTableV2", "The handle of an immutable table",
    [TF_Allocates<"LookupTable">]>;
def TF_MutableDenseHashTableV2Op : TF_Op<"MutableDenseHashTableV2", "The handle of an open-addressed table",
    [TF_Allocates<"LookupTable">]>;
def TF_MutableHashTableV2Op : TF_Op<"MutableHashTableV2", "The handle of a mutable table",
    [TF_Allocates<"LookupTable">]>;
def TF_LookupTableExportV2Op : TF_Op<"LookupTableExportV2", "All keys and values",
    [TF_Reads<"LookupTable">]>;
def TF_LookupTableFindV2Op : TF_Op<"LookupTableFindV2", "The value of each key, or a default",
    [TF_Reads<"LookupTable">]>;
def TF_LookupTableSizeV2Op : TF_Op<"LookupTableSizeV2", "Number of keys",
    [TF_Reads<"LookupTable">]>;
def TF_InitializeTableFromTextFileV2Op : TF_Op<"InitializeTableFromTextFileV2", "Fills a table from a file",
    [TF_Writes<"LookupTable">]>;
def TF_InitializeTableV2Op : TF_Op<"InitializeTableV2", "Fills a table from tensors",
    [TF_Writes<"LookupTable">]>;
def TF_LookupTableImportV2Op : TF_Op<"LookupTableImportV2", "Replaces a table's contents",
    [TF_Writes<"LookupTable">]>;
def TF_LookupTableInsertV2Op : TF_Op<"LookupTableInsertV2", "Sets the values of keys",
    [TF_Writes<"LookupTable">]>;
def TF_LookupTableRemoveV2Op : TF_Op<"LookupTableRemoveV2", "Removes keys",
    [TF_Writes<"LookupTable">]>;

//===----------------------------------------------------------------------===//
// Datasets
//===----------------------------------------------------------------------===//

def TF_AnonymousIteratorOp : TF_Op<"AnonymousIterator", "A new iterator",
    [TF_Allocates<"DatasetIterator">, TF_UniqueResourceAllocation]>;
def TF_AnonymousIteratorV2Op : TF_Op<"AnonymousIteratorV2", "A new iterator and its deleter",
    [TF_Allocates<"DatasetIterator">, TF_UniqueResourceAllocation]>;
def TF_AnonymousIteratorV3Op : TF_Op<"AnonymousIteratorV3", "A new iterator that deletes itself",
    [TF_Allocates<"DatasetIterator">, TF_UniqueResourceAllocation]>;
def TF_IteratorOp : TF_Op<"Iterator", "The handle of a named iterator, by its older name",
    [TF_Allocates<"DatasetIterator">]>;
def TF_IteratorV2Op : TF_Op<"IteratorV2", "The handle of a named iterator",
    [TF_Allocates<"DatasetIterator">]>;
def TF_DeleteIteratorOp : TF_Op<"DeleteIterator", "Deletes an iterator",
    [TF_Frees<"DatasetIterator">]>;
def TF_DummySeedGeneratorOp : TF_Op<"DummySeedGenerator", "A stand-in for a seed generator",
    [TF_Allocates<"DatasetSeedGenerator">, TF_UniqueResourceAllocation]>;
def TF_GeneratorDatasetOp : TF_Op<"GeneratorDataset", "The values that functions generate",
    [TF_OrderedBy<"GeneratorOp">]>;
def TF_IteratorGetNextAsOptionalOp : TF_Op<"IteratorGetNextAsOptional", "The next element, if there is one",
    [TF_Updates<"DatasetIterator">]>;
def TF_MakeIteratorOp : TF_Op<"MakeIterator", "Points an iterator at a dataset",
    [TF_Writes<"DatasetIterator">]>;
def TF_TensorSliceDatasetOp : TF_Op<"TensorSliceDataset", "The rows of tensors">;
def TF_MapDatasetOp : TF_PureOp<"MapDataset", "A function's results for each element">;
def TF_ParallelMapDatasetV2Op : TF_PureOp<"ParallelMapDatasetV2", "MapDataset on several threads">;
def TF_RepeatDatasetOp : TF_PureOp<"RepeatDataset", "A dataset several times over">;
def TF_TakeDatasetOp : TF_PureOp<"TakeDataset", "The first elements of a dataset">;
def TF_TakeWhileDatasetOp
    : TF_PureOp<"TakeWhileDataset", "The elements up to one that fails a test">;

def TF_IteratorGetNextOp
    : TF_Op<"IteratorGetNext", "The next element", [TF_Updates<"DatasetIterator">]> {
  let arguments = (ins TF_ResourceTensor:$iterator);
}

def TF_ReduceDatasetOp : TF_BaseOp<"ReduceDataset", "Folds a function over a dataset"> {
  let arguments = (ins
    TF_VariantTensor:$input_dataset,
    Variadic<TF_Tensor>:$inputs,
    SymbolRefAttr:$f,
    ConfinedAttr<TypeArrayAttr, [ArrayMinCount<1>]>:$Tstate,
    TypeArrayAttr:$Targuments,
    ConfinedAttr<TypeArrayAttr, [ArrayMinCount<1>]>:$output_types,
    ConfinedAttr<TF_ShapeArrayAttr, [ArrayMinCount<1>]>:$output_shapes,
    DefaultValuedOptionalAttr<BoolAttr, "true">:$use_inter_op_parallelism);
  let results = (outs Variadic<TF_Tensor>:$components);
}

//===----------------------------------------------------------------------===//
// Files and diagnostics
//===----------------------------------------------------------------------===//

def TF_AssertOp : TF_Op<"Assert", "Fails unless a condition holds">;
def TF_PrintOp : TF_Op<"Print", "Its operand, after printing others">;
def TF_PrintV2Op : TF_Op<"PrintV2", "Prints a string">;
def TF_ReadFileOp : TF_Op<"ReadFile", "The contents of a file">;
def TF_RestoreOp : TF_Op<"Restore", "One tensor of a checkpoint">;
def TF_RestoreV2Op : TF_Op<"RestoreV2", "Tensors of a checkpoint">;
def TF_SaveV2Op : TF_Op<"SaveV2", "Writes a checkpoint">;
def TF_WriteScalarSummaryOp : TF_Op<"WriteScalarSummary", "Records a number",
    [TF_Writes<"Summary">]>;
def TF_WriteSummaryOp : TF_Op<"WriteSummary", "Records a tensor", [TF_Writes<"Summary">]>;

#endif // SLUICE_DIALECTS_TF_IR_OPS_STATE_TD
