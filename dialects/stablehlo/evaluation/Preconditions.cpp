//===- Preconditions.cpp - Checks before an op is evaluated ---------------===//

#include "dialects/stablehlo/evaluation/Preconditions.h"
#include "dialects/interfaces/ShapeRules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

namespace {
/// Shows a rule the values of an op's operands.
struct ActualContext : ShapeContext {
  explicit ActualContext(Evaluation &e) : ShapeContext(e.getLoc()), e(e) {}

  Type getType(Value value) override {
    return e.getTensor(value).getShape().toType(getElementTypeOrSelf(value));
  }
  std::optional<Tensor> getConstant(Value value) override {
    return e.getTensor(value);
  }

  Evaluation &e;
};
} // namespace

FailureOr<Shape> stablehlo::getActualShape(Operation *op, Evaluation &e) {
  ActualContext shapes(e);
  FailureOr<SmallVector<Type>> types =
      cast<ShapeRuleOpInterface>(op).inferResultTypes(shapes);
  if (failed(types))
    return failure();
  Shape shape = Shape::of(types->front());
  if (!shape.isStatic())
    return e.emitUnsupported("a result of unknown size");
  if (failed(AllocationLimit::check(e.getLoc(), e.getResultDType(), shape)))
    return failure();
  return shape;
}

LogicalResult stablehlo::verifyComputable(Operation *op, Evaluation &e) {
  auto isQuantized = [](Type type) {
    return isQuantizedElement(getElementTypeOrSelf(type));
  };
  if (llvm::any_of(op->getOperandTypes(), isQuantized) ||
      llvm::any_of(op->getResultTypes(), isQuantized))
    return e.emitUnsupported("quantized values");
  if (op->getNumRegions() != 0 && !e.getRuntime())
    return failure();
  // The kernels would broadcast or pad operands whose sizes do not match.
  auto rule = dyn_cast<ShapeRuleOpInterface>(op);
  if (!rule || llvm::all_of(op->getOperandTypes(), [](Type type) {
        return Shape::of(type).isStatic();
      }))
    return success();
  ActualContext shapes(e);
  return rule.inferResultTypes(shapes);
}
