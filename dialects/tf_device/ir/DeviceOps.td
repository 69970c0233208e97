//===- DeviceOps.td - The tf_device dialect ----------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_IR_DEVICEOPS_TD
#define SLUICE_DIALECTS_TF_DEVICE_IR_DEVICEOPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TensorFlowDeviceDialect : Dialect {
  let name = "tf_device";
  let cppNamespace = "::mlir::tf_device";
  let summary = "Where TensorFlow ops run";
  let description = [{
    Groups ops that run on one device, that are compiled together, or that are
    replicated over devices.
  }];
}

class TfDevice_Op<string mnemonic, list<Trait> traits = []>
    : Op<TensorFlowDeviceDialect, mnemonic, traits>;

class TfDevice_RegionOp<string mnemonic, list<Trait> traits = []>
    : TfDevice_Op<mnemonic,
                  [SingleBlockImplicitTerminator<"ReturnOp">] # traits>;

// An op that calls the function `func` on all its operands.
class TfDevice_CallOp<string mnemonic>
    : TfDevice_Op<mnemonic, [CallOpInterface]> {
  dag callAttributes = (ins OptionalAttr<DictArrayAttr>:$arg_attrs,
                            OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$results);
  let extraClassDeclaration = [{
    /// Returns the callee or null. Takes time linear in the module's size.
    func::FuncOp getFuncOp() {
      return SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(*this,
                                                                getFuncAttr());
    }
    CallInterfaceCallable getCallableForCallee() { return getFuncAttr(); }
    void setCalleeFromCallable(CallInterfaceCallable callee) {
      setFuncAttr(llvm::cast<FlatSymbolRefAttr>(
          llvm::cast<SymbolRefAttr>(callee)));
    }
    operand_range getArgOperands() { return getArgs(); }
    MutableOperandRange getArgOperandsMutable() { return getArgsMutable(); }
  }];
}

def TfDevice_ReturnOp : TfDevice_Op<"return", [Pure, ReturnLike, Terminator]> {
  let summary = "Ends the region of a tf_device op";
  let description = "The operands become the results of the enclosing op.";
  let arguments = (ins Variadic<AnyType>:$results);
  let builders = [OpBuilder<(ins), "build($_builder, $_state, ValueRange());">];
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def TfDevice_LaunchOp : TfDevice_RegionOp<"launch"> {
  let summary = "Runs a region on a device";
  let description = [{
    ```mlir
    %y = "tf_device.launch"() <{device = "/device:GPU:0"}> ({
      %abs = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
      tf_device.return %abs : tensor<f32>
    }) : () -> tensor<f32>
    ```
  }];
  let arguments = (ins StrAttr:$device);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let builders = [
    OpBuilder<(ins "StringAttr":$device, "TypeRange":$resultTypes), [{
      build($_builder, $_state, resultTypes, device);
    }]>
  ];
  let extraClassDeclaration = [{
    Block &GetBody() { return getBody().front(); }
    /// Whether the body is one op whose results are returned as they are.
    bool WrapsSingleOp();
  }];
  let hasCanonicalizer = 1;
}

def TfDevice_LaunchFuncOp : TfDevice_CallOp<"launch_func"> {
  let summary = "Calls a function on a device";
  let description = "A `tf_device.launch` whose region has been outlined.";
  let arguments = !con((ins StrAttr:$device, FlatSymbolRefAttr:$func,
                            Variadic<AnyType>:$args), callAttributes);
  let builders = [
    OpBuilder<(ins "TypeRange":$resultTypes, "StringAttr":$device,
                   "FlatSymbolRefAttr":$func, "ValueRange":$args), [{
      build($_builder, $_state, resultTypes, device, func, args, {}, {});
    }]>
  ];
}

def TfDevice_ClusterOp : TfDevice_RegionOp<"cluster"> {
  let summary = "Groups ops that are compiled together";
  let description = [{
    `policy` names the rule that formed the cluster.

    ```mlir
    %y = "tf_device.cluster"() ({
      %abs = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
      tf_device.return %abs : tensor<f32>
    }) : () -> tensor<f32>
    ```
  }];
  let arguments = (ins OptionalAttr<StrAttr>:$policy);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let builders = [
    OpBuilder<(ins "TypeRange":$resultTypes), [{
      build($_builder, $_state, resultTypes, StringAttr());
    }]>
  ];
  let extraClassDeclaration = "Block &GetBody() { return getBody().front(); }";
  let hasCanonicalizer = 1;
}

def TfDevice_ClusterFuncOp : TfDevice_CallOp<"cluster_func"> {
  let summary = "Calls a function that is compiled as a whole";
  let description = "A `tf_device.cluster` whose region has been outlined.";
  let arguments = !con((ins FlatSymbolRefAttr:$func, Variadic<AnyType>:$args),
                       callAttributes);
  let builders = [
    OpBuilder<(ins "TypeRange":$resultTypes, "FlatSymbolRefAttr":$func,
                   "ValueRange":$args), [{
      build($_builder, $_state, resultTypes, func, args, {}, {});
    }]>
  ];
}

def TfDevice_ParallelExecuteOp : TfDevice_RegionOp<"parallel_execute"> {
  let summary = "Runs regions at the same time";
  let description = [{
    The regions do not depend on each other. The results are those of the first
    region, then those of the second, and so on.
  }];
  let results = (outs Variadic<AnyType>:$execute_outputs);
  let regions = (region VariadicRegion<SizedRegion<1>>:$regions);
  let builders = [
    // Gives each region an empty block.
    OpBuilder<(ins "unsigned":$numRegions, "TypeRange":$resultTypes)>
  ];
  let extraClassDeclaration = [{
    Block &GetRegionBlockWithIndex(unsigned index) {
      return getRegions()[index].front();
    }
    /// The results that the region `index` returns.
    ResultRange GetRegionOutputs(unsigned index);
    /// Whether that region is one op whose results are returned as they are.
    bool RegionWrapsSingleOp(unsigned index);
  }];
  let hasRegionVerifier = 1;
}

def TfDevice_ReplicateOp
    : TfDevice_RegionOp<"replicate", [AttrSizedOperandSegments]> {
  let summary = "Runs a region once per replica";
  let description = [{
    A replicated input has one value for each of the `n` replicas; a packed
    input is the same for all. Each returned value becomes `n` results in a row.
    `devices` maps a device alias that the body uses to `n` device names.

    ```mlir
    %sums:2 = tf_device.replicate([%a, %b] as %own: tensor<f32>,
                                  %c as %shared: tensor<f32>) {n = 2 : i32} {
      %sum = "tf.AddV2"(%own, %shared)
          : (tensor<f32>, tensor<f32>) -> tensor<f32>
      tf_device.return %sum : tensor<f32>
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$replicated_inputs,
                       Variadic<AnyType>:$packed_inputs,
                       ConfinedAttr<I32Attr, [IntMinValue<2>]>:$n,
                       OptionalAttr<DictionaryAttr>:$devices);
  let results = (outs Variadic<AnyType>:$replicated_outputs);
  let regions = (region SizedRegion<1>:$body);
  let builders = [
    // Gives the body a block with its arguments. A replicated input is its `n`
    // values and the type of its argument; `devices` may be null.
    OpBuilder<(ins "unsigned":$n, "DictionaryAttr":$devices,
                   "ArrayRef<std::pair<ValueRange, Type>>":$replicatedInputs,
                   "ValueRange":$packedInputs,
                   "TypeRange":$replicaOutputTypes)>
  ];
  let extraClassDeclaration = [{
    Block &GetBody() { return getBody().front(); }
    unsigned GetNumReplicatedBlockArguments() {
      return getReplicatedInputs().size() / getN();
    }
    unsigned GetNumPackedBlockArguments() { return getPackedInputs().size(); }
    ArrayRef<BlockArgument> GetReplicatedBlockArguments() {
      return GetBody().getArguments().drop_back(GetNumPackedBlockArguments());
    }
    ArrayRef<BlockArgument> GetPackedBlockArguments() {
      return GetBody().getArguments().take_back(GetNumPackedBlockArguments());
    }
    bool IsReplicatedBlockArgument(BlockArgument argument) {
      return argument.getArgNumber() < GetNumReplicatedBlockArguments();
    }
    bool IsPackedBlockArgument(BlockArgument argument) {
      return !IsReplicatedBlockArgument(argument);
    }
    /// The `n` operands of a replicated argument, or the one of a packed one.
    MutableArrayRef<OpOperand> GetOperandsForBlockArgument(
        BlockArgument argument);
    /// The value that `argument` has in the given replica.
    Value GetReplicaOperandForBlockArgument(BlockArgument argument,
                                            unsigned replica);
    /// Whether the body is one op whose results are returned as they are.
    bool WrapsSingleOp();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def TfDevice_RemoteRunOp : TfDevice_Op<"remote_run"> {
  let summary = "Calls a function on another host";
  let description = "The operands and results cross the network.";
  let arguments = (ins StrAttr:$host, FlatSymbolRefAttr:$callee,
                       Variadic<AnyType>:$callee_args);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = [{
    $host $callee `(` $callee_args `)` attr-dict `:`
    functional-type($callee_args, $results)
  }];
}

def TfDevice_SendOp : TfDevice_Op<"send"> {
  let summary = "Sends a value to another host";
  let description = "A `tf_device.receive` with the same key gets the value.";
  let arguments = (ins AnyType:$value, StrAttr:$key, StrAttr:$dst_host);
  let assemblyFormat = "$value $key $dst_host attr-dict `:` type($value)";
}

def TfDevice_ReceiveOp : TfDevice_Op<"receive"> {
  let summary = "Receives a value from another host";
  let description = "Waits for the `tf_device.send` with the same key.";
  let arguments = (ins StrAttr:$key, StrAttr:$src_host);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$key $src_host attr-dict `:` type($result)";
}

#endif // SLUICE_DIALECTS_TF_DEVICE_IR_DEVICEOPS_TD
