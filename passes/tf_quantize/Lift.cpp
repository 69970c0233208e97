//===- Lift.cpp - Moves products into functions of their own --------------===//

#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "passes/tf_quantize/Passes.h"
#include "passes/tf_quantize/Products.h"

namespace mlir::TF {
#define GEN_PASS_DEF_LIFTQUANTIZABLESPOTSPASS
#include "passes/tf_quantize/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;
using func::FuncOp;

namespace {
/// A product and the ops that follow it, each on the result of the one before.
struct Spot {
  SmallVector<Operation *, 4> ops;
  /// The factors, then the bias and the shape, if there are any.
  SmallVector<OpOperand *, 4> inputs;
  std::string name;
};
} // namespace

/// The sole user of `op`, if it is an OpTy with `op` as its first operand.
template <typename OpTy>
static OpTy getNext(Operation *op) {
  auto next = dyn_cast_or_null<OpTy>(getSoleUser(op));
  return next && next->getOperand(0) == op->getResult(0) ? next : nullptr;
}

static Spot findSpot(Operation *product, StringRef kind) {
  Spot spot{{product}, {&product->getOpOperand(0), &product->getOpOperand(1)}};
  SmallVector<StringRef> parts;
  auto add = [&](Operation *op, StringRef part) {
    spot.ops.push_back(op);
    parts.push_back(part);
  };
  ReshapeOp reshape =
      isa<MatMulOp>(product) ? getNext<ReshapeOp>(product) : nullptr;
  if (auto bias = getNext<BiasAddOp>(reshape ? reshape : product);
      bias && !isChannelsFirst(bias)) {
    spot.inputs.push_back(&bias.getBiasMutable());
    if (reshape) {
      spot.inputs.push_back(&reshape.getShapeMutable());
      add(reshape, "reshape");
    }
    add(bias, "bias");
  }
  if (auto relu = getNext<ReluOp>(spot.ops.back()))
    add(relu, "relu");
  else if (auto relu6 = getNext<Relu6Op>(spot.ops.back()))
    add(relu6, "relu6");
  spot.name = ("composite_" + kind + (parts.empty() ? "" : "_with_") +
               llvm::join(parts, "_and_") + "_fn")
                  .str();
  return spot;
}

/// Replaces `spot` by a call of the function that this returns.
static FuncOp lift(const Spot &spot, StringRef name) {
  Operation *last = spot.ops.back();
  OpBuilder builder(last);
  Location loc = builder.getFusedLoc(llvm::map_to_vector(
      spot.ops, [](Operation *op) { return op->getLoc(); }));
  auto arguments = llvm::map_to_vector(
      spot.inputs, [](OpOperand *input) { return input->get(); });
  auto function = FuncOp::create(
      loc, name,
      builder.getFunctionType(ValueRange(arguments), last->getResultTypes()));
  function.setPrivate();
  function->setAttr(kCompositeAttr, builder.getUnitAttr());
  Operation *call = createPartitionedCall(builder, loc, last->getResultTypes(),
                                          FlatSymbolRefAttr::get(function),
                                          arguments, /*isStateless=*/true);
  call->setAttr(kQuantTraitAttr, builder.getStringAttr(kFullyQuantizable));
  last->replaceAllUsesWith(call);

  Block *body = function.addEntryBlock();
  for (auto [input, argument] : llvm::zip(spot.inputs, body->getArguments()))
    input->set(argument);
  for (Operation *op : spot.ops)
    op->moveBefore(body, body->end());
  builder.setInsertionPointToEnd(body);
  func::ReturnOp::create(builder, loc, last->getResults());
  return function;
}

namespace {
struct LiftQuantizableSpotsPass
    : TF::impl::LiftQuantizableSpotsPassBase<LiftQuantizableSpotsPass> {
  void runOnOperation() override;
};
} // namespace

void LiftQuantizableSpotsPass::runOnOperation() {
  // The numbers in the names do not depend on the order of the functions.
  auto callers = llvm::to_vector(getOperation().getOps<FuncOp>());
  llvm::sort(callers, [](FuncOp lhs, FuncOp rhs) {
    return lhs.getName() < rhs.getName();
  });
  SymbolTable symbols(getOperation());
  llvm::StringMap<unsigned> counts;
  for (FuncOp caller : callers) {
    SmallVector<Operation *> products;
    caller.walk([&](Operation *op) {
      if (getProductKind(op) && !op->hasAttr(kAttributeMapAttr))
        products.push_back(op);
    });
    for (Operation *product : llvm::reverse(products)) {
      ProductKind kind = *getProductKind(product);
      product->setAttr(kAttributeMapAttr,
                       StringAttr::get(&getContext(), kind.attributeMap));
      Spot spot = findSpot(product, kind.name);
      std::string name;
      do
        name = spot.name + "_" + std::to_string(++counts[spot.name]);
      while (symbols.lookup(name));
      symbols.insert(lift(spot, name), std::next(caller->getIterator()));
    }
  }
}
