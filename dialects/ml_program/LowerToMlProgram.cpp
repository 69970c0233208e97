//===- LowerToMlProgram.cpp - Variables become globals --------------------===//

#include "dialects/ml_program/Passes.h"

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "dialects/tf_saved_model/transforms/VariableElimination.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

namespace mlir::tf_saved_model {
#define GEN_PASS_DEF_LOWERGLOBALSTOMLPROGRAMPASS
#define GEN_PASS_DEF_LOWERVARIABLEOPSTOMLPROGRAMPASS
#include "dialects/ml_program/Passes.h.inc"
} // namespace mlir::tf_saved_model

using namespace mlir;
using namespace mlir::tf_saved_model;

namespace {
/// Creates globals at the start of a module, and moves variables into them.
class GlobalBuilder {
public:
  explicit GlobalBuilder(ModuleOp module)
      : flow(module), eliminator(flow), symbols(module),
        insertionPoint(module.getBody()->begin()) {}

  /// Moves the variable `origin` into a global named after `name`. `value` may
  /// be null. The global is mutable if it has no value or is written.
  ml_program::GlobalOp lower(Operation *origin, const Twine &name, Type type,
                             Attribute value);

  HandleFlow flow;
  VariableEliminator eliminator;

private:
  SymbolTable symbols;
  Block::iterator insertionPoint;
};
} // namespace

ml_program::GlobalOp GlobalBuilder::lower(Operation *origin, const Twine &name,
                                          Type type, Attribute value) {
  if (isa<GlobalTensorOp>(origin))
    symbols.remove(origin);
  OpBuilder detached(origin->getContext());
  auto global = ml_program::GlobalOp::create(
      detached, origin->getLoc(), name.str(), type, /*is_mutable=*/!value,
      value, detached.getStringAttr("private"));
  auto symbol = SymbolRefAttr::get(symbols.insert(global, insertionPoint));
  eliminator.eliminate(
      origin, type,
      [&](OpBuilder &builder, Location loc) -> Value {
        return ml_program::GlobalLoadOp::create(builder, loc, type, symbol);
      },
      [&](OpBuilder &builder, Location loc, Value stored) {
        global.setIsMutable(true);
        ml_program::GlobalStoreOp::create(builder, loc, symbol, stored);
      });
  return global;
}

static LogicalResult reportUntraceable(Value handle) {
  Operation *definition = handle.getDefiningOp();
  if (!definition)
    definition = handle.getParentBlock()->getParentOp();
  return definition->emitError(
      "has a resource handle that cannot be traced to exactly one variable");
}

static LogicalResult lowerGlobalTensors(ModuleOp module) {
  GlobalBuilder globals(module);
  WalkResult traced = module.walk([&](Operation *op) -> WalkResult {
    if (isa<TF::ReadVariableOp, TF::AssignVariableOp>(op) &&
        !globals.flow.getOrigin(op->getOperand(0)))
      return reportUntraceable(op->getOperand(0));
    return success();
  });
  if (traced.wasInterrupted())
    return failure();

  for (auto tensor : module.getOps<GlobalTensorOp>()) {
    auto obstacle =
        globals.eliminator.findObstacle(tensor, /*allowWrites=*/true);
    if (obstacle.sharedHandle)
      return reportUntraceable(obstacle.sharedHandle);
    if (obstacle.user)
      return obstacle.user->emitOpError("has no ml_program form, and uses ")
             << tensor.getSymNameAttr();
    SmallVector<StringRef> names = getExportedNames(tensor);
    if (names.size() > 1)
      return tensor.emitOpError("has several exported names; a global has one");
    ml_program::GlobalOp global = globals.lower(
        tensor,
        names.empty() ? "global_ml_" + tensor.getSymName() : Twine(names[0]),
        tensor.getType(), tensor.getValueAttr());
    if (tensor.getIsMutable())
      global.setIsMutable(true);
  }
  globals.eliminator.finish();
  return success();
}

/// The type that the first handle of `origin` to know it gives the variable.
static TensorType getVariableType(const HandleFlow &flow, Operation *origin) {
  for (Value handle : flow.getRoots(origin))
    if (TensorType type = tf_type::getSingleSubtype(handle.getType()))
      return type;
  return nullptr;
}

static void lowerVariables(ModuleOp module) {
  GlobalBuilder globals(module);
  for (Operation *origin : globals.flow.getOrigins()) {
    if (globals.eliminator.findObstacle(origin, /*allowWrites=*/true))
      continue;
    if (auto tensor = dyn_cast<GlobalTensorOp>(origin)) {
      globals.lower(tensor, "vars." + tensor.getSymName(), tensor.getType(),
                    tensor.getValueAttr());
      continue;
    }
    auto handle = dyn_cast<TF::VarHandleOp>(origin);
    TensorType type = getVariableType(globals.flow, origin);
    if (!handle || !type)
      continue;
    Attribute zeros;
    if (type.hasStaticShape() && type.getElementType().isIntOrFloat())
      zeros = Builder(module).getZeroAttr(type);
    StringRef container = handle.getContainer();
    globals.lower(handle,
                  "vars." + container + (container.empty() ? "" : ".") +
                      handle.getSharedName(),
                  type, zeros);
  }
  globals.eliminator.finish();
}

namespace {
struct LowerGlobalsToMlProgramPass
    : tf_saved_model::impl::LowerGlobalsToMlProgramPassBase<
          LowerGlobalsToMlProgramPass> {
  void runOnOperation() override {
    if (hasSavedModelSemantics(getOperation()) &&
        failed(lowerGlobalTensors(getOperation())))
      signalPassFailure();
  }
};

struct LowerVariableOpsToMlProgramPass
    : tf_saved_model::impl::LowerVariableOpsToMlProgramPassBase<
          LowerVariableOpsToMlProgramPass> {
  void runOnOperation() override { lowerVariables(getOperation()); }
};
} // namespace
