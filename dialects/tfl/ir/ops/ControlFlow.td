//===- ControlFlow.td - Ops with regions or callees --------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPS_CONTROLFLOW_TD
#define SLUICE_DIALECTS_TFL_IR_OPS_CONTROLFLOW_TD

include "dialects/tfl/ir/TFLOpBase.td"

def TFL_YieldOp : TFL_Op<"yield", "Gives the results of a region",
    [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let builders = [OpBuilder<(ins), [{
    build($_builder, $_state, ::mlir::ValueRange());
  }]>];
}

def TFL_HasYield : SingleBlockImplicitTerminator<"YieldOp">;

def TFL_IfOp : TFL_BuiltinOp<"if", "Runs one of two regions",
    [RecursiveMemoryEffects, NoRegionArguments, TFL_HasYield]> {
  let description = [{
    The regions use values from outside directly. Without results, the second
    one may be empty.
  }];
  let arguments = (ins TFL_BoolTensor:$cond);
  let results = (outs TFL_AnyTensors:$results);
  let regions = (region SizedRegion<1>:$then_region,
                        MaxSizedRegion<1>:$else_region);
  let options = "IfOptions";
  let hasRegionVerifier = 1;
}

def TFL_WhileOp : TFL_BuiltinOp<"while", "Runs `body` while `cond` holds",
    [TFL_HasYield]> {
  let description = [{
    Both regions take the loop's values, and may use values from outside.
  }];
  let arguments = (ins TFL_AnyTensors:$input, TFL_FlagAttr:$is_stateless);
  let results = (outs TFL_AnyTensors:$output);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
  let options = "WhileOptions";
  let hasRegionVerifier = 1;
}

def TFL_CallOnceOp : TFL_BuiltinOp<"call_once",
    "Runs a function the first time it is reached"> {
  let description = [{
    The function's name is written as a string, but counts as a use of the
    symbol: the function is not dead, and the name follows a renaming.
  }];
  let arguments = (ins StrAttr:$session_init_function);
  let options = "CallOnceOptions";
  let extraClassDeclaration = [{
    static const OpSpec &getSpec();

    /// The op's attribute dictionary, where symbol tables look for uses, is
    /// read and written through these overloads of the generated hooks. They
    /// show the name as a symbol reference.
    static void populateInherentAttrs(MLIRContext *context,
                                      Properties &properties,
                                      NamedAttrList &attributes);
    static void setInherentAttr(Properties &properties, StringAttr name,
                                Attribute value);
  }];
}

def TFL_PolyCallOp : TFL_Op<"poly_call",
    "Runs any one of several equivalent regions",
    [RecursiveMemoryEffects, TFL_HasYield]> {
  let arguments = (ins TFL_AnyTensors:$input);
  let results = (outs TFL_AnyTensors:$output);
  let regions = (region VariadicRegion<SizedRegion<1>>:$calls);
}

def TFL_ControlNodeOp : TFL_Op<"control_node",
    "Runs one op after those whose tokens it takes",
    [RecursiveMemoryEffects, TFL_HasYield]> {
  let description = [{
    ```mlir
    %handle, %first = tfl.control_node controls "tfl.var_handle"() ...
    %value, %second = tfl.control_node(%first) controls "tfl.read_variable"(%handle) ...
    ```
  }];
  let arguments = (ins Variadic<TFL_ControlType>:$controlInputs);
  let results = (outs Variadic<AnyType>:$outputs, TFL_ControlType:$control);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def TFL_CustomOp : TFL_Op<"custom",
    "An operator that the application registers with the runtime"> {
  let arguments = (ins TFL_AnyValues:$input, StrAttr:$custom_code,
                       TFL_ConstBytesAttr:$custom_option);
  let results = (outs TFL_AnyTensors:$output);
}

def TFL_CustomTfOp : TFL_Op<"custom_tf",
    "Shields a tf op that is to become a custom operator from rewrites",
    [RecursiveMemoryEffects, IsolatedFromAbove, TFL_HasYield]> {
  let arguments = (ins TFL_AnyValues:$input);
  let results = (outs TFL_AnyTensors:$output);
  let regions = (region SizedRegion<1>:$body);
}

def TFL_StablehloOp : TFL_Op<"stablehlo",
    "One of the builtin operators that mirror StableHLO"> {
  let description = [{
    `builtin` is the operator's name in the schema, such as
    `STABLEHLO_COMPOSITE`. The other attributes are its options.
  }];
  let arguments = (ins TFL_AnyValues:$input, StrAttr:$builtin);
  let results = (outs TFL_AnyTensors:$output);
}

#endif // SLUICE_DIALECTS_TFL_IR_OPS_CONTROLFLOW_TD
