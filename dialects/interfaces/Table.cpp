//===- Table.cpp - The value of a lookup table ----------------------------===//

#include "dialects/interfaces/Table.h"

#include "utils/tensor/Movement.h"
#include "utils/tensor/Strided.h"

using namespace mlir;
using namespace mlir::sluice;

static StringRef getKey(const Tensor &keys, int64_t index) {
  if (keys.getDType() == DType::String)
    return keys.getData<StringRef>()[index];
  size_t size = getElementSize(keys.getDType());
  return {keys.getBytes() + index * size, size};
}

static Dims concatenate(ArrayRef<int64_t> outer, ArrayRef<int64_t> inner) {
  Dims dims(outer);
  llvm::append_range(dims, inner);
  return dims;
}

LogicalResult Table::insert(OptionalLoc loc, const Tensor &keys,
                            const Tensor &values) {
  if (failed(mergeShapes(loc, concatenate(keys.getDims(), valueDims),
                         values.getShape())))
    return failure();
  if (!entries.empty() &&
      (keys.getDType() != keyDType || values.getDType() != valueDType))
    return emitOptionalError(loc, "the table holds other types");
  keyDType = keys.getDType();
  valueDType = values.getDType();
  for (int64_t index = 0; index < keys.getNumElements(); ++index) {
    size_t size = values.getNumBytes() / keys.getNumElements();
    Entry &entry = entries[getKey(keys, index).str()];
    size_t keySize = getElementSize(keyDType);
    entry.key.assign(keys.getBytes() + index * keySize, keySize);
    entry.value.assign(values.getBytes() + index * size, size);
  }
  return success();
}

void Table::remove(const Tensor &keys) {
  for (int64_t index = 0; index < keys.getNumElements(); ++index)
    entries.erase(getKey(keys, index).str());
}

FailureOr<Tensor> Table::find(OptionalLoc loc, const Tensor &keys,
                              const Tensor &fallback) const {
  if (!entries.empty() &&
      (keys.getDType() != keyDType || fallback.getDType() != valueDType))
    return emitOptionalError(loc, "the table holds other types");
  FailureOr<Tensor> result = kernels::broadcastTo(
      loc, fallback, concatenate(keys.getDims(), valueDims));
  if (failed(result) || failed(result = kernels::clone(loc, *result)))
    return failure();
  for (int64_t index = 0; index < keys.getNumElements(); ++index) {
    auto found = entries.find(std::string_view(getKey(keys, index)));
    if (found == entries.end())
      continue;
    const std::string &value = found->second.value;
    llvm::copy(value, result->getMutableBytes() + index * value.size());
  }
  return result;
}

SmallVector<Tensor> Table::getContents() const {
  Tensor keys = Tensor::allocate(keyDType, size());
  Tensor values = Tensor::allocate(valueDType, concatenate(size(), valueDims));
  char *key = keys.getMutableBytes(), *value = values.getMutableBytes();
  for (const Entry &entry : llvm::make_second_range(entries)) {
    key = llvm::copy(entry.key, key);
    value = llvm::copy(entry.value, value);
  }
  return {keys, values};
}
