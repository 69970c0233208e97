//===- Broadcasting.td - The trait of broadcasting ops -----*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_BROADCASTING_TD
#define SLUICE_DIALECTS_INTERFACES_BROADCASTING_TD

include "mlir/IR/OpBase.td"

// The result has the shape that the operands broadcast to.
def BroadcastsOperands : NativeOpTrait<"BroadcastsOperands"> {
  let cppNamespace = "::mlir::sluice";
}

#endif // SLUICE_DIALECTS_INTERFACES_BROADCASTING_TD
