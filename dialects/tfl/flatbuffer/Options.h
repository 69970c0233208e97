//===- Options.h - Builtin options as attributes ----------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_OPTIONS_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_OPTIONS_H

#include "dialects/tfl/flatbuffer/Schema.h"
#include "mlir/IR/OperationSupport.h"

namespace mlir::TFL {

/// The operator that the schema calls `name`.
std::optional<schema::BuiltinOperator> lookupBuiltin(StringRef name);

/// Adds the options of `source` to `state` as attributes, with the defaults of
/// the table `expected` if it has none. `subgraphs` are the functions' names.
LogicalResult readOptions(const schema::Operator &source, StringRef expected,
                          ArrayRef<StringAttr> subgraphs,
                          OperationState &state);

/// A table of options, in one of the two unions that an operator has for it.
struct WrittenOptions {
  schema::BuiltinOptions kind = schema::BuiltinOptions::NONE;
  schema::BuiltinOptions2 kind2 = schema::BuiltinOptions2::NONE;
  Offset<void> table, table2;
};

/// Writes `attributes`, which are those of `op`, as its table of options.
FailureOr<WrittenOptions>
writeOptions(FlatBufferBuilder &builder, Operation *op,
             const NamedAttrList &attributes,
             function_ref<std::optional<int>(StringRef)> findSubgraph);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_OPTIONS_H
