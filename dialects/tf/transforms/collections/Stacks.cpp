//===- Stacks.cpp - Stacks become local variables -------------------------===//

#include "dialects/tf/transforms/collections/Decomposer.h"
#include "dialects/tf/transforms/collections/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_STACKOPSDECOMPOSITIONPASS
#include "dialects/tf/transforms/collections/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

/// The one companion of a stack: the variable that counts its items.
constexpr StringLiteral kSize = "size";

namespace {
class StackDecomposer : public HandleDecomposer {
public:
  explicit StackDecomposer(ModuleOp module)
      : HandleDecomposer(module, "_stack_decomposed") {}

private:
  SmallVector<std::pair<StringRef, Value>>
  getCompanions(OpOperand &use) override {
    return {collections[use.get()].companions.front()};
  }

  LogicalResult visitOp(Operation *op) override {
    if (auto stack = dyn_cast<StackV2Op>(op))
      return create(stack);
    if (!isa<StackPushV2Op, StackPopV2Op, StackCloseV2Op>(op))
      return visitOtherOp(op);
    Collection *stack = lookup(op);
    if (!stack)
      return failure();
    if (!isa<StackCloseV2Op>(op)) {
      BufferBuilder emit(op);
      Value variable = op->getOperand(0),
            sizeVariable = stack->companions[kSize];
      Value buffer = emit.read(variable), size = emit.read(sizeVariable);
      if (auto push = dyn_cast<StackPushV2Op>(op)) {
        if (failed(emit.checkItem(buffer, push.getElem())))
          return failure();
        emit.assign(variable, emit.setItem(buffer, size, push.getElem()));
        size = emit.increment(size);
        emit.replaceResult(0, push.getElem());
      } else {
        size = emit.decrement(size);
        emit.replaceResult(0, emit.getItem(buffer, size));
      }
      emit.assign(sizeVariable, size);
    }
    op->erase();
    return success();
  }

  LogicalResult create(StackV2Op op) {
    ShapedType itemType;
    forEachUser(op, [&](Operation *user) {
      if (auto push = dyn_cast<StackPushV2Op>(user); push && !itemType)
        itemType = getIfStatic(push.getElem().getType());
    });
    BufferBuilder emit(op);
    Value buffer = emit.createZeros(op.getMaxSize(), itemType);
    if (!buffer)
      return failure();
    Value variable = emit.createVariable(buffer.getType());
    Value size = emit.createVariable(
        RankedTensorType::get({1}, Builder(op).getI32Type()));
    emit.assign(size, emit.i32s({0}));
    emit.assign(variable, buffer);
    collections[variable].companions[kSize] = size;
    op.replaceAllUsesWith(variable);
    op.erase();
    return success();
  }
};

struct StackOpsDecompositionPass
    : TF::impl::StackOpsDecompositionPassBase<StackOpsDecompositionPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(StackDecomposer(getOperation()).run()))
      signalPassFailure();
  }
};
} // namespace
