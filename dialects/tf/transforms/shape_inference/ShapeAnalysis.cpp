//===- ShapeAnalysis.cpp - What is known of each value of a module --------===//

#include "dialects/tf/transforms/shape_inference/ShapeAnalysis.h"

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// Deeper calls wait in the worklist, which keeps the stack small.
constexpr size_t kMaxCallDepth = 64;

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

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
  constexpr uint64_t kAnyDataType =
      ~(uint64_t{1} << int(tf_type::DataType::Invalid));
  return tf_type::isTensorOf(declared, kAnyDataType) ||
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

bool ShapeAnalysis::isModeledUser(Operation *op) {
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
  auto definitions = llvm::make_filter_range(
      module.getOps<func::FuncOp>(),
      [](func::FuncOp function) { return !function.isExternal(); });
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
  // The two are equal if neither loses anything by the other.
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
