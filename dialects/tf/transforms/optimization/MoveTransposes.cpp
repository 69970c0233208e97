//===- MoveTransposes.cpp - Moves transposes until they cancel ------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/transforms/optimization/DataFormat.h"
#include "dialects/tf/transforms/optimization/Passes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::TF {
#define GEN_PASS_DEF_MOVETRANSPOSESPASS
#include "dialects/tf/transforms/optimization/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// The permutation that all of `ops` are transposes by.
template <typename Range>
static std::optional<Dims> getCommonPermutation(Range &&ops) {
  std::optional<Dims> common;
  for (Operation *op : ops) {
    auto transpose = dyn_cast_if_present<TransposeOp>(op);
    std::optional<Dims> permutation =
        transpose ? getConstantInts(transpose.getPerm()) : std::nullopt;
    if (!permutation || !isPermutationVector(*permutation) ||
        (common && common != permutation))
      return std::nullopt;
    common = permutation;
  }
  return common;
}

static void eraseIfUnused(Operation *op) {
  if (isa_and_present<TransposeOp>(op) && op->use_empty())
    op->erase();
}

/// Drops `op` if it undoes the transpose before it.
static void cancel(TransposeOp op) {
  SmallVector<OpFoldResult> folded;
  auto inner = op.getX().getDefiningOp<TransposeOp>();
  if (!inner || failed(op->fold(folded)) || !isa<Value>(folded.front()))
    return;
  op.replaceAllUsesWith(cast<Value>(folded.front()));
  op.erase();
  eraseIfUnused(inner);
}

/// Transposes the operands of an elementwise op in place of its result.
/// `passed` has the constants that come after `op`: asking the block would
/// renumber it after each change.
static bool moveBefore(Operation *op, DenseSet<Operation *> &passed) {
  if (!op->hasTrait<OpTrait::TF::LayoutAgnostic>())
    return false;
  std::optional<Dims> permutation = getCommonPermutation(op->getUsers());
  if (!permutation || llvm::any_of(op->getOperands(), [&](Value operand) {
        return Shape::of(operand).getRank() != int64_t(permutation->size());
      }))
    return false;
  auto users = llvm::to_vector(op->getUsers());
  Type type = users.front()->getResult(0).getType();
  if (llvm::any_of(users, [&](Operation *user) {
        return user->getResult(0).getType() != type;
      }))
    return false;

  OpBuilder builder(op);
  Operation *constant = users.front()->getOperand(1).getDefiningOp();
  if (constant->getBlock() == op->getBlock() && passed.contains(constant))
    constant->moveBefore(op);
  else if (constant->getBlock() != op->getBlock())
    passed.insert(constant = builder.clone(*constant));
  for (Value operand :
       llvm::SmallSetVector<Value, 2>(op->operand_begin(), op->operand_end())) {
    auto transpose = TransposeOp::create(
        builder, op->getLoc(), permuteType(operand.getType(), *permutation),
        operand, constant->getResult(0));
    op->replaceUsesOfWith(operand, transpose);
    cancel(transpose);
  }
  op->getResult(0).setType(type);
  for (Operation *user : users) {
    user->replaceAllUsesWith(op);
    user->erase();
  }
  return true;
}

namespace {
/// What an op gives once it takes an operand without its transpose.
enum class Outcome { Declined, TransposedResult, SameResult };
} // namespace

static Outcome absorbIntoPad(Operation *op, ArrayRef<int64_t> permutation,
                             InferringBuilder &emit) {
  std::optional<Dims> paddings = getConstantInts(op->getOperand(1));
  if (!paddings || paddings->size() != 2 * permutation.size())
    return Outcome::Declined;
  Dims permuted(paddings->size());
  for (auto [axis, source] : llvm::enumerate(permutation))
    for (int side : {0, 1})
      permuted[2 * source + side] = (*paddings)[2 * axis + side];
  op->setOperand(1, emit.ints(getElementTypeOrSelf(op->getOperand(1)), permuted,
                              {int64_t(permutation.size()), 2}));
  return Outcome::TransposedResult;
}

static Outcome absorbIntoReduction(Operation *op, ArrayRef<int64_t> permutation,
                                   InferringBuilder &emit) {
  std::optional<Dims> given = getConstantInts(op->getOperand(1));
  if (!given)
    return Outcome::Declined;
  FailureOr<Dims> axes =
      normalizeAxes(std::nullopt, *given, permutation.size());
  if (failed(axes))
    return Outcome::Declined;
  Dims reduced, kept;
  for (auto [axis, source] : llvm::enumerate(permutation))
    (llvm::is_contained(*axes, int64_t(axis)) ? reduced : kept)
        .push_back(source);
  bool keepsRank = getBoolAttr(op, "keep_dims");
  if (!keepsRank && !llvm::is_sorted(kept))
    return Outcome::Declined;
  op->setOperand(1,
                 emit.ints(getElementTypeOrSelf(op->getOperand(1)), reduced));
  return keepsRank ? Outcome::TransposedResult : Outcome::SameResult;
}

/// Adapts `op` to take its first operand as it was before `permutation`.
static Outcome absorb(Operation *op, ArrayRef<int64_t> permutation) {
  OpBuilder builder(op);
  InferringBuilder emit(builder, op->getLoc());
  if (isa<MirrorPadOp, PadOp, PadV2Op>(op))
    return absorbIntoPad(op, permutation, emit);
  if (isa<MaxOp, MeanOp, MinOp, ProdOp, SumOp>(op))
    return absorbIntoReduction(op, permutation, emit);
  if (!isa<AvgPoolOp, FusedBatchNormV3Op, MaxPoolOp>(op) ||
      getImageOperands(op).empty() ||
      !llvm::equal(invertPermutationVector(permutation),
                   getFormatPermutation(op)))
    return Outcome::Declined;
  switchFormat(op);
  return Outcome::TransposedResult;
}

/// Transposes the result of `op` in place of its operands.
static bool moveAfter(Operation *op, bool foldIntoOps) {
  bool isElementwise = op->hasTrait<OpTrait::TF::LayoutAgnostic>();
  if (op->getNumOperands() == 0 || (!isElementwise && !foldIntoOps))
    return false;
  MutableArrayRef<OpOperand> operands = op->getOpOperands();
  if (!isElementwise)
    operands = operands.take_front();
  llvm::SmallSetVector<Operation *, 2> transposes;
  for (OpOperand &operand : operands)
    transposes.insert(operand.get().getDefiningOp());
  std::optional<Dims> permutation = getCommonPermutation(transposes);
  if (!permutation)
    return false;
  Outcome outcome =
      isElementwise ? Outcome::TransposedResult : absorb(op, *permutation);
  if (outcome == Outcome::Declined)
    return false;

  for (OpOperand &operand : operands)
    operand.set(operand.get().getDefiningOp()->getOperand(0));
  if (outcome == Outcome::TransposedResult) {
    OpBuilder builder(op->getContext());
    builder.setInsertionPointAfter(op);
    transposeResult(builder, op->getResult(0),
                    invertPermutationVector(*permutation),
                    transposes.front()->getOperand(1));
  }
  llvm::for_each(transposes, eraseIfUnused);
  return true;
}

namespace {
struct MoveTransposesPass
    : TF::impl::MoveTransposesPassBase<MoveTransposesPass> {
  using Base::Base;

  void runOnOperation() override {
    // One sweep in the direction of travel takes each transpose all the way.
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (isTFOp(op) ? !isa<TransposeOp>(op)
                     : op->hasTrait<OpTrait::ConstantLike>())
        ops.push_back(op);
    });
    auto cancelAll = [&] {
      getOperation().walk([](TransposeOp op) { cancel(op); });
    };
    cancelAll();
    if (direction == TransposeDirection::Begin) {
      DenseSet<Operation *> passed;
      for (Operation *op : llvm::reverse(ops)) {
        if (op->hasTrait<OpTrait::ConstantLike>())
          passed.insert(op);
        while (moveBefore(op, passed))
          continue;
      }
    } else {
      for (Operation *op : ops)
        while (moveAfter(op, foldTransposeInOps))
          continue;
    }
    cancelAll();
  }
};
} // namespace
