//===- ConstantLists.cpp - Tensor lists within constants ------------------===//
//
// A list is a variant whose tensors are the items that are set. Its metadata is
// a sequence of varints (the number of unset items, their indices, the data
// type and the limit on the length) and then the items' TensorShapeProto.
//
//===----------------------------------------------------------------------===//

#include "passes/tf_to_tfl/ConstantLists.h"

#include "dialects/tf_executor/graphdef/Tensors.h"
#include "llvm/Support/DataExtractor.h"

using namespace mlir;
using namespace mlir::TFL;

bool TFL::isConstantList(Operation *op) {
  auto constant = dyn_cast<TF::ConstOp>(op);
  auto opaque = constant
                    ? dyn_cast<tf_type::TensorProtoAttr>(constant.getValue())
                    : nullptr;
  return opaque && tf_type::isVariant(constant.getType()) &&
         opaque.getValue().contains("tensorflow::TensorList");
}

/// The one variant in `tensor`. As content, it follows its size.
static std::optional<tf_proto::VariantTensorDataProto>
getOnlyVariant(const tf_proto::TensorProto &tensor) {
  if (tensor.tensor_shape().dim_size() != 0)
    return std::nullopt;
  if (tensor.variant_val_size() == 1)
    return tensor.variant_val(0);
  StringRef content = tensor.tensor_content();
  uint64_t offset = 0;
  uint64_t size =
      llvm::DataExtractor(content, /*IsLittleEndian=*/true, /*AddressSize=*/8)
          .getULEB128(&offset);
  tf_proto::VariantTensorDataProto variant;
  if (!tf_proto::decode(content.substr(offset, size), variant))
    return std::nullopt;
  return variant;
}

std::optional<ConstantList> TFL::decodeConstantList(TF::ConstOp op) {
  tf_proto::TensorProto tensor;
  if (failed(tf_proto::writeTensor(op.getLoc(), op.getValue(), tensor)))
    return std::nullopt;
  std::optional<tf_proto::VariantTensorDataProto> variant =
      getOnlyVariant(tensor);
  if (!variant)
    return std::nullopt;

  llvm::DataExtractor metadata(StringRef(variant->metadata()),
                               /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(0);
  SmallVector<uint64_t> unset;
  for (uint64_t count = metadata.getULEB128(cursor); count && cursor; --count)
    unset.push_back(metadata.getULEB128(cursor));
  uint64_t dataType = metadata.getULEB128(cursor);
  // The limit on the length does not matter.
  metadata.getULEB128(cursor);
  tf_proto::TensorShapeProto shape;
  if (errorToBool(cursor.takeError()) ||
      !tf_proto::decode(metadata.getData().substr(cursor.tell()), shape))
    return std::nullopt;
  FailureOr<TensorType> itemType =
      tf_proto::readTensorType(op.getLoc(), dataType, shape);
  if (failed(itemType))
    return std::nullopt;

  ConstantList list{*itemType, {}};
  ArrayRef<uint64_t> pending = unset;
  auto skipUnset = [&] {
    for (; !pending.empty() && pending.front() == list.items.size();
         pending.consume_front())
      list.items.emplace_back();
  };
  for (const tf_proto::TensorProto &item : variant->tensors()) {
    skipUnset();
    FailureOr<ElementsAttr> value =
        tf_proto::readTensor(op.getLoc(), item, /*owner=*/nullptr);
    if (failed(value))
      return std::nullopt;
    list.items.push_back(*value);
  }
  skipUnset();
  return pending.empty() ? std::optional(list) : std::nullopt;
}
