//===- Indexing.cpp - Evaluating slices, gathers and scatters -------------===//

#include "utils/tensor/Indexing.h"
#include "dialects/tfl/evaluation/Support.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::TFL;
using namespace mlir::TFL::evaluation;

/// Converts the second of `pair`, which holds indices, to the op's type.
static MaybeTensors withResultIndices(Call call, MaybeTensors pair) {
  if (failed(pair))
    return failure();
  MaybeTensor indices = call.asResult(pair->back(), 1);
  if (failed(indices))
    return failure();
  pair->back() = *indices;
  return pair;
}

static MaybeTensor evaluateSparseToDense(Call call) {
  MaybeTensor target = broadcastTo(call.loc, call[3], call.ints(1));
  Tensor indices = call[0];
  if (indices.getRank() < 2)
    indices = indices.reshape({indices.getNumElements(), 1});
  MaybeTensor values = broadcastTo(call.loc, call[2], indices.getDim(0));
  if (failed(target) || failed(values))
    return failure();
  return scatterNd(call.loc, *target, indices, *values);
}

void evaluation::attachIndexing(MLIRContext *context) {
  attach<SliceOp>(context, [](Call call) {
    return slice(call.loc, call[0], call.ints(1), call.ints(2));
  });
  attach<StridedSliceOp>(context, [](Call call) {
    return stridedSlice(call.loc, call[0],
                        resolveSlice(call.loc, cast<StridedSliceOp>(call.op),
                                     call[0].getShape(), call.ints(1),
                                     call.ints(2), call.ints(3)));
  });
  attach<DynamicUpdateSliceOp>(context, [](Call call) {
    Tensor whole = call[0], update = call[1];
    Dims begin = call.ints(2);
    for (auto [start, outer, inner] :
         llvm::zip(begin, whole.getDims(), update.getDims()))
      start = std::max<int64_t>(std::min(start, outer - inner), 0);
    return updateSlice(call.loc, whole, update, begin);
  });
  attach<GatherOp>(context, [](Call call) {
    return gather(call.loc, call[0], call[1], call.intAttr("axis"),
                  call.intAttr("batch_dims"));
  });
  attach<EmbeddingLookupOp>(context, [](Call call) {
    return gather(call.loc, call[1], call[0], /*axis=*/0);
  });
  attach<GatherNdOp>(
      context, [](Call call) { return gatherNd(call.loc, call[0], call[1]); });
  attach<ScatterNdOp>(context, [](Call call) -> MaybeTensor {
    MaybeTensor zeros = broadcastTo(call.loc, call.zeroLike(1), call.ints(2));
    if (failed(zeros))
      return failure();
    return scatterNd(call.loc, *zeros, call[0], call[1],
                     zeros->getDType() == DType::Bool ? Binary::Or
                                                      : Binary::Add);
  });
  attachFunction<evaluateSparseToDense, SparseToDenseOp>(context);
  attach<OneHotOp>(context, [](Call call) {
    return oneHot(call.loc, call[0], call.scalar(1), call.intAttr("axis"),
                  call[2], call[3]);
  });
  attach<WhereOp>(context, [](Call call) { return where(call.loc, call[0]); });
  attach<UniqueOp>(context, [](Call call) {
    return withResultIndices(call, kernels::unique(call.loc, call[0]));
  });
  attach<TopKV2Op>(context, [](Call call) {
    return withResultIndices(call, topK(call.loc, call[0], call.scalar(1)));
  });
}
