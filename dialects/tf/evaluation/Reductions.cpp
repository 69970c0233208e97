//===- Reductions.cpp - Evaluators of reductions --------------------------===//

#include "dialects/tf/evaluation/Support.h"
#include "utils/tensor/Indexing.h"
#include "utils/tensor/Normalization.h"
#include "utils/tensor/Reduction.h"

#include <cfloat>

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

template <Binary Op>
static LogicalResult reduction(Operation *op, Evaluation &e) {
  return e.setResult(reduce(e.getLoc(), Op, e.getTensor(0), e.getInts(1),
                            getBoolAttr(op, "keep_dims")));
}

template <Binary Op>
static LogicalResult cumulation(Operation *op, Evaluation &e) {
  return e.setResult(scan(e.getLoc(), Op, e.getTensor(0), e.getInt(1),
                          getBoolAttr(op, "exclusive"),
                          getBoolAttr(op, "reverse")));
}

template <auto Kernel>
static LogicalResult argExtreme(Operation *, Evaluation &e) {
  return setConverted(e, 0, Kernel(e.getLoc(), e.getTensor(0), e.getInt(1)));
}

/// What an empty segment gives, which for the extremes is finite.
static Tensor getEmptySegment(Binary op, DType dtype) {
  if (!isFloat(dtype) || (op != Binary::Max && op != Binary::Min))
    return getIdentity(op, dtype);
  double largest = dtype == DType::F16    ? 65504
                   : dtype == DType::BF16 ? 0x1.fep127
                   : dtype == DType::F32  ? FLT_MAX
                                          : DBL_MAX;
  return getScalar(op == Binary::Max ? -largest : largest, dtype);
}

template <Binary Op>
static LogicalResult unsortedSegments(Operation *, Evaluation &e) {
  Tensor data = e.getTensor(0);
  return e.setResult(reduceSegments(e.getLoc(), Op, data, e.getTensor(1),
                                    e.getInt(2),
                                    getEmptySegment(Op, data.getDType())));
}

/// Here an empty segment gives 0, or 1 for a product.
static LogicalResult reduceSortedSegments(Evaluation &e, Binary op,
                                          bool isMean) {
  OptionalLoc loc = e.getLoc();
  Tensor data = e.getTensor(0), ids = e.getTensor(1);
  Dims values = e.getInts(1);
  if (!llvm::is_sorted(values) || (!values.empty() && values.front() < 0))
    return e.emitError("needs segment ids that are sorted and not negative");
  int64_t count =
      values.empty() ? 0 : std::min(values.back(), INT64_MAX - 1) + 1;
  DType dtype = data.getDType();
  Term result{
      loc, reduceSegments(loc, op, data, ids, count, getIdentity(op, dtype))};
  if (failed(result.value) || op == Binary::Mul)
    return e.setResult(result);
  MaybeTensor counts =
      reduceSegments(loc, Binary::Add,
                     Tensor::splat(Tensor::scalar(int64_t(1)), ids.getDims()),
                     ids, count, Tensor::scalar(int64_t(0)));
  Term sizes{loc, alignWithAxis(loc, counts, *result.value, 0)};
  if (isMean)
    result = result / sizes.apply(Binary::Max, 1).convert(dtype);
  return e.setResult(sizes.isZero().select(result.constant(0), result));
}

template <Binary Op, bool IsMean = false>
static LogicalResult sortedSegments(Operation *, Evaluation &e) {
  return reduceSortedSegments(e, Op, IsMean);
}

static LogicalResult evaluateTopK(Operation *op, Evaluation &e) {
  FailureOr<SmallVector<Tensor>> results =
      topK(e.getLoc(), e.getTensor(0),
           op->getNumOperands() > 1 ? e.getInt(1) : getIntAttr(op, "k"));
  if (failed(results) || failed(e.setResult((*results)[0])))
    return failure();
  return setConverted(e, 1, (*results)[1]);
}

template <bool IsAfterEqual>
static LogicalResult search(Operation *, Evaluation &e) {
  return setConverted(
      e, 0,
      searchSorted(e.getLoc(), e.getTensor(0), e.getTensor(1), IsAfterEqual));
}

static LogicalResult evaluateL2Loss(Operation *, Evaluation &e) {
  OptionalLoc loc = e.getLoc();
  MaybeTensor squares = reshape(loc, Term::of(e, 0).apply(Unary::Square), -1);
  return e.setResult(
      apply(loc, Binary::Mul,
            reduce(loc, Binary::Add, squares, 0, /*keepDims=*/false), 0.5));
}

void evaluation::addReductions(Registrar add) {
  add({"All"}, reduction<Binary::And>);
  add({"Any"}, reduction<Binary::Or>);
  add({"Max"}, reduction<Binary::Max>);
  add({"Min"}, reduction<Binary::Min>);
  add({"Prod"}, reduction<Binary::Mul>);
  add({"Sum"}, reduction<Binary::Add>);
  add({"Mean"}, [](Operation *op, Evaluation &e) {
    return e.setResult(mean(e.getLoc(), e.getTensor(0), e.getInts(1),
                            getBoolAttr(op, "keep_dims")));
  });
  add({"ArgMax"}, argExtreme<argMax>);
  add({"ArgMin"}, argExtreme<argMin>);
  add({"Cumprod"}, cumulation<Binary::Mul>);
  add({"Cumsum"}, cumulation<Binary::Add>);
  add({"LowerBound"}, search</*IsAfterEqual=*/false>);
  add({"UpperBound"}, search</*IsAfterEqual=*/true>);
  add({"L2Loss"}, evaluateL2Loss);
  add({"TopK", "TopKV2"}, evaluateTopK);
  add({"SegmentMax"}, sortedSegments<Binary::Max>);
  add({"SegmentMean"}, sortedSegments<Binary::Add, /*IsMean=*/true>);
  add({"SegmentMin"}, sortedSegments<Binary::Min>);
  add({"SegmentProd"}, sortedSegments<Binary::Mul>);
  add({"SegmentSum"}, sortedSegments<Binary::Add>);
  add({"UnsortedSegmentMax"}, unsortedSegments<Binary::Max>);
  add({"UnsortedSegmentMin"}, unsortedSegments<Binary::Min>);
  add({"UnsortedSegmentProd"}, unsortedSegments<Binary::Mul>);
  add({"UnsortedSegmentSum"}, unsortedSegments<Binary::Add>);
}
