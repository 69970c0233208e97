//===- Tensors.cpp - Types, shapes and tensors as protos ------------------===//

#include "dialects/tf_executor/graphdef/Tensors.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/DataType.h"
#include "mlir/IR/Diagnostics.h"

#include <google/protobuf/text_format.h>

using namespace mlir;
using namespace mlir::tf_proto;
using sluice::DType;
using sluice::Tensor;

FailureOr<Type> tf_proto::readType(Location loc, int dataType) {
  bool isRef = dataType > tf_type::kRefDataTypeOffset;
  int number = isRef ? dataType - tf_type::kRefDataTypeOffset : dataType;
  if (number <= 0 || number >= tf_type::kNumDataTypes)
    return emitError(loc, "unknown data type ") << dataType;
  Type type = getElementType(tf_type::DataType(number), loc.getContext());
  return isRef ? tf_type::TensorFlowRefType::get(type) : type;
}

FailureOr<DataType> tf_proto::writeType(Location loc, Type elementType) {
  int number = int(tf_type::getDataType(elementType));
  if (number == DT_INVALID)
    return emitError(loc, "TensorFlow has no data type ") << elementType;
  return DataType(
      number + (tf_type::isRef(elementType) ? tf_type::kRefDataTypeOffset : 0));
}

FailureOr<tf_type::ShapeAttr>
tf_proto::readShape(Location loc, const TensorShapeProto &shape) {
  if (shape.unknown_rank())
    return tf_type::ShapeAttr::get(loc.getContext(), std::nullopt);
  SmallVector<int64_t> dims;
  for (const TensorShapeDim &dim : shape.dim()) {
    if (dim.size() < -1)
      return emitError(loc, "a shape has the size ") << dim.size();
    dims.push_back(dim.size() == -1 ? ShapedType::kDynamic : dim.size());
  }
  return tf_type::ShapeAttr::get(loc.getContext(), ArrayRef(dims));
}

void tf_proto::writeShape(tf_type::ShapeAttr shape, TensorShapeProto &result) {
  result.set_unknown_rank(!shape.hasRank());
  for (int64_t size : shape.getShape())
    result.add_dim()->set_size(ShapedType::isDynamic(size) ? -1 : size);
}

FailureOr<TensorType> tf_proto::readTensorType(Location loc, int dataType,
                                               const TensorShapeProto &shape) {
  FailureOr<Type> elementType = readType(loc, dataType);
  if (failed(elementType))
    return failure();
  FailureOr<tf_type::ShapeAttr> dims = readShape(loc, shape);
  if (failed(dims))
    return failure();
  return dims->getTensorType(tf_type::dropRef(*elementType));
}

FailureOr<RankedTensorType>
tf_proto::readStaticType(Location loc, int dataType,
                         const TensorShapeProto &shape) {
  FailureOr<TensorType> type = readTensorType(loc, dataType, shape);
  if (failed(type))
    return failure();
  // The bound leaves room to count bytes.
  constexpr uint64_t maxElements = uint64_t(1) << 56;
  if (!type->hasStaticShape() ||
      uint64_t(sluice::multiplyDims(type->getShape())) > maxElements)
    return emitError(loc, "a constant cannot have the type ") << *type;
  return cast<RankedTensorType>(*type);
}

//===----------------------------------------------------------------------===//
// Tensors that no builtin attribute can hold
//===----------------------------------------------------------------------===//

static constexpr StringLiteral kOpaquePrefix = "tftensor$";

static ElementsAttr getOpaque(ShapedType type, const TensorProto &tensor) {
  return tf_type::TensorProtoAttr::get(
      type.getContext(), type,
      (kOpaquePrefix + tensor.ShortDebugString()).str());
}

static LogicalResult writeOpaque(Location loc, tf_type::TensorProtoAttr value,
                                 TensorProto &result) {
  StringRef text = value.getValue();
  if (!text.consume_front(kOpaquePrefix))
    return emitError(loc, "an opaque constant holds no TensorProto");
  return parseText(text, StringAttr::get(loc.getContext(), "opaque constant"),
                   result);
}

//===----------------------------------------------------------------------===//
// Other tensors
//===----------------------------------------------------------------------===//

/// How both TensorFlow and a Tensor store an element of `type`, if they agree.
static std::optional<DType> getStorage(Type type) {
  if (isa<tf_type::StringType>(type))
    return DType::String;
  return isa<IntegerType, FloatType, ComplexType>(type) ? sluice::getDType(type)
                                                        : std::nullopt;
}

FailureOr<ElementsAttr>
tf_proto::readContent(Location loc, RankedTensorType type, StringRef bytes,
                      std::shared_ptr<const void> owner, StringRef name) {
  std::optional<DType> dtype = getStorage(type.getElementType());
  if (!dtype || dtype == DType::String) {
    TensorProto tensor;
    tensor.set_dtype(*writeType(loc, type.getElementType()));
    writeShape(tf_type::ShapeAttr::get(loc.getContext(), type),
               *tensor.mutable_tensor_shape());
    tensor.set_tensor_content(bytes.str());
    return getOpaque(type, tensor);
  }

  size_t expected = type.getNumElements() * getElementSize(*dtype);
  if (bytes.size() != expected)
    return emitError(loc, "a constant of type ")
           << type << " takes " << expected << " bytes, but has "
           << bytes.size();
  if (dtype == DType::Bool &&
      llvm::any_of(bytes.bytes(), [](uint8_t byte) { return byte > 1; }))
    return emitError(loc, "a boolean constant holds more than zeros and ones");
  if (!owner && bytes.size() >= sluice::kMinBlobBytes) {
    auto copy = std::make_shared<std::string>(bytes);
    bytes = *copy;
    owner = copy;
  }
  return sluice::getAttribute(
      Tensor::wrap(*dtype, type.getShape(), bytes.data(), std::move(owner)),
      loc.getContext(), type.getElementType(), name);
}

/// `values` as a vector of `dtype`, whose elements are made of `T`s.
template <typename T, typename Values>
static Tensor convertValues(DType dtype, const Values &values) {
  int64_t partsPerElement = getElementSize(dtype) / sizeof(T);
  int64_t count = std::size(values) / partsPerElement;
  Tensor result = Tensor::allocate(dtype, {count});
  std::copy_n(std::begin(values), count * partsPerElement,
              reinterpret_cast<T *>(result.getMutableBytes()));
  return result;
}

/// The values in the list that `tensor` has for `dtype`.
static Tensor getListedValues(const TensorProto &tensor, DType dtype) {
  switch (dtype) {
  case DType::Bool:
    return convertValues<bool>(dtype, tensor.bool_val());
  case DType::I8:
  case DType::U8:
    return convertValues<uint8_t>(dtype, tensor.int_val());
  case DType::I16:
  case DType::U16:
    return convertValues<uint16_t>(dtype, tensor.int_val());
  case DType::I32:
    return convertValues<int32_t>(dtype, tensor.int_val());
  case DType::U32:
    return convertValues<uint32_t>(dtype, tensor.uint32_val());
  case DType::I64:
    return convertValues<int64_t>(dtype, tensor.int64_val());
  case DType::U64:
    return convertValues<uint64_t>(dtype, tensor.uint64_val());
  case DType::F16:
  case DType::BF16:
    return convertValues<uint16_t>(dtype, tensor.half_val());
  case DType::F32:
    return convertValues<float>(dtype, tensor.float_val());
  case DType::F64:
    return convertValues<double>(dtype, tensor.double_val());
  case DType::C64:
    return convertValues<float>(dtype, tensor.scomplex_val());
  case DType::C128:
    return convertValues<double>(dtype, tensor.dcomplex_val());
  case DType::String:
    return convertValues<StringRef>(dtype, tensor.string_val());
  }
  llvm_unreachable("unknown DType");
}

/// Lists `element`, a scalar. A single value stands for a whole splat.
static void listValue(const Tensor &element, TensorProto &result) {
  switch (element.getDType()) {
  case DType::Bool:
    return result.add_bool_val(*element.getData<bool>());
  case DType::U32:
    return result.add_uint32_val(*element.getData<uint32_t>());
  case DType::I64:
    return result.add_int64_val(*element.getData<int64_t>());
  case DType::U64:
    return result.add_uint64_val(*element.getData<uint64_t>());
  case DType::F16:
  case DType::BF16:
    return result.add_half_val(*element.getData<uint16_t>());
  case DType::F32:
    return result.add_float_val(*element.getData<float>());
  case DType::F64:
    return result.add_double_val(*element.getData<double>());
  case DType::C64:
    result.add_scomplex_val(element.getData<std::complex<float>>()->real());
    return result.add_scomplex_val(
        element.getData<std::complex<float>>()->imag());
  case DType::C128:
    result.add_dcomplex_val(element.getData<std::complex<double>>()->real());
    return result.add_dcomplex_val(
        element.getData<std::complex<double>>()->imag());
  case DType::String:
    return result.add_string_val(element.getData<StringRef>()->str());
  default:
    return result.add_int_val(element.getInts().front());
  }
}

FailureOr<ElementsAttr>
tf_proto::readTensor(Location loc, const TensorProto &tensor,
                     std::shared_ptr<const void> owner) {
  FailureOr<RankedTensorType> type =
      readStaticType(loc, tensor.dtype(), tensor.tensor_shape());
  if (failed(type))
    return failure();
  std::optional<DType> dtype = getStorage(type->getElementType());
  if (!dtype)
    return getOpaque(*type, tensor);
  if (!tensor.tensor_content().empty())
    return readContent(loc, *type, tensor.tensor_content(), std::move(owner));

  Tensor listed = getListedValues(tensor, *dtype);
  int64_t count = listed.getNumElements(), total = type->getNumElements();
  if (count > total && total != 0)
    return emitError(loc, "a constant of type ")
           << *type << " lists " << count << " values";
  Tensor value;
  if (count == 0 || total == 0) {
    value = Tensor::zeros(*dtype, type->getShape());
  } else if (count == 1) {
    value = Tensor::splat(listed, type->getShape());
  } else {
    FailureOr<Tensor> whole =
        Tensor::allocate(loc, *dtype, sluice::Shape(type->getShape()));
    if (failed(whole))
      return failure();
    value = *whole;
    size_t size = getElementSize(*dtype);
    char *next =
        std::copy_n(listed.getBytes(), count * size, value.getMutableBytes());
    for (; count < total; ++count)
      next = std::copy_n(next - size, size, next);
  }
  return sluice::getAttribute(value, loc.getContext(), type->getElementType());
}

LogicalResult tf_proto::writeTensor(Location loc, ElementsAttr value,
                                    TensorProto &result) {
  if (auto opaque = dyn_cast<tf_type::TensorProtoAttr>(value))
    return writeOpaque(loc, opaque, result);
  FailureOr<DataType> dataType = writeType(loc, value.getElementType());
  if (failed(dataType))
    return failure();
  std::optional<Tensor> tensor = sluice::getTensor(value);
  if (!tensor)
    return emitError(loc, "cannot write the elements of this constant of type ")
           << value.getType();

  result.set_dtype(*dataType);
  writeShape(tf_type::ShapeAttr::get(loc.getContext(), value.getShapedType()),
             *result.mutable_tensor_shape());
  if (tensor->getNumElements() == 0)
    return success();
  if (tensor->isSplat() || tensor->getNumElements() == 1)
    listValue(tensor->getFirstElement(), result);
  else if (tensor->getDType() == DType::String)
    for (StringRef text : tensor->getValues<StringRef>())
      result.add_string_val(text.str());
  else
    result.set_tensor_content(tensor->getBytes(), tensor->getNumBytes());
  return success();
}
