//===- Interpreter.cpp - Runs functions of any dialect --------------------===//

#include "passes/interpreter/Interpreter.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/evaluation/Evaluators.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/Support/ProgramStack.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::sluice;

bool sluice::canHold(Type type, const Tensor &tensor) {
  std::optional<DType> dtype = TF::getStorageDType(type);
  return (!dtype || dtype == tensor.getDType()) &&
         areCompatible(Shape::of(type), tensor.getShape());
}

Operation *Interpreter::lookupSymbol(Operation *user, SymbolRefAttr symbol) {
  return symbol ? symbols.lookupNearestSymbolFrom(user, symbol) : nullptr;
}

RuntimeValue Interpreter::getUnassignedValue(StringRef name, Type type) {
  return options.getUnassignedValue ? options.getUnassignedValue(name, type)
                                    : RuntimeValue();
}

LogicalResult Interpreter::countStep(Operation *op) {
  if (++numSteps <= options.maxSteps)
    return success();
  markUnsupported();
  return emitError(op->getLoc())
         << "evaluation has not ended after " << options.maxSteps << " ops";
}

FailureOr<RuntimeValues> Interpreter::call(Operation *caller,
                                           SymbolRefAttr callee,
                                           ArrayRef<RuntimeValue> arguments) {
  Operation *function = lookupSymbol(caller, callee);
  if (!isa_and_present<CallableOpInterface>(function))
    return emitError(caller->getLoc())
           << "'" << caller->getName() << "' op does not name a function";
  return call(function, arguments);
}

FailureOr<RuntimeValues> Interpreter::call(Operation *callee,
                                           ArrayRef<RuntimeValue> arguments) {
  callees.insert(callee);
  Region *body = cast<CallableOpInterface>(callee).getCallableRegion();
  if (!body) {
    markUnsupported();
    return emitError(callee->getLoc())
           << "function " << SymbolTable::getSymbolName(callee)
           << " has no body";
  }
  Frame locals;
  llvm::SaveAndRestore enter(frame, &locals);
  return run(*body, arguments);
}

void Interpreter::findLastUses(Block &block) {
  auto record = [&](Value value) {
    Operation *last = value.getDefiningOp();
    for (Operation *user : value.getUsers()) {
      user = block.findAncestorOpInBlock(*user);
      // What another block uses lives as long as its function runs.
      if (!user)
        return;
      if (!last || last->isBeforeInBlock(user))
        last = user;
    }
    if (last)
      lastUses[last].push_back(value);
  };
  llvm::for_each(block.getArguments(), record);
  for (Operation &op : block)
    llvm::for_each(op.getResults(), record);
}

RuntimeValues Interpreter::read(ValueRange values) {
  RuntimeValues contents;
  for (Value value : values)
    contents.push_back(frame->lookup(value));
  return contents;
}

/// Fails unless `contents` are fit for `values`, which belong to `op`.
static LogicalResult verifyContents(Operation *op, ValueRange values,
                                    ArrayRef<RuntimeValue> contents) {
  if (values.size() != contents.size())
    return emitError(op->getLoc())
           << "'" << op->getName() << "' op takes " << values.size()
           << " values, but got " << contents.size();
  for (auto [value, content] : llvm::zip_equal(values, contents)) {
    const Tensor *tensor = content.getTensor();
    if (!tensor || content.getHandle())
      continue;
    if (!canHold(value.getType(), *tensor))
      return emitError(op->getLoc())
             << "'" << op->getName() << "' op has "
             << (isa<OpResult>(value) ? "a result" : "an argument")
             << " of type " << value.getType() << ", but its value is a "
             << tensor->getTypeName();
    // A kernel may spell a splat out.
    if (tensor->isSplat() &&
        failed(AllocationLimit::check(op->getLoc(), tensor->getDType(),
                                      tensor->getShape())))
      return failure();
  }
  return success();
}

LogicalResult Interpreter::bind(Operation *op, ValueRange values,
                                ArrayRef<RuntimeValue> contents) {
  if (failed(verifyContents(op, values, contents)))
    return failure();
  for (auto [value, content] : llvm::zip_equal(values, contents)) {
    (*frame)[value] = content;
    if (options.observe && content.getTensor())
      options.observe(value, *content.getTensor());
  }
  return success();
}

FailureOr<RuntimeValues>
Interpreter::evaluate(Operation *op, ArrayRef<RuntimeValue> operands) {
  if (failed(countStep(op)))
    return failure();
  if (auto evaluable = dyn_cast<EvaluableOpInterface>(op))
    return evaluable.evaluate(operands, this, op->getLoc());
  if (op->hasTrait<OpTrait::ConstantLike>() &&
      !isa<ComplexType>(op->getResult(0).getType())) {
    Value result = op->getResult(0);
    // Only compiled code uses TOSA's shapes and 48-bit integers.
    if (isa<NoneType>(result.getType()) ||
        (op->getName().getDialectNamespace() == "tosa" &&
         !getDType(result.getType())))
      return RuntimeValues(1);
    if (std::optional<Tensor> tensor = getConstant(result))
      return RuntimeValues{*tensor};
  }
  markUnsupported();
  return emitError(op->getLoc())
         << "'" << op->getName() << "' op cannot be evaluated";
}

CompiledOps *Interpreter::findCompiledOps(Operation *first) {
  auto [entry, isNew] = compiledOps.try_emplace(first);
  if (isNew)
    entry->second = CompiledOps::find(first, options.maxSteps == UINT64_MAX);
  return entry->second.get();
}

void Interpreter::releaseValuesAfter(Operation *op) {
  if (auto dead = lastUses.find(op); dead != lastUses.end())
    for (Value value : dead->second)
      frame->erase(value);
}

LogicalResult Interpreter::runBlock(Block &block) {
  if (visitedBlocks.insert(&block).second)
    findLastUses(block);
  auto ops = block.without_terminator();
  for (auto next = ops.begin(); next != ops.end();) {
    if (CompiledOps *compiled = findCompiledOps(&*next)) {
      if (failed(compiled->run(*this)))
        return failure();
      for (Operation *op : compiled->getOps())
        releaseValuesAfter(op);
      std::advance(next, compiled->getOps().size());
      continue;
    }
    Operation &op = *next++;
    FailureOr<RuntimeValues> results = evaluate(&op, read(op.getOperands()));
    if (failed(results) || failed(bind(&op, op.getResults(), *results)))
      return failure();
    releaseValuesAfter(&op);
  }
  return success();
}

FailureOr<RuntimeValues> Interpreter::run(Region &region,
                                          ArrayRef<RuntimeValue> arguments) {
  llvm::SaveAndRestore enter(depth, depth + 1);
  if (depth > kMaxDepth) {
    markUnsupported();
    return emitError(region.getLoc())
           << "calls and regions nest deeper than " << kMaxDepth;
  }
  // A level takes up to 20 KB of stack in a build that is not optimized.
  constexpr unsigned levelsPerStack = 100, stackBytes = 8 << 20;
  if (depth % levelsPerStack != 0)
    return runBlocks(region, arguments);
  FailureOr<RuntimeValues> results;
  llvm::runOnNewStack(stackBytes,
                      [&] { results = runBlocks(region, arguments); });
  return results;
}

FailureOr<RuntimeValues>
Interpreter::runBlocks(Region &region, ArrayRef<RuntimeValue> arguments) {
  Operation *parent = region.getParentOp();
  RuntimeValues values(arguments);
  for (Block *block = region.empty() ? nullptr : &region.front(); block;) {
    if (failed(bind(parent, block->getArguments(), values)))
      return failure();
    values.clear();
    if (failed(countStep(parent)) || failed(runBlock(*block)))
      return failure();
    if (!block->mightHaveTerminator())
      break;
    Operation *terminator = block->getTerminator();
    values = read(terminator->getOperands());
    Block *next = nullptr;
    if (terminator->getNumSuccessors() != 0) {
      // A branch decides by its scalar operands, as it would in a fold.
      SmallVector<Attribute> constants;
      for (auto [type, value] :
           llvm::zip_equal(terminator->getOperandTypes(), values))
        constants.push_back(
            type.isIntOrIndex() && value.getTensor()
                ? IntegerAttr::get(type, value.getTensor()->getInts().front())
                : nullptr);
      auto branch = dyn_cast<BranchOpInterface>(terminator);
      if (!branch || !(next = branch.getSuccessorForOperands(constants))) {
        markUnsupported();
        return emitError(terminator->getLoc())
               << "'" << terminator->getName() << "' op cannot be evaluated";
      }
      unsigned successor = llvm::find(terminator->getSuccessors(), next) -
                           terminator->successor_begin();
      values =
          read(branch.getSuccessorOperands(successor).getForwardedOperands());
    }
    releaseValuesAfter(terminator);
    block = next;
  }
  return values;
}
