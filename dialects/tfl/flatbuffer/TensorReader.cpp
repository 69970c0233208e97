//===- TensorReader.cpp - Reading types and constants ---------------------===//

#include "dialects/tfl/flatbuffer/TensorReader.h"

#include "dialects/tfl/flatbuffer/Attributes.h"
#include "dialects/tfl/flatbuffer/ElementTypes.h"
#include "dialects/tfl/ir/Builders.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::TFL;

static FailureOr<Type>
readQuantizedType(Location loc, const schema::QuantizationParameters &source,
                  IntegerType stored, ArrayRef<int64_t> dims, StringRef data) {
  SmallVector<double> scales;
  // No type has a scale of 0, which stands for a channel of zeros.
  for (float scale : toArray(source.scale()))
    scales.push_back(scale == 0 ? std::numeric_limits<float>::min() : scale);
  // Old files do not align these numbers.
  SmallVector<int64_t> zeroPoints;
  for (unsigned index = 0;
       source.zero_point() && index < source.zero_point()->size(); ++index)
    zeroPoints.push_back(llvm::support::endian::read64le(
        source.zero_point()->Data() + index * sizeof(int64_t)));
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
  for (const schema::VariantSubType *subtype :
       toTables(tensor.variant_tensors())) {
    FailureOr<Shape> subshape =
        readShape(loc, toArray(subtype->shape()), subtype->has_rank());
    Type subelements = readElementType(subtype->type(), context);
    if (failed(subshape) || !subelements ||
        tensor.type() != schema::TensorType::VARIANT)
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
