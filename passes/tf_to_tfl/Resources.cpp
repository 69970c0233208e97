//===- Resources.cpp - Converts variables and hash tables -----------------===//

#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_ANALYZEVARIABLESPASS
#define GEN_PASS_DEF_LEGALIZEVARIABLESPASS
#define GEN_PASS_DEF_LEGALIZEHASHTABLESPASS
#define GEN_PASS_DEF_LOWERGLOBALTENSORSPASS
#define GEN_PASS_DEF_INSERTCALLONCEPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;
namespace saved_model = tf_saved_model;

static constexpr StringLiteral kLegalizeVariablesAttr =
    "tfl._legalize_tfl_variables";

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

/// Whether `op` leaves a resource that it takes usable by the tfl ops.
static bool isHarmlessUser(Operation *op) {
  return !TF::isTFOp(op) || op->getNumRegions() != 0 ||
         op->hasTrait<OpTrait::IsTerminator>() ||
         isa<TF::ReadVariableOp, TF::AssignVariableOp, TF::IdentityOp,
             TF::CastOp, TF::IfOp, TF::WhileOp, TF::LookupTableFindV2Op,
             TF::LookupTableImportV2Op, TF::LookupTableSizeV2Op>(op);
}

static bool canStore(Type type) {
  return classifyElements(type) & ReadVariableOp::getSpec().resultTypes.front();
}

static Replacement convertHandle(TF::VarHandleOp op, Emitter &emit) {
  if (!llvm::all_of(tf_type::getSubtypes(op.getType()), canStore))
    return "no kernel stores these elements";
  return VarHandleOp::create(emit.builder, emit.loc, op.getType(),
                             op.getContainer(), op.getSharedName())
      .getOperation();
}

static Replacement convertAccess(Operation *op, Emitter &emit) {
  bool isRead = isa<TF::ReadVariableOp>(op);
  if (!canStore((isRead ? op->getResult(0) : op->getOperand(1)).getType()))
    return "no kernel stores these elements";
  return emit.create(isRead ? ReadVariableOp::getOperationName()
                            : AssignVariableOp::getOperationName(),
                     op->getResultTypes(), op->getOperands());
}

//===----------------------------------------------------------------------===//
// Hash tables
//===----------------------------------------------------------------------===//

/// The tfl op for `op`, which uses a table; empty if there is none.
static StringRef getTableCounterpart(Operation *op) {
  if (isa<TF::LookupTableFindV2Op>(op))
    return HashtableFindOp::getOperationName();
  if (isa<TF::LookupTableImportV2Op, TF::InitializeTableV2Op>(op))
    return HashtableImportOp::getOperationName();
  return isa<TF::LookupTableSizeV2Op>(op) ? HashtableSizeOp::getOperationName()
                                          : StringRef();
}

static bool canLegalizeTable(TF::HashTableV2Op op) {
  return (classifyElements(op.getKeyDtype()) |
          classifyElements(op.getValueDtype())) ==
             (type_sets::String | type_sets::I64) &&
         llvm::none_of(op->getUsers(), [](Operation *user) {
           return getTableCounterpart(user).empty();
         });
}

static void legalizeTables(ArrayRef<TF::HashTableV2Op> tables) {
  DenseMap<int64_t, StringRef> namesById;
  for (TF::HashTableV2Op op : tables) {
    // Tables of one name are one table; each without a name is its own.
    StringRef name = op.getSharedName();
    uint32_t id = llvm::hash_value(name);
    while (!namesById.try_emplace(id, name).second &&
           (name.empty() || namesById[id] != name))
      ++id;
    IRRewriter rewriter(op);
    Value table = HashtableOp::create(
        rewriter, op.getLoc(),
        Shape{1}.toType(rewriter.getType<tf_type::ResourceType>()), id,
        op.getKeyDtype(), op.getValueDtype());
    rewriter.replaceOp(op, table);
    for (Operation *user : llvm::to_vector(table.getUsers())) {
      rewriter.setInsertionPoint(user);
      rewriter.replaceOp(user, Emitter(rewriter, user->getLoc())
                                   .create(getTableCounterpart(user),
                                           user->getResultTypes(),
                                           user->getOperands()));
    }
  }
}

//===----------------------------------------------------------------------===//
// Initialization
//===----------------------------------------------------------------------===//

static Value createHandle(OpBuilder &builder,
                          saved_model::GlobalTensorOp global) {
  return TF::VarHandleOp::create(builder, global.getLoc(),
                                 saved_model::getBoundInputType(global), "",
                                 global.getSymName());
}

/// Adds an empty function that runs before all other initializers.
static func::FuncOp addInitializer(ModuleOp module, SymbolTable &symbols) {
  OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
  auto function = func::FuncOp::create(module.getLoc(), "initialize_variables",
                                       builder.getFunctionType({}, {}));
  symbols.insert(function);
  function->setAttr(saved_model::kExportedNamesAttr,
                    builder.getStrArrayAttr(function.getName()));
  SmallVector<Attribute> initializers{SymbolRefAttr::get(function)};
  if (saved_model::SessionInitializerOp old =
          saved_model::getSessionInitializer(module)) {
    llvm::append_range(initializers, old.getInitializers());
    old.erase();
  }
  saved_model::SessionInitializerOp::create(builder, module.getLoc(),
                                            builder.getArrayAttr(initializers));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  func::ReturnOp::create(builder, module.getLoc());
  return function;
}

static LogicalResult lowerGlobalTensors(ModuleOp module) {
  SymbolTable symbols(module);
  SetVector<saved_model::GlobalTensorOp> used;
  for (auto function : module.getOps<func::FuncOp>()) {
    BitVector bound(function.getNumArguments());
    for (BlockArgument argument : function.getArguments()) {
      auto global =
          saved_model::lookupBoundInputOfType<saved_model::GlobalTensorOp>(
              function, argument.getArgNumber(), symbols);
      if (!global)
        continue;
      bound.set(argument.getArgNumber());
      if (argument.use_empty())
        continue;
      used.insert(global);
      OpBuilder builder(function.getBody());
      argument.replaceAllUsesWith(createHandle(builder, global));
    }
    if (bound.any() && failed(function.eraseArguments(bound)))
      return failure();
  }
  if (!used.empty()) {
    OpBuilder builder(addInitializer(module, symbols).getBody());
    for (saved_model::GlobalTensorOp global : used) {
      if (!global.getValue())
        return global.emitOpError("has no initial value");
      Value handle = createHandle(builder, global);
      TF::AssignVariableOp::create(
          builder, global.getLoc(), handle,
          TF::ConstOp::create(builder, global.getLoc(), *global.getValue()));
    }
  }
  for (auto global :
       llvm::make_early_inc_range(module.getOps<saved_model::GlobalTensorOp>()))
    global.erase();
  return success();
}

namespace {
struct AnalyzeVariablesPass
    : TFL::impl::AnalyzeVariablesPassBase<AnalyzeVariablesPass> {
  void runOnOperation() override {
    // A dataset keeps the resources that it captures to itself.
    WalkResult verdict = getOperation().walk([](Operation *op) {
      return isHarmlessUser(op) || isa<TF::ReduceDatasetOp>(op) ||
                     llvm::none_of(op->getOperandTypes(), tf_type::isResource)
                 ? WalkResult::advance()
                 : WalkResult::interrupt();
    });
    getOperation()->setAttr(
        kLegalizeVariablesAttr,
        BoolAttr::get(&getContext(), !verdict.wasInterrupted()));
  }
};

struct LegalizeVariablesPass
    : sluice::PatternPass<
          TFL::impl::LegalizeVariablesPassBase<LegalizeVariablesPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addRewrite(patterns, "LegalizeVarHandle", convertHandle);
    addRewrite<TF::ReadVariableOp, TF::AssignVariableOp>(
        patterns, "LegalizeVariableAccess", convertAccess);
  }

  void runOnOperation() override {
    auto advice =
        getOperation()->getAttrOfType<BoolAttr>(kLegalizeVariablesAttr);
    if (!advice || advice.getValue())
      PatternPass::runOnOperation();
  }
};

struct LegalizeHashTablesPass
    : TFL::impl::LegalizeHashTablesPassBase<LegalizeHashTablesPass> {
  void runOnOperation() override {
    SmallVector<TF::HashTableV2Op> tables;
    getOperation().walk([&](TF::HashTableV2Op op) { tables.push_back(op); });
    if (llvm::all_of(tables, canLegalizeTable))
      legalizeTables(tables);
  }
};

struct LowerGlobalTensorsPass
    : TFL::impl::LowerGlobalTensorsPassBase<LowerGlobalTensorsPass> {
  void runOnOperation() override {
    if (failed(lowerGlobalTensors(getOperation())))
      signalPassFailure();
  }
};

struct InsertCallOncePass
    : TFL::impl::InsertCallOncePassBase<InsertCallOncePass> {
  void runOnOperation() override {
    SmallVector<func::FuncOp> initializers =
        saved_model::getInitializerFunctions(getOperation());
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (!saved_model::isExported(function) || function.isExternal() ||
          llvm::is_contained(initializers, function))
        continue;
      OpBuilder builder(function.getBody());
      for (func::FuncOp initializer : initializers)
        if (!initializer.isExternal() &&
            !initializer.front().without_terminator().empty())
          CallOnceOp::create(builder, initializer.getLoc(),
                             initializer.getName());
    }
  }
};
} // namespace
