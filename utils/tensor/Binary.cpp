//===- Binary.cpp - Elementwise kernels of two operands -------------------===//

#include "utils/tensor/Elementwise.h"

#include "utils/tensor/Strided.h"

#include <cmath>
#include <cstring>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

/// The loop of `Fn`, a lambda of two elements and their width in bits.
template <typename T, bool Vectorize, typename Fn>
static BinaryLoop loopOf(Fn) {
  return [](const void *x, const void *y, void *result, int64_t count,
            unsigned bits) {
    const T *lhs = static_cast<const T *>(x), *rhs = static_cast<const T *>(y);
    auto *out = static_cast<decltype(Fn()(T(), T(), 0)) *>(result);
    if constexpr (Vectorize) {
      // `out` may be an operand, but never overlaps one in part.
#pragma clang loop vectorize(assume_safety)
      for (int64_t index = 0; index < count; ++index)
        out[index] = Fn()(lhs[index], rhs[index], bits);
    } else {
#pragma clang loop vectorize(disable) unroll(disable)
      for (int64_t index = 0; index < count; ++index)
        out[index] = Fn()(lhs[index], rhs[index], bits);
    }
  };
}

#define SLUICE_LOOP(NAME, VECTORIZE, EXPRESSION)                               \
  case Binary::NAME:                                                           \
    return loopOf<T, VECTORIZE>(                                               \
        [](T x, T y, unsigned bits) { return EXPRESSION; })
#define SLUICE_CASE(NAME, EXPRESSION) SLUICE_LOOP(NAME, false, EXPRESSION)
#define SLUICE_HOT_CASE(NAME, EXPRESSION)                                      \
  SLUICE_LOOP(NAME, sizeof(T) == 4, EXPRESSION)

template <typename T>
static BinaryLoop getEqualityLoop(Binary op) {
  switch (op) {
    SLUICE_CASE(Equal, x == y);
    SLUICE_CASE(NotEqual, x != y);
  default:
    return nullptr;
  }
}

template <typename T>
static BinaryLoop getOrderLoop(Binary op) {
  switch (op) {
    SLUICE_CASE(Less, x < y);
    SLUICE_CASE(LessEqual, x <= y);
    SLUICE_CASE(Greater, x > y);
    SLUICE_CASE(GreaterEqual, x >= y);
  default:
    return getEqualityLoop<T>(op);
  }
}

/// The arithmetic that real and complex numbers share.
template <typename T>
static BinaryLoop getFieldLoop(Binary op) {
  switch (op) {
    SLUICE_HOT_CASE(Add, x + y);
    SLUICE_HOT_CASE(Sub, x - y);
    SLUICE_HOT_CASE(Mul, x * y);
  case Binary::TotalDiv:
    SLUICE_HOT_CASE(Div, x / y);
  case Binary::TotalPow:
    SLUICE_CASE(Pow, y == T(0) ? T(1) : std::pow(x, y));
  default:
    return getEqualityLoop<T>(op);
  }
}

static BinaryLoop getComplexLoop(Binary op) {
  using T = std::complex<double>;
  switch (op) {
    SLUICE_CASE(SquaredDifference, T(std::norm(x - y)));
  default:
    return getFieldLoop<T>(op);
  }
}

/// Gives the remainder of a truncating division the sign of the divisor.
template <typename T>
static T floorRemainder(T remainder, T y) {
  return remainder != 0 && (remainder < 0) != (y < 0) ? remainder + y
                                                      : remainder;
}

template <typename T>
static BinaryLoop getFloatLoop(Binary op) {
  switch (op) {
  case Binary::TotalRem:
    SLUICE_CASE(Rem, std::fmod(x, y));
    SLUICE_CASE(FloorDiv, std::floor(x / y));
    SLUICE_CASE(FloorMod, floorRemainder(std::fmod(x, y), y));
    SLUICE_HOT_CASE(Max, x < y || std::isnan(y) ? y : x);
    SLUICE_HOT_CASE(Min, y < x || std::isnan(y) ? y : x);
    SLUICE_CASE(Atan2, std::atan2(x, y));
    SLUICE_HOT_CASE(SquaredDifference, (x - y) * (x - y));
  default:
    if (BinaryLoop loop = getFieldLoop<T>(op))
      return loop;
    return getOrderLoop<T>(op);
  }
}

/// Dividing the lowest integer by -1 traps, so these treat -1 apart.
template <typename T>
static bool isMinusOne(T value) {
  return std::is_signed_v<T> && value == T(-1);
}

template <typename T>
static T divide(T x, T y) {
  return y == 0 ? T(-1) : isMinusOne(y) ? T(-uint64_t(x)) : x / y;
}

template <typename T>
static T getRemainder(T x, T y) {
  return y == 0 ? x : isMinusOne(y) ? 0 : x % y;
}

template <typename T>
static T power(T base, T exponent) {
  if (exponent < 0)
    return base == 1 || isMinusOne(base) ? (exponent & 1 ? base : 1) : 0;
  uint64_t result = 1;
  for (uint64_t square = base; exponent != 0; exponent >>= 1, square *= square)
    if (exponent & 1)
      result *= square;
  return result;
}

/// Shifts the low `bits` bits of `x`, which count as signed if `Top` is.
template <typename Top>
static uint64_t shiftRight(uint64_t x, uint64_t amount, unsigned bits) {
  Top top = x << (64 - bits);
  return amount >= bits ? top >> 63 >> 1 : top >> (64 - bits) >> amount;
}

template <typename T>
static BinaryLoop getIntegerLoop(Binary op) {
  using Bits = std::make_unsigned_t<T>;
  switch (op) {
    SLUICE_HOT_CASE(Add, T(Bits(x) + Bits(y)));
    SLUICE_CASE(Sub, T(Bits(x) - Bits(y)));
    SLUICE_CASE(Mul, T(Bits(x) * Bits(y)));
  case Binary::TotalDiv:
    SLUICE_CASE(Div, divide(x, y));
  case Binary::TotalRem:
    SLUICE_CASE(Rem, getRemainder(x, y));
  case Binary::TotalPow:
    SLUICE_CASE(Pow, power(x, y));
    SLUICE_CASE(FloorDiv, T(divide(x, y) -
                            (getRemainder(x, y) != 0 && (x < 0) != (y < 0))));
    SLUICE_CASE(FloorMod, floorRemainder(getRemainder(x, y), y));
    SLUICE_CASE(Max, T(std::max(x, y)));
    SLUICE_CASE(Min, T(std::min(x, y)));
    SLUICE_CASE(SquaredDifference, T((Bits(x) - y) * (Bits(x) - y)));
    SLUICE_CASE(And, T(x & y));
    SLUICE_CASE(Or, T(x | y));
    SLUICE_CASE(Xor, T(x ^ y));
    SLUICE_CASE(ShiftLeft, T(Bits(y) >= bits ? 0 : Bits(x) << y));
    SLUICE_CASE(ShiftRightArithmetic, T(shiftRight<int64_t>(x, y, bits)));
    SLUICE_CASE(ShiftRightLogical, T(shiftRight<uint64_t>(x, y, bits)));
  default:
    return getOrderLoop<T>(op);
  }
}

#undef SLUICE_HOT_CASE
#undef SLUICE_CASE
#undef SLUICE_LOOP

static BinaryLoop lookupLoop(Binary op, DType computeDType) {
  switch (computeDType) {
  case DType::I32:
    return getIntegerLoop<int32_t>(op);
  case DType::I64:
    return getIntegerLoop<int64_t>(op);
  case DType::U64:
    return getIntegerLoop<uint64_t>(op);
  case DType::F32:
    return getFloatLoop<float>(op);
  case DType::F64:
    return getFloatLoop<double>(op);
  case DType::C128:
    return getComplexLoop(op);
  case DType::String:
    return getEqualityLoop<StringRef>(op);
  default:
    return nullptr;
  }
}

BinaryLoop kernels::getLoop(OptionalLoc loc, Binary op, DType computeDType) {
  BinaryLoop loop = lookupLoop(op, computeDType);
  if (!loop)
    (void)emitOptionalError(loc, "the operation is not defined for ",
                            getName(computeDType));
  return loop;
}

/// Fails if `y` is an integer divisor of zero or a negative exponent.
static LogicalResult verifyDomain(OptionalLoc loc, Binary op, const Tensor &y) {
  if (!isInteger(y.getDType()) || op < Binary::Div || op > Binary::FloorMod)
    return success();
  for (int64_t value : y.getInts()) {
    if (op == Binary::Pow && value < 0)
      return emitOptionalError(loc, "an integer has a negative exponent");
    if (op != Binary::Pow && value == 0)
      return emitOptionalError(loc, "an integer is divided by zero");
  }
  return success();
}

/// A splat as the scalar that broadcasts to it.
static Tensor compact(const Tensor &x) {
  return x.isSplat() ? x.getFirstElement() : x;
}

/// Runs `loop` on each row. An operand that repeats one element along the row
/// is spelled out in a buffer, so that one loop serves all cases.
static void runOnRows(BinaryLoop loop, unsigned bits, const Tensor &x,
                      const Tensor &y, Tensor &result, ArrayRef<View> views) {
  const View *from = views.data(), &to = views.back();
  size_t size = getElementSize(x.getDType());
  size_t resultSize = getElementSize(result.getDType());
  int64_t length = to.dims.back();
  alignas(16) char buffers[2][4096];
  int64_t chunk = std::min<int64_t>(length, sizeof(buffers[0]) / size);
  const char *data[] = {x.getBytes(), y.getBytes()};
  char *out = result.getMutableBytes();
  forEachRow({&from[0], &from[1], &to}, [&](const int64_t *at) {
    const char *row[2];
    size_t step[2];
    for (int side : {0, 1}) {
      row[side] = data[side] + at[side] * size;
      step[side] = from[side].strides.back() * size;
      if (step[side] == 0) {
        fillElements(buffers[side], row[side], size, chunk);
        row[side] = buffers[side];
      }
    }
    for (int64_t done = 0; done < length; done += chunk)
      loop(row[0] + done * step[0], row[1] + done * step[1],
           out + (at[2] + done) * resultSize, std::min(chunk, length - done),
           bits);
  });
}

static void runBroadcast(BinaryLoop loop, unsigned bits, const Tensor &x,
                         const Tensor &y, Tensor &result) {
  View to = View::of(result.getDims());
  View lhs = View::of(x.getDims()).broadcast(to.dims);
  View rhs = View::of(y.getDims()).broadcast(to.dims);
  simplifyViews({&to, &lhs, &rhs});
  forEachPart({lhs, rhs, to}, [&](ArrayRef<View> part) {
    runOnRows(loop, bits, x, y, result, part);
  });
}

/// `value`, which was computed from compact operands, in its full shape.
static MaybeTensor expand(OptionalLoc loc, const MaybeTensor &value,
                          const Shape &shape) {
  if (failed(value) || value->getDims() == shape.getDims())
    return value;
  return readView(loc, *value,
                  View::of(value->getDims()).broadcast(shape.getDims()));
}

MaybeTensor kernels::apply(OptionalLoc loc, Binary op, const MaybeTensor &x,
                           const MaybeTensor &y) {
  if (failed(x) || failed(y) || failed(verifySameDType(loc, *x, *y)))
    return failure();
  FailureOr<Shape> shape = broadcastShapes(loc, x->getShape(), y->getShape());
  if (failed(shape))
    return failure();
  DType dtype = x->getDType(), computeDType = getComputeDType(dtype);
  BinaryLoop loop = getLoop(loc, op, computeDType);
  if (!loop || (shape->getNumElements() != 0 &&
                failed(verifyDomain(loc, op, compact(*y)))))
    return failure();
  MaybeTensor lhs = convert(loc, compact(*x), computeDType);
  MaybeTensor rhs = convert(loc, compact(*y), computeDType);
  if (failed(lhs) || failed(rhs))
    return failure();

  bool isComparison = op >= Binary::Equal;
  MaybeTensor result =
      Tensor::allocate(loc, isComparison ? DType::Bool : computeDType,
                       broadcastShapes(loc, lhs->getShape(), rhs->getShape()));
  if (failed(result))
    return failure();
  runBroadcast(loop, 8 * getElementSize(dtype), *lhs, *rhs, *result);
  return expand(loc, isComparison ? result : convert(loc, result, dtype),
                *shape);
}

MaybeTensor kernels::apply(OptionalLoc loc, Binary op, const MaybeTensor &x,
                           double y) {
  return failed(x) ? x : apply(loc, op, x, getScalar(y, x->getDType()));
}

template <size_t Size>
static void selectRow(const bool *condition, const char *onTrue,
                      const char *onFalse, char *out, int64_t count,
                      const int64_t *steps) {
  int64_t conditionStep = steps[0], trueStep = steps[1], falseStep = steps[2];
  for (int64_t index = 0; index < count; ++index)
    std::memcpy(out + index * Size,
                condition[index * conditionStep]
                    ? onTrue + index * trueStep * Size
                    : onFalse + index * falseStep * Size,
                Size);
}

MaybeTensor kernels::select(OptionalLoc loc, const MaybeTensor &condition,
                            const MaybeTensor &onTrue,
                            const MaybeTensor &onFalse) {
  if (failed(condition) || failed(onTrue) || failed(onFalse) ||
      failed(verifySameDType(loc, *onTrue, *onFalse)))
    return failure();
  if (condition->getDType() != DType::Bool)
    return emitOptionalError(loc, "the condition must be boolean");
  FailureOr<Shape> shape = condition->getShape();
  for (const Tensor &operand : {*onTrue, *onFalse})
    if (failed(shape = broadcastShapes(loc, *shape, operand.getShape())))
      return failure();
  Tensor operands[] = {compact(*condition), compact(*onTrue),
                       compact(*onFalse)};
  if (operands[0].getNumElements() == 1)
    return expand(loc, *operands[0].getData<bool>() ? onTrue : onFalse, *shape);

  MaybeTensor result = Tensor::allocate(loc, onTrue->getDType(), shape);
  if (failed(result))
    return failure();
  View to = View::of(result->getDims()), from[3];
  for (int index : {0, 1, 2})
    from[index] = View::of(operands[index].getDims()).broadcast(to.dims);
  simplifyViews({&to, &from[0], &from[1], &from[2]});
  int64_t steps[] = {from[0].strides.back(), from[1].strides.back(),
                     from[2].strides.back()};
  static constexpr decltype(&selectRow<1>) bySize[] = {
      selectRow<1>, selectRow<2>, selectRow<4>, selectRow<8>, selectRow<16>};
  size_t size = getElementSize(result->getDType());
  forEachRow({&from[0], &from[1], &from[2], &to}, [&](const int64_t *at) {
    bySize[llvm::Log2_64(size)](operands[0].getData<bool>() + at[0],
                                operands[1].getBytes() + at[1] * size,
                                operands[2].getBytes() + at[2] * size,
                                result->getMutableBytes() + at[3] * size,
                                to.dims.back(), steps);
  });
  return result;
}
