//===- TosaBuilder.h - Writing TOSA as expressions --------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TFL_TO_TOSA_TOSABUILDER_H
#define SLUICE_PASSES_TFL_TO_TOSA_TOSABUILDER_H

#include "dialects/tfl/ir/Builders.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::TFL {

/// TOSA computes with signless integers. An unsigned value of 8 or 16 bits is
/// carried as the signed one that is smaller by this offset, which keeps order.
int64_t getUnsignedOffset(Type type);

/// The element type that carries the elements of `type` within a function.
Type getCarrierType(Type type);

/// The type of a value of type `type` in a signature.
Type getExternalType(Type type);

inline Dims getDims(Value value) { return Dims(Shape::of(value).getDims()); }
inline int64_t getRank(Value value) { return Shape::of(value).getRank(); }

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

  Operation *create(StringRef name, TypeRange types, ValueRange operands,
                    Attributes attributes = {});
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
  Value less(Term x, Term y) { return compare<tosa::GreaterOp>(y, x); }
  Value atMost(Term x, Term y) { return compare<tosa::GreaterEqualOp>(y, x); }
  Value both(Value x, Value y) { return binary<tosa::LogicalAndOp>(x, y); }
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
  Value gather(Value input, Value indices, int64_t axis, int64_t batchDims = 0);

  /// From the carrier of `type` to the integers that it stands for, as i32, and
  /// back. Wider values stay as they are.
  Value widen(Value carrier, Type type);
  Value narrow(Value value, Type type);

  /// Between the carrier of `type` and its form in a signature.
  Value toExternal(Value carrier, Type type);
  Value fromExternal(Value value);

  struct Rescaling {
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
