//===- FusedKernels.cpp - Ops that the runtime has one kernel for ---------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/transforms/optimization/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_FUSEDKERNELMATCHERPASS
#define GEN_PASS_DEF_GPUOPFUSIONPASS
#include "dialects/tf/transforms/optimization/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

static bool shareDevice(Operation *a, Operation *b) {
  return a->getDiscardableAttr(kDeviceAttr) ==
         b->getDiscardableAttr(kDeviceAttr);
}

/// The only user of `op`, if it is one of `Ops` and on the same device.
template <typename... Ops>
static Operation *getFusableUser(Operation *op) {
  Operation *user = op->hasOneUse() ? *op->user_begin() : nullptr;
  return isa_and_present<Ops...>(user) && shareDevice(op, user) &&
                 user->getBlock() == op->getBlock()
             ? user
             : nullptr;
}

static LogicalResult fuseBias(BiasAddOp op, PatternRewriter &rewriter) {
  Operation *contraction = op.getValue().getDefiningOp();
  if (!isa_and_present<Conv2DOp, MatMulOp>(contraction) ||
      getFusableUser<BiasAddOp>(contraction) != op ||
      isChannelsFirst(contraction) != isChannelsFirst(op))
    return rewriter.notifyMatchFailure(op, "not the bias of a contraction");
  bool isConv = isa<Conv2DOp>(contraction);
  Type type = op.getType().getElementType();
  if (!type.isF32() && !(isConv ? type.isF64() : type.isBF16()))
    return rewriter.notifyMatchFailure(op, "no fused kernel has this type");

  SmallVector<Operation *, 3> parts = {contraction, op};
  if (Operation *activation = getFusableUser<EluOp, Relu6Op, ReluOp>(op))
    parts.push_back(activation);
  SmallVector<StringRef> names;
  for (Operation *part : llvm::drop_begin(parts))
    names.push_back(part->getName().stripDialect());

  OperationState state(
      rewriter.getFusedLoc(llvm::map_to_vector(
          parts, [](Operation *part) { return part->getLoc(); })),
      isConv ? _FusedConv2DOp::getOperationName()
             : _FusedMatMulOp::getOperationName());
  state.addOperands(contraction->getOperands());
  state.addOperands(op.getBias());
  state.addTypes(parts.back()->getResultTypes());
  state.attributes = contraction->getAttrDictionary();
  state.attributes.erase("grad_a");
  state.attributes.erase("grad_b");
  state.attributes.set("fused_ops", rewriter.getStrArrayAttr(names));
  state.attributes.set("epsilon", rewriter.getF32FloatAttr(0));
  if (isConv) {
    state.attributes.set("TArgs", rewriter.getTypeArrayAttr(type));
    state.attributes.set("num_args", rewriter.getI64IntegerAttr(1));
    state.attributes.set("operandSegmentSizes",
                         rewriter.getDenseI32ArrayAttr({1, 1, 1, 0}));
  }
  rewriter.replaceOp(parts.back(), rewriter.create(state));
  return success();
}

static LogicalResult fuseIntoBatchNorm(FusedBatchNormV3Op op,
                                       PatternRewriter &rewriter) {
  Operation *last = getFusableUser<AddV2Op, ReluOp>(op);
  if (op.getIsTraining() || op.getDataFormat().size() != 4 || !last ||
      op.getY().use_empty())
    return rewriter.notifyMatchFailure(op,
                                       "not inference before a sum or a Relu");
  SmallVector<Value, 1> sideInputs;
  if (auto add = dyn_cast<AddV2Op>(last)) {
    Value side = add.getX() == op.getY() ? add.getY() : add.getX();
    if (side.getType() != op.getY().getType() || !Shape::of(side).isStatic() ||
        llvm::none_of(add->getUsers(), llvm::IsaPred<ReluOp>))
      return rewriter.notifyMatchFailure(op,
                                         "the sum broadcasts or has no Relu");
    sideInputs.push_back(side);
    if (Operation *relu = getFusableUser<ReluOp>(add))
      last = relu;
  }
  rewriter.setInsertionPoint(last);
  SmallVector<Type> types(op.getResultTypes());
  types.front() = last->getResult(0).getType();
  auto fused = _FusedBatchNormExOp::create(
      rewriter, rewriter.getFusedLoc({op.getLoc(), last->getLoc()}), types,
      op.getX(), op.getScale(), op.getOffset(), op.getMean(), op.getVariance(),
      sideInputs, op.getEpsilon(), op.getExponentialAvgFactor(),
      isa<ReluOp>(last) ? "Relu" : "Identity", op.getDataFormat(),
      /*is_training=*/false);
  copyDeviceAndUnderscoredAttributes(op, fused);
  rewriter.replaceOp(last, fused.getY());
  return success();
}

namespace {
struct FusedKernelMatcherPass
    : PatternPass<
          TF::impl::FusedKernelMatcherPassBase<FusedKernelMatcherPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addPattern(patterns, "FuseBiasAndActivation", fuseBias);
  }
};

struct GpuOpFusionPass
    : PatternPass<TF::impl::GpuOpFusionPassBase<GpuOpFusionPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addPattern(patterns, "FuseIntoBatchNorm", fuseIntoBatchNorm);
  }
};
} // namespace
