//===- StablehloOps.h - The stablehlo dialect -------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_STABLEHLOOPS_H
#define SLUICE_DIALECTS_STABLEHLO_IR_STABLEHLOOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "dialects/stablehlo/ir/StablehloDialect.h.inc"
#include "dialects/stablehlo/ir/StablehloEnums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "dialects/stablehlo/ir/StablehloAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/stablehlo/ir/StablehloTypes.h.inc"

namespace mlir::stablehlo {

/// The classes of element types in the specification. Booleans are no integers.
bool isIntegerElement(Type type);
bool isComplexElement(Type type);
bool isQuantizedElement(Type type);

/// Checks `op` against its rule.
LogicalResult verifyOp(Operation *op);

/// Gives the results of `op`, whose operands have ranks and whose regions are
/// complete, the types that its rule infers. Does nothing if `op` is invalid.
void inferResultTypes(Operation *op);

/// Creates an op without regions, whose one result has elements of
/// `elementType` and the shape that follows from `arguments`.
template <typename OpTy, typename... Args>
OpTy createInferred(OpBuilder &builder, Location loc, Type elementType,
                    Args &&...arguments) {
  auto op =
      OpTy::create(builder, loc, Type(UnrankedTensorType::get(elementType)),
                   std::forward<Args>(arguments)...);
  inferResultTypes(op);
  return op;
}

/// The op that `body` applies to its two arguments, in either order if it is
/// commutative, to give its only result. Null if `body` does anything else.
Operation *getCombiner(Region &body);

/// Whether the ops of `body`, which are on scalars, give the same on tensors as
/// on their elements.
bool isElementwise(Region &body);

/// Fills the empty `body` with the binary op `name` on scalars of
/// `elementType`.
void buildCombiner(Region &body, Location loc, StringRef name,
                   Type elementType);

} // namespace mlir::stablehlo

#define GET_OP_CLASSES
#include "dialects/stablehlo/ir/StablehloOps.h.inc"

#endif // SLUICE_DIALECTS_STABLEHLO_IR_STABLEHLOOPS_H
