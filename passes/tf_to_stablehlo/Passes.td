//===- Passes.td - From tf to StableHLO --------------------*- tablegen -*-===//

#ifndef SLUICE_PASSES_TF_TO_STABLEHLO_PASSES_TD
#define SLUICE_PASSES_TF_TO_STABLEHLO_PASSES_TD

include "mlir/Pass/PassBase.td"

class LegalizeTFPassBase<string flag> : Pass<flag> {
  let dependentDialects = ["arith::ArithDialect", "func::FuncDialect",
                           "stablehlo::StablehloDialect",
                           "TF::TensorFlowDialect"];
}

def TFToStablehloPass : LegalizeTFPassBase<"tf-stablehlo"> {
  let summary = "Lowers tf ops to StableHLO";
  let description = [{
    An op without a direct lowering is first decomposed into other `tf` ops.
    Dynamic dimensions survive, but ranks must be known. Ops that cannot be
    lowered stay.
  }];
  let options = [
    Option<"skipsResize", "skip-resize", "bool", "false", "Leave resizing">,
    Option<"skipsQuantization", "skip-quantization-ops", "bool", "false",
           "Leave fake quantization">,
    Option<"skipsCalls", "skip-partitioned-call", "bool", "false",
           "Leave `tf.PartitionedCall`">,
    Option<"skipsStatefulCalls", "skip-stateful-partitioned-call", "bool",
           "false", "Leave `tf.StatefulPartitionedCall`">,
    Option<"sizesByValues", "sizes-by-values", "bool", "false",
           "Lower ops like `tf.Where` too, which XLA then cannot compile">,
  ];
}

def XlaLegalizeTFPass : LegalizeTFPassBase<"xla-legalize-tf"> {
  let summary = "Lowers tf ops to StableHLO";
  let description = [{
    The patterns of `--tf-stablehlo`, under the name and options of XLA's
    bridge. The options change nothing, since there is one way to lower each op.
  }];
  let options = [
    Option<"deviceType", "device-type", "std::string", "", "The target">,
    Option<"legalizesChlo", "legalize-chlo", "bool", "true",
           "Leave no chlo ops">,
  ];
}

def VerifyLegalizationPass : Pass<"tfxla-verify-legalization"> {
  let summary = "Reports every op that is not StableHLO";
  let description = [{
    Each error says why the op was not lowered. Where an operand must be a
    compile-time constant, a note points at what keeps it from being one. Ops of
    `func` and `ml_program` are allowed.
  }];
  let dependentDialects = ["stablehlo::StablehloDialect"];
}

def PrepareForXlaPass : Pass<"stablehlo-prepare-for-xla", "ModuleOp"> {
  let summary = "Gives a module the form that XLA compiles";
  let description = [{
    A lone public function is named `main`, and `dense_resource` constants,
    which XLA refuses, become `dense`.
  }];
}

#endif // SLUICE_PASSES_TF_TO_STABLEHLO_PASSES_TD
