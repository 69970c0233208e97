//===- CheckpointSlices.cpp - Tensors that are stored in pieces -----------===//
//
// A partitioned variable, or a tensor larger than a shard, has an entry that
// lists its pieces. Each piece has an entry of its own.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf_saved_model/reader/Checkpoint.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/tf_executor/graphdef/Tensors.h"
#include "mlir/IR/Diagnostics.h"

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_saved_model;
using sluice::Tensor;

namespace {
/// A part of a tensor.
struct Box {
  SmallVector<int64_t> starts, sizes;

  bool operator==(const Box &) const = default;
};
} // namespace

//===----------------------------------------------------------------------===//
// A piece's key is in an encoding that sorts like the values that it encodes.
//===----------------------------------------------------------------------===//

static void appendBigEndian(std::string &key, const APInt &bits) {
  for (unsigned end = bits.getBitWidth(); end != 0; end -= 8)
    key += char(bits.extractBitsAsZExtValue(8, end - 8));
}

/// A count of bytes, and then those.
static void appendUnsigned(std::string &key, uint64_t value) {
  unsigned length = llvm::divideCeil(llvm::bit_width(value), 8);
  key += char(length);
  appendBigEndian(key, APInt(8 * length, value));
}

/// Two's complement, with one leading bit flipped for each byte.
static void appendSigned(std::string &key, int64_t value) {
  unsigned length =
      llvm::bit_width(uint64_t(value < 0 ? ~value : value)) / 7 + 1;
  APInt bits = APInt(64, value, /*isSigned=*/true).sextOrTrunc(8 * length);
  appendBigEndian(key, bits ^ APInt::getHighBitsSet(8 * length, length));
}

static std::string getPieceKey(StringRef name, const TensorSliceProto &slice) {
  std::string key;
  appendUnsigned(key, 0);
  for (char letter : name) {
    key += letter;
    if (letter == '\0' || letter == '\xff')
      key += char(~letter);
  }
  key += {'\0', '\1'};
  appendUnsigned(key, slice.extent_size());
  for (const TensorSliceExtent &extent : slice.extent()) {
    appendSigned(key, extent.start());
    appendSigned(key, extent.has_length() ? extent.length() : -1);
  }
  return key;
}

//===----------------------------------------------------------------------===//
// Boxes
//===----------------------------------------------------------------------===//

/// Nothing if `slice` is not within a tensor of `shape`. Without extents it is
/// the whole tensor.
static std::optional<Box> getBox(const TensorSliceProto &slice,
                                 ArrayRef<int64_t> shape) {
  Box box{SmallVector<int64_t>(shape.size()), llvm::to_vector(shape)};
  if (slice.extent().empty())
    return box;
  if (size_t(slice.extent_size()) != shape.size())
    return std::nullopt;
  for (auto [extent, start, size] :
       llvm::zip(slice.extent(), box.starts, box.sizes)) {
    if (!extent.has_length())
      continue;
    if (extent.start() < 0 || extent.length() < 0 ||
        extent.length() > size - extent.start())
      return std::nullopt;
    start = extent.start();
    size = extent.length();
  }
  return box;
}

static std::optional<Box> parseBox(StringRef text, ArrayRef<int64_t> shape) {
  SmallVector<StringRef> extents;
  text.substr(text.rfind(' ') + 1).split(extents, ':', -1, /*KeepEmpty=*/false);
  TensorSliceProto slice;
  for (StringRef extent : extents) {
    TensorSliceExtent &parsed = *slice.add_extent();
    if (extent == "-")
      continue;
    int64_t start = 0, length = 0;
    if (extent.split(',').first.getAsInteger(10, start) ||
        extent.split(',').second.getAsInteger(10, length))
      return std::nullopt;
    parsed.set_start(start);
    parsed.set_length(length);
  }
  return getBox(slice, shape);
}

static Box intersect(const Box &a, const Box &b) {
  Box common;
  for (size_t dim = 0; dim < a.starts.size(); ++dim) {
    int64_t start = std::max(a.starts[dim], b.starts[dim]);
    int64_t end =
        std::min(a.starts[dim] + a.sizes[dim], b.starts[dim] + b.sizes[dim]);
    common.starts.push_back(start);
    common.sizes.push_back(std::max<int64_t>(end - start, 0));
  }
  return common;
}

/// Copies the rows of `common`, which is not empty, between two parts of a
/// tensor.
static void copyRows(const Box &common, const Tensor &source, const Box &from,
                     Tensor &target, const Box &to) {
  size_t elementSize = getElementSize(source.getDType());
  auto getOffset = [&](const Box &box, int64_t row) {
    int64_t offset = common.starts.back() - box.starts.back(), stride = 1;
    for (size_t dim = box.sizes.size() - 1; dim-- != 0;
         row /= common.sizes[dim]) {
      stride *= box.sizes[dim + 1];
      offset +=
          (common.starts[dim] - box.starts[dim] + row % common.sizes[dim]) *
          stride;
    }
    return offset * elementSize;
  };
  for (int64_t row :
       llvm::seq(sluice::multiplyDims(ArrayRef(common.sizes).drop_back())))
    std::memcpy(target.getMutableBytes() + getOffset(to, row),
                source.getBytes() + getOffset(from, row),
                common.sizes.back() * elementSize);
}

FailureOr<ElementsAttr> Checkpoint::readSlices(const BundleEntryProto &entry,
                                               StringRef key, StringRef slice) {
  FailureOr<RankedTensorType> whole =
      readStaticType(loc, entry.dtype(), entry.shape());
  if (failed(whole))
    return failure();
  std::optional<Box> wanted = parseBox(slice, whole->getShape());
  if (!wanted)
    return emitError(loc, "the checkpoint's tensor '")
           << key << "' has no slice '" << slice << "'";

  Repeated<TensorSliceProto> pieces = entry.slices();
  if (pieces.empty())
    pieces.Add();
  std::optional<Tensor> result;
  int64_t missing = sluice::multiplyDims(wanted->sizes);
  for (const TensorSliceProto &piece : pieces) {
    std::optional<Box> stored = getBox(piece, whole->getShape());
    if (!stored)
      return reportCorrupt(key);
    Box common = intersect(*stored, *wanted);
    if (stored != wanted && llvm::is_contained(common.sizes, 0))
      continue;
    FailureOr<BundleEntryProto> own =
        entry.slices().empty() ? entry
                               : findEntry(getPieceKey(key, piece), key);
    if (failed(own))
      return failure();
    FailureOr<ElementsAttr> value = readWhole(*own, key);
    if (failed(value))
      return failure();
    if (value->getType() != whole->clone(stored->sizes))
      return reportCorrupt(key);
    if (stored == wanted)
      return value;

    std::optional<Tensor> source = sluice::getTensor(*value);
    if (!source)
      return emitError(loc, "cannot join the pieces of '")
             << key << "', a " << *whole;
    if (!result)
      result = Tensor::allocate(loc, source->getDType(),
                                sluice::Shape(ArrayRef(wanted->sizes)));
    if (!result)
      return failure();
    copyRows(common, *source, *stored, *result, *wanted);
    missing -= sluice::multiplyDims(common.sizes);
  }
  if (!result || missing != 0)
    return reportCorrupt(key) << ": its pieces do not add up to it";
  return sluice::getAttribute(*result, loc.getContext(),
                              whole->getElementType());
}
