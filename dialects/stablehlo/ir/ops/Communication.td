//===- Communication.td - Ops between processes ------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_COMMUNICATION_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_COMMUNICATION_TD

def StableHLO_CreateTokenOp : StableHLO_Op<"create_token",
    "Makes a token"> {
  let results = (outs StableHLO_TokenType:$output);
  let assemblyFormat = [{
    attr-dict `:` type(results)
  }];
}

def StableHLO_AfterAllOp : StableHLO_Op<"after_all",
    "Joins tokens"> {
  let arguments = (ins Variadic<StableHLO_TokenType>:$inputs);
  let results = (outs StableHLO_TokenType:$result);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_ReplicaIdOp : StableHLO_Op<"replica_id",
    "The number of this replica"> {
  let results = (outs 0DTensorOf<[UI32]>:$result);
  let assemblyFormat = [{
    attr-dict `:` type(results)
  }];
}

def StableHLO_PartitionIdOp : StableHLO_Op<"partition_id",
    "The number of this partition"> {
  let results = (outs 0DTensorOf<[UI32]>:$result);
  let assemblyFormat = [{
    attr-dict `:` type(results)
  }];
}

def StableHLO_AllGatherOp : StableHLO_Op<"all_gather",
    "Concatenates across processes",
    []> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      HLO_Dimension:$all_gather_dim, I64ElementsAttr:$replica_groups,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle,
      UnitAttr:$use_global_device_ids);
  let results = (outs Variadic<HLO_Tensor>);
}

def StableHLO_AllReduceOp : StableHLO_Op<"all_reduce",
    "Reduces across processes",
    []> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      I64ElementsAttr:$replica_groups,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle,
      UnitAttr:$use_global_device_ids);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$computation);
}

def StableHLO_ReduceScatterOp : StableHLO_Op<"reduce_scatter",
    "Reduces across processes and splits the result",
    []> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Dimension:$scatter_dimension,
      I64ElementsAttr:$replica_groups,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle,
      UnitAttr:$use_global_device_ids);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$computation);
}

def StableHLO_AllToAllOp : StableHLO_Op<"all_to_all",
    "Exchanges parts among processes",
    []> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      HLO_Dimension:$split_dimension, HLO_Dimension:$concat_dimension,
      HLO_Count:$split_count, I64ElementsAttr:$replica_groups,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle);
  let results = (outs Variadic<HLO_Tensor>);
}

def StableHLO_CollectiveBroadcastOp : StableHLO_Op<"collective_broadcast",
    "Sends from one process to its group",
    []> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      I64ElementsAttr:$replica_groups,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle,
      UnitAttr:$has_dynamic_root);
  let results = (outs Variadic<HLO_Tensor>);
}

def StableHLO_CollectivePermuteOp : StableHLO_Op<"collective_permute",
    "Sends between pairs of processes",
    []> {
  let arguments = (ins HLO_Tensor:$operand,
      I64ElementsAttr:$source_target_pairs,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_CrossReplicaSumOp : StableHLO_Op<"cross-replica-sum",
    "Sums across replicas",
    []> {
  let arguments = (ins HLO_Tensor:$operand, I64ElementsAttr:$replica_groups);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_InfeedOp : StableHLO_Op<"infeed",
    "Reads from the host",
    []> {
  let arguments = (ins StableHLO_TokenType:$token,
      DefaultValuedStrAttr<StrAttr, "">:$infeed_config,
      OptionalAttr<ArrayAttr>:$layout);
  let results = (outs Variadic<HLO_TensorOrToken>);
}

def StableHLO_OutfeedOp : StableHLO_Op<"outfeed",
    "Writes to the host",
    []> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, StableHLO_TokenType:$token,
      DefaultValuedStrAttr<StrAttr, "">:$outfeed_config);
  let results = (outs StableHLO_TokenType:$result);
}

def StableHLO_SendOp : StableHLO_Op<"send",
    "Writes to a channel",
    []> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, StableHLO_TokenType:$token,
      StableHLO_ChannelHandle:$channel_handle, HLO_Flag:$is_host_transfer,
      OptionalAttr<I64ElementsAttr>:$source_target_pairs);
  let results = (outs StableHLO_TokenType:$result);
}

def StableHLO_RecvOp : StableHLO_Op<"recv",
    "Reads from a channel",
    []> {
  let arguments = (ins StableHLO_TokenType:$token,
      StableHLO_ChannelHandle:$channel_handle, HLO_Flag:$is_host_transfer,
      OptionalAttr<I64ElementsAttr>:$source_target_pairs);
  let results = (outs Variadic<HLO_TensorOrToken>);
}

def StableHLO_AsyncStartOp : StableHLO_Op<"async_start",
    "Starts the op in its region",
    []> {
  let arguments = (ins Variadic<HLO_Value>:$inputs);
  let results = (outs StableHLO_FutureType:$result);
  let regions = (region SizedRegion<1>:$body);
}

def StableHLO_AsyncDoneOp : StableHLO_Op<"async_done",
    "Waits for a future",
    []> {
  let arguments = (ins StableHLO_FutureType:$operand);
  let results = (outs Variadic<HLO_Value>);
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_COMMUNICATION_TD
