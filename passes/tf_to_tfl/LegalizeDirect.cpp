//===- LegalizeDirect.cpp - tf ops with one tfl counterpart ---------------===//

#include "passes/tf_to_tfl/Rewrites.h"

#include "dialects/interfaces/Validity.h"
#include "dialects/tfl/ir/Broadcasts.h"

using namespace mlir;
using namespace mlir::TFL;

namespace {
/// A tfl op with the operands of the tf ops `from`, and their attributes as far
/// as it has them too.
struct Counterpart {
  StringLiteral from, to;
  /// The operands, by digit, that must be narrowed to 32 bits.
  StringLiteral narrowed = "";
};

constexpr Counterpart kCounterparts[] = {
    {"Abs", "abs"},
    {"Add AddV2", "add"},
    {"AddN", "add_n"},
    {"All", "reduce_all", "1"},
    {"Any", "reduce_any", "1"},
    {"ArgMax", "arg_max"},
    {"ArgMin", "arg_min"},
    {"Atan2", "atan2"},
    {"BatchToSpaceND", "batch_to_space_nd", "12"},
    {"Bitcast", "bitcast"},
    {"BitwiseXor", "bitwise_xor"},
    {"BroadcastArgs", "broadcast_args"},
    {"BroadcastTo", "broadcast_to"},
    {"Bucketize", "bucketize"},
    {"Cast", "cast"},
    {"Ceil", "ceil"},
    {"ComplexAbs", "complex_abs"},
    {"Cos", "cos"},
    {"Cumsum", "cumsum", "1"},
    {"DepthToSpace", "depth_to_space"},
    {"Div RealDiv", "div"},
    {"Elu", "elu"},
    {"Equal", "equal"},
    {"Exp", "exp"},
    {"ExpandDims", "expand_dims"},
    {"Fill", "fill"},
    {"Floor", "floor"},
    {"FloorDiv", "floor_div"},
    {"FloorMod", "floor_mod"},
    {"Gather", "gather"},
    {"GatherNd", "gather_nd"},
    {"Greater", "greater"},
    {"GreaterEqual", "greater_equal"},
    {"Imag", "imag"},
    {"LRN", "local_response_normalization"},
    {"LeakyRelu", "leaky_relu"},
    {"Less", "less"},
    {"LessEqual", "less_equal"},
    {"Log", "log"},
    {"LogSoftmax", "log_softmax"},
    {"LogicalAnd", "logical_and"},
    {"LogicalNot", "logical_not"},
    {"LogicalOr", "logical_or"},
    {"MatrixDiag", "matrix_diag"},
    {"MatrixSetDiag", "matrix_set_diag"},
    {"Max", "reduce_max", "1"},
    {"Maximum", "maximum"},
    {"Mean", "mean", "1"},
    {"Min", "reduce_min", "1"},
    {"Minimum", "minimum"},
    {"MirrorPad", "mirror_pad"},
    {"Mul", "mul"},
    {"Multinomial", "multinomial"},
    {"Neg", "neg"},
    {"NotEqual", "not_equal"},
    {"OneHot", "one_hot"},
    {"Pack", "pack"},
    {"Pad", "pad"},
    {"PadV2", "padv2"},
    {"Pow", "pow"},
    {"Prod", "reduce_prod", "1"},
    {"RFFT2D", "rfft2d"},
    {"RandomStandardNormal", "random_standard_normal", "0"},
    {"RandomUniform", "random_uniform", "0"},
    {"Range", "range"},
    {"Rank", "rank"},
    {"Real", "real"},
    {"Relu", "relu"},
    {"Relu6", "relu6"},
    {"Reshape", "reshape", "1"},
    {"ResizeBilinear", "resize_bilinear"},
    {"ResizeNearestNeighbor", "resize_nearest_neighbor"},
    {"ReverseSequence", "reverse_sequence"},
    {"ReverseV2", "reverse_v2", "1"},
    {"RightShift", "right_shift"},
    {"Rint Round", "round"},
    {"Rsqrt", "rsqrt"},
    {"ScatterNd", "scatter_nd", "02"},
    {"SegmentSum", "segment_sum", "1"},
    {"Select", "select"},
    {"Shape", "shape"},
    {"Sigmoid", "logistic"},
    {"Sign", "sign"},
    {"Sin", "sin"},
    {"Slice", "slice"},
    {"Softmax", "softmax"},
    {"SpaceToBatchND", "space_to_batch_nd", "12"},
    {"SpaceToDepth", "space_to_depth"},
    {"SparseToDense", "sparse_to_dense"},
    {"Split", "split"},
    {"SplitV", "split_v", "1"},
    {"Sqrt", "sqrt"},
    {"Square", "square"},
    {"SquaredDifference", "squared_difference"},
    {"Squeeze", "squeeze"},
    {"StridedSlice", "strided_slice", "123"},
    {"Sub", "sub"},
    {"Sum", "sum", "1"},
    {"Tanh", "tanh"},
    {"Tile", "tile"},
    {"TopKV2", "topk_v2", "1"},
    {"Transpose", "transpose", "1"},
    {"Unique", "unique"},
    {"Unpack", "unpack"},
    {"UnsortedSegmentMax", "unsorted_segment_max", "12"},
    {"UnsortedSegmentMin", "unsorted_segment_min", "12"},
    {"UnsortedSegmentProd", "unsorted_segment_prod", "12"},
    {"UnsortedSegmentSum", "unsorted_segment_sum", "12"},
    {"Where", "where"},
    {"XlaDynamicUpdateSlice", "dynamic_update_slice"},
    {"ZerosLike", "zeros_like"},
};
} // namespace

/// The value that the counterpart of `op` has for its attribute `name`; null if
/// it has none.
static Attribute convertAttribute(Operation *op, StringRef name,
                                  Builder &builder) {
  if (name == "values_count")
    return builder.getI32IntegerAttr(op->getNumOperands());
  if (name == "num" || name == "num_splits")
    return builder.getI32IntegerAttr(op->getNumResults());
  if (name == "offset")
    return builder.getBoolAttr(false);
  if (name == "mode")
    return builder.getAttr<MirrorPaddingTypeAttr>(
        getTFString(op, name) == "REFLECT" ? MirrorPaddingType::REFLECT
                                           : MirrorPaddingType::SYMMETRIC);
  if (isa<TF::SoftmaxOp>(op) && name == "beta")
    return builder.getF32FloatAttr(1);
  // This op has neither an axis nor batch dimensions.
  if (isa<TF::GatherOp>(op))
    return builder.getI32IntegerAttr(0);
  Attribute value = getTFAttr(op, name == "radius" ? "depth_radius" : name);
  auto integer = dyn_cast_if_present<IntegerAttr>(value);
  if (integer && !isa<BoolAttr>(value) && !name.starts_with("seed"))
    return builder.getI32IntegerAttr(integer.getInt());
  return value;
}

/// How many more spatial axes the input of `op`, a space-to-batch or its
/// inverse, has than its block. 0 if that is unknown.
static int64_t countAxesBeyondBlock(Operation *op) {
  Shape input = Shape::of(op->getOperand(0));
  int64_t blockRank = Shape::of(op->getOperand(1)).getNumElements();
  return input.hasRank() && blockRank != kDynamic
             ? input.getRank() - 2 - blockRank
             : 0;
}

/// The kernels need a block size and a pair of amounts for each spatial axis.
static void extendBlock(Emitter &emit, int64_t count, Value &block,
                        Value &amounts) {
  auto append = [&](Value list, ArrayRef<int64_t> dims, double filler) {
    Value more = createSplat(emit.builder, emit.loc, emit.builder.getI32Type(),
                             dims, filler);
    return emit.op<ConcatenationOp>({list, more}, emit.i32Attribute("axis", 0));
  };
  block = append(block, count, /*filler=*/1);
  amounts = append(amounts, {count, 2}, /*filler=*/0);
}

/// What the kernel needs beyond types and ranks; null if `op` has it.
static const char *findRefusal(Operation *op) {
  if (isa<TF::CastOp>(op) && getTFFlag(op, "Truncate") &&
      isFloat(op->getOperand(0)) && isFloat(op->getResult(0)))
    return "the kernel rounds";
  if (isa<TF::DepthToSpaceOp, TF::SpaceToDepthOp>(op) &&
      getTFString(op, "data_format") != "NHWC")
    return "the channels are not last";
  if (isa<TF::EqualOp, TF::NotEqualOp>(op) &&
      !getTFFlag(op, "incompatible_shape_error")) {
    FailureOr<Shape> common =
        sluice::broadcastShapes(std::nullopt, Shape::of(op->getOperand(0)),
                                Shape::of(op->getOperand(1)));
    if (failed(common) || !areCompatible(*common, Shape::of(op->getResult(0))))
      return "the shapes do not broadcast";
  }
  if (isa<TF::BatchToSpaceNDOp, TF::SpaceToBatchNDOp>(op)) {
    int64_t count = countAxesBeyondBlock(op);
    if (count < 0 || (count > 0 && !sluice::hasConsistentShapes(op)))
      return "the block does not fit the spatial axes";
  }
  if (isa<TF::SparseToDenseOp>(op)) {
    Shape indices = Shape::of(op->getOperand(0));
    if (indices.getRank() == 2 && indices[1] > 4)
      return "the result has more than four dimensions";
  }
  return nullptr;
}

/// A bound of a slice may lie far outside the tensor, and must not wrap around.
static Value clampToI32(Emitter &emit, Value bound) {
  if (!getElementTypeOrSelf(bound).isInteger(64) || getConstant(bound))
    return bound;
  bound = emit.op<MinimumOp>({bound, emit.number(INT32_MAX, bound)});
  return emit.op<MaximumOp>({bound, emit.number(-INT32_MAX, bound)});
}

/// The older op has more kernels, but does not broadcast.
static Replacement convertSelect(Operation *op, Emitter &emit) {
  auto select = cast<SelectV2Op>(emit.create(
      SelectV2Op::getOperationName(), getResultType(op), op->getOperands()));
  auto isPlain = [&] {
    Shape shape = Shape::of(select.getCondition());
    return shape.isStatic() && shape == Shape::of(select.getX()) &&
           shape == Shape::of(select.getY());
  };
  if (!isPlain())
    broadcastOperandsForKernel(emit.builder, select);
  if (!isPlain())
    return select.getResult();
  Value plain = emit.typed<SelectOp>(select.getType(), select.getOperands());
  select.erase();
  return plain;
}

static Replacement convertDirectly(const Counterpart &counterpart,
                                   OperationName target, Operation *op,
                                   Emitter &emit) {
  if (const char *refusal = findRefusal(op))
    return refusal;
  SmallVector<Value> operands(op->getOperands());
  for (char digit : counterpart.narrowed) {
    Value &operand = operands[digit - '0'];
    if (isa<TF::StridedSliceOp>(op))
      operand = clampToI32(emit, operand);
    operand = createI32Indices(emit.builder, emit.loc, operand);
  }
  if (isa<TF::BatchToSpaceNDOp, TF::SpaceToBatchNDOp>(op))
    if (int64_t count = countAxesBeyondBlock(op))
      extendBlock(emit, count, operands[1], operands[2]);
  SmallVector<NamedAttribute> attributes;
  for (StringAttr name : target.getAttributeNames())
    if (Attribute value = convertAttribute(op, name, emit.builder))
      attributes.emplace_back(name, value);
  return emit.create(target.getStringRef(), op->getResultTypes(), operands,
                     attributes);
}

void TFL::addDirectLegalizations(Legalizations &legalizations) {
  for (const Counterpart &counterpart : kCounterparts)
    legalizations.add(
        counterpart.from,
        [&](Operation *op, Emitter &emit) {
          OperationName target(("tfl." + counterpart.to).str(),
                               op->getContext());
          return convertDirectly(counterpart, target, op, emit);
        },
        counterpart.to);
  legalizations.add("SelectV2", convertSelect, "select_v2");
}
