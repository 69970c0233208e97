//===- Products.cpp - Expanding products, and variants of common ops ------===//

#include "dialects/stablehlo/transforms/expansions/Expansion.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Expansion expandBroadcast(BroadcastOp op, ArrayRef<Expr> operands) {
  Sizes sizes(op.getBroadcastSizes());
  sizes.append(getSizes(operands[0]));
  return broadcast(operands[0], sizes);
}

static Expansion expandIndexSelect(TorchIndexSelectOp op,
                                   ArrayRef<Expr> operands) {
  Expr x = operands[0], indices = operands[1];
  int64_t axis = op.getDim(), batchRank = op.getBatchDims();
  axis += axis < 0 ? x.getRank() : 0;
  batchRank += batchRank < 0 ? indices.getRank() : 0;
  if (batchRank < 0 || batchRank > std::min(axis, indices.getRank()) ||
      axis >= x.getRank() ||
      op.getType().getRank() != x.getRank() + indices.getRank() - batchRank - 1)
    return "its dimensions are out of range";
  return take(x, indices, axis, batchRank);
}

static Expansion expandDot(DotOp op, ArrayRef<Expr> operands) {
  HloBuilder &builder = operands[0].getBuilder();
  return builder.emit<DotGeneralOp>(
      op.getType(), op.getOperands(),
      builder.getNamedAttr(
          "dot_dimension_numbers",
          DotDimensionNumbersAttr::get(op.getContext(), {}, {},
                                       operands[0].getRank() - 1, 0)));
}

template <typename OpTy>
static Expansion expandEinsum(OpTy op, ArrayRef<Expr> operands) {
  auto shapes =
      llvm::map_to_vector(operands, [](Value x) { return Shape::of(x); });
  FailureOr<Shape> shape =
      inferEinsumShape(std::nullopt, op.getEinsumConfig(), shapes);
  if (failed(shape) || !areCompatible(*shape, Shape::of(op.getType())))
    return "its equation does not fit its types";
  Dims ranks;
  Exprs factors;
  for (Expr x : operands) {
    ranks.push_back(x.getRank());
    factors.push_back(convert(x, op.getType().getElementType()));
  }
  return einsum(
      *EinsumEquation::parse(std::nullopt, op.getEinsumConfig(), ranks),
      factors);
}

static Expansion expandFft(FftOp op, ArrayRef<Expr> operands) {
  if (!llvm::all_of(op.getFftLength(), isFourierLength))
    return "a length is zero or has a large prime factor";
  return transformFourier(operands[0], op.getFftType(), op.getFftLength());
}

/// Groups of the batch become groups of the features.
static Expansion expandBatchGroups(ConvolutionOp op, ArrayRef<Expr> operands) {
  Convolution conv = *getConvolution(std::nullopt, op);
  if (conv.batchGroups == 1)
    return "it has no batch groups";
  HloBuilder &builder = operands[0].getBuilder();
  Dims order = {conv.input.batch, conv.input.feature};
  order.append(conv.input.spatial);
  Expr x = transpose(operands[0], order);
  Sizes sizes = getSizes(x);
  sizes[0] = sizes[0] / conv.batchGroups;
  x = reshape(
      x, {conv.batchGroups, sizes[0], product(ArrayRef(sizes).drop_front())});
  sizes[1] = sizes[1] * conv.batchGroups;
  x = transpose(reshape(transpose(x, {1, 0, 2}), sizes),
                getSortingOrder(order));
  NamedAttrList attributes(op->getAttrDictionary());
  attributes.set("feature_group_count", op.getBatchGroupCountAttr());
  attributes.set("batch_group_count", builder.getI64IntegerAttr(1));
  return builder.emit<ConvolutionOp>(op.getType(), {x, operands[1]},
                                     attributes.getAttrs());
}

static Expansion expandDynamicConv(DynamicConvOp op, ArrayRef<Expr> operands) {
  if (!operands[2].getType().hasStaticShape())
    return "its padding has a dynamic shape";
  HloBuilder &builder = operands[0].getBuilder();
  Sizes amounts = getElements(operands[2]), low(operands[0].getRank(), 0),
        high = low;
  Dims interior(low.size(), 0);
  ArrayRef<int64_t> dilations =
      op.getLhsDilation().value_or(ArrayRef<int64_t>());
  for (auto [index, axis] :
       llvm::enumerate(op.getDimensionNumbers().getInputSpatialDimensions())) {
    low[axis] = amounts[2 * index];
    high[axis] = amounts[2 * index + 1];
    interior[axis] = dilations.empty() ? 0 : dilations[index] - 1;
  }
  Expr x = pad(operands[0], builder.scalar(operands[0].getElementType(), 0),
               low, high, interior);
  NamedAttrList attributes(op->getAttrDictionary());
  attributes.erase("lhs_dilation");
  attributes.erase("padding");
  return builder.emit<ConvolutionOp>(op.getType(), {x, operands[1]},
                                     attributes.getAttrs());
}

void stablehlo::populateProductExpansions(RewritePatternSet &patterns) {
  addExpansion(patterns, "ExpandBatchGroups", expandBatchGroups);
  addExpansion(patterns, "ExpandBroadcast", expandBroadcast);
  addExpansion(patterns, "ExpandDot", expandDot);
  addExpansion(patterns, "ExpandDynamicConv", expandDynamicConv);
  addExpansion(patterns, "ExpandFft", expandFft);
  addExpansion(patterns, "ExpandIndexSelect", expandIndexSelect);
  addExpansion(patterns, "ExpandEinsum", expandEinsum<EinsumOp>);
  addExpansion(patterns, "ExpandUnaryEinsum", expandEinsum<UnaryEinsumOp>);
}
