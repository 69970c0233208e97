//===- TFLOps.h - The tfl dialect -------------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_TFLOPS_H
#define SLUICE_DIALECTS_TFL_IR_TFLOPS_H

#include "dialects/interfaces/Broadcasting.h"
#include "dialects/tf/ir/TFTypes.h"
#include "dialects/tfl/ir/OpSpec.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "dialects/tfl/ir/TFLDialect.h.inc"
#include "dialects/tfl/ir/TFLEnums.h.inc"
#include "dialects/tfl/ir/TFLInterfaces.h.inc"
#define GET_ATTRDEF_CLASSES
#include "dialects/tfl/ir/TFLAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/tfl/ir/TFLTypes.h.inc"

namespace mlir::TFL {

/// Each result element depends only on the operand elements at its place.
template <typename ConcreteType>
class Pointwise : public OpTrait::TraitBase<ConcreteType, Pointwise> {};

/// Reduces operand 0 over the axes in operand 1, and has `keep_dims`.
template <typename ConcreteType>
class Reduction : public OpTrait::TraitBase<ConcreteType, Reduction> {};

/// The kernel moves stored values as they are, so all quantized operands and
/// results have the same scale and zero point.
template <typename ConcreteType>
class SameScales : public OpTrait::TraitBase<ConcreteType, SameScales> {};

/// Whether `attribute` is one of the strings `cases`.
bool isOneOf(Attribute attribute, ArrayRef<StringRef> cases);

/// Whether `value` stands for an absent operand.
inline bool isAbsent(Value value) { return isa<NoneType>(value.getType()); }

} // namespace mlir::TFL

#define GET_OP_CLASSES
#include "dialects/tfl/ir/TFLOps.h.inc"

#endif // SLUICE_DIALECTS_TFL_IR_TFLOPS_H
