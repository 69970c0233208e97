//===- NativeFunction.cpp - Upstream dialects as machine code -------------===//

#include "passes/interpreter/NativeFunction.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "passes/interpreter/RuntimeChecks.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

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

/// Compiled code calls this to end. Other codes are those of signals.
constexpr StringLiteral kStopRoutine = "sluice_stop";
constexpr int kOutOfMemory = 256, kFirstAssertion = 257;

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
static SmallVector<std::pair<Location, StringAttr>>
lowerAssertions(ModuleOp module) {
  auto builder = OpBuilder::atBlockBegin(module.getBody());
  auto stop = LLVM::LLVMFuncOp::create(
      builder, module.getLoc(), kStopRoutine,
      LLVM::LLVMFunctionType::get(builder.getType<LLVM::LLVMVoidType>(),
                                  builder.getI32Type()));
  stop.setPassthroughAttr(builder.getStrArrayAttr({"cold", "noreturn"}));
  SmallVector<std::pair<Location, StringAttr>> assertions;
  module.walk([&](cf::AssertOp op) {
    builder.setInsertionPoint(op);
    builder = scf::IfOp::create(builder, op.getLoc(), op.getArg(),
                                /*withElseRegion=*/true)
                  .getElseBodyBuilder();
    Value code = arith::ConstantOp::create(
        builder, op.getLoc(),
        builder.getI32IntegerAttr(kFirstAssertion + assertions.size()));
    LLVM::CallOp::create(builder, op.getLoc(), stop, code);
    assertions.emplace_back(op.getLoc(), op.getMsgAttr());
    op.erase();
  });
  return assertions;
}

static LogicalResult lowerBuffers(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  module.walk([&](linalg::LinalgOp op) { orderLoops(op, rewriter); });
  // A strided copy would call a run-time library.
  module.walk([&](memref::CopyOp op) {
    rewriter.setInsertionPoint(op);
    linalg::makeMemRefCopyOp(rewriter, op.getLoc(), op.getSource(),
                             op.getTarget());
    rewriter.eraseOp(op);
  });
  return runPipeline(module, kToLLVM);
}

static llvm::Expected<std::unique_ptr<ExecutionEngine>>
createEngine(ModuleOp module) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  registerBuiltinDialectTranslation(*module.getContext());
  registerLLVMDialectTranslation(*module.getContext());
  auto host = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  auto machine = host->createTargetMachine();
  if (!machine)
    return machine.takeError();
  auto optimize =
      makeOptimizingTransformer(/*optLevel=*/2, /*sizeLevel=*/0, &**machine);
  ExecutionEngineOptions options;
  options.transformer = optimize;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  return ExecutionEngine::create(module, options);
}

/// A bf16 is returned in the low bits of a floating-point register.
template <typename T>
static float roundToBFloat(T value) {
  APFloat number(value);
  bool losesInfo = false;
  number.convert(APFloat::BFloat(), APFloat::rmNearestTiesToEven, &losesInfo);
  return llvm::bit_cast<float>(
      uint32_t(number.bitcastToAPInt().getZExtValue()));
}

static void stop(int code) {
  llvm::CrashRecoveryContext::GetCurrent()->HandleExit(code);
}

static void *allocate(int64_t bytes) {
  void *memory = bytes >= 0 && succeeded(AllocationLimit::check(
                                   std::nullopt, DType::U8, Shape{bytes}))
                     ? std::malloc(std::max<int64_t>(bytes, 1))
                     : nullptr;
  if (!memory)
    stop(kOutOfMemory);
  return memory;
}

/// LLVM calls the last two, and Debian's libgcc does not have them.
static llvm::orc::SymbolMap getRoutines(llvm::orc::MangleAndInterner mangle) {
  auto define = [](auto *routine) {
    return llvm::orc::ExecutorSymbolDef::fromPtr(
        routine, llvm::JITSymbolFlags::Exported);
  };
  return {{mangle(kStopRoutine), define(stop)},
          {mangle("malloc"), define(allocate)},
          {mangle("__truncsfbf2"), define(roundToBFloat<float>)},
          {mangle("__truncdfbf2"), define(roundToBFloat<double>)}};
}

NativeFunction::NativeFunction() = default;
NativeFunction::~NativeFunction() = default;

std::unique_ptr<NativeFunction> NativeFunction::compile(func::FuncOp function) {
  auto module = cast<ModuleOp>(function->getParentOp());
  Builder builder(function);
  std::string entryName = ("_mlir_ciface_" + function.getName()).str();
  function->setAttr("llvm.emit_c_interface", builder.getUnitAttr());
  for (unsigned index = 0; index < function.getNumArguments(); ++index)
    function.setArgAttr(index, "bufferization.writable",
                        builder.getBoolAttr(false));
  if (failed(runPipeline(module, kInferShapes)))
    return nullptr;
  refineResults(function);
  spellOutSizes(function);
  // The actual shapes may not suit the ops.
  if (failed(verify(module)))
    return nullptr;

  std::unique_ptr<NativeFunction> native(new NativeFunction);
  for (Type type : function.getResultTypes()) {
    std::optional<DType> dtype = getDType(type);
    if (!dtype || !isa<RankedTensorType>(type)) {
      emitError(module.getLoc(), "compiled code cannot return a ") << type;
      return nullptr;
    }
    native->resultTypesAndRanks.emplace_back(*dtype, Shape::of(type).getRank());
  }
  if (failed(runPipeline(module, kTosaToLinalg)))
    return nullptr;
  dropSignedness(module);
  if (failed(runPipeline(module, "convert-elementwise-to-linalg")))
    return nullptr;
  module.getContext()
      ->loadDialect<affine::AffineDialect, cf::ControlFlowDialect,
                    LLVM::LLVMDialect, scf::SCFDialect>();
  insertRuntimeChecks(module);
  if (failed(runPipeline(module, kToBuffers)))
    return nullptr;
  native->assertions = lowerAssertions(module);
  if (failed(lowerBuffers(module)))
    return nullptr;

  llvm::Error error = createEngine(module).moveInto(native->engine);
  if (!error) {
    native->engine->registerSymbols(getRoutines);
    error = native->engine->lookupPacked(entryName).moveInto(native->entry);
  }
  if (!error)
    return native;
  emitError(module.getLoc(), "cannot compile: ") << toString(std::move(error));
  return nullptr;
}

namespace {
/// How the descriptor of a memref starts. Its sizes and strides follow.
struct DescriptorHead {
  void *allocated;
  const char *aligned;
  int64_t offset;
};
constexpr size_t kHeadWords = sizeof(DescriptorHead) / sizeof(int64_t);
} // namespace

static SmallVector<int64_t> describe(const Tensor &tensor) {
  DescriptorHead head{nullptr, tensor.getBytes(), 0};
  SmallVector<int64_t> words(kHeadWords);
  std::memcpy(words.data(), &head, sizeof(head));
  llvm::append_range(words, tensor.getDims());
  for (int64_t axis = 1; axis <= tensor.getRank(); ++axis)
    words.push_back(multiplyDims(tensor.getDims().drop_front(axis)));
  return words;
}

FailureOr<SmallVector<Tensor>>
NativeFunction::call(Location loc, ArrayRef<Tensor> arguments) {
  // The results come back through a first argument, one after the other.
  SmallVector<SmallVector<int64_t>> descriptors(!resultTypesAndRanks.empty());
  for (auto [dtype, rank] : resultTypesAndRanks)
    descriptors.front().append(kHeadWords + 2 * rank, 0);
  llvm::append_range(descriptors, llvm::map_range(arguments, describe));
  auto pointers = llvm::map_to_vector(
      descriptors, [](SmallVector<int64_t> &words) { return words.data(); });
  auto packed = llvm::map_to_vector(
      pointers, [](int64_t *&pointer) -> void * { return &pointer; });

  llvm::CrashRecoveryContext::Enable();
  llvm::CrashRecoveryContext recovery;
  bool hasEnded = recovery.RunSafely([&] { entry(packed.data()); });
  llvm::CrashRecoveryContext::Disable();
  if (!hasEnded && recovery.RetCode >= kFirstAssertion) {
    auto [place, message] = assertions[recovery.RetCode - kFirstAssertion];
    return emitError(place, message.getValue());
  }
  if (!hasEnded)
    return emitError(loc, "the ops from here on ")
           << (recovery.RetCode == kOutOfMemory ? "need too much memory"
                                                : "trap");
  if (resultTypesAndRanks.empty())
    return SmallVector<Tensor>();

  SmallVector<Tensor> results;
  DenseMap<void *, std::shared_ptr<void>> owners;
  ArrayRef<int64_t> words = descriptors.front();
  for (auto [dtype, rank] : resultTypesAndRanks) {
    DescriptorHead head{};
    std::memcpy(&head, words.data(), sizeof(head));
    std::shared_ptr<void> &owner = owners[head.allocated];
    if (!owner)
      owner.reset(head.allocated, std::free);
    results.push_back(Tensor::wrap(
        dtype, words.slice(kHeadWords, rank),
        head.aligned + head.offset * getElementSize(dtype), owner));
    words = words.drop_front(kHeadWords + 2 * rank);
  }
  return results;
}
