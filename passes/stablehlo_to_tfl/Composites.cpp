//===- Composites.cpp - Converting composites -----------------------------===//

#include "dialects/interfaces/PatternRemarks.h"
#include "dialects/stablehlo/transforms/Expansions.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "passes/stablehlo_to_tfl/Conversions.h"
#include "passes/stablehlo_to_tfl/Passes.h"
#include "utils/tensor/Elementwise.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_COMPOSITELOWERINGPASS
#include "passes/stablehlo_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

using hlo::CompositeOp;
using sluice::WindowDim;

static Attribute getOption(CompositeOp op, StringRef name) {
  DictionaryAttr options = op.getCompositeAttributesAttr();
  return options ? options.get(name) : Attribute();
}

/// The integers or flags of an option; none if it holds something else.
static Dims getInts(CompositeOp op, StringRef name) {
  Attribute option = getOption(op, name);
  std::optional<Tensor> tensor =
      option ? sluice::getTensor(option) : std::nullopt;
  return tensor ? tensor->getInts() : Dims();
}

static int64_t getInt(CompositeOp op, StringRef name, int64_t absent = 0) {
  Dims values = getInts(op, name);
  return values.size() == 1 ? values.front() : absent;
}

static bool isUnary(CompositeOp op) {
  return op.getNumOperands() == 1 && op.getNumResults() == 1;
}

static bool isOnImages(CompositeOp op) {
  return isUnary(op) && isFloat(op.getOperand(0)) &&
         getRank(op.getOperand(0)) == 4 && getRank(op.getResult(0)) == 4;
}

static Replacement convertActivation(CompositeOp op, Emitter &emit) {
  if (!isUnary(op) || op.getOperand(0).getType() != op.getType(0))
    return "expected an operand of the result's type";
  if (op.getName().contains("hardswish"))
    return emit.op<HardSwishOp>(op.getInputs());
  bool isApproximate =
      getOption(op, "approximate") == emit.builder.getStringAttr("tanh") ||
      getInt(op, "approximate");
  return emit.op<GeluOp>(op.getInputs(),
                         emit.flag("approximate", isApproximate));
}

/// How many elements of each position of `dim` count towards its average.
static Dims countElements(const WindowDim &dim, int64_t size, int64_t positions,
                          bool includesPadding) {
  // The padding that only ceil mode adds never counts.
  int64_t margin = includesPadding ? dim.padLow : 0;
  Dims counts;
  for (int64_t position = 0; position < positions; ++position) {
    int64_t start = position * dim.stride - dim.padLow;
    counts.push_back(std::min(start + dim.size, size + margin) -
                     std::max(start, -margin));
  }
  return counts;
}

static Replacement convertAveragePool(CompositeOp op, Emitter &emit) {
  if (!isOnImages(op))
    return "expected NCHW images of floats";
  Dims input = getDims(op.getOperand(0)), output = getDims(op.getResult(0));
  Dims sizes = getInts(op, "kernel_size"), strides = getInts(op, "stride");
  Dims paddings = getInts(op, "padding");
  if (strides.empty())
    strides = sizes;
  if (sizes.size() != 2 || strides.size() != 2 || paddings.size() != 2)
    return "expected a kernel size, stride and padding for two dimensions";
  WindowDim dims[4];
  Dims counts[2];
  for (int i : {0, 1}) {
    int64_t size = input[i + 2], positions = output[i + 2];
    if (std::min({size, positions, sizes[i], strides[i]}) < 1 ||
        paddings[i] < 0)
      return "a size is dynamic or not positive";
    WindowDim &dim = dims[i + 1];
    dim = {.size = sizes[i], .stride = strides[i], .padLow = paddings[i]};
    dim.padHigh = (positions - 1) * dim.stride + dim.size - dim.padLow - size;
    if (dim.padHigh < 0 && -dim.padHigh < dim.stride)
      dim.padHigh = 0;
    counts[i] =
        countElements(dim, size, positions, getInt(op, "count_include_pad", 1));
  }
  Value x = transpose(emit, op.getOperand(0), {0, 2, 3, 1});
  x = pool(emit, AveragePool2DOp::getOperationName(),
           pad(emit, x, dims, emit.number(0, x)), dims, "VALID");

  // The kernel has divided by the size of the whole window.
  SmallVector<double> factors;
  for (int64_t rows : counts[0])
    for (int64_t columns : counts[1])
      factors.push_back(double(sizes[0] * sizes[1]) /
                        getInt(op, "divisor_override", rows * columns));
  if (llvm::any_of(factors, [](double factor) { return factor != 1; }))
    x = emit.op<MulOp>(
        {x, emit.constant(*sluice::kernels::convert(
                std::nullopt,
                Tensor::get<double>({output[2], output[3], 1}, factors),
                sluice::getDType(x.getType()).value_or(sluice::DType::F32)))});
  return transpose(emit, x, {0, 3, 1, 2});
}

static Replacement convertResize(CompositeOp op, Emitter &emit) {
  if (!isOnImages(op))
    return "expected images of floats";
  Dims order = getInt(op, "is_nchw_op") ? Dims{0, 2, 3, 1} : Dims{0, 1, 2, 3};
  Dims output = pick(getDims(op.getResult(0)), order);
  if (output[1] < 1 || output[2] < 1)
    return "the new size is dynamic or empty";
  bool alignsCorners = getInt(op, "align_corners");
  Operation *resize = emit.create(
      op.getName().contains("bilinear")
          ? ResizeBilinearOp::getOperationName()
          : ResizeNearestNeighborOp::getOperationName(),
      Shape(output).toType(getElementTypeOrSelf(op.getOperand(0))),
      {transpose(emit, op.getOperand(0), order),
       emit.i32s({output[1], output[2]})},
      {emit.flag("align_corners", alignsCorners),
       emit.flag("half_pixel_centers",
                 getInt(op, "half_pixel_centers", !alignsCorners))});
  return transpose(emit, resize->getResult(0), getSortingOrder(order));
}

/// Dynamic sizes may come before the two operands.
static Replacement convertLookup(CompositeOp op, Emitter &emit) {
  OperandRange inputs = op.getInputs();
  if (inputs.size() < 2 || op.getNumResults() != 1 ||
      getRank(inputs.drop_back().back()) != 1 || getRank(inputs.back()) < 2)
    return "expected a vector of indices and a table";
  return emit.typed<EmbeddingLookupOp>(
      op.getType(0), {toI32(emit, inputs.drop_back().back()), inputs.back()});
}

static Replacement convertPacking(CompositeOp op, Emitter &emit) {
  NamedAttribute axis = emit.i32Attribute("axis", getInt(op, "axis"));
  bool isPack = op.getName() == PackOp::getOperationName();
  if ((isPack ? op.getNumResults() : op.getNumOperands()) != 1)
    return "expected one packed tensor";
  return emit.create(
      op.getName(), op.getResultTypes(), op.getInputs(),
      {axis, isPack ? emit.i32Attribute("values_count", op.getNumOperands())
                    : emit.i32Attribute("num", op.getNumResults())});
}

static Replacement convertRandom(CompositeOp op, Emitter &emit) {
  if (!isUnary(op))
    return "expected a shape";
  SmallVector<NamedAttribute> seeds;
  for (StringRef name : {"seed", "seed2"})
    seeds.push_back(
        emit.attribute(name, emit.builder.getI64IntegerAttr(getInt(op, name))));
  return emit.create(("tfl." + op.getName().split('.').second).str(),
                     op.getResultTypes(), op.getInputs(), seeds);
}

static Replacement convertKnownComposite(CompositeOp op, Emitter &emit) {
  auto *convert =
      llvm::StringSwitch<Replacement (*)(CompositeOp, Emitter &)>(op.getName())
          .Cases({"aten.gelu.default", "aten.hardswish.default", "tfl.gelu"},
                 convertActivation)
          .Case("aten.avg_pool2d.default", convertAveragePool)
          .Cases({"odml.upsample_bilinear2d", "tfl.resize_bilinear",
                  "tfl.resize_nearest_neighbor"},
                 convertResize)
          .Case("odml.embedding_lookup", convertLookup)
          .Cases({"tfl.pack", "tfl.unpack"}, convertPacking)
          .Cases({"odml.random_standard_normal", "odml.random_uniform"},
                 convertRandom)
          .Default(nullptr);
  if (!convert ||
      !llvm::all_of(op.getOperandTypes(), llvm::IsaPred<RankedTensorType>) ||
      !llvm::all_of(op.getResultTypes(), llvm::IsaPred<RankedTensorType>))
    return "is not a known composite on tensors";
  return convert(op, emit);
}

static void populateCompositePatterns(RewritePatternSet &patterns) {
  sluice::addPattern(
      patterns, "LowerKnownComposite",
      [](CompositeOp op, PatternRewriter &rewriter) {
        return applyConversion(op, rewriter, [&](Emitter &emit) {
          return convertKnownComposite(op, emit);
        });
      },
      /*benefit=*/2);
  stablehlo::populateCompositeCallPattern(patterns);
}

namespace {
struct CompositeLoweringPass
    : TFL::impl::CompositeLoweringPassBase<CompositeLoweringPass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    populateCompositePatterns(patterns);
    conversions = std::move(sluice::addRemarks(patterns));
    return success();
  }

  void runOnOperation() override {
    walkAndApplyPatterns(getOperation(), conversions);
  }

  FrozenRewritePatternSet conversions;
};
} // namespace
