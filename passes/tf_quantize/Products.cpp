//===- Products.cpp - The tf ops that can be quantized --------------------===//

#include "passes/tf_quantize/Products.h"

#include "dialects/tf/ir/OpAttributes.h"
#include "mlir/IR/TypeUtilities.h"
#include "utils/shape/Contraction.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

std::optional<ProductKind> TF::getProductKind(Operation *op) {
  auto isReal = [](Type type) { return getElementTypeOrSelf(type).isF32(); };
  if (op->getNumOperands() != 2 ||
      !llvm::all_of(op->getOperandTypes(), isReal) ||
      !llvm::all_of(op->getResultTypes(), isReal))
    return std::nullopt;
  if (isa<MatMulOp>(op))
    return {{"matmul", "0:transpose_a,1:transpose_b"}};
  if (isa<BatchMatMulOp, BatchMatMulV2Op, BatchMatMulV3Op>(op))
    return {{"batch_matmul", "0:adj_x,1:adj_y"}};
  if (isa<EinsumOp>(op))
    return {{"einsum", "0:equation"}};
  if (isa<Conv2DOp>(op) && !isChannelsFirst(op))
    return {{"conv2d", "0:strides,1:use_cudnn_on_gpu,2:padding,"
                       "3:explicit_paddings,4:dilations"}};
  if (isa<DepthwiseConv2dNativeOp>(op) && !isChannelsFirst(op))
    return {{"depthwise_conv2d",
             "0:strides,1:padding,2:explicit_paddings,3:dilations"}};
  if (isa<Conv3DOp>(op) && !isChannelsFirst(op))
    return {{"conv3d", "0:strides,1:padding,2:dilations"}};
  return std::nullopt;
}

/// The axis of the weights of `op` that becomes the last one, or -1.
static int64_t getEinsumChannelAxis(EinsumOp op, int64_t weightsRank) {
  int64_t inputRank = Shape::of(op->getOperand(0)).getRank();
  if (inputRank < 0)
    return -1;
  FailureOr<EinsumEquation> equation = EinsumEquation::parse(
      std::nullopt, op.getEquation(), {inputRank, weightsRank});
  if (failed(equation) || equation->output.empty())
    return -1;
  // An axis under an ellipsis may broadcast.
  int64_t label = equation->output.back();
  const Dims &labels = equation->inputs[1];
  return label > 0 && llvm::count(labels, label) == 1
             ? llvm::find(labels, label) - labels.begin()
             : -1;
}

std::optional<Dims> TF::getChannelDims(Operation *product,
                                       ArrayRef<int64_t> weights) {
  // A depthwise filter spreads its channels over two axes.
  int64_t count = isa<DepthwiseConv2dNativeOp>(product) ? 2 : 1;
  int64_t rank = weights.size(), first = rank - count;

  if (auto einsum = dyn_cast<EinsumOp>(product))
    first = getEinsumChannelAxis(einsum, rank);

  else if (getBoolAttr(product, "transpose_b") || getBoolAttr(product, "adj_y"))
    first = rank - 2;
  if (first < 0)
    return std::nullopt;
  Dims dims(rank, 1);
  llvm::copy(weights.slice(first, count), dims.begin() + first);
  return dims;
}

Operation *TF::getSoleUser(Operation *op) {
  if (!op->hasOneUse() || op->getResult(0).use_empty())
    return nullptr;
  Operation *user = *op->user_begin();
  return user->getBlock() == op->getBlock() ? user : nullptr;
}

bool TF::isLiftedCall(Operation *op) {
  auto trait = op->getAttrOfType<StringAttr>(kQuantTraitAttr);
  return isa<PartitionedCallOp>(op) && trait && trait == kFullyQuantizable;
}

void TF::eraseUnusedConstants(Operation *root) {
  root->walk([](ConstOp op) {
    if (op->use_empty())
      op.erase();
  });
}
