//===- Elementwise.h - Elementwise kernels ----------------------*- C++ -*-===//
//
// Like shape rules, kernels take an optional location, check their arguments,
// and fail with an error there. These also take a failure and pass it on, so
// that they nest. Operands broadcast, integers wrap, and splats stay splats.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_TENSOR_ELEMENTWISE_H
#define SLUICE_UTILS_TENSOR_ELEMENTWISE_H

#include "utils/tensor/Tensor.h"

namespace mlir::sluice::kernels {

using MaybeTensor = FailureOr<Tensor>;

enum class Unary {
  Abs,
  Acos,
  Acosh,
  Angle,
  Asin,
  Asinh,
  Atan,
  Atanh,
  Cbrt,
  Ceil,
  Conj,
  Cos,
  Cosh,
  CountLeadingZeros,
  Digamma,
  Elu,
  Erf,
  Erfc,
  Exp,
  Expm1,
  Floor,
  Imag,
  IsFinite,
  IsInf,
  IsNan,
  Lgamma,
  Log,
  Log1p,
  Neg,
  /// Logical for Bool, bitwise for integers.
  Not,
  PopulationCount,
  Real,
  Reciprocal,
  Relu,
  Relu6,
  RoundHalfAway,
  RoundHalfEven,
  Rsqrt,
  Selu,
  Sigmoid,
  Sign,
  Sin,
  Sinh,
  Softplus,
  Softsign,
  Sqrt,
  Square,
  Tan,
  Tanh,
};

enum class Binary {
  Add,
  Sub,
  Mul,
  /// For integers, Div and Rem truncate. It is an error to divide an integer by
  /// zero or to raise it to a negative power.
  Div,
  Rem,
  Pow,
  FloorDiv,
  FloorMod,
  /// As StableHLO has them, with no error: x / 0 is -1, and x % 0 is x.
  TotalDiv,
  TotalRem,
  TotalPow,
  /// NaN wins.
  Max,
  Min,
  Atan2,
  SquaredDifference,
  /// Logical for Bool, bitwise for integers.
  And,
  Or,
  Xor,
  /// An amount outside the type's width shifts every bit out.
  ShiftLeft,
  ShiftRightArithmetic,
  ShiftRightLogical,
  /// These give Bool.
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
};

/// The result has the operand's type, except that predicates give Bool, and
/// Abs, Angle, Imag and Real of complex numbers are real.
MaybeTensor apply(OptionalLoc loc, Unary op, const MaybeTensor &x);

/// The operands must have one element type.
MaybeTensor apply(OptionalLoc loc, Binary op, const MaybeTensor &x,
                  const MaybeTensor &y);
/// The same with a constant of the type of `x`.
MaybeTensor apply(OptionalLoc loc, Binary op, const MaybeTensor &x, double y);

MaybeTensor select(OptionalLoc loc, const MaybeTensor &condition,
                   const MaybeTensor &onTrue, const MaybeTensor &onFalse);

MaybeTensor makeComplex(OptionalLoc loc, const MaybeTensor &real,
                        const MaybeTensor &imaginary);

/// Converts numbers. Floats round to nearest; to become integers they truncate
/// and saturate, and NaN becomes 0.
MaybeTensor convert(OptionalLoc loc, const MaybeTensor &x, DType dtype);

/// `value` as a scalar of a numeric type.
Tensor getScalar(double value, DType dtype);

/// The elements of a numeric tensor as doubles; nothing for strings.
SmallVector<double> getDoubles(const Tensor &tensor);

/// Reads the same bytes as `dtype`. A change of size adds or consumes the last
/// dimension.
MaybeTensor bitcast(OptionalLoc loc, const Tensor &x, DType dtype);

/// Fails unless the two have one element type.
LogicalResult verifySameDType(OptionalLoc loc, const Tensor &x,
                              const Tensor &y);

/// The type that kernels compute in for `dtype`: I32, I64, U64, F32, F64, C128
/// or String.
DType getComputeDType(DType dtype);

/// `op` on `count` adjacent elements, for integers of `bits` bits. `result` may
/// be one of the operands.
using BinaryLoop = void (*)(const void *x, const void *y, void *result,
                            int64_t count, unsigned bits);

/// The loop of `op` for a compute type, or null after an error.
BinaryLoop getLoop(OptionalLoc loc, Binary op, DType computeDType);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_ELEMENTWISE_H
