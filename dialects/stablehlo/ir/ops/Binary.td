//===- Binary.td - Ops on pairs of elements ----------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_BINARY_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_BINARY_TD

include "dialects/stablehlo/ir/ops/Elementwise.td"

def StableHLO_AddOp : StableHLO_BinaryOp<"add",
    "Sum", HLO_Tensor, [Commutative]> {
  let description = [{
    Integers wrap around. For booleans it is `or`.

    ```mlir
    %x = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
    %y = stablehlo.constant dense<[10, 20, 30]> : tensor<3xi32>
    %r = stablehlo.add %x, %y : tensor<3xi32>
    // %r is [11, 22, 33] : tensor<3xi32>
    ```
  }];
}

def StableHLO_AndOp : StableHLO_BinaryOp<"and",
    "Logical or bitwise and", HLO_BitTensor, [Commutative]> {
  let description = [{
    A bit is set if it is in both operands.

    ```mlir
    %x = stablehlo.constant dense<[12, 7, -1]> : tensor<3xi32>
    %y = stablehlo.constant dense<[10, 8, 5]> : tensor<3xi32>
    %r = stablehlo.and %x, %y : tensor<3xi32>
    // %r is [8, 0, 5] : tensor<3xi32>
    ```
  }];
}

def StableHLO_Atan2Op : StableHLO_BinaryOp<"atan2",
    "Arc tangent of lhs / rhs", HLO_FpOrComplexTensor> {
  let description = [{
    The angle of the point (rhs, lhs), from -pi to pi.

    ```mlir
    %x = stablehlo.constant dense<[0.0, 1.0, -1.0]> : tensor<3xf32>
    %y = stablehlo.constant dense<[1.0, 1.0, 0.0]> : tensor<3xf32>
    %r = stablehlo.atan2 %x, %y : tensor<3xf32>
    // %r is [0.0, 0.7854, -1.571] : tensor<3xf32>
    ```
  }];
}

def StableHLO_DivOp : StableHLO_BinaryOp<"divide",
    "Quotient", HLO_NumberTensor> {
  let description = [{
    Integers round towards zero. As in XLA, dividing one by zero gives -1.

    ```mlir
    %x = stablehlo.constant dense<[7, -7, 6]> : tensor<3xi32>
    %y = stablehlo.constant dense<[2, 2, -3]> : tensor<3xi32>
    %r = stablehlo.divide %x, %y : tensor<3xi32>
    // %r is [3, -3, -2] : tensor<3xi32>
    ```
  }];
}

def StableHLO_MaxOp : StableHLO_BinaryOp<"maximum",
    "Maximum", HLO_Tensor, [Commutative]> {
  let description = [{
    Gives NaN if either element is NaN. For booleans it is `or`.

    ```mlir
    %x = stablehlo.constant dense<[1, 5, -3]> : tensor<3xi32>
    %y = stablehlo.constant dense<[2, 4, -6]> : tensor<3xi32>
    %r = stablehlo.maximum %x, %y : tensor<3xi32>
    // %r is [2, 5, -3] : tensor<3xi32>
    ```
  }];
}

def StableHLO_MinOp : StableHLO_BinaryOp<"minimum",
    "Minimum", HLO_Tensor, [Commutative]> {
  let description = [{
    Gives NaN if either element is NaN. For booleans it is `and`.

    ```mlir
    %x = stablehlo.constant dense<[1, 5, -3]> : tensor<3xi32>
    %y = stablehlo.constant dense<[2, 4, -6]> : tensor<3xi32>
    %r = stablehlo.minimum %x, %y : tensor<3xi32>
    // %r is [1, 4, -6] : tensor<3xi32>
    ```
  }];
}

def StableHLO_MulOp : StableHLO_BinaryOp<"multiply",
    "Product", HLO_Tensor, [Commutative]> {
  let description = [{
    Integers wrap around. For booleans it is `and`.

    ```mlir
    %x = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
    %y = stablehlo.constant dense<[4, -5, 6]> : tensor<3xi32>
    %r = stablehlo.multiply %x, %y : tensor<3xi32>
    // %r is [4, -10, 18] : tensor<3xi32>
    ```
  }];
}

def StableHLO_OrOp : StableHLO_BinaryOp<"or",
    "Logical or bitwise or", HLO_BitTensor, [Commutative]> {
  let description = [{
    A bit is set if it is in either operand.

    ```mlir
    %x = stablehlo.constant dense<[12, 7, 0]> : tensor<3xi32>
    %y = stablehlo.constant dense<[10, 8, 5]> : tensor<3xi32>
    %r = stablehlo.or %x, %y : tensor<3xi32>
    // %r is [14, 15, 5] : tensor<3xi32>
    ```
  }];
}

def StableHLO_PowOp : StableHLO_BinaryOp<"power",
    "Power", HLO_NumberTensor> {
  let description = [{
    A negative real base needs a whole exponent, or else gives NaN.

    ```mlir
    %x = stablehlo.constant dense<[2.0, -2.0, 9.0]> : tensor<3xf32>
    %y = stablehlo.constant dense<[-1.0, 3.0, 0.5]> : tensor<3xf32>
    %r = stablehlo.power %x, %y : tensor<3xf32>
    // %r is [0.5, -8.0, 3.0] : tensor<3xf32>
    ```
  }];
}

def StableHLO_RemOp : StableHLO_BinaryOp<"remainder",
    "Remainder, with the sign of lhs", HLO_NumberTensor> {
  let description = [{
    What a division that rounds towards zero leaves.

    ```mlir
    %x = stablehlo.constant dense<[7, -7, 7]> : tensor<3xi32>
    %y = stablehlo.constant dense<[3, 3, -3]> : tensor<3xi32>
    %r = stablehlo.remainder %x, %y : tensor<3xi32>
    // %r is [1, -1, 1] : tensor<3xi32>
    ```
  }];
}

def StableHLO_ShiftLeftOp : StableHLO_BinaryOp<"shift_left",
    "Left shift", HLO_IntTensor> {
  let description = [{
    A shift by the width or more gives 0.

    ```mlir
    %x = stablehlo.constant dense<[1, 3, 1]> : tensor<3xi8>
    %y = stablehlo.constant dense<[0, 2, 8]> : tensor<3xi8>
    %r = stablehlo.shift_left %x, %y : tensor<3xi8>
    // %r is [1, 12, 0] : tensor<3xi8>
    ```
  }];
}

def StableHLO_ShiftRightArithmeticOp : StableHLO_BinaryOp<"shift_right_arithmetic",
    "Right shift that repeats the top bit", HLO_IntTensor> {
  let description = [{
    A shift by the width or more leaves only copies of the top bit.

    ```mlir
    %x = stablehlo.constant dense<[8, -8, -8]> : tensor<3xi8>
    %y = stablehlo.constant dense<[2, 2, 8]> : tensor<3xi8>
    %r = stablehlo.shift_right_arithmetic %x, %y : tensor<3xi8>
    // %r is [2, -2, -1] : tensor<3xi8>
    ```
  }];
}

def StableHLO_ShiftRightLogicalOp : StableHLO_BinaryOp<"shift_right_logical",
    "Right shift that fills with zeros", HLO_IntTensor> {
  let description = [{
    A shift by the width or more gives 0.

    ```mlir
    %x = stablehlo.constant dense<[8, -8, -8]> : tensor<3xi8>
    %y = stablehlo.constant dense<[2, 2, 8]> : tensor<3xi8>
    %r = stablehlo.shift_right_logical %x, %y : tensor<3xi8>
    // %r is [2, 62, 0] : tensor<3xi8>
    ```
  }];
}

def StableHLO_SubtractOp : StableHLO_BinaryOp<"subtract",
    "Difference", HLO_NumberTensor> {
  let description = [{
    Integers wrap around.

    ```mlir
    %x = stablehlo.constant dense<[10, 20, 30]> : tensor<3xi32>
    %y = stablehlo.constant dense<[1, 25, 3]> : tensor<3xi32>
    %r = stablehlo.subtract %x, %y : tensor<3xi32>
    // %r is [9, -5, 27] : tensor<3xi32>
    ```
  }];
}

def StableHLO_XorOp : StableHLO_BinaryOp<"xor",
    "Logical or bitwise exclusive or", HLO_BitTensor, [Commutative]> {
  let description = [{
    A bit is set if it is in just one operand.

    ```mlir
    %x = stablehlo.constant dense<[12, 7, -1]> : tensor<3xi32>
    %y = stablehlo.constant dense<[10, 7, 5]> : tensor<3xi32>
    %r = stablehlo.xor %x, %y : tensor<3xi32>
    // %r is [6, 0, -6] : tensor<3xi32>
    ```
  }];
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_BINARY_TD
