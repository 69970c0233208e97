//===- LegalizeToTosa.cpp - Converts functions from tfl to TOSA -----------===//

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/interfaces/Validity.h"
#include "dialects/tf/ir/TFTypes.h"
#include "dialects/tfl/ir/Quantized.h"
#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/RegionUtils.h"
#include "passes/tfl_to_tosa/Passes.h"
#include "passes/tfl_to_tosa/Rules.h"
#include "utils/tensor/Elementwise.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LEGALIZETOTOSAPASS
#include "passes/tfl_to_tosa/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// On what stands in for an op that has no TOSA form. It is an error only if it
/// is still used in the end: much of the arithmetic on shapes is not.
constexpr StringLiteral kRefusalAttr = "tfl.refusal";

namespace {
/// Builds TOSA beside the old ops, which keep their quantized types for the
/// rules to read, and erases those at the end.
class Converter {
public:
  Converter(ModuleOp module, bool allowOtherDialects)
      : module(module), symbols(module), builder(module.getContext()),
        allowOtherDialects(allowOtherDialects) {}

  LogicalResult run();

private:
  void convertFunction(func::FuncOp function);
  void convertExternalRegion(Region &region);
  void convertOps(Block &block);
  void convertOp(Operation *op);
  LoweredValues convertByKind(Lowering &x);
  LoweredValues convertForeign(Lowering &x);
  LoweredValues convertIf(Lowering &x);
  LoweredValues convertWhile(Lowering &x);
  LoweredValues convertCustom(Lowering &x);
  LoweredValues convertVariableAccess(Lowering &x);
  void readInitializer(Lowering &x);
  tosa::VariableOp getVariable(StringAttr name, Type type);

  ModuleOp module;
  SymbolTable symbols;
  OpBuilder builder;
  bool allowOtherDialects;
  Rules rules;
  DenseSet<StringAttr> callees;
  DenseMap<Value, Value> carriers;
  /// The variable that each resource names.
  DenseMap<Value, StringAttr> variableNames;
  DenseMap<StringAttr, tosa::VariableOp> variables;
  SmallVector<Operation *> oldOps;
  SmallVector<std::pair<Block *, unsigned>> oldArguments;
  bool hasFailed = false;
};
} // namespace

static StringAttr getVariableName(VarHandleOp op) {
  return StringAttr::get(op.getContext(),
                         op.getContainer() +
                             (op.getContainer().empty() ? "" : "/") +
                             op.getSharedName());
}

/// The carriers of a constant of numbers.
static std::optional<Tensor> getCarriedConstant(Value value) {
  auto quantized = value.getDefiningOp<QConstOp>();
  std::optional<Tensor> tensor =
      quantized ? getStoredValues(quantized) : getConstant(value);
  if (!tensor || !isa<TensorType>(value.getType()) ||
      tensor->getDType() == DType::String)
    return std::nullopt;
  DType dtype = tensor->getDType();
  if (isComplex(dtype))
    return kernels::bitcast(std::nullopt, *tensor,
                            dtype == DType::C64 ? DType::F32 : DType::F64);
  int64_t offset = getUnsignedOffset(value.getType());
  if (offset == 0)
    return tensor;
  return kernels::convert(
      std::nullopt,
      kernels::apply(std::nullopt, kernels::Binary::Xor, *tensor, offset),
      dtype == DType::U8 ? DType::I8 : DType::I16);
}

static Type getCarrierTensorType(Type type) {
  return Shape::of(getExternalType(type)).toType(getCarrierType(type));
}

static void refineShape(Value value, const Shape &shape) {
  FailureOr<Shape> merged = mergeShapes(std::nullopt, Shape::of(value), shape);
  if (succeeded(merged) && isa<TensorType>(value.getType()))
    value.setType(merged->toType(getElementTypeOrSelf(value)));
}

static void refineResults(Operation *op) {
  if (llvm::all_of(op->getResults(),
                   [](Value result) { return Shape::of(result).isStatic(); }))
    return;
  if (auto types = inferResultTypes(op); succeeded(types))
    for (auto [result, type] : llvm::zip(op->getResults(), *types))
      refineShape(result, Shape::of(type));
}

static SmallVector<Value> getPresent(ArrayRef<Value> values) {
  return llvm::filter_to_vector(values,
                                [](Value value) { return bool(value); });
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

tosa::VariableOp Converter::getVariable(StringAttr name, Type type) {
  tosa::VariableOp &variable = variables[name];
  if (variable)
    return variable;
  OpBuilder detached(module.getContext());
  Dims dims(Shape::of(type).getDims());
  llvm::replace(dims, kDynamic, int64_t(-1));
  variable = tosa::VariableOp::create(
      detached, module.getLoc(), name, detached.getIndexTensorAttr(dims),
      TypeAttr::get(getElementTypeOrSelf(type)), Attribute());
  symbols.insert(variable, module.getBody()->begin());
  return variable;
}

/// What an initializer assigns becomes the variables' initial values.
void Converter::readInitializer(Lowering &x) {
  auto function = symbols.lookup<func::FuncOp>(
      cast<CallOnceOp>(x.source).getSessionInitFunction());
  if (!function || function.isExternal()) {
    x.refuse("its function has no body");
    return;
  }
  for (Operation &op : function.front().without_terminator()) {
    if (isa<VarHandleOp>(op) || isMemoryEffectFree(&op))
      continue;
    bool isAssignment = isa<AssignVariableOp>(op);
    auto handle =
        isAssignment ? op.getOperand(0).getDefiningOp<VarHandleOp>() : nullptr;
    std::optional<Tensor> value =
        handle ? getCarriedConstant(op.getOperand(1)) : std::nullopt;
    if (!value) {
      x.refuse("its function does more than assign constants to variables");
      return;
    }
    ElementsAttr initial = getAttribute(*value, builder.getContext());
    getVariable(getVariableName(handle), initial.getType())
        .setInitialValueAttr(initial);
  }
}

LoweredValues Converter::convertVariableAccess(Lowering &x) {
  bool isRead = isa<ReadVariableOp>(x.source);
  StringAttr name = variableNames.lookup(x.source->getOperand(0));
  if (!name || (!isRead && !x[1]))
    return x.refuse("its variable is not known");
  Type type = isRead ? getCarrierTensorType(x.source->getResult(0).getType())
                     : x[1].getType();
  if (!isa<RankedTensorType>(type) && !variables.contains(name))
    return x.refuse("the rank of its variable is unknown");
  tosa::VariableOp variable = getVariable(name, type);
  Type stored = tosa::getVariableType(variable);
  if (!areCompatible(Shape::of(stored), Shape::of(type)))
    return x.refuse("its variable changes shape");
  if (isRead)
    return Value(tosa::VariableReadOp::create(builder, x.loc, stored,
                                              variable.getSymNameAttr()));
  tosa::VariableWriteOp::create(builder, x.loc, variable.getSymNameAttr(),
                                x[1]);
  return {};
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

LoweredValues Converter::convertIf(Lowering &x) {
  if (llvm::any_of(x.source->getResultTypes(), tf_type::isResource))
    return x.refuse("it chooses among variables");
  OperationState state(x.loc, tosa::IfOp::getOperationName(), x[0], {});
  for (Region &old : x.source->getRegions()) {
    Region *region = state.addRegion();
    if (old.empty()) {
      OpBuilder::InsertionGuard guard(builder);
      builder.createBlock(region);
      tosa::YieldOp::create(builder, x.loc, ValueRange());
    } else {
      convertOps(old.front());
      region->takeBody(old);
    }
  }
  for (auto [first, second] :
       llvm::zip(state.regions[0]->front().back().getOperands(),
                 state.regions[1]->front().back().getOperands()))
    state.addTypes(joinShapes(Shape::of(first), Shape::of(second))
                       .toType(getElementTypeOrSelf(first)));
  LoweredValues results;
  llvm::append_range(results, builder.create(state)->getResults());
  return results;
}

LoweredValues Converter::convertWhile(Lowering &x) {
  auto op = cast<WhileOp>(x.source);
  Block &body = op.getBody().front();
  unsigned count = op.getNumOperands();
  if (op.getNumResults() != count || body.getNumArguments() != count ||
      op.getCond().getNumArguments() != count)
    return x.refuse("it has more operands than results");
  OperationState state(x.loc, tosa::WhileOp::getOperationName(),
                       getPresent(x.operands), {});
  // TOSA's loops keep the shapes of their values.
  for (Value operand : state.operands)
    state.addTypes(operand.getType());
  for (Region &region : op->getRegions()) {
    Block &block = region.front();
    oldArguments.emplace_back(&block, count);
    for (unsigned index = 0; index < count; ++index) {
      Value old = block.getArgument(index);
      if (!x[index]) {
        variableNames[old] = variableNames.lookup(op.getOperand(index));
        continue;
      }
      refineShape(old, Shape::of(op.getOperand(index)));
      carriers[old] = block.addArgument(x[index].getType(), old.getLoc());
    }
    convertOps(block);
    state.addRegion()->takeBody(region);
  }
  Operation *loop = builder.create(state);
  for (auto [type, next] : llvm::zip(state.types, body.back().getOperands()))
    if (!areCompatible(Shape::of(type), Shape::of(next)))
      return x.refuse("a value changes its shape from one turn to the next");
  LoweredValues results;
  unsigned next = 0;
  for (auto [index, result] : llvm::enumerate(op.getResults())) {
    results.push_back(x[index] ? loop->getResult(next++) : Value());
    if (!x[index])
      variableNames[result] = variableNames.lookup(op.getOperand(index));
  }
  return results;
}

/// Makes what the regions of `op` use from outside their own: constants are
/// copied, and other values become operands.
static void isolateRegions(Operation *op) {
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  bool isLoop = isa<tosa::WhileOp>(op);
  OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                       op->getResultTypes());
  for (Value value : captured) {
    Operation *source = value.getDefiningOp();
    bool isConstant = source && source->hasTrait<OpTrait::ConstantLike>();
    Value inner;
    for (Region &region : op->getRegions()) {
      auto builder = OpBuilder::atBlockBegin(&region.front());
      inner = isConstant ? Value(builder.clone(*source)->getResult(0))
                         : region.addArgument(value.getType(), value.getLoc());
      replaceAllUsesInRegionWith(value, inner, region);
    }
    if (isConstant)
      continue;
    state.addOperands(value);
    if (isLoop) {
      state.addTypes(value.getType());
      Operation &yield = op->getRegion(1).front().back();
      yield.insertOperands(yield.getNumOperands(), inner);
    }
  }
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *isolated = OpBuilder(op).create(state);
  op->replaceAllUsesWith(
      isolated->getResults().take_front(op->getNumResults()));
  op->erase();
}

//===----------------------------------------------------------------------===//
// Ops and functions
//===----------------------------------------------------------------------===//

LoweredValues Converter::convertCustom(Lowering &x) {
  auto op = cast<CustomOp>(x.source);
  auto custom = tosa::CustomOp::create(
      builder, x.loc,
      llvm::map_to_vector(op.getResultTypes(), getCarrierTensorType),
      op.getCustomCode(), "TFL", op.getCustomOption().getValue(),
      getPresent(x.operands));
  LoweredValues results;
  llvm::append_range(results, custom.getResults());
  return results;
}

/// An op of another dialect stays, and sees values as a signature has them.
LoweredValues Converter::convertForeign(Lowering &x) {
  Operation *op = x.source;
  if (!allowOtherDialects && !isa<tensor::EmptyOp>(op) &&
      !isa_and_present<func::FuncDialect, tosa::TosaDialect>(op->getDialect()))
    return x.refuse("it is not a tfl op");
  if (llvm::is_contained(x.operands, Value()))
    return x.refuse("it takes a variable");
  if (!llvm::all_of(op->getOperandTypes(),
                    llvm::IsaPred<TensorType, tosa::shapeType>) &&
      !allowOtherDialects)
    return x.refuse("it takes what is not a tensor");
  Operation *copy = builder.cloneWithoutRegions(*op);
  builder.setInsertionPoint(copy);
  auto function = dyn_cast<func::FuncOp>(op->getParentOp());
  for (auto [index, type] : llvm::enumerate(op->getOperandTypes())) {
    Value value = x.toExternal(x[index], type);
    // Whoever calls a function counts on the types that it has.
    Type wanted = value.getType();
    if (auto call = dyn_cast<func::CallOp>(op))
      wanted = symbols.lookup<func::FuncOp>(call.getCallee())
                   .getArgumentTypes()[index];
    else if (isa<func::ReturnOp>(op) &&
             (!function.isPublic() ||
              callees.contains(function.getSymNameAttr()) ||
              !function.getBody().hasOneBlock()))
      wanted = function.getResultTypes()[index];
    if (wanted = getExternalType(wanted); wanted != value.getType())
      value = tensor::CastOp::create(builder, x.loc, wanted, value);
    copy->setOperand(index, value);
  }
  for (auto [from, to] : llvm::zip(op->getRegions(), copy->getRegions())) {
    to.takeBody(from);
    convertExternalRegion(to);
  }
  builder.setInsertionPointAfter(copy);
  LoweredValues results;
  for (Value result : copy->getResults()) {
    result.setType(getExternalType(result.getType()));
    results.push_back(x.fromExternal(result));
  }
  return results;
}

LoweredValues Converter::convertByKind(Lowering &x) {
  Operation *op = x.source;
  if (isa<QConstOp>(op) || op->hasTrait<OpTrait::ConstantLike>())
    if (std::optional<Tensor> value = getCarriedConstant(op->getResult(0)))
      return x.constant(*value);
  if (auto handle = dyn_cast<VarHandleOp>(op))
    variableNames[op->getResult(0)] = getVariableName(handle);
  if (isa<NoValueOp, VarHandleOp>(op))
    return Value();
  if (isa<AssignVariableOp, ReadVariableOp>(op))
    return convertVariableAccess(x);
  if (isa<CallOnceOp>(op)) {
    readInitializer(x);
    return {};
  }
  if (isa<YieldOp>(op)) {
    tosa::YieldOp::create(builder, x.loc, getPresent(x.operands));
    return {};
  }
  if (isa<IfOp>(op))
    return convertIf(x);
  if (isa<WhileOp>(op))
    return convertWhile(x);
  if (isa<CustomOp>(op))
    return convertCustom(x);
  if (isa<tensor::CastOp>(op))
    return Shape::of(x[0]).hasRank() ? x[0]
                                     : x.reshape(x[0], x.getResultDims());
  if (op->getName().getStringRef() == "quantfork.stats")
    return x[0];
  if (op->getName().getDialectNamespace() != TFLDialect::getDialectNamespace())
    return convertForeign(x);
  refineResults(op);
  return rules.apply(x);
}

void Converter::convertOp(Operation *op) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfter(op);
  oldOps.push_back(op);
  SmallVector<Value> operands = llvm::map_to_vector(
      op->getOperands(), [&](Value value) { return carriers.lookup(value); });
  Lowering x(builder, op, operands);
  LoweredValues results = convertByKind(x);
  if (!x.isRefused() && results.size() != op->getNumResults())
    x.refuse("it has more results than TOSA gives");
  if (x.isRefused()) {
    std::string message = llvm::formatv("'{0}' op has no TOSA form: {1}",
                                        op->getName(), x.refusal);
    auto standIn = UnrealizedConversionCastOp::create(
        builder, x.loc,
        llvm::map_to_vector(op->getResultTypes(), getCarrierTensorType),
        getPresent(operands));
    results.assign(standIn->result_begin(), standIn->result_end());
    if (isMemoryEffectFree(op) && op->getNumResults() != 0) {
      standIn->setAttr(kRefusalAttr, builder.getStringAttr(message));
    } else {
      emitError(x.loc, message);
      hasFailed = true;
    }
  }
  for (auto [old, result] : llvm::zip_equal(op->getResults(), results)) {
    if (!result)
      continue;
    carriers[old] = result;
    if (!isa<ComplexType>(getElementTypeOrSelf(old)))
      refineShape(old, Shape::of(result));
  }
}

void Converter::convertOps(Block &block) {
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block)))
    convertOp(op);
}

void Converter::convertExternalRegion(Region &region) {
  if (region.empty())
    return;
  for (Block *block : getBlocksSortedByDominance(region)) {
    auto ops = llvm::to_vector(llvm::make_pointer_range(*block));
    auto entry = OpBuilder::atBlockBegin(block);
    unsigned count = block->getNumArguments();
    oldArguments.emplace_back(block, count);
    for (unsigned index = 0; index < count; ++index) {
      Value old = block->getArgument(index);
      Value added =
          block->addArgument(getExternalType(old.getType()), old.getLoc());
      carriers[old] = TosaBuilder(entry, old.getLoc()).fromExternal(added);
    }
    for (Operation *op : ops)
      convertOp(op);
  }
}

static void eraseDeadOps(func::FuncOp function) {
  SmallVector<Operation *> ops;
  function.getBody().walk<WalkOrder::PreOrder>(
      [&](Operation *op) { ops.push_back(op); });
  for (Operation *op : llvm::reverse(ops))
    if (isOpTriviallyDead(op))
      op->erase();
}

void Converter::convertFunction(func::FuncOp function) {
  convertExternalRegion(function.getBody());
  for (Operation *op : oldOps)
    op->dropAllReferences();
  for (Operation *op : oldOps)
    op->erase();
  for (auto [block, count] : oldArguments)
    block->eraseArguments(0, count);
  oldOps.clear();
  oldArguments.clear();
  carriers.clear();
  variableNames.clear();
  eraseDeadOps(function);
  function.walk([&](UnrealizedConversionCastOp op) {
    if (auto message = op->getAttrOfType<StringAttr>(kRefusalAttr)) {
      emitError(op.getLoc(), message.getValue());
      hasFailed = true;
    }
  });
  if (hasFailed)
    return;
  // Later, this would make regions share values again.
  IRRewriter rewriter(function.getContext());
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, function);
  function.walk([](Operation *op) {
    if (isa<tosa::IfOp, tosa::WhileOp>(op))
      isolateRegions(op);
  });
  eraseDeadOps(function);

  auto results =
      llvm::map_to_vector(function.getResultTypes(), getExternalType);
  if (function.getBody().hasOneBlock())
    llvm::copy(function.front().back().getOperandTypes(), results.begin());
  function.setType(builder.getFunctionType(
      llvm::map_to_vector(function.getArgumentTypes(), getExternalType),
      results));
  // A tfl op may verify with types or sizes that TOSA rules out.
  function.getBody().walk([&](Operation *op) {
    if (std::optional<std::string> error = findVerifierError(op)) {
      emitError(op->getLoc(), "the op has no valid TOSA form: ") << *error;
      hasFailed = true;
    }
  });
}

LogicalResult Converter::run() {
  SetVector<Operation *> initializers;
  bool hasTFLOps = false;
  module.walk([&](Operation *op) {
    hasTFLOps |= isa_and_present<TFLDialect>(op->getDialect());
    if (auto call = dyn_cast<func::CallOp>(op))
      callees.insert(call.getCalleeAttr().getAttr());
    if (auto call = dyn_cast<CallOnceOp>(op))
      if (Operation *function = symbols.lookup(call.getSessionInitFunction()))
        initializers.insert(function);
  });
  if (!hasTFLOps && allowOtherDialects)
    return success();
  for (auto function : llvm::to_vector(module.getOps<func::FuncOp>()))
    if (!initializers.contains(function))
      convertFunction(function);
  for (Operation *function : initializers)
    symbols.erase(function);
  for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
    if (op.getName().getStringRef() == "tf_saved_model.session_initializer")
      op.erase();
  for (NamedAttribute attribute :
       llvm::to_vector(module->getDiscardableAttrs()))
    if (attribute.getName().getValue().starts_with("tfl."))
      module->removeAttr(attribute.getName());
  return failure(hasFailed);
}

namespace {
struct LegalizeToTosaPass
    : TFL::impl::LegalizeToTosaPassBase<LegalizeToTosaPass> {
  using LegalizeToTosaPassBase::LegalizeToTosaPassBase;

  void runOnOperation() override {
    if (failed(Converter(getOperation(), allowOtherDialects).run()))
      signalPassFailure();
  }
};
} // namespace
