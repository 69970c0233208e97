//===- Library.h - The quantized functions of Library.mlir ------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_QUANTIZE_LIBRARY_H
#define SLUICE_PASSES_TF_QUANTIZE_LIBRARY_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::TF {

/// The parsed library, whose functions are expanded where they are needed.
class QuantizedLibrary {
public:
  /// The tf and func dialects must be loaded.
  explicit QuantizedLibrary(MLIRContext *context);

  /// Builds the body of the function `name`, and of those that it calls, on
  /// `arguments`. `product` is the lifted op that `@product` stands for.
  Value expand(OpBuilder &builder, Location loc, StringRef name,
               ValueRange arguments, Operation *product = nullptr) const;

private:
  OwningOpRef<ModuleOp> module;
  SymbolTable symbols;
};

} // namespace mlir::TF

#endif // SLUICE_PASSES_TF_QUANTIZE_LIBRARY_H
