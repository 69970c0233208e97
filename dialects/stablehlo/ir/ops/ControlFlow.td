//===- ControlFlow.td - Control flow, calls and tuples -----*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_CONTROLFLOW_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_CONTROLFLOW_TD

def StableHLO_ReturnOp : StableHLO_Op<"return",
    "Leaves a region",
    [Pure, Terminator]> {
  let arguments = (ins Variadic<HLO_Value>:$results);
  let assemblyFormat = [{
    $results attr-dict (`:` type($results)^)?
  }];
}

def StableHLO_IfOp : StableHLO_Op<"if",
    "Runs one of two regions",
    HLO_WithRegions> {
  let arguments = (ins HLO_PredTensor:$pred);
  let results = (outs Variadic<HLO_TensorOrToken>);
  let regions = (region SizedRegion<1>:$true_branch,
      SizedRegion<1>:$false_branch);
}

def StableHLO_CaseOp : StableHLO_Op<"case",
    "Runs the region at an index, or else the last",
    HLO_WithRegions> {
  let arguments = (ins RankedTensorOf<[I32]>:$index);
  let results = (outs Variadic<HLO_TensorOrToken>);
  let regions = (region VariadicRegion<SizedRegion<1>>:$branches);
}

def StableHLO_WhileOp : StableHLO_Op<"while",
    "Loop",
    [RecursiveMemoryEffects,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let arguments = (ins Variadic<HLO_Value>:$operand);
  let results = (outs Variadic<HLO_Value>);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_CompositeOp : StableHLO_Op<"composite",
    "A named op whose meaning is a function",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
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
  let arguments = (ins Variadic<HLO_TensorOrToken>:$operand);
  let results = (outs Variadic<HLO_TensorOrToken>:$result);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_TupleOp : StableHLO_Op<"tuple",
    "Makes a tuple"> {
  let arguments = (ins Variadic<HLO_Value>:$val);
  let results = (outs AnyTuple:$result);
  let assemblyFormat = [{
    $val attr-dict `:` custom<TupleTypes>(type($val), type($result))
  }];
}

def StableHLO_GetTupleElementOp : StableHLO_Op<"get_tuple_element",
    "An element of a tuple"> {
  let arguments = (ins AnyTuple:$operand,
      ConfinedAttr<I32Attr, [IntNonNegative]>:$index);
  let results = (outs HLO_Value:$result);
  let syntax = "$operand `[` $index `]`";
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_CONTROLFLOW_TD
