//===- PrepareLifting.cpp - Folds scales and shifts into products ---------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "mlir/IR/TypeUtilities.h"
#include "passes/tf_quantize/Passes.h"
#include "passes/tf_quantize/Products.h"
#include "utils/tensor/Levels.h"
#include "utils/tensor/Movement.h"

namespace mlir::TF {
#define GEN_PASS_DEF_PREPARELIFTINGPASS
#include "passes/tf_quantize/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;
using kernels::Binary;
using kernels::MaybeTensor;

static MaybeTensor apply(Binary op, const MaybeTensor &x, const auto &y) {
  return kernels::apply(std::nullopt, op, x, y);
}

static bool isFinite(const MaybeTensor &x) {
  return succeeded(x) && kernels::isFinite(*x);
}

namespace {
/// x * scale + shift, with a vector entry for each channel of x.
struct Affine {
  /// This, followed by `op`, which takes x as `use`. Not finite if `op` is not
  /// affine.
  Affine then(OpOperand &use) const;

  int64_t rank, channels;
  MaybeTensor scale, shift;
};
} // namespace

Affine Affine::then(OpOperand &use) const {
  Operation *op = use.getOwner();
  auto getVector = [&](unsigned index) -> MaybeTensor {
    std::optional<Tensor> value = getConstant(op->getOperand(index));
    if (!value || value->getRank() > rank ||
        (value->getRank() && value->getDim(-1) != value->getNumElements()))
      return failure();
    return kernels::broadcastTo(
        std::nullopt, value->reshape(value->getNumElements()), channels);
  };
  auto times = [](const Affine &x, const MaybeTensor &factor) {
    return Affine{x.rank, x.channels, apply(Binary::Mul, x.scale, factor),
                  apply(Binary::Mul, x.shift, factor)};
  };
  auto shifted = [](const Affine &x, Binary how, const MaybeTensor &term) {
    return Affine{x.rank, x.channels, x.scale, apply(how, x.shift, term)};
  };
  unsigned index = use.getOperandNumber();
  if (isa<IdentityOp>(op))
    return *this;
  if (isa<MulOp>(op))
    return times(*this, getVector(1 - index));
  if (isa<AddOp, AddV2Op>(op))
    return shifted(*this, Binary::Add, getVector(1 - index));
  if (index == 0 && isa<BiasAddOp, SubOp>(op) && !isChannelsFirst(op))
    return shifted(*this, isa<SubOp>(op) ? Binary::Sub : Binary::Add,
                   getVector(1));

  auto epsilon = op->getAttrOfType<FloatAttr>("epsilon");
  if (index != 0 ||
      !isa<FusedBatchNormOp, FusedBatchNormV2Op, FusedBatchNormV3Op>(op) ||
      getBoolAttr(op, "is_training", /*otherwise=*/true) || !epsilon ||
      isChannelsFirst(op) || !op->getResults().drop_front().use_empty())
    return {};
  enum : unsigned { kScale = 1, kOffset, kMean, kVariance };
  MaybeTensor factor =
      apply(Binary::Mul, getVector(kScale),
            kernels::apply(std::nullopt, kernels::Unary::Rsqrt,
                           apply(Binary::Add, getVector(kVariance),
                                 epsilon.getValueAsDouble())));
  return shifted(times(shifted(*this, Binary::Sub, getVector(kMean)), factor),
                 Binary::Add, getVector(kOffset));
}

/// Folds the affine ops that follow `product` into its weights and one bias.
static void foldInto(Operation *product) {
  std::optional<Tensor> weights = getConstant(product->getOperand(1));
  int64_t rank = Shape::of(product->getResult(0)).getRank();
  if (!weights || !weights->getNumElements() || rank < 2)
    return;
  std::optional<Dims> channelDims = getChannelDims(product, weights->getDims());
  if (!channelDims)
    return;
  int64_t channels = multiplyDims(*channelDims);
  Affine whole{rank, channels, Tensor::splat(Tensor::scalar(1.F), channels),
               Tensor::zeros(DType::F32, channels)};
  SmallVector<Operation *> run{product};
  while (Operation *next = getSoleUser(run.back())) {
    Affine longer = whole.then(*run.back()->use_begin());
    if (!isFinite(longer.scale) || !isFinite(longer.shift))
      break;
    whole = longer;
    run.push_back(next);
  }
  // An identity at the end may give an output its name.
  while (isa<IdentityOp>(run.back()))
    run.pop_back();
  if (run.size() == 1 || (run.size() == 2 && isa<BiasAddOp>(run.back())))
    return;

  OpBuilder builder(product);
  auto createConstant = [&](Location loc, const Tensor &value) {
    return ConstOp::create(builder, loc, getAttribute(value, loc.getContext()));
  };
  if (!llvm::all_of(whole.scale->getValues<float>(),
                    [](float scale) { return scale == 1; })) {
    MaybeTensor scaled =
        apply(Binary::Mul, *weights, whole.scale->reshape(*channelDims));
    if (!isFinite(scaled))
      return;
    product->setOperand(
        1, createConstant(product->getOperand(1).getLoc(), *scaled));
  }
  Value result = run.back()->getResult(0);
  Location loc = result.getLoc();
  builder.setInsertionPoint(run.back());
  result.replaceAllUsesWith(
      BiasAddOp::create(builder, loc, result.getType(), product->getResult(0),
                        createConstant(product->getLoc(), *whole.shift)));
  for (Operation *op : llvm::reverse(llvm::drop_begin(run)))
    op->erase();
}

namespace {
struct PrepareLiftingPass
    : TF::impl::PrepareLiftingPassBase<PrepareLiftingPass> {
  void runOnOperation() override {
    SmallVector<Operation *> products;
    getOperation().walk([&](Operation *op) {
      if (getProductKind(op))
        products.push_back(op);
    });
    llvm::for_each(products, foldInto);
    eraseUnusedConstants(getOperation());
  }
};
} // namespace
