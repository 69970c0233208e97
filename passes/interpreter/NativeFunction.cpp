//===- NativeFunction.cpp - Upstream dialects as machine code -------------===//

#include "passes/interpreter/NativeFunction.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::sluice;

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
    stop(kOutOfMemoryCode);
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
  if (failed(inferResultShapes(function)))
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
  FailureOr<SmallVector<Assertion>> assertions = lowerToLLVM(module);
  if (failed(assertions))
    return nullptr;
  native->assertions = std::move(*assertions);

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
  if (!hasEnded && recovery.RetCode >= kFirstAssertionCode) {
    auto [place, message] = assertions[recovery.RetCode - kFirstAssertionCode];
    return emitError(place, message.getValue());
  }
  if (!hasEnded)
    return emitError(loc, "the ops from here on ")
           << (recovery.RetCode == kOutOfMemoryCode ? "need too much memory"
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
