//===- Accelerator.cpp - Shape rules of XLA's and the TPU's ops -----------===//

#include "dialects/tf/ir/shapes/ShapeRules.h"

#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/ir/XlaAttributes.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;
using namespace mlir::TF::detail;

/// Places the axes of the lower-ranked operand at `broadcast_dims`.
static LogicalResult inferBroadcastHelper(XlaBroadcastHelperOp op,
                                          ShapeContext &shapes) {
  Shape operands[] = {shapes.getShape(op.getLhs()),
                      shapes.getShape(op.getRhs())};
  PartialInts axes = shapes.getInts(op.getBroadcastDims());
  if (!operands[0].hasRank() || !operands[1].hasRank() || !axes.isConstant())
    return success();
  bool expandsLhs = operands[0].getRank() < operands[1].getRank();
  Shape &lower = operands[expandsLhs ? 0 : 1];
  int64_t rank = operands[expandsLhs ? 1 : 0].getRank();
  if (axes.size() != 0 || (lower.getRank() != 0 && lower.getRank() != rank)) {
    FailureOr<Dims> distinct =
        normalizeAxes(shapes.getLoc(), axes.getValues(), rank);
    if (failed(distinct))
      return failure();
    if (axes.size() != lower.getRank() ||
        int64_t(distinct->size()) != axes.size())
      return shapes.emitError("expected a distinct broadcast dimension for "
                              "each dimension of ",
                              lower);
    Dims expanded(rank, 1);
    for (auto [axis, size] : llvm::zip_equal(axes.getValues(), lower.getDims()))
      expanded[axis < 0 ? axis + rank : axis] = size;
    lower = expanded;
  }
  (void)shapes.setResult(0, operands[0]);
  return shapes.setResult(1, operands[1]);
}

static LogicalResult inferSetDynamicSize(XlaSetDynamicDimensionSizeOp op,
                                         ShapeContext &shapes) {
  Shape shape = shapes.getShape(op.getInput());
  int64_t axis = shapes.getInt(op.getDimIndex());
  if (!shape.hasRank() || !isKnown(axis))
    return shapes.setResult(Shape::ofRank(shape.getRank()));
  if (axis < 0 || axis >= shape.getRank())
    return shapes.emitError("dimension ", axis, " is not one of ", shape);
  shape[axis] = kDynamic;
  return shapes.setResult(shape);
}

/// A window from XLA's operands: a vector for each of `sizes`, `strides`,
/// `inputDilations` and `dilations`, any of which may be absent, and a matrix
/// of padding. It has no dimensions unless all are constants.
static FailureOr<Window> getXlaWindow(ShapeContext &shapes, int64_t rank,
                                      Value sizes, Value strides,
                                      Value inputDilations, Value dilations,
                                      Value padding) {
  if (!areCompatible(shapes.getShape(padding), Shape{rank, 2}))
    return shapes.emitError("the padding must have shape ", Shape{rank, 2});
  PartialInts amounts = shapes.getInts(padding);
  Window window{{}, Padding::Explicit, /*mayExceedInput=*/true};
  bool isConstant = amounts.isConstant();
  rank = isKnown(rank) ? rank : amounts.size() / 2;
  for (int64_t axis = 0; isConstant && axis < rank; ++axis)
    window.dims.push_back(
        {.padLow = amounts[2 * axis], .padHigh = amounts[2 * axis + 1]});
  std::pair<Value, int64_t WindowDim::*> fields[] = {
      {sizes, &WindowDim::size},
      {strides, &WindowDim::stride},
      {inputDilations, &WindowDim::inputDilation},
      {dilations, &WindowDim::dilation}};
  for (auto [operand, field] : fields) {
    if (!operand)
      continue;
    if (!areCompatible(shapes.getShape(operand),
                       Shape{rank < 0 ? kDynamic : rank}))
      return shapes.emitError("window sizes, strides and dilations must be "
                              "vectors with an element for each axis");
    PartialInts values = shapes.getInts(operand);
    isConstant &= values.isConstant();
    for (auto [dim, value] : llvm::zip(window.dims, values.getValues()))
      dim.*field = value;
  }
  if (!isConstant)
    window.dims.clear();
  return window;
}

static LogicalResult inferReduceWindow(XlaReduceWindowOp op,
                                       ShapeContext &shapes) {
  Shape input = shapes.getShape(op.getInput());
  FailureOr<Window> window = getXlaWindow(
      shapes, input.getRank(), op.getWindowDimensions(), op.getWindowStrides(),
      op.getBaseDilations(), op.getWindowDilations(), op.getPadding());
  if (failed(window))
    return failure();
  if (window->dims.empty())
    return shapes.setResult(Shape::ofRank(input.getRank()));
  return shapes.setResult(inferPoolShape(shapes.getLoc(), input, *window));
}

static LogicalResult inferSelectAndScatter(XlaSelectAndScatterOp op,
                                           ShapeContext &shapes) {
  Shape input = shapes.getShape(op->getOperand(0));
  if (failed(getXlaWindow(shapes, input.getRank(), op.getWindowDimensions(),
                          op.getWindowStrides(), nullptr, nullptr,
                          op.getPadding())))
    return failure();
  return shapes.setResult(input);
}

static LogicalResult inferXlaConv(XlaConvV2Op op, ShapeContext &shapes) {
  Shape input = shapes.getShape(op.getLhs());
  Shape filter = shapes.getShape(op.getRhs());
  FailureOr<Window> window = getXlaWindow(
      shapes, addDims(input.getRank(), -2), nullptr, op.getWindowStrides(),
      op.getLhsDilation(), op.getRhsDilation(), op.getPadding());
  if (failed(window) || failed(expectRank(shapes, op.getFeatureGroupCount(), 0,
                                          "the feature group count")))
    return failure();
  std::optional<Convolution> conv =
      parseXlaConvolutionLayouts(op.getDimensionNumbers());
  if (!conv || window->dims.empty())
    return success();
  conv->window = *window;
  conv->featureGroups = shapes.getInt(op.getFeatureGroupCount());
  conv->batchGroups = op.getBatchGroupCount();
  return shapes.setResult(
      inferConvShape(shapes.getLoc(), input, filter, *conv));
}

static LogicalResult inferXlaGather(XlaGatherOp op, ShapeContext &shapes) {
  std::optional<XlaGatherDimensions> dims =
      parseXlaGatherDimensions(op.getDimensionNumbers());
  Shape indices = shapes.getShape(op.getStartIndices());
  PartialInts sliceSizes = shapes.getInts(op.getSliceSizes());
  if (!dims || !indices.hasRank() || !sliceSizes.hasSize())
    return success();
  Dims batch, offsets, result;
  for (auto [axis, size] : llvm::enumerate(indices.getDims()))
    if (int64_t(axis) != dims->indexVectorDim)
      batch.push_back(size);
  for (auto [axis, size] : llvm::enumerate(sliceSizes.getValues()))
    if (!llvm::is_contained(dims->droppedDims, int64_t(axis)))
      offsets.push_back(size);
  ArrayRef<int64_t> sources[] = {batch, offsets};
  while (!sources[0].empty() || !sources[1].empty()) {
    ArrayRef<int64_t> &source =
        sources[llvm::is_contained(dims->offsetDims, int64_t(result.size()))];
    if (source.empty())
      return shapes.emitError("the offset dimensions do not fit the slices");
    result.push_back(source.consume_front());
  }
  return shapes.setResult(getShapeFromSizes(shapes.getLoc(), result));
}

static LogicalResult inferXlaReduce(Operation *op, ShapeContext &shapes) {
  if (op->getNumOperands() == 0)
    return success();
  return shapes.setAllResults(inferReduceShape(
      shapes.getLoc(), shapes.getShape(op->getOperand(0)),
      getInts(op->getAttrOfType<ArrayAttr>("dimensions_to_reduce")),
      /*keepDims=*/false));
}

static LogicalResult inferDynamicSlice(XlaDynamicSliceOp op,
                                       ShapeContext &shapes) {
  return shapes.setResult(
      getShapeFromSizes(shapes.getLoc(), shapes.getInts(op.getSizeIndices())));
}

/// Any one of the operands may be the result.
static LogicalResult inferReplicatedInput(Operation *op, ShapeContext &shapes) {
  Type common;
  for (Value operand : op->getOperands()) {
    Type type = shapes.getType(operand);
    common = common ? tf_type::getCommonSupertype(common, type) : type;
    if (!common)
      break;
  }
  if (common)
    shapes.setResultType(0, common);
  return success();
}

static LogicalResult inferReplicatedOutput(Operation *op,
                                           ShapeContext &shapes) {
  return shapes.setAllResults(shapes.getShape(op->getOperand(0)));
}

/// The results of the host's function, given the op's operands.
static LogicalResult inferHostCompute(_XlaHostComputeMlirOp op,
                                      ShapeContext &shapes) {
  OwningOpRef<ModuleOp> module;
  func::FuncOp function = parseHostFunction(op, module);
  if (!function || !function.getBody().hasOneBlock() ||
      function.getNumArguments() != op.getNumOperands())
    return success();
  for (auto [argument, operand] :
       llvm::zip_equal(function.getArguments(), op.getOperands()))
    argument.setType(shapes.getType(operand));
  for (Operation &inner : function.front())
    refineResultTypes(&inner);
  for (auto [index, value] : llvm::zip(llvm::seq(op.getNumResults()),
                                       function.front().back().getOperands()))
    (void)shapes.setResult(index, Shape::of(value));
  return success();
}

void TF::detail::attachAcceleratorShapeRules(MLIRContext *context) {
  attachShapeRule<CrossReplicaSumOp, XlaClusterOutputOp,
                  XlaDynamicUpdateSliceOp, XlaShardingOp, XlaVariadicSortOp>(
      context, inferPassThrough);
  attachShapeRule(context, inferBroadcastHelper);
  attachShapeRule(context, inferSetDynamicSize);
  attachShapeRule(context, inferReduceWindow);
  attachShapeRule(context, inferSelectAndScatter);
  attachShapeRule(context, inferXlaConv);
  attachShapeRule(context, inferXlaGather);
  attachShapeRule<XlaReduceOp, XlaVariadicReduceOp, XlaVariadicReduceV2Op>(
      context, inferXlaReduce);
  attachShapeRule(context, inferDynamicSlice);
  attachShapeRule<TPUReplicatedInputOp>(context, inferReplicatedInput);
  attachShapeRule<TPUReplicatedOutputOp>(context, inferReplicatedOutput);
  attachShapeRule(context, inferHostCompute);
}
