//===- Table.h - The value of a lookup table --------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_TABLE_H
#define SLUICE_DIALECTS_INTERFACES_TABLE_H

#include "dialects/interfaces/Evaluation.h"

#include <map>

namespace mlir::sluice {

/// Maps scalar keys to values of one shape.
class Table : public Handle {
public:
  static constexpr StringLiteral kDescription = "a lookup table";
  StringRef getDescription() const override { return kDescription; }

  /// The keys and their values, each stacked.
  SmallVector<Tensor> getContents() const override;

  int64_t size() const { return entries.size(); }
  void clear() { entries.clear(); }

  /// The shape of `values` starts with that of `keys`.
  LogicalResult insert(OptionalLoc loc, const Tensor &keys,
                       const Tensor &values);
  void remove(const Tensor &keys);

  /// The value of each key, or else `fallback`, which broadcasts.
  FailureOr<Tensor> find(OptionalLoc loc, const Tensor &keys,
                         const Tensor &fallback) const;

  /// These may change only while the table is empty.
  DType keyDType = DType::I64, valueDType = DType::I64;
  Dims valueDims;

private:
  /// The elements as they are stored.
  struct Entry {
    std::string key, value;
  };
  /// By the bytes of a number, or the characters of a string.
  std::map<std::string, Entry, std::less<>> entries;
};

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_TABLE_H
