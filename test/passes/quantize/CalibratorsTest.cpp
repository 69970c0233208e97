//===- CalibratorsTest.cpp - Tests of the choice of ranges ----------------===//

#include "passes/quantize/Calibrators.h"

#include <gtest/gtest.h>
#include <random>

using namespace mlir;
using namespace mlir::TFL;

/// The default range for 32 samples of `size` values that `draw` gives, and
/// the greatest of those values.
static std::pair<Range, double> calibrate(size_t size,
                                          function_ref<float()> draw) {
  std::unique_ptr<Calibrator> calibrator = getCalibrators().at("mse")();
  std::vector<float> values(size);
  double greatest = 0;
  for (int sample = 0; sample < 32; ++sample) {
    std::ranges::generate(values, draw);
    auto [min, max] = std::ranges::minmax(values);
    calibrator->observe(values, {min, max});
    greatest = std::max<double>(greatest, max);
  }
  return {calibrator->choose(8), greatest};
}

namespace {
struct CalibratorsTest : testing::Test {
  float drawNormal() { return normal(random); }

  std::mt19937 random{1}; // NOLINT: the values must be the same each time.
  std::normal_distribution<float> normal;
};
} // namespace

TEST_F(CalibratorsTest, FewValuesLeaveRoomForUnseenOnes) {
  auto [range, greatest] = calibrate(10, [&] { return drawNormal(); });
  EXPECT_GT(range.max, greatest);
  EXPECT_LT(range.max, 2 * greatest);
}

TEST_F(CalibratorsTest, SaturatedValuesGetNoRoom) {
  auto [range, greatest] =
      calibrate(10, [&] { return std::clamp(6 * drawNormal(), 0.F, 6.F); });
  EXPECT_EQ(range.min, 0);
  EXPECT_EQ(range.max, greatest);
}

// For normal values and 8 bits, the error is least at 3.9 deviations.
TEST_F(CalibratorsTest, LargeTensorsAreClippedAtTheOptimum) {
  Range range = calibrate(100'000, [&] { return drawNormal(); }).first;
  EXPECT_NEAR(range.min, -3.9, 0.3);
  EXPECT_NEAR(range.max, 3.9, 0.3);
}
