//===- Tensors.cpp - Types and constants in a .tflite file ----------------===//

#include "dialects/tfl/flatbuffer/FlatBuffer.h"
#include "dialects/tfl/flatbuffer/Format.h"

#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::TFL;
using Code = schema::TensorType;

//===----------------------------------------------------------------------===//
// Element types
//===----------------------------------------------------------------------===//

Type TFL::readElementType(Code type, MLIRContext *context) {
  Builder builder(context);
  switch (type) {
  case Code::FLOAT16:
    return builder.getF16Type();
  case Code::BFLOAT16:
    return builder.getBF16Type();
  case Code::FLOAT32:
    return builder.getF32Type();
  case Code::FLOAT64:
    return builder.getF64Type();
  case Code::BOOL:
    return builder.getI1Type();
  case Code::INT2:
    return builder.getI2Type();
  case Code::INT4:
    return builder.getI4Type();
  case Code::INT8:
    return builder.getI8Type();
  case Code::INT16:
    return builder.getI16Type();
  case Code::INT32:
    return builder.getI32Type();
  case Code::INT64:
    return builder.getI64Type();
  case Code::UINT8:
    return builder.getIntegerType(8, /*isSigned=*/false);
  case Code::UINT16:
    return builder.getIntegerType(16, /*isSigned=*/false);
  case Code::UINT32:
    return builder.getIntegerType(32, /*isSigned=*/false);
  case Code::UINT64:
    return builder.getIntegerType(64, /*isSigned=*/false);
  case Code::COMPLEX64:
    return ComplexType::get(builder.getF32Type());
  case Code::COMPLEX128:
    return ComplexType::get(builder.getF64Type());
  case Code::STRING:
    return tf_type::StringType::get(context);
  case Code::RESOURCE:
    return tf_type::ResourceType::get(context);
  case Code::VARIANT:
    return tf_type::VariantType::get(context);
  }
  return {};
}

/// The type of what a tensor of `type` stores.
static Type getStoredType(Type type) {
  type = tf_type::dropRefAndSubtypes(getElementTypeOrSelf(type));
  auto getInteger = [&](unsigned width, bool isSigned) {
    return IntegerType::get(type.getContext(), width,
                            isSigned ? IntegerType::Signless
                                     : IntegerType::Unsigned);
  };
  if (auto calibrated = dyn_cast<quant::CalibratedQuantizedType>(type))
    return calibrated.getExpressedType();
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return getInteger(quantized.getStorageTypeIntegralWidth(),
                      quantized.isSigned());
  if (isa<tf_type::Quint8Type>(type))
    return getInteger(8, /*isSigned=*/false);
  return type;
}

std::optional<Code> TFL::writeElementType(Type type) {
  type = getStoredType(type);
  for (Code code : schema::EnumValuesTensorType())
    if (readElementType(code, type.getContext()) == type)
      return code;
  return std::nullopt;
}

std::optional<int> TFL::getTensorTypeCode(Type type) {
  std::optional<Code> code = writeElementType(type);
  return code ? std::optional(int(*code)) : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

static FailureOr<Type>
readQuantizedType(Location loc, const schema::QuantizationParameters &source,
                  IntegerType stored, ArrayRef<int64_t> dims, StringRef data) {
  SmallVector<double> scales;
  // No type has a scale of 0, which stands for a channel of zeros.
  for (float scale : toArray(source.scale()))
    scales.push_back(scale == 0 ? std::numeric_limits<float>::min() : scale);
  SmallVector<int64_t> zeroPoints;
  for (unsigned i = 0; source.zero_point() && i < source.zero_point()->size();
       ++i)
    zeroPoints.push_back(llvm::support::endian::read64le(
        source.zero_point()->Data() + i * sizeof(int64_t)));
  if (zeroPoints.size() <= 1)
    zeroPoints.assign(scales.size(), zeroPoints.empty() ? 0 : zeroPoints[0]);

  bool isSigned = !stored.isUnsigned();
  unsigned width = stored.getWidth();
  using quant::QuantizedType;
  int64_t min = QuantizedType::getDefaultMinimumForInteger(isSigned, width);
  int64_t max = QuantizedType::getDefaultMaximumForInteger(isSigned, width);
  // The file does not say that weights are symmetric, but kernels rely on it.
  if (isSigned && width == 8 && !data.empty() && !data.contains('\x80') &&
      llvm::all_of(zeroPoints, [](int64_t point) { return point == 0; }))
    ++min;
  unsigned flags = isSigned ? quant::QuantizationFlags::Signed : 0;
  Builder builder(loc.getContext());
  Type storage = builder.getIntegerType(width), real = builder.getF32Type();
  auto error = [&] { return emitError(loc, "invalid quantization: "); };
  Type type;
  if (scales.size() == 1) {
    type = quant::UniformQuantizedType::getChecked(
        error, flags, storage, real, scales[0], zeroPoints[0], min, max);
  } else {
    // Old converters give a bias the dimension of its filter.
    int32_t axis = dims.size() == 1 ? 0 : source.quantized_dimension();
    type = quant::UniformQuantizedPerAxisType::getChecked(
        error, flags, storage, real, ArrayRef(scales), ArrayRef(zeroPoints),
        axis, min, max);
  }
  if (!type)
    return failure();
  return type;
}

static FailureOr<Shape> readShape(Location loc, ArrayRef<int32_t> sizes,
                                  bool hasRank) {
  if (sizes.empty() && !hasRank)
    return Shape::unranked();
  return sluice::getShapeFromSizes(loc, Dims(sizes.begin(), sizes.end()),
                                   /*allowUnknown=*/true);
}

FailureOr<TensorType> TFL::readTensorType(Location loc,
                                          const schema::Tensor &tensor,
                                          StringRef data) {
  MLIRContext *context = loc.getContext();
  Type elements = readElementType(tensor.type(), context);
  if (!elements)
    return emitError(loc, "unknown element type ") << int(tensor.type());
  bool hasValue = !data.empty() || tensor.is_variable();
  ArrayRef<int32_t> signature = toArray(tensor.shape_signature());
  FailureOr<Shape> shape = readShape(
      loc, signature.empty() || hasValue ? toArray(tensor.shape()) : signature,
      tensor.has_rank() || hasValue);
  if (failed(shape))
    return failure();

  SmallVector<TensorType> subtypes;
  for (const schema::VariantSubType *sub : toTables(tensor.variant_tensors())) {
    FailureOr<Shape> subshape =
        readShape(loc, toArray(sub->shape()), sub->has_rank());
    Type subelements = readElementType(sub->type(), context);
    if (failed(subshape) || !subelements || tensor.type() != Code::VARIANT)
      return emitError(loc, "invalid type inside a variant");
    subtypes.push_back(subshape->toType(subelements));
  }
  if (!subtypes.empty())
    elements = tf_type::withSubtypes(elements, subtypes);

  const schema::QuantizationParameters *quantization = tensor.quantization();
  if (!quantization)
    return shape->toType(elements);
  if (quantization->details())
    return emitError(loc, "custom and blockwise quantization are unsupported");
  auto stored = dyn_cast<IntegerType>(elements);
  if (stored && stored.getWidth() > 1 && stored.getWidth() < 64 &&
      llvm::any_of(toArray(quantization->scale()),
                   [](float scale) { return scale != 0; })) {
    FailureOr<Type> quantized =
        readQuantizedType(loc, *quantization, stored, shape->getDims(), data);
    if (failed(quantized))
      return failure();
    elements = *quantized;
  }
  return shape->toType(elements);
}

/// A string tensor is a count, the offsets of count + 1 bounds, and the bytes.
static ElementsAttr decodeStrings(RankedTensorType type, StringRef data) {
  size_t words = data.size() / sizeof(uint32_t);
  auto word = [&](size_t index) {
    return llvm::support::endian::read32le(data.data() + 4 * index);
  };
  if (words == 0 || word(0) != type.getNumElements() ||
      word(0) + size_t(2) > words)
    return {};
  SmallVector<StringRef> strings;
  for (size_t index = 1; index <= word(0); ++index) {
    if (word(index) > word(index + 1) || word(index + 1) > data.size())
      return {};
    strings.push_back(data.slice(word(index), word(index + 1)));
  }
  return DenseElementsAttr::get(type, strings);
}

/// Integers narrower than a byte are packed, lowest bits first.
static ElementsAttr decodePacked(RankedTensorType type, StringRef data) {
  unsigned width = type.getElementTypeBitWidth(), perByte = 8 / width;
  int64_t count = type.getNumElements();
  if (int64_t(data.size()) < llvm::divideCeilSigned(count, perByte))
    return {};
  std::vector<char> bytes(count);
  for (auto [index, byte] : llvm::enumerate(bytes))
    byte =
        data[index / perByte] >> (index % perByte * width) & ((1 << width) - 1);
  return DenseElementsAttr::getFromRawBuffer(type, bytes);
}

/// Null if `data` has the wrong size.
static ElementsAttr decodeConstant(RankedTensorType type, StringRef data,
                                   const std::shared_ptr<const void> &owner) {
  Type elements = type.getElementType();
  if (sluice::multiplyDims(type.getShape()) == kDynamic)
    return {};
  if (isa<tf_type::StringType>(elements))
    return type.getNumElements() == 0 ? ElementsAttr(DenseElementsAttr::get(
                                            type, ArrayRef<StringRef>()))
                                      : decodeStrings(type, data);
  if (elements.isInteger(2) || elements.isInteger(4))
    return decodePacked(type, data);
  std::optional<sluice::DType> dtype = sluice::getDType(elements);
  if (!dtype ||
      data.size() / getElementSize(*dtype) < uint64_t(type.getNumElements()))
    return {};
  Tensor tensor =
      data.empty() ? Tensor::allocate(*dtype, type.getShape())
                   : Tensor::wrap(*dtype, type.getShape(), data.data(), owner);
  if (*dtype == sluice::DType::Bool) {
    tensor = Tensor::allocate(*dtype, type.getShape());
    std::copy_n(data.data(), tensor.getNumElements(),
                tensor.getMutableData<bool>());
  }
  return sluice::getAttribute(tensor, type.getContext(), elements);
}

static DenseI32ArrayAttr readIndices(MLIRContext *context,
                                     schema::SparseIndexVector kind,
                                     const void *table) {
  SmallVector<int32_t> indices;
  auto append = [&](const auto *vector) {
    if (vector)
      llvm::append_range(indices, toArray(vector->values()));
  };
  if (kind == schema::SparseIndexVector::Int32Vector)
    append(static_cast<const schema::Int32Vector *>(table));
  else if (kind == schema::SparseIndexVector::Uint16Vector)
    append(static_cast<const schema::Uint16Vector *>(table));
  else if (kind == schema::SparseIndexVector::Uint8Vector)
    append(static_cast<const schema::Uint8Vector *>(table));
  return DenseI32ArrayAttr::get(context, indices);
}

static SparsityParameterAttr
readSparsity(MLIRContext *context, const schema::SparsityParameters &source) {
  SmallVector<DimensionMetadataAttr> dims;
  for (const schema::DimensionMetadata *dim : toTables(source.dim_metadata()))
    dims.push_back(DimensionMetadataAttr::get(
        context,
        dim->format() == schema::DimensionType::DENSE
            ? DimensionType::DENSE
            : DimensionType::SPARSE_CSR,
        dim->dense_size(),
        readIndices(context, dim->array_segments_type(), dim->array_segments()),
        readIndices(context, dim->array_indices_type(), dim->array_indices())));
  return SparsityParameterAttr::get(
      context,
      DenseI32ArrayAttr::get(context, toArray(source.traversal_order())),
      DenseI32ArrayAttr::get(context, toArray(source.block_map())), dims);
}

FailureOr<Value> TFL::readConstant(OpBuilder &builder, Location loc,
                                   const schema::Tensor &tensor,
                                   TensorType type, StringRef data,
                                   const std::shared_ptr<const void> &owner) {
  bool quantized = isa<quant::QuantizedType>(type.getElementType());
  Type stored = getStoredType(type);
  if (!type.hasStaticShape())
    return emitError(loc, "a constant cannot have the type ") << type;
  auto storedType = RankedTensorType::get(type.getShape(), stored);
  std::optional<sluice::DType> dtype = sluice::getDType(stored);
  if (tensor.sparsity() && dtype)
    storedType =
        storedType.clone(int64_t(data.size() / getElementSize(*dtype)));

  ElementsAttr value;
  if (!tensor.is_variable())
    value = decodeConstant(storedType, data, owner);
  else if (stored.isIntOrFloat())
    value = cast<ElementsAttr>(builder.getZeroAttr(storedType));
  if (!value)
    return emitError(loc, "a buffer of ")
           << data.size() << " bytes does not hold a " << type;

  Operation *op;
  if (tensor.sparsity()) {
    auto layout = readSparsity(builder.getContext(), *tensor.sparsity());
    op = quantized
             ? SparseQConstOp::create(builder, loc, type, type, layout, value)
                   .getOperation()
             : SparseConstOp::create(builder, loc, type, layout, value);
  } else {
    op = quantized
             ? QConstOp::create(builder, loc, type, type, value).getOperation()
             : ConstOp::create(builder, loc, value);
  }
  if (tensor.is_variable())
    op->setDiscardableAttr(kIsVariableAttr, builder.getUnitAttr());
  return op->getResult(0);
}

//===----------------------------------------------------------------------===//
// Writing
//===----------------------------------------------------------------------===//

static Tensor encodeStrings(ArrayRef<StringRef> strings) {
  SmallVector<uint32_t> header{uint32_t(strings.size()),
                               uint32_t(4 * (strings.size() + 2))};
  for (StringRef string : strings)
    header.push_back(header.back() + string.size());
  Tensor bytes = Tensor::allocate(sluice::DType::U8, header.back());
  std::memcpy(bytes.getMutableBytes(), header.data(), header[1]);
  for (auto [string, start] : llvm::zip(strings, llvm::drop_begin(header)))
    llvm::copy(string, bytes.getMutableBytes() + start);
  return bytes;
}

static Tensor encodePacked(DenseIntElementsAttr values, unsigned width) {
  unsigned perByte = 8 / width;
  SmallVector<uint8_t> bytes(llvm::divideCeil(values.size(), perByte));
  for (auto [index, value] : llvm::enumerate(values))
    bytes[index / perByte] |= value.getLoBits(width).getZExtValue()
                              << (index % perByte * width);
  return Tensor::get<uint8_t>(int64_t(bytes.size()), bytes);
}

FailureOr<Tensor> TFL::encodeConstant(Location loc, ElementsAttr value,
                                      Type elements) {
  Type stored = getStoredType(elements);
  auto integers = dyn_cast<DenseIntElementsAttr>(value);
  if (integers && (stored.isInteger(2) || stored.isInteger(4)))
    return encodePacked(integers, stored.getIntOrFloatBitWidth());
  std::optional<Tensor> tensor = sluice::getTensor(value);
  if (!tensor)
    return emitError(loc, "the elements of this constant are not available");
  if (failed(sluice::AllocationLimit::check(loc, tensor->getDType(),
                                            tensor->getShape())))
    return failure();
  if (tensor->getDType() == sluice::DType::String)
    return encodeStrings(tensor->getValues<StringRef>());
  std::optional<sluice::DType> dtype = sluice::getDType(stored);
  if (!dtype || getElementSize(*dtype) != getElementSize(tensor->getDType()))
    return emitError(loc, "a constant of ")
           << elements << " cannot hold " << value.getElementType();
  return *tensor;
}

static Offset<schema::QuantizationParameters>
writeQuantization(FlatBufferBuilder &builder, const TensorRecord &record) {
  SmallVector<float> min = record.min, max = record.max, scales = record.scales;
  SmallVector<int64_t> zeroPoints(scales.size(), record.zeroPoint);
  int32_t axis = 0;
  Type elements = record.type.getElementType();
  if (auto type = dyn_cast<quant::UniformQuantizedType>(elements)) {
    scales = {float(type.getScale())};
    zeroPoints = {type.getZeroPoint()};
  } else if (auto type =
                 dyn_cast<quant::UniformQuantizedPerAxisType>(elements)) {
    scales.assign(type.getScales().begin(), type.getScales().end());
    zeroPoints.assign(type.getZeroPoints());
    axis = type.getQuantizedDimension();
  } else if (auto type = dyn_cast<quant::CalibratedQuantizedType>(elements)) {
    min = {float(type.getMin())};
    max = {float(type.getMax())};
  }
  if (min.empty() && scales.empty())
    return {};
  auto write = [&](auto &values) {
    return values.empty() ? 0 : writeVector(builder, ArrayRef(values)).o;
  };
  unsigned lists[] = {write(min), write(max), write(scales), write(zeroPoints)};
  return schema::CreateQuantizationParameters(
      builder, lists[0], lists[1], lists[2], lists[3],
      schema::QuantizationDetails::NONE, 0, axis);
}

/// Writes `attribute` with the narrowest integers that hold it.
static std::pair<schema::SparseIndexVector, Offset<void>>
writeIndices(FlatBufferBuilder &builder, DenseI32ArrayAttr attribute) {
  using Kind = schema::SparseIndexVector;
  ArrayRef<int32_t> indices = attribute;
  auto write = [&](auto narrow) {
    return writeVector(builder,
                       ArrayRef(llvm::to_vector_of<decltype(narrow)>(indices)));
  };
  if (llvm::all_of(indices, llvm::isUInt<8>))
    return {Kind::Uint8Vector,
            schema::CreateUint8Vector(builder, write(uint8_t())).Union()};
  if (llvm::all_of(indices, llvm::isUInt<16>))
    return {Kind::Uint16Vector,
            schema::CreateUint16Vector(builder, write(uint16_t())).Union()};
  return {Kind::Int32Vector,
          schema::CreateInt32Vector(builder, write(int32_t())).Union()};
}

static Offset<schema::SparsityParameters>
writeSparsity(FlatBufferBuilder &builder, SparsityParameterAttr sparsity) {
  if (!sparsity)
    return {};
  SmallVector<Offset<schema::DimensionMetadata>> dims;
  for (DimensionMetadataAttr dim : sparsity.getDimMetadata()) {
    if (dim.getFormat() == DimensionType::DENSE) {
      dims.push_back(schema::CreateDimensionMetadata(
          builder, schema::DimensionType::DENSE, dim.getDenseSize()));
      continue;
    }
    auto [segmentsKind, segments] = writeIndices(builder, dim.getSegments());
    auto [indicesKind, indices] = writeIndices(builder, dim.getIndices());
    dims.push_back(schema::CreateDimensionMetadata(
        builder, schema::DimensionType::SPARSE_CSR, dim.getDenseSize(),
        segmentsKind, segments, indicesKind, indices));
  }
  auto order = writeVector<int32_t>(builder, sparsity.getTraversalOrder());
  auto blocks = writeVector<int32_t>(builder, sparsity.getBlockMap());
  return schema::CreateSparsityParameters(builder, order, blocks,
                                          writeVector(builder, ArrayRef(dims)));
}

/// The dimensions of `type`, with `unknown` for the dynamic ones.
static Offset<flatbuffers::Vector<int32_t>>
writeShape(FlatBufferBuilder &builder, Type type, int32_t unknown) {
  SmallVector<int32_t> sizes;
  for (Shape shape = Shape::of(type); int64_t size : shape.getDims())
    sizes.push_back(size == kDynamic ? unknown : size);
  return writeVector(builder, ArrayRef(sizes));
}

FailureOr<Offset<schema::Tensor>> TFL::writeTensor(FlatBufferBuilder &builder,
                                                   Location loc,
                                                   const TensorRecord &record) {
  TensorType type = record.type;
  Shape shape = Shape::of(type);
  std::optional<Code> code = writeElementType(type);
  if (!code || llvm::any_of(shape.getDims(),
                            [](int64_t size) { return size > INT32_MAX; }))
    return emitError(loc, "a .tflite file cannot hold a ") << type;

  SmallVector<Offset<schema::VariantSubType>> subtypes;
  if (code == Code::VARIANT)
    for (TensorType subtype : tf_type::getSubtypes(type))
      if (std::optional<Code> subcode = writeElementType(subtype))
        subtypes.push_back(schema::CreateVariantSubType(
            builder, writeShape(builder, subtype, -1), *subcode,
            subtype.hasRank()));
  auto variants =
      subtypes.empty() ? 0 : writeVector(builder, ArrayRef(subtypes)).o;
  bool hasDefault = record.defaultShape && !shape.isStatic() &&
                    record.defaultShape.size() == shape.getRank();
  auto sizes = hasDefault ? writeVector<int32_t>(builder, record.defaultShape)
                          : writeShape(builder, type, 1);
  auto signature = shape.hasRank() && !shape.isStatic()
                       ? writeShape(builder, type, -1).o
                       : 0;
  auto name = writeString(builder, record.name);
  auto quantization = writeQuantization(builder, record);
  auto sparsity = writeSparsity(builder, record.sparsity);
  return schema::CreateTensor(builder, sizes, *code, record.buffer, name,
                              quantization, record.isVariable, sparsity,
                              signature, shape.hasRank(), variants);
}
