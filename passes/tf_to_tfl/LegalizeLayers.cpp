//===- LegalizeLayers.cpp - Biases, products and recurrent layers ---------===//

#include "dialects/interfaces/Validity.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tfl/ir/Recurrent.h"
#include "passes/tf_to_tfl/Rewrites.h"

using namespace mlir;
using namespace mlir::TFL;

static Replacement convertBiasAdd(Operation *op, Emitter &emit) {
  Value input = op->getOperand(0), bias = op->getOperand(1);
  if (!isFloat(input))
    return "the bias is not real";
  if (TF::isChannelsFirst(op)) {
    int64_t rank = Shape::of(input).getRank();
    if (rank < 2)
      return "the input is unranked";
    Dims dims(rank - 1, 1);
    dims[0] = Shape::of(bias).getNumElements();
    bias = createReshape(emit.builder, emit.loc, bias, dims);
  }
  return emit.typed<AddOp>(getResultType(op), {input, bias});
}

/// `lhs` times the matrix `rhs`, each of which may be given transposed.
static Value createFullyConnected(Operation *op, Emitter &emit,
                                  bool transposeLhs, bool transposeRhs,
                                  bool keepDims) {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (transposeLhs)
    lhs = keepDims ? createMatrixTranspose(emit.builder, emit.loc, lhs)
                   : createTranspose(emit.builder, emit.loc, lhs, {1, 0});
  if (!transposeRhs)
    rhs = createTranspose(emit.builder, emit.loc, rhs, {1, 0});
  return emit.typed<FullyConnectedOp>(
      getResultType(op), {lhs, rhs, emit.none()},
      {emit.flag("keep_num_dims", keepDims),
       emit.stringAttribute("weights_format", "DEFAULT")});
}

static Replacement convertMatMul(Operation *op, Emitter &emit) {
  if (!sluice::hasConsistentShapes(op))
    return "the shapes do not fit";
  return createFullyConnected(op, emit, getTFFlag(op, "transpose_a"),
                              getTFFlag(op, "transpose_b"), /*keepDims=*/false);
}

static Replacement convertBatchMatMul(Operation *op, Emitter &emit) {
  bool adjX = getTFFlag(op, "adj_x"), adjY = getTFFlag(op, "adj_y");
  Value x = op->getOperand(0), y = op->getOperand(1);
  if (matchPattern(y, m_Constant()) && Shape::of(y).getRank() == 2 &&
      Shape::of(x).getRank() >= 2 && isFloat(y))
    return createFullyConnected(op, emit, adjX, adjY, /*keepDims=*/true);
  return emit.typed<BatchMatMulOp>(
      getResultType(op), {x, y},
      {emit.flag("adj_x", adjX), emit.flag("adj_y", adjY)});
}

/// Converts the ops that stand for a fused layer in old graphs. They list which
/// of the tfl op's operands they have, and give the sequence last.
static Replacement convertFusedRecurrence(Operation *op, Emitter &emit) {
  constexpr unsigned numRnnOperands = 5;
  bool isLstm = op->getName().getStringRef().ends_with("Lstm");
  Dims present =
      TF::getInts(op->getAttrOfType<ArrayAttr>("_tflite_input_indices"));
  if (op->getNumResults() == 0 || present.empty() ||
      llvm::any_of(op->getResults().drop_back(),
                   [](Value result) { return !result.use_empty(); }))
    return "the operands are not listed, or the state is used";
  SmallVector<Value> operands(isLstm ? lstm::kNumOperands : numRnnOperands,
                              isLstm ? emit.none() : Value());
  for (uint64_t index : present) {
    if (index >= std::min<size_t>(operands.size(), op->getNumOperands()))
      return "a listed operand is missing";
    operands[index] = op->getOperand(index);
  }
  if (llvm::is_contained(operands, Value()))
    return "an operand is missing";
  SmallVector<NamedAttribute> attributes{
      emit.stringAttribute(kActivationAttr, "TANH"),
      emit.flag("time_major", true)};
  if (isLstm)
    for (StringRef clip : {"cell_clip", "proj_clip"})
      attributes.push_back(
          emit.attribute(clip, emit.builder.getF32FloatAttr(0)));
  Value sequence =
      emit.create(isLstm ? UnidirectionalSequenceLSTMOp::getOperationName()
                         : UnidirectionalSequenceRNNOp::getOperationName(),
                  op->getResults().back().getType(), operands, attributes)
          ->getResult(0);
  return SmallVector<Value>(op->getNumResults(), sequence);
}

void TFL::addLayerLegalizations(Legalizations &legalizations) {
  addWindowLegalizations(legalizations);
  legalizations.add("BiasAdd BiasAddV1", convertBiasAdd);
  legalizations.add("MatMul", convertMatMul);
  legalizations.add("BatchMatMul BatchMatMulV2 BatchMatMulV3",
                    convertBatchMatMul);
  legalizations.add("UnidirectionalSequenceLstm UnidirectionalSequenceRnn",
                    convertFusedRecurrence, "unidirectional_sequence_lstm");
}
