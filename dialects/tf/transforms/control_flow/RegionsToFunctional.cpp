//===- RegionsToFunctional.cpp - Control flow over functions, from regions ===//

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/transforms/control_flow/Passes.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::TF {
#define GEN_PASS_DEF_REGIONCONTROLFLOWTOFUNCTIONALPASS
#include "dialects/tf/transforms/control_flow/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// What `value` is, before the casts in `block` that keep its element type.
static Value lookThroughCasts(Value value, Block *block) {
  while (auto cast = value.getDefiningOp<CastOp>()) {
    if (cast->getBlock() != block ||
        !tf_type::areCastCompatible({cast.getX().getType(), cast.getType()}))
      break;
    value = cast.getX();
  }
  return value;
}

namespace {
/// A region that does nothing but call a function and yield its results.
struct PlainCall {
  FlatSymbolRefAttr callee;
  SmallVector<Value> arguments;
};

class Outliner {
public:
  explicit Outliner(ModuleOp module) : module(module), symbols(module) {}

  Operation *convert(IfRegionOp op);
  Operation *convert(CaseRegionOp op);
  Operation *convert(WhileRegionOp op);
  Operation *convert(GeneratorDatasetRegionOp op);

private:
  std::string getUniquePrefix(Operation *op);
  FlatSymbolRefAttr outline(Region &region, const Twine &name,
                            ArrayRef<Value> captured, bool returnCaptured);

  ModuleOp module;
  SymbolTable symbols;
  llvm::StringMap<unsigned> prefixCounts;
};
} // namespace

/// A loop's condition may also turn the call's result into a predicate.
static std::optional<PlainCall> matchPlainCall(Region &region,
                                               bool isCondition = false) {
  Block &block = region.front();
  ValueRange yielded = block.getTerminator()->getOperands();
  Operation *last = block.getTerminator()->getPrevNode();
  if (isCondition)
    yielded = yielded.take_front();
  if (isCondition && isa_and_present<ToBoolOp>(last) &&
      llvm::equal(yielded, last->getResults())) {
    yielded = last->getOperands();
    last = last->getPrevNode();
  }
  auto call = dyn_cast_if_present<func::CallOp>(last);
  if (!call || !llvm::equal(yielded, call.getResults()) ||
      !std::all_of(block.begin(), call->getIterator(), llvm::IsaPred<CastOp>))
    return std::nullopt;
  PlainCall plain{call.getCalleeAttr(), {}};
  for (Value operand : call.getOperands()) {
    Value argument = lookThroughCasts(operand, &block);
    if (isa<OpResult>(argument) && argument.getParentBlock() == &block)
      return std::nullopt;
    plain.arguments.push_back(argument);
  }
  return plain;
}

/// The function that `region` only passes its own arguments to, or null.
static FlatSymbolRefAttr matchForwardingCall(Region &region,
                                             bool isCondition = false) {
  std::optional<PlainCall> call = matchPlainCall(region, isCondition);
  return call && llvm::equal(call->arguments, region.getArguments())
             ? call->callee
             : nullptr;
}

/// The values that the regions of `op` use from outside, once each region has
/// been given its own copy of the constants among them.
static SmallVector<Value> captureValues(Operation *op) {
  SetVector<Value> captured;
  for (Region &region : op->getRegions()) {
    llvm::MapVector<Value, SmallVector<OpOperand *, 1>> uses;
    visitUsedValuesDefinedAbove(region, region, [&](OpOperand *use) {
      uses[use->get()].push_back(use);
    });
    auto builder = OpBuilder::atBlockBegin(&region.front());
    for (auto &[value, operands] : uses) {
      Operation *producer = value.getDefiningOp();
      if (!producer || !producer->hasTrait<OpTrait::ConstantLike>()) {
        captured.insert(value);
        continue;
      }
      Value copy = builder.clone(*producer)->getResult(0);
      for (OpOperand *operand : operands)
        operand->set(copy);
    }
  }
  return captured.takeVector();
}

/// The name that the op's location gives it, or else its kind; then a number
/// for all but the first of that name.
std::string Outliner::getUniquePrefix(Operation *op) {
  auto named = op->getLoc()->findInstanceOf<NameLoc>();
  StringRef name = named ? named.getName() : op->getName().getStringRef();
  unsigned count = prefixCounts[name]++;
  return count == 0 ? name.str() : (name + Twine(count)).str();
}

FlatSymbolRefAttr Outliner::outline(Region &region, const Twine &name,
                                    ArrayRef<Value> captured,
                                    bool returnCaptured) {
  Block &block = region.front();
  Operation *yield = block.getTerminator();
  SmallVector<Value> results(yield->getOperands());
  OpBuilder builder(yield);
  if (returnCaptured)
    llvm::append_range(results, captured);
  auto returnOp = func::ReturnOp::create(builder, yield->getLoc(), results);
  yield->erase();

  IRMapping arguments;
  for (Value value : captured)
    arguments.map(value, block.addArgument(value.getType(), value.getLoc()));
  region.walk([&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      if (Value argument = arguments.lookupOrNull(operand.get()))
        operand.set(argument);
  });

  auto function =
      func::FuncOp::create(region.getLoc(), name.str(),
                           builder.getFunctionType(block.getArgumentTypes(),
                                                   returnOp.getOperandTypes()));
  function.setPrivate();
  function.getBody().takeBody(region);
  return FlatSymbolRefAttr::get(
      symbols.insert(function, module.getBody()->begin()));
}

Operation *Outliner::convert(IfRegionOp op) {
  std::optional<PlainCall> thenCall = matchPlainCall(op.getThenBranch());
  std::optional<PlainCall> elseCall = matchPlainCall(op.getElseBranch());
  if (!thenCall || !elseCall || thenCall->arguments != elseCall->arguments) {
    SmallVector<Value> captured = captureValues(op);
    std::string prefix = getUniquePrefix(op);
    auto outlineBranch = [&](Region &region, std::optional<StringRef> name,
                             StringRef suffix) {
      return PlainCall{
          outline(region,
                  name.value_or("").empty() ? prefix + suffix : Twine(*name),
                  captured, /*returnCaptured=*/false),
          captured};
    };
    thenCall =
        outlineBranch(op.getThenBranch(), op.get_thenFuncName(), "_then");
    elseCall =
        outlineBranch(op.getElseBranch(), op.get_elseFuncName(), "_else");
  }
  // A tf.If takes the truth of any tensor.
  auto toBool = op.getCond().getDefiningOp<ToBoolOp>();
  OpBuilder builder(op);
  auto result = IfOp::create(builder, op.getLoc(), op.getResultTypes(),
                             toBool ? toBool.getInput() : op.getCond(),
                             thenCall->arguments, thenCall->callee,
                             elseCall->callee, op.getIsStatelessAttr());
  if (toBool && toBool->hasOneUse()) {
    op->dropAllReferences();
    toBool.erase();
  }
  return result;
}

Operation *Outliner::convert(CaseRegionOp op) {
  SmallVector<Value> captured = captureValues(op);
  std::string prefix = getUniquePrefix(op);
  SmallVector<Attribute> branches;
  for (auto [index, region] : llvm::enumerate(op.getBranches()))
    branches.push_back(outline(region, prefix + "_branch" + Twine(index),
                               captured, /*returnCaptured=*/false));
  OpBuilder builder(op);
  return CaseOp::create(builder, op.getLoc(), op.getResultTypes(),
                        op.getBranchIndex(), captured,
                        builder.getArrayAttr(branches), op.getIsStateless());
}

Operation *Outliner::convert(WhileRegionOp op) {
  FlatSymbolRefAttr cond =
      matchForwardingCall(op.getCond(), /*isCondition=*/true);
  FlatSymbolRefAttr body = matchForwardingCall(op.getBody());
  SmallVector<Value> inputs(op.getInput());
  SmallVector<Type> types(op.getResultTypes());
  if (!cond || !body) {
    Operation *yield = op.getCond().front().getTerminator();
    yield->eraseOperands(1, yield->getNumOperands() - 1);
    SmallVector<Value> captured = captureValues(op);
    std::string prefix = getUniquePrefix(op);
    cond = outline(op.getCond(), prefix + "_cond", captured,
                   /*returnCaptured=*/false);
    body = outline(op.getBody(), prefix + "_body", captured,
                   /*returnCaptured=*/true);
    llvm::append_range(inputs, captured);
    llvm::append_range(types, ValueRange(captured).getTypes());
  }
  OpBuilder builder(op);
  return WhileOp::create(builder, op.getLoc(), types, inputs, cond.getValue(),
                         body.getValue(), op.getParallelIterations(),
                         op.getIsStateless(), op.getShapeInvariant());
}

Operation *Outliner::convert(GeneratorDatasetRegionOp op) {
  SmallVector<Value> captured = captureValues(op);
  std::string prefix = getUniquePrefix(op);
  StringRef suffixes[] = {"_init", "_next", "_finalize"};
  SmallVector<Value> operands[] = {op.getInitFuncOtherArgs(),
                                   op.getNextFuncOtherArgs(),
                                   op.getFinalizeFuncOtherArgs()};
  SmallVector<FlatSymbolRefAttr> functions;
  for (auto [region, suffix, arguments] :
       llvm::zip_equal(op->getRegions(), suffixes, operands)) {
    FlatSymbolRefAttr function = matchForwardingCall(region);
    if (!function) {
      function = outline(region, prefix + suffix, captured,
                         /*returnCaptured=*/false);
      llvm::append_range(arguments, captured);
    }
    functions.push_back(function);
  }
  OpBuilder builder(op);
  return GeneratorDatasetOp::create(
      builder, op.getLoc(), op.getType(), operands[0], operands[1], operands[2],
      functions[0], functions[1], functions[2], op.getOutputTypes(),
      op.getOutputShapes(), op.getMetadata());
}

namespace {
struct RegionControlFlowToFunctionalPass
    : TF::impl::RegionControlFlowToFunctionalPassBase<
          RegionControlFlowToFunctionalPass> {
  void runOnOperation() override {
    // Inner ops come first, so that an outlined region has none left.
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (isa<CaseRegionOp, GeneratorDatasetRegionOp, IfRegionOp,
              WhileRegionOp>(op) &&
          op->getParentOfType<ModuleOp>() == getOperation())
        ops.push_back(op);
    });
    if (ops.empty())
      return markAllAnalysesPreserved();
    Outliner outliner(getOperation());
    for (Operation *op : ops) {
      Operation *converted = TypeSwitch<Operation *, Operation *>(op)
                                 .Case<CaseRegionOp, GeneratorDatasetRegionOp,
                                       IfRegionOp, WhileRegionOp>([&](auto op) {
                                   return outliner.convert(op);
                                 });
      copyDeviceAndUnderscoredAttributes(op, converted);
      // Constants may have become operands, which XLA must still see through.
      converted->setAttr("_xla_propagate_compile_time_consts",
                         BoolAttr::get(&getContext(), true));
      op->replaceAllUsesWith(
          converted->getResults().take_front(op->getNumResults()));
      op->erase();
    }
  }
};
} // namespace
