//===- Converter.cpp - Converts a module from tfl to TOSA -----------------===//

#include "passes/tfl_to_tosa/Converter.h"

#include "dialects/interfaces/Validity.h"
#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Remarks.h"
#include "mlir/Transforms/CSE.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// On what stands in for an op that has no TOSA form. It is an error only if it
/// is still used in the end: much of the arithmetic on shapes is not.
constexpr StringLiteral kRefusalAttr = "tfl.refusal";

void TosaConverter::refineShape(Value value, const Shape &shape) {
  FailureOr<Shape> merged = mergeShapes(std::nullopt, Shape::of(value), shape);
  if (succeeded(merged) && isa<TensorType>(value.getType()))
    value.setType(merged->toType(getElementTypeOrSelf(value)));
}

/// The types that the rule of `op` gives its results, if one is dynamic.
static SmallVector<Type> inferDynamicResults(Operation *op) {
  if (llvm::all_of(op->getResults(),
                   [](Value result) { return Shape::of(result).isStatic(); }))
    return {};
  return inferResultTypes(op).value_or(SmallVector<Type>());
}

static LoweredValues convertCustom(Source &op, TosaBuilder &emit) {
  auto old = cast<CustomOp>(*op);
  auto custom = tosa::CustomOp::create(
      emit.builder, emit.loc,
      llvm::map_to_vector(old.getResultTypes(), getCarrierTensorType),
      old.getCustomCode(), "TFL", old.getCustomOption().getValue(),
      op.getPresentOperands());
  LoweredValues results;
  llvm::append_range(results, custom.getResults());
  return results;
}

/// An op of another dialect stays, and sees values as a signature has them.
LoweredValues TosaConverter::convertForeign(Source &op, TosaBuilder &emit) {
  if (!allowOtherDialects && !isa<tensor::EmptyOp>(*op) &&
      !isa_and_present<func::FuncDialect, tosa::TosaDialect>(op->getDialect()))
    return emit.refuse("it is not a tfl op");
  if (llvm::is_contained(op.operands, Value()))
    return emit.refuse("it takes a variable");
  if (!llvm::all_of(op->getOperandTypes(),
                    llvm::IsaPred<TensorType, tosa::shapeType>) &&
      !allowOtherDialects)
    return emit.refuse("it takes what is not a tensor");
  Operation *copy = builder.cloneWithoutRegions(*op);
  builder.setInsertionPoint(copy);
  auto function = dyn_cast<func::FuncOp>(op->getParentOp());
  for (auto [index, type] : llvm::enumerate(op->getOperandTypes())) {
    Value value = emit.toExternal(op[index], type);
    // Whoever calls a function counts on the types that it has.
    Type wanted = value.getType();
    if (auto call = dyn_cast<func::CallOp>(*op))
      wanted = symbols.lookup<func::FuncOp>(call.getCallee())
                   .getArgumentTypes()[index];
    else if (isa<func::ReturnOp>(*op) &&
             (!function.isPublic() ||
              callees.contains(function.getSymNameAttr()) ||
              !function.getBody().hasOneBlock()))
      wanted = function.getResultTypes()[index];
    if (wanted = getExternalType(wanted); wanted != value.getType())
      value = tensor::CastOp::create(builder, emit.loc, wanted, value);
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
    results.push_back(emit.fromExternal(result));
  }
  return results;
}

LoweredValues TosaConverter::convertByKind(Source &op, TosaBuilder &emit) {
  if (isa<QConstOp>(*op) || op->hasTrait<OpTrait::ConstantLike>())
    if (std::optional<Tensor> value = getCarriedConstant(op->getResult(0)))
      return emit.constant(*value);
  if (auto handle = dyn_cast<VarHandleOp>(*op))
    recordVariableName(handle);
  if (isa<NoValueOp, VarHandleOp>(*op))
    return Value();
  if (isa<AssignVariableOp, ReadVariableOp>(*op))
    return convertVariableAccess(op, emit);
  if (isa<CallOnceOp>(*op)) {
    readInitializer(op, emit);
    return {};
  }
  if (isa<YieldOp>(*op)) {
    tosa::YieldOp::create(builder, emit.loc, op.getPresentOperands());
    return {};
  }
  if (isa<IfOp>(*op))
    return convertIf(op, emit);
  if (isa<WhileOp>(*op))
    return convertWhile(op, emit);
  if (isa<CustomOp>(*op))
    return convertCustom(op, emit);
  if (isa<tensor::CastOp>(*op))
    return Shape::of(op[0]).hasRank() ? op[0]
                                      : emit.reshape(op[0], op.getResultDims());
  if (op->getName().getStringRef() == "quantfork.stats")
    return op[0];
  if (op->getName().getDialectNamespace() != TFLDialect::getDialectNamespace())
    return convertForeign(op, emit);
  for (auto [result, type] :
       llvm::zip(op->getResults(), inferDynamicResults(op.getOperation())))
    refineShape(result, Shape::of(type));
  return rules.apply(op, emit);
}

LoweredValues TosaConverter::createStandIn(Operation *op, ValueRange operands,
                                           const TosaBuilder &emit) {
  std::string message = llvm::formatv("'{0}' op has no TOSA form: {1}",
                                      op->getName(), emit.refusal);
  auto standIn = UnrealizedConversionCastOp::create(
      builder, emit.loc,
      llvm::map_to_vector(op->getResultTypes(), getCarrierTensorType),
      operands);
  if (isMemoryEffectFree(op) && op->getNumResults() != 0) {
    standIn->setAttr(kRefusalAttr, builder.getStringAttr(message));
  } else {
    emitError(emit.loc, message);
    hasFailed = true;
  }
  LoweredValues results;
  llvm::append_range(results, standIn.getResults());
  return results;
}

/// The remark that a pattern named after `op` would make.
static void makeRemark(Operation *op, const TosaBuilder &emit) {
  if (!op->getContext()->getRemarkEngine() ||
      !isa_and_present<TFLDialect>(op->getDialect()))
    return;
  StringRef name = op->getName().getStringRef();
  auto options = remark::RemarkOpts::name(name).category(name);
  if (emit.isRefused())
    remark::missed(emit.loc, options) << remark::reason("{0}", emit.refusal);
  else
    remark::passed(emit.loc, options);
}

void TosaConverter::convertOp(Operation *old) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfter(old);
  oldOps.push_back(old);
  TosaBuilder emit(builder, old->getLoc());
  Source op(
      old,
      llvm::map_to_vector(old->getOperands(),
                          [&](Value value) { return carriers.lookup(value); }),
      emit);
  // A rule may replace the operands that it is given.
  SmallVector<Value> operands = op.getPresentOperands();
  LoweredValues results = convertByKind(op, emit);
  if (results.size() != old->getNumResults() && !emit.isRefused())
    emit.refuse("it has more results than TOSA gives");
  makeRemark(old, emit);
  if (emit.isRefused())
    results = createStandIn(old, operands, emit);
  for (auto [result, carrier] : llvm::zip_equal(old->getResults(), results)) {
    if (!carrier)
      continue;
    carriers[result] = carrier;
    if (!isa<ComplexType>(getElementTypeOrSelf(result)))
      refineShape(result, Shape::of(carrier));
  }
}

void TosaConverter::convertOps(Block &block) {
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block)))
    convertOp(op);
}

void TosaConverter::convertExternalRegion(Region &region) {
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

void TosaConverter::eraseOldOps() {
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
}

void TosaConverter::convertFunction(func::FuncOp function) {
  convertExternalRegion(function.getBody());
  eraseOldOps();
  eraseDeadOps(function);
  function.walk([&](UnrealizedConversionCastOp op) {
    if (auto message = op->getAttrOfType<StringAttr>(kRefusalAttr)) {
      emitError(op.getLoc(), message.getValue());
      hasFailed = true;
    }
  });
  if (hasFailed)
    return;
  // This comes first, since it would make isolated regions share values again.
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

LogicalResult TosaConverter::run() {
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
