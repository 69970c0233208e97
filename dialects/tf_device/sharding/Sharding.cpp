//===- Sharding.cpp - Reading and writing OpSharding ----------------------===//

#include "dialects/tf_device/sharding/Sharding.h"

#include "dialects/tf_device/sharding/Sharding.pb.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::tf_device;
using proto::OpSharding;

/// Far above any replica, and low enough to list.
constexpr int64_t kMaxCores = 1 << 20;

/// The product of `sizes`, if they are positive and it is at most `kMaxCores`.
static std::optional<int64_t> countCores(ArrayRef<int64_t> sizes) {
  int64_t count = 1;
  for (int64_t size : sizes) {
    if (size < 1 || size > kMaxCores / count)
      return std::nullopt;
    count *= size;
  }
  return count;
}

/// The cores 0, 1, ... in an array of `shape`, transposed. Empty if malformed.
static SmallVector<int64_t> expandIota(ArrayRef<int64_t> shape,
                                       ArrayRef<int64_t> permutation) {
  std::optional<int64_t> count = countCores(shape);
  if (!count || permutation.size() != shape.size() ||
      !llvm::all_of(permutation,
                    [&](int64_t axis) {
                      return axis >= 0 && axis < std::ssize(shape);
                    }) ||
      !isPermutationVector(permutation))
    return {};
  SmallVector<int64_t> strides =
      applyPermutation(computeStrides(shape), permutation);
  SmallVector<int64_t> basis =
      computeStrides(applyPermutation(shape, permutation));
  return llvm::map_to_vector(llvm::seq(*count), [&](int64_t index) {
    return linearize(delinearize(index, basis), strides);
  });
}

static std::optional<Sharding> read(const OpSharding &message) {
  if (!OpSharding::Type_IsValid(message.type()))
    return std::nullopt;
  Sharding sharding{static_cast<Sharding::Kind>(message.type())};
  for (const OpSharding &element : message.tuple_shardings()) {
    std::optional<Sharding> part = read(element);
    if (!part)
      return std::nullopt;
    sharding.elements.push_back(*part);
  }
  llvm::append_range(sharding.cores, message.tile_assignment_devices());
  if (sharding.kind == Sharding::Kind::Maximal && sharding.cores.size() != 1)
    return std::nullopt;
  if (sharding.kind != Sharding::Kind::Tiled)
    return sharding;

  if (!message.iota_reshape_dims().empty())
    sharding.cores =
        expandIota(llvm::to_vector_of<int64_t>(message.iota_reshape_dims()),
                   llvm::to_vector_of<int64_t>(message.iota_transpose_perm()));
  llvm::append_range(sharding.tiles, message.tile_assignment_dimensions());
  size_t numGroupAxes =
      message.replicate_on_last_tile_dim() ? 1 : message.last_tile_dims_size();
  if (countCores(sharding.tiles) != std::ssize(sharding.cores) ||
      numGroupAxes > sharding.tiles.size())
    return std::nullopt;
  if (llvm::is_contained(message.last_tile_dims(), OpSharding::MANUAL))
    return std::nullopt;
  sharding.tiles.pop_back_n(numGroupAxes);
  return sharding;
}

/// Takes numbers with commas between them off the front of `text`.
template <typename List>
static bool consumeList(StringRef &text, List &list, StringRef end) {
  do {
    int32_t number = 0;
    if (text.consumeInteger(10, number))
      return false;
    list.Add(number);
  } while (text.consume_front(","));
  return text.consume_front(end);
}

static bool parseText(StringRef text, OpSharding &message) {
  if (text == "replicated" || text == "manual") {
    message.set_type(text == "manual" ? OpSharding::MANUAL
                                      : OpSharding::REPLICATED);
    return true;
  }
  if (text.consume_front("maximal device=")) {
    message.set_type(OpSharding::MAXIMAL);
    return consumeList(text, *message.mutable_tile_assignment_devices(), "") &&
           text.empty();
  }
  message.set_type(OpSharding::OTHER);
  message.set_replicate_on_last_tile_dim(
      text.consume_back(" last_tile_dim_replicate") ||
      text.consume_back(" last_tile_dims={replicated}"));
  if (!text.consume_front("devices=[") ||
      !consumeList(text, *message.mutable_tile_assignment_dimensions(), "]"))
    return false;
  if (!text.consume_front("<=["))
    return consumeList(text, *message.mutable_tile_assignment_devices(), "") &&
           text.empty();
  if (!consumeList(text, *message.mutable_iota_reshape_dims(), "]"))
    return false;
  if (text.consume_front("T("))
    return consumeList(text, *message.mutable_iota_transpose_perm(), ")") &&
           text.empty();
  for (int axis = 0; axis < message.iota_reshape_dims_size(); ++axis)
    message.add_iota_transpose_perm(axis);
  return text.empty();
}

std::optional<Sharding> Sharding::parse(StringRef bytes) {
  OpSharding message;
  bool isText = bytes.starts_with("{") && bytes.ends_with("}");
  if (isText ? parseText(bytes.drop_front().drop_back(), message)
             : message.ParseFromString(bytes.str()))
    return read(message);
  return std::nullopt;
}

void Sharding::write(OpSharding &message) const {
  message.set_type(static_cast<OpSharding::Type>(kind));
  message.mutable_tile_assignment_dimensions()->Add(tiles.begin(), tiles.end());
  message.mutable_tile_assignment_devices()->Add(cores.begin(), cores.end());
  if (kind == Kind::Maximal)
    message.add_tile_assignment_dimensions(1);
  if (kind == Kind::Tiled && std::ssize(cores) > getNumTiles()) {
    message.add_tile_assignment_dimensions(std::ssize(cores) / getNumTiles());
    message.set_replicate_on_last_tile_dim(true);
  }
  for (const Sharding &element : elements)
    element.write(*message.add_tuple_shardings());
}

std::string Sharding::serialize() const {
  OpSharding message;
  write(message);
  return message.SerializeAsString();
}

int64_t Sharding::getNumTiles() const {
  return llvm::product_of(tiles, int64_t{1});
}

std::optional<int64_t> Sharding::getTileOf(int64_t core) const {
  if (kind == Kind::Replicated)
    return 0;
  const auto *it = llvm::find(cores, core);
  if (it == cores.end())
    return std::nullopt;
  return (it - cores.begin()) / (std::ssize(cores) / getNumTiles());
}
