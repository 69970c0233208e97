//===- TFLOps.td - All ops of the tfl dialect --------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_TFLOPS_TD
#define SLUICE_DIALECTS_TFL_IR_TFLOPS_TD

include "dialects/tfl/ir/ops/Constants.td"
include "dialects/tfl/ir/ops/ControlFlow.td"
include "dialects/tfl/ir/ops/Elementwise.td"
include "dialects/tfl/ir/ops/Indexing.td"
include "dialects/tfl/ir/ops/Layout.td"
include "dialects/tfl/ir/ops/NeuralNetwork.td"
include "dialects/tfl/ir/ops/Recurrent.td"
include "dialects/tfl/ir/ops/Reduction.td"
include "dialects/tfl/ir/ops/State.td"

#endif // SLUICE_DIALECTS_TFL_IR_TFLOPS_TD
