//===- ShapeRules.h - The op interface for shapes ---------------*- C++ -*-===//
//
// An op's shape rule is a function that decodes the op for utils/shape:
//
//   static LogicalResult inferTile(TileOp op, ShapeContext &shapes) {
//     return shapes.setResult(inferTileShape(shapes.getLoc(),
//         shapes.getShape(op.getInput()), shapes.getInts(op.getMultiples())));
//   }
//   attachShapeRule(context, inferTile);
//   attachShapeRule<AddV2Op, SubOp>(context, inferBroadcast);
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_INTERFACES_SHAPERULES_H
#define SLUICE_DIALECTS_INTERFACES_SHAPERULES_H

#include "dialects/interfaces/OpFunction.h"
#include "utils/tensor/Tensor.h"

namespace mlir::sluice {

/// What a shape rule knows of an op's operands, and where it leaves what it
/// finds. This class knows types and constants; an analysis overrides it.
class ShapeContext {
public:
  /// Rules fail in silence if there is no `loc`.
  explicit ShapeContext(OptionalLoc loc = std::nullopt) : loc(loc) {}
  virtual ~ShapeContext() = default;

  virtual Type getType(Value value) { return value.getType(); }
  virtual std::optional<Tensor> getConstant(Value value);
  /// What is known of the elements of an integer tensor.
  virtual PartialInts getInts(Value value);

  Shape getShape(Value value) { return Shape::of(getType(value)); }
  SmallVector<Shape> getShapes(ValueRange values);
  /// The only element of an integer tensor, or kDynamic.
  int64_t getInt(Value value);

  OptionalLoc getLoc() const { return loc; }
  template <typename... Args>
  LogicalResult emitError(Args &&...args) const {
    return emitOptionalError(loc, std::forward<Args>(args)...);
  }

  /// Gives a result a shape and leaves its element type. These fail if `shape`
  /// is a failure.
  LogicalResult setResult(const FailureOr<Shape> &shape) {
    return setResult(0, shape);
  }
  LogicalResult setResult(unsigned index, const FailureOr<Shape> &shape);
  LogicalResult setAllResults(const FailureOr<Shape> &shape);
  /// Sets a whole type, as to refine the subtypes of a resource or a variant.
  void setResultType(unsigned index, Type type) { resultTypes[index] = type; }

private:
  friend class ShapeRuleOpInterface;

  OptionalLoc loc;
  Operation *op = nullptr;
  SmallVector<Type> resultTypes;
};

/// A context that also follows integers back through the ops that compute them,
/// for a few steps. For patterns; it must not outlive a change to the IR.
class TracingShapeContext : public ShapeContext {
public:
  using ShapeContext::ShapeContext;
  PartialInts getInts(Value value) override;

private:
  DenseMap<Value, PartialInts> traced;
  unsigned depth = 0;
};

namespace detail {
using ShapeRule = OpFunction<LogicalResult, ShapeContext>;
using IntsRule = OpFunction<PartialInts, ShapeContext>;
struct ShapeRules {
  ShapeRule shapes;
  IntsRule ints;
};
void attach(MLIRContext *context, ArrayRef<StringRef> names, ShapeRule rule);
void attach(MLIRContext *context, ArrayRef<StringRef> names, IntsRule rule);
} // namespace detail

class ShapeRuleOpInterface
    : public OpInterface<ShapeRuleOpInterface,
                         detail::FunctionInterfaceTraits<detail::ShapeRules>> {
public:
  using OpInterface::OpInterface;

  /// The result types that follow from the operands; they may know less than
  /// the present ones. A result that the rule leaves alone keeps its type.
  /// Fails if the op is invalid.
  FailureOr<SmallVector<Type>> inferResultTypes(ShapeContext &context);

  /// What is known of the elements of the first result, an integer tensor.
  PartialInts inferInts(ShapeContext &context);

  static Concept *getInterfaceFor(Operation *op) {
    return op->getName().getInterface<ShapeRuleOpInterface>();
  }
};

/// The result types that the shape rule of `op` gives, in a
/// TracingShapeContext. Without a rule, they are the present ones.
FailureOr<SmallVector<Type>> inferResultTypes(Operation *op);

/// Gives the results of `op`, which is new, those types, unless the rule fails.
void assignInferredTypes(Operation *op);

/// Runs the shape rule of `op`, if any, and checks that each result can have
/// the shape that it gives.
LogicalResult verifyResultShapes(Operation *op);

/// Gives `rule`, a function or captureless lambda `LogicalResult(OpTy,
/// ShapeContext &)`, to `Ops`, or by default to OpTy. Their dialect must have
/// added them already.
template <typename... Ops, typename Fn>
void attachShapeRule(MLIRContext *context, Fn rule) {
  detail::attach(context, detail::getOpNames<Fn, Ops...>(),
                 detail::ShapeRule(+rule));
}

/// The same for ops that have no class.
inline void attachShapeRule(MLIRContext *context, ArrayRef<StringRef> names,
                            LogicalResult (*rule)(Operation *,
                                                  ShapeContext &)) {
  detail::attach(context, names, detail::ShapeRule(rule));
}

/// The same for `PartialInts(OpTy, ShapeContext &)`, which tells the elements
/// of an integer result from partly known operands.
template <typename... Ops, typename Fn>
void attachIntsRule(MLIRContext *context, Fn rule) {
  detail::attach(context, detail::getOpNames<Fn, Ops...>(),
                 detail::IntsRule(+rule));
}

} // namespace mlir::sluice

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::sluice::ShapeRuleOpInterface)

#endif // SLUICE_DIALECTS_INTERFACES_SHAPERULES_H
