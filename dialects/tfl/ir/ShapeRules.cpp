//===- ShapeRules.cpp - The result shapes of tfl ops ----------------------===//

#include "dialects/interfaces/ShapeRules.h"

#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/ir/Geometry.h"
#include "utils/shape/Contraction.h"
#include "utils/shape/Indexing.h"
#include "utils/shape/Movement.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

namespace {
/// An op's operands, by number, as a shape rule sees them.
struct Operands {
  Operands(Operation *op, ShapeContext &context)
      : op(op), context(context), loc(context.getLoc()) {}
  Shape shape(unsigned n) { return context.getShape(op->getOperand(n)); }
  SmallVector<Shape> shapes() { return context.getShapes(op->getOperands()); }
  PartialInts ints(unsigned n) { return context.getInts(op->getOperand(n)); }
  int64_t number(unsigned n) { return context.getInt(op->getOperand(n)); }
  int64_t attribute(StringRef name) {
    return op->getAttrOfType<IntegerAttr>(name).getInt();
  }
  bool flag(StringRef name) {
    auto value = op->getAttrOfType<BoolAttr>(name);
    return value && value.getValue();
  }

  Operation *op;
  ShapeContext &context;
  OptionalLoc loc;
};
using Result = FailureOr<Shape>;
} // namespace

/// Attaches `Rule`, a lambda `Result(Operands)` that gives the shape of all
/// results.
template <typename... Ops, typename Rule>
static void attach(MLIRContext *context, Rule) {
  attachShapeRule(context, {Ops::getOperationName()...},
                  [](Operation *op, ShapeContext &shapes) {
                    return shapes.setAllResults(Rule()(Operands(op, shapes)));
                  });
}

static LogicalResult inferBroadcast(Operation *op, ShapeContext &shapes) {
  Result shape = Shape::scalar();
  for (Value operand : op->getOperands())
    if (succeeded(shape))
      shape =
          broadcastShapes(shapes.getLoc(), *shape, shapes.getShape(operand));
  return shapes.setResult(shape);
}

/// `shape` with `size` as its last dimension.
static Shape withLastDim(Shape shape, int64_t size) {
  if (shape.getRank() > 0)
    shape[shape.getRank() - 1] = size;
  return shape;
}

static Result inferFullyConnected(Operands x) {
  Shape input = x.shape(0), filter = x.shape(1);
  if (failed(verifyRank(x.loc, filter, 2, "filter")))
    return failure();
  int64_t units = filter.getDim(0), depth = filter.getDim(1);
  int64_t count = input.getNumElements();
  bool isCounted = isKnown(count) && depth > 0;
  if (isCounted && count % depth != 0)
    return x.context.emitError("input ", input, " is not made of rows of ",
                               depth);
  if (x.flag("keep_num_dims"))
    return withLastDim(input, units);
  return Shape{isCounted ? count / depth : kDynamic, units};
}

static Result inferRange(Operands x) {
  if (!isa<FloatType>(getElementTypeOrSelf(x.op->getResult(0))))
    return inferRangeShape(x.loc, x.number(0), x.number(1), x.number(2));
  SmallVector<float> bounds;
  for (Value operand : x.op->getOperands()) {
    std::optional<Tensor> value = x.context.getConstant(operand);
    if (!value || value->getDType() != DType::F32)
      return Shape::ofRank(1);
    bounds.push_back(*value->getData<float>());
  }
  return inferFloatRangeShape(x.loc, bounds[0], bounds[1], bounds[2],
                              /*isSingle=*/true);
}

static void attachLayerRules(MLIRContext *context) {
  attach<Conv2DOp, DepthwiseConv2DOp, Conv3DOp>(
      context, [](Operands x) -> Result {
        if (!x.shape(0).hasRank() && !x.shape(1).hasRank())
          return Shape::unranked();
        return inferConvShape(x.loc, x.shape(0), x.shape(1),
                              getConvolution(x.op));
      });
  attach<TransposeConvOp, Conv3DTransposeOp, FillOp, RandomUniformOp,
         RandomStandardNormalOp>(
      context, [](Operands x) { return getShapeFromSizes(x.loc, x.ints(0)); });
  attachShapeRule(context, [](FullyConnectedOp op, ShapeContext &shapes) {
    if (op.getNumResults() == 0)
      return shapes.emitError("needs a result");
    return shapes.setResult(inferFullyConnected({op, shapes}));
  });
  attach<BatchMatMulOp>(context, [](Operands x) {
    return inferBatchMatMulShape(x.loc, x.shape(0), x.shape(1), x.flag("adj_x"),
                                 x.flag("adj_y"));
  });
  attach<AveragePool2DOp, MaxPool2DOp, L2Pool2DOp>(context, [](Operands x) {
    return inferPoolShape(x.loc, x.shape(0), getPoolingWindow(x.op));
  });
  attach<ResizeBilinearOp, ResizeNearestNeighborOp>(context, [](Operands x) {
    return inferResizeShape(x.loc, x.shape(0), x.ints(1));
  });
  attach<LSTMOp, UnidirectionalSequenceLSTMOp>(context, [](Operands x) {
    Shape state = x.shape(18);
    return withLastDim(x.shape(0),
                       state.getRank() == 2 ? state.getDim(1) : kDynamic);
  });
  attach<MultinomialOp>(context, [](Operands x) {
    Shape logits = x.shape(0);
    int64_t samples = x.number(1);
    return Shape{logits.getRank() == 2 ? logits.getDim(0) : kDynamic,
                 samples < 0 ? kDynamic : samples};
  });
}

static void attachLayoutRules(MLIRContext *context) {
  attach<ShapeOp>(context,
                  [](Operands x) { return Shape{x.shape(0).getRank()}; });
  attach<RangeOp>(context, [](Operands x) { return inferRange(x); });
  attach<ReshapeOp>(context, [](Operands x) {
    return inferReshapeShape(x.loc, x.shape(0), x.ints(1));
  });
  attach<SqueezeOp>(context, [](Operands x) {
    return inferSqueezeShape(x.loc, x.shape(0),
                             getSqueezedAxes(cast<SqueezeOp>(x.op)));
  });
  attach<ExpandDimsOp>(context, [](Operands x) {
    return inferExpandDimsShape(x.loc, x.shape(0), x.number(1));
  });
  attach<TransposeOp>(context, [](Operands x) {
    return inferTransposeShape(x.loc, x.shape(0), x.ints(1));
  });
  attach<BroadcastToOp>(context, [](Operands x) {
    return inferBroadcastToShape(x.loc, x.shape(0), x.ints(1));
  });
  attach<BroadcastArgsOp>(context, [](Operands x) {
    int64_t a = x.shape(0).getNumElements(), b = x.shape(1).getNumElements();
    return Shape{isKnown(a) && isKnown(b) ? std::max(a, b) : kDynamic};
  });
  attach<ConcatenationOp>(context, [](Operands x) {
    return inferConcatShape(x.loc, x.shapes(), x.attribute("axis"));
  });
  attach<PackOp>(context, [](Operands x) {
    return inferPackShape(x.loc, x.shapes(), x.attribute("axis"));
  });
  attach<UnpackOp>(context, [](Operands x) {
    return inferUnpackShape(x.loc, x.shape(0), x.attribute("axis"),
                            x.op->getNumResults());
  });
  attach<SplitOp>(context, [](Operands x) {
    return inferSplitShape(x.loc, x.shape(1), x.number(0),
                           x.op->getNumResults());
  });
  attachShapeRule(context, [](SplitVOp op, ShapeContext &shapes) {
    Operands x(op, shapes);
    FailureOr<SmallVector<Shape>> parts = inferSplitVShapes(
        x.loc, x.shape(0), x.ints(1), x.number(2), op.getNumResults());
    if (failed(parts))
      return failure();
    for (auto [index, part] : llvm::enumerate(*parts))
      (void)shapes.setResult(index, part);
    return success();
  });
  attach<PadOp, PadV2Op, MirrorPadOp>(context, [](Operands x) {
    return inferPadShape(x.loc, x.shape(0), x.ints(1));
  });
  attach<TileOp>(context, [](Operands x) {
    return inferTileShape(x.loc, x.shape(0), x.ints(1));
  });
  attach<SpaceToBatchNdOp>(context, [](Operands x) {
    return inferSpaceToBatchShape(x.loc, x.shape(0), x.ints(1), x.ints(2));
  });
  attach<BatchToSpaceNdOp>(context, [](Operands x) {
    return inferBatchToSpaceShape(x.loc, x.shape(0), x.ints(1), x.ints(2));
  });
  attach<SpaceToDepthOp>(context, [](Operands x) {
    return inferSpaceToDepthShape(x.loc, x.shape(0), x.attribute("block_size"));
  });
  attach<DepthToSpaceOp>(context, [](Operands x) {
    return inferDepthToSpaceShape(x.loc, x.shape(0), x.attribute("block_size"));
  });
  attach<MatrixDiagOp>(context, [](Operands x) {
    return inferMatrixDiagShape(x.loc, x.shape(0));
  });
}

static void attachIndexingRules(MLIRContext *context) {
  attach<SliceOp>(context, [](Operands x) {
    return inferSliceShape(x.loc, x.shape(0), x.ints(1), x.ints(2));
  });
  attach<StridedSliceOp>(context, [](Operands x) -> Result {
    FailureOr<StridedSlice> slice =
        resolveSlice(x.loc, cast<StridedSliceOp>(x.op), x.shape(0), x.ints(1),
                     x.ints(2), x.ints(3));
    if (failed(slice))
      return failure();
    return slice->shape;
  });
  attach<GatherOp>(context, [](Operands x) {
    return inferGatherShape(x.loc, x.shape(0), x.shape(1), x.attribute("axis"),
                            int32_t(cast<GatherOp>(x.op).getBatchDims()));
  });
  attach<EmbeddingLookupOp>(context, [](Operands x) {
    return inferGatherShape(x.loc, x.shape(1), x.shape(0), /*axis=*/0);
  });
  attach<GatherNdOp>(context, [](Operands x) {
    return inferGatherNdShape(x.loc, x.shape(0), x.shape(1));
  });
  attach<ScatterNdOp>(context, [](Operands x) -> Result {
    Result target = getShapeFromSizes(x.loc, x.ints(2));
    if (failed(target))
      return failure();
    return inferScatterNdShape(x.loc, *target, x.shape(0), x.shape(1));
  });
  attach<SparseToDenseOp>(
      context, [](Operands x) { return getShapeFromSizes(x.loc, x.ints(1)); });
  attach<OneHotOp>(context, [](Operands x) {
    return inferOneHotShape(x.loc, x.shape(0), x.number(1),
                            x.attribute("axis"));
  });
  attach<WhereOp>(context, [](Operands x) {
    return Shape{kDynamic, x.shape(0).getRank()};
  });
  attachShapeRule(context, [](UniqueOp op, ShapeContext &shapes) {
    (void)shapes.setResult(0, Shape::ofRank(1));
    return shapes.setResult(1, shapes.getShape(op.getInput()));
  });
  attach<TopKV2Op>(context, [](Operands x) {
    return inferTopKShape(x.loc, x.shape(0), x.number(1));
  });
  attach<MeanOp, SumOp, ReduceProdOp, ReduceMaxOp, ReduceMinOp, ReduceAllOp,
         ReduceAnyOp, ArgMaxOp, ArgMinOp>(context, [](Operands x) {
    return inferReduceShape(x.loc, x.shape(0), x.ints(1), x.flag("keep_dims"));
  });
  attach<SegmentSumOp, UnsortedSegmentMaxOp, UnsortedSegmentMinOp,
         UnsortedSegmentProdOp, UnsortedSegmentSumOp>(context, [](Operands x) {
    return inferSegmentShape(x.loc, x.shape(0), x.shape(1),
                             isa<SegmentSumOp>(x.op) ? kDynamic : x.number(2));
  });
}

void TFL::attachShapeRules(MLIRContext *context) {
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (name.hasInterface<BuiltinOpInterface>() &&
        (name.hasTrait<OpTrait::SameOperandsAndResultShape>() ||
         name.hasTrait<sluice::BroadcastsOperands>()))
      attachShapeRule(context, name.getStringRef(), inferBroadcast);
  attach<AddNOp, CumsumOp, DensifyOp, DequantizeOp, DynamicUpdateSliceOp,
         MatrixSetDiagOp, ReverseSequenceOp, ReverseV2Op,
         quantfork::StatisticsOp>(context,
                                  [](Operands x) { return x.shape(0); });
  attach<SelectOp, HashtableFindOp>(context,
                                    [](Operands x) { return x.shape(1); });
  attachLayerRules(context);
  attachLayoutRules(context);
  attachIndexingRules(context);
  attachIntsRule(context, [](ShapeOp op, ShapeContext &shapes) {
    Shape shape = shapes.getShape(op.getInput());
    return shape.hasRank() ? PartialInts(shape.getDims())
                           : PartialInts::unknown();
  });
}
