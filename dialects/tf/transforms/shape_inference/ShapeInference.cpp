//===- ShapeInference.cpp - Writes inferred types into a module -----------===//

#include "dialects/tf/transforms/shape_inference/ShapeInference.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/shape_inference/Passes.h"
#include "dialects/tf/transforms/shape_inference/RefineFromUses.h"
#include "dialects/tf/transforms/shape_inference/ShapeAnalysis.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::TF {
#define GEN_PASS_DEF_SHAPEINFERENCEPASS
#include "dialects/tf/transforms/shape_inference/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

namespace {
/// Gives values their refined types, and casts for the users that need others.
class Refiner {
public:
  Refiner(ModuleOp module, const FunctionUses &uses)
      : module(module), uses(uses), analysis(module, uses),
        refined(analysis.getRefinedTypes()) {}

  /// Returns whether the module changed.
  bool run();

private:
  void planCasts(Operation *op);
  void require(MutableArrayRef<OpOperand> operands, TypeRange types);
  Value createCast(OpOperand &use, Type type);

  ModuleOp module;
  const FunctionUses &uses;
  ShapeAnalysis analysis;
  DenseMap<Value, Type> &refined;
  DenseMap<func::FuncOp, FunctionType> functionTypes;
  SmallVector<std::pair<OpOperand *, Type>> requiredTypes;
  DenseMap<std::pair<Value, Type>, Value> casts;
};
} // namespace

/// Whether `op` stays valid if the types of its operands become more precise.
static bool acceptsRefinedOperands(Operation *op) {
  if (isa<tf_device::ReturnOp>(op))
    return isa<tf_device::ClusterOp, tf_device::LaunchOp>(op->getParentOp());
  return isTFOp(op) ||
         (isa<ShapeRuleOpInterface>(op) && op->getNumRegions() == 0) ||
         isa<tf_device::ClusterFuncOp, tf_device::LaunchFuncOp>(op) ||
         isa_and_present<tf_executor::TensorFlowExecutorDialect>(
             op->getDialect());
}

void Refiner::require(MutableArrayRef<OpOperand> operands, TypeRange types) {
  for (auto [operand, type] : llvm::zip_equal(operands, types))
    if (analysis.getType(operand.get()) != type ||
        operand.get().getDefiningOp<CastOp>())
      requiredTypes.emplace_back(&operand, type);
}

void Refiner::planCasts(Operation *op) {
  if (auto returnOp = dyn_cast<func::ReturnOp>(op)) {
    FunctionType type = functionTypes.lookup(returnOp.getParentOp());
    if (type)
      require(op->getOpOperands(), type.getResults());
    return;
  }
  if (auto call = dyn_cast<func::CallOp>(op))
    if (FunctionType type =
            functionTypes.lookup(uses.lookup(call.getCalleeAttr())))
      return require(op->getOpOperands(), type.getInputs());

  bool isContradicted = analysis.isContradicted(op);
  if (!isContradicted && acceptsRefinedOperands(op))
    return;
  SmallVector<Type> found;
  for (OpOperand &operand : op->getOpOperands()) {
    found.push_back(analysis.getType(operand.get()));
    if (found.back() != operand.get().getType())
      requiredTypes.emplace_back(&operand, operand.get().getType());
  }
  if (isContradicted && !llvm::equal(found, op->getOperandTypes()))
    emitWarning(op->getLoc())
        << "'" << op->getName() << "' op cannot run on operands of types "
        << found;
}

Value Refiner::createCast(OpOperand &use, Type type) {
  Value value = use.get();
  OpBuilder builder(use.getOwner());
  // A graph holds nothing but nodes, so there the cast joins its user.
  bool isShared =
      !isa<tf_executor::GraphOp>(value.getParentBlock()->getParentOp());
  if (Value known = casts.lookup({value, type}))
    return known;
  if (isShared)
    builder.setInsertionPointAfterValue(value);
  Value cast =
      tf_type::getDataType(getElementTypeOrSelf(type)) ==
              tf_type::DataType::Invalid
          ? Value(tensor::CastOp::create(builder, value.getLoc(), type, value))
          : InferringBuilder(builder, value.getLoc()).cast(value, type);
  if (isShared)
    casts[{value, type}] = cast;
  return cast;
}

bool Refiner::run() {
  bool changed = !refined.empty();
  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isExternal())
      functionTypes[function] = analysis.getFunctionType(function);
  // Unlike TensorFlow's calls, these must have the very types of their callees.
  for (auto [function, type] : functionTypes)
    for (Operation *user : uses.getUsers(function))
      if (isa<func::CallOp>(user))
        for (auto [result, resultType] :
             llvm::zip_equal(user->getResults(), type.getResults()))
          refined[result] = resultType;
  module.walk([&](Operation *op) { planCasts(op); });

  for (auto [value, type] : refined)
    Value(value).setType(type);
  for (auto [function, type] : functionTypes) {
    changed |= function.getFunctionType() != type;
    func::FuncOp(function).setType(type);
  }
  SetVector<Operation *> bypassed;
  for (auto [use, type] : requiredTypes) {
    Operation *producer = use->get().getDefiningOp();
    if (isa_and_present<CastOp, tensor::CastOp>(producer) &&
        producer->getOperand(0).getType() == type &&
        tf_type::hasCompatibleElementTypes(use->get().getType(), type)) {
      use->set(producer->getOperand(0));
      bypassed.insert(producer);
    } else if (use->get().getType() != type) {
      use->set(createCast(*use, type));
    }
  }
  for (Operation *cast : llvm::reverse(bypassed))
    if (cast->use_empty())
      cast->erase();
  return changed || !bypassed.empty();
}

bool TF::inferShapes(ModuleOp module, int64_t maxIterations) {
  FunctionUses uses(module);
  bool changed = Refiner(module, uses).run();
  for (; maxIterations > 0 && refineFromUses(module, uses); --maxIterations) {
    Refiner(module, uses).run();
    changed = true;
  }
  return changed;
}

namespace {
struct ShapeInferencePass
    : TF::impl::ShapeInferencePassBase<ShapeInferencePass> {
  using Base::Base;

  /// Only quantized values need a tensor.cast, whose dialect takes longer to
  /// load than most graphs take to infer.
  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    registry.addExtension(+[](MLIRContext *context, quant::QuantDialect *) {
      context->loadDialect<tensor::TensorDialect>();
    });
  }

  void runOnOperation() override {
    if (!inferShapes(getOperation(), maxIterations))
      markAllAnalysesPreserved();
  }
};
} // namespace
