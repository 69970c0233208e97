//===- Windows.cpp - Converting reductions over windows -------------------===//

#include "passes/stablehlo_to_tfl/Conversions.h"
#include "utils/tensor/Pooling.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

using sluice::WindowDim;

/// Whether the window leaves its dimension as it is.
static bool isTrivial(const WindowDim &dim) {
  return dim.size == 1 && dim.stride == 1 && dim.padLow == 0 &&
         dim.padHigh == 0 && dim.inputDilation == 1;
}

/// The running sum that `dims` spell on `x`, or null.
static Value buildRunningSum(Emitter &emit, Value x, ArrayRef<WindowDim> dims) {
  const WindowDim *dim = llvm::find_if_not(dims, isTrivial);
  if (dim == dims.end() || !std::all_of(dim + 1, dims.end(), isTrivial))
    return {};
  int64_t axis = dim - dims.begin();
  if (dim->size != getDims(x)[axis] || dim->stride != 1 || dim->dilation != 1 ||
      dim->inputDilation != 1 || std::min(dim->padLow, dim->padHigh) != 0 ||
      dim->padLow + dim->padHigh != dim->size - 1)
    return {};
  return emit.op<CumsumOp>({x, emit.i32(axis)},
                           emit.flag("reverse", dim->padHigh != 0));
}

/// The sum or the maximum of each window as a pooling, or null. Padding is
/// `initial`, which changes no result.
static Value buildPooling(Emitter &emit, Value x, ArrayRef<WindowDim> window,
                          Value initial, bool isSum) {
  const auto *batch = llvm::find_if(window, isTrivial);
  auto features = llvm::find_if(llvm::reverse(window), isTrivial);
  if (window.size() != 4 || !isFloat(x) ||
      llvm::count_if(window, isTrivial) < 2 ||
      llvm::any_of(window, [](WindowDim dim) { return dim.dilation != 1; }))
    return {};
  sluice::Layout layout{
      batch - window.begin(), &*features - window.begin(), {}};
  layout.spatial = getOtherDims(4, {layout.batch, layout.feature});
  Dims order = getFeaturesLast(layout);
  auto dims =
      llvm::map_to_vector<4>(order, [&](int64_t i) { return window[i]; });
  x = transpose(emit, x, order);
  Shape image{1, getDims(x)[1], getDims(x)[2], 1};
  bool isSame = image.isStatic() && isSamePadding(x, dims);
  if (!isSame)
    x = pad(emit, x, dims, initial);
  x = pool(emit,
           isSum ? AveragePool2DOp::getOperationName()
                 : MaxPool2DOp::getOperationName(),
           x, dims, isSame ? "SAME" : "VALID");
  if (isSum) {
    // The kernel divides by the number of elements that are not padding.
    namespace kernels = sluice::kernels;
    Value counts = emit.number(dims[1].size * dims[2].size, x);
    if (isSame)
      counts =
          convert(emit,
                  emit.constant(*kernels::reduceWindow(
                      std::nullopt, kernels::Binary::Add,
                      Tensor::splat(Tensor::scalar(1.0F), image.getDims()),
                      Tensor::scalar(0.0F), {dims, sluice::Padding::Explicit})),
                  getElementTypeOrSelf(x));
    x = emit.op<MulOp>({x, counts});
  }
  return transpose(emit, x, getSortingOrder(order));
}

static Replacement convertReduceWindow(hlo::ReduceWindowOp op, Emitter &emit) {
  Operation *combiner = hlo::getCombiner(op.getBody());
  Value x = op.getInputs().front(), initial = op.getInitValues().front();
  if (const char *obstacle = findCombinerObstacle(combiner, x))
    return obstacle;
  Dims positions = getDims(op.getResult(0));
  if (llvm::is_contained(positions, 0))
    return "the result is empty";
  SmallVector<WindowDim, 4> dims = hlo::getWindow(std::nullopt, op)->dims;
  bool isNeutral = isIdentity(combiner, initial);
  bool isSum = isa<hlo::AddOp>(combiner) && !isBool(x);
  if (isNeutral && isSum)
    if (Value sums = buildRunningSum(emit, x, dims))
      return sums;
  if (isNeutral && (isSum || isa<hlo::MaxOp>(combiner)))
    if (Value pooled = buildPooling(emit, x, dims, initial, isSum))
      return pooled;

  // Any other window is reduced one dimension and one element at a time.
  constexpr int64_t maxSteps = 256;
  for (auto [dim, count] : llvm::zip(dims, positions))
    if (dim.size > maxSteps || (count == kDynamic && !isTrivial(dim)))
      return "the window is large, or moves along a dynamic dimension";
  x = pad(emit, x, dims, initial);
  for (auto [axis, dim] : llvm::enumerate(dims)) {
    if (isTrivial(dim))
      continue;
    Dims starts(dims.size(), 0), limits(dims.size(), kDynamic);
    Dims strides(dims.size(), 1);
    strides[axis] = dim.stride;
    Value reduced;
    for (int64_t step = 0; step < dim.size; ++step) {
      starts[axis] = step * dim.dilation;
      limits[axis] = starts[axis] + (positions[axis] - 1) * dim.stride + 1;
      Value part = slice(emit, x, starts, limits, strides);
      reduced = reduced ? combine(emit, combiner, reduced, part) : part;
    }
    x = reduced;
  }
  return isNeutral ? x : combine(emit, combiner, x, initial);
}

void from_hlo::populateWindowPatterns(RewritePatternSet &patterns) {
  addConversion(patterns, convertReduceWindow);
}
