//===- Builders.h - Helpers for patterns that build tf ops ------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_BUILDERS_H
#define SLUICE_DIALECTS_TF_IR_BUILDERS_H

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

  /// An op with one result of `elementType`, and as precise a shape as its rule
  /// gives. `args` are its operands and attributes.
  template <typename OpTy, typename... Args>
  Value createOf(Type elementType, Args &&...args) {
    auto op = OpTy::create(builder, loc, UnrankedTensorType::get(elementType),
                           std::forward<Args>(args)...);
    refineResultTypes(op);
    return op;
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
  /// `value` at every index of `type`, whose elements are numbers or Booleans.
  Value splat(ShapedType type, double value);

  /// `value` as `type`; itself if it has that type.
  Value cast(Value value, Type type);
  /// `value` with elements of `elementType`.
  Value convert(Value value, Type elementType);

  Value concat(ValueRange values, Value axis) {
    return createOf<ConcatV2Op>(getValueType(values.front()), values, axis);
  }
  Value pack(ValueRange values, int64_t axis = 0) {
    return createOf<PackOp>(getValueType(values.front()), values, axis);
  }

  /// The type of the elements that reading `value` gives.
  static Type getValueType(Value value);

private:
  OpBuilder &builder;
  Location loc;
};

/// Whether `attr`, or the constant `value`, is a splat of the number `number`.
bool isSplatOf(Attribute attr, double number);
bool isSplatOf(Value value, double number);

/// Whether broadcasting `other` against `value` always gives `value`'s shape.
bool broadcastsInto(Value other, Value value);

/// What `value` is a chain of `tf.Identity` ops of.
Value lookThroughIdentity(Value value);

/// Replaces `op` by `values`, cast to the types of its results where they
/// differ.
void replaceWithCasts(RewriterBase &rewriter, Operation *op, ValueRange values);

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
