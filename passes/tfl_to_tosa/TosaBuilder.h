//===- TosaBuilder.h - Writing TOSA as expressions --------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TFL_TO_TOSA_TOSABUILDER_H
#define SLUICE_PASSES_TFL_TO_TOSA_TOSABUILDER_H

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "passes/tfl_to_tosa/Carriers.h"

namespace mlir::TFL {

inline Dims getDims(Value value) { return Dims(Shape::of(value).getDims()); }
inline int64_t getRank(Value value) { return Shape::of(value).getRank(); }

/// Reasons for a refusal that many lowerings share.
constexpr StringLiteral kNeedsStaticSize =
    "it needs the size of a dynamic dimension";
constexpr StringLiteral kNoEmptyTensors = "TOSA has no empty tensors";
constexpr StringLiteral kShapesDoNotFit =
    "the shapes of its operands do not fit";

/// A `tosa.table` of 16-bit inputs gives this many bits of fraction.
constexpr int kTableFractionBits = 7;

/// Builds TOSA ops at one location, and infers their shapes. After a refusal it
/// goes on with stand-ins, so that its users need not check each step.
class TosaBuilder {
public:
  using Attributes = ArrayRef<NamedAttribute>;

  /// A value, or a number of the other operand's type.
  struct Term {
    Term(Value value) : value(value) {}
    Term(double number) : number(number) {}
    Value value;
    double number = 0;
  };

  TosaBuilder(OpBuilder &builder, Location loc) : builder(builder), loc(loc) {}

  /// Records the first reason why the lowering fails. Gives a stand-in.
  Value refuse(const Twine &reason);
  bool isRefused() const { return !refusal.empty(); }

  Operation *create(StringRef name, TypeRange types, ValueRange operands,
                    Attributes attributes = {});
  /// The result has an inferred shape.
  template <typename OpTy>
  Value typed(Type element, ValueRange operands, Attributes attributes = {}) {
    return infer(OpTy::getOperationName(), element, operands, attributes);
  }
  /// The result has the first operand's element type.
  template <typename OpTy>
  Value op(ValueRange operands, Attributes attributes = {}) {
    return typed<OpTy>(getElementTypeOrSelf(operands.front()), operands,
                       attributes);
  }
  /// The operands broadcast as in NumPy.
  template <typename OpTy>
  Value binary(Term lhs, Term rhs) {
    return op<OpTy>(align({lhs, rhs}));
  }
  template <typename OpTy>
  Value compare(Term lhs, Term rhs) {
    return typed<OpTy>(builder.getI1Type(), align({lhs, rhs}));
  }
  template <typename OpTy>
  Value alongAxis(Value input, int64_t axis) {
    return op<OpTy>(input, i32("axis", axis));
  }

  Value add(Term lhs, Term rhs) { return binary<tosa::AddOp>(lhs, rhs); }
  Value sub(Term lhs, Term rhs) { return binary<tosa::SubOp>(lhs, rhs); }
  Value max(Term lhs, Term rhs) { return binary<tosa::MaximumOp>(lhs, rhs); }
  Value min(Term lhs, Term rhs) { return binary<tosa::MinimumOp>(lhs, rhs); }
  Value equal(Term lhs, Term rhs) { return compare<tosa::EqualOp>(lhs, rhs); }
  Value less(Term lhs, Term rhs) { return compare<tosa::GreaterOp>(rhs, lhs); }
  Value lessEqual(Term lhs, Term rhs) {
    return compare<tosa::GreaterEqualOp>(rhs, lhs);
  }
  Value logicalAnd(Value lhs, Value rhs) {
    return binary<tosa::LogicalAndOp>(lhs, rhs);
  }
  /// Integers are then shifted right, with rounding.
  Value mul(Term lhs, Term rhs, int shift = 0);
  /// If it `rounds`, a tie goes up.
  Value shiftRight(Term input, Term bits, bool rounds);
  /// Integers truncate.
  Value div(Term lhs, Term rhs);
  Value negate(Value input);
  Value select(Value condition, Term onTrue, Term onFalse);
  /// The bounds may be infinite.
  Value clamp(Value input, double low, double high);
  Value cast(Value input, Type element);

  Value constant(const Tensor &value);
  /// `rank` dimensions of size 1.
  Value number(double value, Type element, int64_t rank = 1);
  Value shape(ArrayRef<int64_t> dims);
  /// 0, 1, ... along `axis` of a tensor of rank `rank`.
  Value iota(int64_t size, int64_t axis = 0, int64_t rank = 1);

  Value reshape(Value input, ArrayRef<int64_t> dims);
  /// Adds leading dimensions.
  Value toRank(Value input, int64_t rank);
  Value transpose(Value input, ArrayRef<int64_t> permutation);
  Value slice(Value input, ArrayRef<int64_t> begin, ArrayRef<int64_t> sizes);
  Value sliceAxis(Value input, int64_t axis, int64_t begin, int64_t size);
  /// `edges` has a low and a high amount for each dimension.
  Value pad(Value input, ArrayRef<int64_t> edges, Term value);
  Value padAxis(Value input, int64_t axis, int64_t low, int64_t high,
                Term value);
  Value concat(ArrayRef<Value> inputs, int64_t axis);
  Value tile(Value input, ArrayRef<int64_t> multiples);
  Value broadcast(Value input, ArrayRef<int64_t> dims);
  /// Replaces `axis` of `input` by the axes of `indices` after `batchDims`.
  Value gather(Value input, Value indices, int64_t axis, int64_t batchDims = 0);

  /// From the carrier of `type` to the integers that it stands for, as i32, and
  /// back. Wider values stay as they are.
  Value widen(Value carrier, Type type);
  Value narrow(Value value, Type type);

  /// Between the carrier of `type` and its form in a signature.
  Value toExternal(Value carrier, Type type);
  Value fromExternal(Value value);

  /// `(input - inputZeroPoint) * multiplier >> shift + outputZeroPoint`, with
  /// one multiplier and shift, or one for each index of the last axis.
  struct Rescaling {
    /// Divides by 2^bits, with rounding.
    static Rescaling byShift(int bits) {
      return {{1 << 30}, {int8_t(30 + bits)}};
    }

    SmallVector<int32_t> multipliers;
    SmallVector<int8_t> shifts;
    int64_t inputZeroPoint = 0, outputZeroPoint = 0;
    bool roundsTwice = false;
  };
  Value rescale(Value input, Type element, const Rescaling &rescaling);

  NamedAttribute i32(StringRef name, int64_t value) {
    return builder.getNamedAttr(name, builder.getI32IntegerAttr(value));
  }
  NamedAttribute array(StringRef name, ArrayRef<int64_t> values) {
    return builder.getNamedAttr(name, builder.getDenseI64ArrayAttr(values));
  }

  OpBuilder &builder;
  Location loc;
  std::string refusal;

private:
  Value infer(StringRef name, Type element, ValueRange operands,
              Attributes attributes);
  SmallVector<Value> align(ArrayRef<Term> terms);
};

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TFL_TO_TOSA_TOSABUILDER_H
