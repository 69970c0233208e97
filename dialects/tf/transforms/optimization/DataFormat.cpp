//===- DataFormat.cpp - Ops whose images are NHWC or NCHW -----------------===//

#include "dialects/tf/transforms/optimization/DataFormat.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

SmallVector<OpOperand *, 2> TF::getImageOperands(Operation *op) {
  SmallVector<unsigned, 2> indices;
  if (isa<AvgPoolOp, BiasAddOp, Conv2DOp, FusedBatchNormV3Op, MaxPoolOp>(op))
    indices = {0};
  else if (isa<FusedBatchNormGradV3Op>(op))
    indices = {0, 1};
  else if (isa<Conv2DBackpropFilterOp>(op))
    indices = {0, 2};
  else if (isa<Conv2DBackpropInputOp>(op))
    indices = {2};
  else
    return {};
  auto format = op->getAttrOfType<StringAttr>("data_format");
  if ((format && format.size() != 4) ||
      (isa<BiasAddOp>(op) && Shape::of(op->getOperand(0)).getRank() != 4))
    return {};
  SmallVector<OpOperand *, 2> operands;
  for (unsigned index : indices) {
    if (!Shape::of(op->getOperand(index)).mayHaveRank(4))
      return {};
    operands.push_back(&op->getOpOperand(index));
  }
  return operands;
}

bool TF::givesImage(Operation *op) { return !isa<Conv2DBackpropFilterOp>(op); }

Dims TF::getFormatPermutation(Operation *op) {
  return isChannelsFirst(op) ? Dims{0, 2, 3, 1} : Dims{0, 3, 1, 2};
}

void TF::switchFormat(Operation *op) {
  Dims permutation = getFormatPermutation(op);
  Builder builder(op);
  for (StringRef name :
       {"dilations", "explicit_paddings", "ksize", "strides"}) {
    auto array = op->getAttrOfType<ArrayAttr>(name);
    if (!array || array.size() % 4 != 0)
      continue;
    size_t perAxis = array.size() / 4;
    SmallVector<Attribute> permuted;
    for (int64_t axis : permutation)
      llvm::append_range(permuted,
                         array.getValue().slice(axis * perAxis, perAxis));
    op->setAttr(name, builder.getArrayAttr(permuted));
  }
  op->setAttr("data_format",
              builder.getStringAttr(isChannelsFirst(op) ? "NHWC" : "NCHW"));
}

Type TF::permuteType(Type type, ArrayRef<int64_t> permutation) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  if (!ranked || ranked.getRank() != int64_t(permutation.size()))
    return type;
  return ranked.clone(applyPermutation(ranked.getShape(), permutation));
}

void TF::transposeResult(OpBuilder &builder, Value result,
                         ArrayRef<int64_t> permutation, Value inverse) {
  auto back = TransposeOp::create(builder, result.getLoc(), result.getType(),
                                  result, inverse);
  result.replaceAllUsesExcept(back, back);
  result.setType(permuteType(result.getType(), permutation));
}
