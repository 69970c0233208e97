//===- Sizes.cpp - Arithmetic on sizes that may be dynamic ----------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/stablehlo/transforms/HloBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

template <typename OpTy>
static Size compute(Size lhs, Size rhs, int64_t (*fold)(int64_t, int64_t)) {
  if (lhs.isKnown() && rhs.isKnown())
    return fold(lhs.known, rhs.known);
  HloBuilder &builder = (lhs.isKnown() ? rhs : lhs).value.getBuilder();
  Expr left = builder.scalar(lhs);
  return Size(apply<OpTy>(left, builder.scalar(rhs)));
}

Size stablehlo::operator+(Size lhs, Size rhs) {
  if (lhs.known == 0 || rhs.known == 0)
    return lhs.known == 0 ? rhs : lhs;
  return compute<AddOp>(lhs, rhs, [](int64_t x, int64_t y) { return x + y; });
}

Size stablehlo::operator-(Size lhs, Size rhs) {
  if (rhs.known == 0)
    return lhs;
  return compute<SubtractOp>(lhs, rhs,
                             [](int64_t x, int64_t y) { return x - y; });
}

Size stablehlo::operator*(Size lhs, Size rhs) {
  if (lhs.known == 1 || rhs.known == 1)
    return lhs.known == 1 ? rhs : lhs;
  return compute<MulOp>(lhs, rhs, [](int64_t x, int64_t y) { return x * y; });
}

Size stablehlo::operator/(Size lhs, Size rhs) {
  if (rhs.known == 1)
    return lhs;
  return compute<DivOp>(lhs, rhs,
                        [](int64_t x, int64_t y) { return y ? x / y : 0; });
}

Size stablehlo::min(Size lhs, Size rhs) {
  return compute<MinOp>(lhs, rhs,
                        [](int64_t x, int64_t y) { return std::min(x, y); });
}

Size stablehlo::max(Size lhs, Size rhs) {
  return compute<MaxOp>(lhs, rhs,
                        [](int64_t x, int64_t y) { return std::max(x, y); });
}

Size stablehlo::ifNegative(Size test, Size then, Size otherwise) {
  if (test.isKnown())
    return test.known < 0 ? then : otherwise;
  HloBuilder &builder = test.value.getBuilder();
  Expr isNegative = test.value < 0.0, first = builder.scalar(then);
  return Size(select(isNegative, first, builder.scalar(otherwise)));
}

Size stablehlo::product(ArrayRef<Size> sizes) {
  Size result = 1;
  for (Size size : sizes)
    result = result * size;
  return result;
}

bool stablehlo::areKnown(ArrayRef<Size> sizes) {
  return llvm::all_of(sizes, std::mem_fn(&Size::isKnown));
}

Dims stablehlo::getDims(ArrayRef<Size> sizes) {
  return llvm::map_to_vector<6>(sizes, [](Size size) { return size.known; });
}

Size stablehlo::getSize(Expr x, int64_t axis) {
  if (!x.getType().isDynamicDim(axis))
    return x.getType().getDimSize(axis);
  HloBuilder &builder = x.getBuilder();
  Expr size = builder.emit<GetDimensionSizeOp>(
      RankedTensorType::get({}, builder.getI32Type()), {x},
      builder.integer("dimension", axis));
  return Size(convert(size, builder.getI64Type()));
}

Sizes stablehlo::getSizes(Expr x) {
  return llvm::map_to_vector<4>(llvm::seq(x.getRank()),
                                [&](int64_t axis) { return getSize(x, axis); });
}

Sizes stablehlo::getElements(Expr x) {
  if (std::optional<Dims> values = getConstantInts(x))
    return Sizes(values->begin(), values->end());
  int64_t count = x.getType().getNumElements();
  x = reshape(convert(x, x.getBuilder().getI64Type()), Size(count));
  return llvm::map_to_vector<4>(llvm::seq(count), [&](int64_t index) {
    return Size(reshape(sliceAxis(x, 0, index, 1), {}));
  });
}
