//===- Reductions.cpp - Evaluating reductions and scans -------------------===//

#include "dialects/tfl/evaluation/Support.h"
#include "utils/tensor/Indexing.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::TFL;
using namespace mlir::TFL::evaluation;

template <typename OpTy, Binary Kind>
static void attachReduction(MLIRContext *context) {
  attach<OpTy>(context, [](Call call) {
    return reduce(call.loc, Kind, call[0], call.ints(1),
                  call.boolAttr("keep_dims"));
  });
}

/// An empty segment has the most extreme finite value.
template <typename OpTy, Binary Kind>
static void attachSegmentReduction(MLIRContext *context) {
  attach<OpTy>(context, [](Call call) {
    Tensor initial = getIdentity(Kind, call[0].getDType());
    if (initial.getDType() == DType::F32)
      initial = *call.clamp(initial, -std::numeric_limits<float>::max(),
                            std::numeric_limits<float>::max());
    Dims ids = call.ints(1);
    // Only the ops for unsorted ids are told the number of segments.
    int64_t count = ids.empty() ? 0 : addDims(ids.back(), 1);
    if (!isa<SegmentSumOp>(call.op))
      count = call.scalar(2);
    return reduceSegments(call.loc, Kind, call[0], call[1], count, initial);
  });
}

void evaluation::attachReductions(MLIRContext *context) {
  attach<ArgMaxOp, ArgMinOp>(context, [](Call call) {
    auto *find = isa<ArgMaxOp>(call.op) ? argMax : argMin;
    return call.asResult(find(call.loc, call[0], call.scalar(1)));
  });
  attach<CumsumOp>(context, [](Call call) {
    return scan(call.loc, Binary::Add, call[0], call.scalar(1),
                call.boolAttr("exclusive"), call.boolAttr("reverse"));
  });
  attach<MeanOp>(context, [](Call call) {
    return mean(call.loc, call[0], call.ints(1), call.boolAttr("keep_dims"));
  });
  attachReduction<SumOp, Binary::Add>(context);
  attachReduction<ReduceProdOp, Binary::Mul>(context);
  attachReduction<ReduceMaxOp, Binary::Max>(context);
  attachReduction<ReduceMinOp, Binary::Min>(context);
  attachReduction<ReduceAllOp, Binary::And>(context);
  attachReduction<ReduceAnyOp, Binary::Or>(context);
  attachSegmentReduction<SegmentSumOp, Binary::Add>(context);
  attachSegmentReduction<UnsortedSegmentSumOp, Binary::Add>(context);
  attachSegmentReduction<UnsortedSegmentProdOp, Binary::Mul>(context);
  attachSegmentReduction<UnsortedSegmentMaxOp, Binary::Max>(context);
  attachSegmentReduction<UnsortedSegmentMinOp, Binary::Min>(context);
}
