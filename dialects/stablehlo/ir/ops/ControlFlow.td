//===- ControlFlow.td - Control flow, calls and tuples -----*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_CONTROLFLOW_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_CONTROLFLOW_TD

def StableHLO_ReturnOp : StableHLO_Op<"return",
    "Leaves a region",
    [Pure, Terminator]> {
  let description = [{
    Gives its operands to the op that holds the region.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %r = "stablehlo.map"(%x) ({
    ^bb0(%a: tensor<i32>):
      stablehlo.return %a : tensor<i32>
    }) {dimensions = array<i64: 0>} : (tensor<2xi32>) -> tensor<2xi32>
    // %r is [1, 2] : tensor<2xi32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Value>:$results);
  let assemblyFormat = [{
    $results attr-dict (`:` type($results)^)?
  }];
}

def StableHLO_IfOp : StableHLO_Op<"if",
    "Runs one of two regions",
    HLO_WithRegions> {
  let description = [{
    The regions have no arguments, and use values from outside.

    ```mlir
    %p = stablehlo.constant dense<false> : tensor<i1>
    %x = stablehlo.constant dense<1> : tensor<i32>
    %y = stablehlo.constant dense<2> : tensor<i32>
    %r = "stablehlo.if"(%p) ({
      stablehlo.return %x : tensor<i32>
    }, {
      stablehlo.return %y : tensor<i32>
    }) : (tensor<i1>) -> tensor<i32>
    // %r is 2 : tensor<i32>
    ```
  }];
  let arguments = (ins HLO_PredTensor:$pred);
  let results = (outs Variadic<HLO_TensorOrToken>);
  let regions = (region SizedRegion<1>:$true_branch,
      SizedRegion<1>:$false_branch);
}

def StableHLO_CaseOp : StableHLO_Op<"case",
    "Runs the region at an index, or else the last",
    HLO_WithRegions> {
  let description = [{
    The regions have no arguments, and use values from outside.

    ```mlir
    %index = stablehlo.constant dense<-1> : tensor<i32>
    %x = stablehlo.constant dense<1> : tensor<i32>
    %y = stablehlo.constant dense<2> : tensor<i32>
    %r = "stablehlo.case"(%index) ({
      stablehlo.return %x : tensor<i32>
    }, {
      stablehlo.return %y : tensor<i32>
    }) : (tensor<i32>) -> tensor<i32>
    // %r is 2 : tensor<i32>
    ```
  }];
  let arguments = (ins RankedTensorOf<[I32]>:$index);
  let results = (outs Variadic<HLO_TensorOrToken>);
  let regions = (region VariadicRegion<SizedRegion<1>>:$branches);
}

def StableHLO_WhileOp : StableHLO_Op<"while",
    "Loop",
    [RecursiveMemoryEffects,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let description = [{
    Passes its values through the body for as long as the condition holds.

    ```mlir
    %one = stablehlo.constant dense<1> : tensor<i32>
    %limit = stablehlo.constant dense<100> : tensor<i32>
    %r = stablehlo.while(%i = %one) : tensor<i32>
    cond {
      %p = stablehlo.compare LT, %i, %limit
          : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %p : tensor<i1>
    } do {
      %next = stablehlo.add %i, %i : tensor<i32>
      stablehlo.return %next : tensor<i32>
    }
    // %r is 128 : tensor<i32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Value>:$operand);
  let results = (outs Variadic<HLO_Value>);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_CompositeOp : StableHLO_Op<"composite",
    "A named op whose meaning is a function",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let description = [{
    A compiler that knows the name may use its own kernel, and any other calls
    the decomposition.

    ```mlir
    %x = stablehlo.constant dense<3> : tensor<i32>
    %r = stablehlo.composite "my.double" %x {decomposition = @double}
        : (tensor<i32>) -> tensor<i32>
    // %r is 6 : tensor<i32>

    func.func private @double(%a: tensor<i32>) -> tensor<i32> {
      %sum = stablehlo.add %a, %a : tensor<i32>
      return %sum : tensor<i32>
    }
    ```
  }];
  let arguments = (ins Variadic<HLO_Value>:$inputs, StrAttr:$name,
      OptionalAttr<DictionaryAttr>:$composite_attributes,
      FlatSymbolRefAttr:$decomposition,
      DefaultValuedOptionalAttr<I32Attr, "0">:$version);
  let results = (outs Variadic<HLO_Value>);
  let syntax = "$name $inputs";
}

def StableHLO_CustomCallOp : StableHLO_Op<"custom_call",
    "Calls code that the compiler provides",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let description = [{
    The meaning of the target and of `backend_config` is up to the compiler. The
    op is pure unless `has_side_effect`.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %r = stablehlo.custom_call @my_kernel(%x)
        : (tensor<2xf32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inputs, StrAttr:$call_target_name,
      HLO_Flag:$has_side_effect,
      OptionalAttr<AnyAttrOf<[StrAttr, DictionaryAttr]>>:$backend_config,
      DefaultValuedOptionalAttr<I32Attr, "1">:$api_version,
      OptionalAttr<FlatSymbolRefArrayAttr>:$called_computations,
      OptionalAttr<ArrayAttr>:$operand_layouts,
      OptionalAttr<ArrayAttr>:$result_layouts,
      OptionalAttr<ArrayAttr>:$output_operand_aliases);
  let results = (outs Variadic<AnyType>);
  let syntax = "custom<Target>($call_target_name) `(` $inputs `)`";
}

def StableHLO_OptimizationBarrierOp : StableHLO_Op<"optimization_barrier",
    "Keeps optimizations from crossing"> {
  let description = [{
    Gives its operands, once all of them are computed.

    ```mlir
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %r = stablehlo.optimization_barrier %x : tensor<2xi32>
    // %r is [1, 2] : tensor<2xi32>
    ```
  }];
  let arguments = (ins Variadic<HLO_TensorOrToken>:$operand);
  let results = (outs Variadic<HLO_TensorOrToken>:$result);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_TupleOp : StableHLO_Op<"tuple",
    "Makes a tuple"> {
  let description = [{
    Its elements may be tuples too.

    ```mlir
    %x = stablehlo.constant dense<1> : tensor<i32>
    %y = stablehlo.constant dense<2.0> : tensor<f32>
    %r = stablehlo.tuple %x, %y : tuple<tensor<i32>, tensor<f32>>
    ```
  }];
  let arguments = (ins Variadic<HLO_Value>:$val);
  let results = (outs AnyTuple:$result);
  let assemblyFormat = [{
    $val attr-dict `:` custom<TupleTypes>(type($val), type($result))
  }];
}

def StableHLO_GetTupleElementOp : StableHLO_Op<"get_tuple_element",
    "An element of a tuple"> {
  let description = [{
    The index counts from 0.

    ```mlir
    %x = stablehlo.constant dense<1> : tensor<i32>
    %y = stablehlo.constant dense<2> : tensor<i32>
    %t = stablehlo.tuple %x, %y : tuple<tensor<i32>, tensor<i32>>
    %r = stablehlo.get_tuple_element %t[1]
        : (tuple<tensor<i32>, tensor<i32>>) -> tensor<i32>
    // %r is 2 : tensor<i32>
    ```
  }];
  let arguments = (ins AnyTuple:$operand,
      ConfinedAttr<I32Attr, [IntNonNegative]>:$index);
  let results = (outs HLO_Value:$result);
  let syntax = "$operand `[` $index `]`";
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_CONTROLFLOW_TD
