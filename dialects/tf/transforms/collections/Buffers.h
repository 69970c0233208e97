//===- Buffers.h - A collection's items in one tensor -----------*- C++ -*-===//
//
// A buffer is a tensor of static shape whose first axis counts the items. An
// index or a size is a tensor<1xi32>.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_BUFFERS_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_BUFFERS_H

#include "dialects/tf/ir/Builders.h"

namespace mlir::TF {

/// Builds the ops that work on buffers, in front of one op.
class BufferBuilder : public InferringBuilder {
public:
  explicit BufferBuilder(Operation *op)
      : InferringBuilder(builder, op->getLoc()), op(op), builder(op) {}

  /// An op without attributes whose result has `type`. Nothing is inferred or
  /// folded.
  template <typename OpTy>
  Value createAs(Type type, ValueRange operands) {
    return createOp(OpTy::getOperationName(), type, operands)->getResult(0);
  }

  /// Zeros for `count` items of `itemType`, or null after an error.
  Value createZeros(Value count, ShapedType itemType);
  Value createZeros(RankedTensorType type);

  Value reshape(Value value, ArrayRef<int64_t> shape);
  Value toIndex(Value scalar) { return reshape(scalar, {1}); }
  Value increment(Value size) {
    return createAs<AddV2Op>(size.getType(), {size, i32s({1})});
  }
  Value decrement(Value size) {
    return createAs<SubOp>(size.getType(), {size, i32s({1})});
  }
  /// The sum, or for Booleans the disjunction.
  Value accumulate(Value x, Value y);

  /// Fails, with an error, if `item` cannot have the shape of those in
  /// `buffer`.
  LogicalResult checkItem(Value buffer, Value item);
  /// The item at `index`, with a first axis of size 1.
  Value getRow(Value buffer, Value index);
  Value getItem(Value buffer, Value index);
  Value setItem(Value buffer, Value index, Value item);
  Value gather(Value buffer, Value indices);
  /// Adds `rows` to those of `buffer` at `indices`, whose number is static.
  Value scatterAdd(Value buffer, Value indices, Value rows);

  /// A local variable for values of `type`.
  Value createVariable(Type type);
  Value read(Value variable);
  void assign(Value variable, Value value) {
    createOp(AssignVariableOp::getOperationName(), {}, {variable, value});
  }

  /// Gives the users of result `index` of the op `value` instead.
  void replaceResult(unsigned index, Value value);

private:
  Operation *createOp(StringRef name, TypeRange types, ValueRange operands);
  /// Where the item at `index` starts, along each axis of `buffer`.
  Value getOffsets(Value buffer, Value index);

  Operation *op;
  OpBuilder builder;
};

inline RankedTensorType getBufferType(Value buffer) {
  return cast<RankedTensorType>(buffer.getType());
}

/// The type of the items of `rows`, if its shape says.
ShapedType getItemType(Type rows);

/// `type` if it is a tensor of static shape, or null.
ShapedType getIfStatic(Type type);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_BUFFERS_H
