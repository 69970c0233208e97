//===- ControlFlow.td - Calls, conditionals and loops ------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_OPS_CONTROLFLOW_TD
#define SLUICE_DIALECTS_TF_IR_OPS_CONTROLFLOW_TD

include "dialects/tf/ir/TFBase.td"
include "dialects/tf/ir/generated/OpSignatures.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

// Calls the function `f` with `args`. `attrs` are the op's other attributes.
class TF_CallOp<string mnemonic, string opSummary, dag attrs, list<Trait> traits = [],
                Attr calleeAttr = SymbolRefAttr, dag otherOperands = (ins)>
    : TF_BaseOp<mnemonic, opSummary, [CallOpInterface, TF_UsesSymbols] # traits> {
  let arguments = !con((ins Variadic<TF_Tensor>:$args), otherOperands,
                       (ins OptionalAttr<DictArrayAttr>:$arg_attrs,
                            OptionalAttr<DictArrayAttr>:$res_attrs, calleeAttr:$f), attrs);
  let results = (outs Variadic<TF_Tensor>:$output);
  let extraClassDeclaration = [{
    operand_range getArgOperands() { return getArgs(); }
    ::mlir::MutableOperandRange getArgOperandsMutable() { return getArgsMutable(); }
    ::mlir::CallInterfaceCallable getCallableForCallee() { return getFAttr(); }
    void setCalleeFromCallable(::mlir::CallInterfaceCallable callee) {
      (*this)->setAttr(getFAttrName(), ::llvm::cast<::mlir::SymbolRefAttr>(callee));
    }
  }];
}

defvar TF_PartitionedCallAttrs = (ins
  DefaultValuedOptionalAttr<StrAttr, "\"\"">:$config,
  DefaultValuedOptionalAttr<StrAttr, "\"\"">:$config_proto,
  DefaultValuedOptionalAttr<StrAttr, "\"\"">:$executor_type);

def TF_PartitionedCallOp : TF_CallOp<"PartitionedCall", "Calls a function that has no state",
    TF_PartitionedCallAttrs, [TF_CustomEffects]>;
def TF_StatefulPartitionedCallOp : TF_CallOp<"StatefulPartitionedCall", "Calls a function",
    TF_PartitionedCallAttrs, [], FlatSymbolRefAttr>;
def TF_LegacyCallOp : TF_CallOp<"LegacyCall", "Calls a function that a graph uses as an op",
    (ins DefaultValuedOptionalAttr<BoolAttr, "false">:$_disable_call_shape_inference),
    [], FlatSymbolRefAttr>;
def TF_TPUPartitionedCallOp : TF_CallOp<"TPUPartitionedCall", "Calls a function on a TPU core",
    (ins DefaultValuedOptionalAttr<TF_IntAttr, "0">:$autotuner_thresh),
    [], SymbolRefAttr, (ins TF_Int32Tensor:$device_ordinal)>;

def TF_BatchFunctionOp : TF_Op<"BatchFunction", "Calls a function on batched requests",
    [TF_UsesSymbols]>;
def TF_RemoteCallOp : TF_Op<"RemoteCall", "Calls a function on another device">;
def TF_NoOpOp : TF_PureOp<"NoOp", "Does nothing; it carries control edges">;
def TF_ToBoolOp : TF_PureOp<"ToBool", "Whether a scalar is nonzero, or a tensor has elements",
    [TF_ChecksShapes]>;

//===----------------------------------------------------------------------===//
// Control flow over functions
//===----------------------------------------------------------------------===//

def TF_IfOp : TF_Op<"If", "Calls one of two functions", [TF_UsesSymbols]> {
  let description = [{
    Passes `input` to `then_branch` if `cond` is true in the sense of
    `tf.ToBool`, and otherwise to `else_branch`.
  }];
  let arguments = (ins TF_Tensor:$cond, Variadic<TF_Tensor>:$input,
                       FlatSymbolRefAttr:$then_branch, FlatSymbolRefAttr:$else_branch,
                       BoolAttr:$is_stateless);
}

def TF_CaseOp : TF_Op<"Case", "Calls one of several functions", [TF_UsesSymbols]> {
  let description = "An index that is out of range selects the last branch.";
  let arguments = (ins TF_Int32Tensor:$branch_index, Variadic<TF_Tensor>:$input,
                       ConfinedAttr<SymbolRefArrayAttr, [ArrayMinCount<1>]>:$branches,
                       BoolAttr:$is_stateless);
}

defvar TF_LoopAttrs = (ins
  ConfinedAttr<DefaultValuedOptionalAttr<TF_IntAttr, "10">, [IntMinValue<1>]>:$parallel_iterations,
  DefaultValuedOptionalAttr<BoolAttr, "false">:$is_stateless,
  UnitAttr:$shape_invariant);

def TF_WhileOp : TF_Op<"While", "Calls a function while another one gives true",
    [TF_UsesSymbols]> {
  let description = [{
    With `shape_invariant`, the loop's values may change their shapes within
    what the result types allow. Without it, each keeps the shape of its operand.
  }];
  let arguments = !con((ins Variadic<TF_Tensor>:$input, FlatSymbolRefAttr:$cond,
                            FlatSymbolRefAttr:$body), TF_LoopAttrs);
}

//===----------------------------------------------------------------------===//
// Control flow over regions
//===----------------------------------------------------------------------===//

def TF_YieldOp : TF_BaseOp<"Yield", "Gives the results of a region",
    [Terminator, Pure, ReturnLike,
     ParentOneOf<["CaseRegionOp", "IfRegionOp", "WhileRegionOp", "GeneratorDatasetRegionOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ /* No values. */ }]>];
}

class TF_RegionOp<string mnemonic, string opSummary, list<Trait> traits>
    : TF_BaseOp<mnemonic, opSummary, [SingleBlockImplicitTerminator<"YieldOp">] # traits> {
  let results = (outs Variadic<TF_Tensor>:$output);
  let hasRegionVerifier = 1;
}

def TF_IfRegionOp : TF_RegionOp<"IfRegion", "Runs one of two regions", [NoRegionArguments]> {
  let description = [{
    The two names, if given, are those of the functions that the regions came
    from and are outlined to.
  }];
  let arguments = (ins 0DTensorOf<[I1]>:$cond, BoolAttr:$is_stateless,
                       OptionalAttr<StrAttr>:$_then_func_name,
                       OptionalAttr<StrAttr>:$_else_func_name);
  let regions = (region SizedRegion<1>:$then_branch, SizedRegion<1>:$else_branch);
}

def TF_CaseRegionOp
    : TF_RegionOp<"CaseRegion", "Runs one of several regions", [NoRegionArguments]> {
  let description = "An index that is out of range selects the last branch.";
  let arguments = (ins TF_Int32Tensor:$branch_index, BoolAttr:$is_stateless);
  let regions = (region VariadicRegion<SizedRegion<1>>:$branches);
}

def TF_WhileRegionOp : TF_RegionOp<"WhileRegion", "Runs a region while another one gives true",
    [DeclareOpInterfaceMethods<LoopLikeOpInterface>]> {
  let description = [{
    Both regions take the loop's values. `cond` yields a `tensor<i1>`, which its
    unchanged arguments may follow; `body` yields the next values.
    `shape_invariant` is as for `tf.While`.
  }];
  let arguments = !con((ins Variadic<AnyTensor>:$input), TF_LoopAttrs);
  let results = (outs Variadic<AnyTensor>:$output);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
}

def TF_GeneratorDatasetRegionOp
    : TF_BaseOp<"GeneratorDatasetRegion", "The values that regions generate",
                [AttrSizedOperandSegments, SingleBlockImplicitTerminator<"YieldOp">,
                 TF_OrderedBy<"GeneratorOp">]> {
  let arguments = (ins
    Variadic<TF_Tensor>:$init_func_other_args,
    Variadic<TF_Tensor>:$next_func_other_args,
    Variadic<TF_Tensor>:$finalize_func_other_args,
    ConfinedAttr<TypeArrayAttr, [ArrayMinCount<1>]>:$output_types,
    ConfinedAttr<TF_ShapeArrayAttr, [ArrayMinCount<1>]>:$output_shapes,
    DefaultValuedOptionalAttr<StrAttr, "\"\"">:$metadata);
  let results = (outs TF_VariantTensor:$handle);
  let regions = (region SizedRegion<1>:$init, SizedRegion<1>:$next, SizedRegion<1>:$finalize);
}

#endif // SLUICE_DIALECTS_TF_IR_OPS_CONTROLFLOW_TD
