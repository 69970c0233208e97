//===- Shapes.cpp - Evaluators that read or fill shapes -------------------===//

#include "dialects/tf/evaluation/Support.h"
#include "dialects/tf/ir/shapes/ShapeRules.h"
#include "utils/tensor/Indexing.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

/// Sets a result to sizes, which must fit its type.
static LogicalResult setSizes(Evaluation &e, unsigned index,
                              const Tensor &sizes) {
  if (e.getResultDType(index) == DType::I32 &&
      llvm::any_of(sizes.getInts(), [](int64_t n) { return n > INT32_MAX; }))
    return e.emitError("has a size that does not fit 32 bits");
  return setConverted(e, index, sizes);
}

static LogicalResult evaluateShapes(Operation *op, Evaluation &e) {
  for (unsigned index = 0; index < op->getNumResults(); ++index) {
    // A handle is a scalar.
    const Tensor *tensor = e.getOperand(index).getTensor();
    if (failed(setSizes(
            e, index,
            getVector(tensor ? tensor->getDims() : ArrayRef<int64_t>()))))
      return failure();
  }
  return success();
}

static LogicalResult evaluateBroadcastArgs(Operation *, Evaluation &e) {
  FailureOr<Shape> lhs = getShapeFromSizes(e.getLoc(), e.getInts(0));
  FailureOr<Shape> rhs = getShapeFromSizes(e.getLoc(), e.getInts(1));
  if (failed(lhs) || failed(rhs) ||
      failed(lhs = broadcastShapes(e.getLoc(), *lhs, *rhs)))
    return failure();
  return setConverted(e, 0, getVector(lhs->getDims()));
}

static LogicalResult evaluateBroadcastGradientArgs(Operation *, Evaluation &e) {
  Dims shapes[] = {e.getInts(0), e.getInts(1)};
  if (failed(broadcastShapes(e.getLoc(), shapes[0], shapes[1])))
    return failure();
  for (unsigned side : {0, 1}) {
    Dims axes =
        TF::detail::getBroadcastGradientAxes(shapes[side], shapes[1 - side]);
    if (failed(setConverted(e, side, getVector(axes))))
      return failure();
  }
  return success();
}

static LogicalResult evaluateConcatOffset(Operation *op, Evaluation &e) {
  Dims first = e.getInts(1), offset(first.size(), 0);
  FailureOr<int64_t> axis =
      normalizeAxis(e.getLoc(), e.getInt(0), first.size());
  if (failed(axis))
    return failure();
  first[*axis] = kDynamic;
  for (unsigned index = 0; index < op->getNumResults(); ++index) {
    Dims dims = e.getInts(index + 1);
    if (failed(mergeShapes(e.getLoc(), first, dims)) ||
        failed(setSizes(e, index, getVector(offset))))
      return failure();
    offset[*axis] = addDims(offset[*axis], dims[*axis]);
  }
  return success();
}

static LogicalResult evaluateInvertPermutation(Operation *, Evaluation &e) {
  Dims permutation = e.getInts(0), inverse(permutation.size(), -1);
  for (auto [index, axis] : llvm::enumerate(permutation)) {
    if (uint64_t(axis) >= inverse.size() || inverse[axis] != -1)
      return e.emitError("needs a permutation");
    inverse[axis] = index;
  }
  return setConverted(e, 0, getVector(inverse));
}

/// For each letter of `to`, its place in `from`.
static FailureOr<Dims> mapLetters(Evaluation &e, StringRef from, StringRef to) {
  if (!std::is_permutation(from.begin(), from.end(), to.begin(), to.end()))
    return e.emitError("needs two formats with the same letters");
  Dims places;
  for (char letter : to)
    places.push_back(from.find(letter));
  return places;
}

static LogicalResult evaluateDataFormatDimMap(Operation *op, Evaluation &e) {
  FailureOr<Dims> places =
      mapLetters(e, getStringAttr(op, "dst_format", "NCHW"),
                 getStringAttr(op, "src_format", "NHWC"));
  if (failed(places))
    return failure();
  MaybeTensor axes = Term::of(e, 0).apply(Binary::FloorMod, places->size());
  if (failed(axes))
    return failure();
  return setConverted(e, 0, gather(e.getLoc(), getVector(*places), *axes, 0));
}

static LogicalResult evaluateDataFormatVecPermute(Operation *op,
                                                  Evaluation &e) {
  Tensor x = e.getTensor(0);
  std::string formats[] = {getStringAttr(op, "src_format", "NHWC").str(),
                           getStringAttr(op, "dst_format", "NCHW").str()};
  if (failed(verifyMinRank(e.getLoc(), x.getShape(), 1, "the operand")))
    return failure();
  // A shorter vector has only the spatial dimensions.
  if (size_t(x.getDim(0)) + 2 == formats[0].size())
    for (std::string &format : formats)
      std::erase_if(format, [](char c) { return c == 'N' || c == 'C'; });
  FailureOr<Dims> places = mapLetters(e, formats[0], formats[1]);
  if (failed(places) ||
      failed(mergeShapes(e.getLoc(), {x.getDim(0)}, {int64_t(places->size())})))
    return failure();
  return e.setResult(gather(e.getLoc(), x, getVector(*places), 0));
}

static LogicalResult evaluateLinSpace(Operation *, Evaluation &e) {
  int64_t count = e.getInt(2);
  if (count < 1)
    return e.emitError("needs a positive count");
  Term start = Term::of(e, 0), stop = Term::of(e, 1);
  Term index{e.getLoc(), iota(e.getLoc(), DType::I64, count, 0)};
  int64_t last = std::max<int64_t>(count - 1, 1);
  Term values =
      start + index.convert(e.getResultDType()) * ((stop - start) / last);
  return e.setResult((index < last).select(values, stop));
}

template <int Value>
static LogicalResult fillLike(Operation *, Evaluation &e) {
  Tensor x = e.getTensor(0);
  return e.setResult(
      Tensor::splat(getScalar(Value, x.getDType()), x.getDims()));
}

void evaluation::addShapes(Registrar add) {
  add({"Shape", "ShapeN"}, evaluateShapes);
  add({"BroadcastArgs"}, evaluateBroadcastArgs);
  add({"BroadcastGradientArgs"}, evaluateBroadcastGradientArgs);
  add({"ConcatOffset"}, evaluateConcatOffset);
  add({"DataFormatDimMap"}, evaluateDataFormatDimMap);
  add({"DataFormatVecPermute"}, evaluateDataFormatVecPermute);
  add({"InvertPermutation"}, evaluateInvertPermutation);
  add({"LinSpace"}, evaluateLinSpace);
  add({"OnesLike"}, fillLike<1>);
  add({"ZerosLike"}, fillLike<0>);
  add({"Rank"}, [](Operation *, Evaluation &e) {
    return setSizes(e, 0, Tensor::scalar(e.getTensor(0).getRank()));
  });
  add({"Size"}, [](Operation *, Evaluation &e) {
    return setSizes(e, 0, Tensor::scalar(e.getTensor(0).getNumElements()));
  });
  add({"EnsureShape"}, [](Operation *op, Evaluation &e) {
    if (const Tensor *x = e.getOperand(0).getTensor())
      if (failed(mergeShapes(e.getLoc(), x->getShape(),
                             getShapeAttr(op, "shape"))))
        return failure();
    return forwardOperands(op, e);
  });
  add({"Empty"}, [](Operation *op, Evaluation &e) {
    return e.setResult(getZeros(e, getResultDType(op, e), e.getInts(0)));
  });
  add({"Fill"}, [](Operation *, Evaluation &e) {
    return e.setResult(broadcastTo(
        e.getLoc(), reshape(e.getLoc(), e.getTensor(1), {}), e.getInts(0)));
  });
  add({"Range"}, [](Operation *, Evaluation &e) {
    return e.setResult(
        range(e.getLoc(), e.getTensor(0), e.getTensor(1), e.getTensor(2)));
  });
}
