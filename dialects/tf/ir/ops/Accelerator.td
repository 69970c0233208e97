//===- Accelerator.td - XLA, TPUs and communication --------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_OPS_ACCELERATOR_TD
#define SLUICE_DIALECTS_TF_IR_OPS_ACCELERATOR_TD

include "dialects/tf/ir/TFBase.td"
include "dialects/tf/ir/generated/OpSignatures.td"

//===----------------------------------------------------------------------===//
// Compiling and running with XLA
//===----------------------------------------------------------------------===//

def TF_XlaLaunchOp : TF_Op<"XlaLaunch", "Compiles and runs a function", [TF_CustomEffects]>;
def TF_XlaLaunchV2Op : TF_Op<"XlaLaunchV2", "XlaLaunch with its operands in one list">;
def TF__XlaCompileOp : TF_Op<"_XlaCompile", "Compiles a function for given operands">;
def TF__XlaRunOp : TF_Op<"_XlaRun", "Runs what _XlaCompile made", [TF_OrderedBy<"XlaRun">]>;
def TF_XlaCallModuleOp : TF_Op<"XlaCallModule", "Calls serialized StableHLO">;
def TF_XlaClusterOutputOp : TF_PureOp<"XlaClusterOutput", "Marks a result of a cluster">;

//===----------------------------------------------------------------------===//
// XLA's own operations
//===----------------------------------------------------------------------===//

def TF_XlaBroadcastHelperOp : TF_PureOp<"XlaBroadcastHelper", "Gives two operands one rank",
    [TF_ChecksShapes]>;
def TF_XlaConvOp : TF_PureOp<"XlaConv", "General convolution">;
def TF_XlaConvV2Op : TF_PureOp<"XlaConvV2", "General convolution of mixed types",
    [TF_ChecksOperands]>;
def TF_XlaDotOp : TF_PureOp<"XlaDot", "General dot product">;
def TF_XlaDotV2Op : TF_PureOp<"XlaDotV2", "General dot product of mixed types">;
def TF_XlaDynamicSliceOp : TF_PureOp<"XlaDynamicSlice", "A box at a run-time position">;
def TF_XlaDynamicUpdateSliceOp
    : TF_PureOp<"XlaDynamicUpdateSlice", "Replaces a box at a run-time position">;
def TF_XlaEinsumOp : TF_PureOp<"XlaEinsum", "Contraction of two operands">;
def TF_XlaGatherOp : TF_PureOp<"XlaGather", "General gather">;
def TF_XlaPadOp : TF_PureOp<"XlaPad", "Pads at the edges and between elements">;
def TF_XlaReduceOp : TF_PureOp<"XlaReduce", "Reduces with a function">;
def TF_XlaReduceWindowOp : TF_PureOp<"XlaReduceWindow", "Reduces each window with a function",
    [TF_ChecksOperands, TF_UsesSymbols]>;
def TF_XlaSelectAndScatterOp : TF_PureOp<"XlaSelectAndScatter", "Scatters to one element of each window",
    [TF_ChecksOperands, TF_UsesSymbols]>;
def TF_XlaSetDynamicDimensionSizeOp : TF_PureOp<"XlaSetDynamicDimensionSize", "Gives an axis a run-time size",
    [TF_NoConstantFold, TF_ChecksOperands]>;
def TF_XlaVariadicReduceOp : TF_PureOp<"XlaVariadicReduce", "Reduces tensors of one type together",
    [TF_ChecksOperands]>;
def TF_XlaVariadicSortOp : TF_PureOp<"XlaVariadicSort", "Sorts tensors together">;
def TF_XlaConcatNDOp : TF_PureOp<"XlaConcatND", "Joins the tiles of a tensor", [TF_NoConstantFold]>;
def TF_XlaReplicaIdOp : TF_PureOp<"XlaReplicaId", "The index of this replica", [TF_NoConstantFold]>;
def TF_XlaSplitNDOp : TF_PureOp<"XlaSplitND", "Cuts a tensor into tiles", [TF_NoConstantFold]>;
def TF_XlaSpmdFullToShardShapeOp : TF_PureOp<"XlaSpmdFullToShardShape", "Enters manual partitioning",
    [TF_NoConstantFold]>;
def TF_XlaSpmdShardToFullShapeOp : TF_PureOp<"XlaSpmdShardToFullShape", "Leaves manual partitioning",
    [TF_NoConstantFold]>;

def TF_XlaVariadicReduceV2Op : TF_BaseOp<"XlaVariadicReduceV2", "Reduces tensors together",
    [AttrSizedOperandSegments, Pure, TF_ChecksOperands]> {
  // TensorFlow's text form has the sizes of the two lists, though they are equal.
  let arguments = TF_XlaVariadicReduceV2Signature.arguments;
  let results = TF_XlaVariadicReduceV2Signature.results;
}

def TF_XlaShardingOp
    : TF_PureOp<"XlaSharding", "Its operand, with a sharding", [TF_NoConstantFold]> {
  let arguments = (ins TF_Tensor:$input,
                       DefaultValuedOptionalAttr<StrAttr, "\"\"">:$sharding,
                       OptionalAttr<StrAttr>:$_XlaSharding,
                       OptionalAttr<StrAttr>:$_XlaShardingV2);
}

//===----------------------------------------------------------------------===//
// TPU replication and execution
//===----------------------------------------------------------------------===//

def TF_TPUCompilationResultOp : TF_Op<"TPUCompilationResult", "The status of a cluster's compilation",
    [TF_MustExecute]>;
def TF_TPUCompileSucceededAssertOp : TF_Op<"TPUCompileSucceededAssert", "Fails unless a compilation succeeded",
    [TF_MustExecute]>;
def TF_TPUExecuteOp : TF_Op<"TPUExecute", "Runs a compiled program", [TF_CustomEffects]>;
def TF_TPUExecuteAndUpdateVariablesOp : TF_Op<"TPUExecuteAndUpdateVariables", "Runs a compiled program on variables",
    [TF_CustomEffects]>, TF_Verified;
def TF_TPUOrdinalSelectorOp : TF_Op<"TPUOrdinalSelector", "Chooses a TPU core">;
def TF_TPUReplicateMetadataOp : TF_Op<"TPUReplicateMetadata", "How a cluster is replicated">;
def TF_TPUReshardVariablesOp : TF_Op<"TPUReshardVariables", "Changes the layout of variables on a TPU",
    [TF_Updates<"Variable">]>;
def TF__TPUCompileMlirOp : TF_Op<"_TPUCompileMlir", "Compiles a module for TPUs", [TF_MustExecute]>;
def TF_TPUAnnotateTensorsWithDynamicShapeOp
    : TF_PureOp<"TPUAnnotateTensorsWithDynamicShape", "Marks tensors whose shapes vary">;
def TF_TPUPartitionedInputOp : TF_PureOp<"TPUPartitionedInput", "Joins one operand for each core">;
def TF_TPUPartitionedInputV2Op : TF_PureOp<"TPUPartitionedInputV2", "Joins one operand for each core, along several axes">,
    TF_Verified;
def TF_TPUPartitionedOutputOp
    : TF_PureOp<"TPUPartitionedOutput", "Gives each core its part of a result">;
def TF_TPUPartitionedOutputV2Op
    : TF_PureOp<"TPUPartitionedOutputV2", "Gives each core its part, along several axes">;
def TF_TPUReplicatedInputOp : TF_PureOp<"TPUReplicatedInput", "Joins one operand for each replica">;
def TF_TPUReplicatedOutputOp : TF_PureOp<"TPUReplicatedOutput", "Gives each replica its result">;
def TF__XlaCompileMlirPlaceholderProgramKeyOp
    : TF_PureOp<"_XlaCompileMlirPlaceholderProgramKey", "Stands for a program that is not compiled yet">;

def TF__TPUDeviceOrdinalPlaceholderOp
    : TF_BaseOp<"_TPUDeviceOrdinalPlaceholder", "Stands for the index of a replica's core",
                [Pure]> {
  let arguments = (ins DefaultValuedOptionalAttr<TF_IntAttr, "0">:$logical_core);
  let results = (outs TF_Int64Tensor:$device_ordinal);
}

//===----------------------------------------------------------------------===//
// TPU embeddings
//===----------------------------------------------------------------------===//

def TF_EnqueueTPUEmbeddingArbitraryTensorBatchOp : TF_Op<"EnqueueTPUEmbeddingArbitraryTensorBatch", "Queues lookups of any layout",
    [TF_OrderedBy<"TPUEmbedding">]>;
def TF_EnqueueTPUEmbeddingBatchOp : TF_Op<"EnqueueTPUEmbeddingBatch", "Queues serialized lookups",
    [TF_OrderedBy<"TPUEmbedding">]>;
def TF_EnqueueTPUEmbeddingIntegerBatchOp : TF_Op<"EnqueueTPUEmbeddingIntegerBatch", "Queues dense lookups",
    [TF_OrderedBy<"TPUEmbedding">]>;
def TF_EnqueueTPUEmbeddingRaggedTensorBatchOp : TF_Op<"EnqueueTPUEmbeddingRaggedTensorBatch", "Queues ragged lookups",
    [TF_OrderedBy<"TPUEmbedding">]>;
def TF_EnqueueTPUEmbeddingSparseBatchOp : TF_Op<"EnqueueTPUEmbeddingSparseBatch", "Queues sparse lookups by table",
    [TF_OrderedBy<"TPUEmbedding">]>;
def TF_EnqueueTPUEmbeddingSparseTensorBatchOp : TF_Op<"EnqueueTPUEmbeddingSparseTensorBatch", "Queues sparse lookups by feature",
    [TF_OrderedBy<"TPUEmbedding">]>;
// These run alongside each other, but not alongside the queueing ops above.
class TF_TPUEmbeddingAccessOp<string mnemonic, string opSummary>
    : TF_Op<mnemonic, opSummary, [MemoryEffects<[MemRead<TF_ResourceKind<"TPUEmbedding">>,
                                                 MemWrite<TF_ResourceKind<"MustExecute">>]>]>;

def TF_LoadTPUEmbeddingAdagradParametersOp
    : TF_TPUEmbeddingAccessOp<"LoadTPUEmbeddingAdagradParameters", "Uploads a table trained by Adagrad">;
def TF_RecvTPUEmbeddingActivationsOp
    : TF_TPUEmbeddingAccessOp<"RecvTPUEmbeddingActivations", "The results of queued lookups">;
def TF_RetrieveTPUEmbeddingAdagradParametersOp
    : TF_TPUEmbeddingAccessOp<"RetrieveTPUEmbeddingAdagradParameters", "Downloads a table trained by Adagrad">;
def TF_SendTPUEmbeddingGradientsOp
    : TF_TPUEmbeddingAccessOp<"SendTPUEmbeddingGradients", "Updates the tables">;
def TF_XlaRecvTPUEmbeddingActivationsOp
    : TF_TPUEmbeddingAccessOp<"XlaRecvTPUEmbeddingActivations", "Lookup results, within a compiled program">;
def TF_XlaRecvTPUEmbeddingDeduplicationDataOp
    : TF_TPUEmbeddingAccessOp<"XlaRecvTPUEmbeddingDeduplicationData", "How lookups were deduplicated">;
def TF_XlaSendTPUEmbeddingGradientsOp
    : TF_TPUEmbeddingAccessOp<"XlaSendTPUEmbeddingGradients", "Updates the tables from a compiled program">;
def TF_GlobalIterIdOp : TF_Op<"GlobalIterId", "The index of the training step",
    [TF_OrderedBy<"GlobalIterId">]>;

//===----------------------------------------------------------------------===//
// Communication
//===----------------------------------------------------------------------===//

def TF_SendOp : TF_Op<"Send", "Sends a named tensor", [TF_OrderedBy<"Send">]>;
def TF_XlaSendToHostOp : TF_Op<"XlaSendToHost", "Sends a tensor from a compiled program",
    [TF_OrderedBy<"Send">]>;
def TF__HostSendOp : TF_Op<"_HostSend", "Sends a named tensor from host memory",
    [TF_OrderedBy<"Send">]>;
def TF__SendOp : TF_Op<"_Send", "Sends a named tensor along a graph's edge",
    [TF_OrderedBy<"Send">]>;
def TF__XlaSendFromHostOp : TF_Op<"_XlaSendFromHost", "Sends tensors to a compiled program",
    [TF_OrderedBy<"Send">]>;
def TF__XlaSendFromHostV2Op : TF_Op<"_XlaSendFromHostV2", "The same, with the core as an operand",
    [TF_OrderedBy<"Send">]>;
def TF_RecvOp : TF_Op<"Recv", "Receives a named tensor", [TF_OrderedBy<"Recv">]>;
def TF_XlaRecvFromHostOp : TF_Op<"XlaRecvFromHost", "Receives a tensor in a compiled program",
    [TF_OrderedBy<"Recv">]>;
def TF__HostRecvOp : TF_Op<"_HostRecv", "Receives a named tensor in host memory",
    [TF_OrderedBy<"Recv">]>;
def TF__RecvOp : TF_Op<"_Recv", "Receives a named tensor along a graph's edge",
    [TF_OrderedBy<"Recv">]>;
def TF__XlaRecvAtHostOp : TF_Op<"_XlaRecvAtHost", "Receives tensors from a compiled program",
    [TF_OrderedBy<"Recv">]>;
def TF__XlaRecvAtHostV2Op : TF_Op<"_XlaRecvAtHostV2", "The same, with the core as an operand",
    [TF_OrderedBy<"Recv">]>;

def TF_HostComputeEffects : MemoryEffects<[
  MemWrite<TF_ResourceKind<"Recv">>, MemWrite<TF_ResourceKind<"Send">>,
  MemWrite<TF_ResourceKind<"XlaHostCompute">>]>;

def TF_XlaHostComputeOp : TF_Op<"XlaHostCompute", "Runs part of a compiled program on the host",
    [TF_HostComputeEffects]>;
def TF__XlaHostComputeMlirOp : TF_Op<"_XlaHostComputeMlir", "The same, with the host's part as a module",
    [TF_HostComputeEffects]>, TF_Verified;

def TF_CollectiveAssignGroupV2Op : TF_Op<"CollectiveAssignGroupV2", "The group of a device",
    [Pure, TF_NoConstantFold]>;
def TF_CollectiveGatherV2Op : TF_Op<"CollectiveGatherV2", "Joins tensors across devices",
    [TF_OrderedBy<"CollectiveReduceOrdering">]>;
def TF_CollectiveReduceV2Op : TF_Op<"CollectiveReduceV2", "Reduces across devices",
    [TF_OrderedBy<"CollectiveReduceOrdering">]>;
def TF_CrossReplicaSumOp : TF_Op<"CrossReplicaSum", "Sums across replicas",
    [Pure, TF_NoConstantFold]>;
def TF_DeviceIndexOp : TF_Op<"DeviceIndex", "The position of this device's type in a list", [Pure]>;
def TF_NcclAllReduceOp : TF_Op<"NcclAllReduce", "Reduces across GPUs",
    [TF_OrderedBy<"NcclAllReduceOrdering">]>;
def TF_OutfeedEnqueueTupleOp : TF_Op<"OutfeedEnqueueTuple", "Queues tensors for the host">;

def TF_InfeedDequeueTupleOp : TF_Op<"InfeedDequeueTuple", "Tensors that the host queued"> {
  let arguments = (ins OptionalAttr<StrAttr>:$_XlaSharding, OptionalAttr<ArrayAttr>:$layouts);
}

//===----------------------------------------------------------------------===//
// Ops for testing analyses
//===----------------------------------------------------------------------===//

def TF__InternalTestMustExecuteTrait_Op
    : TF_BaseOp<"_InternalTestMustExecuteTrait_", "Does nothing, but must run", [TF_MustExecute]>;

def TF__InternalTestNonResourceValueSideEffects_Op
    : TF_BaseOp<"_InternalTestNonResourceValueSideEffects_",
                "Has effects on a value that is not a handle"> {
  let arguments = (ins Arg<TF_StringTensor, "", [
    MemRead<TF_ResourceKind<"DatasetIterator">>,
    MemWrite<TF_ResourceKind<"DatasetIterator">>]>:$key);
}

#endif // SLUICE_DIALECTS_TF_IR_OPS_ACCELERATOR_TD
