//===- TensorArrays.cpp - Tensor arrays become local variables ------------===//

#include "dialects/tf/transforms/collections/Decomposer.h"
#include "dialects/tf/transforms/collections/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_TENSORARRAYOPSDECOMPOSITIONPASS
#include "dialects/tf/transforms/collections/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

namespace {
/// The companions of an array are its gradients, by their source.
class ArrayDecomposer : public HandleDecomposer {
public:
  explicit ArrayDecomposer(ModuleOp module)
      : HandleDecomposer(module, "_tensorarray_decomposed") {}

private:
  SmallVector<std::pair<StringRef, Value>>
  getCompanions(OpOperand &use) override;
  LogicalResult visitOp(Operation *op) override;
  LogicalResult create(TensorArrayV3Op op);
  Value getGradient(Value array, StringRef source, Operation *user);
};
} // namespace

static RankedTensorType getContents(Value variable) {
  return cast<RankedTensorType>(tf_type::getSingleSubtype(variable.getType()));
}

static ShapedType getStaticType(ShapeAttr shape, Type elementType) {
  return shape && shape.hasRank()
             ? getIfStatic(RankedTensorType::get(shape.getShape(), elementType))
             : nullptr;
}

/// What `user` of an array says about the type of its items, or null.
static ShapedType getItemTypeFromUser(Operation *user, Type elementType) {
  if (auto write = dyn_cast<TensorArrayWriteV3Op>(user))
    return getIfStatic(write.getValue().getType());
  if (auto scatter = dyn_cast<TensorArrayScatterV3Op>(user))
    return getItemType(scatter.getValue().getType());
  if (auto gather = dyn_cast<TensorArrayGatherV3Op>(user)) {
    ShapedType type = getItemType(gather.getType());
    return type ? type
                : getStaticType(gather.getElementShapeAttr(), elementType);
  }
  return isa<TensorArrayReadV3Op>(user)
             ? getIfStatic(user->getResult(0).getType())
             : nullptr;
}

LogicalResult ArrayDecomposer::create(TensorArrayV3Op op) {
  if (op.getDynamicSize())
    return op.emitOpError(
        "may grow, so no buffer of a static size can hold it");
  ShapedType itemType = getStaticType(op.getElementShapeAttr(), op.getDtype());
  forEachUser(op.getHandle(), [&](Operation *user) {
    itemType = itemType ? itemType : getItemTypeFromUser(user, op.getDtype());
  });
  BufferBuilder emit(op);
  Value buffer = emit.createZeros(op.getSize(), itemType);
  if (!buffer)
    return failure();
  Value variable = emit.createVariable(buffer.getType());
  emit.assign(variable, buffer);
  collections[variable] = {};
  op.getHandle().replaceAllUsesWith(variable);
  emit.replaceResult(1, emit.scalarLike(op.getFlow(), 0));
  op.erase();
  return success();
}

Value ArrayDecomposer::getGradient(Value array, StringRef source,
                                   Operation *user) {
  if (Value gradient = collections[array].companions.lookup(source))
    return gradient;
  // It lives as long as the array, so it is not made within a branch or a loop.
  Operation *position = array.getParentBlock()->findAncestorOpInBlock(*user);
  BufferBuilder emit(position ? position : user);
  Value gradient = emit.createVariable(getContents(array));
  emit.assign(gradient, emit.createZeros(getContents(array)));
  collections[gradient].isGradient = true;
  return collections[array].companions[source] = gradient;
}

SmallVector<std::pair<StringRef, Value>>
ArrayDecomposer::getCompanions(OpOperand &use) {
  Operation *op = use.getOwner();
  llvm::SmallSetVector<StringRef, 2> sources;
  for (Block *body : owner.getBodies(op)) {
    forEachUser(getBodyArgument(use, body), [&](Operation *user) {
      if (auto gradient = dyn_cast<TensorArrayGradV3Op>(user))
        sources.insert(gradient.getSource());
    });
  }
  return llvm::map_to_vector(sources, [&](StringRef source) {
    return std::pair(source, getGradient(use.get(), source, op));
  });
}

static LogicalResult write(TensorArrayWriteV3Op op, BufferBuilder &emit,
                           bool isGradient) {
  Value buffer = emit.read(op.getHandle()), index = emit.toIndex(op.getIndex()),
        item = op.getValue();
  if (failed(emit.checkItem(buffer, item)))
    return failure();
  if (isGradient) {
    Value old = emit.getRow(buffer, index);
    item =
        emit.accumulate(emit.reshape(item, getBufferType(old).getShape()), old);
  }
  emit.assign(op.getHandle(), emit.setItem(buffer, index, item));
  return success();
}

static LogicalResult concatenate(TensorArrayConcatV3Op op,
                                 BufferBuilder &emit) {
  ArrayRef<int64_t> shape = getContents(op.getHandle()).getShape();
  if (shape.size() < 2)
    return op.emitOpError("cannot join scalars");
  SmallVector<int64_t> joined(shape.drop_front());
  joined.front() *= shape[0];
  emit.replaceResult(0, emit.reshape(emit.read(op.getHandle()), joined));
  emit.replaceResult(1, emit.i64s(SmallVector<int64_t>(shape[0], shape[1])));
  return success();
}

LogicalResult ArrayDecomposer::visitOp(Operation *op) {
  if (auto array = dyn_cast<TensorArrayV3Op>(op))
    return create(array);
  if (!isa<TensorArrayCloseV3Op, TensorArrayConcatV3Op, TensorArrayGatherV3Op,
           TensorArrayGradV3Op, TensorArrayReadV3Op, TensorArrayScatterV3Op,
           TensorArraySizeV3Op, TensorArraySplitV3Op, TensorArrayWriteV3Op>(op))
    return visitOtherOp(op);
  Collection *array = lookup(op);
  if (!array)
    return failure();

  // An item is written once unless it is a gradient, so adding to zeros sets
  // it.
  BufferBuilder emit(op);
  Value variable = op->getOperand(0);
  if (auto read = dyn_cast<TensorArrayReadV3Op>(op)) {
    Value buffer = emit.read(variable);
    emit.replaceResult(0, emit.getItem(buffer, emit.toIndex(read.getIndex())));
  } else if (auto writeOp = dyn_cast<TensorArrayWriteV3Op>(op)) {
    if (failed(write(writeOp, emit, array->isGradient)))
      return failure();
  } else if (auto gather = dyn_cast<TensorArrayGatherV3Op>(op)) {
    emit.replaceResult(0,
                       emit.gather(emit.read(variable), gather.getIndices()));
  } else if (auto scatter = dyn_cast<TensorArrayScatterV3Op>(op)) {
    if (!getIfStatic(scatter.getIndices().getType()))
      return op->emitOpError("needs a static number of indices");
    emit.assign(variable,
                emit.scatterAdd(emit.read(variable), scatter.getIndices(),
                                scatter.getValue()));
  } else if (auto concat = dyn_cast<TensorArrayConcatV3Op>(op)) {
    if (failed(concatenate(concat, emit)))
      return failure();
  } else if (auto split = dyn_cast<TensorArraySplitV3Op>(op)) {
    Value rows =
        emit.reshape(split.getValue(), getContents(variable).getShape());
    emit.assign(variable, emit.accumulate(emit.read(variable), rows));
  } else if (isa<TensorArraySizeV3Op>(op)) {
    emit.replaceResult(0, emit.i32(getContents(variable).getDimSize(0)));
  } else if (auto gradient = dyn_cast<TensorArrayGradV3Op>(op)) {
    gradient.getGradHandle().replaceAllUsesWith(
        getGradient(variable, gradient.getSource(), op));
  }
  // These pass on a flow value, which only ordered the ops.
  if (isa<TensorArrayGradV3Op, TensorArrayScatterV3Op, TensorArraySplitV3Op,
          TensorArrayWriteV3Op>(op))
    emit.replaceResult(op->getNumResults() - 1, op->getOperands().back());
  op->erase();
  return success();
}

namespace {
struct TensorArrayOpsDecompositionPass
    : TF::impl::TensorArrayOpsDecompositionPassBase<
          TensorArrayOpsDecompositionPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(ArrayDecomposer(getOperation()).run()))
      signalPassFailure();
  }
};
} // namespace
