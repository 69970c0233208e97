//===- Sharding.h - XLA's OpSharding ----------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_SHARDING_SHARDING_H
#define SLUICE_DIALECTS_TF_DEVICE_SHARDING_SHARDING_H

#include "mlir/IR/Builders.h"

namespace mlir::tf_device {
namespace proto {
class OpSharding;
} // namespace proto

/// How a tensor is spread over the cores of one replica.
struct Sharding {
  enum class Kind : uint8_t {
    Replicated,
    Maximal,
    Tuple,
    Tiled,
    Manual,
    Unknown
  };

  /// Reads a serialized `xla.OpSharding`, or XLA's text for one that is no
  /// tuple: `{replicated}`, `{maximal device=1}`, `{devices=[2,1]<=[2]}`.
  static std::optional<Sharding> parse(StringRef bytes);
  /// The whole tensor on one core.
  static Sharding onCore(int64_t core) { return {Kind::Maximal, {}, {core}}; }

  void write(proto::OpSharding &message) const;
  std::string serialize() const;

  int64_t getNumTiles() const;
  /// The position, in row-major order, of the tile that `core` holds; 0 unless
  /// the tensor is tiled. Nothing if the core has no part of it.
  std::optional<int64_t> getTileOf(int64_t core) const;

  bool operator==(const Sharding &) const = default;

  Kind kind = Kind::Replicated;
  /// The number of tiles along each axis.
  SmallVector<int64_t> tiles;
  /// The cores, tile by tile. Each tile may have several.
  SmallVector<int64_t> cores;
  std::vector<Sharding> elements;
};

/// The type of one tile of a tensor of `type`, which is padded to whole tiles.
/// Null if it cannot be tiled so.
Type getTileType(Type type, const Sharding &sharding);

/// Cuts `value`, which must have a tile type, into its tiles. The new ops get
/// the attributes `marks`.
SmallVector<Value> splitIntoTiles(OpBuilder &builder, Location loc, Value value,
                                  const Sharding &sharding,
                                  ArrayRef<NamedAttribute> marks = {});

/// Joins `tiles` into the tensor of `type` that they were cut from.
Value joinTiles(OpBuilder &builder, Location loc, ValueRange tiles,
                const Sharding &sharding, Type type);

} // namespace mlir::tf_device

#endif // SLUICE_DIALECTS_TF_DEVICE_SHARDING_SHARDING_H
