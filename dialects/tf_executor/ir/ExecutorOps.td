//===- ExecutorOps.td - The tf_executor dialect ------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_IR_EXECUTOROPS_TD
#define SLUICE_DIALECTS_TF_EXECUTOR_IR_EXECUTOROPS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def TensorFlowExecutorDialect : Dialect {
  let name = "tf_executor";
  let cppNamespace = "::mlir::tf_executor";
  let summary = "TensorFlow's dataflow graphs";
  let description = [{
    A graph of nodes that run as soon as their inputs are ready. Ordinary ops
    sit in islands; control edges order them, and TensorFlow 1's Switch, Merge,
    Enter, Exit and NextIteration nodes express conditionals and loops.

    A value is either live or dead. A node with a dead input does not run, and
    its outputs are dead. Only `Merge` and `ControlTrigger` are exceptions.
  }];
  let useDefaultTypePrinterParser = 1;
}

def TfExecutor_ControlType : TypeDef<TensorFlowExecutorDialect, "Control"> {
  let mnemonic = "control";
  let summary = "control";
  let description = "An edge that orders two nodes and carries no data.";
}

def TfExecutor_TokenType : TypeDef<TensorFlowExecutorDialect, "Token"> {
  let mnemonic = "token";
  let summary = "token";
  let description = "Pairs a `NextIteration.Source` with its sink.";
}

defvar ControlInputs = Variadic<TfExecutor_ControlType>;

class TfExecutor_Op<string mnemonic, list<Trait> traits = []>
    : Op<TensorFlowExecutorDialect, mnemonic, traits>;

// A node of a graph.
class TfExecutor_NodeOp<string mnemonic, list<Trait> traits = []>
    : TfExecutor_Op<mnemonic, [HasParent<"GraphOp">] # traits>;

def TfExecutor_GraphOp : TfExecutor_Op<"graph",
    [SingleBlockImplicitTerminator<"FetchOp">]> {
  let summary = "A dataflow graph";
  let description = [{
    Holds only `tf_executor` ops, and returns the data operands of its `fetch`.

    ```mlir
    %sum = tf_executor.graph {
      %out, %control = tf_executor.island wraps "tf.AddV2"(%a, %b)
          : (tensor<f32>, tensor<f32>) -> tensor<f32>
      tf_executor.fetch %out : tensor<f32>
    }
    ```
  }];
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region SizedRegion<1>:$body);
  let extraClassDeclaration = [{
    Block &GetBody() { return getBody().front(); }
    FetchOp GetFetch();
  }];
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def TfExecutor_FetchOp : TfExecutor_NodeOp<"fetch", [Terminator]> {
  let summary = "Ends a graph";
  let description = [{
    The data operands are the graph's results. Control operands follow them, and
    name nodes that must have run.
  }];
  let arguments = (ins Variadic<AnyType>:$fetches);
  let builders = [OpBuilder<(ins), "build($_builder, $_state, ValueRange());">];
  let assemblyFormat = "($fetches^ `:` type($fetches))? attr-dict";
}

def TfExecutor_IslandOp : TfExecutor_NodeOp<"island",
    [SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "A node that runs a sequence of ops";
  let description = [{
    Runs its body in order, once its control inputs and the values that the body
    uses are ready. An island of one op has a short form.

    ```mlir
    %out, %done = tf_executor.island(%control) wraps "tf.Abs"(%x)
        : (tensor<f32>) -> tensor<f32>
    ```
  }];
  let arguments = (ins ControlInputs:$controlInputs);
  let results = (outs Variadic<AnyType>:$outputs,
                      TfExecutor_ControlType:$control);
  let regions = (region SizedRegion<1>:$body);
  let extraClassDeclaration = [{
    Block &GetBody() { return getBody().front(); }
    YieldOp GetYield();
    /// Whether the body is one op whose results are yielded as they are.
    bool WrapsSingleOp();
    /// Creates an island at the builder's position around `op`, which is in no
    /// block. The uses of `op` are left alone.
    static IslandOp wrap(OpBuilder &builder, Operation *op,
                         ValueRange controlInputs);
  }];
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasVerifier = 1;
}

def TfExecutor_YieldOp : TfExecutor_Op<"yield",
    [HasParent<"IslandOp">, Terminator]> {
  let summary = "Ends an island";
  let description = "The operands are the island's data results.";
  let arguments = (ins Variadic<AnyType>:$fetches);
  let builders = [OpBuilder<(ins), "build($_builder, $_state, ValueRange());">];
  let assemblyFormat = "($fetches^ `:` type($fetches))? attr-dict";
}

def TfExecutor_SwitchOp : TfExecutor_NodeOp<"Switch"> {
  let summary = "Forwards a value to one of two outputs";
  let description = [{
    The output that the predicate does not choose is dead.

    ```mlir
    %false, %true, %control = tf_executor.Switch %x, %predicate : tensor<f32>
    ```
  }];
  let arguments = (ins AnyType:$data, TensorOf<[I1]>:$predicate,
                       ControlInputs:$controlInputs);
  let results = (outs AnyType:$falseOutput, AnyType:$trueOutput,
                      TfExecutor_ControlType:$control);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def TfExecutor_SwitchNOp : TfExecutor_NodeOp<"_SwitchN"> {
  let summary = "Forwards a value to one of several outputs";
  let description = [{
    The index chooses the live output; one out of range chooses the last.

    ```mlir
    %outs:3, %control = tf_executor._SwitchN %x, %index of 3 : tensor<f32>
    ```
  }];
  let arguments = (ins AnyType:$data, TensorOf<[I32]>:$index,
                       ControlInputs:$controlInputs, I64Attr:$num_outs);
  let results = (outs Variadic<AnyType>:$outputs,
                      TfExecutor_ControlType:$control);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def TfExecutor_MergeOp : TfExecutor_NodeOp<"Merge"> {
  let summary = "Forwards whichever input is live";
  let description = [{
    Also returns the position of that input. Control inputs follow the data.

    ```mlir
    %out, %index, %control = tf_executor.Merge %a, %b : tensor<f32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inputs_and_control);
  let results = (outs AnyTensor:$output, TensorOf<[I32]>:$value_index,
                      TfExecutor_ControlType:$control);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def TfExecutor_EnterOp : TfExecutor_NodeOp<"Enter"> {
  let summary = "Forwards a value into a loop's frame";
  let description = [{
    A `constant` value is visible to every iteration, any other to the first.

    ```mlir
    %out, %control = tf_executor.Enter %x frame "loop" constant : tensor<f32>
    ```
  }];
  let arguments = (ins AnyType:$data, StrAttr:$frame_name,
                       DefaultValuedAttr<BoolAttr, "false">:$is_constant,
                       DefaultValuedAttr<I64Attr, "10">:$parallel_iterations,
                       ControlInputs:$controlInputs);
  let results = (outs AnyType:$output, TfExecutor_ControlType:$control);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def TfExecutor_NextIterationSourceOp
    : TfExecutor_NodeOp<"NextIteration.Source"> {
  let summary = "Receives a value from the previous iteration";
  let description = [{
    A NextIteration node is split in two, so that the graph has no cycle of
    values. The token pairs the halves.

    ```mlir
    %value, %token, %control = tf_executor.NextIteration.Source : tensor<f32>
    tf_executor.NextIteration.Sink[%token] %next : tensor<f32>
    ```
  }];
  let results = (outs AnyType:$output, TfExecutor_TokenType:$token,
                      TfExecutor_ControlType:$control);
  let extraClassDeclaration = "NextIterationSinkOp GetSink();";
  let assemblyFormat = "`:` type($output) attr-dict";
  let hasVerifier = 1;
}

def TfExecutor_NextIterationSinkOp : TfExecutor_NodeOp<"NextIteration.Sink"> {
  let summary = "Sends a value to the next iteration";
  let description = "The other half of a `NextIteration.Source`.";
  let arguments = (ins TfExecutor_TokenType:$token, AnyType:$input,
                       ControlInputs:$controlInputs);
  let extraClassDeclaration = "NextIterationSourceOp GetSource();";
  let assemblyFormat = [{
    `[` $token `]` $input (`,` $controlInputs^)? `:` type($input) attr-dict
  }];
  let hasVerifier = 1;
}

def TfExecutor_ExitOp : TfExecutor_NodeOp<"Exit"> {
  let summary = "Forwards a value out of a loop's frame";
  let description = [{
    ```mlir
    %out, %control = tf_executor.Exit %x : tensor<f32>
    ```
  }];
  let arguments = (ins AnyType:$data, ControlInputs:$controlInputs);
  let results = (outs AnyType:$output, TfExecutor_ControlType:$control);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def TfExecutor_ControlTriggerOp : TfExecutor_NodeOp<"ControlTrigger"> {
  let summary = "Fires once its inputs are ready, live or dead";
  let description = [{
    ```mlir
    %done = tf_executor.ControlTrigger %first, %second
    ```
  }];
  let arguments = (ins ControlInputs:$controlInputs);
  let results = (outs TfExecutor_ControlType:$control);
  let assemblyFormat = "custom<Controls>($controlInputs, attr-dict)";
  let hasCanonicalizer = 1;
}

def TfExecutor_LoopCondOp : TfExecutor_NodeOp<"LoopCond"> {
  let summary = "Marks a value as a loop's condition";
  let description = [{
    ```mlir
    %continue, %control = tf_executor.LoopCond %less : tensor<i1>
    ```
  }];
  let arguments = (ins TensorOf<[I1]>:$input, ControlInputs:$controlInputs);
  let results = (outs TensorOf<[I1]>:$output, TfExecutor_ControlType:$control);
  let hasCustomAssemblyFormat = 1;
}

#endif // SLUICE_DIALECTS_TF_EXECUTOR_IR_EXECUTOROPS_TD
