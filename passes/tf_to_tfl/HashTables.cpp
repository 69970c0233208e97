//===- HashTables.cpp - Converts hash tables ------------------------------===//

#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LEGALIZEHASHTABLESPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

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

namespace {
struct LegalizeHashTablesPass
    : TFL::impl::LegalizeHashTablesPassBase<LegalizeHashTablesPass> {
  void runOnOperation() override {
    SmallVector<TF::HashTableV2Op> tables;
    getOperation().walk([&](TF::HashTableV2Op op) { tables.push_back(op); });
    if (llvm::all_of(tables, canLegalizeTable))
      legalizeTables(tables);
  }
};
} // namespace
