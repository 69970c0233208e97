//===- Builders.h - Helpers for patterns that build tf ops ------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_BUILDERS_H
#define SLUICE_DIALECTS_TF_IR_BUILDERS_H

#include "dialects/interfaces/Splats.h"
#include "dialects/tf/ir/TFOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "utils/shape/Shape.h"

namespace mlir::TF {

/// Gives the results of `op` what its shape rule can add to their types.
void refineResultTypes(Operation *op);

/// Builds tf ops at one location, and infers their result types.
class InferringBuilder {
public:
  InferringBuilder(OpBuilder &builder, Location loc)
      : builder(builder), loc(loc) {}

  /// An op with `count` results of `elementType`, with as precise shapes as its
  /// rule gives. `args` are its operands and attributes. It is folded at once
  /// if its operands are constants, so that later rules see its value.
  template <typename OpTy, typename... Args>
  SmallVector<Value> createMany(size_t count, Type elementType,
                                Args &&...args) {
    OperationState state(loc, OpTy::getOperationName());
    SmallVector<Type> types(count, UnrankedTensorType::get(elementType));
    OpTy::build(builder, state, types, std::forward<Args>(args)...);
    return insert(state);
  }

  /// The same for an op with one result.
  template <typename OpTy, typename... Args>
  Value createOf(Type elementType, Args &&...args) {
    return createMany<OpTy>(1, elementType, std::forward<Args>(args)...)
        .front();
  }

  /// The same for an op that keeps the element type of its first operand.
  template <typename OpTy, typename... Args>
  Value create(Value first, Args &&...args) {
    return createOf<OpTy>(getValueType(first), first,
                          std::forward<Args>(args)...);
  }

  /// A vector, or a tensor of `shape`, of integers of `type`.
  Value ints(Type type, ArrayRef<int64_t> values);
  Value ints(Type type, ArrayRef<int64_t> values, ArrayRef<int64_t> shape);
  Value i32s(ArrayRef<int64_t> values) {
    return ints(builder.getI32Type(), values);
  }
  Value i64s(ArrayRef<int64_t> values) {
    return ints(builder.getI64Type(), values);
  }
  Value i32(int64_t value) { return ints(builder.getI32Type(), value, {}); }
  Value i64(int64_t value) { return ints(builder.getI64Type(), value, {}); }

  /// A scalar with the element type of `like`.
  Value scalarLike(Value like, double value) {
    return splat(RankedTensorType::get({}, getValueType(like)), value);
  }
  Value splat(ShapedType type, double value);

  /// `value` as `type`; itself if it has that type.
  Value cast(Value value, Type type);
  SmallVector<Value> cast(ValueRange values, TypeRange types);
  /// `value` with elements of `elementType`.
  Value convert(Value value, Type elementType);

  Value concat(ValueRange values, Value axis) {
    return createOf<ConcatV2Op>(getValueType(values.front()), values, axis);
  }
  Value pack(ValueRange values, int64_t axis = 0) {
    return createOf<PackOp>(getValueType(values.front()), values, axis);
  }

  Value equal(Value x, Value y) {
    return createOf<EqualOp>(builder.getI1Type(), x, y,
                             /*incompatible_shape_error=*/true);
  }
  Value select(Value condition, Value onTrue, Value onFalse) {
    return createOf<SelectV2Op>(getValueType(onTrue), condition, onTrue,
                                onFalse);
  }

  /// The type of the elements that reading `value` gives.
  static Type getValueType(Value value);

private:
  SmallVector<Value> insert(OperationState &state);

  OpBuilder &builder;
  Location loc;
};

/// Whether broadcasting `other` against `value` always gives `value`'s shape.
bool broadcastsInto(Value other, Value value);

/// Gives the users of `expanded`, which only repeats `input`, that input
/// instead wherever they broadcast it to the same effect. Fails if none does.
LogicalResult broadcastInUsers(RewriterBase &rewriter, Value expanded,
                               Value input);

/// What `value` is a chain of `tf.Identity` ops of.
Value lookThroughIdentity(Value value);

/// Replaces `op` by `values`, cast to the types of its results where they
/// differ.
void replaceWithCasts(RewriterBase &rewriter, Operation *op, ValueRange values);

/// Replaces `op` by `values`, which are new. A value whose op has a shape rule
/// and no other user takes the type of the result that it replaces; another is
/// cast.
void replaceWithRefined(RewriterBase &rewriter, Operation *op,
                        ValueRange values);

/// A `tf.PartitionedCall`, or its stateful twin, with default settings.
Operation *createPartitionedCall(OpBuilder &builder, Location loc,
                                 TypeRange resultTypes,
                                 FlatSymbolRefAttr callee, ValueRange arguments,
                                 bool isStateless);

/// Removes the values at `positions` from `loop`, which this replaces. They may
/// have no uses but the loop's own terminators.
WhileRegionOp eraseLoopValues(RewriterBase &rewriter, WhileRegionOp loop,
                              const BitVector &positions);

/// Moves `from` to `to`. The tf ops that these patterns create, constants
/// apart, inherit the device and the underscored attributes of the matched op.
void addInheritingPatterns(RewritePatternSet &to, RewritePatternSet &&from);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_IR_BUILDERS_H
