//===- LowerToLLVM.cpp - From tensors to the llvm dialect -----------------===//

#include "passes/interpreter/LowerToLLVM.h"

#include "dialects/interfaces/Patterns.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "passes/interpreter/RuntimeChecks.h"
#include "passes/neutral/TosaToLinalg.h"
#include "utils/shape/Shape.h"

using namespace mlir;
using namespace mlir::sluice;

constexpr StringLiteral kInferShapes = "func.func(tosa-infer-shapes)";
constexpr StringLiteral kToBuffers =
    "canonicalize,cse,linalg-fuse-elementwise-ops,"
    "one-shot-bufferize{bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map "
    "allow-return-allocs-from-loops},"
    "buffer-deallocation-pipeline,convert-bufferization-to-memref";
constexpr StringLiteral kToLLVM =
    "memref-expand,convert-linalg-to-loops,fold-memref-alias-ops,"
    "expand-strided-metadata,"
    "lower-affine,convert-scf-to-cf,convert-complex-to-standard,"
    "convert-math-to-funcs,arith-expand{include-bf16},convert-math-to-llvm,"
    "convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts";

static LogicalResult runPipeline(ModuleOp module, StringRef pipeline) {
  PassManager manager(module.getContext(), ModuleOp::getOperationName());
  manager.enableVerifier(false);
  if (failed(parsePassPipeline(pipeline, manager)))
    return emitError(module.getLoc(), "MLIR's passes are not registered");
  return manager.run(module);
}

/// Gives the results the shapes that inference has found.
static void refineResults(func::FuncOp function) {
  Operation *terminator = function.front().getTerminator();
  for (OpOperand &result : terminator->getOpOperands())
    if (auto cast = result.get().getDefiningOp<tensor::CastOp>())
      if (isa<RankedTensorType>(cast.getSource().getType()))
        result.set(cast.getSource());
  function.setType(
      FunctionType::get(function.getContext(), function.getArgumentTypes(),
                        llvm::to_vector(terminator->getOperandTypes())));
}

/// MLIR cannot always lower a size of -1 where the result's shape is static.
static void spellOutSizes(func::FuncOp function) {
  function.walk([](Operation *op) {
    if (!isa<tosa::ReshapeOp, tosa::SliceOp>(op) ||
        !Shape::of(op->getResult(0)).isStatic())
      return;
    OpBuilder builder(op);
    OpOperand &sizes = op->getOpOperands().back();
    sizes.set(tosa::ConstShapeOp::create(
        builder, op->getLoc(), sizes.get().getType(),
        builder.getIndexTensorAttr(Shape::of(op->getResult(0)).getDims())));
  });
}

/// Below linalg, signedness is in the ops, and casts of it have no lowering.
static void dropSignedness(ModuleOp module) {
  AttrTypeReplacer replacer;
  auto getSignless = [](IntegerType type) -> Type {
    return IntegerType::get(type.getContext(), type.getWidth());
  };
  replacer.addReplacement(getSignless);
  replacer.addReplacement([&](DenseIntElementsAttr values) -> Attribute {
    auto type = dyn_cast<IntegerType>(values.getElementType());
    return type ? values.bitcast(getSignless(type)) : values;
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  module.walk([](tensor::BitcastOp op) {
    OpBuilder builder(op);
    Value source = op.getSource();
    if (getElementTypeOrSelf(source) == op.getType().getElementType())
      source =
          tensor::CastOp::create(builder, op.getLoc(), op.getType(), source);
    else
      source =
          arith::BitcastOp::create(builder, op.getLoc(), op.getType(), source);
    op.replaceAllUsesWith(source);
    op.erase();
  });
}

/// The longest loop of `op` that walks each operand in order or not at all.
static std::optional<unsigned> findContiguousLoop(linalg::LinalgOp op) {
  std::optional<unsigned> best;
  SmallVector<int64_t> sizes = op.getStaticLoopRanges();
  for (auto [loop, size] : llvm::enumerate(sizes)) {
    bool isContiguous = size != 1;
    for (OpOperand &operand : op->getOpOperands()) {
      ArrayRef<int64_t> shape = op.getShape(&operand);
      ArrayRef<AffineExpr> indices =
          op.getMatchingIndexingMap(&operand).getResults();
      for (auto [axis, index] : llvm::enumerate(indices))
        if (index.isFunctionOfDim(loop) &&
            multiplyDims(shape.drop_front(axis + 1)) != 1)
          isContiguous = false;
    }
    if (isContiguous && (!best || uint64_t(size) > uint64_t(sizes[*best])))
      best = loop;
  }
  return best;
}

/// Orders the loops of a product so that LLVM can vectorize the innermost.
static void orderLoops(linalg::LinalgOp op, RewriterBase &rewriter) {
  if (op.getNumReductionLoops() == 0 || op.getNumDpsInputs() < 2 ||
      !isa_and_present<arith::AddFOp, arith::AddIOp>(
          op.getBlock()->getTerminator()->getPrevNode()))
    return;
  std::optional<unsigned> inner = findContiguousLoop(op);
  if (!inner)
    return;
  rewriter.setInsertionPoint(op);
  FailureOr<linalg::GenericOp> generic =
      isa<linalg::GenericOp>(op) ? cast<linalg::GenericOp>(*op)
                                 : linalg::generalizeNamedOp(rewriter, op);
  if (failed(generic))
    return;
  for (auto add : generic->getBody()->getOps<arith::AddFOp>())
    add.setFastmath(arith::FastMathFlags::reassoc);
  auto order = llvm::to_vector(llvm::seq(generic->getNumLoops()));
  std::rotate(&order[*inner], &order[*inner] + 1, order.end());
  (void)linalg::interchangeGenericOp(rewriter, *generic, order);
}

/// Makes each assertion stop with its own code, and lists them in that order.
static SmallVector<Assertion> lowerAssertions(ModuleOp module) {
  auto builder = OpBuilder::atBlockBegin(module.getBody());
  auto stop = LLVM::LLVMFuncOp::create(
      builder, module.getLoc(), kStopRoutine,
      LLVM::LLVMFunctionType::get(builder.getType<LLVM::LLVMVoidType>(),
                                  builder.getI32Type()));
  stop.setPassthroughAttr(builder.getStrArrayAttr({"cold", "noreturn"}));
  SmallVector<Assertion> assertions;
  module.walk([&](cf::AssertOp op) {
    builder.setInsertionPoint(op);
    builder = scf::IfOp::create(builder, op.getLoc(), op.getArg(),
                                /*withElseRegion=*/true)
                  .getElseBodyBuilder();
    Value code = arith::ConstantOp::create(
        builder, op.getLoc(),
        builder.getI32IntegerAttr(kFirstAssertionCode + assertions.size()));
    LLVM::CallOp::create(builder, op.getLoc(), stop, code);
    assertions.push_back({op.getLoc(), op.getMsgAttr()});
    op.erase();
  });
  return assertions;
}

/// MLIR would compute exp(x) - 1 and log(1 + x), which lose a small x.
static LogicalResult callPreciseRoutines(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  populateMathToLibmConversionPatterns(patterns);
  return applyPatternsTo(module, std::move(patterns),
                         llvm::IsaPred<math::ExpM1Op, math::Log1pOp>);
}

static LogicalResult lowerBuffers(ModuleOp module) {
  if (failed(callPreciseRoutines(module)))
    return failure();
  IRRewriter rewriter(module.getContext());
  module.walk([&](linalg::LinalgOp op) {
    // Only its checks are left of a scalar op that was fused into its users,
    // and MLIR makes no loops of that.
    if (op->getNumOperands() == 0)
      rewriter.eraseOp(op);
    else
      orderLoops(op, rewriter);
  });
  // A strided copy would call a run-time library.
  module.walk([&](memref::CopyOp op) {
    rewriter.setInsertionPoint(op);
    linalg::makeMemRefCopyOp(rewriter, op.getLoc(), op.getSource(),
                             op.getTarget());
    rewriter.eraseOp(op);
  });
  return runPipeline(module, kToLLVM);
}

LogicalResult sluice::inferResultShapes(func::FuncOp function) {
  auto module = function->getParentOfType<ModuleOp>();
  if (failed(runPipeline(module, kInferShapes)))
    return failure();
  refineResults(function);
  spellOutSizes(function);
  return verify(module);
}

FailureOr<SmallVector<Assertion>> sluice::lowerToLLVM(ModuleOp module) {
  if (failed(runPipeline(module, kTosaToLinalg)))
    return failure();
  dropSignedness(module);
  if (failed(runPipeline(module, "convert-elementwise-to-linalg")))
    return failure();
  module.getContext()
      ->loadDialect<affine::AffineDialect, cf::ControlFlowDialect,
                    LLVM::LLVMDialect, scf::SCFDialect>();
  insertRuntimeChecks(module);
  if (failed(runPipeline(module, kToBuffers)))
    return failure();
  SmallVector<Assertion> assertions = lowerAssertions(module);
  if (failed(lowerBuffers(module)))
    return failure();
  return assertions;
}
