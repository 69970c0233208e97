//===- Communication.td - Ops between processes ------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_COMMUNICATION_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_COMMUNICATION_TD

def StableHLO_CreateTokenOp : StableHLO_Op<"create_token",
    "Makes a token"> {
  let description = [{
    A token holds no data. It orders the ops that pass it on.

    ```mlir
    %r = stablehlo.create_token : !stablehlo.token
    ```
  }];
  let results = (outs StableHLO_TokenType:$output);
  let assemblyFormat = [{
    attr-dict `:` type(results)
  }];
}

def StableHLO_AfterAllOp : StableHLO_Op<"after_all",
    "Joins tokens"> {
  let description = [{
    What takes the result runs after all that gave the inputs.

    ```mlir
    %t = stablehlo.create_token : !stablehlo.token
    %r = stablehlo.after_all %t, %t : !stablehlo.token
    ```
  }];
  let arguments = (ins Variadic<StableHLO_TokenType>:$inputs);
  let results = (outs StableHLO_TokenType:$result);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_ReplicaIdOp : StableHLO_Op<"replica_id",
    "The number of this replica"> {
  let description = [{
    Replicas run the same program on different data.

    ```mlir
    %r = stablehlo.replica_id : tensor<ui32>
    ```
  }];
  let results = (outs 0DTensorOf<[UI32]>:$result);
  let assemblyFormat = [{
    attr-dict `:` type(results)
  }];
}

def StableHLO_PartitionIdOp : StableHLO_Op<"partition_id",
    "The number of this partition"> {
  let description = [{
    Partitions share the work of one replica.

    ```mlir
    %r = stablehlo.partition_id : tensor<ui32>
    ```
  }];
  let results = (outs 0DTensorOf<[UI32]>:$result);
  let assemblyFormat = [{
    attr-dict `:` type(results)
  }];
}

def StableHLO_AllGatherOp : StableHLO_Op<"all_gather",
    "Concatenates across processes",
    []> {
  let description = [{
    Each process of a group, a row of `replica_groups`, gets the inputs of all.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %r = "stablehlo.all_gather"(%x) {
      all_gather_dim = 0 : i64,
      replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>
    } : (tensor<2xf32>) -> tensor<4xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      HLO_Dimension:$all_gather_dim, I64ElementsAttr:$replica_groups,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle,
      UnitAttr:$use_global_device_ids);
  let results = (outs Variadic<HLO_Tensor>);
}

def StableHLO_AllReduceOp : StableHLO_Op<"all_reduce",
    "Reduces across processes",
    []> {
  let description = [{
    Each process of a group gets the combined inputs of all.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %r = "stablehlo.all_reduce"(%x) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
    }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}
        : (tensor<2xi32>) -> tensor<2xi32>
    ```
  }];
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
  let description = [{
    As `all_reduce`, but each process gets only its own part.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %r = "stablehlo.reduce_scatter"(%x) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
    }) {
      scatter_dimension = 0 : i64,
      replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>
    } : (tensor<2xi32>) -> tensor<1xi32>
    ```
  }];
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
  let description = [{
    Each process splits its input, sends one part to each of its group, and
    concatenates what it gets.

    ```mlir
    %x = stablehlo.constant dense<[[1.0, 2.0]]> : tensor<1x2xf32>
    %r = "stablehlo.all_to_all"(%x) {
      split_dimension = 1 : i64, concat_dimension = 0 : i64,
      split_count = 2 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>
    } : (tensor<1x2xf32>) -> tensor<2x1xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      HLO_Dimension:$split_dimension, HLO_Dimension:$concat_dimension,
      HLO_Count:$split_count, I64ElementsAttr:$replica_groups,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle);
  let results = (outs Variadic<HLO_Tensor>);
}

def StableHLO_CollectiveBroadcastOp : StableHLO_Op<"collective_broadcast",
    "Sends from one process to its group",
    []> {
  let description = [{
    Each process gets the input of the first of its group, or zeros if it is in
    none.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %r = "stablehlo.collective_broadcast"(%x)
        {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}
        : (tensor<2xf32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs,
      I64ElementsAttr:$replica_groups,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle,
      UnitAttr:$has_dynamic_root);
  let results = (outs Variadic<HLO_Tensor>);
}

def StableHLO_CollectivePermuteOp : StableHLO_Op<"collective_permute",
    "Sends between pairs of processes",
    []> {
  let description = [{
    A process that is no target gets zeros.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %r = "stablehlo.collective_permute"(%x)
        {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}
        : (tensor<2xf32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand,
      I64ElementsAttr:$source_target_pairs,
      OptionalAttr<StableHLO_ChannelHandle>:$channel_handle);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_CrossReplicaSumOp : StableHLO_Op<"cross-replica-sum",
    "Sums across replicas",
    []> {
  let description = [{
    An `all_reduce` that adds.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %r = "stablehlo.cross-replica-sum"(%x)
        {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}
        : (tensor<2xf32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, I64ElementsAttr:$replica_groups);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_InfeedOp : StableHLO_Op<"infeed",
    "Reads from the host",
    []> {
  let description = [{
    Gives the values and then a token.

    ```mlir
    %t = stablehlo.create_token : !stablehlo.token
    %r:2 = "stablehlo.infeed"(%t)
        : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
    ```
  }];
  let arguments = (ins StableHLO_TokenType:$token,
      DefaultValuedStrAttr<StrAttr, "">:$infeed_config,
      OptionalAttr<ArrayAttr>:$layout);
  let results = (outs Variadic<HLO_TensorOrToken>);
}

def StableHLO_OutfeedOp : StableHLO_Op<"outfeed",
    "Writes to the host",
    []> {
  let description = [{
    Takes the values and then a token.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %t = stablehlo.create_token : !stablehlo.token
    %r = "stablehlo.outfeed"(%x, %t)
        : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, StableHLO_TokenType:$token,
      DefaultValuedStrAttr<StrAttr, "">:$outfeed_config);
  let results = (outs StableHLO_TokenType:$result);
}

def StableHLO_SendOp : StableHLO_Op<"send",
    "Writes to a channel",
    []> {
  let description = [{
    The channel leads to another device, or with `is_host_transfer` to the host.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %t = stablehlo.create_token : !stablehlo.token
    %r = "stablehlo.send"(%x, %t)
        {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}
        : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, StableHLO_TokenType:$token,
      StableHLO_ChannelHandle:$channel_handle, HLO_Flag:$is_host_transfer,
      OptionalAttr<I64ElementsAttr>:$source_target_pairs);
  let results = (outs StableHLO_TokenType:$result);
}

def StableHLO_RecvOp : StableHLO_Op<"recv",
    "Reads from a channel",
    []> {
  let description = [{
    Gives what a `send` wrote to the channel, and then a token.

    ```mlir
    %t = stablehlo.create_token : !stablehlo.token
    %r:2 = "stablehlo.recv"(%t)
        {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}
        : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
    ```
  }];
  let arguments = (ins StableHLO_TokenType:$token,
      StableHLO_ChannelHandle:$channel_handle, HLO_Flag:$is_host_transfer,
      OptionalAttr<I64ElementsAttr>:$source_target_pairs);
  let results = (outs Variadic<HLO_TensorOrToken>);
}

def StableHLO_AsyncStartOp : StableHLO_Op<"async_start",
    "Starts the op in its region",
    []> {
  let description = [{
    The result stands for those of the region, which `async_done` gives.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %future = "stablehlo.async_start"(%x) ({
    ^bb0(%a: tensor<2xf32>):
      %b = "stablehlo.collective_permute"(%a)
          {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}
          : (tensor<2xf32>) -> tensor<2xf32>
      stablehlo.return %b : tensor<2xf32>
    }) : (tensor<2xf32>) -> !stablehlo.future<tensor<2xf32>>
    ```
  }];
  let arguments = (ins Variadic<HLO_Value>:$inputs);
  let results = (outs StableHLO_FutureType:$result);
  let regions = (region SizedRegion<1>:$body);
}

def StableHLO_AsyncDoneOp : StableHLO_Op<"async_done",
    "Waits for a future",
    []> {
  let description = [{
    Gives the results of the region of an `async_start`.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %future = "stablehlo.async_start"(%x) ({
    ^bb0(%a: tensor<2xf32>):
      %b = "stablehlo.collective_permute"(%a)
          {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}
          : (tensor<2xf32>) -> tensor<2xf32>
      stablehlo.return %b : tensor<2xf32>
    }) : (tensor<2xf32>) -> !stablehlo.future<tensor<2xf32>>
    %r = "stablehlo.async_done"(%future)
        : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins StableHLO_FutureType:$operand);
  let results = (outs Variadic<HLO_Value>);
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_COMMUNICATION_TD
