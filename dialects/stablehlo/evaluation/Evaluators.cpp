//===- Evaluators.cpp - Evaluating regions, calls and tuples --------------===//

#include "dialects/stablehlo/evaluation/Support.h"

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/stablehlo/evaluation/Evaluators.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

namespace {
struct Tuple : Handle {
  static constexpr StringLiteral kDescription = "a tuple";
  StringRef getDescription() const override { return kDescription; }

  SmallVector<Tensor> getContents() const override {
    Tensors tensors;
    for (const RuntimeValue &element : elements)
      if (const Tensor *tensor = element.getTensor())
        tensors.push_back(*tensor);
      else if (element)
        tensors.append(element.getHandle()->getContents());
    return tensors;
  }

  RuntimeValues elements;
};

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
  ActualContext context(e);
  FailureOr<SmallVector<Type>> types =
      cast<ShapeRuleOpInterface>(op).inferResultTypes(context);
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
  return success(op->getNumRegions() == 0 || e.getRuntime());
}

bool stablehlo::advance(MutableArrayRef<int64_t> index,
                        ArrayRef<int64_t> dims) {
  for (size_t dim = dims.size(); dim--;) {
    if (++index[dim] < dims[dim])
      return true;
    index[dim] = 0;
  }
  return false;
}

/// Runs each op of `block` once, on whole tensors.
static FailureOr<Tensors> mapAtOnce(Evaluation &e, Block &block,
                                    ArrayRef<Tensor> arguments) {
  Runtime &runtime = *e.getRuntime();
  llvm::SmallDenseMap<Value, RuntimeValue, 16> values;
  for (auto [argument, tensor] : llvm::zip(block.getArguments(), arguments))
    values[argument] = tensor;
  auto read = [&](Operation &op) {
    RuntimeValues operands;
    for (Value operand : op.getOperands())
      operands.push_back(operand.getParentBlock() == &block
                             ? values[operand]
                             : runtime.getSlot(operand));
    return operands;
  };
  for (Operation &op : block.without_terminator()) {
    FailureOr<RuntimeValues> results = runtime.evaluate(&op, read(op));
    if (failed(results))
      return failure();
    values[op.getResult(0)] = results->front();
  }
  Tensors results;
  for (const RuntimeValue &value : read(block.back())) {
    MaybeTensor result = broadcastTo(e.getLoc(), *value.getTensor(),
                                     arguments.front().getDims());
    if (failed(result))
      return failure();
    results.push_back(*result);
  }
  return results;
}

FailureOr<Tensors> stablehlo::mapRegion(Evaluation &e, Region &region,
                                        ArrayRef<Tensor> arguments) {
  Tensors inputs;
  for (auto [type, tensor] : llvm::zip(region.getArgumentTypes(), arguments)) {
    std::optional<DType> dtype = getDType(type);
    if (!dtype || Shape::of(type).getRank() != 0)
      return e.emitUnsupported("a region that does not take plain scalars");
    MaybeTensor input = convert(e.getLoc(), tensor, *dtype);
    if (failed(input))
      return failure();
    inputs.push_back(*input);
  }
  if (isElementwise(region))
    return mapAtOnce(e, region.front(), inputs);

  Tensors results;
  for (Type type : region.front().back().getOperandTypes())
    results.push_back(Tensor::allocate(getDType(type).value_or(DType::F32),
                                       inputs.front().getDims()));
  for (int64_t index = 0; index < inputs.front().getNumElements(); ++index) {
    View element{{}, {}, index};
    RuntimeValues scalars;
    for (const Tensor &input : inputs)
      scalars.push_back(*readView(e.getLoc(), input, element));
    FailureOr<RuntimeValues> values = e.getRuntime()->run(region, scalars);
    if (failed(values))
      return failure();
    for (auto [result, value] : llvm::zip(results, *values))
      copyView(result, element, *value.getTensor(), View());
  }
  return results;
}

static LogicalResult evaluateBranch(Operation *op, Evaluation &e) {
  if (!e.getRuntime())
    return failure();
  uint64_t index = isa<IfOp>(op) ? !e.getInt(0) : e.getInt(0);
  index = std::min<uint64_t>(index, op->getNumRegions() - 1);
  return e.setResultValues(e.getRuntime()->run(op->getRegion(index), {}));
}

static LogicalResult evaluateWhile(WhileOp op, Evaluation &e) {
  if (!e.getRuntime())
    return failure();
  FailureOr<RuntimeValues> state = RuntimeValues(e.getOperands());
  while (succeeded(state)) {
    FailureOr<RuntimeValues> flag = e.getRuntime()->run(op.getCond(), *state);
    if (failed(flag))
      return failure();
    if (!flag->front().getTensor()->getInts().front())
      break;
    state = e.getRuntime()->run(op.getBody(), *state);
  }
  return e.setResultValues(state);
}

static LogicalResult evaluateCustomCall(CustomCallOp op, Evaluation &e) {
  StringRef target = op.getCallTargetName();
  if (target == "Sharding")
    return e.setResultValues(RuntimeValues(e.getOperands()));
  if (target != "shape_assertion")
    return e.emitUnsupported("the target '" + target + "'");
  if (e.getInt(0))
    return success();
  auto message = op->getAttrOfType<StringAttr>("error_message");
  return e.emitError("fails: ", message ? message.getValue() : target);
}

static void attachControlFlowEvaluators(MLIRContext *context) {
  attachEvaluator(context, evaluateCustomCall);
  attachEvaluator<CaseOp, IfOp>(context, evaluateBranch);
  attachEvaluator(context, evaluateWhile);
  attachEvaluator(context, [](CompositeOp op, Evaluation &e) {
    if (!e.getRuntime())
      return failure();
    return e.setResultValues(
        e.getRuntime()->call(op, op.getDecompositionAttr(), e.getOperands()));
  });
  attachEvaluator(context, [](OptimizationBarrierOp, Evaluation &e) {
    return e.setResultValues(RuntimeValues(e.getOperands()));
  });
  attachEvaluator(context, [](TupleOp, Evaluation &e) {
    auto tuple = std::make_shared<Tuple>();
    tuple->elements = RuntimeValues(e.getOperands());
    return e.setResultValue(0, tuple);
  });
  attachEvaluator(context, [](GetTupleElementOp op, Evaluation &e) {
    std::shared_ptr<Tuple> tuple = e.getHandle<Tuple>(0);
    return tuple ? e.setResultValue(0, tuple->elements[op.getIndex()])
                 : failure();
  });
  // A token holds nothing.
  attachEvaluator<AfterAllOp, CreateTokenOp>(
      context, [](Operation *, Evaluation &e) {
        return success(e.getRuntime() != nullptr);
      });
}

void stablehlo::registerEvaluators(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, StablehloDialect *) {
    attachControlFlowEvaluators(context);
    attachElementwiseEvaluators(context);
    attachIndexingEvaluators(context);
    attachMovementEvaluators(context);
    attachNumericEvaluators(context);
    attachReductionEvaluators(context);
  });
}
