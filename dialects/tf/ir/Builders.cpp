//===- Builders.cpp - Helpers for patterns that build tf ops --------------===//

#include "dialects/tf/ir/Builders.h"

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/interfaces/Splats.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::TF;

void TF::refineResultTypes(Operation *op) {
  FailureOr<SmallVector<Type>> types = sluice::inferResultTypes(op);
  if (failed(types))
    return;
  for (auto [result, type] : llvm::zip_equal(op->getResults(), *types))
    if (Type merged = tf_type::getCastCompatibleType(result.getType(), type))
      result.setType(merged);
}

SmallVector<Value> InferringBuilder::insert(OperationState &state) {
  // The listener only hears of the op if it stays.
  Operation *op = Operation::create(state);
  builder.getInsertionBlock()->getOperations().insert(
      builder.getInsertionPoint(), op);
  refineResultTypes(op);
  auto isConstant = [](Value value) {
    return matchPattern(value, m_Constant());
  };
  SmallVector<Value> folded;
  if (llvm::all_of(op->getOperands(), isConstant) &&
      succeeded(builder.tryFold(op, folded)) && !folded.empty()) {
    op->erase();
    return folded;
  }
  if (OpBuilder::Listener *listener = builder.getListener())
    listener->notifyOperationInserted(op, /*previous=*/{});
  return op->getResults();
}

Type InferringBuilder::getValueType(Value value) {
  return tf_type::dropRef(getElementTypeOrSelf(value));
}

Value InferringBuilder::ints(Type type, ArrayRef<int64_t> values) {
  return ints(type, values, int64_t(values.size()));
}

Value InferringBuilder::ints(Type type, ArrayRef<int64_t> values,
                             ArrayRef<int64_t> shape) {
  auto tensor = RankedTensorType::get(shape, type);
  auto create = [&](auto elements) -> Value {
    return ConstOp::create(builder, loc, tensor,
                           DenseElementsAttr::get(tensor, elements));
  };
  if (type.isSignlessInteger(64))
    return create(values);
  if (type.isSignlessInteger(32))
    return create(ArrayRef<int32_t>(llvm::to_vector_of<int32_t>(values)));
  SmallVector<APInt> elements = llvm::map_to_vector(values, [&](int64_t value) {
    return APInt(64, value, /*isSigned=*/true)
        .sextOrTrunc(type.getIntOrFloatBitWidth());
  });
  return create(ArrayRef(elements));
}

Value InferringBuilder::splat(ShapedType type, double value) {
  return ConstOp::create(builder, loc,
                         sluice::createSplatAttribute(type, value));
}

Value InferringBuilder::cast(Value value, Type type) {
  if (value.getType() == type)
    return value;
  return CastOp::create(builder, loc, type, value, /*Truncate=*/false);
}

SmallVector<Value> InferringBuilder::cast(ValueRange values, TypeRange types) {
  SmallVector<Value> results;
  for (auto [value, type] : llvm::zip_equal(values, types))
    results.push_back(cast(value, type));
  return results;
}

Value InferringBuilder::convert(Value value, Type elementType) {
  if (getElementTypeOrSelf(value) == elementType)
    return value;
  return createOf<CastOp>(elementType, value, /*Truncate=*/false);
}

bool TF::broadcastsInto(Value other, Value value) {
  auto shape = sluice::Shape::of(other);
  return shape.isStatic() &&
         sluice::broadcastsInto(shape, sluice::Shape::of(value));
}

/// Whether `user` gives the same result with `input` in place of `expanded`.
static bool broadcastsAlike(Operation *user, Value expanded, Value input) {
  struct Substitution : sluice::ShapeContext {
    Type getType(Value value) override {
      return (value == from ? to : value).getType();
    }
    Value from, to;
  } shapes;
  shapes.from = expanded;
  shapes.to = input;

  if (isa<BatchMatMulV2Op, BatchMatMulV3Op>(user)) {
    auto small = sluice::Shape::of(input), large = sluice::Shape::of(expanded);
    if (small.getRank() < 2 || !small.isStatic() ||
        small.getDims().take_back(2) != large.getDims().take_back(2))
      return false;
  } else if (!isTFOp(user) || (!user->hasTrait<OpTrait::TF::CwiseBinary>() &&
                               !user->hasTrait<sluice::BroadcastsOperands>())) {
    return false;
  }
  FailureOr<SmallVector<Type>> types =
      cast<sluice::ShapeRuleOpInterface>(user).inferResultTypes(shapes);
  auto isStatic = [&](Value value) {
    return shapes.getShape(value).isStatic();
  };
  return llvm::all_of(user->getOperands(), isStatic) && succeeded(types) &&
         llvm::equal(*types, user->getResultTypes());
}

LogicalResult TF::broadcastInUsers(RewriterBase &rewriter, Value expanded,
                                   Value input) {
  if (tf_type::isRef(input.getType()))
    return failure();
  bool changed = false;
  for (Operation *user :
       SetVector<Operation *>(expanded.user_begin(), expanded.user_end())) {
    if (!broadcastsAlike(user, expanded, input))
      continue;
    rewriter.modifyOpInPlace(user,
                             [&] { user->replaceUsesOfWith(expanded, input); });
    changed = true;
  }
  return success(changed);
}

Value TF::lookThroughIdentity(Value value) {
  while (auto identity = value.getDefiningOp<IdentityOp>())
    value = identity.getInput();
  return value;
}

void TF::replaceWithCasts(RewriterBase &rewriter, Operation *op,
                          ValueRange values) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  rewriter.replaceOp(op, InferringBuilder(rewriter, op->getLoc())
                             .cast(values, op->getResultTypes()));
}

void TF::replaceWithRefined(RewriterBase &rewriter, Operation *op,
                            ValueRange values) {
  for (auto [value, type] : llvm::zip_equal(values, op->getResultTypes())) {
    auto producer = value.getDefiningOp<sluice::ShapeRuleOpInterface>();
    if (producer && value.use_empty() && value.getType() != type &&
        tf_type::getCastCompatibleType(value.getType(), type))
      rewriter.modifyOpInPlace(producer, [&] { Value(value).setType(type); });
  }
  replaceWithCasts(rewriter, op, values);
}

Operation *TF::createPartitionedCall(OpBuilder &builder, Location loc,
                                     TypeRange resultTypes,
                                     FlatSymbolRefAttr callee,
                                     ValueRange arguments, bool isStateless) {
  OperationState state(
      loc, isStateless ? PartitionedCallOp::getOperationName()
                       : StatefulPartitionedCallOp::getOperationName());
  state.addOperands(arguments);
  state.addTypes(resultTypes);
  state.addAttribute("f", callee);
  for (StringRef setting : {"config", "config_proto", "executor_type"})
    state.addAttribute(setting, builder.getStringAttr(""));
  return builder.create(state);
}

WhileRegionOp TF::eraseLoopValues(RewriterBase &rewriter, WhileRegionOp loop,
                                  const BitVector &positions) {
  for (Region &region : loop->getRegions()) {
    // The values, if they are yielded at all, come after any predicate.
    Operation *yield = region.front().getTerminator();
    unsigned first = &region == &loop.getCond() ? 1 : 0;
    BitVector operands(yield->getNumOperands());
    if (operands.size() > first)
      for (unsigned position : positions.set_bits())
        operands.set(first + position);
    rewriter.modifyOpInPlace(yield, [&] { yield->eraseOperands(operands); });
    region.front().eraseArguments(positions);
  }
  rewriter.modifyOpInPlace(loop, [&] { loop->eraseOperands(positions); });
  return cast<WhileRegionOp>(rewriter.eraseOpResults(loop, positions));
}
