//===- Tensor.cpp - A tensor's value --------------------------------------===//

#include "utils/tensor/Tensor.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "utils/tensor/Strided.h"
#include "llvm/Support/MemAlloc.h"

#include <cstring>
#include <mutex>
#include <sys/mman.h>

using namespace mlir;
using namespace mlir::sluice;

size_t sluice::getElementSize(DType dtype) {
  static constexpr uint8_t sizes[] = {1, 1, 2, 4, 8, 1, 2,  4,
                                      8, 2, 2, 4, 8, 8, 16, sizeof(StringRef)};
  return sizes[size_t(dtype)];
}

StringRef sluice::getName(DType dtype) {
  static constexpr const char *names[] = {
      "i1",   "i8",           "i16",          "i32",   "i64",  "ui8",
      "ui16", "ui32",         "ui64",         "f16",   "bf16", "f32",
      "f64",  "complex<f32>", "complex<f64>", "string"};
  return names[size_t(dtype)];
}

static std::optional<DType> getIntegerDType(unsigned width, bool isUnsigned) {
  if (width == 1)
    return DType::Bool;
  if (width < 8 || width > 64 || !llvm::isPowerOf2_32(width))
    return std::nullopt;
  return DType(int(isUnsigned ? DType::U8 : DType::I8) +
               llvm::Log2_32(width / 8));
}

std::optional<DType> sluice::getDType(Type type) {
  type = getElementTypeOrSelf(type);
  if (type.isF32())
    return DType::F32;
  if (auto integer = dyn_cast<IntegerType>(type))
    return getIntegerDType(integer.getWidth(), integer.isUnsigned());
  if (type.isIndex())
    return DType::I64;
  if (type.isF64())
    return DType::F64;
  if (type.isF16())
    return DType::F16;
  if (type.isBF16())
    return DType::BF16;
  if (auto complex = dyn_cast<ComplexType>(type)) {
    if (complex.getElementType().isF32())
      return DType::C64;
    if (complex.getElementType().isF64())
      return DType::C128;
  }
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    if (quantized.getStorageType() && quantized.getStorageType().isInteger())
      return getIntegerDType(quantized.getStorageTypeIntegralWidth(),
                             !quantized.isSigned());
  return std::nullopt;
}

Type sluice::getElementType(DType dtype, MLIRContext *context) {
  Builder builder(context);
  unsigned width = 8 * getElementSize(dtype);
  switch (dtype) {
  case DType::Bool:
    return builder.getI1Type();
  case DType::F16:
    return builder.getF16Type();
  case DType::BF16:
    return builder.getBF16Type();
  case DType::F32:
    return builder.getF32Type();
  case DType::F64:
    return builder.getF64Type();
  case DType::C64:
    return ComplexType::get(builder.getF32Type());
  case DType::C128:
    return ComplexType::get(builder.getF64Type());
  case DType::String:
    return {};
  default:
    return isSigned(dtype) ? builder.getIntegerType(width)
                           : builder.getIntegerType(width, /*isSigned=*/false);
  }
}

struct Tensor::Storage {
  /// All elements. For a splat, null until they are spelled out.
  const char *data = nullptr;
  std::shared_ptr<const void> owner;
  bool isSplat = false;
  std::once_flag spelledOut;
  /// A splat's element, or all elements of a tiny tensor.
  alignas(16) char inlined[32] = {};

  char *allocate(size_t size) {
    // Page faults would take most of the time of filling a large tensor.
    constexpr size_t hugePage = 2 << 20;
    bool isLarge = size >= 16 * hugePage;
    size_t alignment = isLarge ? hugePage : 16;
    void *memory = llvm::allocate_buffer(size, alignment);
#ifdef MADV_HUGEPAGE
    if (isLarge)
      madvise(memory, size, MADV_HUGEPAGE);
#endif
    owner.reset(memory, [size, alignment](void *pointer) {
      llvm::deallocate_buffer(pointer, size, alignment);
    });
    data = static_cast<char *>(memory);
    return static_cast<char *>(memory);
  }
};

Tensor::Tensor(DType dtype, ArrayRef<int64_t> dims,
               std::shared_ptr<Storage> storage)
    : storage(std::move(storage)), dims(dims), numElements(multiplyDims(dims)),
      dtype(dtype) {
  assert(numElements >= 0 && "a tensor's shape is static");
}

Tensor Tensor::allocate(DType dtype, ArrayRef<int64_t> dims) {
  Tensor tensor(dtype, dims, std::make_shared<Storage>());
  Storage &storage = *tensor.storage;
  if (tensor.getNumBytes() <= sizeof(storage.inlined))
    storage.data = storage.inlined;
  else
    storage.allocate(tensor.getNumBytes());
  return tensor;
}

FailureOr<Tensor> Tensor::allocate(OptionalLoc loc, DType dtype,
                                   const FailureOr<Shape> &shape) {
  if (failed(shape) || failed(AllocationLimit::check(loc, dtype, *shape)))
    return failure();
  return allocate(dtype, shape->getDims());
}

Tensor Tensor::wrap(DType dtype, ArrayRef<int64_t> dims, const void *data,
                    std::shared_ptr<const void> owner) {
  Tensor tensor(dtype, dims, std::make_shared<Storage>());
  Storage &storage = *tensor.storage;
  size_t alignment = std::min<size_t>(getElementSize(dtype), 8);
  if (tensor.numElements == 0) {
    storage.data = storage.inlined;
  } else if (reinterpret_cast<uintptr_t>(data) % alignment != 0) {
    size_t size = tensor.getNumBytes();
    std::memcpy(storage.allocate(size), data, size);
  } else {
    storage.data = static_cast<const char *>(data);
    storage.owner = std::move(owner);
  }
  return tensor;
}

Tensor Tensor::zeros(DType dtype, ArrayRef<int64_t> dims) {
  Tensor tensor(dtype, dims, std::make_shared<Storage>());
  if (tensor.numElements > 1)
    tensor.storage->isSplat = true;
  else
    tensor.storage->data = tensor.storage->inlined;
  return tensor;
}

Tensor Tensor::splat(const Tensor &element, ArrayRef<int64_t> dims) {
  Tensor tensor = zeros(element.dtype, dims);
  const Storage &source = *element.storage;
  if (element.numElements > 0)
    std::memcpy(tensor.storage->inlined,
                source.isSplat ? source.inlined : source.data,
                getElementSize(element.dtype));
  return tensor;
}

bool Tensor::isSplat() const { return storage->isSplat; }

Tensor Tensor::getFirstElement() const { return splat(*this, {}); }

const char *Tensor::getBytes() const {
  if (storage->isSplat) {
    std::call_once(storage->spelledOut, [this] {
      kernels::fillElements(storage->allocate(getNumBytes()), storage->inlined,
                            getElementSize(dtype), numElements);
    });
  }
  return storage->data;
}

template <typename T>
static Dims widen(const Tensor &tensor) {
  return Dims(tensor.getValues<T>());
}

Dims Tensor::getInts() const {
  // Spelling a splat out takes a system call.
  if (isSplat()) {
    Dims first = getFirstElement().getInts();
    return first.empty() ? first : Dims(numElements, first.front());
  }
  switch (dtype) {
  case DType::I8:
    return widen<int8_t>(*this);
  case DType::I16:
    return widen<int16_t>(*this);
  case DType::I32:
    return widen<int32_t>(*this);
  case DType::Bool:
  case DType::U8:
    return widen<uint8_t>(*this);
  case DType::U16:
    return widen<uint16_t>(*this);
  case DType::U32:
    return widen<uint32_t>(*this);
  case DType::I64:
  case DType::U64: {
    Dims values = widen<int64_t>(*this);
    for (int64_t &value : values)
      if (value < 0)
        value = dtype == DType::U64 ? INT64_MAX : std::max(value, -INT64_MAX);
    return values;
  }
  default:
    return {};
  }
}

Tensor Tensor::reshape(ArrayRef<int64_t> newDims) const {
  return reinterpret(dtype, newDims);
}

Tensor Tensor::reinterpret(DType newDType, ArrayRef<int64_t> newDims) const {
  if (isSplat() && getElementSize(newDType) != getElementSize(dtype))
    return wrap(newDType, newDims, getBytes(), storage);
  Tensor tensor(newDType, newDims, storage);
  assert(tensor.getNumBytes() == getNumBytes() && "the size must not change");
  return tensor;
}

std::string Tensor::getTypeName() const {
  std::string name = "tensor<";
  for (int64_t dim : dims)
    name += std::to_string(dim) + "x";
  return name + getName(dtype).str() + ">";
}

static constinit thread_local int64_t allocationLimit =
    AllocationLimit::kDefault;

AllocationLimit::AllocationLimit(int64_t bytes)
    : previous(std::exchange(allocationLimit, bytes)) {}

AllocationLimit::~AllocationLimit() { allocationLimit = previous; }

LogicalResult AllocationLimit::check(OptionalLoc loc, DType dtype,
                                     const Shape &shape) {
  // Zero sizes are left out, so that no stride of an empty tensor overflows.
  int64_t bytes = shape.hasRank() ? getElementSize(dtype) : kDynamic;
  for (int64_t dim : shape.getDims())
    bytes = multiplyDims(bytes, dim == 0 ? 1 : dim);
  if (bytes >= 0 && (bytes <= allocationLimit || shape.getNumElements() == 0))
    return success();
  return emitOptionalError(loc, "a tensor of shape ", shape,
                           " is above the limit of ", allocationLimit,
                           " bytes");
}
