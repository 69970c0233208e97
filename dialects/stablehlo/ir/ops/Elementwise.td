//===- Elementwise.td - Ops on each element ----------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_ELEMENTWISE_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_ELEMENTWISE_TD

// Written with one type if its operands and its result all have it.
class StableHLO_UniformOp<string mnemonic, string text, list<Trait> traits>
    : StableHLO_Op<mnemonic, text, !listconcat([Pure], traits)> {
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = verifierDefinition # [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &result) {
      return parseUniformOp(parser, result);
    }
    void $cppClass::print(OpAsmPrinter &printer) {
      printUniformOp(printer, *this);
    }
  }];
}

class StableHLO_MappingOp<string mnemonic, string text, Type from, Type to>
    : StableHLO_UniformOp<mnemonic, text, [Elementwise]> {
  let arguments = (ins from:$operand);
  let results = (outs to:$result);
}

class StableHLO_UnaryOp<string mnemonic, string text, Type type>
    : StableHLO_MappingOp<mnemonic, text, type, type> {
  let builders = [OpBuilder<(ins "Value":$operand), [{
    build($_builder, $_state, operand.getType(), operand);
  }]>];
}

class StableHLO_FunctionOp<string mnemonic, string text>
    : StableHLO_UnaryOp<mnemonic, text, HLO_FpOrComplexTensor> {
  let arguments = (ins HLO_FpOrComplexTensor:$operand,
      OptionalAttr<StableHLO_ResultAccuracy>:$result_accuracy);
  let builders = [
    OpBuilder<(ins "Value":$operand), [{
      build($_builder, $_state, operand.getType(), operand);
    }]>,
    OpBuilder<(ins "Type":$type, "Value":$operand), [{
      build($_builder, $_state, type, operand, ResultAccuracyAttr());
    }]>];
}

class StableHLO_BinaryOp<string mnemonic, string text, Type type,
                         list<Trait> traits = []>
    : StableHLO_UniformOp<mnemonic, text, !listconcat([Elementwise], traits)> {
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let builders = [OpBuilder<(ins "Value":$lhs, "Value":$rhs), [{
    build($_builder, $_state, lhs.getType(), lhs, rhs);
  }]>];
}

def StableHLO_ClampOp : StableHLO_UniformOp<"clamp",
    "Limits to a range",
    []> {
  let description = [{
    `minimum(maximum(operand, min), max)`. Either bound may be a scalar.

    ```mlir
    %low = stablehlo.constant dense<0> : tensor<i32>
    %x = stablehlo.constant dense<[-2, 3, 9]> : tensor<3xi32>
    %high = stablehlo.constant dense<6> : tensor<i32>
    %r = stablehlo.clamp %low, %x, %high
        : (tensor<i32>, tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
    // %r is [0, 3, 6] : tensor<3xi32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$min, HLO_Tensor:$operand, HLO_Tensor:$max);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_CompareOp : StableHLO_Op<"compare",
    "Comparison",
    [Pure, Elementwise]> {
  let description = [{
    Only `NE` holds for NaN, unless the type is `TOTALORDER`, which orders
    floats by their sign and bits.

    ```mlir
    %x = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
    %y = stablehlo.constant dense<[3, 2, 1]> : tensor<3xi32>
    %r = stablehlo.compare LT, %x, %y
        : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    // %r is [true, false, false] : tensor<3xi1>
    ```
  }];
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      StableHLO_ComparisonDirectionAttr:$comparison_direction,
      OptionalAttr<StableHLO_ComparisonTypeAttr>:$compare_type);
  let results = (outs HLO_PredTensor:$result);
  let syntax = "$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)?";
  let builders = [OpBuilder<(ins "Value":$lhs, "Value":$rhs,
                                 "ComparisonDirection":$direction), [{
    build($_builder, $_state,
          cast<ShapedType>(lhs.getType()).clone($_builder.getI1Type()), lhs,
          rhs, direction, ComparisonTypeAttr());
  }]>];
}

def StableHLO_ComplexOp : StableHLO_Op<"complex",
    "Makes complex numbers",
    [Pure, Elementwise]> {
  let description = [{
    Joins real and imaginary parts.

    ```mlir
    %x = stablehlo.constant dense<[1.0, 3.0]> : tensor<2xf32>
    %y = stablehlo.constant dense<[2.0, -4.0]> : tensor<2xf32>
    %r = stablehlo.complex %x, %y : tensor<2xcomplex<f32>>
    // %r is [(1.0, 2.0), (3.0, -4.0)] : tensor<2xcomplex<f32>>
    ```
  }];
  let arguments = (ins RankedTensorOf<[F32, F64]>:$lhs,
      RankedTensorOf<[F32, F64]>:$rhs);
  let results = (outs RankedTensorOf<[HLO_Complex]>:$result);
  let assemblyFormat = [{
    operands attr-dict `:`
    custom<ComplexTypes>(type($lhs), type($rhs), type($result))
  }];
}

def StableHLO_ReducePrecisionOp : StableHLO_Op<"reduce_precision",
    "Rounds to a narrower format"> {
  let description = [{
    Rounds to a float with these numbers of bits, ties to even, and keeps the
    type. What is too large becomes infinite, and what is too small zero.

    ```mlir
    %x = stablehlo.constant dense<[1.1, 1.4, 100.0]> : tensor<3xf32>
    %r = stablehlo.reduce_precision %x, format = e5m2 : tensor<3xf32>
    // %r is [1.0, 1.5, 96.0] : tensor<3xf32>
    ```
  }];
  let arguments = (ins HLO_FpTensor:$operand,
      ConfinedAttr<I32Attr, [IntPositive]>:$exponent_bits,
      ConfinedAttr<I32Attr, [IntNonNegative]>:$mantissa_bits);
  let results = (outs HLO_FpTensor:$output);
  let assemblyFormat = [{
    $operand `,` `format` `=` custom<Format>($exponent_bits, $mantissa_bits)
    attr-dict `:` custom<UnaryTypes>(type($operand), type($output))
  }];
}

def StableHLO_SelectOp : StableHLO_Op<"select",
    "Chooses between two tensors"> {
  let description = [{
    The condition has the shape of the choices, or is a scalar.

    ```mlir
    %p = stablehlo.constant dense<[true, false]> : tensor<2xi1>
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %y = stablehlo.constant dense<[8, 9]> : tensor<2xi32>
    %r = stablehlo.select %p, %x, %y : tensor<2xi1>, tensor<2xi32>
    // %r is [1, 9] : tensor<2xi32>
    ```
  }];
  let arguments = (ins HLO_PredTensor:$pred, HLO_Tensor:$on_true,
      HLO_Tensor:$on_false);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    operands attr-dict `:` custom<SelectTypes>(type($pred), type($on_true),
                                               type($on_false), type($result))
  }];
  let builders = [
    OpBuilder<(ins "Value":$pred, "Value":$onTrue, "Value":$onFalse), [{
      build($_builder, $_state, onTrue.getType(), pred, onTrue, onFalse);
    }]>];
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_ELEMENTWISE_TD
