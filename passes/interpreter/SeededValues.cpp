//===- SeededValues.cpp - Reproducible values for any type ----------------===//

#include "passes/interpreter/SeededValues.h"

#include "dialects/tf/evaluation/Evaluators.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "utils/tensor/Elementwise.h"

#include <random>

using namespace mlir;
using namespace mlir::sluice;

ArrayRef<ValueProfile> sluice::getValueProfiles() {
  static constexpr ValueProfile profiles[] = {
      {2, 3, -9, 9}, {2, 3, 1, 9}, {1, 2, 0, 2}, {4, 4, 0, 1},
      {3, 8, 1, 2},  {1, 1, 1, 1}, {0, 1, 0, 0}};
  return profiles;
}

std::optional<Tensor>
sluice::getSeededTensor(Type type, const ValueProfile &profile, uint64_t seed) {
  std::optional<DType> dtype = TF::getStorageDType(type);
  Shape shape = Shape::of(type);
  Dims dims =
      shape.hasRank() ? Dims(shape.getDims()) : Dims(profile.rank, kDynamic);
  llvm::replace(dims, kDynamic, profile.size);
  constexpr int64_t maxElements = 1 << 28;
  int64_t count = multiplyDims(dims);
  if (!dtype || !isKnown(count) || count > maxElements)
    return std::nullopt;

  // The standard fixes the engine's sequence, but not that of distributions.
  std::mt19937_64 random(seed);
  if (*dtype == DType::String) {
    static constexpr StringLiteral words[] = {"", "a", "b", "one", "two"};
    Tensor strings = Tensor::allocate(DType::String, dims);
    std::generate_n(strings.getMutableData<StringRef>(), count,
                    [&] { return words[random() % std::size(words)]; });
    return strings;
  }

  int64_t lowest = profile.lowest, highest = profile.highest;
  if (auto quantized =
          dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(type))) {
    lowest = quantized.getStorageTypeMin();
    highest = quantized.getStorageTypeMax();
  } else if (*dtype == DType::Bool || isUnsigned(*dtype)) {
    lowest = *dtype == DType::Bool ? 0 : std::max<int64_t>(lowest, 0);
    highest = *dtype == DType::Bool ? 1 : highest;
  }
  Tensor values =
      Tensor::allocate(isComplex(*dtype) ? DType::C128 : DType::F64, dims);
  auto getUnit = [&] { return (random() >> 11) * 0x1p-53; };
  std::generate_n(reinterpret_cast<double *>(values.getMutableBytes()),
                  values.getNumBytes() / sizeof(double), [&]() -> double {
                    if (!isFloat(*dtype) && !isComplex(*dtype))
                      return lowest +
                             int64_t(random() % (highest - lowest + 1));
                    // Mostly small, but some pass the bound of a Relu6.
                    double scale = random() % 8 == 0 ? 8 : 1.5;
                    return (2 * getUnit() - 1) * scale;
                  });
  return *kernels::convert(std::nullopt, values, *dtype);
}
