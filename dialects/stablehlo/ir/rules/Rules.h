//===- Rules.h - What the ops' rules have in common -------------*- C++ -*-===//
//
// A rule checks an op's constraints and infers its result types. It runs after
// the checks that TableGen generates, so operands have ranks.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_RULES_RULES_H
#define SLUICE_DIALECTS_STABLEHLO_IR_RULES_RULES_H

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/stablehlo/ir/Geometry.h"

namespace mlir::stablehlo {

using sluice::areCompatible;
using sluice::attachShapeRule;
using sluice::Dims;
using sluice::isKnown;
using sluice::kDynamic;
using sluice::PartialInts;
using sluice::Shape;
using sluice::ShapeContext;

/// Whether the two can be one type at run time. Scales and zero points may
/// differ.
bool areCompatibleTypes(Type lhs, Type rhs);

/// These fail unless the two are compatible. `what` names them in the error.
LogicalResult verifySameTypes(ShapeContext &shapes, TypeRange lhs,
                              TypeRange rhs, const Twine &what);
LogicalResult verifySameElements(ShapeContext &shapes, Value lhs, Value rhs);

/// All that is known of the one shape of `values`. Fails if there are none.
FailureOr<Shape> getCommonShape(ShapeContext &shapes, ValueRange values);

/// Fails unless `dims` and `more` are distinct dimensions below `rank`.
LogicalResult verifyDims(ShapeContext &shapes, StringRef what, int64_t rank,
                         ArrayRef<int64_t> dims, ArrayRef<int64_t> more = {});

/// Fails unless `count` is `expected`.
LogicalResult verifyCount(ShapeContext &shapes, StringRef what, int64_t count,
                          int64_t expected);

/// Gives the only result `shape` and `elementType`.
LogicalResult setResult(ShapeContext &shapes, const FailureOr<Shape> &shape,
                        Type elementType);
/// Gives the only result `shape` and the element type of the first operand.
LogicalResult setShape(Operation *op, ShapeContext &shapes,
                       const FailureOr<Shape> &shape);
/// Fails unless `op` has a result for each of `types`.
LogicalResult setResults(Operation *op, ShapeContext &shapes, TypeRange types);

/// What `region` returns. Fails if it does not end in stablehlo.return.
FailureOr<TypeRange> getReturnedTypes(ShapeContext &shapes, Region &region);

/// Checks a region that combines elements of `inputs` into accumulators that
/// start as `initial`, and gives the accumulators' element types. Accumulators
/// may keep some of the dimensions `allowed`.
FailureOr<SmallVector<Type>> verifyReducer(ShapeContext &shapes, Region &body,
                                           TypeRange inputs, TypeRange initial,
                                           ArrayRef<int64_t> allowed = {});

/// A tensor of rank 0 with the elements of `value`.
inline Type getScalarType(Value value) {
  return RankedTensorType::get({}, getElementTypeOrSelf(value));
}

void attachCommunicationRules(MLIRContext *context);
void attachControlFlowRules(MLIRContext *context);
void attachElementwiseRules(MLIRContext *context);
void attachIndexingRules(MLIRContext *context);
void attachMovementRules(MLIRContext *context);
void attachNumericRules(MLIRContext *context);
void attachReductionRules(MLIRContext *context);

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_IR_RULES_RULES_H
