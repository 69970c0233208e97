//===- Outline.cpp - Moves regions of control flow into functions ---------===//

#include "dialects/tfl/ir/Builders.h"
#include "dialects/tfl/transforms/structure/Passes.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_WHILEOUTLINEPASS
#define GEN_PASS_DEF_IFOUTLINEPASS
#include "dialects/tfl/transforms/structure/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

/// Whether `region` only calls a function, with its arguments if it has any.
static bool isOutlined(Region &region) {
  if (region.empty() || !llvm::hasNItems(region.front(), 2))
    return false;
  auto call = dyn_cast<func::CallOp>(region.front().front());
  return call &&
         llvm::equal(call.getResults(), region.front().back().getOperands()) &&
         (region.getNumArguments() == 0 ||
          llvm::equal(call.getOperands(), region.getArguments()));
}

/// Moves the block of `region`, which uses nothing from outside, into a new
/// function, and leaves a call. That passes `operands`, or else the arguments
/// of a new block.
static void outline(Region &region, const Twine &name, SymbolTable &symbols,
                    std::optional<ValueRange> operands = std::nullopt) {
  Location loc = region.getLoc();
  Operation *yield = region.front().getTerminator();
  OpBuilder builder(yield);
  auto function =
      func::FuncOp::create(loc, name.str(),
                           builder.getFunctionType(region.getArgumentTypes(),
                                                   yield->getOperandTypes()));
  function.setPrivate();
  symbols.insert(function);
  func::ReturnOp::create(builder, yield->getLoc(), yield->getOperands());
  yield->erase();
  function.getBody().takeBody(region);

  Block *block = builder.createBlock(&region);
  if (!operands) {
    for (Type type : function.getArgumentTypes())
      block->addArgument(type, loc);
    operands = block->getArguments();
  }
  YieldOp::create(
      builder, loc,
      func::CallOp::create(builder, loc, function, *operands).getResults());
}

/// Makes `value`, which is from outside, a new argument of `region`.
static Value passAsArgument(Value value, Region &region) {
  Value argument = region.addArgument(value.getType(), value.getLoc());
  replaceAllUsesInRegionWith(value, argument, region);
  return argument;
}

static void outlineLoop(WhileOp op, StringRef name, SymbolTable &symbols) {
  if (isOutlined(op.getCond()) && isOutlined(op.getBody()))
    return;
  IRRewriter rewriter(op);
  SetVector<Value> captured;
  for (Region *region : op.getRegions()) {
    SetVector<Value> used;
    getUsedValuesDefinedAbove(*region, used);
    for (Value value : used) {
      rewriter.setInsertionPointToStart(&region->front());
      Operation *source = value.getDefiningOp();
      if (isConstantOp(source))
        replaceAllUsesInRegionWith(value, rewriter.clone(*source)->getResult(0),
                                   *region);
      else
        captured.insert(value);
    }
  }

  Operation *yield = op.getBody().front().getTerminator();
  SmallVector<Type> types(op.getResultTypes());
  for (Value value : captured) {
    passAsArgument(value, op.getCond());
    yield->insertOperands(yield->getNumOperands(),
                          passAsArgument(value, op.getBody()));
    op.getInputMutable().append(value);
    types.push_back(value.getType());
  }
  // The body's function must give what it takes.
  rewriter.setInsertionPoint(yield);
  for (auto [operand, type] :
       llvm::zip(yield->getOpOperands(), op.getBody().getArgumentTypes())) {
    Type actual = operand.get().getType();
    if (actual != type && isa<TensorType>(type) &&
        getElementTypeOrSelf(actual).isIntOrFloat())
      operand.set(CastOp::create(rewriter, op.getLoc(), type, operand.get()));
  }
  outline(op.getCond(), name + "_cond", symbols);
  outline(op.getBody(), name + "_body", symbols);

  rewriter.setInsertionPoint(op);
  auto wider = WhileOp::create(rewriter, op.getLoc(), types, op.getOperands(),
                               op->getAttrs());
  wider.getCond().takeBody(op.getCond());
  wider.getBody().takeBody(op.getBody());
  rewriter.replaceOp(op, wider.getResults().take_front(op.getNumResults()));
}

static void outlineBranches(IfOp op, StringRef name, SymbolTable &symbols) {
  Region &first = op.getThenRegion(), &second = op.getElseRegion();
  if (isOutlined(first) && isOutlined(second) &&
      llvm::equal(first.front().front().getOperands(),
                  second.front().front().getOperands()))
    return;
  OpBuilder builder(op);
  IfOp::ensureTerminator(second, builder, op.getLoc());
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  for (Value value : captured)
    for (Region *region : op.getRegions())
      passAsArgument(value, *region);
  outline(first, name + "_then", symbols, captured.getArrayRef());
  outline(second, name + "_else", symbols, captured.getArrayRef());
}

/// Visits inner ops first, and none twice.
template <typename OpTy>
static void outlineAll(ModuleOp module,
                       void (*outlineOp)(OpTy, StringRef, SymbolTable &)) {
  SmallVector<OpTy> ops;
  module.walk([&](OpTy op) { ops.push_back(op); });
  SymbolTableCollection tables;
  llvm::StringMap<unsigned> counts;
  for (OpTy op : ops) {
    auto named = dyn_cast<NameLoc>(op.getLoc());
    std::string name =
        named ? named.getName().str() : op.getOperationName().str();
    if (unsigned count = counts[name]++)
      name += std::to_string(count);
    outlineOp(op, name,
              tables.getSymbolTable(SymbolTable::getNearestSymbolTable(op)));
  }
}

namespace {
struct WhileOutlinePass : TFL::impl::WhileOutlinePassBase<WhileOutlinePass> {
  void runOnOperation() override { outlineAll(getOperation(), outlineLoop); }
};

struct IfOutlinePass : TFL::impl::IfOutlinePassBase<IfOutlinePass> {
  void runOnOperation() override {
    outlineAll(getOperation(), outlineBranches);
  }
};
} // namespace
