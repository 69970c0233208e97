//===- Unary.td - Ops on each element of one tensor --------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_UNARY_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_UNARY_TD

include "dialects/stablehlo/ir/ops/Elementwise.td"

def StableHLO_CbrtOp : StableHLO_FunctionOp<"cbrt",
    "Cube root"> {
  let description = [{
    The real cube root, which has the sign of the operand.

    ```mlir
    %x = stablehlo.constant dense<[-8.0, 0.0, 27.0]> : tensor<3xf32>
    %r = stablehlo.cbrt %x : tensor<3xf32>
    // %r is [-2.0, 0.0, 3.0] : tensor<3xf32>
    ```
  }];
}

def StableHLO_CosineOp : StableHLO_FunctionOp<"cosine",
    "Cosine"> {
  let description = [{
    The cosine of an angle in radians.

    ```mlir
    %x = stablehlo.constant dense<[0.0, 1.0, 3.142]> : tensor<3xf32>
    %r = stablehlo.cosine %x : tensor<3xf32>
    // %r is [1.0, 0.5403, -1.0] : tensor<3xf32>
    ```
  }];
}

def StableHLO_ExpOp : StableHLO_FunctionOp<"exponential",
    "Exponential"> {
  let description = [{
    e to the power of each element.

    ```mlir
    %x = stablehlo.constant dense<[-1.0, 0.0, 1.0]> : tensor<3xf32>
    %r = stablehlo.exponential %x : tensor<3xf32>
    // %r is [0.3679, 1.0, 2.718] : tensor<3xf32>
    ```
  }];
}

def StableHLO_Expm1Op : StableHLO_FunctionOp<"exponential_minus_one",
    "exp(x) - 1"> {
  let description = [{
    Unlike `exponential` and a subtraction, this is precise near 0.

    ```mlir
    %x = stablehlo.constant dense<[0.0, 0.001, 1.0]> : tensor<3xf32>
    %r = stablehlo.exponential_minus_one %x : tensor<3xf32>
    // %r is [0.0, 0.001001, 1.718] : tensor<3xf32>
    ```
  }];
}

def StableHLO_LogOp : StableHLO_FunctionOp<"log",
    "Natural logarithm"> {
  let description = [{
    Gives -inf for 0, and NaN for a negative real number.

    ```mlir
    %x = stablehlo.constant dense<[0.5, 1.0, 10.0]> : tensor<3xf32>
    %r = stablehlo.log %x : tensor<3xf32>
    // %r is [-0.6931, 0.0, 2.303] : tensor<3xf32>
    ```
  }];
}

def StableHLO_Log1pOp : StableHLO_FunctionOp<"log_plus_one",
    "log(1 + x)"> {
  let description = [{
    Unlike an addition and `log`, this is precise near 0.

    ```mlir
    %x = stablehlo.constant dense<[0.0, 0.001, 1.0]> : tensor<3xf32>
    %r = stablehlo.log_plus_one %x : tensor<3xf32>
    // %r is [0.0, 0.0009995, 0.6931] : tensor<3xf32>
    ```
  }];
}

def StableHLO_LogisticOp : StableHLO_FunctionOp<"logistic",
    "1 / (1 + exp(-x))"> {
  let description = [{
    The sigmoid, which rises from 0 to 1.

    ```mlir
    %x = stablehlo.constant dense<[-2.0, 0.0, 2.0]> : tensor<3xf32>
    %r = stablehlo.logistic %x : tensor<3xf32>
    // %r is [0.1192, 0.5, 0.8808] : tensor<3xf32>
    ```
  }];
}

def StableHLO_RsqrtOp : StableHLO_FunctionOp<"rsqrt",
    "Reciprocal square root"> {
  let description = [{
    `1 / sqrt(x)`, as one op.

    ```mlir
    %x = stablehlo.constant dense<[0.25, 1.0, 16.0]> : tensor<3xf32>
    %r = stablehlo.rsqrt %x : tensor<3xf32>
    // %r is [2.0, 1.0, 0.25] : tensor<3xf32>
    ```
  }];
}

def StableHLO_SineOp : StableHLO_FunctionOp<"sine",
    "Sine"> {
  let description = [{
    The sine of an angle in radians.

    ```mlir
    %x = stablehlo.constant dense<[0.0, 1.0, 1.571]> : tensor<3xf32>
    %r = stablehlo.sine %x : tensor<3xf32>
    // %r is [0.0, 0.8415, 1.0] : tensor<3xf32>
    ```
  }];
}

def StableHLO_SqrtOp : StableHLO_FunctionOp<"sqrt",
    "Square root"> {
  let description = [{
    Gives NaN for a negative real number.

    ```mlir
    %x = stablehlo.constant dense<[0.0, 2.0, 9.0]> : tensor<3xf32>
    %r = stablehlo.sqrt %x : tensor<3xf32>
    // %r is [0.0, 1.414, 3.0] : tensor<3xf32>
    ```
  }];
}

def StableHLO_TanOp : StableHLO_FunctionOp<"tan",
    "Tangent"> {
  let description = [{
    The tangent of an angle in radians.

    ```mlir
    %x = stablehlo.constant dense<[0.0, 0.7854, 1.0]> : tensor<3xf32>
    %r = stablehlo.tan %x : tensor<3xf32>
    // %r is [0.0, 1.0, 1.557] : tensor<3xf32>
    ```
  }];
}

def StableHLO_TanhOp : StableHLO_FunctionOp<"tanh",
    "Hyperbolic tangent"> {
  let description = [{
    Rises from -1 to 1.

    ```mlir
    %x = stablehlo.constant dense<[-1.0, 0.0, 3.0]> : tensor<3xf32>
    %r = stablehlo.tanh %x : tensor<3xf32>
    // %r is [-0.7616, 0.0, 0.9951] : tensor<3xf32>
    ```
  }];
}

def StableHLO_AbsOp : StableHLO_UnaryOp<"abs",
    "Absolute value", HLO_SignedTensor> {
  let description = [{
    The magnitude of a complex number is real. The least integer stays as it is.

    ```mlir
    %x = stablehlo.constant dense<[-3, 0, 5]> : tensor<3xi32>
    %r = stablehlo.abs %x : tensor<3xi32>
    // %r is [3, 0, 5] : tensor<3xi32>
    ```
  }];
}

def StableHLO_CeilOp : StableHLO_UnaryOp<"ceil",
    "Rounds up", HLO_FpTensor> {
  let description = [{
    The least whole number that is not below the element.

    ```mlir
    %x = stablehlo.constant dense<[-1.5, 0.25, 2.0]> : tensor<3xf32>
    %r = stablehlo.ceil %x : tensor<3xf32>
    // %r is [-1.0, 1.0, 2.0] : tensor<3xf32>
    ```
  }];
}

def StableHLO_ClzOp : StableHLO_UnaryOp<"count_leading_zeros",
    "Counts leading zero bits", HLO_IntTensor> {
  let description = [{
    The number of zero bits above the highest set one.

    ```mlir
    %x = stablehlo.constant dense<[0, 5, -1]> : tensor<3xi32>
    %r = stablehlo.count_leading_zeros %x : tensor<3xi32>
    // %r is [32, 29, 0] : tensor<3xi32>
    ```
  }];
}

def StableHLO_FloorOp : StableHLO_UnaryOp<"floor",
    "Rounds down", HLO_FpTensor> {
  let description = [{
    The greatest whole number that is not above the element.

    ```mlir
    %x = stablehlo.constant dense<[-1.5, 0.25, 2.0]> : tensor<3xf32>
    %r = stablehlo.floor %x : tensor<3xf32>
    // %r is [-2.0, 0.0, 2.0] : tensor<3xf32>
    ```
  }];
}

def StableHLO_NegOp : StableHLO_UnaryOp<"negate",
    "Negation", HLO_NumberTensor> {
  let description = [{
    Integers wrap around, unsigned ones too.

    ```mlir
    %x = stablehlo.constant dense<[-3, 0, 5]> : tensor<3xi32>
    %r = stablehlo.negate %x : tensor<3xi32>
    // %r is [3, 0, -5] : tensor<3xi32>
    ```
  }];
}

def StableHLO_NotOp : StableHLO_UnaryOp<"not",
    "Logical or bitwise not", HLO_BitTensor> {
  let description = [{
    Flips each bit.

    ```mlir
    %x = stablehlo.constant dense<[-1, 0, 5]> : tensor<3xi32>
    %r = stablehlo.not %x : tensor<3xi32>
    // %r is [0, -1, -6] : tensor<3xi32>
    ```
  }];
}

def StableHLO_PopulationCountOp : StableHLO_UnaryOp<"popcnt",
    "Counts set bits", HLO_IntTensor> {
  let description = [{
    The number of bits that are 1.

    ```mlir
    %x = stablehlo.constant dense<[0, 5, -1]> : tensor<3xi8>
    %r = stablehlo.popcnt %x : tensor<3xi8>
    // %r is [0, 2, 8] : tensor<3xi8>
    ```
  }];
}

def StableHLO_RoundOp : StableHLO_UnaryOp<"round_nearest_afz",
    "Rounds, ties away from zero", HLO_FpTensor> {
  let description = [{
    The nearest whole number; of two, the one farther from zero.

    ```mlir
    %x = stablehlo.constant dense<[-2.5, 0.5, 1.25]> : tensor<3xf32>
    %r = stablehlo.round_nearest_afz %x : tensor<3xf32>
    // %r is [-3.0, 1.0, 1.0] : tensor<3xf32>
    ```
  }];
}

def StableHLO_RoundNearestEvenOp : StableHLO_UnaryOp<"round_nearest_even",
    "Rounds, ties to even", HLO_FpTensor> {
  let description = [{
    The nearest whole number; of two, the even one.

    ```mlir
    %x = stablehlo.constant dense<[-2.5, 0.5, 1.5]> : tensor<3xf32>
    %r = stablehlo.round_nearest_even %x : tensor<3xf32>
    // %r is [-2.0, 0.0, 2.0] : tensor<3xf32>
    ```
  }];
}

def StableHLO_SignOp : StableHLO_UnaryOp<"sign",
    "Sign", HLO_SignedTensor> {
  let description = [{
    -1 or 1; zeros and NaN are their own signs. A complex number is divided by
    its magnitude.

    ```mlir
    %x = stablehlo.constant dense<[-3, 0, 5]> : tensor<3xi32>
    %r = stablehlo.sign %x : tensor<3xi32>
    // %r is [-1, 0, 1] : tensor<3xi32>
    ```
  }];
}

def StableHLO_ConvertOp : StableHLO_MappingOp<"convert",
    "Converts the elements", HLO_Tensor, HLO_Tensor> {
  let description = [{
    A float loses its fraction to become an integer, and all but zero is true. A
    complex number loses its imaginary part to become real.

    ```mlir
    %x = stablehlo.constant dense<[-1.75, 0.0, 2.5]> : tensor<3xf32>
    %r = stablehlo.convert %x : (tensor<3xf32>) -> tensor<3xi32>
    // %r is [-1, 0, 2] : tensor<3xi32>
    ```
  }];
}

def StableHLO_ImagOp : StableHLO_MappingOp<"imag",
    "Imaginary part", HLO_FpOrComplexTensor, HLO_FpTensor> {
  let description = [{
    Gives zeros for real numbers.

    ```mlir
    %x = stablehlo.constant dense<[(1.0, 2.0), (3.0, -4.0)]>
        : tensor<2xcomplex<f32>>
    %r = stablehlo.imag %x : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    // %r is [2.0, -4.0] : tensor<2xf32>
    ```
  }];
}

def StableHLO_IsFiniteOp : StableHLO_MappingOp<"is_finite",
    "Neither infinite nor NaN", HLO_FpTensor, HLO_PredTensor> {
  let description = [{
    The example's second element is infinite.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 0x7F800000]> : tensor<2xf32>
    %r = stablehlo.is_finite %x : (tensor<2xf32>) -> tensor<2xi1>
    // %r is [true, false] : tensor<2xi1>
    ```
  }];
}

def StableHLO_RealOp : StableHLO_MappingOp<"real",
    "Real part", HLO_FpOrComplexTensor, HLO_FpTensor> {
  let description = [{
    Leaves real numbers as they are.

    ```mlir
    %x = stablehlo.constant dense<[(1.0, 2.0), (3.0, -4.0)]>
        : tensor<2xcomplex<f32>>
    %r = stablehlo.real %x : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    // %r is [1.0, 3.0] : tensor<2xf32>
    ```
  }];
}

def StableHLO_UniformDequantizeOp : StableHLO_MappingOp<"uniform_dequantize",
    "Dequantizes", HLO_QuantizedTensor, HLO_FpTensor> {
  let description = [{
    `(stored - zero point) * scale`.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %q = stablehlo.uniform_quantize %x
        : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
    %r = stablehlo.uniform_dequantize %q
        : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>
    ```
  }];
}

def StableHLO_UniformQuantizeOp : StableHLO_MappingOp<"uniform_quantize",
    "Quantizes or requantizes", HLO_FpTensor, HLO_QuantizedTensor> {
  let description = [{
    Stores `x / scale + zero point`, rounded to even and clamped.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %r = stablehlo.uniform_quantize %x
        : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
    ```
  }];
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_UNARY_TD
