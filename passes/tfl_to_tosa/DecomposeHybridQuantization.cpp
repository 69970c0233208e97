//===- DecomposeHybridQuantization.cpp - Makes hybrid layers real ---------===//

#include "dialects/tfl/ir/Quantized.h"
#include "passes/tfl_to_tosa/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_DECOMPOSEHYBRIDQUANTIZATIONPASS
#include "passes/tfl_to_tosa/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

static bool isHybridLayer(Operation *op) {
  return isa<BatchMatMulOp, Conv2DOp, Conv3DOp, DepthwiseConv2DOp,
             FullyConnectedOp, TransposeConvOp>(op) &&
         hasQuantizedValues(op) &&
         (llvm::any_of(op->getOperands(), isFloat) ||
          llvm::any_of(op->getResults(), isFloat));
}

static void decompose(Operation *op) {
  OpBuilder builder(op);
  auto getRealType = [&](Value value) {
    return Shape::of(value).toType(builder.getF32Type());
  };
  for (OpOperand &operand : op->getOpOperands())
    if (isQuantized(operand.get()))
      operand.set(DequantizeOp::create(
          builder, op->getLoc(), getRealType(operand.get()), operand.get()));
  builder.setInsertionPointAfter(op);
  for (Value result : op->getResults()) {
    if (!isQuantized(result))
      continue;
    Type type = result.getType();
    result.setType(getRealType(result));
    auto quantized = QuantizeOp::create(builder, op->getLoc(), type, result,
                                        TypeAttr::get(type));
    result.replaceAllUsesExcept(quantized, quantized);
  }
}

namespace {
struct DecomposeHybridQuantizationPass
    : TFL::impl::DecomposeHybridQuantizationPassBase<
          DecomposeHybridQuantizationPass> {
  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (isHybridLayer(op))
        decompose(op);
    });
  }
};
} // namespace
