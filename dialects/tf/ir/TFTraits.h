//===- TFTraits.h - Traits of tf ops ----------------------------*- C++ -*-===//
//
// TFBase.td says what each trait means.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_IR_TFTRAITS_H
#define SLUICE_DIALECTS_TF_IR_TFTRAITS_H

#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::OpTrait::TF {

/// What an op does with its resource handles. `Allocate` applies to results,
/// the others to operands.
enum HandleAccess : unsigned { Read = 1, Write = 2, Free = 4, Allocate = 8 };

using EffectList = SmallVectorImpl<MemoryEffects::EffectInstance>;

namespace detail {
LogicalResult verifyOperandsSameAsResultsTypeOrRef(Operation *op);
LogicalResult verifySameTypeResolveRef(Operation *op);
LogicalResult verifySameElementTypeResolveRef(Operation *op);
LogicalResult verifyOperandShapes(Operation *op);
LogicalResult verifyAllShapes(Operation *op);
OpFoldResult foldIdempotent(Operation *op);
OpFoldResult foldInvolution(Operation *op);
void addHandleEffects(Operation *op, SideEffects::Resource *resource,
                      unsigned access, EffectList &effects);
} // namespace detail

template <typename Op>
struct OperandsSameAsResultsTypeOrRef
    : TraitBase<Op, OperandsSameAsResultsTypeOrRef> {
  static LogicalResult verifyTrait(Operation *op) {
    return detail::verifyOperandsSameAsResultsTypeOrRef(op);
  }
};

template <typename Op>
struct SameOperandsAndResultTypeResolveRef
    : TraitBase<Op, SameOperandsAndResultTypeResolveRef> {
  static LogicalResult verifyTrait(Operation *op) {
    return detail::verifySameTypeResolveRef(op);
  }
};

template <typename Op>
struct SameOperandsAndResultElementTypeResolveRef
    : TraitBase<Op, SameOperandsAndResultElementTypeResolveRef> {
  static LogicalResult verifyTrait(Operation *op) {
    return detail::verifySameElementTypeResolveRef(op);
  }
};

template <typename Op>
struct ChecksOperands : TraitBase<Op, ChecksOperands> {
  static LogicalResult verifyTrait(Operation *op) {
    return detail::verifyOperandShapes(op);
  }
};

template <typename Op>
struct ChecksShapes : TraitBase<Op, ChecksShapes> {
  static LogicalResult verifyTrait(Operation *op) {
    return detail::verifyAllShapes(op);
  }
};

template <typename Op>
struct IsIdempotent : TraitBase<Op, IsIdempotent> {
  static OpFoldResult foldTrait(Operation *op, ArrayRef<Attribute>) {
    return detail::foldIdempotent(op);
  }
};

template <typename Op>
struct IsInvolution : TraitBase<Op, IsInvolution> {
  static OpFoldResult foldTrait(Operation *op, ArrayRef<Attribute>) {
    return detail::foldInvolution(op);
  }
};

template <typename Resource, unsigned Access>
struct HandleEffects {
  template <typename Op>
  struct Impl : TraitBase<Op, Impl> {
    void getEffects(EffectList &effects) {
      detail::addHandleEffects(this->getOperation(), Resource::get(), Access,
                               effects);
    }
  };
};

template <typename Op>
struct CannotDuplicate : TraitBase<Op, CannotDuplicate> {};

template <typename Op>
struct CwiseBinary : TraitBase<Op, CwiseBinary> {};

template <typename Op>
struct CwiseUnary : TraitBase<Op, CwiseUnary> {};

template <typename Op>
struct LayoutAgnostic : TraitBase<Op, LayoutAgnostic> {};

template <typename Op>
struct NoConstantFold : TraitBase<Op, NoConstantFold> {};

template <typename Op>
struct UniqueResourceAllocation : TraitBase<Op, UniqueResourceAllocation> {};

} // namespace mlir::OpTrait::TF

#endif // SLUICE_DIALECTS_TF_IR_TFTRAITS_H
