//===- OpVisitors.cpp - What each kind of op tells of its results ---------===//

#include "dialects/interfaces/Evaluation.h"
#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/shape_inference/ShapeAnalysis.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

Facts ShapeAnalysis::visit(Region &region) {
  for (Block &block : region)
    for (Operation &op : block)
      visit(&op);
  if (region.empty() || region.back().empty())
    return {};
  return getFacts(region.back().back().getOperands());
}

void ShapeAnalysis::visit(Operation *op) {
  contradicted.erase(op);
  if (isa<ShapeRuleOpInterface>(op) && op->getNumRegions() == 0)
    visitByRule(op);
  TypeSwitch<Operation *>(op)
      .Case([&](IfOp op) {
        visitBranches(op, {op.getThenBranchAttr(), op.getElseBranchAttr()});
      })
      .Case([&](CaseOp op) { visitBranches(op, op.getBranches().getValue()); })
      .Case<CaseRegionOp, IfRegionOp, tf_device::ClusterOp, tf_device::LaunchOp,
            tf_executor::IslandOp>([&](auto) { visitBranches(op, {}); })
      .Case([&](WhileOp op) {
        visitLoop(
            op, op.getShapeInvariant(),
            [&](const Facts &in) { return call(op, op.getBodyAttr(), in); },
            [&](const Facts &in) { call(op, op.getCondAttr(), in); });
      })
      .Case([&](WhileRegionOp op) {
        auto enter = [&](Region &region, const Facts &in) {
          if (failed(setFacts(region.getArguments(), in)))
            contradicted.insert(op);
          return visit(region);
        };
        visitLoop(
            op, op.getShapeInvariant(),
            [&](const Facts &in) { return enter(op.getBody(), in); },
            [&](const Facts &in) { enter(op.getCond(), in); });
      })
      .Case([&](tf_executor::GraphOp op) { visitGraph(op); })
      .Default([&](Operation *) {
        for (Region &region : op->getRegions())
          visit(region);
        if (isModeledUser(op))
          visitHigherOrder(op);
      });
}

/// Whether a shape rule could add anything to `type`, or to what it holds.
static bool isOpenToRefinement(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  return tensor && (!tensor.hasStaticShape() ||
                    isa<ResourceType, VariantType>(tensor.getElementType()));
}

void ShapeAnalysis::visitByRule(Operation *op) {
  auto rule = cast<ShapeRuleOpInterface>(op);
  auto isRefined = [&](Value value) { return types.contains(value); };
  SmallVector<Type> inferred(op->getResultTypes());
  if (llvm::any_of(inferred, isOpenToRefinement) ||
      llvm::any_of(op->getOperands(), isRefined)) {
    FailureOr<SmallVector<Type>> ruled = rule.inferResultTypes(*this);
    if (succeeded(ruled))
      inferred = std::move(*ruled);
    else
      contradicted.insert(op);
  }
  for (auto [result, type] : llvm::zip_equal(op->getResults(), inferred))
    if (failed(setFact(result, type)))
      contradicted.insert(op);
  if (op->getNumResults() == 0 || op->getNumOperands() == 0 ||
      contradicted.contains(op))
    return;

  if (isSmall(getType(op->getResult(0))) && !inferElements(rule))
    evaluateIfConstant(op);
}

bool ShapeAnalysis::inferElements(ShapeRuleOpInterface op) {
  Value result = op->getResult(0);
  Fact fact(getType(result));
  Type elementType = getElementTypeOrSelf(fact.type);
  if (!elementType.isSignlessInteger(32) && !elementType.isSignlessInteger(64))
    return false;
  fact.ints = op.inferInts(*this);
  Shape shape = Shape::of(fact.type);
  if (fact.ints.size() != shape.getNumElements())
    return false;

  ArrayRef<int64_t> values = fact.ints.getValues();
  bool isConstant = fact.ints.isConstant();
  if (isConstant && elementType.isInteger(64))
    fact.constant = Tensor::get<int64_t>(shape.getDims(), values);
  else if (isConstant)
    fact.constant = Tensor::get<int32_t>(shape.getDims(),
                                         llvm::to_vector_of<int32_t>(values));
  (void)setFact(result, std::move(fact));
  return isConstant;
}

void ShapeAnalysis::evaluateIfConstant(Operation *op) {
  RuntimeValues operands;
  for (Value operand : op->getOperands()) {
    std::optional<Tensor> constant =
        isSmall(getType(operand)) ? getConstant(operand) : std::nullopt;
    if (!constant)
      return;
    operands.push_back(std::move(*constant));
  }
  auto evaluable = dyn_cast<EvaluableOpInterface>(op);
  if (!evaluable || !isMemoryEffectFree(op))
    return;
  // The results are small, but what a kernel makes on the way need not be.
  AllocationLimit limit(kMaxTrackedElements * 1024);
  FailureOr<RuntimeValues> values =
      evaluable.evaluate(operands, /*runtime=*/nullptr, std::nullopt);
  if (failed(values))
    return;
  for (auto [result, value] : llvm::zip(op->getResults(), *values)) {
    const Tensor *tensor = value.getTensor();
    if (!tensor || tensor->getShape() != getShape(result) ||
        !isSmall(getType(result)))
      continue;
    Fact fact(getType(result));
    fact.constant = *tensor;
    (void)setFact(result, std::move(fact));
  }
}

void ShapeAnalysis::visitBranches(Operation *op,
                                  ArrayRef<Attribute> functionNames) {
  std::optional<Facts> results;
  auto addBranch = [&](const Facts &branch) {
    if (results)
      joinAll(*results, branch);
    else
      results = branch;
  };
  for (Region &region : op->getRegions())
    addBranch(visit(region));
  for (Attribute name : functionNames)
    addBranch(call(op, name, getFacts(op->getOperands().drop_front()))
                  .value_or(getDeclaredFacts(op->getResultTypes())));
  (void)setFacts(op->getResults(), results.value_or(Facts()));
}

void ShapeAnalysis::visitLoop(
    Operation *op, bool shapeInvariant,
    function_ref<std::optional<Facts>(const Facts &)> runBody,
    function_ref<void(const Facts &)> runCondition) {
  Facts state = getFacts(op->getOperands());
  for (auto [fact, declared] : llvm::zip(state, op->getResultTypes())) {
    if (tf_type::areCastCompatible({fact.type, declared}))
      continue;
    fact.join(declared);
    if (!shapeInvariant)
      contradicted.insert(op);
  }
  // Starting where the last visit ended keeps nested loops from multiplying.
  if (auto earlier = loopStates.find(op); earlier != loopStates.end())
    joinAll(state, earlier->second);
  while (true) {
    Facts next =
        runBody(state).value_or(getDeclaredFacts(op->getResultTypes()));
    // Such a loop promises to keep its shapes, even where we cannot see it.
    if (!shapeInvariant)
      for (auto [fact, current] : llvm::zip(next, state))
        if (tf_type::areCastCompatible({fact.type, current.type}) &&
            !tf_type::isVariant(fact.type))
          fact.type = current.type;
    if (!joinAll(state, next))
      break;
  }
  runCondition(state);
  (void)setFacts(op->getResults(), state);
  loopStates.insert_or_assign(op, std::move(state));
}

void ShapeAnalysis::visitGraph(Operation *graph) {
  // The source of a back edge has the type of its sink's input.
  auto sinks = graph->getRegion(0).getOps<tf_executor::NextIterationSinkOp>();
  auto getSource = [](Operation *sink) {
    return sink->getOperand(0).getDefiningOp()->getResult(0);
  };
  for (Operation *sink : sinks)
    types.erase(getSource(sink));
  for (bool changed = true; changed;) {
    visitBranches(graph, {});
    changed = false;
    for (Operation *sink : sinks) {
      Type previous = getType(getSource(sink));
      (void)setFact(getSource(sink), getType(sink->getOperand(1)));
      changed |= previous != getType(getSource(sink));
    }
  }
}

/// The types of a dataset's elements, if the op that makes it tells them.
static std::optional<Facts> getElementFacts(Value dataset) {
  Operation *producer = lookThroughIdentity(dataset).getDefiningOp();
  if (!producer)
    return std::nullopt;
  auto shapes = producer->getAttrOfType<ArrayAttr>("output_shapes");
  auto types = producer->getAttrOfType<ArrayAttr>("output_types");
  if (!shapes || !types)
    return std::nullopt;
  Facts facts;
  for (auto [shape, type] : llvm::zip(shapes, types)) {
    if (!isa<ShapeAttr>(shape) || !isa<TypeAttr>(type) ||
        !TensorType::isValidElementType(cast<TypeAttr>(type).getValue()))
      return std::nullopt;
    facts.emplace_back(
        cast<ShapeAttr>(shape).getTensorType(cast<TypeAttr>(type).getValue()));
  }
  return facts;
}

void ShapeAnalysis::visitHigherOrder(Operation *op) {
  if (auto callOp = dyn_cast<CallOpInterface>(op)) {
    auto name = cast<SymbolRefAttr>(callOp.getCallableForCallee());
    (void)setFacts(
        op->getResults(),
        call(op, name, getFacts(callOp.getArgOperands())).value_or(Facts()));
    return;
  }
  // A dataset's function takes any state, then an element, then what it
  // captures. XLA's combiners take scalars.
  forEachSymbolRef(op, [&](SymbolRefAttr name) {
    func::FuncOp function = uses.lookup(name);
    if (!function)
      return;
    Facts arguments = getDeclaredFacts(function.getArgumentTypes());
    if (op->getNumOperands() == 0 ||
        !tf_type::isVariant(op->getOperand(0).getType())) {
      for (Fact &argument : arguments)
        argument.type =
            Shape::scalar().toType(getElementTypeOrSelf(argument.type));
      call(op, name, arguments);
      return;
    }
    auto reduce = dyn_cast<ReduceDatasetOp>(op);
    size_t numStates = reduce ? reduce.getTstate().size() : 0;
    ValueRange captures = op->getOperands().drop_front(
        std::min<size_t>(1 + numStates, op->getNumOperands()));
    if (isa<ParallelMapDatasetV2Op>(op))
      captures = captures.drop_back();
    if (numStates + captures.size() <= arguments.size()) {
      llvm::copy(getFacts(captures), arguments.end() - captures.size());
      std::optional<Facts> element = getElementFacts(op->getOperand(0));
      if (element &&
          numStates + element->size() + captures.size() == arguments.size())
        llvm::copy(*element, arguments.begin() + numStates);
    }
    call(op, name, arguments);
  });
}
