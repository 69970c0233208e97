//===- TFOps.td - The ops of the tf dialect ----------------*- tablegen -*-===//
//
// An op takes its operands, attributes and results from its record in
// generated/OpSignatures.td; its line in a family file adds traits and hooks.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_IR_TFOPS_TD
#define SLUICE_DIALECTS_TF_IR_TFOPS_TD

include "dialects/tf/ir/ops/Accelerator.td"
include "dialects/tf/ir/ops/Array.td"
include "dialects/tf/ir/ops/ControlFlow.td"
include "dialects/tf/ir/ops/Math.td"
include "dialects/tf/ir/ops/NeuralNet.td"
include "dialects/tf/ir/ops/State.td"

#endif // SLUICE_DIALECTS_TF_IR_TFOPS_TD
