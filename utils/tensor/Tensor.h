//===- Tensor.h - A tensor's value ------------------------------*- C++ -*-===//

#ifndef SLUICE_UTILS_TENSOR_TENSOR_H
#define SLUICE_UTILS_TENSOR_TENSOR_H

#include "utils/shape/Shape.h"

#include <complex>
#include <memory>

namespace mlir::sluice {

/// How elements are stored. A Bool is a byte that is 0 or 1. A String is a
/// StringRef whose characters the MLIRContext owns, so that every element can
/// be moved as plain bytes.
enum class DType : uint8_t {
  Bool,
  I8,
  I16,
  I32,
  I64,
  U8,
  U16,
  U32,
  U64,
  F16,
  BF16,
  F32,
  F64,
  C64,
  C128,
  String
};

inline bool isSigned(DType t) { return t >= DType::I8 && t <= DType::I64; }
inline bool isUnsigned(DType t) { return t >= DType::U8 && t <= DType::U64; }
inline bool isInteger(DType t) { return isSigned(t) || isUnsigned(t); }
inline bool isFloat(DType t) { return t >= DType::F16 && t <= DType::F64; }
inline bool isComplex(DType t) { return t == DType::C64 || t == DType::C128; }

/// In bytes.
size_t getElementSize(DType dtype);

/// As MLIR spells it: "f32", "ui8".
StringRef getName(DType dtype);

/// How the elements of `type`, a builtin scalar type or a shaped type of one,
/// are stored. A quantized type is stored as its storage type.
std::optional<DType> getDType(Type type);

/// The builtin type, with signed integers signless. Null for String.
Type getElementType(DType dtype, MLIRContext *context);

template <typename T>
constexpr DType getDTypeOf() {
  if constexpr (std::is_same_v<T, bool>)
    return DType::Bool;
  else if constexpr (std::is_integral_v<T>)
    return DType(int(std::is_signed_v<T> ? DType::I8 : DType::U8) +
                 std::countr_zero(sizeof(T)));
  else if constexpr (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? DType::F32 : DType::F64;
  else if constexpr (std::is_same_v<T, StringRef>)
    return DType::String;
  else
    return sizeof(T) == 8 ? DType::C64 : DType::C128;
}

/// An array in row-major order. Copies share their elements, which never change
/// once the tensor's maker has filled them in. A splat stores one element, and
/// spells out the others only if they are asked for.
class Tensor {
public:
  /// An empty vector.
  Tensor() : Tensor(allocate(DType::F32, {0})) {}

  /// With elements that the caller must fill in.
  static Tensor allocate(DType dtype, ArrayRef<int64_t> dims);

  /// The same for the outcome of a shape rule. Fails if the rule did, or if the
  /// tensor would exceed the AllocationLimit.
  static FailureOr<Tensor> allocate(OptionalLoc loc, DType dtype,
                                    const FailureOr<Shape> &shape);

  /// Over memory that stays valid as long as `owner`, if any, lives. Nothing is
  /// copied unless the memory is misaligned.
  static Tensor wrap(DType dtype, ArrayRef<int64_t> dims, const void *data,
                     std::shared_ptr<const void> owner);

  /// A copy of `values`.
  template <typename T>
  static Tensor get(ArrayRef<int64_t> dims, ArrayRef<T> values) {
    Tensor tensor = allocate(getDTypeOf<T>(), dims);
    assert(int64_t(values.size()) == tensor.getNumElements());
    llvm::copy(values, tensor.getMutableData<T>());
    return tensor;
  }
  template <typename T>
  static Tensor scalar(T value) {
    return get<T>({}, value);
  }

  /// The first element of `element` at every index.
  static Tensor splat(const Tensor &element, ArrayRef<int64_t> dims);
  static Tensor zeros(DType dtype, ArrayRef<int64_t> dims);

  DType getDType() const { return dtype; }
  ArrayRef<int64_t> getDims() const { return dims; }
  Shape getShape() const { return dims; }
  int64_t getRank() const { return dims.size(); }
  /// A negative index counts from the end.
  int64_t getDim(int64_t index) const {
    return dims[index < 0 ? index + getRank() : index];
  }
  int64_t getNumElements() const { return numElements; }
  size_t getNumBytes() const { return numElements * getElementSize(dtype); }

  /// Whether only one element is stored.
  bool isSplat() const;
  /// The first element, as a scalar.
  Tensor getFirstElement() const;

  const char *getBytes() const;
  char *getMutableBytes() { return const_cast<char *>(getBytes()); }
  template <typename T>
  const T *getData() const {
    assert(sizeof(T) == getElementSize(dtype) && "wrong element type");
    return reinterpret_cast<const T *>(getBytes());
  }
  template <typename T>
  T *getMutableData() {
    return const_cast<T *>(getData<T>());
  }
  template <typename T>
  ArrayRef<T> getValues() const {
    return ArrayRef<T>(getData<T>(), numElements);
  }

  /// The elements of an integer or Bool tensor as sizes or indices: those that
  /// int64_t cannot tell from kDynamic or cannot hold are saturated. Nothing
  /// for other element types.
  Dims getInts() const;

  /// The same elements in another shape of the same size.
  Tensor reshape(ArrayRef<int64_t> newDims) const;
  /// The same bytes as elements of another type.
  Tensor reinterpret(DType newDType, ArrayRef<int64_t> newDims) const;

  /// "tensor<2x3xf32>".
  std::string getTypeName() const;

private:
  struct Storage;
  Tensor(DType dtype, ArrayRef<int64_t> dims, std::shared_ptr<Storage> storage);

  std::shared_ptr<Storage> storage;
  Dims dims;
  int64_t numElements;
  DType dtype;
};

/// The size in bytes above which this thread's kernels refuse to make a tensor.
/// An instance sets it while it lives.
class AllocationLimit {
public:
  static constexpr int64_t kDefault = int64_t(16) << 30;

  explicit AllocationLimit(int64_t bytes);
  AllocationLimit(const AllocationLimit &) = delete;
  ~AllocationLimit();

  /// Fails if a tensor of this type is above the limit.
  static LogicalResult check(OptionalLoc loc, DType dtype, const Shape &shape);

private:
  int64_t previous;
};

} // namespace mlir::sluice

#endif // SLUICE_UTILS_TENSOR_TENSOR_H
