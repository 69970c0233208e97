//===- QuantforkOps.cpp - The quantfork dialect ---------------------------===//

#include "dialects/quantfork/QuantforkOps.h"

#include "dialects/interfaces/Evaluation.h"

using namespace mlir;
using namespace mlir::quantfork;

#include "dialects/quantfork/QuantforkDialect.cpp.inc"
#define GET_OP_CLASSES
#include "dialects/quantfork/QuantforkOps.cpp.inc"

void QuantforkDialect::initialize() {
  addOperations<StatisticsOp>();
  sluice::attachEvaluator(
      getContext(), [](StatisticsOp, sluice::Evaluation &e) {
        // Folding would drop the statistics of a constant.
        return e.getRuntime() ? e.setResult(e.getTensor(0)) : failure();
      });
}

LogicalResult StatisticsOp::verify() {
  ShapedType layer = getLayerStats().getShapedType();
  if (!isa<FloatType>(layer.getElementType()) ||
      layer.getShape() != ArrayRef<int64_t>{2})
    return emitOpError("needs two floats as 'layerStats', but has ") << layer;
  if (!getAxisStats())
    return success();
  if (!getAxis())
    return emitOpError("has 'axisStats' but no 'axis'");
  ShapedType perAxis = getAxisStats()->getShapedType();
  if (!isa<FloatType>(perAxis.getElementType()) || perAxis.getRank() != 2 ||
      perAxis.getDimSize(1) != 2)
    return emitOpError("needs pairs of floats as 'axisStats', but has ")
           << perAxis;
  return success();
}
