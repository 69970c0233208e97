//===- Bits.cpp - Expanding ops on the bits of elements -------------------===//

#include "dialects/stablehlo/transforms/expansions/Expansion.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Expr countSetBits(Expr x) {
  unsigned width = x.getType().getElementTypeBitWidth();
  // Neighboring fields add up, and become twice as wide.
  for (unsigned field = 1; field < width; field *= 2) {
    Expr mask = x.getBuilder().constant(DenseElementsAttr::get(
        x.getType().clone(Dims()),
        APInt::getSplat(width, APInt::getLowBitsSet(2 * field, field))));
    Expr low = x & mask;
    x = low + (apply<ShiftRightLogicalOp>(x, field) & mask);
  }
  return x;
}

static Expansion expandPopulationCount(PopulationCountOp,
                                       ArrayRef<Expr> operands) {
  return countSetBits(operands[0]);
}

/// Sets all bits below the highest one, and counts the others.
static Expansion expandLeadingZeros(ClzOp, ArrayRef<Expr> operands) {
  Expr x = operands[0];
  for (unsigned span = 1; span < x.getType().getElementTypeBitWidth();
       span *= 2)
    x = x | apply<ShiftRightLogicalOp>(x, span);
  return countSetBits(~x);
}

/// The parts of a wide element go from its lowest bits to its highest.
static Expansion expandBitcast(BitcastConvertOp op, ArrayRef<Expr> operands) {
  Expr x = operands[0];
  Type from = x.getElementType(), to = op.getType().getElementType();
  if (!from.isIntOrFloat() || !to.isIntOrFloat() ||
      x.getRank() == op.getType().getRank())
    return "its elements are complex or keep their width";
  HloBuilder &builder = x.getBuilder();
  int64_t fromWidth = from.getIntOrFloatBitWidth(),
          toWidth = to.getIntOrFloatBitWidth();
  if (std::min(fromWidth, toWidth) == 1)
    return "it packs booleans";
  Type bits = builder.getIntegerType(toWidth, /*isSigned=*/false);
  x = bitcast(x, builder.getIntegerType(fromWidth, /*isSigned=*/false));
  Sizes sizes = getSizes(x);
  if (fromWidth > toWidth) {
    sizes.push_back(fromWidth / toWidth);
    x = broadcast(x, sizes, getOtherDims(x.getRank(), {}));
  } else {
    x = convert(x, bits);
  }
  int64_t last = x.getRank() - 1;
  Expr offsets = builder.iota(sizes, last, x.getElementType()) *
                 double(std::min(fromWidth, toWidth));
  return bitcast(
      fromWidth > toWidth
          ? convert(apply<ShiftRightLogicalOp>(x, offsets), bits)
          : reduce(apply<ShiftLeftOp>(x, offsets), {Monoid::Sum}, last),
      to);
}

static Expansion expandReducePrecision(ReducePrecisionOp op,
                                       ArrayRef<Expr> operands) {
  Expr x = operands[0];
  auto type = cast<FloatType>(x.getElementType());
  if (type.getWidth() < 16)
    return "its floats have fewer than 16 bits";
  int64_t mantissa = type.getFPMantissaWidth() - 1;
  if (int64_t dropped = mantissa - op.getMantissaBits(); dropped > 0) {
    // Rounds the bits to nearest, and a tie to even.
    Expr bits = bitcast(x, x.getBuilder().getIntegerType(type.getWidth()));
    Expr isOdd = apply<ShiftRightLogicalOp>(bits, dropped) & 1.0;
    bits = (bits + isOdd + (std::ldexp(1, dropped - 1) - 1)) &
           -std::ldexp(1, dropped);
    x = select(equal(x, x), bitcast(bits, type), x);
  }
  if (op.getExponentBits() + mantissa + 1 >= type.getWidth())
    return x;
  // The narrower format overflows sooner, and has no subnormal numbers.
  int highest = 1 << (op.getExponentBits() - 1);
  Expr magnitude = apply<AbsOp>(x), infinite = x * INFINITY, zero = x * 0.0;
  Expr bounded = select(magnitude < std::ldexp(1, 2 - highest), zero, x);
  return select(magnitude < std::ldexp(1, highest), bounded, infinite);
}

void stablehlo::populateBitExpansions(RewritePatternSet &patterns) {
  addExpansion(patterns, "ExpandBitcast", expandBitcast);
  addExpansion(patterns, "ExpandLeadingZeros", expandLeadingZeros);
  addExpansion(patterns, "ExpandPopulationCount", expandPopulationCount);
  addExpansion(patterns, "ExpandReducePrecision", expandReducePrecision);
}
