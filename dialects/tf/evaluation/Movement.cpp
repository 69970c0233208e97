//===- Movement.cpp - Evaluators that rearrange data ----------------------===//

#include "utils/shape/Movement.h"
#include "dialects/tf/evaluation/Support.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

/// Concat takes its axis first, and ConcatV2 last.
template <bool IsAxisFirst>
static LogicalResult evaluateConcat(Operation *op, Evaluation &e) {
  OperandRange operands = op->getOperands();
  return e.setResult(concat(
      e.getLoc(),
      e.getTensors(IsAxisFirst ? operands.drop_front() : operands.drop_back()),
      e.getInt(IsAxisFirst ? 0 : operands.size() - 1)));
}

static LogicalResult evaluatePad(Operation *op, Evaluation &e) {
  Tensor x = e.getTensor(0);
  Tensor value = op->getNumOperands() > 2 ? e.getTensor(2)
                                          : Tensor::zeros(x.getDType(), {});
  return e.setResult(pad(e.getLoc(), x, e.getInts(1), value));
}

static LogicalResult evaluateRoll(Operation *, Evaluation &e) {
  MaybeTensor x = e.getTensor(0);
  Dims shifts = e.getInts(1), axes = e.getInts(2);
  if (shifts.size() != axes.size())
    return e.emitError("needs one shift for each axis");
  for (auto [shift, axis] : llvm::zip_equal(shifts, axes)) {
    if (failed(normalizeAxis(e.getLoc(), axis, x->getRank())))
      return failure();
    int64_t wrapped = llvm::mod(shift, std::max<int64_t>(x->getDim(axis), 1));
    auto parts = splitV(e.getLoc(), *x, {-1, wrapped}, axis);
    if (failed(parts) ||
        failed(x = concat(e.getLoc(), {(*parts)[1], (*parts)[0]}, axis)))
      return failure();
  }
  return e.setResult(x);
}

static FailureOr<StridedSlice> resolveSlice(Operation *op, Evaluation &e,
                                            const Tensor &x) {
  return resolveStridedSlice(e.getLoc(), x.getShape(), e.getInts(1),
                             e.getInts(2), e.getInts(3),
                             getStridedSliceMasks(op));
}

static LogicalResult updateStrided(Operation *op, Evaluation &e,
                                   const MaybeTensor &x) {
  if (failed(x))
    return failure();
  return e.setResult(updateStridedSlice(e.getLoc(), *x, e.getTensor(4),
                                        resolveSlice(op, e, *x)));
}

/// XLA moves a slice back into bounds.
static Dims clampBegin(Dims begin, const Tensor &x, ArrayRef<int64_t> sizes) {
  for (auto [start, dim, size] : llvm::zip(begin, x.getDims(), sizes))
    start = std::max<int64_t>(std::min(start, dim - size), 0);
  return begin;
}

template <auto Kernel>
static LogicalResult shuffleDepth(Operation *op, Evaluation &e) {
  return e.setResult(Kernel(e.getLoc(), e.getTensor(0),
                            getIntAttr(op, "block_size"), isChannelsFirst(op)));
}

/// The block is an operand, or else a square that an attribute gives.
template <auto Kernel>
static LogicalResult shuffleBatch(Operation *op, Evaluation &e) {
  bool isSquare = op->getNumOperands() == 2;
  return e.setResult(
      Kernel(e.getLoc(), e.getTensor(0),
             isSquare ? Dims(2, getIntAttr(op, "block_size")) : e.getInts(1),
             e.getInts(isSquare ? 1 : 2)));
}

static void addSlices(Registrar add) {
  add({"Slice"}, [](Operation *, Evaluation &e) {
    return e.setResult(
        slice(e.getLoc(), e.getTensor(0), e.getInts(1), e.getInts(2)));
  });
  add({"StridedSlice"}, [](Operation *op, Evaluation &e) {
    Tensor x = e.getTensor(0);
    return e.setResult(stridedSlice(e.getLoc(), x, resolveSlice(op, e, x)));
  });
  add({"StridedSliceGrad"}, [](Operation *op, Evaluation &e) {
    return updateStrided(op, e,
                         getZeros(e, e.getTensor(4).getDType(), e.getInts(0)));
  });
  add({"TensorStridedSliceUpdate"}, [](Operation *op, Evaluation &e) {
    return updateStrided(op, e, e.getTensor(0));
  });
  add({"XlaDynamicSlice"}, [](Operation *, Evaluation &e) {
    Tensor x = e.getTensor(0);
    Dims sizes = e.getInts(2);
    return e.setResult(
        slice(e.getLoc(), x, clampBegin(e.getInts(1), x, sizes), sizes));
  });
  add({"XlaDynamicUpdateSlice"}, [](Operation *, Evaluation &e) {
    Tensor x = e.getTensor(0), update = e.getTensor(1);
    return e.setResult(updateSlice(
        e.getLoc(), x, update, clampBegin(e.getInts(2), x, update.getDims())));
  });
  add({"Split"}, [](Operation *op, Evaluation &e) {
    return e.setResults(
        split(e.getLoc(), e.getTensor(1), e.getInt(0), op->getNumResults()));
  });
  add({"SplitV"}, [](Operation *, Evaluation &e) {
    return e.setResults(
        splitV(e.getLoc(), e.getTensor(0), e.getInts(1), e.getInt(2)));
  });
  add({"Unpack"}, [](Operation *op, Evaluation &e) {
    Tensor x = e.getTensor(0);
    int64_t axis = getIntAttr(op, "axis");
    if (failed(inferUnpackShape(e.getLoc(), x.getShape(), axis,
                                op->getNumResults())))
      return failure();
    return e.setResults(unpack(e.getLoc(), x, axis));
  });
}

static void addPads(Registrar add) {
  add({"Pad", "PadV2"}, evaluatePad);
  add({"MirrorPad"}, [](Operation *op, Evaluation &e) {
    return e.setResult(mirrorPad(e.getLoc(), e.getTensor(0), e.getInts(1),
                                 getStringAttr(op, "mode") == "SYMMETRIC"));
  });
  add({"XlaPad"}, [](Operation *, Evaluation &e) {
    return e.setResult(generalPad(e.getLoc(), e.getTensor(0), e.getInts(2),
                                  e.getInts(3), e.getInts(4), e.getTensor(1)));
  });
}

void evaluation::addMovement(Registrar add) {
  addPads(add);
  addSlices(add);
  add({"Identity", "IdentityN", "PlaceholderWithDefault", "PreventGradient",
       "RefIdentity", "SetStaticDimensionBounds", "Snapshot", "StopGradient",
       "GuaranteeConst", "DebugGradientIdentity", "XlaClusterOutput",
       "XlaSharding"},
      forwardOperands);
  add({"BatchToSpace", "BatchToSpaceND"}, shuffleBatch<batchToSpace>);
  add({"SpaceToBatch", "SpaceToBatchND"}, shuffleBatch<spaceToBatch>);
  add({"DepthToSpace"}, shuffleDepth<depthToSpace>);
  add({"SpaceToDepth"}, shuffleDepth<spaceToDepth>);
  add({"Concat"}, evaluateConcat</*IsAxisFirst=*/true>);
  add({"ConcatV2"}, evaluateConcat</*IsAxisFirst=*/false>);
  add({"Roll"}, evaluateRoll);
  add({"BroadcastTo"}, [](Operation *, Evaluation &e) {
    return e.setResult(broadcastTo(e.getLoc(), e.getTensor(0), e.getInts(1)));
  });
  add({"ConjugateTranspose"}, [](Operation *, Evaluation &e) {
    MaybeTensor x = e.getTensor(0);
    if (isComplex(x->getDType()))
      x = apply(e.getLoc(), Unary::Conj, x);
    return e.setResult(transpose(e.getLoc(), x, e.getInts(1)));
  });
  add({"ExpandDims"}, [](Operation *, Evaluation &e) {
    Tensor x = e.getTensor(0);
    return e.setResult(
        withShape(e.getLoc(), x,
                  inferExpandDimsShape(e.getLoc(), x.getShape(), e.getInt(1))));
  });
  add({"Pack"}, [](Operation *op, Evaluation &e) {
    return e.setResult(pack(e.getLoc(), e.getTensors(op->getOperands()),
                            getIntAttr(op, "axis")));
  });
  add({"Reshape"}, [](Operation *, Evaluation &e) {
    return e.setResult(reshape(e.getLoc(), e.getTensor(0), e.getInts(1)));
  });
  add({"ReverseSequence"}, [](Operation *op, Evaluation &e) {
    return e.setResult(reverseSequence(e.getLoc(), e.getTensor(0), e.getInts(1),
                                       getIntAttr(op, "seq_dim"),
                                       getIntAttr(op, "batch_dim")));
  });
  add({"Reverse"}, [](Operation *, Evaluation &e) {
    Dims axes;
    for (auto [axis, isReversed] : llvm::enumerate(e.getInts(1)))
      if (isReversed)
        axes.push_back(axis);
    return e.setResult(reverse(e.getLoc(), e.getTensor(0), axes));
  });
  add({"ReverseV2"}, [](Operation *, Evaluation &e) {
    return e.setResult(reverse(e.getLoc(), e.getTensor(0), e.getInts(1)));
  });
  add({"Squeeze"}, [](Operation *op, Evaluation &e) {
    Tensor x = e.getTensor(0);
    return e.setResult(
        withShape(e.getLoc(), x,
                  inferSqueezeShape(e.getLoc(), x.getShape(),
                                    getIntsAttr(op, "squeeze_dims"))));
  });
  add({"Tile"}, [](Operation *, Evaluation &e) {
    return e.setResult(tile(e.getLoc(), e.getTensor(0), e.getInts(1)));
  });
  add({"Transpose"}, [](Operation *, Evaluation &e) {
    return e.setResult(transpose(e.getLoc(), e.getTensor(0), e.getInts(1)));
  });
}
