//===- Verifiers.cpp - What makes a tfl op meaningful ---------------------===//

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/tfl/ir/Builders.h"

using namespace mlir;
using namespace mlir::TFL;
using sluice::verifyResultShapes;

/// Checks the operands by the op's shape rule, but not the results.
static LogicalResult verifyOperandShapes(Operation *op) {
  sluice::ShapeContext shapes(op->getLoc());
  return cast<sluice::ShapeRuleOpInterface>(op).inferResultTypes(shapes);
}

static LogicalResult verifyCount(Operation *op, StringRef attribute,
                                 size_t count, StringRef what) {
  int64_t expected = op->getAttrOfType<IntegerAttr>(attribute).getInt();
  if (expected == int64_t(count))
    return success();
  return op->emitOpError("has ") << count << " " << what << ", but '"
                                 << attribute << "' is " << expected;
}

LogicalResult BitcastOp::verify() {
  Type from = getElementTypeOrSelf(getInput()), to = getType().getElementType();
  Shape input = Shape::of(getInput()), output = Shape::of(getOutput());
  if (!from.isIntOrFloat() || !to.isIntOrFloat() || !input.hasRank() ||
      !output.hasRank())
    return success();
  int64_t inputWidth = from.getIntOrFloatBitWidth();
  int64_t outputWidth = to.getIntOrFloatBitWidth();
  // The side with the narrower elements has one more dimension.
  Dims wide((inputWidth > outputWidth ? input : output).getDims());
  if (inputWidth != outputWidth)
    wide.push_back(std::max(inputWidth, outputWidth) /
                   std::max<int64_t>(std::min(inputWidth, outputWidth), 1));
  if (!areCompatible(Shape(wide), inputWidth > outputWidth ? output : input))
    return emitOpError("cannot read ")
           << getInput().getType() << " as " << getType();
  return success();
}

//===----------------------------------------------------------------------===//
// Layers
//===----------------------------------------------------------------------===//

LogicalResult Conv2DOp::verify() {
  return failure(
      failed(verifyRank(getLoc(), Shape::of(getInput()), 4, "input")) ||
      failed(verifyRank(getLoc(), Shape::of(getFilter()), 4, "filter")));
}

LogicalResult TransposeConvOp::verify() { return verifyResultShapes(*this); }

LogicalResult FullyConnectedOp::verify() {
  if (failed(verifyOperandShapes(*this)))
    return failure();
  Shape filter = Shape::of(getFilter());
  int64_t inputs = Shape::of(getInput()).getNumElements();
  int64_t outputs = Shape::of(getResult(0)).getNumElements();
  if (!filter.isStatic() || filter.getNumElements() == 0 ||
      inputs == kDynamic || outputs == kDynamic ||
      getWeightsFormat() != "DEFAULT")
    return success();
  int64_t expected = sluice::multiplyDims(inputs / filter[1], filter[0]);
  if (outputs != expected)
    return emitOpError("computes ")
           << expected << " elements, but its result has " << outputs;
  return success();
}

LogicalResult LSTMOp::verify() {
  if (getKernelType() != LSTMKernelType::FULL)
    return emitOpError("needs the FULL kernel; use 'tfl.basic_lstm' for BASIC");
  Shape input = Shape::of(getInput());
  Shape weights = Shape::of(getInputToOutputWeights());
  Shape recurrent = Shape::of(getRecurrentToOutputWeights());
  if (input.getRank() < 1 || weights.getRank() != 2 || recurrent.getRank() != 2)
    return success();
  if (!sluice::areCompatible(weights[1], input.getDim(-1)) ||
      !sluice::areCompatible(weights[0], recurrent[0]))
    return emitOpError("has weights ")
           << weights << " and " << recurrent << " that do not fit the input "
           << input;
  Value norm = getForgetLayerNormCoefficients();
  if (!isAbsent(norm) && !areCompatible(Shape::of(norm), Shape{weights[0]}))
    return emitOpError("needs one layer norm coefficient for each cell");
  return success();
}

//===----------------------------------------------------------------------===//
// Layout and indexing
//===----------------------------------------------------------------------===//

LogicalResult ReshapeOp::verify() {
  if (failed(verifyRank(getLoc(), Shape::of(getShape()), 1, "shape")))
    return failure();
  return verifyResultShapes(*this);
}

LogicalResult TransposeOp::verify() {
  if (failed(verifyResultShapes(*this)))
    return failure();
  using quant::UniformQuantizedPerAxisType;
  auto from =
      dyn_cast<UniformQuantizedPerAxisType>(getElementTypeOrSelf(getInput()));
  auto to = dyn_cast<UniformQuantizedPerAxisType>(getType().getElementType());
  std::optional<Dims> permutation = getPermutation(*this);
  if (!from || !to || !permutation)
    return success();
  size_t axis = to.getQuantizedDimension();
  if (axis >= permutation->size() ||
      (*permutation)[axis] != from.getQuantizedDimension())
    return emitOpError("must move the quantized dimension with the others");
  return success();
}

LogicalResult ConcatenationOp::verify() { return verifyResultShapes(*this); }

LogicalResult PackOp::verify() {
  if (failed(verifyCount(*this, "values_count", getNumOperands(), "operands")))
    return failure();
  return verifyOperandShapes(*this);
}

LogicalResult UnpackOp::verify() {
  if (failed(verifyCount(*this, "num", getNumResults(), "results")))
    return failure();
  return verifyResultShapes(*this);
}

LogicalResult SplitOp::verify() {
  if (failed(verifyCount(*this, "num_splits", getNumResults(), "results")))
    return failure();
  return getConstant(getSplitDim()) ? verifyResultShapes(*this) : success();
}

LogicalResult SplitVOp::verify() {
  if (failed(verifyCount(*this, "num_splits", getNumResults(), "results")))
    return failure();
  return verifyResultShapes(*this);
}

LogicalResult SliceOp::verify() { return verifyOperandShapes(*this); }

LogicalResult StridedSliceOp::verify() {
  if (llvm::popcount(getEllipsisMask()) > 1)
    return emitOpError("has more than one ellipsis");
  return success();
}

LogicalResult ScatterNdOp::verify() { return verifyResultShapes(*this); }

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

LogicalResult IfOp::verifyRegions() {
  for (Region *region : getRegions()) {
    unsigned yielded =
        region->empty() ? 0 : region->front().getTerminator()->getNumOperands();
    if (yielded != getNumResults())
      return emitOpError("has ")
             << getNumResults() << " results, but a region yields " << yielded;
  }
  return success();
}

LogicalResult WhileOp::verifyRegions() {
  if (getNumOperands() != getNumResults())
    return emitOpError("has ") << getNumOperands() << " operands, but "
                               << getNumResults() << " results";
  TypeRange condTypes = getCond().getArgumentTypes();
  TypeRange bodyTypes = getBody().getArgumentTypes();
  if (condTypes.size() != bodyTypes.size())
    return emitOpError("has ")
           << condTypes.size() << " condition arguments, but "
           << bodyTypes.size() << " body arguments";
  for (auto [index, condType, bodyType] : llvm::enumerate(condTypes, bodyTypes))
    if (failed(verifyCompatibleShape(condType, bodyType)))
      return emitOpError("has ")
             << condType << " among its condition arguments but " << bodyType
             << " among its body arguments, at position " << index;
  return success();
}

LogicalResult ControlNodeOp::verifyRegions() {
  Block &body = getBody().front();
  if (!llvm::hasSingleElement(body.without_terminator()) ||
      !llvm::equal(body.front().getResults(), body.back().getOperands()) ||
      !llvm::equal(body.front().getResultTypes(), getOutputs().getTypes()))
    return emitOpError("must hold one op, and give its results");
  return success();
}
