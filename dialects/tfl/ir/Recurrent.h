//===- Recurrent.h - The operands of LSTM ops -------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_RECURRENT_H
#define SLUICE_DIALECTS_TFL_IR_RECURRENT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::TFL::lstm {

/// The positions of the operands of `tfl.lstm` and of
/// `tfl.unidirectional_sequence_lstm`. A plural is the first of a run, with one
/// operand for each gate. The cell gate has no peephole.
enum : unsigned {
  kInput = 0,
  kInputWeights = 1,
  kRecurrentWeights = 5,
  kPeepholes = 9,
  kBiases = 12,
  kProjection = 16,
  kProjectionBias = 17,
  kOutputState = 18,
  kCellState = 19,
  kLayerNorms = 20,
  kNumOperands = 24,
};

/// The input, forget, cell and output gates, in this order.
inline constexpr unsigned kNumGates = 4;

/// The attributes that hold the types of the intermediate tensors: one for each
/// gate, and then one for the hidden state.
inline constexpr StringLiteral kIntermediateAttrs[] = {
    "input_to_input_intermediate", "input_to_forget_intermediate",
    "input_to_cell_intermediate", "input_to_output_intermediate",
    "effective_hidden_scale_intermediate"};

} // namespace mlir::TFL::lstm

#endif // SLUICE_DIALECTS_TFL_IR_RECURRENT_H
