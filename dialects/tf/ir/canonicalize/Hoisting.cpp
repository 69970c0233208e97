//===- Hoisting.cpp - One elementwise op in place of one for each part ----===//

#include "dialects/tf/ir/canonicalize/Canonicalize.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// Activations are left alone: they are worth more fused with their producers.
static bool isHoistableUnary(Operation *op) {
  return isa_and_present<Log1pOp, NegOp>(op);
}

static Value createLike(Operation *model, Type type, ValueRange operands,
                        Location loc, PatternRewriter &rewriter) {
  return rewriter.create(loc, model->getName().getIdentifier(), operands, type)
      ->getResult(0);
}

/// concat(f(a), f(b)) is f(concat(a, b)).
static LogicalResult hoistUnaryOutOfConcat(ConcatV2Op op,
                                           PatternRewriter &rewriter) {
  Operation *first =
      op.getValues().empty() ? nullptr : op.getValues()[0].getDefiningOp();
  if (!isHoistableUnary(first))
    return rewriter.notifyMatchFailure(op, "the parts are not unary ops");
  SmallVector<Value> inputs;
  for (Value value : op.getValues()) {
    Operation *producer = value.getDefiningOp();
    if (!producer || producer->getName() != first->getName())
      return rewriter.notifyMatchFailure(op, "the parts differ in kind");
    inputs.push_back(producer->getOperand(0));
  }
  Value joined = ConcatV2Op::create(rewriter, op.getLoc(), op.getType(), inputs,
                                    op.getAxis());
  rewriter.replaceOp(
      op, createLike(first, op.getType(), joined, op.getLoc(), rewriter));
  return success();
}

/// f(unpack(x)) for each result is unpack(f(x)).
static LogicalResult hoistUnaryOutOfUnpack(UnpackOp op,
                                           PatternRewriter &rewriter) {
  SmallVector<Operation *> users;
  for (Value result : op.getOutput()) {
    Operation *user = result.hasOneUse() ? *result.user_begin() : nullptr;
    if (!isHoistableUnary(user) ||
        user->getResult(0).getType() != result.getType() ||
        (!users.empty() && user->getName() != users.front()->getName()))
      return rewriter.notifyMatchFailure(op, "the parts' users differ");
    users.push_back(user);
  }
  if (users.empty())
    return rewriter.notifyMatchFailure(op, "there are no parts");
  Value input = op.getValue();
  Value mapped = createLike(users.front(), tf_type::dropRef(input.getType()),
                            input, op.getLoc(), rewriter);
  rewriter.modifyOpInPlace(op, [&] { op.getValueMutable().assign(mapped); });
  for (Operation *user : users)
    rewriter.replaceOp(user, user->getOperands());
  return success();
}

/// concat(a * s, b * t) of columns and scalars is concat(a, b) * [s, t]. Among
/// a majority of products, any other column counts as itself times one.
static LogicalResult hoistBinaryOutOfConcat(ConcatV2Op op,
                                            PatternRewriter &rewriter) {
  OperandRange parts = op.getValues();
  int64_t rank = Shape::of(op.getType()).getRank();
  std::optional<int64_t> axis = getConstantInt(op.getAxis());
  auto isColumn = [&](Value value) {
    return Shape::of(value).getRank() == rank &&
           Shape::of(value).getDim(-1) == 1;
  };
  if (rank < 1 || (axis != -1 && axis != rank - 1) || parts.size() < 2 ||
      !llvm::all_of(parts, isColumn))
    return rewriter.notifyMatchFailure(op, "it does not join columns");

  auto isProduct = [](Value value) {
    return bool(value.getDefiningOp<MulOp>());
  };
  bool mostlyProducts =
      2 * size_t(llvm::count_if(parts, isProduct)) > parts.size();
  Operation *model =
      (mostlyProducts ? *llvm::find_if(parts, isProduct) : parts.front())
          .getDefiningOp();
  if (!isa_and_present<AddV2Op, MulOp, RealDivOp, SubOp>(model))
    return rewriter.notifyMatchFailure(op, "the columns are not arithmetic");
  unsigned scalarSide = isColumn(model->getOperand(0)) ? 1 : 0;
  auto isLikeModel = [&](Value value) {
    Operation *producer = value.getDefiningOp();
    return producer && producer->getName() == model->getName();
  };
  for (Value part : parts) {
    Operation *producer = part.getDefiningOp();
    bool fits = mostlyProducts;
    if (isLikeModel(part))
      fits = isColumn(producer->getOperand(1 - scalarSide)) &&
             Shape::of(producer->getOperand(scalarSide)).getRank() == 0;
    if (!fits)
      return rewriter.notifyMatchFailure(op, "the columns differ in form");
  }

  InferringBuilder emit(rewriter, op.getLoc());
  SmallVector<Value> columns, scalars;
  for (Value part : parts) {
    Operation *producer = isLikeModel(part) ? part.getDefiningOp() : nullptr;
    columns.push_back(producer ? producer->getOperand(1 - scalarSide) : part);
    scalars.push_back(producer ? producer->getOperand(scalarSide)
                               : emit.scalarLike(part, 1));
  }
  SmallVector<Value, 2> operands;
  for (unsigned side : {0, 1})
    operands.push_back(side == scalarSide ? emit.pack(scalars)
                                          : emit.concat(columns, op.getAxis()));
  rewriter.replaceOp(
      op, createLike(model, op.getType(), operands, op.getLoc(), rewriter));
  return success();
}

void TF::detail::populateHoistingCanonicalizations(
    RewritePatternSet &patterns) {
  addPattern(patterns, "HoistUnaryOutOfConcat", hoistUnaryOutOfConcat);
  addPattern(patterns, "HoistUnaryOutOfUnpack", hoistUnaryOutOfUnpack);
  addPattern(patterns, "HoistBinaryOutOfConcat", hoistBinaryOutOfConcat);
}
