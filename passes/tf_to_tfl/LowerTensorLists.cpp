//===- LowerTensorLists.cpp - Stores each tensor list in one tensor -------===//
//
// Ops are rewritten in the order in which they run, so that a list has become
// a tensor by the time its users are reached. The work is done on a copy of
// the module, which is kept only if every list could be lowered.
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/Dominance.h"
#include "passes/tf_to_tfl/ConstantLists.h"
#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LOWERSTATICTENSORLISTPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

static bool isListOp(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return name.starts_with("tf.TensorList") || name == "tf.EmptyTensorList" ||
         isConstantList(op);
}

namespace {
class ListLowering {
public:
  ListLowering(ModuleOp module,
               const LowerStaticTensorListPassOptions &options);

  /// Lowers the lists of all functions. After a failure, `obstacle` is the op
  /// at fault and `reason` says why.
  LogicalResult run();

  Operation *obstacle = nullptr;
  const char *reason = nullptr;

private:
  LogicalResult lowerBlock(Block &block);
  LogicalResult lowerOp(Operation *op);
  LogicalResult lowerFunction(Operation *caller, StringRef attribute,
                              ValueRange operands, TypeRange types);
  LogicalResult lowerLoop(Operation *op);
  LogicalResult lowerBranches(Operation *op);
  Replacement lowerListOp(Operation *op, Emitter &emit);
  Replacement lowerCreation(Operation *op, Emitter &emit);
  Replacement lowerConstant(TF::ConstOp op, Emitter &emit);
  Replacement lowerSetItem(Operation *op, Emitter &emit);
  Type getCarriedType(Value list);
  func::FuncOp getCallee(Operation *caller, StringRef attribute) {
    auto symbol = caller->getAttrOfType<SymbolRefAttr>(attribute);
    return symbols.lookup<func::FuncOp>(symbol.getRootReference());
  }
  void becomeList(Value value, Type type) {
    value.setType(type);
    lists.insert(value);
  }
  LogicalResult refuse(Operation *op, const char *why) {
    obstacle = op;
    reason = why;
    return failure();
  }

  ModuleOp module;
  LowerStaticTensorListPassOptions options;
  SymbolTable symbols;
  /// The tensors that were lists.
  DenseSet<Value> lists;
  DenseSet<Operation *> loweredFunctions;
  /// Whether any op changes the length of a list.
  bool mayResize = false;
  /// Whether any list was made with 1 in place of an unknown size.
  bool hasProvisionalSizes = false;
};
} // namespace

ListLowering::ListLowering(ModuleOp module,
                           const LowerStaticTensorListPassOptions &options)
    : module(module), options(options), symbols(module) {
  module.walk([&](Operation *op) {
    mayResize |= isa<TF::TensorListPushBackOp, TF::TensorListPopBackOp,
                     TF::TensorListResizeOp>(op) ||
                 (isa<TF::TensorListSetItemOp>(op) &&
                  getTFFlag(op, "resize_if_index_out_of_bounds"));
  });
}

//===----------------------------------------------------------------------===//
// Building blocks
//===----------------------------------------------------------------------===//

static Type getI32Vector(Emitter &e, int64_t size = kDynamic) {
  return Shape{size}.toType(e.builder.getI32Type());
}

static Value toVector(Emitter &e, Value scalar, Value zero) {
  return e.typed<TF::ExpandDimsOp>(getI32Vector(e, 1), {scalar, zero});
}

static Value concat(Emitter &e, Type type, Value zero, ValueRange parts) {
  SmallVector<Value> operands{zero};
  llvm::append_range(operands, parts);
  return e.typed<TF::ConcatOp>(type, operands);
}

static Value getSizes(Emitter &e, Value value) {
  return e.typed<TF::ShapeOp>(getI32Vector(e, Shape::of(value).getRank()),
                              value);
}

static Value gather(Emitter &e, Type type, Value list, Value index) {
  return e.typed<TF::GatherOp>(type, {list, index},
                               e.flag("validate_indices", true));
}

static Value getLength(Emitter &e, Value list) {
  return gather(e, Shape::scalar().toType(e.builder.getI32Type()),
                getSizes(e, list), e.i32(0));
}

static Value getElementSizes(Emitter &e, Value list) {
  return e.op<TF::SliceOp>({getSizes(e, list), e.i32s(1), e.i32s(-1)});
}

/// The type of a list of `length` elements of type `element`.
static TensorType getListType(int64_t length, Type element) {
  Shape shape = Shape::of(element);
  Dims dims{length};
  llvm::append_range(dims, shape.getDims());
  return (shape.hasRank() ? Shape(dims) : shape)
      .toType(getElementTypeOrSelf(element));
}

static Type withUnknownLength(Type type) {
  Shape shape = Shape::of(type);
  if (shape.getRank() > 0)
    shape[0] = kDynamic;
  return shape.toType(getElementTypeOrSelf(type));
}

/// `length`, a vector of one, followed by `elementSizes`.
static Value joinSizes(Emitter &e, Value length, Value elementSizes) {
  return concat(
      e,
      getI32Vector(
          e, sluice::addDims(Shape::of(elementSizes).getNumElements(), 1)),
      e.i32(0), {length, elementSizes});
}

static Value createZeros(Emitter &e, TensorType type, Value sizes) {
  Type elements = type.getElementType();
  Attribute zero =
      isa<tf_type::StringType>(elements)
          ? DenseElementsAttr::get(type.clone(ArrayRef<int64_t>()), StringRef())
          : e.builder.getZeroAttr(type.clone(ArrayRef<int64_t>()));
  auto value = cast<ElementsAttr>(zero);
  return e.typed<TF::FillOp>(
      type, {sizes, createConstant(e.builder, e.loc, value, value.getType())});
}

/// `count` rows of `list` from `start` on; -1 takes the rest. `elementRank` is
/// a vector of one.
static Value sliceRows(Emitter &e, Value list, Value start, Value count,
                       Value elementRank) {
  Type vector = getI32Vector(e);
  Value zeros = e.typed<TF::FillOp>(vector, {elementRank, e.i32(0)});
  Value zero = e.i32(0);
  Value begin = concat(e, vector, zero, {toVector(e, start, zero), zeros});
  Value leading = toVector(e, count, zero);
  Value rest = e.typed<TF::FillOp>(vector, {elementRank, e.i32(-1)});
  return e.typed<TF::SliceOp>(
      UnrankedTensorType::get(getElementTypeOrSelf(list)),
      {list, begin, concat(e, vector, zero, {leading, rest})});
}

/// The first `length` rows of `list`, with rows of zeros where it is too short.
static Value resize(Emitter &e, Value list, Value length) {
  Value zero = e.i32(0), present = getLength(e, list);
  Value elementSizes = getElementSizes(e, list);
  auto type = cast<TensorType>(withUnknownLength(list.getType()));
  Value kept = sliceRows(e, list, zero, e.op<TF::MinimumOp>({length, present}),
                         getSizes(e, elementSizes));
  Value missing =
      e.op<TF::MaximumOp>({e.op<TF::SubOp>({length, present}), zero});
  return concat(e, type, zero,
                {kept, createZeros(e, type,
                                   joinSizes(e, toVector(e, missing, zero),
                                             elementSizes))});
}

/// Gives the rows of `list` the shape of `item`, in place of provisional sizes.
static Value fitTo(Emitter &e, Value list, Value item) {
  Value length = toVector(e, getLength(e, list), e.i32(0));
  return e.typed<TF::BroadcastToOp>(
      list.getType(), {list, joinSizes(e, length, getSizes(e, item))});
}

//===----------------------------------------------------------------------===//
// List ops
//===----------------------------------------------------------------------===//

Replacement ListLowering::lowerCreation(Operation *op, Emitter &emit) {
  Value list = op->getResult(0), sizes = op->getOperand(0);
  TensorType element = tf_type::getSingleSubtype(list.getType());
  if (!element || !(element.getElementType().isIntOrFloat() ||
                    isa<tf_type::StringType>(element.getElementType())))
    return "the elements are neither real numbers nor strings";

  std::optional<Dims> given = getConstantInts(sizes);
  FailureOr<Shape> shape = Shape::of(element);
  if (Shape::of(sizes).getRank() == 0 && !(given && element.hasRank())) {
    // The rank is unknown, so only an element that is set can tell the shape.
    auto setter = llvm::find_if(list.getUsers(), [&](Operation *user) {
      return isa<TF::TensorListSetItemOp>(user) &&
             DominanceInfo().properlyDominates(user->getOperand(2), op);
    });
    if (setter == list.user_end())
      return "the rank of the elements is unknown";
    sizes = emit.typed<TF::ShapeOp>(getI32Vector(emit), setter->getOperand(2));
  } else if (given) {
    if (Shape::of(sizes).getRank() != 0)
      shape = sluice::getShapeFromSizes(std::nullopt, *given,
                                        /*allowUnknown=*/true);
    if (succeeded(shape))
      shape = sluice::mergeShapes(std::nullopt, *shape, Shape::of(element));
    if (failed(shape))
      return "the shape of the elements is invalid";
    if (options.defaultToSingleBatch && shape->getRank() > 0 &&
        (*shape)[0] == kDynamic)
      (*shape)[0] = 1;
    hasProvisionalSizes |= !shape->isStatic();
    Dims dims(shape->getDims());
    llvm::replace(dims, kDynamic, int64_t(1));
    sizes = emit.i32s(dims);
  } else if (!getElementTypeOrSelf(sizes).isInteger(32)) {
    sizes = emit.typed<TF::CastOp>(
        Shape::of(sizes).toType(emit.builder.getI32Type()), sizes);
  }

  bool isEmpty = isa<TF::EmptyTensorListOp>(op);
  int64_t length =
      isEmpty ? 0 : getConstantInt(op->getOperand(1)).value_or(kDynamic);
  Value leading =
      isEmpty ? emit.i32s(0) : toVector(emit, op->getOperand(1), emit.i32(0));
  return createZeros(emit,
                     getListType(length < 0 ? kDynamic : length,
                                 shape->toType(element.getElementType())),
                     joinSizes(emit, leading, sizes));
}

Replacement ListLowering::lowerConstant(TF::ConstOp op, Emitter &emit) {
  std::optional<ConstantList> list = decodeConstantList(op);
  if (!list)
    return "the constant is malformed";
  Type item = list->itemType;
  if (Type declared = tf_type::getSingleSubtype(op.getType()))
    item = tf_type::getCastCompatibleType(item, declared);
  for (ElementsAttr value : list->items)
    if (item && value)
      item = tf_type::getCastCompatibleType(item, value.getType());
  if (!item || !Shape::of(item).hasRank() ||
      !getElementTypeOrSelf(item).isIntOrFloat())
    return "the elements are not real numbers of one shape and a known rank";

  TensorType type = getListType(std::ssize(list->items), item);
  hasProvisionalSizes |= !type.hasStaticShape();
  Dims dims(type.getShape());
  llvm::replace(dims, kDynamic, int64_t(1));
  auto create = [&](ElementsAttr value, Type valueType) -> Value {
    return TF::ConstOp::create(emit.builder, emit.loc, valueType, value);
  };
  auto getZeros = [&](ArrayRef<int64_t> shape) -> ElementsAttr {
    if (llvm::is_contained(shape, 0))
      return DenseElementsAttr::get(type.clone(shape), ArrayRef<Attribute>());
    return cast<ElementsAttr>(emit.builder.getZeroAttr(type.clone(shape)));
  };
  if (llvm::all_of(list->items, std::logical_not<>()))
    return create(getZeros(dims), type);
  return emit.typed<TF::PackOp>(
      type, llvm::map_to_vector(list->items, [&](ElementsAttr value) {
        return create(value ? value : getZeros(ArrayRef(dims).drop_front()),
                      item);
      }));
}

Replacement ListLowering::lowerSetItem(Operation *op, Emitter &emit) {
  Value list = op->getOperand(0), index = op->getOperand(1),
        item = op->getOperand(2);
  if (getTFFlag(op, "resize_if_index_out_of_bounds"))
    list = resize(
        emit, list,
        emit.op<TF::MaximumOp>(
            {getLength(emit, list), emit.op<TF::AddOp>({index, emit.i32(1)})}));
  if (hasProvisionalSizes &&
      llvm::is_contained(
          Shape::of(list).getDims().drop_front(Shape::of(list).getRank() > 0),
          kDynamic))
    list = fitTo(emit, list, item);

  int64_t rank = Shape::of(item).getRank();
  if (options.enableDynamicUpdateSlice && rank != kDynamic &&
      !isa<tf_type::StringType>(getElementTypeOrSelf(item))) {
    Value zero = emit.i32(0);
    SmallVector<Value> start(rank + 1, zero);
    start[0] = index;
    return emit.typed<TF::XlaDynamicUpdateSliceOp>(
        list.getType(),
        {list,
         emit.typed<TF::ExpandDimsOp>(getListType(1, item.getType()),
                                      {item, zero}),
         emit.typed<TF::PackOp>(getI32Vector(emit, rank + 1), start)});
  }
  Value itemRank = emit.typed<TF::RankOp>(index.getType(), item);
  Value zero = emit.i32(0);
  Value next = emit.typed<TF::AddOp>(index.getType(), {index, emit.i32(1)});
  itemRank = toVector(emit, itemRank, zero);
  Value rest = emit.i32(-1);
  Value before = sliceRows(emit, list, zero, index, itemRank);
  Value after = sliceRows(emit, list, next, rest, itemRank);
  Value row = emit.typed<TF::ExpandDimsOp>(before.getType(), {item, zero});
  return concat(emit, list.getType(), zero, {before, row, after});
}

/// `list` as a value of `type`, with the same shape.
static Value castRows(Emitter &e, Value list, Type type) {
  if (list.getType() == type || !Shape::of(type).hasRank())
    return list;
  return e.typed<TF::ReshapeOp>(
      type, {list, e.typed<TF::ShapeOp>(getI32Vector(e), list)});
}

Replacement ListLowering::lowerListOp(Operation *op, Emitter &emit) {
  if (isa<TF::TensorListReserveOp, TF::EmptyTensorListOp>(op))
    return lowerCreation(op, emit);
  if (auto constant = dyn_cast<TF::ConstOp>(op))
    return lowerConstant(constant, emit);
  Value list = op->getNumOperands() ? op->getOperand(0) : Value();
  if (isa<TF::TensorListFromTensorOp>(op))
    return list;
  if (!lists.contains(list))
    return "the list is not made by an op that can be lowered";
  Type type = op->getResult(0).getType();
  if (isa<TF::TensorListSetItemOp>(op))
    return lowerSetItem(op, emit);
  if (isa<TF::TensorListGetItemOp, TF::TensorListGatherOp>(op))
    return gather(emit, type, list, op->getOperand(1));
  if (isa<TF::TensorListLengthOp>(op))
    return getLength(emit, list);
  if (isa<TF::TensorListResizeOp>(op))
    return resize(emit, list, op->getOperand(1));
  if (isa<TF::TensorListElementShapeOp>(op))
    return emit.typed<TF::CastOp>(type, getElementSizes(emit, list));
  if (isa<TF::TensorListStackOp>(op)) {
    if (!Shape::of(type).hasRank() && list.getType() != type &&
        !canChangeType(op->getResult(0)))
      return emit.typed<TF::IdentityOp>(type, list);
    return castRows(emit, list, type);
  }
  if (isa<TF::TensorListPushBackOp>(op)) {
    Value item = op->getOperand(1), zero = emit.i32(0);
    if (hasProvisionalSizes)
      list = fitTo(emit, list, item);
    return concat(emit, withUnknownLength(list.getType()), zero,
                  {list, emit.typed<TF::ExpandDimsOp>(
                             getListType(1, item.getType()), {item, zero})});
  }
  if (isa<TF::TensorListPopBackOp>(op)) {
    Value last = emit.op<TF::SubOp>({getLength(emit, list), emit.i32(1)});
    return SmallVector<Value>{
        resize(emit, list, last),
        gather(emit, op->getResult(1).getType(), list, last)};
  }
  if (isa<TF::TensorListScatterIntoExistingListOp>(op) &&
      !hasProvisionalSizes) {
    Value indices = emit.op<TF::ExpandDimsOp>({op->getOperand(2), emit.i32(1)});
    return emit.typed<TF::TensorScatterUpdateOp>(
        list.getType(), {list, indices, op->getOperand(1)});
  }
  if (isa<TF::TensorListConcatV2Op>(op)) {
    Value sizes = getElementSizes(emit, list);
    Value inner = emit.op<TF::SliceOp>({sizes, emit.i32s(1), emit.i32s(-1)});
    Value rows = emit.typed<TF::CastOp>(
        Shape::scalar().toType(emit.builder.getI64Type()),
        gather(emit, Shape::scalar().toType(emit.builder.getI32Type()), sizes,
               emit.i32(0)));
    return SmallVector<Value>{
        emit.typed<TF::ReshapeOp>(
            type, {list, joinSizes(emit, emit.i32s(-1), inner)}),
        emit.typed<TF::FillOp>(
            op->getResult(1).getType(),
            {toVector(emit, getLength(emit, list), emit.i32(0)), rows})};
  }
  return "the op has no form on tensors";
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

/// The type that `list` keeps through a loop or a branch.
Type ListLowering::getCarriedType(Value list) {
  return mayResize ? withUnknownLength(list.getType()) : list.getType();
}

/// Lowers a function that takes `operands`, the lists among them as `types`.
LogicalResult ListLowering::lowerFunction(Operation *caller,
                                          StringRef attribute,
                                          ValueRange operands,
                                          TypeRange types) {
  func::FuncOp function = getCallee(caller, attribute);
  if (!function || !function.getBody().hasOneBlock() ||
      function.getNumArguments() != operands.size())
    return refuse(caller, "a callee has no plain body");
  bool isFirstCall = loweredFunctions.insert(function).second;
  for (auto [argument, operand, type] :
       llvm::zip(function.getArguments(), operands, types)) {
    if (!lists.contains(operand))
      continue;
    if (isFirstCall)
      becomeList(argument, type);
    else if (argument.getType() != type)
      return refuse(caller, "a callee gets lists of different shapes");
  }
  if (isFirstCall && failed(lowerBlock(function.front())))
    return failure();
  function.setType(FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(),
      function.front().getTerminator()->getOperandTypes()));
  return success();
}

LogicalResult ListLowering::lowerLoop(Operation *op) {
  SmallVector<Type> types;
  for (auto [index, operand] : llvm::enumerate(op->getOperands())) {
    types.push_back(getCarriedType(operand));
    if (!lists.contains(operand))
      continue;
    if (op->getNumRegions() &&
        !tf_type::getSingleSubtype(
            op->getRegion(1).getArgument(index).getType()))
      types.back() = UnrankedTensorType::get(getElementTypeOrSelf(operand));
    becomeList(op->getResult(index), types.back());
    for (Region &region : op->getRegions())
      becomeList(region.getArgument(index), types.back());
  }
  op->removeDiscardableAttr("T");
  if (op->getNumRegions())
    return failure(failed(lowerBlock(op->getRegion(0).front())) ||
                   failed(lowerBlock(op->getRegion(1).front())));
  return failure(failed(lowerFunction(op, "cond", op->getOperands(), types)) ||
                 failed(lowerFunction(op, "body", op->getOperands(), types)));
}

/// Lowers a conditional or a call, whose results are those of one of its
/// blocks.
LogicalResult ListLowering::lowerBranches(Operation *op) {
  SmallVector<Operation *> exits;
  for (Region &region : op->getRegions()) {
    if (failed(lowerBlock(region.front())))
      return failure();
    exits.push_back(region.front().getTerminator());
  }
  ValueRange operands = op->getOperands().drop_front(isa<TF::IfOp>(op));
  for (StringRef attribute : {"then_branch", "else_branch", "f", "callee"}) {
    if (!op->hasAttrOfType<SymbolRefAttr>(attribute))
      continue;
    if (failed(lowerFunction(op, attribute, operands, operands.getTypes())))
      return failure();
    exits.push_back(getCallee(op, attribute).front().getTerminator());
  }
  for (OpResult result : op->getResults()) {
    Type type;
    for (Operation *exit : exits) {
      Value given = exit->getOperand(result.getResultNumber());
      if (lists.contains(given) !=
          lists.contains(exits[0]->getOperand(result.getResultNumber())))
        return refuse(
            op, "only some of the branches give a list that can be lowered");
      if (lists.contains(given))
        type = type ? tf_type::getCommonSupertype(type, given.getType())
                    : given.getType();
    }
    if (type)
      becomeList(result, type);
  }
  return success();
}

LogicalResult ListLowering::lowerOp(Operation *op) {
  auto isList = [&](Value value) { return lists.contains(value); };
  if (isListOp(op)) {
    IRRewriter rewriter(op);
    Emitter emit(rewriter, op->getLoc());
    Replacement replacement = lowerListOp(op, emit);
    if (replacement.refusal)
      return refuse(op, replacement.refusal);
    // One tensor may be both a list and not, so each result gets a value of its
    // own until the end.
    for (auto [result, value] :
         llvm::zip(op->getResults(), replacement.values)) {
      value = UnrealizedConversionCastOp::create(rewriter, op->getLoc(),
                                                 value.getType(), value)
                  .getResult(0);
      if (tf_type::isVariant(result.getType()))
        lists.insert(value);
    }
    rewriter.replaceOp(op, replacement.values);
    return success();
  }
  bool takesList = llvm::any_of(op->getOperands(), isList);
  if (isa<TF::WhileRegionOp>(op) || (isa<TF::WhileOp>(op) && takesList))
    return lowerLoop(op);
  if (isa<TF::IfRegionOp, TF::CaseRegionOp>(op) ||
      (isa<TF::IfOp, TF::PartitionedCallOp, TF::StatefulPartitionedCallOp,
           func::CallOp>(op) &&
       (takesList || llvm::any_of(op->getResultTypes(), tf_type::isVariant))))
    return lowerBranches(op);
  if (isa<TF::IdentityOp, TF::IdentityNOp, TF::StopGradientOp, TF::CastOp>(
          op)) {
    for (auto [operand, result] :
         llvm::zip(op->getOperands(), op->getResults()))
      if (isList(operand))
        becomeList(result, operand.getType());
    return success();
  }
  if (takesList && !op->hasTrait<OpTrait::IsTerminator>())
    return refuse(op, "the op has no form on tensors");
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (failed(lowerBlock(block)))
        return failure();
  return success();
}

LogicalResult ListLowering::lowerBlock(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block))
    if (failed(lowerOp(&op)))
      return failure();
  return success();
}

LogicalResult ListLowering::run() {
  // A function that takes or gives a variant is lowered when it is called.
  auto hasVariant = [](TypeRange types) {
    return llvm::any_of(types, tf_type::isVariant);
  };
  for (bool isCalled : {false, true})
    for (auto function : module.getOps<func::FuncOp>()) {
      if (isCalled != (hasVariant(function.getArgumentTypes()) ||
                       hasVariant(function.getResultTypes())) ||
          !loweredFunctions.insert(function).second)
        continue;
      for (Block &block : function) {
        if (failed(lowerBlock(block)))
          return failure();
        if (llvm::any_of(block.back().getOperands(),
                         [&](Value value) { return lists.contains(value); }))
          return refuse(&block.back(), "a list leaves the function");
      }
    }
  module.walk([](UnrealizedConversionCastOp op) {
    if (op.getNumOperands() == 1 &&
        op.getResultTypes() == op.getOperandTypes()) {
      op.replaceAllUsesWith(op.getOperands());
      op.erase();
    }
  });
  return success();
}

namespace {
struct LowerStaticTensorListPass
    : TFL::impl::LowerStaticTensorListPassBase<LowerStaticTensorListPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto findList = [](Operation *op) {
      return isListOp(op) ? WalkResult::interrupt() : WalkResult::advance();
    };
    if (!module.walk(findList).wasInterrupted())
      return markAllAnalysesPreserved();
    OwningOpRef<ModuleOp> copy = module.clone();
    ListLowering lowering(*copy, {allowPassThrough, defaultToSingleBatch,
                                  enableDynamicUpdateSlice});
    if (succeeded(lowering.run()))
      return module.getBodyRegion().takeBody(copy->getBodyRegion());
    if (allowPassThrough)
      return;
    emitError(lowering.obstacle->getLoc(),
              "cannot store a tensor list in a tensor: ")
        << lowering.reason;
    signalPassFailure();
  }
};
} // namespace
