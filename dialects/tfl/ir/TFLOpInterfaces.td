//===- TFLOpInterfaces.td - Interfaces of tfl ops ----------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_TFLOPINTERFACES_TD
#define SLUICE_DIALECTS_TFL_IR_TFLOPINTERFACES_TD

include "dialects/tfl/ir/TFLBase.td"

def TFL_BuiltinOpInterface : OpInterface<"BuiltinOpInterface"> {
  let cppNamespace = TFL_Dialect.cppNamespace;
  let description = "An op that is a builtin operator of a `.tflite` file.";
  let methods = [StaticInterfaceMethod<
      "What the file format and the runtime say about the op.",
      "const ::mlir::TFL::OpSpec &", "getSpec">];
}

#endif // SLUICE_DIALECTS_TFL_IR_TFLOPINTERFACES_TD
