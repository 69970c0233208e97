//===- Calibrators.cpp - Algorithms that choose a range -------------------===//

#include "passes/quantize/Calibrators.h"
#include "utils/tensor/Levels.h"

#include <numeric>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

namespace {
class MinMax : public Calibrator {
public:
  void observe(ArrayRef<float>, Range extremes) override {
    whole = {std::min(whole.min, extremes.min),
             std::max(whole.max, extremes.max)};
  }
  Range choose(unsigned) const override { return whole; }

  Range whole;
};

class AverageMinMax : public Calibrator {
public:
  void observe(ArrayRef<float>, Range extremes) override {
    sums = {sums.min + extremes.min, sums.max + extremes.max};
    ++count;
  }
  Range choose(unsigned) const override {
    return {sums.min / count, sums.max / count};
  }

private:
  Range sums;
  int64_t count = 0;
};

/// What lies beyond one end of the values that were seen. Among as many new
/// samples, one is expected to go further, by an exponential amount.
class Tail {
public:
  /// `extreme` is how far one sample reaches.
  void observe(double extreme) {
    furthest.insert(llvm::upper_bound(furthest, extreme, std::greater()),
                    extreme);
    furthest.truncate(std::min<size_t>(furthest.size(), kKept));
  }

  /// The mean of that amount. It is 0 where the values saturate.
  double getScale() const {
    if (furthest.size() < kKept)
      return 0;
    double sum = 0;
    for (double extreme : furthest)
      sum += extreme - furthest.back();
    return sum / (kKept - 1);
  }

  /// The squared error of clipping that sample at `limit`.
  double getClippingError(double limit) const {
    double scale = getScale(), room = std::max(limit - furthest.front(), 0.0);
    return scale ? 2 * scale * scale * std::exp(-room / scale) : 0;
  }

private:
  static constexpr size_t kKept = 8;
  SmallVector<double, kKept + 1> furthest;
};

/// Counts values in a fixed number of bins around zero, which widen as needed.
/// Zeros are not counted, since every range has them exactly.
class Histogram : public MinMax {
public:
  using Chooser = Range (*)(const Histogram &, unsigned bits);
  static constexpr int64_t kBins = 4096;

  explicit Histogram(Chooser chooser) : chooser(chooser) {}

  void observe(ArrayRef<float> values, Range extremes) override;
  Range choose(unsigned bits) const override {
    return bound ? chooser(*this, bits) : whole;
  }

  double getWidth() const { return 2 * bound / kBins; }
  double getCenter(int64_t bin) const {
    return (bin + 0.5) * getWidth() - bound;
  }
  /// Of `candidates`, the one with the least squared error.
  Range getBest(ArrayRef<Range> candidates, unsigned bits) const;

  std::vector<uint64_t> bins = std::vector<uint64_t>(kBins);
  /// The lower one is mirrored.
  Tail lower, upper;

private:
  Chooser chooser;
  double bound = 0;
  size_t turn = 0;
};
} // namespace

void Histogram::observe(ArrayRef<float> values, Range extremes) {
  MinMax::observe(values, extremes);
  lower.observe(std::max(-extremes.min, 0.0));
  upper.observe(std::max(extremes.max, 0.0));
  if (!bound)
    bound = extremes.getMagnitude() > 1e-30 ? extremes.getMagnitude() : 0;
  for (; bound && bound < extremes.getMagnitude(); bound *= 2) {
    std::vector<uint64_t> merged(kBins);
    for (auto [bin, count] : llvm::enumerate(bins))
      merged[kBins / 4 + bin / 2] += count;
    bins = std::move(merged);
  }
  if (!bound)
    return;

  // A large tensor is represented by its extremes and by some of its runs,
  // other ones each time. An odd stride does not lock onto the same channels.
  constexpr size_t runSize = 256, enough = 32 << 10, maxStride = 15;
  size_t stride = std::min(values.size() / enough, maxStride) | 1;
  for (size_t start = turn++ % stride * runSize; start < values.size();
       start += stride * runSize)
    kernels::countInBins(values.drop_front(start).take_front(runSize), -bound,
                         getWidth(), stride, bins);
  if (stride > 1)
    kernels::countInBins({float(extremes.min), float(extremes.max)}, -bound,
                         getWidth(), 1, bins);
}

Range Histogram::getBest(ArrayRef<Range> candidates, unsigned bits) const {
  // With sums of the first three moments, each candidate takes constant time.
  struct Moments {
    double count = 0, sum = 0, squares = 0;
  };
  std::vector<Moments> below(1);
  for (auto [bin, count] : llvm::enumerate(bins)) {
    double center = getCenter(bin);
    Moments last = below.back();
    below.push_back({last.count + count, last.sum + count * center,
                     last.squares + count * center * center});
  }
  auto getEdge = [&](double value) {
    return std::clamp<int64_t>(std::lround((value + bound) / getWidth()), 0,
                               kBins);
  };
  auto getClippingError = [&](int64_t begin, int64_t end, double limit) {
    const Moments &from = below[begin], &to = below[end];
    return to.squares - from.squares - 2 * limit * (to.sum - from.sum) +
           limit * limit * (to.count - from.count);
  };
  auto getError = [&](Range range) {
    int64_t first = getEdge(range.min), last = getEdge(range.max);
    double step = (range.max - range.min) / ((1 << bits) - 1);
    return getClippingError(0, first, range.min) +
           getClippingError(last, kBins, range.max) +
           lower.getClippingError(-range.min) +
           upper.getClippingError(range.max) +
           (below[last].count - below[first].count) * step * step / 12;
  };
  auto errors = llvm::map_to_vector(candidates, getError);
  return candidates[llvm::min_element(errors) - errors.begin()];
}

constexpr int kSteps = 64;

static Range choosePercentile(const Histogram &histogram, unsigned) {
  constexpr double tail = 1e-5;
  const std::vector<uint64_t> &bins = histogram.bins;
  double allowed = tail * std::accumulate(bins.begin(), bins.end(), 0.0);
  auto skipTail = [&](int64_t bin, int64_t direction) {
    for (double count = bins[bin]; count <= allowed; count += bins[bin])
      bin += direction;
    return histogram.getCenter(bin) - direction * histogram.getWidth() / 2;
  };
  return {std::max(skipTail(0, 1), histogram.whole.min),
          std::min(skipTail(Histogram::kBins - 1, -1), histogram.whole.max)};
}

/// The limits to try for values that reach `extreme`, which is not negative.
static SmallVector<double> getLimits(double extreme, const Tail &tail) {
  SmallVector<double> limits{extreme};
  for (int step = kSteps - 1; extreme > 0 && step > 0; --step)
    limits.push_back(extreme * step / kSteps);
  for (int step = 1; tail.getScale() > 0 && step <= kSteps / 4; ++step)
    limits.push_back(extreme + step * tail.getScale());
  return limits;
}

static Range chooseBruteForce(const Histogram &histogram, unsigned bits) {
  SmallVector<Range> candidates;
  SmallVector<double> highs = getLimits(histogram.whole.max, histogram.upper);
  for (double low : getLimits(-histogram.whole.min, histogram.lower))
    for (double high : highs)
      candidates.push_back({-low, high});
  return histogram.getBest(candidates, bits);
}

/// The best of the ranges that grow evenly from `center`.
static Range chooseAround(double center, const Histogram &histogram,
                          unsigned bits) {
  Range whole = histogram.whole;
  double reach = std::max(center - whole.min, whole.max - center);
  SmallVector<Range> candidates;
  for (int step = kSteps; step > 0; --step)
    candidates.push_back(
        {std::clamp(center - reach * step / kSteps, whole.min, 0.0),
         std::clamp(center + reach * step / kSteps, 0.0, whole.max)});
  return histogram.getBest(candidates, bits);
}

static Range chooseSymmetric(const Histogram &histogram, unsigned bits) {
  return chooseAround((histogram.whole.min + histogram.whole.max) / 2,
                      histogram, bits);
}

static Range chooseMaxFrequency(const Histogram &histogram, unsigned bits) {
  int64_t peak = llvm::max_element(histogram.bins) - histogram.bins.begin();
  return chooseAround(histogram.getCenter(peak), histogram, bits);
}

std::map<std::string, CalibratorFactory> &TFL::getCalibrators() {
  auto histogram = [](Histogram::Chooser chooser) {
    return [chooser] { return std::make_unique<Histogram>(chooser); };
  };
  static std::map<std::string, CalibratorFactory> calibrators = {
      {"min-max", [] { return std::make_unique<MinMax>(); }},
      {"average-min-max", [] { return std::make_unique<AverageMinMax>(); }},
      {"percentile", histogram(choosePercentile)},
      {"mse", histogram(chooseBruteForce)},
      {"mse-symmetric", histogram(chooseSymmetric)},
      {"mse-max-frequency", histogram(chooseMaxFrequency)}};
  return calibrators;
}
