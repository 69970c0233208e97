//===- Rewrites.cpp - Forms that delegates have ---------------------------===//

#include "dialects/tfl/ir/Emitter.h"
#include "dialects/tfl/targets/Passes.h"
#include "dialects/tfl/targets/Target.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_TRANSFORMFORGPUPASS
#define GEN_PASS_DEF_TRANSFORMFORNNAPIPASS
#include "dialects/tfl/targets/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// A `tfl.pseudo_const`, as the constants of a model that was read are.
static Value createInts(Emitter &emit, ArrayRef<int64_t> values) {
  auto narrow = llvm::map_to_vector(values, [](int64_t value) {
    return int32_t(isKnown(value) ? value : -1);
  });
  return ConstOp::create(emit.builder, emit.loc,
                         emit.builder.getI32TensorAttr(narrow));
}

static Type withDims(Value like, ArrayRef<int64_t> dims) {
  return RankedTensorType::get(dims, getElementTypeOrSelf(like));
}

static Value reshape(Emitter &emit, Value input, ArrayRef<int64_t> dims) {
  return emit.typed<ReshapeOp>(withDims(input, dims),
                               {input, createInts(emit, dims)});
}

static Dims padTo4D(ArrayRef<int64_t> values, int64_t filler = 1) {
  Dims padded(4 - values.size(), filler);
  llvm::append_range(padded, values);
  return padded;
}

static ArrayRef<int64_t> getDims(Value value) {
  return cast<ShapedType>(value.getType()).getShape();
}

/// Whether all shapes are static, and no type has a scale for each channel.
static bool isPlain(Operation *op) {
  auto isPlainType = [](Type type) {
    return Shape::of(type).isStatic() &&
           !isa<quant::UniformQuantizedPerAxisType>(getElementTypeOrSelf(type));
  };
  return llvm::all_of(op->getOperandTypes(), isPlainType) &&
         llvm::all_of(op->getResultTypes(), isPlainType);
}

static Value concatenate(Emitter &emit, Type type, ValueRange parts,
                         int64_t axis, StringRef activation) {
  return ConcatenationOp::create(emit.builder, emit.loc, type, parts, axis,
                                 activation);
}

static Replacement packAsConcatenation(PackOp op, Emitter &emit) {
  if (!isPlain(op))
    return "a shape is unknown";
  Dims dims(getDims(op->getOperand(0)));
  int64_t axis =
      llvm::mod(int64_t(int32_t(op.getAxis())), std::ssize(dims) + 1);
  if (axis == std::ssize(dims))
    return "the new axis is the last";
  dims[axis] *= op->getNumOperands();
  return reshape(
      emit,
      concatenate(emit, withDims(op, dims), op->getOperands(), axis, "NONE"),
      getDims(op));
}

static Replacement concatenateIn4D(ConcatenationOp op, Emitter &emit) {
  int64_t rank = Shape::of(op.getType()).getRank();
  if (!isPlain(op) || rank < 1 || rank >= 4)
    return "its shapes are unknown or of rank 4";
  auto parts = llvm::map_to_vector(op->getOperands(), [&](Value part) {
    return reshape(emit, part, padTo4D(getDims(part)));
  });
  return reshape(
      emit,
      concatenate(emit, withDims(op, padTo4D(getDims(op))), parts,
                  llvm::mod(int64_t(int32_t(op.getAxis())), rank) + 4 - rank,
                  op.getFusedActivationFunction()),
      getDims(op));
}

static Value slice(Emitter &emit, Value input, ArrayRef<int64_t> begins,
                   ArrayRef<int64_t> sizes) {
  return emit.typed<SliceOp>(
      withDims(input, sizes),
      {input, createInts(emit, begins), createInts(emit, sizes)});
}

static Replacement sliceIn4D(SliceOp op, Emitter &emit) {
  std::optional<Dims> begins = getConstantInts(op.getBegin());
  if (!isPlain(op) || !begins || begins->size() >= 4 ||
      getDims(op).size() != begins->size())
    return "its bounds are unknown or of rank 4";
  Value input = reshape(emit, op.getInput(), padTo4D(getDims(op.getInput())));
  return reshape(emit,
                 slice(emit, input, padTo4D(*begins, 0), padTo4D(getDims(op))),
                 getDims(op));
}

static Replacement splitAsSlices(Operation *op, Emitter &emit) {
  bool isEven = isa<SplitOp>(op);
  Value input = op->getOperand(isEven ? 1 : 0);
  std::optional<int64_t> axis = getConstantInt(op->getOperand(isEven ? 0 : 2));
  if (!isPlain(op) || !axis || getDims(input).empty())
    return "a shape or the axis is unknown";
  Dims begins(getDims(input).size(), 0);
  int64_t index = llvm::mod(*axis, std::ssize(begins));
  SmallVector<Value> parts;
  for (Value result : op->getResults()) {
    parts.push_back(slice(emit, input, begins, getDims(result)));
    begins[index] += getDims(result)[index];
  }
  return parts;
}

static Replacement expandSquaredDifference(SquaredDifferenceOp op,
                                           Emitter &emit) {
  if (!isFloat(op))
    return "it is not of floats";
  Value difference = emit.op<SubOp>(op->getOperands());
  return emit.typed<MulOp>(op.getType(), {difference, difference});
}

static Replacement subtractAsAdd(SubOp op, Emitter &emit) {
  if (!isFloat(op) || op.getLhs().getType() == op.getRhs().getType())
    return "it does not broadcast floats";
  Value negated = emit.op<MulOp>({op.getRhs(), emit.number(-1, op)});
  return emit.typed<AddOp>(
      op.getType(), {op.getLhs(), negated},
      emit.attribute(kActivationAttr, op.getFusedActivationFunctionAttr()));
}

static Replacement addMissingBias(Conv2DOp op, Emitter &emit) {
  int64_t channels = Shape::of(op.getFilter()).getDim(0);
  if (!isAbsent(op.getBias()) || !isFloat(op) || !isKnown(channels))
    return "it has a bias, or none can be made";
  auto zeros =
      cast<ElementsAttr>(emit.builder.getZeroAttr(withDims(op, channels)));
  return emit.copy(op,
                   {op.getInput(), op.getFilter(),
                    ConstOp::create(emit.builder, emit.loc, zeros)},
                   op.getType());
}

static Replacement denseAsConvolution(FullyConnectedOp op, Emitter &emit) {
  if (!isPlain(op) || op->getNumResults() != 1 || !isFloat(op.getFilter()) ||
      op.getWeightsFormat() != "DEFAULT" ||
      Shape::of(op.getFilter()).getRank() != 2 ||
      !Shape::of(op.getFilter()).getNumElements())
    return "it is no plain product of floats";
  Value result = op->getResult(0);
  int64_t units = getDims(op.getFilter())[0],
          depth = getDims(op.getFilter())[1];
  int64_t rows = Shape::of(op.getInput()).getNumElements() / depth;
  Value input = reshape(emit, op.getInput(), {1, 1, rows, depth});
  Value filter = reshape(emit, op.getFilter(), {units, 1, 1, depth});
  Value product = Conv2DOp::create(
      emit.builder, emit.loc, withDims(result, {1, 1, rows, units}),
      {input, filter, op.getBias()},
      {emit.i32Attribute("dilation_h_factor", 1),
       emit.i32Attribute("dilation_w_factor", 1),
       emit.i32Attribute("stride_h", 1), emit.i32Attribute("stride_w", 1),
       emit.stringAttribute("padding", "VALID"),
       emit.attribute(kActivationAttr, op.getFusedActivationFunctionAttr())});
  return reshape(emit, product, getDims(result));
}

static Replacement meanAsPool(MeanOp op, Emitter &emit) {
  Value input = op->getOperand(0);
  Shape shape = Shape::of(input), result = Shape::of(op.getType());
  if (shape.getRank() != 4 ||
      getConstantInts(op->getOperand(1)) != Dims{1, 2} ||
      !isKnown(multiplyDims(shape.getDims().drop_front())) ||
      !canReshapeTo(result) || !(isFloat(input) || isQuantized(input)))
    return "it is not over the known height and width of images";
  Value mean = emit.typed<AveragePool2DOp>(
      withDims(input, {shape[0], 1, 1, shape[3]}), input,
      {emit.i32Attribute("filter_height", shape[1]),
       emit.i32Attribute("filter_width", shape[2]),
       emit.i32Attribute("stride_h", 1), emit.i32Attribute("stride_w", 1),
       emit.stringAttribute("padding", "VALID")});
  if (Shape::of(mean) != result)
    mean = reshape(emit, mean, result.getDims());
  // Pooling keeps the scale.
  if (mean.getType() != op.getType())
    mean = QuantizeOp::create(emit.builder, emit.loc, op.getType(), mean,
                              op.getType());
  return mean;
}

static void populateSharedRewrites(RewritePatternSet &patterns) {
  addRewrite(patterns, "PackAsConcatenation", packAsConcatenation);
  addRewrite<SplitOp, SplitVOp>(patterns, "SplitAsSlices", splitAsSlices);
  addRewrite(patterns, "ExpandSquaredDifference", expandSquaredDifference);
}

void TFL::populateGpuRewrites(RewritePatternSet &patterns) {
  populateSharedRewrites(patterns);
  addRewrite(patterns, "ConcatenateIn4D", concatenateIn4D);
  addRewrite(patterns, "SliceIn4D", sliceIn4D);
  addRewrite(patterns, "SubtractAsAdd", subtractAsAdd);
  addRewrite(patterns, "AddMissingBias", addMissingBias);
  addRewrite(patterns, "DenseAsConvolution", denseAsConvolution);
}

void TFL::populateNnapiRewrites(RewritePatternSet &patterns) {
  populateSharedRewrites(patterns);
  addRewrite(patterns, "MeanAsPool", meanAsPool);
}

namespace {
struct TransformForGpuPass
    : TFL::impl::TransformForGpuPassBase<TransformForGpuPass> {
  void runOnOperation() override {
    if (failed(getTargets().at("GPU")->rewrite(getOperation())))
      signalPassFailure();
  }
};

struct TransformForNnapiPass
    : TFL::impl::TransformForNnapiPassBase<TransformForNnapiPass> {
  void runOnOperation() override {
    if (failed(getTargets().at("NNAPI")->rewrite(getOperation())))
      signalPassFailure();
  }
};
} // namespace
