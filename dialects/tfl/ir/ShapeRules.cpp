//===- ShapeRules.cpp - The result shapes of tfl ops ----------------------===//

#include "dialects/tfl/ir/ShapeRules.h"

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/ir/Geometry.h"
#include "dialects/tfl/ir/Recurrent.h"
#include "utils/shape/Contraction.h"
#include "utils/shape/Indexing.h"
#include "utils/shape/Movement.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

namespace {
/// An op as a shape rule sees it, with its operands by position.
struct Query {
  Query(Operation *op, ShapeContext &shapes)
      : op(op), shapes(shapes), loc(shapes.getLoc()) {}

  Shape shape(unsigned index) { return shapes.getShape(op->getOperand(index)); }
  SmallVector<Shape> allShapes() { return shapes.getShapes(op->getOperands()); }
  PartialInts ints(unsigned index) {
    return shapes.getInts(op->getOperand(index));
  }
  int64_t scalar(unsigned index) {
    return shapes.getInt(op->getOperand(index));
  }
  int64_t intAttr(StringRef name) { return getIntAttr(op, name); }
  bool boolAttr(StringRef name) { return getBoolAttr(op, name); }

  Operation *op;
  ShapeContext &shapes;
  OptionalLoc loc;
};
using Result = FailureOr<Shape>;
} // namespace

/// Attaches `Rule`, a lambda `Result(Query)` that gives the shape of all
/// results.
template <typename... Ops, typename Rule>
static void attach(MLIRContext *context, Rule) {
  attachShapeRule(context, {Ops::getOperationName()...},
                  [](Operation *op, ShapeContext &shapes) {
                    return shapes.setAllResults(Rule()(Query(op, shapes)));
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

static Result inferFullyConnected(Query query) {
  Shape input = query.shape(0), filter = query.shape(1);
  if (failed(verifyRank(query.loc, filter, 2, "filter")))
    return failure();
  int64_t units = filter.getDim(0), depth = filter.getDim(1);
  int64_t count = input.getNumElements();
  bool isCounted = isKnown(count) && depth > 0;
  if (isCounted && count % depth != 0)
    return query.shapes.emitError("input ", input, " is not made of rows of ",
                                  depth);
  if (query.boolAttr("keep_num_dims"))
    return withLastDim(input, units);
  return Shape{isCounted ? count / depth : kDynamic, units};
}

static Result inferRange(Query query) {
  if (!isa<FloatType>(getElementTypeOrSelf(query.op->getResult(0))))
    return inferRangeShape(query.loc, query.scalar(0), query.scalar(1),
                           query.scalar(2));
  SmallVector<float> bounds;
  for (Value operand : query.op->getOperands()) {
    std::optional<Tensor> value = query.shapes.getConstant(operand);
    if (!value || value->getDType() != DType::F32)
      return Shape::ofRank(1);
    bounds.push_back(*value->getData<float>());
  }
  return inferFloatRangeShape(query.loc, bounds[0], bounds[1], bounds[2],
                              /*isSingle=*/true);
}

static void attachLayerRules(MLIRContext *context) {
  attach<Conv2DOp, DepthwiseConv2DOp, Conv3DOp>(
      context, [](Query query) -> Result {
        if (!query.shape(0).hasRank() && !query.shape(1).hasRank())
          return Shape::unranked();
        return inferConvShape(query.loc, query.shape(0), query.shape(1),
                              getConvolution(query.op));
      });
  attach<TransposeConvOp, Conv3DTransposeOp, FillOp, RandomUniformOp,
         RandomStandardNormalOp>(context, [](Query query) {
    return getShapeFromSizes(query.loc, query.ints(0));
  });
  attachShapeRule(context, [](FullyConnectedOp op, ShapeContext &shapes) {
    if (op.getNumResults() == 0)
      return shapes.emitError("needs a result");
    return shapes.setResult(inferFullyConnected({op, shapes}));
  });
  attach<BatchMatMulOp>(context, [](Query query) {
    return inferBatchMatMulShape(query.loc, query.shape(0), query.shape(1),
                                 query.boolAttr("adj_x"),
                                 query.boolAttr("adj_y"));
  });
  attach<AveragePool2DOp, MaxPool2DOp, L2Pool2DOp>(context, [](Query query) {
    return inferPoolShape(query.loc, query.shape(0),
                          getPoolingWindow(query.op));
  });
  attach<ResizeBilinearOp, ResizeNearestNeighborOp>(context, [](Query query) {
    return inferResizeShape(query.loc, query.shape(0), query.ints(1));
  });
  attach<LSTMOp, UnidirectionalSequenceLSTMOp>(context, [](Query query) {
    Shape state = query.shape(lstm::kOutputState);
    return withLastDim(query.shape(0),
                       state.getRank() == 2 ? state.getDim(1) : kDynamic);
  });
  attach<MultinomialOp>(context, [](Query query) {
    Shape logits = query.shape(0);
    int64_t samples = query.scalar(1);
    return Shape{logits.getRank() == 2 ? logits.getDim(0) : kDynamic,
                 samples < 0 ? kDynamic : samples};
  });
}

static void attachReshapingRules(MLIRContext *context) {
  attach<ShapeOp>(context,
                  [](Query query) { return Shape{query.shape(0).getRank()}; });
  attach<RangeOp>(context, [](Query query) { return inferRange(query); });
  attach<ReshapeOp>(context, [](Query query) {
    return inferReshapeShape(query.loc, query.shape(0), query.ints(1));
  });
  attach<SqueezeOp>(context, [](Query query) {
    return inferSqueezeShape(query.loc, query.shape(0),
                             getSqueezedAxes(cast<SqueezeOp>(query.op)));
  });
  attach<ExpandDimsOp>(context, [](Query query) {
    return inferExpandDimsShape(query.loc, query.shape(0), query.scalar(1));
  });
  attach<TransposeOp>(context, [](Query query) {
    return inferTransposeShape(query.loc, query.shape(0), query.ints(1));
  });
  attach<BroadcastToOp>(context, [](Query query) {
    return inferBroadcastToShape(query.loc, query.shape(0), query.ints(1));
  });
  attach<BroadcastArgsOp>(context, [](Query query) {
    int64_t lhs = query.shape(0).getNumElements();
    int64_t rhs = query.shape(1).getNumElements();
    return Shape{isKnown(lhs) && isKnown(rhs) ? std::max(lhs, rhs) : kDynamic};
  });
}

static void attachLayoutRules(MLIRContext *context) {
  attach<ConcatenationOp>(context, [](Query query) {
    return inferConcatShape(query.loc, query.allShapes(),
                            query.intAttr("axis"));
  });
  attach<PackOp>(context, [](Query query) {
    return inferPackShape(query.loc, query.allShapes(), query.intAttr("axis"));
  });
  attach<UnpackOp>(context, [](Query query) {
    return inferUnpackShape(query.loc, query.shape(0), query.intAttr("axis"),
                            query.op->getNumResults());
  });
  attach<SplitOp>(context, [](Query query) {
    return inferSplitShape(query.loc, query.shape(1), query.scalar(0),
                           query.op->getNumResults());
  });
  attachShapeRule(context, [](SplitVOp op, ShapeContext &shapes) {
    Query query(op, shapes);
    FailureOr<SmallVector<Shape>> parts =
        inferSplitVShapes(query.loc, query.shape(0), query.ints(1),
                          query.scalar(2), op.getNumResults());
    if (failed(parts))
      return failure();
    for (auto [index, part] : llvm::enumerate(*parts))
      (void)shapes.setResult(index, part);
    return success();
  });
  attach<PadOp, PadV2Op, MirrorPadOp>(context, [](Query query) {
    return inferPadShape(query.loc, query.shape(0), query.ints(1));
  });
  attach<TileOp>(context, [](Query query) {
    return inferTileShape(query.loc, query.shape(0), query.ints(1));
  });
  attach<SpaceToBatchNdOp>(context, [](Query query) {
    return inferSpaceToBatchShape(query.loc, query.shape(0), query.ints(1),
                                  query.ints(2));
  });
  attach<BatchToSpaceNdOp>(context, [](Query query) {
    return inferBatchToSpaceShape(query.loc, query.shape(0), query.ints(1),
                                  query.ints(2));
  });
  attach<SpaceToDepthOp>(context, [](Query query) {
    return inferSpaceToDepthShape(query.loc, query.shape(0),
                                  query.intAttr("block_size"));
  });
  attach<DepthToSpaceOp>(context, [](Query query) {
    return inferDepthToSpaceShape(query.loc, query.shape(0),
                                  query.intAttr("block_size"));
  });
  attach<MatrixDiagOp>(context, [](Query query) {
    return inferMatrixDiagShape(query.loc, query.shape(0));
  });
}

static void attachIndexingRules(MLIRContext *context) {
  attach<SliceOp>(context, [](Query query) {
    return inferSliceShape(query.loc, query.shape(0), query.ints(1),
                           query.ints(2));
  });
  attach<StridedSliceOp>(context, [](Query query) -> Result {
    FailureOr<StridedSlice> slice =
        resolveSlice(query.loc, cast<StridedSliceOp>(query.op), query.shape(0),
                     query.ints(1), query.ints(2), query.ints(3));
    if (failed(slice))
      return failure();
    return slice->shape;
  });
  attach<GatherOp>(context, [](Query query) {
    return inferGatherShape(query.loc, query.shape(0), query.shape(1),
                            query.intAttr("axis"),
                            int32_t(cast<GatherOp>(query.op).getBatchDims()));
  });
  attach<EmbeddingLookupOp>(context, [](Query query) {
    return inferGatherShape(query.loc, query.shape(1), query.shape(0),
                            /*axis=*/0);
  });
  attach<GatherNdOp>(context, [](Query query) {
    return inferGatherNdShape(query.loc, query.shape(0), query.shape(1));
  });
  attach<ScatterNdOp>(context, [](Query query) -> Result {
    Result target = getShapeFromSizes(query.loc, query.ints(2));
    if (failed(target))
      return failure();
    return inferScatterNdShape(query.loc, *target, query.shape(0),
                               query.shape(1));
  });
  attach<SparseToDenseOp>(context, [](Query query) {
    return getShapeFromSizes(query.loc, query.ints(1));
  });
  attach<OneHotOp>(context, [](Query query) {
    return inferOneHotShape(query.loc, query.shape(0), query.scalar(1),
                            query.intAttr("axis"));
  });
  attach<WhereOp>(context, [](Query query) {
    return Shape{kDynamic, query.shape(0).getRank()};
  });
  attachShapeRule(context, [](UniqueOp op, ShapeContext &shapes) {
    (void)shapes.setResult(0, Shape::ofRank(1));
    return shapes.setResult(1, shapes.getShape(op.getInput()));
  });
  attach<TopKV2Op>(context, [](Query query) {
    return inferTopKShape(query.loc, query.shape(0), query.scalar(1));
  });
  attach<MeanOp, SumOp, ReduceProdOp, ReduceMaxOp, ReduceMinOp, ReduceAllOp,
         ReduceAnyOp, ArgMaxOp, ArgMinOp>(context, [](Query query) {
    return inferReduceShape(query.loc, query.shape(0), query.ints(1),
                            query.boolAttr("keep_dims"));
  });
  attach<SegmentSumOp, UnsortedSegmentMaxOp, UnsortedSegmentMinOp,
         UnsortedSegmentProdOp, UnsortedSegmentSumOp>(context, [](Query query) {
    return inferSegmentShape(query.loc, query.shape(0), query.shape(1),
                             isa<SegmentSumOp>(query.op) ? kDynamic
                                                         : query.scalar(2));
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
                                  [](Query query) { return query.shape(0); });
  attach<SelectOp, HashtableFindOp>(context,
                                    [](Query query) { return query.shape(1); });
  attachLayerRules(context);
  attachReshapingRules(context);
  attachLayoutRules(context);
  attachIndexingRules(context);
  attachIntsRule(context, [](ShapeOp op, ShapeContext &shapes) {
    Shape shape = shapes.getShape(op.getInput());
    return shape.hasRank() ? PartialInts(shape.getDims())
                           : PartialInts::unknown();
  });
}
