//===- Emitter.h - Writing rewrites as expressions --------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_EMITTER_H
#define SLUICE_DIALECTS_TFL_IR_EMITTER_H

#include "dialects/interfaces/Patterns.h"
#include "dialects/tfl/ir/Builders.h"

namespace mlir::TFL {

/// Builds ops at one location.
class Emitter {
public:
  using Attributes = ArrayRef<NamedAttribute>;

  Emitter(OpBuilder &builder, Location loc) : builder(builder), loc(loc) {}

  /// An op with one result of `type`.
  template <typename OpTy>
  Value typed(Type type, ValueRange operands, Attributes attributes = {}) {
    return create(OpTy::getOperationName(), type, operands, attributes)
        ->getResult(0);
  }

  /// The result has an inferred shape, and the first operand's element type. An
  /// op that needs a fused activation gets "NONE".
  template <typename OpTy>
  Value op(ValueRange operands, Attributes attributes = {}) {
    return infer(typed<OpTy>(
        UnrankedTensorType::get(getElementTypeOrSelf(operands.front())),
        operands, attributes));
  }

  /// The same for a result of booleans.
  template <typename OpTy>
  Value compare(Value lhs, Value rhs) {
    return infer(
        typed<OpTy>(UnrankedTensorType::get(builder.getI1Type()), {lhs, rhs}));
  }

  /// An op of any name and any number of results.
  Operation *create(StringRef name, TypeRange types, ValueRange operands,
                    Attributes attributes = {});

  /// An op like `op`, which has one result, with other operands and some other
  /// attributes. Without a `type`, the shape is inferred.
  Value copy(Operation *op, ValueRange operands, Type type = {},
             Attributes attributes = {});

  Value constant(const Tensor &value) {
    return createConstant(builder, loc, value);
  }
  Value reshape(Value input, ArrayRef<int64_t> dims) {
    return createReshape(builder, loc, input, dims);
  }
  Value transpose(Value input, ArrayRef<int64_t> permutation) {
    return createTranspose(builder, loc, input, permutation);
  }
  /// `input` as the quantized `type`.
  Value quantize(Value input, Type type) {
    return typed<QuantizeOp>(type, input,
                             attribute("qtype", TypeAttr::get(type)));
  }
  Value i32(int32_t value) { return createI32Scalar(builder, loc, value); }
  Value i32s(ArrayRef<int64_t> values) {
    return createI32Vector(builder, loc, values);
  }
  /// A scalar with the element type of `like`.
  Value number(double value, Value like) {
    return createSplat(builder, loc, getElementTypeOrSelf(like), {}, value);
  }
  /// What stands for an absent operand.
  Value none() { return NoValueOp::create(builder, loc); }
  NamedAttribute attribute(StringRef name, Attribute value) {
    return builder.getNamedAttr(name, value);
  }
  NamedAttribute i32Attribute(const Twine &name, int64_t value) {
    return attribute(name.str(), builder.getI32IntegerAttr(value));
  }
  NamedAttribute stringAttribute(StringRef name, StringRef value) {
    return attribute(name, builder.getStringAttr(value));
  }
  NamedAttribute flag(StringRef name, bool value) {
    return attribute(name, builder.getBoolAttr(value));
  }
  /// Gives `value`, a new result, the type of the result that it stands for.
  static Value retype(Value value, Type type) {
    value.setType(type);
    return value;
  }

  OpBuilder &builder;
  Location loc;

private:
  static Value infer(Value value) {
    sluice::assignInferredTypes(value.getDefiningOp());
    return value;
  }
};

/// Why an op stays as it is, or else the values that replace its results.
struct Replacement {
  Replacement(const char *refusal) : refusal(refusal) {}
  Replacement(Value value) : values{value} {}
  Replacement(Operation *op) : values(op->getResults()) {}
  Replacement(SmallVector<Value> values) : values(std::move(values)) {}

  const char *refusal = nullptr;
  SmallVector<Value> values;
};

/// Replaces `op`, or says why not.
LogicalResult applyReplacement(Operation *op, const Replacement &replacement,
                               PatternRewriter &rewriter);

/// Adds `rewrite`, a function `Replacement(OpTy, Emitter &)` that builds
/// nothing if it refuses, as a pattern on each of `Ops`, or by default on OpTy.
template <typename... Ops, typename OpTy>
void addRewrite(RewritePatternSet &patterns, StringLiteral name,
                Replacement (*rewrite)(OpTy, Emitter &)) {
  if constexpr (sizeof...(Ops) == 0) {
    addRewrite<OpTy>(patterns, name, rewrite);
  } else {
    for (StringRef root : {StringRef(Ops::getOperationName())...})
      sluice::addPatternOn(patterns, name, root,
                           [rewrite](Operation *op, PatternRewriter &rewriter) {
                             Emitter emit(rewriter, op->getLoc());
                             if constexpr (std::is_pointer_v<OpTy>)
                               return applyReplacement(op, rewrite(op, emit),
                                                       rewriter);
                             else
                               return applyReplacement(
                                   op, rewrite(cast<OpTy>(op), emit), rewriter);
                           });
  }
}

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_IR_EMITTER_H
