//===- AttrValues.h - Attributes as protos ----------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_ATTRVALUES_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_ATTRVALUES_H

#include "dialects/tf_executor/graphdef/Tensors.h"
#include "mlir/IR/OperationSupport.h"

namespace mlir::tf_proto {

/// Converts the values of attributes.
struct AttrReader {
  /// Gives the symbol of a function of the graph's library, or null if there is
  /// no such function.
  std::function<FlatSymbolRefAttr(const NameAttrList &)> lookupFunction;
  /// Keeps the protos alive, so that large tensors are not copied; may be null.
  std::shared_ptr<const void> owner;

  /// A function without attributes becomes a symbol if the library has it, and
  /// any other a `#tf_type.func`.
  FailureOr<Attribute> read(Location loc, const AttrValue &value) const;

  /// Adds `entries` to `result`, with `prefix` before their names.
  LogicalResult read(Location loc, const Repeated<AttrEntry> &entries,
                     StringRef prefix, NamedAttrList &result) const;
};

LogicalResult writeAttr(Location loc, Attribute attribute, AttrValue &result);

/// Adds an entry to a map of attributes.
LogicalResult writeAttr(Location loc, StringRef name, Attribute attribute,
                        Repeated<AttrEntry> &entries);

} // namespace mlir::tf_proto

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_ATTRVALUES_H
