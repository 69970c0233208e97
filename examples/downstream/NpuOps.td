//===- NpuOps.td - The ops of an imaginary accelerator -----*- tablegen -*-===//

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Npu_Dialect : Dialect {
  let name = "npu";
  let cppNamespace = "::npu";
}

class Npu_Op<string mnemonic>
    : Op<Npu_Dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

def Npu_AddReluOp : Npu_Op<"add_relu"> {
  let summary = "max(lhs + rhs, 0)";
  let arguments = (ins AnyTensor:$lhs, AnyTensor:$rhs);
}

def Npu_SwishOp : Npu_Op<"swish"> {
  let summary = "input * sigmoid(input)";
  let arguments = (ins AnyTensor:$input);
}
