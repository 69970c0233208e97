//===- Pairs.cpp - Pairs of quantize and dequantize ops -------------------===//

#include "dialects/tfl/quantization/Pairs.h"

#include "dialects/interfaces/Patterns.h"
#include "dialects/quantfork/QuantforkOps.h"
#include "utils/tensor/Levels.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

QuantizedType TFL::getQuantizedType(Value value) {
  Type type = getElementTypeOrSelf(value);
  return isa<quant::UniformQuantizedType, quant::UniformQuantizedPerAxisType>(
             type)
             ? cast<QuantizedType>(type)
             : nullptr;
}

bool TFL::isReal(Value value) {
  return isa<TensorType>(value.getType()) &&
         getElementTypeOrSelf(value).isF32();
}

std::optional<Tensor> TFL::getRealConstant(Value value) {
  std::optional<Tensor> tensor =
      isReal(value) ? getConstant(value) : std::nullopt;
  if (!tensor || tensor->getDType() != DType::F32 ||
      !tensor->getNumElements() || !kernels::isFinite(*tensor))
    return std::nullopt;
  return tensor;
}

static constexpr StringLiteral kVolatileAttr = "volatile";

bool TFL::isVolatile(Operation *op) { return op->hasAttr(kVolatileAttr); }

QuantizeOp TFL::createQuantize(OpBuilder &builder, Value value,
                               QuantizedType type, bool isVolatile) {
  TensorType quantized = Shape::of(value).toType(type);
  auto op =
      QuantizeOp::create(builder, value.getLoc(), quantized, value, quantized);
  if (isVolatile)
    op->setAttr(kVolatileAttr, builder.getUnitAttr());
  return op;
}

Value TFL::createPair(OpBuilder &builder, Value value, QuantizedType type,
                      bool isVolatile) {
  return DequantizeOp::create(builder, value.getLoc(), value.getType(),
                              createQuantize(builder, value, type, isVolatile));
}

Value TFL::insertPair(Value value, QuantizedType type, bool isVolatile) {
  OpBuilder builder(value.getContext());
  builder.setInsertionPointAfterValue(value);
  Value result = createPair(builder, value, type, isVolatile);
  value.replaceAllUsesExcept(
      result, result.getDefiningOp()->getOperand(0).getDefiningOp());
  return result;
}

QuantizedType TFL::getGivenType(Value value) {
  if (auto dequantize = value.getDefiningOp<DequantizeOp>())
    return getQuantizedType(dequantize.getInput());
  if (value.hasOneUse())
    if (auto quantize = dyn_cast<QuantizeOp>(*value.user_begin()))
      return getQuantizedType(quantize);
  return nullptr;
}

bool TFL::isExcluded(Operation *op, ArrayRef<std::string> kinds,
                     ArrayRef<std::string> nodes) {
  auto findNode = [&](Location loc) {
    auto named = dyn_cast<NameLoc>(loc);
    return named && llvm::is_contained(nodes, named.getName().getValue())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return llvm::is_contained(kinds, op->getName().getStringRef()) ||
         op->getLoc()->walk(findNode).wasInterrupted();
}

void TFL::dropStatistics(Operation *root) {
  root->walk([](quantfork::StatisticsOp op) {
    op.replaceAllUsesWith(op.getArg());
    op.erase();
  });
}

LogicalResult TFL::gatherConstants(Operation *function) {
  function->walk([](ConstOp op) {
    if (!arith::ConstantOp::isBuildableWith(op.getValue(), op.getType()))
      return;
    auto builder = OpBuilder::atBlockBegin(op->getBlock());
    op.replaceAllUsesWith(
        arith::ConstantOp::create(builder, op.getLoc(), op.getValue())
            .getResult());
    op.erase();
  });
  // Folding would turn a quantized constant back into floats.
  return applyPatterns(function, {},
                       getDefaultRewriteConfig().enableFolding(false));
}
