//===- TensorLists.cpp - Tensor lists become buffers and sizes ------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/transforms/collections/Decomposer.h"
#include "dialects/tf/transforms/collections/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_TENSORLISTOPSDECOMPOSITIONPASS
#include "dialects/tf/transforms/collections/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

namespace {
/// The number of items of a list, as an index.
struct ListSize {
  Value value;
  /// Whether the list always fills its buffer.
  bool isFixed = false;
};

class ListDecomposer : public Decomposer {
public:
  explicit ListDecomposer(ModuleOp module)
      : Decomposer(module, "_tensorlist_decomposed") {}

private:
  LogicalResult visitOp(Operation *op) override;
  LogicalResult visitControlFlow(Operation *op) override;
  LogicalResult create(Operation *op, BufferBuilder &emit);
  LogicalResult access(Operation *op, BufferBuilder &emit, ListSize size);
  /// Checks that `terminator` gives no buffer where a list is expected.
  LogicalResult checkReturned(Operation *terminator);
  /// The positions of the lists among the operands that `op` passes.
  SmallVector<unsigned> findPassedLists(Operation *op);
  /// Makes `bodies` give the size of the list that is their result `index`, in
  /// a buffer of `type`. Returns whether its length is fixed.
  FailureOr<bool> returnSize(Operation *op, ArrayRef<Block *> bodies,
                             unsigned index, Type type);

  /// Replaces the list that `op` gives.
  void define(Operation *op, Value buffer, ListSize size) {
    op->getResult(0).replaceAllUsesWith(buffer);
    sizes[buffer] = size;
  }

  DenseMap<Value, ListSize> sizes;
  /// The bodies whose ops see to the lists that they give.
  DenseSet<Block *> openBodies;
};
} // namespace

using tf_type::isVariant;

/// The type of the items of the empty or reserved list that `op` makes, or
/// null.
static ShapedType findItemType(Operation *op) {
  if (ShapedType type =
          getIfStatic(tf_type::getSingleSubtype(op->getResult(0).getType())))
    return type;
  std::optional<sluice::Dims> shape =
      sluice::getConstantInts(op->getOperand(0));
  if (!shape || llvm::any_of(*shape, [](int64_t size) { return size < 0; }))
    return nullptr;
  auto declared = op->getAttrOfType<TypeAttr>("element_dtype");
  Type elementType = declared ? declared.getValue() : Type();
  if (TensorType subtype =
          tf_type::getSingleSubtype(op->getResult(0).getType()))
    elementType = subtype.getElementType();
  return elementType ? getIfStatic(RankedTensorType::get(*shape, elementType))
                     : nullptr;
}

LogicalResult ListDecomposer::create(Operation *op, BufferBuilder &emit) {
  Value buffer;
  if (auto fromTensor = dyn_cast<TensorListFromTensorOp>(op)) {
    Type type = fromTensor.getTensor().getType();
    if (!getIfStatic(type) || !getItemType(type))
      return op->emitOpError(
          "needs a tensor of static shape, with at least one axis");
    buffer = emit.createAs<IdentityOp>(type, fromTensor.getTensor());
  } else {
    buffer = emit.createZeros(op->getOperand(1), findItemType(op));
    if (!buffer)
      return failure();
  }
  bool isFixed = !isa<EmptyTensorListOp>(op);
  define(op, buffer,
         {emit.i32s({isFixed ? getBufferType(buffer).getDimSize(0) : 0}),
          isFixed});
  return success();
}

/// The first `count` items of `buffer`.
static Value takeItems(BufferBuilder &emit, Value buffer, Value count) {
  RankedTensorType type = getBufferType(buffer);
  SmallVector<int64_t> shape(type.getShape());
  Value begin = emit.i32s(SmallVector<int64_t>(shape.size()));
  Value itemShape = emit.i32s(type.getShape().drop_front());
  shape.front() = ShapedType::kDynamic;
  return emit.createAs<SliceOp>(
      type.clone(shape),
      {buffer, begin, emit.concat({count, itemShape}, emit.i32(0))});
}

LogicalResult ListDecomposer::access(Operation *op, BufferBuilder &emit,
                                     ListSize size) {
  Value buffer = op->getOperand(0);
  RankedTensorType type = getBufferType(buffer);
  if (isa<TensorListPushBackOp, TensorListPopBackOp>(op) && size.isFixed)
    return op->emitOpError(
        "changes the length of a list whose length is fixed");
  if (isa<TensorListPushBackOp>(op)) {
    Value pushed = emit.setItem(buffer, size.value, op->getOperand(1));
    define(op, pushed, {emit.increment(size.value)});
  } else if (isa<TensorListPopBackOp>(op)) {
    Value copy = emit.createAs<IdentityOp>(type, buffer),
          last = emit.decrement(size.value);
    emit.replaceResult(1, emit.getItem(copy, last));
    define(op, copy, {last});
  } else if (isa<TensorListGetItemOp>(op)) {
    emit.replaceResult(0,
                       emit.getItem(buffer, emit.toIndex(op->getOperand(1))));
  } else if (auto set = dyn_cast<TensorListSetItemOp>(op)) {
    if (set.getResizeIfIndexOutOfBounds())
      return op->emitOpError("may grow the list beyond any static size");
    define(op,
           emit.setItem(buffer, emit.toIndex(op->getOperand(1)),
                        op->getOperand(2)),
           size);
  } else if (isa<TensorListLengthOp>(op)) {
    emit.replaceResult(0, size.isFixed ? emit.i32(type.getDimSize(0))
                                       : emit.reshape(size.value, {}));
  } else if (isa<TensorListElementShapeOp>(op)) {
    emit.replaceResult(0, emit.ints(getElementTypeOrSelf(op->getResult(0)),
                                    type.getShape().drop_front()));
  } else if (isa<TensorListGatherOp>(op)) {
    emit.replaceResult(0, emit.gather(buffer, op->getOperand(1)));
  } else if (isa<TensorListStackOp>(op)) {
    emit.replaceResult(0, size.isFixed ? buffer
                                       : takeItems(emit, buffer, size.value));
  } else if (isa<TensorListScatterIntoExistingListOp>(op)) {
    ShapedType indicesType = getIfStatic(op->getOperand(2).getType());
    if (!indicesType || !size.isFixed)
      return op->emitOpError(
          "needs a static number of indices, and a list of fixed length");
    Value indices =
        emit.reshape(op->getOperand(2), {indicesType.getNumElements(), 1});
    Value updated = emit.createAs<TensorScatterUpdateOp>(
        type, {buffer, indices, op->getOperand(1)});
    updated.getDefiningOp<TensorScatterUpdateOp>().setBadIndicesPolicy("");
    define(op, updated, size);
  } else {
    return op->emitOpError("has no form that works on a buffer of static size");
  }
  return success();
}

LogicalResult ListDecomposer::checkReturned(Operation *terminator) {
  Operation *parent = terminator->getParentOp();
  auto function = dyn_cast<func::FuncOp>(parent);
  TypeRange expected = function ? TypeRange(function.getResultTypes())
                                : TypeRange(parent->getResultTypes());
  for (auto [operand, type] : llvm::zip(terminator->getOperands(), expected))
    if (sizes.contains(operand) && isVariant(type))
      return terminator->emitOpError(
          "returns a list to where it cannot become a buffer");
  return success();
}

LogicalResult ListDecomposer::visitOp(Operation *op) {
  auto isList = [&](Value value) { return sizes.contains(value); };
  BufferBuilder emit(op);
  if (isa<EmptyTensorListOp, TensorListReserveOp, TensorListFromTensorOp>(op)) {
    if (failed(create(op, emit)))
      return failure();
  } else if (isTFOp(op) &&
             op->getName().stripDialect().starts_with("TensorList")) {
    if (op->getNumOperands() == 0 || !isList(op->getOperand(0)))
      return op->emitOpError("works on a list that cannot be traced to an op "
                             "that gives it a static size");
    if (failed(access(op, emit, sizes.lookup(op->getOperand(0)))))
      return failure();
  } else if (llvm::none_of(op->getOperands(), isList) ||
             (op->hasTrait<OpTrait::IsTerminator>() &&
              openBodies.contains(op->getBlock()))) {
    return success();
  } else if (llvm::none_of(op->getResultTypes(), isVariant)) {
    // A stacked list is its own buffer.
    return op->hasTrait<OpTrait::IsTerminator>() ? checkReturned(op)
                                                 : success();
  } else if (isa<IdentityOp, IdentityNOp, StopGradientOp>(op)) {
    op->replaceAllUsesWith(op->getOperands());
  } else if (isa<AddNOp, ZerosLikeOp>(op) &&
             llvm::all_of(op->getOperands(), isList)) {
    op->getResult(0).setType(op->getOperand(0).getType());
    ListSize size = sizes.lookup(op->getOperand(0));
    sizes[op->getResult(0)] = size;
    return success();
  } else {
    return op->emitOpError(
        "takes a list, and has no form that works on a buffer");
  }
  op->erase();
  return success();
}

SmallVector<unsigned> ListDecomposer::findPassedLists(Operation *op) {
  // By the types in a body, since a stacked list is its own buffer.
  SmallVector<unsigned> lists;
  if (SmallVector<Block *> bodies = owner.getBodies(op); !bodies.empty())
    for (auto [index, operand] : llvm::enumerate(getPassedOperands(op)))
      if (sizes.contains(operand) &&
          isVariant(bodies.back()->getArgument(index).getType()))
        lists.push_back(index);
  return lists;
}

FailureOr<bool> ListDecomposer::returnSize(Operation *op,
                                           ArrayRef<Block *> bodies,
                                           unsigned index, Type type) {
  bool isFixed = !isLoop(op) || sizes.lookup(op->getOperand(index)).isFixed;
  for (Block *body : getResultBodies(op, bodies)) {
    Operation &terminator = body->back();
    Value buffer = terminator.getOperand(index);
    ListSize size = sizes.lookup(buffer);
    if (!size.value || buffer.getType() != type ||
        (isLoop(op) && isFixed && !size.isFixed))
      return op->emitOpError(
                 "has lists of different sizes or types as result #")
             << index;
    terminator.insertOperands(terminator.getNumOperands(), size.value);
    isFixed &= size.isFixed;
  }
  return isFixed;
}

LogicalResult ListDecomposer::visitControlFlow(Operation *op) {
  SmallVector<unsigned> lists = findPassedLists(op);
  if (lists.empty() && llvm::none_of(op->getResultTypes(), isVariant))
    return visitUnchanged(op);
  FailureOr<SmallVector<Block *>> bodies = owner.takeBodies(op);
  if (failed(bodies))
    return failure();

  // The size of each list goes after all other operands, or results.
  SmallVector<Value> passed = getPassedOperands(op);
  for (unsigned index : lists) {
    ListSize size = sizes.lookup(passed[index]);
    passed.push_back(size.value);
    for (Block *body : *bodies) {
      body->getArgument(index).setType(passed[index].getType());
      sizes[body->getArgument(index)] = {
          addBodyArgument(body, size.value.getType(),
                          /*isCondition=*/isLoop(op) &&
                              body == bodies->front()),
          size.isFixed};
    }
  }
  openBodies.insert_range(*bodies);
  for (Block *body : *bodies)
    if (failed(visitBlock(*body)))
      return failure();

  SmallVector<Type> types(op->getResultTypes());
  SmallVector<std::pair<unsigned, bool>> results;
  for (unsigned index = 0; index < op->getNumResults(); ++index) {
    auto givesList = [&](Block *body) {
      return sizes.contains(body->back().getOperand(index));
    };
    bool takesList = isLoop(op) && llvm::is_contained(lists, index);
    if (!takesList && (!isVariant(types[index]) ||
                       llvm::none_of(getResultBodies(op, *bodies), givesList)))
      continue;
    types[index] =
        (isLoop(op) ? passed[index] : bodies->front()->back().getOperand(index))
            .getType();
    FailureOr<bool> isFixed = returnSize(op, *bodies, index, types[index]);
    if (failed(isFixed))
      return failure();
    types.push_back(bodies->back()->back().getOperands().back().getType());
    results.emplace_back(index, *isFixed);
  }
  Operation *extended = replaceExtended(op, *bodies, passed, types);
  for (auto [result, size] :
       llvm::zip(results, extended->getResults().take_back(results.size())))
    sizes[extended->getResult(result.first)] = {size, result.second};
  return success();
}

namespace {
struct TensorListOpsDecompositionPass
    : TF::impl::TensorListOpsDecompositionPassBase<
          TensorListOpsDecompositionPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(ListDecomposer(getOperation()).run()))
      signalPassFailure();
  }
};
} // namespace
