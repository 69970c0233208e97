//===- Constants.cpp - One view of constant tensors -----------------------===//

#include "dialects/interfaces/Constants.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <mutex>

using namespace mlir;
using namespace mlir::sluice;

namespace {
/// The tensors behind the blobs that getAttribute made. A tensor read from such
/// a blob shares this one's memory, and so outlives the blob's release.
struct BlobTable {
  std::mutex mutex;
  DenseMap<AsmDialectResourceHandle, Tensor> tensors;
  /// The same blobs by their bytes, which never change, and their type.
  DenseMap<std::pair<const char *, Type>, DenseResourceElementsAttr> attributes;

  static BlobTable &get() {
    // Never destroyed, since a context may outlive any static object.
    static auto *table = new BlobTable();
    return *table;
  }
};
} // namespace

static std::optional<Tensor> getBlobTensor(DenseResourceElementsAttr attribute,
                                           DType dtype) {
  ArrayRef<int64_t> dims = attribute.getType().getShape();
  ArrayRef<char> data = attribute.getData();
  if (int64_t(data.size()) !=
      multiplyDims(multiplyDims(dims), getElementSize(dtype)))
    return std::nullopt;
  BlobTable &table = BlobTable::get();
  std::lock_guard lock(table.mutex);
  auto entry = table.tensors.find(attribute.getRawHandle());
  if (entry != table.tensors.end())
    return entry->second.reinterpret(dtype, dims);
  return Tensor::wrap(dtype, dims, data.data(), nullptr);
}

static std::optional<Tensor> getDenseTensor(DenseElementsAttr attribute) {
  ArrayRef<int64_t> dims = attribute.getType().getShape();
  if (!isKnown(multiplyDims(dims)))
    return std::nullopt;
  ArrayRef<int64_t> stored = attribute.isSplat() ? ArrayRef<int64_t>() : dims;
  std::optional<DType> dtype = getDType(attribute.getElementType());
  std::optional<Tensor> tensor;
  if (auto strings = dyn_cast<DenseStringElementsAttr>(attribute)) {
    tensor = Tensor::wrap(DType::String, stored,
                          strings.getRawStringData().data(), nullptr);
  } else if (dtype == DType::Bool) {
    // The attribute packs its bits.
    tensor = Tensor::allocate(DType::Bool, stored);
    std::copy_n(attribute.value_begin<bool>(), tensor->getNumElements(),
                tensor->getMutableData<bool>());
  } else if (dtype) {
    tensor =
        Tensor::wrap(*dtype, stored, attribute.getRawData().data(), nullptr);
  }
  if (tensor && attribute.isSplat() && !dims.empty())
    return Tensor::splat(*tensor, dims);
  return tensor;
}

std::optional<Tensor> sluice::getTensor(Attribute attribute) {
  if (!attribute)
    return std::nullopt;
  if (auto dense = dyn_cast<DenseElementsAttr>(attribute))
    return getDenseTensor(dense);
  if (auto blob = dyn_cast<DenseResourceElementsAttr>(attribute)) {
    std::optional<DType> dtype = getDType(blob.getType());
    return dtype ? getBlobTensor(blob, *dtype) : std::nullopt;
  }
  if (isa<IntegerAttr, FloatAttr>(attribute)) {
    auto type = RankedTensorType::get({}, cast<TypedAttr>(attribute).getType());
    return getDenseTensor(DenseElementsAttr::get(type, attribute));
  }
  return std::nullopt;
}

std::optional<Tensor> sluice::getConstant(Value value) {
  Attribute attribute;
  if (!matchPattern(value, m_Constant(&attribute)))
    return std::nullopt;
  return getTensor(attribute);
}

std::optional<Dims> sluice::getConstantInts(Value value) {
  std::optional<Tensor> tensor = getConstant(value);
  // A splat can stand for more integers than memory holds.
  constexpr int64_t maxSplatElements = 1 << 24;
  if (!tensor || !isInteger(tensor->getDType()) ||
      (tensor->isSplat() && tensor->getNumElements() > maxSplatElements))
    return std::nullopt;
  return tensor->getInts();
}

std::optional<int64_t> sluice::getConstantInt(Value value) {
  std::optional<Tensor> tensor = getConstant(value);
  if (!tensor || !isInteger(tensor->getDType()) ||
      tensor->getNumElements() != 1)
    return std::nullopt;
  return tensor->getInts().front();
}

std::optional<Dims> sluice::getPermutation(Value value) {
  std::optional<Dims> axes = getConstantInts(value);
  return axes ? normalizePermutation(*axes) : std::nullopt;
}

static RankedTensorType getTensorType(const Tensor &tensor,
                                      MLIRContext *context, Type elementType) {
  if (!elementType)
    elementType = getElementType(tensor.getDType(), context);
  return RankedTensorType::get(tensor.getDims(), elementType);
}

DenseElementsAttr sluice::getDenseAttribute(const Tensor &tensor,
                                            MLIRContext *context,
                                            Type elementType) {
  RankedTensorType type = getTensorType(tensor, context, elementType);
  Tensor stored = tensor.isSplat() ? tensor.getFirstElement() : tensor;
  if (stored.getDType() == DType::String)
    return DenseElementsAttr::get(type, stored.getValues<StringRef>());
  if (stored.getDType() == DType::Bool)
    return DenseElementsAttr::get(type, stored.getValues<bool>());
  return DenseElementsAttr::getFromRawBuffer(
      type, {stored.getBytes(), stored.getNumBytes()});
}

/// Whether all elements have the same bytes.
static bool isUniform(const Tensor &tensor) {
  size_t size = getElementSize(tensor.getDType());
  return std::memcmp(tensor.getBytes(), tensor.getBytes() + size,
                     tensor.getNumBytes() - size) == 0;
}

static ElementsAttr getBlob(const Tensor &tensor, ShapedType type,
                            StringRef name) {
  ArrayRef<char> data(tensor.getBytes(), tensor.getNumBytes());
  std::pair<const char *, Type> key(data.data(), type);
  BlobTable &table = BlobTable::get();
  if (std::lock_guard lock(table.mutex);
      DenseResourceElementsAttr known = table.attributes.lookup(key))
    return known;

  // A name made from the contents does not depend on which thread came first.
  std::string hashed;
  if (name.empty()) {
    StringRef sample(data.data(), kMinBlobBytes);
    name = hashed = "blob_" + llvm::utohexstr(llvm::xxh3_64bits(sample));
  }
  auto attribute =
      DenseResourceElementsAttr::get(type, name, AsmResourceBlob());
  DenseResourceElementsHandle handle = attribute.getRawHandle();
  auto forget = [&table, handle, key](void *, size_t, size_t) {
    std::lock_guard lock(table.mutex);
    table.attributes.erase(key);
    table.tensors.erase(handle);
  };
  size_t alignment = std::min<size_t>(getElementSize(tensor.getDType()), 8);
  handle.getResource()->setBlob(
      AsmResourceBlob(data, alignment, forget, /*dataIsMutable=*/false));
  std::lock_guard lock(table.mutex);
  table.tensors.try_emplace(handle, tensor);
  table.attributes.try_emplace(key, attribute);
  return attribute;
}

ElementsAttr sluice::getAttribute(const Tensor &tensor, MLIRContext *context,
                                  Type elementType, StringRef name) {
  if (tensor.isSplat() || tensor.getDType() == DType::String ||
      tensor.getNumBytes() < kMinBlobBytes)
    return getDenseAttribute(tensor, context, elementType);
  if (isUniform(tensor))
    return getDenseAttribute(Tensor::splat(tensor, tensor.getDims()), context,
                             elementType);
  return getBlob(tensor, getTensorType(tensor, context, elementType), name);
}

void sluice::releaseUnusedBlobs(Operation *root) {
  DenseSet<AsmDialectResourceHandle> unused;
  {
    BlobTable &table = BlobTable::get();
    std::lock_guard lock(table.mutex);
    for (AsmDialectResourceHandle handle : table.tensors.keys())
      if (handle.getDialect()->getContext() == root->getContext())
        unused.insert(handle);
  }
  if (unused.empty())
    return;

  AttrTypeWalker walker;
  walker.addWalk([&](DenseResourceElementsAttr blob) {
    unused.erase(blob.getRawHandle());
  });
  root->walk([&](Operation *op) {
    // A dictionary of all attributes would stay in the context.
    NamedAttrList attributes(op->getRawDictionaryAttrs());
    if (op->getPropertiesStorageSize())
      op->getName().populateInherentAttrs(op, attributes);
    for (NamedAttribute attribute : attributes)
      walker.walk(attribute.getValue());
    if (!op->isRegistered() && op->getPropertiesStorageSize())
      walker.walk(op->getPropertiesAsAttribute());
  });
  // Assigning to a blob runs its deleter.
  for (AsmDialectResourceHandle handle : unused)
    *cast<DenseResourceElementsHandle>(handle).getBlob() = AsmResourceBlob();
}

namespace {
class BlobRelease : public PassInstrumentation {
  // A pass may run a pipeline of its own on scratch IR, which has no parent
  // either: only the end of the outermost pass is a safe point.
  void runBeforePass(Pass *, Operation *) override { ++depth; }
  void runAfterPassFailed(Pass *, Operation *) override { --depth; }
  void runAfterPass(Pass *, Operation *op) override {
    if (--depth == 0 && !op->getParentOp())
      releaseUnusedBlobs(op);
  }

  unsigned depth = 0;
};
} // namespace

std::unique_ptr<PassInstrumentation>
sluice::createBlobReleaseInstrumentation() {
  return std::make_unique<BlobRelease>();
}
