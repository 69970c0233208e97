//===- FuseAddRelu.td - A pattern in DRR -------------------*- tablegen -*-===//

include "NpuOps.td"
include "dialects/tf/ir/TFOps.td"
include "mlir/IR/PatternBase.td"

def HaveSameType
    : Constraint<CPred<"$0.getType() == $1.getType()">, "have the same type">;

// The accelerator does not broadcast.
def FuseAddRelu
    : Pat<(TF_ReluOp:$result (TF_AddV2Op $lhs, $rhs)),
          (Npu_AddReluOp $lhs, $rhs),
          [(HaveSameType $lhs, $result), (HaveSameType $rhs, $result)]>;
