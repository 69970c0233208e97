//===- Propagation.cpp - Spreads parameters over a function ---------------===//

#include "dialects/tfl/quantization/Propagation.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

namespace {
class Propagation {
public:
  Propagation(func::FuncOp function, const PropagationOptions &options)
      : function(function), options(options) {}

  void run();

private:
  QuantizedType getType(Value value) {
    QuantizedType given = getGivenType(value);
    return given ? given : chosen.lookup(value);
  }
  void choose(Value value, QuantizedType type);
  void demand(OpOperand &operand, QuantizedType type);
  void demand(OpResult result, QuantizedType type);

  QuantizedType getConstantType(OpOperand &use, const Tensor &values);
  void visitConstant(arith::ConstantOp constant);
  void visitSameScales(Operation *op);
  void visitBias(Operation *op, WeightedOperands operands);
  void insertPairs();

  func::FuncOp function;
  const PropagationOptions &options;
  SetVector<Operation *> worklist;
  DenseMap<Value, QuantizedType> chosen;
  /// Where a kernel needs another type than the value has.
  llvm::MapVector<OpOperand *, QuantizedType> operandDemands;
  llvm::MapVector<Value, QuantizedType> resultDemands;
};
} // namespace

void Propagation::choose(Value value, QuantizedType type) {
  chosen[value] = type;
  worklist.insert_range(value.getUsers());
  if (Operation *op = value.getDefiningOp())
    worklist.insert(op);
}

void Propagation::demand(OpOperand &operand, QuantizedType type) {
  if (QuantizedType current = getType(operand.get()); !current)
    choose(operand.get(), type);
  else if (current != type)
    operandDemands[&operand] = type;
  else
    operandDemands.erase(&operand);
}

void Propagation::demand(OpResult result, QuantizedType type) {
  if (QuantizedType current = getType(result); !current)
    choose(result, type);
  else if (current != type)
    resultDemands[result] = type;
  else
    resultDemands.erase(result);
}

/// Gives `use` a constant of its own.
static void unshare(OpOperand &use) {
  if (Operation *constant = use.get().getDefiningOp(); !constant->hasOneUse())
    use.set(OpBuilder(constant->getNextNode()).clone(*constant)->getResult(0));
}

/// The type that suits the constant `values` for this use.
QuantizedType Propagation::getConstantType(OpOperand &use,
                                           const Tensor &values) {
  Operation *user = use.getOwner();
  MLIRContext *context = user->getContext();
  Storage storage = options.activations;
  std::optional<WeightedOperands> operands = getWeightedOperands(user);
  if (!operands || operands->weights != use.getOperandNumber())
    return storage.bits == 16
               ? getActivationType(context, getRanges(values), storage)
               : getWeightType(context, values, storage, /*isSymmetric=*/false);
  // A product of two 16-bit tensors has no kernel for 8-bit weights.
  storage.bits = operands->bias ? 8 : storage.bits;
  storage.isNarrow = true;
  bool isPerChannel =
      storage.isSigned && options.isPerChannel &&
      (options.isPerChannelForDense || !isa<FullyConnectedOp>(user)) &&
      operands->channelAxis < values.getRank();
  return getWeightType(
      context, values, storage, /*isSymmetric=*/storage.isSigned,
      isPerChannel ? operands->channelAxis : -1, options.searchesScales);
}

void Propagation::visitConstant(arith::ConstantOp constant) {
  std::optional<Tensor> values = getRealConstant(constant);
  if (!values)
    return;
  // The type of a bias or of a same-scale operand depends on its user.
  std::optional<QuantizedType> type;
  for (OpOperand &use : llvm::make_early_inc_range(constant->getUses())) {
    Operation *user = use.getOwner();
    std::optional<WeightedOperands> operands = getWeightedOperands(user);
    unsigned index = use.getOperandNumber();
    if (hasSameScales(user) || isa<QuantizeOp>(user) ||
        (operands && operands->bias == index)) {
      unshare(use);
      continue;
    }
    if (!options.choosesRanges || isStateOperand(use))
      continue;
    QuantizedType own = getConstantType(use, *values);
    if (type && *type != own)
      unshare(use);
    else
      type = own;
    chosen[use.get()] = own;
  }
}

/// Where a transpose or a reshape takes the axis of `parameters`, if anywhere.
static std::optional<int> followAxis(Operation *op,
                                     const Parameters &parameters) {
  if (std::optional<Dims> order = getPermutation(dyn_cast<TransposeOp>(op)))
    return llvm::find(*order, parameters.axis) - order->begin();
  if (!isa<ReshapeOp>(op))
    return std::nullopt;
  return followAxisThroughReshape(Shape::of(op->getOperand(0)),
                                  Shape::of(op->getResult(0)), parameters.axis);
}

void Propagation::visitSameScales(Operation *op) {
  auto operands = llvm::filter_to_vector(op->getOperands(), isReal);
  auto results = llvm::filter_to_vector(op->getResults(), isReal);
  if (operands.empty() || results.empty())
    return;
  // A given type wins over a chosen one. Of several operands, none should be
  // clipped to the range of another, so then the result's type wins.
  SmallVector<Value> candidates = operands;
  candidates.insert(operands.size() > 1 ? candidates.begin() : candidates.end(),
                    results.begin(), results.end());
  auto *source = llvm::find_if(candidates, getGivenType);
  if (source == candidates.end())
    source =
        llvm::find_if(candidates, [&](Value value) { return getType(value); });
  if (source == candidates.end())
    return;
  QuantizedType type = getType(*source);
  if (Parameters parameters = Parameters::of(type); parameters.axis >= 0) {
    std::optional<int> axis = followAxis(op, parameters);
    if (!axis || *source != operands[0] || getType(results[0]))
      return;
    parameters.axis = *axis;
    return choose(results[0], parameters.getType(op->getContext()));
  }
  for (OpOperand &operand : op->getOpOperands())
    if (isReal(operand.get()))
      demand(operand, type);
  for (OpResult result : results)
    demand(result, type);
}

void Propagation::visitBias(Operation *op, WeightedOperands operands) {
  OpOperand &bias = op->getOpOperand(*operands.bias);
  OpOperand &weights = op->getOpOperand(operands.weights);
  QuantizedType input = getType(op->getOperand(operands.input));
  QuantizedType filter = getType(weights.get());
  if (!input || !filter || !isReal(bias.get()) || getType(bias.get()))
    return;
  QuantizedType type = getBiasType(input, filter, bias.get());
  if (!type)
    return;

  // Coarser weights make room for a bias that would overflow the accumulator.
  std::optional<Tensor> values = getRealConstant(bias.get());
  Parameters scales = Parameters::of(type), coarser = Parameters::of(filter);
  Parameters inputs = Parameters::of(input);
  if (values && chosen.contains(weights.get()) && getConstant(weights.get()) &&
      inputs.bits == 8 && inputs.axis < 0 &&
      (scales.axis < 0 ||
       values->getNumElements() == int64_t(scales.scales.size()))) {
    for (auto [range, scale, weightScale] : llvm::zip_equal(
             getRanges(*values, values->getRank() ? scales.axis : -1),
             scales.scales, coarser.scales)) {
      if (double needed = range.getMagnitude() / (INT32_MAX / 2);
          needed > scale) {
        scale = needed;
        weightScale = needed / inputs.scales[0];
      }
    }
    if (QuantizedType adjusted = scales.getType(op->getContext());
        std::exchange(type, adjusted) != adjusted) {
      unshare(weights);
      chosen[weights.get()] = coarser.getType(op->getContext());
    }
  }
  choose(bias.get(), type);
}

void Propagation::insertPairs() {
  auto insert = [&](Value value) {
    QuantizedType type = chosen.lookup(value);
    // A scale for each channel of an activation is the user's choice.
    if (type && !getGivenType(value) && !value.use_empty())
      insertPair(value, type, /*isVolatile=*/Parameters::of(type).axis < 0 ||
                                  getConstant(value));
  };
  SmallVector<Value> values;
  function.walk([&](Block *block) {
    llvm::append_range(values, block->getArguments());
    for (Operation &op : *block)
      llvm::append_range(values, op.getResults());
  });
  llvm::for_each(values, insert);

  for (auto [result, type] : resultDemands) {
    if (result.use_empty())
      continue;
    Operation *old = *result.user_begin();
    OpBuilder builder(old);
    old->setOperand(
        0, createQuantize(builder, result, type, /*isVolatile=*/false));
  }
  for (auto [operand, type] : operandDemands) {
    auto old = operand->get().getDefiningOp<DequantizeOp>();
    if (!old)
      continue;
    OpBuilder builder(old);
    operand->set(DequantizeOp::create(
        builder, old.getLoc(), old.getType(),
        createQuantize(builder, old.getInput(), type, /*isVolatile=*/false)));
    if (old->use_empty())
      old.erase();
  }
}

void Propagation::run() {
  SmallVector<arith::ConstantOp> constants;
  SmallVector<Operation *> ops;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto constant = dyn_cast<arith::ConstantOp>(op))
      constants.push_back(constant);
    ops.push_back(op);
    return isa<CustomTfOp>(op) ? WalkResult::skip() : WalkResult::advance();
  });
  for (arith::ConstantOp constant : constants)
    visitConstant(constant);
  for (Operation *op : ops)
    if (QuantizedType type = getFixedResultType(op, options.activations);
        type && options.choosesRanges && isReal(op->getResult(0)))
      demand(op->getResult(0), type);

  worklist.insert_range(llvm::reverse(ops));
  while (!worklist.empty())
    if (Operation *op = worklist.pop_back_val(); hasSameScales(op))
      visitSameScales(op);
  for (Operation *op : ops)
    if (auto operands = getWeightedOperands(op); operands && operands->bias)
      visitBias(op, *operands);
  insertPairs();
}

void TFL::propagateParameters(func::FuncOp function,
                              const PropagationOptions &options) {
  Propagation(function, options).run();
}
