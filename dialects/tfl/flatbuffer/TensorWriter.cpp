//===- TensorWriter.cpp - Writing types and constants ---------------------===//

#include "dialects/tfl/flatbuffer/TensorWriter.h"

#include "dialects/tfl/flatbuffer/ElementTypes.h"
#include "dialects/tfl/ir/Quantized.h"

using namespace mlir;
using namespace mlir::TFL;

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
  if (auto parameters = QuantizationParameters::of(elements)) {
    scales = parameters->scales;
    zeroPoints = parameters->zeroPoints;
    axis = std::max<int64_t>(parameters->axis, 0);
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
      schema::QuantizationDetails::NONE, /*details=*/0, axis);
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
  std::optional<schema::TensorType> code = writeElementType(type);
  if (!code || llvm::any_of(shape.getDims(),
                            [](int64_t size) { return size > INT32_MAX; }))
    return emitError(loc, "a .tflite file cannot hold a ") << type;

  SmallVector<Offset<schema::VariantSubType>> subtypes;
  if (code == schema::TensorType::VARIANT)
    for (TensorType subtype : tf_type::getSubtypes(type))
      if (std::optional<schema::TensorType> subcode = writeElementType(subtype))
        subtypes.push_back(schema::CreateVariantSubType(
            builder, writeShape(builder, subtype, /*unknown=*/-1), *subcode,
            subtype.hasRank()));
  auto variants =
      subtypes.empty() ? 0 : writeVector(builder, ArrayRef(subtypes)).o;
  bool hasDefault = record.defaultShape && !shape.isStatic() &&
                    record.defaultShape.size() == shape.getRank();
  auto sizes = hasDefault ? writeVector<int32_t>(builder, record.defaultShape)
                          : writeShape(builder, type, /*unknown=*/1);
  auto signature = shape.hasRank() && !shape.isStatic()
                       ? writeShape(builder, type, /*unknown=*/-1).o
                       : 0;
  auto name = writeString(builder, record.name);
  auto quantization = writeQuantization(builder, record);
  auto sparsity = writeSparsity(builder, record.sparsity);
  return schema::CreateTensor(builder, sizes, *code, record.buffer, name,
                              quantization, record.isVariable, sparsity,
                              signature, shape.hasRank(), variants);
}
