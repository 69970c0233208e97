//===- Products.cpp - What the rewrites of products share -----------------===//

#include "dialects/tfl/transforms/optimize/Products.h"

using namespace mlir;
using namespace mlir::TFL;

NamedAttrList TFL::getQuantizationOption(Operation *op) {
  NamedAttrList attributes;
  if (Attribute value = op->getAttr("asymmetric_quantize_inputs"))
    attributes.set("asymmetric_quantize_inputs", value);
  return attributes;
}

Value TFL::createBatchMatMul(Emitter &emit, Operation *source, Value lhs,
                             Value rhs, bool adjX, bool adjY) {
  NamedAttrList attributes = getQuantizationOption(source);
  attributes.append(emit.flag("adj_x", adjX));
  attributes.append(emit.flag("adj_y", adjY));
  Value product = emit.typed<BatchMatMulOp>(
      UnrankedTensorType::get(getElementTypeOrSelf(source->getResult(0))),
      {lhs, rhs}, attributes);
  sluice::assignInferredTypes(product.getDefiningOp());
  return product;
}

Value TFL::matchMatrixTranspose(Value value) {
  auto op = value.getDefiningOp<TransposeOp>();
  std::optional<Dims> permutation = getPermutation(op);
  if (!permutation || permutation->size() < 2)
    return {};
  std::swap(permutation->end()[-1], permutation->end()[-2]);
  return llvm::is_sorted(*permutation) ? op.getInput() : Value();
}

bool TFL::isWeights(Value value) {
  Operation *op = value.getDefiningOp();
  while (isa_and_present<ReshapeOp, TransposeOp, SplitOp>(op))
    op = op->getOperand(isa<SplitOp>(op) ? 1 : 0).getDefiningOp();
  return op && (op->hasTrait<OpTrait::ConstantLike>() ||
                isa<DequantizeOp, QConstOp>(op));
}

int64_t TFL::getLastDim(Value value) {
  Shape shape = Shape::of(value);
  return shape.getRank() > 0 ? shape.getDim(-1) : kDynamic;
}

bool TFL::keepsRows(ReshapeOp op) {
  return op && getLastDim(op) != kDynamic &&
         getLastDim(op) == getLastDim(op.getInput());
}
