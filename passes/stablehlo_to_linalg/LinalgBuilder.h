//===- LinalgBuilder.h - Builds linalg, tensor and scf ops ------*- C++ -*-===//

#ifndef SLUICE_PASSES_STABLEHLO_TO_LINALG_LINALGBUILDER_H
#define SLUICE_PASSES_STABLEHLO_TO_LINALG_LINALGBUILDER_H

#include "dialects/interfaces/Patterns.h"
#include "dialects/stablehlo/ir/Geometry.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "utils/shape/Shape.h"

namespace mlir::stablehlo {

using Values = SmallVector<Value>;
using Extents = SmallVector<OpFoldResult>;

/// `type`, or a tensor of it, without a sign: arith has no unsigned types.
Type getSignless(Type type);
SmallVector<Type> getSignless(TypeRange types);

/// Builds the lowering of one op, on signless tensors.
class LinalgBuilder : public ImplicitLocOpBuilder {
public:
  using Body = function_ref<Values(ValueRange)>;

  LinalgBuilder(Operation *op, PatternRewriter &rewriter)
      : ImplicitLocOpBuilder(op->getLoc(), rewriter), rewriter(rewriter) {}

  /// `value` as `type`, which differs in signedness or in static sizes.
  Value cast(Value value, Type type);
  Values cast(ValueRange values, TypeRange types);
  /// `value` as its signless type.
  Value signless(Value value) {
    return cast(value, getSignless(value.getType()));
  }
  Values signless(ValueRange values) {
    return cast(values, getSignless(values.getTypes()));
  }

  /// These give values of type `index`.
  Value index(int64_t value);
  Value index(OpFoldResult extent);
  Values indices(ArrayRef<OpFoldResult> extents);
  /// An element of a tensor of integers, as an index.
  Value readIndex(Value tensor, ValueRange position = {});
  Values readIndices(Value vector);
  /// An element of `tensor`, as a signless scalar.
  Value read(Value tensor, ValueRange position = {});

  /// Arithmetic on signed integers and indices, which folds.
  Value add(Value x, Value y) { return createOrFold<arith::AddIOp>(x, y); }
  Value subtract(Value x, Value y) { return createOrFold<arith::SubIOp>(x, y); }
  Value multiply(Value x, Value y) { return createOrFold<arith::MulIOp>(x, y); }
  Value min(Value x, Value y) { return createOrFold<arith::MinSIOp>(x, y); }
  Value max(Value x, Value y) { return createOrFold<arith::MaxSIOp>(x, y); }
  Value isLess(Value x, Value y) {
    return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::slt, x, y);
  }
  Value isEqual(Value x, Value y) {
    return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::eq, x, y);
  }
  Value select(Value condition, Value x, Value y) {
    return createOrFold<arith::SelectOp>(condition, x, y);
  }
  Value constant(ElementsAttr value);
  /// A scalar of the signless form of `type`.
  Value number(Type type, int64_t value);

  Extents getExtents(Value tensor);
  /// The static sizes of `type`, and `computeSize` of each other axis.
  Extents getExtents(Type type, function_ref<Value(int64_t)> computeSize);
  Value empty(ArrayRef<OpFoldResult> extents, Type elementType);
  Value fill(ArrayRef<OpFoldResult> extents, Value scalar);
  Value reshape(Value tensor, ArrayRef<OpFoldResult> extents);
  Value slice(Value tensor, ValueRange offsets, ArrayRef<OpFoldResult> extents,
              ValueRange strides = {});
  Value reverse(Value tensor, ArrayRef<int64_t> axes);
  /// StableHLO's padding, which may be negative or between elements.
  Value pad(Value tensor, Value scalar, ValueRange low, ValueRange high,
            ValueRange interior);

  /// The operand's position for `position` in a gather's result or a scatter's
  /// updates. `adjust` gets each start that `indices` hold, with its axis.
  Values locate(const SliceMap &map, ValueRange position, Value indices,
                int64_t rank, function_ref<Value(Value, int64_t)> adjust);

  /// A `linalg.generic`. Loops that no output depends on are reductions.
  ValueRange generic(ValueRange inputs, ValueRange outputs,
                     ArrayRef<AffineMap> maps, Body body);
  /// The tensor whose element at each position is what `element` gives.
  Value generate(ArrayRef<OpFoldResult> extents, Type elementType,
                 function_ref<Value(ValueRange)> element);
  /// Loops over all positions within `extents`, in order, carrying `values`.
  Values loop(ArrayRef<OpFoldResult> extents, ValueRange values,
              function_ref<Values(ValueRange, ValueRange)> body);
  /// Runs `body` with this builder at the insertion point of `nested`.
  Values within(OpBuilder &nested, function_ref<Values()> body);

  /// What the elementwise `op` gives for one element of each operand.
  Value applyToScalars(Operation *op, ValueRange operands);
  /// The same for a region for which isScalarRegion holds.
  Values applyToScalars(Region &region, ValueRange arguments);
  /// `x`, a scalar of `from`, as one of `to`. The types have their signs.
  Value convertScalar(Value x, Type from, Type to);
  /// `sum + x * y`.
  Value multiplyAdd(Value sum, Value x, Value y);

  PatternRewriter &rewriter;
};

/// Whether applyToScalars can compute `op`.
bool hasScalarForm(Operation *op);
/// Whether it can compute each op of `region`, and those are on scalars.
bool isScalarRegion(Region &region);

/// Adds a pattern on one op. `lower` gives the signless results, or declines
/// before it builds anything.
void addLowering(
    RewritePatternSet &patterns, StringRef opName,
    std::function<FailureOr<Values>(Operation *, LinalgBuilder &)> lower);
template <typename OpTy>
void addLowering(RewritePatternSet &patterns,
                 FailureOr<Values> (*lower)(OpTy, LinalgBuilder &)) {
  addLowering(patterns, OpTy::getOperationName(),
              [lower](Operation *op, LinalgBuilder &builder) {
                return lower(cast<OpTy>(op), builder);
              });
}

void populateElementwiseToLinalg(RewritePatternSet &patterns);
void populateMovementToLinalg(RewritePatternSet &patterns);
void populateReductionsToLinalg(RewritePatternSet &patterns);
void populateLoopsToLinalg(RewritePatternSet &patterns);

} // namespace mlir::stablehlo

#endif // SLUICE_PASSES_STABLEHLO_TO_LINALG_LINALGBUILDER_H
