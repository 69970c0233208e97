//===- LegalizeScatters.cpp - Scatters into an existing tensor ------------===//

#include "dialects/interfaces/Validity.h"
#include "passes/tf_to_tfl/Rewrites.h"

using namespace mlir;
using namespace mlir::TFL;

/// How many leading axes of its tensor each index of `op` has; 0 if that, or a
/// rank, is unknown, or if one scalar stands for all updates.
static int64_t getIndexDepth(Operation *op) {
  Shape indices = Shape::of(op->getOperand(1));
  if (!Shape::of(op->getOperand(0)).hasRank() || indices.getRank() < 2 ||
      Shape::of(op->getOperand(2)).getRank() < 1 ||
      !sluice::hasConsistentShapes(op))
    return 0;
  return std::max<int64_t>(indices.getDim(-1), 0);
}

/// The sizes of the axes of `x` from `begin` up to `end`, as a vector.
static Value getSizes(Emitter &emit, Value x, int64_t begin, int64_t end) {
  Shape shape = Shape::of(x);
  ArrayRef<int64_t> dims = shape.getDims().slice(begin, end - begin);
  if (!llvm::is_contained(dims, kDynamic))
    return emit.i32s(dims);
  Value all = emit.typed<ShapeOp>(
      Shape{shape.getRank()}.toType(emit.builder.getI32Type()), x);
  return emit.op<SliceOp>({all, emit.i32s(begin), emit.i32s(end - begin)});
}

/// The product of the sizes of the axes of `x` before `end`, as a scalar.
static Value countRows(Emitter &emit, Value x, int64_t end) {
  int64_t count = sluice::multiplyDims(Shape::of(x).getDims().take_front(end));
  if (count != kDynamic)
    return emit.i32(count);
  return emit.op<ReduceProdOp>({getSizes(emit, x, 0, end), emit.i32s(0)},
                               emit.flag("keep_dims", false));
}

template <typename OpTy>
static Replacement convertAccumulation(Operation *op, Emitter &emit) {
  if (!getIndexDepth(op))
    return "the indices or the updates have no known, full shape";
  Value x = op->getOperand(0);
  Value sums = emit.typed<ScatterNdOp>(
      x.getType(),
      {createI32Indices(emit.builder, emit.loc, op->getOperand(1)),
       op->getOperand(2), getSizes(emit, x, 0, Shape::of(x).getRank())});
  return emit.typed<OpTy>(getResultType(op), {x, sums});
}

/// Lists the updates after the rows of the tensor, and takes the last entry for
/// each row. `tfl.scatter_nd` would add up the updates of a repeated index.
static Replacement convertUpdate(Operation *op, Emitter &emit) {
  int64_t depth = getIndexDepth(op);
  if (!depth)
    return "the indices or the updates have no known, full shape";
  Value x = op->getOperand(0), updates = op->getOperand(2);
  int64_t rank = Shape::of(x).getRank();
  auto join = [&](Value first, Value second) {
    return emit.op<ConcatenationOp>({first, second},
                                    emit.i32Attribute("axis", 0));
  };
  auto enumerate = [&](Value count) {
    return emit.op<RangeOp>({emit.i32(0), count, emit.i32(1)});
  };

  Value numRows = countRows(emit, x, depth), rows = enumerate(numRows);
  Value targets = emit.op<GatherNdOp>(
      {emit.op<ReshapeOp>({rows, getSizes(emit, x, 0, depth)}),
       createI32Indices(emit.builder, emit.loc, op->getOperand(1))});
  Value ids = join(rows, emit.op<ReshapeOp>({targets, emit.i32s(-1)}));
  Value winners = emit.op<UnsortedSegmentMaxOp>(
      {enumerate(countRows(emit, ids, 1)), ids, numRows});

  Dims listDims(Shape::of(x).getDims().drop_front(depth - 1));
  listDims.front() = kDynamic;
  Value listSizes = canReshapeTo(Shape(listDims))
                        ? emit.i32s(listDims)
                        : join(emit.i32s(-1), getSizes(emit, x, depth, rank));
  Value list = join(emit.op<ReshapeOp>({x, listSizes}),
                    emit.op<ReshapeOp>({updates, listSizes}));
  Value updated =
      emit.op<GatherOp>({list, winners}, emit.i32Attribute("axis", 0));
  return emit.typed<ReshapeOp>(getResultType(op),
                               {updated, getSizes(emit, x, 0, rank)});
}

void TFL::addScatterLegalizations(Legalizations &legalizations) {
  legalizations.add("TensorScatterAdd", convertAccumulation<AddOp>,
                    "scatter_nd");
  legalizations.add("TensorScatterSub", convertAccumulation<SubOp>,
                    "scatter_nd");
  legalizations.add("TensorScatterUpdate", convertUpdate,
                    "unsorted_segment_max");
}
