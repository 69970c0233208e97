//===- Decomposition.cpp - Compound accesses to variables -----------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/PatternRemarks.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/interfaces/Symbols.h"
#include "dialects/interfaces/Validity.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/resources/Passes.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace mlir::TF {
#define GEN_PASS_DEF_DECOMPOSERESOURCEOPSPASS
#define GEN_PASS_DEF_DECOMPOSERESOURCEOPSINCLUSTERPASS
#include "dialects/tf/transforms/resources/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

static Value readVariable(OpBuilder &builder, Location loc, Value handle,
                          Value like) {
  Type type = tf_type::getSingleSubtype(handle.getType());
  return ReadVariableOp::create(
      builder, loc,
      type ? type : UnrankedTensorType::get(getElementTypeOrSelf(like)),
      handle);
}

static Value createScalar(OpBuilder &builder, Location loc, Value like,
                          double value) {
  return InferringBuilder(builder, loc).scalarLike(like, value);
}

static LogicalResult decomposeGather(ResourceGatherOp op,
                                     PatternRewriter &rewriter) {
  if (op.getBatchDims() < 0)
    return rewriter.notifyMatchFailure(op, "batch_dims is negative");
  Value axis = InferringBuilder(rewriter, op.getLoc()).i64(op.getBatchDims());
  Value table = readVariable(rewriter, op.getLoc(), op.getResource(), op);
  rewriter.replaceOpWithNewOp<GatherV2Op>(
      op, op.getType(), table, op.getIndices(), axis, op.getBatchDims());
  return success();
}

/// A scatter into a variable lets one scalar stand for all its updates. One
/// into a tensor needs them spelled out.
static Value spellOutUpdates(InferringBuilder &emit, Value table, Value indices,
                             Value updates) {
  if (sluice::Shape::of(updates).getRank() != 0)
    return updates;
  Type i32 = IntegerType::get(updates.getContext(), 32);
  Value row = emit.create<SliceOp>(emit.createOf<ShapeOp>(i32, table),
                                   emit.i32s({1}), emit.i32s({-1}));
  Value sizes =
      emit.concat({emit.createOf<ShapeOp>(i32, indices), row}, emit.i32(0));
  return emit.createOf<FillOp>(emit.getValueType(updates), sizes, updates);
}

/// Several of the scatters have no class, so their operands go by position.
template <typename ScatterTy>
static LogicalResult decomposeScatter(Operation *op,
                                      PatternRewriter &rewriter) {
  InferringBuilder emit(rewriter, op->getLoc());
  Value handle = op->getOperand(0), rows = op->getOperand(1),
        updates = op->getOperand(2), last = emit.i32(-1);
  Value table = readVariable(rewriter, op->getLoc(), handle, updates);
  Value indices = emit.create<ExpandDimsOp>(rows, last);
  updates = spellOutUpdates(emit, table, rows, updates);
  Value updated =
      ScatterTy::create(rewriter, op->getLoc(), table.getType(), table, indices,
                        updates, /*bad_indices_policy=*/"");
  rewriter.replaceOpWithNewOp<AssignVariableOp>(op, handle, updated);
  return success();
}

/// For an op on a variable that is `TensorTy` on its value, with the same other
/// operands and attributes. Without a result of its own, it assigns that one.
template <typename TensorTy>
static LogicalResult decomposeToTensorOp(Operation *op,
                                         PatternRewriter &rewriter) {
  bool assigns = op->getNumResults() == 0;
  SmallVector<Value> operands(op->getOperands());
  Value like = assigns ? operands.back() : op->getResult(0);
  Value value = operands.front() =
      readVariable(rewriter, op->getLoc(), operands.front(), like);
  SmallVector<NamedAttribute> attributes;
  for (StringRef name : TensorTy::getAttributeNames())
    if (Attribute attribute = op->getAttr(name))
      attributes.emplace_back(name, attribute);
  Value result = TensorTy::create(rewriter, op->getLoc(),
                                  (assigns ? value : like).getType(), operands,
                                  attributes);
  if (sluice::findVerifierError(result.getDefiningOp())) {
    rewriter.eraseOp(result.getDefiningOp());
    rewriter.eraseOp(value.getDefiningOp());
    return rewriter.notifyMatchFailure(op, "it does not fit the variable");
  }
  if (assigns)
    rewriter.replaceOpWithNewOp<AssignVariableOp>(op, op->getOperand(0),
                                                  result);
  else
    rewriter.replaceOp(op, result);
  return success();
}

static LogicalResult decomposeVariableShape(VariableShapeOp op,
                                            PatternRewriter &rewriter) {
  Type type = tf_type::getSingleSubtype(op.getInput().getType());
  if (!type)
    return rewriter.notifyMatchFailure(op, "the variable's type is unknown");
  Value value =
      ReadVariableOp::create(rewriter, op.getLoc(), type, op.getInput());
  rewriter.replaceOpWithNewOp<ShapeOp>(op, op.getType(), value);
  return success();
}

template <typename OpTy>
static LogicalResult decomposeFtrl(OpTy op, PatternRewriter &rewriter) {
  InferringBuilder emit(rewriter, op.getLoc());
  Value grad = op.getGrad(), lr = op.getLr();
  if (!isa<FloatType>(getElementTypeOrSelf(grad)))
    return rewriter.notifyMatchFailure(op, "the variable is not real");
  auto read = [&](Value handle) {
    return readVariable(rewriter, op.getLoc(), handle, grad);
  };
  auto add = [&](Value x, Value y) { return emit.create<AddV2Op>(x, y); };
  auto sub = [&](Value x, Value y) { return emit.create<SubOp>(x, y); };
  auto mul = [&](Value x, Value y) { return emit.create<MulOp>(x, y); };
  // The linear term is kept either as it is, or times the learning rate.
  auto timesRate = [&](Value x) {
    return op.getMultiplyLinearByLr() ? mul(x, lr) : x;
  };
  auto overRate = [&](Value x) {
    return op.getMultiplyLinearByLr() ? x : emit.create<DivOp>(x, lr);
  };

  Value two = emit.scalarLike(grad, 2), var = read(op.getVar()),
        squares = read(op.getAccum());
  Value shrunk = grad;
  if constexpr (std::is_same_v<OpTy, ResourceApplyFtrlV2Op>)
    shrunk = add(grad, mul(mul(op.getL2Shrinkage(), two), var));
  Value newSquares = add(squares, mul(grad, grad));
  Value exponent = emit.create<NegOp>(op.getLrPower());
  Value power = emit.create<PowOp>(newSquares, exponent);
  Value drift =
      mul(overRate(sub(power, emit.create<PowOp>(squares, exponent))), var);
  Value change = sub(timesRate(shrunk), drift);
  Value linear = add(read(op.getLinear()), change);
  Value penalty = timesRate(mul(op.getL2(), two));
  Value quadratic = add(overRate(power), penalty);
  Value l1 = timesRate(op.getL1());
  Value capped = emit.create<MinimumOp>(linear, l1);
  Value clipped = emit.create<MaximumOp>(capped, emit.create<NegOp>(l1));
  Value outside = emit.createOf<GreaterOp>(rewriter.getI1Type(),
                                           emit.create<AbsOp>(linear), l1);
  Value solved = emit.create<DivOp>(sub(clipped, linear), quadratic);
  Value newVar = emit.select(outside, solved, emit.scalarLike(grad, 0));
  AssignVariableOp::create(rewriter, op.getLoc(), op.getVar(), newVar);
  AssignVariableOp::create(rewriter, op.getLoc(), op.getAccum(), newSquares);
  rewriter.replaceOpWithNewOp<AssignVariableOp>(op, op.getLinear(), linear);
  return success();
}

/// The state of a generator is a counter of one or two words, and then a key.
static LogicalResult decomposeRngReadAndSkip(RngReadAndSkipOp op,
                                             PatternRewriter &rewriter) {
  constexpr int64_t kPhilox = 1, kThreeFry = 2, kAutomatic = 3, kResultSize = 3,
                    kStepsPerValue = 256;
  int64_t algorithm = sluice::getConstantInt(op.getAlg()).value_or(0);
  if (algorithm < kPhilox || algorithm > kAutomatic)
    return rewriter.notifyMatchFailure(op, "the algorithm is unknown");
  int64_t counterSize = algorithm == kThreeFry ? 1 : 2;
  auto type = dyn_cast_or_null<RankedTensorType>(
      tf_type::getSingleSubtype(op.getResource().getType()));
  if (!type || type.getRank() != 1 || !type.getElementType().isInteger(64) ||
      type.getDimSize(0) <= counterSize || type.getDimSize(0) > kResultSize)
    return rewriter.notifyMatchFailure(op,
                                       "the state does not fit the algorithm");

  InferringBuilder emit(rewriter, op.getLoc());
  Type word = rewriter.getIntegerType(64, /*isSigned=*/false),
       stored = type.getElementType();
  Value state =
      ReadVariableOp::create(rewriter, op.getLoc(), type, op.getResource());
  SmallVector<Value> old =
      emit.createMany<UnpackOp>(type.getDimSize(0), stored, state, /*axis=*/0);
  SmallVector<Value> next = old;
  Value low = emit.convert(old[0], word);
  Value steps =
      emit.create<MulOp>(op.getDelta(), emit.ints(word, {kStepsPerValue}, {}));
  Value sum = emit.create<AddV2Op>(low, steps);
  next[0] = emit.convert(sum, stored);
  if (counterSize == 2) {
    Value carry = emit.createOf<LessOp>(rewriter.getI1Type(), sum, low);
    next[1] = emit.create<AddV2Op>(old[1], emit.convert(carry, stored));
  }
  AssignVariableOp::create(rewriter, op.getLoc(), op.getResource(),
                           emit.pack(next));
  if (old.size() < kResultSize) {
    old.resize(kResultSize, emit.ints(stored, {0}, {}));
    state = emit.pack(old);
  }
  replaceWithCasts(rewriter, op, state);
  return success();
}

namespace {
#include "dialects/tf/transforms/resources/Decomposition.inc"

/// The patterns make no op that they match, so one walk applies them.
template <typename Base>
struct DecomposingPass : Base {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet all(context);
    populateResourceDecompositionPatterns(all);
    patterns = std::move(sluice::addRemarks(all));
    return success();
  }

  FrozenRewritePatternSet patterns;
};

struct DecomposeResourceOpsPass
    : DecomposingPass<
          TF::impl::DecomposeResourceOpsPassBase<DecomposeResourceOpsPass>> {
  void runOnOperation() override {
    walkAndApplyPatterns(getOperation(), patterns);
  }
};

struct DecomposeResourceOpsInClusterPass
    : DecomposingPass<TF::impl::DecomposeResourceOpsInClusterPassBase<
          DecomposeResourceOpsInClusterPass>> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    SetVector<Operation *> roots;
    getOperation().walk(
        [&](tf_device::ClusterOp cluster) { roots.insert(cluster); });
    for (size_t next = 0; next < roots.size(); ++next) {
      walkAndApplyPatterns(roots[next], patterns);
      sluice::forEachSymbolUse(roots[next], [&](Operation *,
                                                SymbolRefAttr name) {
        if (auto callee = symbols.lookup<func::FuncOp>(name.getRootReference()))
          roots.insert(callee);
      });
    }
  }
};
} // namespace

void TF::populateResourceDecompositionPatterns(RewritePatternSet &patterns) {
  using sluice::addPattern;
  RewritePatternSet own(patterns.getContext());
  populateWithGenerated(own);
  addPattern(own, "DecomposeFtrl", decomposeFtrl<ResourceApplyFtrlOp>);
  addPattern(own, "DecomposeFtrlV2", decomposeFtrl<ResourceApplyFtrlV2Op>);
  addPattern(own, "DecomposeResourceGather", decomposeGather);
  addPattern(own, "DecomposeRngReadAndSkip", decomposeRngReadAndSkip);
  auto add = [&](StringRef name, sluice::RewriteFn rewrite) {
    sluice::addPatternOn(own, "Decompose" + name, "tf.Resource" + name,
                         std::move(rewrite));
  };
  add("GatherNd", decomposeToTensorOp<GatherNdOp>);
  add("ScatterAdd", decomposeScatter<TensorScatterAddOp>);
  add("ScatterMax", decomposeScatter<TensorScatterMaxOp>);
  add("ScatterMin", decomposeScatter<TensorScatterMinOp>);
  add("ScatterSub", decomposeScatter<TensorScatterSubOp>);
  add("ScatterUpdate", decomposeScatter<TensorScatterUpdateOp>);
  add("ScatterNdAdd", decomposeToTensorOp<TensorScatterAddOp>);
  add("ScatterNdSub", decomposeToTensorOp<TensorScatterSubOp>);
  add("ScatterNdUpdate", decomposeToTensorOp<TensorScatterUpdateOp>);
  add("StridedSliceAssign", decomposeToTensorOp<TensorStridedSliceUpdateOp>);
  addPattern(own, "DecomposeVariableShape", decomposeVariableShape);
  addInheritingPatterns(patterns, std::move(own));
}
