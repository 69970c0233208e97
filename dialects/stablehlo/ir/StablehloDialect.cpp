//===- StablehloDialect.cpp - The stablehlo dialect -----------------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Folding.h"
#include "dialects/stablehlo/ir/StablehloOps.h"
#include "dialects/stablehlo/ir/rules/Rules.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::stablehlo;

#include "dialects/stablehlo/ir/StablehloDialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/stablehlo/ir/StablehloTypes.cpp.inc"

namespace {
struct StablehloInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }

  bool isLegalToInline(Region *, Region *from, bool, IRMapping &) const final {
    return from->hasOneBlock();
  }
};

struct StablehloFoldInterface : sluice::EvaluatingFoldInterface {
  using EvaluatingFoldInterface::EvaluatingFoldInterface;

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) const override {
    // These ops exist to keep weights small, or to stop folding.
    if (isa<UniformDequantizeOp, OptimizationBarrierOp>(op))
      return failure();
    return EvaluatingFoldInterface::fold(op, operands, results);
  }
};
} // namespace

void StablehloDialect::initialize() {
  registerStablehloDialectOperations(this);
  registerAttributes();
  addTypes<FutureType, TokenType>();
  addInterfaces<StablehloFoldInterface, StablehloInlinerInterface>();
  attachCommunicationRules(getContext());
  attachControlFlowRules(getContext());
  attachElementwiseRules(getContext());
  attachIndexingRules(getContext());
  attachMovementRules(getContext());
  attachNumericRules(getContext());
  attachReductionRules(getContext());
}

Operation *StablehloDialect::materializeConstant(OpBuilder &builder,
                                                 Attribute value, Type type,
                                                 Location loc) {
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements || elements.getType() != type)
    return nullptr;
  // XLA refuses blobs.
  if (isa<DenseResourceElementsAttr>(value))
    if (std::optional<sluice::Tensor> tensor = sluice::getTensor(value))
      elements = sluice::getDenseAttribute(*tensor, getContext(),
                                           elements.getElementType());
  return ConstantOp::create(builder, loc, type, elements);
}

bool stablehlo::isIntegerElement(Type type) {
  auto integer = dyn_cast<IntegerType>(type);
  return integer && !integer.isSigned() &&
         llvm::is_contained({2U, 4U, 8U, 16U, 32U, 64U}, integer.getWidth());
}

bool stablehlo::isComplexElement(Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  return complex && isa<Float32Type, Float64Type>(complex.getElementType());
}

bool stablehlo::isQuantizedElement(Type type) {
  return isa<quant::UniformQuantizedType, quant::UniformQuantizedPerAxisType>(
      type);
}

Operation *stablehlo::getCombiner(Region &body) {
  if (!body.hasOneBlock() || body.getNumArguments() != 2 ||
      !llvm::hasNItems(body.front(), 2))
    return nullptr;
  Operation *op = &body.front().front();
  if (op->getNumOperands() != 2 || op->getNumResults() != 1 ||
      !llvm::equal(body.front().back().getOperands(), op->getResults()))
    return nullptr;
  if (llvm::equal(op->getOperands(), body.getArguments()) ||
      (op->hasTrait<OpTrait::IsCommutative>() &&
       llvm::equal(op->getOperands(), llvm::reverse(body.getArguments()))))
    return op;
  return nullptr;
}

bool stablehlo::isElementwise(Region &body) {
  auto isScalar = [](Type type) {
    return sluice::Shape::of(type).getRank() == 0;
  };
  return llvm::all_of(body.front().without_terminator(), [&](Operation &op) {
    return (op.hasTrait<OpTrait::Elementwise>() ||
            isa<BitcastConvertOp, ClampOp, ConstantOp, ReducePrecisionOp,
                SelectOp>(op)) &&
           llvm::all_of(op.getOperandTypes(), isScalar) &&
           llvm::all_of(op.getResultTypes(), isScalar);
  });
}

void stablehlo::buildCombiner(Region &body, Location loc, StringRef name,
                              Type elementType) {
  OpBuilder builder(loc.getContext());
  Type scalar = RankedTensorType::get({}, elementType);
  Block *block = builder.createBlock(&body, {}, {scalar, scalar}, {loc, loc});
  Operation *op = builder.create(loc, builder.getStringAttr(name),
                                 block->getArguments(), scalar);
  ReturnOp::create(builder, loc, op->getResults());
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

void CustomCallOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (!getHasSideEffect())
    return;
  effects.emplace_back(MemoryEffects::Read::get());
  effects.emplace_back(MemoryEffects::Write::get());
}

LogicalResult CompositeOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto function = symbols.lookupNearestSymbolFrom<func::FuncOp>(
      *this, getDecompositionAttr());
  if (!function)
    return emitOpError("decomposition ")
           << getDecompositionAttr() << " is not a function";
  auto type =
      FunctionType::get(getContext(), getOperandTypes(), getResultTypes());
  if (type != function.getFunctionType())
    return emitOpError("has type ") << type << ", but its decomposition has "
                                    << function.getFunctionType();
  return success();
}
