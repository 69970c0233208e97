//===- Resize.cpp - Resizing images in TOSA -------------------------------===//

#include "dialects/tfl/ir/FixedPoint.h"
#include "passes/tfl_to_tosa/Rules.h"
#include "utils/tensor/Images.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

namespace {
/// One axis of a `tosa.resize`: output pixel i samples the input at
/// `(i * step + offset) / unit`.
struct Sampler {
  Sampler(int64_t unit, int64_t step, int64_t offset, int64_t from, int64_t to)
      : unit(unit), step(step), offset(offset),
        border(step * (to - 1) + offset - unit * (from - 1)) {}

  /// Whether TOSA's specification allows these values.
  bool isWithinLimits() const {
    constexpr int64_t maxUnit = 2048, maxReduction = 16;
    return unit <= maxUnit && step < maxReduction * unit &&
           border >= -maxReduction * unit && border < unit;
  }

  int64_t unit, step, offset;
  /// How far the last sample lies beyond the last pixel.
  int64_t border;
};
} // namespace

static Value createResize(Source &op, TosaBuilder &emit, Type element,
                          tosa::ResizeMode mode, const Sampler &rows,
                          const Sampler &columns) {
  return emit.typed<tosa::ResizeOp>(
      element,
      {op[0], emit.shape({rows.unit, rows.step, columns.unit, columns.step}),
       emit.shape({rows.offset, columns.offset}),
       emit.shape({rows.border, columns.border})},
      emit.builder.getNamedAttr(
          "mode", tosa::ResizeModeAttr::get(emit.builder.getContext(), mode)));
}

static Sampler getSampler(Source &op, int64_t from, int64_t to) {
  bool aligns = op.getFlag("align_corners") && from > 1 && to > 1;
  int64_t unit = to - aligns, step = from - aligns, offset = 0;
  int64_t divisor = std::gcd(unit, step);
  unit = 2 * unit / divisor;
  step = 2 * step / divisor;
  if (op.getFlag("half_pixel_centers"))
    offset = (step - unit) / 2;
  else if (isa<ResizeNearestNeighborOp>(*op) && !op.getFlag("align_corners"))
    offset = -unit / 2;
  return {unit, step, offset, from, to};
}

/// Resizes one axis by gathering what the kernel makes of the pixels' numbers.
static Value resizeByGather(Source &op, TosaBuilder &emit, Value input,
                            int64_t axis, int64_t to) {
  int64_t from = getDims(input)[axis];
  bool isLinear = isa<ResizeBilinearOp>(*op);
  auto *resize = isLinear ? kernels::resizeBilinear : kernels::resizeNearest;
  Tensor numbers = Tensor::get<float>(
      {1, from, 1, 1}, llvm::to_vector_of<float>(llvm::seq(from)));
  FailureOr<Tensor> positions =
      resize(std::nullopt, numbers, {to, 1},
             {op.getFlag("align_corners"), op.getFlag("half_pixel_centers")});
  if (failed(positions))
    return emit.refuse("its result is too large");
  SmallVector<int32_t> below, above;
  SmallVector<float> weights;
  for (float position : positions->getValues<float>()) {
    below.push_back(int32_t(position));
    above.push_back(std::min<int32_t>(below.back() + 1, from - 1));
    weights.push_back(position - std::floor(position));
  }
  Value low =
      emit.gather(input, emit.constant(Tensor::get<int32_t>(to, below)), axis);
  if (!isLinear)
    return low;
  Value high =
      emit.gather(input, emit.constant(Tensor::get<int32_t>(to, above)), axis);
  Dims dims(4, 1);
  dims[axis] = to;
  return emit.add(low,
                  emit.mul(emit.sub(high, low),
                           emit.constant(Tensor::get<float>(dims, weights))));
}

static Value lowerResize(Source &op, TosaBuilder &emit) {
  Dims size = op.getInts(1), dims = getDims(op[0]);
  if (size.size() != 2 || dims.size() != 4 ||
      std::min({size[0], size[1], dims[1], dims[2]}) <= 0)
    return emit.refuse("the size of its images is not known");
  bool isLinear = isa<ResizeBilinearOp>(*op);
  if (isLinear && !isFloat(op[0]))
    return emit.refuse("its integers are not quantized");
  if (dims[1] == 1 && dims[2] == 1)
    return emit.tile(op[0], {1, size[0], size[1], 1});
  Sampler rows = getSampler(op, dims[1], size[0]);
  Sampler columns = getSampler(op, dims[2], size[1]);
  // Where the nearest pixel can be a tie, only the kernel knows which it is.
  auto fits = [&](const Sampler &axis, int64_t from) {
    return from > 1 && axis.isWithinLimits() &&
           (isLinear || (!op.getFlag("align_corners") && axis.step == 2 &&
                         llvm::isPowerOf2_64(axis.unit)));
  };
  if (!fits(rows, dims[1]) || !fits(columns, dims[2])) {
    Value resized = resizeByGather(op, emit, op[0], 1, size[0]);
    return emit.isRefused() ? resized
                            : resizeByGather(op, emit, resized, 2, size[1]);
  }
  return createResize(op, emit, getElementTypeOrSelf(op[0]),
                      isLinear ? tosa::ResizeMode::BILINEAR
                               : tosa::ResizeMode::NEAREST_NEIGHBOR,
                      rows, columns);
}

void TFL::addResizeRules(Rules &rules) {
  rules.addOnCarriers<ResizeBilinearOp, ResizeNearestNeighborOp>(lowerResize);
}

//===----------------------------------------------------------------------===//
// Quantized images
//===----------------------------------------------------------------------===//

/// The weighted sums of neighbors along `axis`, in units of kUnit.
static Value interpolate(TosaBuilder &emit, Value input, int64_t axis,
                         const BilinearTaps &taps) {
  Dims dims(4, 1);
  int64_t size = dims[axis] = taps.weights.size();
  Value low = emit.gather(
      input, emit.constant(Tensor::get<int32_t>(size, taps.below)), axis);
  Value high = emit.gather(
      input, emit.constant(Tensor::get<int32_t>(size, taps.above)), axis);
  Value rise =
      emit.mul(emit.sub(high, low),
               emit.constant(Tensor::get<int32_t>(dims, taps.weights)));
  return emit.add(emit.mul(low, BilinearTaps::kUnit), rise);
}

/// The same along both axes as one op, or null if that is beyond TOSA's limits.
static Value interpolateAtOnce(Source &op, TosaBuilder &emit,
                               ArrayRef<BilinearTaps> axes) {
  // The limit of TOSA's level 8K.
  constexpr int64_t maxEnlargement = 256;
  Dims dims = getDims(op[0]);
  SmallVector<Sampler, 2> samplers;
  for (auto [taps, from] : llvm::zip(axes, llvm::drop_begin(dims))) {
    Sampler sampler(BilinearTaps::kUnit, taps.step, taps.offset, from,
                    taps.weights.size());
    // MLIR's lowering of integers extrapolates before the first pixel.
    if (sampler.offset < 0 || from == 1 || !sampler.isWithinLimits() ||
        sampler.step * maxEnlargement < sampler.unit)
      return {};
    samplers.push_back(sampler);
  }
  return createResize(op, emit, emit.builder.getI32Type(),
                      tosa::ResizeMode::BILINEAR, samplers[0], samplers[1]);
}

Value TFL::lowerQuantizedBilinear(Source &op, TosaBuilder &emit) {
  if (!BilinearTaps::applyTo(op.getOperation()))
    return {};
  auto resize = cast<ResizeBilinearOp>(*op);
  Dims size = op.getInts(1), dims = getDims(op[0]);
  if (size.size() != 2 || dims.size() != 4 ||
      std::min({size[0], size[1], dims[1], dims[2]}) <= 0)
    return {};
  if (dims[1] == 1 && dims[2] == 1)
    return emit.tile(op[0], {1, size[0], size[1], 1});
  constexpr int bits = BilinearTaps::kFractionBits;
  const BilinearTaps taps[] = {{resize, dims[1], size[0]},
                               {resize, dims[2], size[1]}};
  auto getRows = [&] {
    return interpolate(emit, emit.cast(op[0], emit.builder.getI32Type()), 1,
                       taps[0]);
  };
  auto dropFraction = [&](Value value) {
    return emit.shiftRight(value, bits, /*rounds=*/false);
  };
  // Less one if it is negative, a number rounds its ties away from zero.
  auto getBias = [&](Value value) {
    return emit.shiftRight(value, 31, /*rounds=*/false);
  };
  if (op.resultElement.isInteger(8)) {
    Value sums = interpolateAtOnce(op, emit, taps);
    sums = sums ? sums : interpolate(emit, getRows(), 2, taps[1]);
    return emit.cast(emit.shiftRight(emit.add(sums, getBias(sums)), 2 * bits,
                                     /*rounds=*/true),
                     op.resultElement);
  }
  // The sums have 36 bits, so the rows are split at their binary point.
  Value rows = getRows(),
        coarse = interpolate(emit, dropFraction(rows), 2, taps[1]);
  Value fine = interpolate(
      emit, emit.binary<tosa::BitwiseAndOp>(rows, BilinearTaps::kUnit - 1), 2,
      taps[1]);
  fine = emit.add(fine, getBias(emit.add(coarse, dropFraction(fine))));
  return emit.cast(emit.shiftRight(emit.add(coarse, dropFraction(fine)), bits,
                                   /*rounds=*/true),
                   op.resultElement);
}
