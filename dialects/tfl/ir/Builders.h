//===- Builders.h - Helpers for building and matching tfl ops ---*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_BUILDERS_H
#define SLUICE_DIALECTS_TFL_IR_BUILDERS_H

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/ShapeRules.h"
#include "dialects/interfaces/Splats.h"
#include "dialects/tfl/ir/TFLOps.h"

namespace mlir::TFL {

using sluice::broadcastsInto;
using sluice::Dims;
using sluice::getConstant;
using sluice::getConstantInt;
using sluice::getConstantInts;
using sluice::getPermutation;
using sluice::getSplatNumber;
using sluice::kDynamic;
using sluice::Shape;
using sluice::Tensor;

/// The attribute that names the activation which an op applies to its result.
inline constexpr StringLiteral kActivationAttr = "fused_activation_function";

/// Creates an op whose result has the element type `elements` and an inferred
/// shape.
template <typename OpTy, typename... Args>
Value createInferred(OpBuilder &builder, Location loc, Type elements,
                     Args &&...args) {
  Operation *op =
      OpTy::create(builder, loc, TypeRange(UnrankedTensorType::get(elements)),
                   std::forward<Args>(args)...);
  sluice::assignInferredTypes(op);
  return op->getResult(0);
}

/// An `arith.constant`, or a `tfl.pseudo_const` where arith has no such type.
Value createConstant(OpBuilder &builder, Location loc, const Tensor &value);
Value createConstant(OpBuilder &builder, Location loc, ElementsAttr value,
                     Type type);
/// A constant of floats or integers that holds `value` at every index.
Value createSplat(OpBuilder &builder, Location loc, Type elements,
                  ArrayRef<int64_t> dims, double value);
/// An unknown size becomes -1.
Value createI32Vector(OpBuilder &builder, Location loc,
                      ArrayRef<int64_t> values);
Value createI32Scalar(OpBuilder &builder, Location loc, int32_t value);
/// `indices` as 32-bit integers. Constants saturate.
Value createI32Indices(OpBuilder &builder, Location loc, Value indices);
/// `input` with the element type `elements`; itself if it has that.
Value createCast(OpBuilder &builder, Location loc, Value input, Type elements);
/// At most one of `dims` may be unknown.
Value createReshape(OpBuilder &builder, Location loc, Value input,
                    ArrayRef<int64_t> dims);
/// A quantized dimension moves with the others.
Value createTranspose(OpBuilder &builder, Location loc, Value input,
                      ArrayRef<int64_t> permutation);
/// Swaps the last two dimensions of `input`, which must be ranked.
Value createMatrixTranspose(OpBuilder &builder, Location loc, Value input);

/// `type` with its scales along `axis`.
quant::UniformQuantizedPerAxisType
withQuantizedAxis(quant::UniformQuantizedPerAxisType type, int64_t axis);

/// Whether `shape` can be the constant shape operand of a reshape.
bool canReshapeTo(const Shape &shape);

/// The permutation of `op`, which may be null.
inline std::optional<Dims> getPermutation(TransposeOp op) {
  return op ? getPermutation(op.getPerm()) : std::nullopt;
}

inline bool isQuantized(Value value) {
  return isa<quant::QuantizedType>(getElementTypeOrSelf(value));
}

/// Whether the type of `value` ties scales to an axis, so that moving elements
/// breaks it.
inline bool isPerAxis(Value value) {
  return isa<quant::UniformQuantizedPerAxisType>(getElementTypeOrSelf(value));
}

inline bool isFloat(Value value) {
  return isa<FloatType>(getElementTypeOrSelf(value));
}

/// The type of the first result of `op`.
inline Type getResultType(Operation *op) { return op->getResult(0).getType(); }

/// Whether `op`, which may be null, is a constant. Quantized and sparse ones
/// count, though they are not ConstantLike.
bool isConstantOp(Operation *op);

/// Whether `op` has a fused activation other than "NONE".
bool hasActivation(Operation *op);

/// Whether every user of `value` accepts a value of a compatible type instead.
bool canChangeType(Value value);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_IR_BUILDERS_H
