//===- Convert.cpp - Conversion between element types ---------------------===//
//
// Elements go through the widest type of their kind, a chunk at a time, so the
// number of loops is linear in the number of types.
//
//===----------------------------------------------------------------------===//

#include "utils/tensor/Elementwise.h"

#include "utils/tensor/Strided.h"

#include <bit>
#include <cmath>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

namespace {
struct Half {
  uint16_t bits;

  explicit Half(float value) {
    uint32_t raw = std::bit_cast<uint32_t>(value);
    uint32_t magnitude = raw & 0x7fffffff, result;
    if (magnitude >= 0x47800000) // Too large, or NaN.
      result = magnitude > 0x7f800000 ? 0x7e00 : 0x7c00;
    else if (magnitude < 0x38800000) // Subnormal: let an addition round it.
      result = std::bit_cast<uint32_t>(std::abs(value) + 0.5f) - 0x3f000000;
    else
      result = (magnitude - 0x38000000 + 0xfff + (magnitude >> 13 & 1)) >> 13;
    bits = result | (raw >> 16 & 0x8000);
  }
  explicit operator double() const {
    uint32_t magnitude = bits & 0x7fff;
    float value = magnitude < 0x400 ? magnitude * 0x1p-24f
                  : magnitude < 0x7c00
                      ? std::bit_cast<float>((magnitude << 13) + 0x38000000)
                      : std::bit_cast<float>(magnitude << 13 | 0x7f800000);
    return bits & 0x8000 ? -value : value;
  }
};

struct BFloat {
  uint16_t bits;

  explicit BFloat(float value) {
    uint32_t raw = std::bit_cast<uint32_t>(value);
    bits = std::isnan(value) ? raw >> 16 | 0x40
                             : (raw + 0x7fff + (raw >> 16 & 1)) >> 16;
  }
  explicit operator double() const {
    return std::bit_cast<float>(uint32_t(bits) << 16);
  }
};

using Loop = void (*)(const void *from, void *to, int64_t count);
} // namespace

template <typename To, typename From>
static To convertOne(From value) {
  if constexpr (std::is_same_v<From, double> && std::is_integral_v<To> &&
                !std::is_same_v<To, bool>) {
    using Limits = std::numeric_limits<To>;
    return std::isnan(value)                ? 0
           : value <= double(Limits::min()) ? Limits::min()
           : value >= double(Limits::max()) ? Limits::max()
                                            : To(value);
  } else {
    return To(value);
  }
}

template <typename From, typename To>
static void convertLoop(const void *from, void *to, int64_t count) {
  const From *__restrict in = static_cast<const From *>(from);
  To *__restrict out = static_cast<To *>(to);
#pragma clang loop interleave(disable)
  for (int64_t index = 0; index < count; ++index)
    out[index] = convertOne<To>(in[index]);
}

/// The loop from `dtype` to the widest type of its kind.
static Loop getWideningLoop(DType dtype) {
  static constexpr Loop loops[] = {
      convertLoop<uint8_t, int64_t>,  convertLoop<int8_t, int64_t>,
      convertLoop<int16_t, int64_t>,  convertLoop<int32_t, int64_t>,
      convertLoop<int64_t, int64_t>,  convertLoop<uint8_t, int64_t>,
      convertLoop<uint16_t, int64_t>, convertLoop<uint32_t, int64_t>,
      convertLoop<int64_t, int64_t>,  convertLoop<Half, double>,
      convertLoop<BFloat, double>,    convertLoop<float, double>,
      convertLoop<double, double>};
  return loops[size_t(dtype)];
}

template <typename Wide>
static Loop getNarrowingLoop(DType dtype) {
  static constexpr Loop loops[] = {
      convertLoop<Wide, bool>,     convertLoop<Wide, int8_t>,
      convertLoop<Wide, int16_t>,  convertLoop<Wide, int32_t>,
      convertLoop<Wide, int64_t>,  convertLoop<Wide, uint8_t>,
      convertLoop<Wide, uint16_t>, convertLoop<Wide, uint32_t>,
      convertLoop<Wide, uint64_t>, convertLoop<Wide, Half>,
      convertLoop<Wide, BFloat>,   convertLoop<Wide, float>,
      convertLoop<Wide, double>};
  return loops[size_t(dtype)];
}

static Loop getNarrowingLoop(DType from, DType to) {
  if (isFloat(from))
    return getNarrowingLoop<double>(to);
  if (from != DType::U64 || !isFloat(to))
    return getNarrowingLoop<int64_t>(to);
  static constexpr Loop loops[] = {
      convertLoop<uint64_t, Half>, convertLoop<uint64_t, BFloat>,
      convertLoop<uint64_t, float>, convertLoop<uint64_t, double>};
  return loops[size_t(to) - size_t(DType::F16)];
}

static DType getPartDType(DType complex) {
  return complex == DType::C64 ? DType::F32 : DType::F64;
}

static MaybeTensor convertComplex(OptionalLoc loc, const Tensor &x,
                                  DType dtype) {
  if (!isComplex(x.getDType()))
    return makeComplex(loc, convert(loc, x, getPartDType(dtype)),
                       Tensor::zeros(getPartDType(dtype), {}));
  MaybeTensor parts = bitcast(loc, x, getPartDType(x.getDType()));
  if (!isComplex(dtype)) {
    View real = View::of(parts->getDims());
    real.dims.pop_back();
    real.strides.pop_back();
    return convert(loc, readView(loc, *parts, real), dtype);
  }
  parts = convert(loc, parts, getPartDType(dtype));
  return failed(parts) ? parts : bitcast(loc, *parts, dtype);
}

MaybeTensor kernels::convert(OptionalLoc loc, const MaybeTensor &x,
                             DType dtype) {
  if (failed(x) || x->getDType() == dtype)
    return x;
  DType from = x->getDType();
  if (from == DType::String || dtype == DType::String)
    return emitOptionalError(loc, "cannot convert ", getName(from), " to ",
                             getName(dtype));
  if (x->isSplat())
    return Tensor::splat(*convert(loc, x->getFirstElement(), dtype),
                         x->getDims());
  if (isComplex(from) || isComplex(dtype))
    return convertComplex(loc, *x, dtype);

  MaybeTensor result = Tensor::allocate(loc, dtype, x->getShape());
  if (failed(result))
    return failure();
  Loop widen = getWideningLoop(from), narrow = getNarrowingLoop(from, dtype);
  constexpr int64_t chunk = 1024;
  alignas(16) char wide[chunk * 8];
  const char *in = x->getBytes();
  char *out = result->getMutableBytes();
  for (int64_t at = 0, total = x->getNumElements(); at < total; at += chunk) {
    int64_t count = std::min(chunk, total - at);
    widen(in + at * getElementSize(from), wide, count);
    narrow(wide, out + at * getElementSize(dtype), count);
  }
  return result;
}

MaybeTensor kernels::makeComplex(OptionalLoc loc, const MaybeTensor &real,
                                 const MaybeTensor &imaginary) {
  if (failed(real) || failed(imaginary) ||
      failed(verifySameDType(loc, *real, *imaginary)))
    return failure();
  DType part = real->getDType();
  if (part != DType::F32 && part != DType::F64)
    return emitOptionalError(loc, "no complex type has parts of ",
                             getName(part));
  MaybeTensor result = Tensor::allocate(
      loc, part == DType::F32 ? DType::C64 : DType::C128,
      broadcastShapes(loc, real->getShape(), imaginary->getShape()));
  if (failed(result))
    return failure();
  Tensor parts = *bitcast(loc, *result, part);
  View to = View::of(result->getDims());
  for (int64_t &stride : to.strides)
    stride *= 2;
  for (const Tensor &source : {*real, *imaginary}) {
    copyView(parts, to, source, View::of(source.getDims()).broadcast(to.dims));
    ++to.offset;
  }
  return result;
}

Tensor kernels::getScalar(double value, DType dtype) {
  return convert(std::nullopt, Tensor::scalar(value), dtype)
      .value_or(Tensor::zeros(dtype, {}));
}

SmallVector<double> kernels::getDoubles(const Tensor &tensor) {
  MaybeTensor doubles = convert(std::nullopt, tensor, DType::F64);
  if (failed(doubles))
    return {};
  return SmallVector<double>(doubles->getValues<double>());
}

MaybeTensor kernels::bitcast(OptionalLoc loc, const Tensor &x, DType dtype) {
  int64_t from = getElementSize(x.getDType()), to = getElementSize(dtype);
  Dims dims(x.getDims());
  if (from > to)
    dims.push_back(from / to);
  bool fits = from >= to || (!dims.empty() && dims.pop_back_val() == to / from);
  // Not every byte is a Bool, and strings are pointers.
  bool isPlain = dtype != DType::Bool && dtype != DType::String &&
                 x.getDType() != DType::String;
  if (!fits || (!isPlain && dtype != x.getDType()))
    return emitOptionalError(loc, "cannot read the bytes of ", x.getTypeName(),
                             " as ", getName(dtype));
  if (from >= to)
    return x.reinterpret(dtype, dims);
  return Tensor::wrap(dtype, dims, x.getBytes(), std::make_shared<Tensor>(x));
}

LogicalResult kernels::verifySameDType(OptionalLoc loc, const Tensor &x,
                                       const Tensor &y) {
  if (x.getDType() == y.getDType())
    return success();
  return emitOptionalError(loc, x.getTypeName(), " and ", y.getTypeName(),
                           " must have one element type");
}

DType kernels::getComputeDType(DType dtype) {
  switch (dtype) {
  case DType::Bool:
  case DType::I8:
  case DType::I16:
  case DType::U8:
  case DType::U16:
    return DType::I32;
  case DType::U32:
    return DType::U64;
  case DType::F16:
  case DType::BF16:
    return DType::F32;
  case DType::C64:
    return DType::C128;
  default:
    return dtype;
  }
}
