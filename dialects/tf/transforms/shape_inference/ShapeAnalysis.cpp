//===- ShapeAnalysis.cpp - What is known of each value of a module --------===//

#include "dialects/tf/transforms/shape_inference/ShapeAnalysis.h"
#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Evaluation.h"
#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/utils/ModelAttributes.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// More elements than this are data, and not sizes or axes.
constexpr int64_t kMaxTrackedElements = 256;
/// Deeper calls wait in the worklist, which keeps the stack small.
constexpr size_t kMaxCallDepth = 64;

static bool isSmall(Type type) {
  int64_t count = Shape::of(type).getNumElements();
  return isKnown(count) && count <= kMaxTrackedElements;
}

FunctionUses::FunctionUses(ModuleOp module) : symbols(module) {
  forEachSymbolUse(module, [&](Operation *user, SymbolRefAttr name) {
    SmallVector<Operation *, 1> &known = users[name.getRootReference()];
    if (known.empty() || known.back() != user)
      known.push_back(user);
  });
}

func::FuncOp FunctionUses::lookup(Attribute name) const {
  auto flat = dyn_cast_if_present<FlatSymbolRefAttr>(name);
  auto function = flat ? symbols.lookup<func::FuncOp>(flat.getAttr()) : nullptr;
  return function && !function.isExternal() ? function : nullptr;
}

ArrayRef<Operation *> FunctionUses::getUsers(func::FuncOp function) const {
  auto found = users.find(function.getSymNameAttr());
  return found == users.end() ? ArrayRef<Operation *>() : found->second;
}

//===----------------------------------------------------------------------===//
// Facts
//===----------------------------------------------------------------------===//

static bool areIdentical(const Tensor &a, const Tensor &b) {
  return a.getDType() == b.getDType() && a.getDims() == b.getDims() &&
         StringRef(a.getBytes(), a.getNumBytes()) ==
             StringRef(b.getBytes(), b.getNumBytes());
}

bool Fact::join(const Fact &other) {
  bool changed = false;
  Type common = tf_type::getCommonSupertype(type, other.type);
  if (!common)
    common = tf_type::getCommonSupertype(tf_type::dropRef(type),
                                         tf_type::dropRef(other.type));
  if (common)
    changed = std::exchange(type, common) != common;
  if (constant &&
      !(other.constant && areIdentical(*constant, *other.constant))) {
    constant.reset();
    changed = true;
  }
  PartialInts shared = PartialInts::unknown();
  if (ints.hasSize() && ints.size() == other.ints.size())
    shared = joinShapes(ints.getValues(), other.ints.getValues()).getDims();
  return std::exchange(ints, shared) != shared || changed;
}

static bool joinAll(Facts &facts, ArrayRef<Fact> others) {
  bool changed = false;
  for (auto [fact, other] : llvm::zip(facts, others))
    changed |= fact.join(other);
  return changed;
}

static Facts getDeclaredFacts(TypeRange types) {
  return Facts(types.begin(), types.end());
}

Type ShapeAnalysis::getType(Value value) {
  Type refined = types.lookup(value);
  return refined ? refined : value.getType();
}

std::optional<Tensor> ShapeAnalysis::getConstant(Value value) {
  auto found = contents.find(value);
  return found == contents.end() ? ShapeContext::getConstant(value)
                                 : found->second.constant;
}

PartialInts ShapeAnalysis::getInts(Value value) {
  auto found = contents.find(value);
  if (found != contents.end() && found->second.ints.hasSize())
    return found->second.ints;
  return ShapeContext::getInts(value);
}

Fact ShapeAnalysis::getFact(Value value) {
  Fact fact(getType(value));
  if (!isSmall(fact.type))
    return fact;
  fact.constant = getConstant(value);
  if (getElementTypeOrSelf(fact.type).isInteger())
    fact.ints = getInts(value);
  return fact;
}

Facts ShapeAnalysis::getFacts(ValueRange values) {
  Facts facts;
  for (Value value : values)
    facts.push_back(getFact(value));
  return facts;
}

/// Whether some op can give a refined value its `declared` type again.
static bool canCastBack(Type declared) {
  return tf_type::isTensorOf(declared, ~uint64_t{1}) ||
         declared.getContext()->getLoadedDialect<tensor::TensorDialect>();
}

LogicalResult ShapeAnalysis::setFact(Value value, Fact fact) {
  Type declared = value.getType();
  Type merged = tf_type::getCastCompatibleType(fact.type, declared,
                                               /*ignoreRefOfA=*/true);
  if (merged && merged != declared && canCastBack(declared))
    types[value] = merged;
  else
    types.erase(value);
  bool agrees =
      merged || areCompatible(Shape::of(fact.type), Shape::of(declared));
  // What a reference names may change before it is read.
  if (merged && !tf_type::isRef(declared) &&
      (fact.constant || llvm::any_of(fact.ints.getValues(), isKnown)))
    contents.insert_or_assign(value, std::move(fact));
  else
    contents.erase(value);
  return success(agrees);
}

LogicalResult ShapeAnalysis::setFacts(ValueRange values, ArrayRef<Fact> facts) {
  bool agree = true;
  for (auto [index, value] : llvm::enumerate(values))
    agree &= succeeded(
        setFact(value, index < facts.size() ? facts[index] : value.getType()));
  return success(agree);
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

/// Whether the analysis gives the functions that `op` names their arguments.
static bool isModeledUser(Operation *op) {
  if (isa<CallOpInterface>(op))
    return isTFOp(op) ||
           isa<func::CallOp, tf_device::ClusterFuncOp, tf_device::LaunchFuncOp>(
               op);
  return isa<CaseOp, IfOp, WhileOp, MapDatasetOp, ParallelMapDatasetV2Op,
             ReduceDatasetOp, TakeWhileDatasetOp, XlaReduceWindowOp,
             XlaSelectAndScatterOp, XlaVariadicReduceV2Op, XlaVariadicSortOp>(
      op);
}

ShapeAnalysis::ShapeAnalysis(ModuleOp module, const FunctionUses &uses)
    : uses(uses) {
  auto definitions =
      llvm::make_filter_range(module.getOps<func::FuncOp>(),
                              [](func::FuncOp f) { return !f.isExternal(); });
  for (func::FuncOp function : definitions) {
    ArrayRef<Operation *> users = uses.getUsers(function);
    bool isEntry = function->hasAttr(kEntryFunctionAttr) ||
                   function->hasAttr(tf_saved_model::kExportedNamesAttr);
    FunctionState &state = functions[function];
    state.takesCallerFacts = !users.empty() && !isEntry &&
                             llvm::all_of(users, isModeledUser) &&
                             (function.isPrivate() || users.size() == 1);
    state.hasFixedResults = llvm::any_of(users, [](Operation *user) {
      return !isTFOp(user) && !isModeledUser(user);
    });
    state.results = getDeclaredFacts(function.getResultTypes());
  }
  // The second round starts the functions that only cycles reach.
  for (bool startAll : {false, true}) {
    for (func::FuncOp function : definitions) {
      FunctionState &state = functions[function];
      if (state.arguments || (state.takesCallerFacts && !startAll))
        continue;
      state.arguments = getDeclaredFacts(function.getArgumentTypes());
      worklist.insert(function);
      while (!worklist.empty())
        run(worklist.pop_back_val());
    }
  }
}

FunctionType ShapeAnalysis::getFunctionType(func::FuncOp function) {
  return FunctionType::get(
      function.getContext(),
      llvm::map_to_vector(function.getArguments(),
                          [&](Value argument) { return getType(argument); }),
      llvm::map_to_vector(functions[function].results,
                          [](const Fact &fact) { return fact.type; }));
}

void ShapeAnalysis::run(func::FuncOp function) {
  FunctionState &state = functions[function];
  (void)setFacts(function.getArguments(), *state.arguments);
  state.isRunning = true;
  callStack.push_back(function);
  visit(function.getBody());
  callStack.pop_back();
  state.isRunning = false;

  SmallVector<func::ReturnOp, 1> returns(function.getOps<func::ReturnOp>());
  if (returns.size() != 1 || state.hasFixedResults)
    return;
  Facts results = getFacts(returns.front().getOperands());
  for (auto [fact, value] :
       llvm::zip_equal(results, returns.front().getOperands())) {
    // A cast that only forgets a shape need not reach the callers.
    auto cast = value.getDefiningOp<tensor::CastOp>();
    Type source = cast ? cast.getSource().getType() : Type();
    if (cast && tf_type::getCastCompatibleType(source, fact.type) == source)
      fact.type = source;
  }
  Facts previous = std::exchange(state.results, results);
  if (!joinAll(results, previous) && !joinAll(previous, state.results))
    return;
  for (func::FuncOp caller : state.callers)
    worklist.insert(caller);
}

std::optional<Facts> ShapeAnalysis::call(Operation *user, Attribute name,
                                         Facts arguments) {
  func::FuncOp callee = uses.lookup(name);
  if (!callee)
    return std::nullopt;
  FunctionState &state = functions[callee];
  Facts declared = getDeclaredFacts(callee.getArgumentTypes());
  if (arguments.size() != declared.size())
    arguments = declared;
  for (auto [argument, parameter] : llvm::zip_equal(arguments, declared)) {
    if (tf_type::areCastCompatible({argument.type, parameter.type}))
      continue;
    argument = parameter;
    contradicted.insert(user);
  }

  bool isStale = !state.arguments;
  if (isStale)
    state.arguments = state.takesCallerFacts ? arguments : declared;
  else if (state.takesCallerFacts)
    isStale = joinAll(*state.arguments, arguments);
  // What a function gives itself is left unknown, which bounds the work.
  if (state.isRunning) {
    if (isStale)
      worklist.insert(callee);
    return getDeclaredFacts(callee.getResultTypes());
  }
  if (isStale && callStack.size() < kMaxCallDepth)
    run(callee);
  else if (isStale)
    worklist.insert(callee);
  state.callers.insert(callStack.back());
  return state.results;
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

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

  Value result = op->getResult(0);
  Fact fact(getType(result));
  if (!isSmall(fact.type))
    return;
  if (Type element = getElementTypeOrSelf(fact.type);
      element.isSignlessInteger(32) || element.isSignlessInteger(64)) {
    fact.ints = rule.inferInts(*this);
    if (fact.ints.size() == Shape::of(fact.type).getNumElements()) {
      ArrayRef<int64_t> values = fact.ints.getValues();
      Shape shape = Shape::of(fact.type);
      if (fact.ints.isConstant())
        fact.constant =
            element.isInteger(64)
                ? Tensor::get<int64_t>(shape.getDims(), values)
                : Tensor::get<int32_t>(
                      shape.getDims(),
                      SmallVector<int32_t>(values.begin(), values.end()));
      bool isConstant = fact.constant.has_value();
      (void)setFact(result, std::move(fact));
      if (isConstant)
        return;
    }
  }
  evaluateIfConstant(op);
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
