//===- DynamicRange.cpp - Chooses parameters for weights alone ------------===//

#include "dialects/tfl/quantization/Kernels.h"
#include "dialects/tfl/quantization/Passes.h"
#include "utils/tensor/Elementwise.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_PREPAREDYNAMICRANGEPASS
#include "dialects/tfl/quantization/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

namespace {
struct PrepareDynamicRangePass
    : TFL::impl::PrepareDynamicRangePassBase<PrepareDynamicRangePass> {
  using Base::Base;

  SmallVector<unsigned> getWeightOperands(Operation *op) const;
  OpBuilder afterConstants(Value constant);
  void storeAsFloat16(arith::ConstantOp constant);
  void quantizeWeights(Operation *op);
  void runOnOperation() override;

  /// The pair that each constant has for each type.
  DenseMap<std::pair<Value, Type>, Value> pairs;
  /// The first op of each block that is no constant, when last looked for.
  DenseMap<Block *, Operation *> firstComputations;
};
} // namespace

/// Builds right after the constants, which are at the top of their block.
OpBuilder PrepareDynamicRangePass::afterConstants(Value constant) {
  auto isConstant = [](Operation *op) {
    return op->hasTrait<OpTrait::ConstantLike>();
  };
  // The search goes on from where the last one ended, to keep the pass linear.
  Operation *&first = firstComputations[constant.getParentBlock()];
  if (!first)
    first = constant.getDefiningOp();
  while (isConstant(first))
    first = first->getNextNode();
  while (!isConstant(first->getPrevNode()))
    first = first->getPrevNode();
  return OpBuilder(first);
}

void PrepareDynamicRangePass::storeAsFloat16(arith::ConstantOp constant) {
  auto isComputing = [](OpOperand &use) {
    return isa<BuiltinOpInterface>(use.getOwner()) &&
           !isa<QuantizeOp>(use.getOwner());
  };
  std::optional<Tensor> values = getRealConstant(constant);
  if (!values || !values->getNumElements() ||
      llvm::none_of(constant->getUses(), isComputing))
    return;
  // What is too large becomes the largest number, and not infinity.
  constexpr double largest = 65504;
  constexpr double leastNormal = 0x1p-14;
  if (double magnitude = getRanges(*values).front().getMagnitude();
      keepsUnfitConstants && magnitude != 0 &&
      (magnitude > largest || magnitude < leastNormal))
    return;
  using kernels::Binary;
  FailureOr<Tensor> narrow =
      kernels::convert(std::nullopt,
                       kernels::apply(std::nullopt, Binary::Max,
                                      kernels::apply(std::nullopt, Binary::Min,
                                                     *values, largest),
                                      -largest),
                       DType::F16);
  if (failed(narrow))
    return;
  Location loc = constant.getLoc();
  OpBuilder before(constant), builder = afterConstants(constant);
  constant.getResult().replaceUsesWithIf(
      DequantizeOp::create(builder, loc, constant.getType(),
                           createConstant(before, loc, *narrow)),
      isComputing);
  if (constant->use_empty())
    constant.erase();
}

SmallVector<unsigned>
PrepareDynamicRangePass::getWeightOperands(Operation *op) const {
  auto custom = dyn_cast<CustomOp>(op);
  if (!custom)
    return getWeightOnlyOperands(op);
  SmallVector<unsigned> operands;
  for (StringRef entry : llvm::split(customWeights.getValue(), ',')) {
    auto [name, indices] = entry.split('=');
    for (StringRef text : llvm::split(indices, '-'))
      if (unsigned index = 0; name == custom.getCustomCode() &&
                              !text.getAsInteger(10, index) &&
                              index < op->getNumOperands())
        operands.push_back(index);
  }
  return operands;
}

void PrepareDynamicRangePass::quantizeWeights(Operation *op) {
  SmallVector<std::pair<unsigned, Tensor>> weights;
  for (unsigned index : getWeightOperands(op)) {
    Value operand = op->getOperand(index);
    std::optional<Tensor> values = getRealConstant(operand);
    if (values && values->getNumElements() >= minElements)
      weights.emplace_back(index, *values);
    // A builtin kernel takes all of its weights in one form.
    else if (isReal(operand) && !isa<CustomOp>(op))
      return;
  }
  std::optional<WeightedOperands> weighted = getWeightedOperands(op);
  for (auto &[index, values] : llvm::reverse(weights)) {
    int axis =
        weighted && isPerChannel && weighted->channelAxis < values.getRank()
            ? weighted->channelAxis
            : -1;
    QuantizedType type =
        getWeightType(&getContext(), values, Storage::getSymmetric(8),
                      /*isSymmetric=*/true, axis, searchesScales);
    Value constant = op->getOperand(index);
    Value &pair = pairs[{constant, type}];
    if (!pair) {
      OpBuilder builder = afterConstants(constant);
      pair = createPair(builder, constant, type, /*isVolatile=*/false);
    }
    op->setOperand(index, pair);
  }
  // Inputs are then quantized at run time with a zero point.
  if (!weights.empty() && llvm::is_contained(op->getName().getAttributeNames(),
                                             "asymmetric_quantize_inputs"))
    op->setAttr("asymmetric_quantize_inputs",
                BoolAttr::get(&getContext(), true));
}

void PrepareDynamicRangePass::runOnOperation() {
  func::FuncOp function = getOperation();
  dropStatistics(function);
  if (failed(gatherConstants(function)))
    return signalPassFailure();
  pairs.clear();
  firstComputations.clear();
  SetVector<arith::ConstantOp> constants;
  function.walk([&](Operation *op) {
    if (!usesFloat16)
      return quantizeWeights(op);
    for (Value operand : op->getOperands())
      if (auto constant = operand.getDefiningOp<arith::ConstantOp>())
        constants.insert(constant);
  });
  for (arith::ConstantOp constant : llvm::reverse(constants))
    storeAsFloat16(constant);
}
