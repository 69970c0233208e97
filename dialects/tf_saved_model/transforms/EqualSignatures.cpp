//===- EqualSignatures.cpp - Transforms equal signatures once -------------===//

#include "dialects/interfaces/Symbols.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "dialects/tf_saved_model/transforms/Passes.h"

namespace mlir::tf_saved_model {
#define GEN_PASS_DEF_MERGESIGNATURESPASS
#define GEN_PASS_DEF_SPLITSIGNATURESPASS
#include "dialects/tf_saved_model/transforms/Passes.h.inc"
} // namespace mlir::tf_saved_model

using namespace mlir;
using namespace mlir::tf_saved_model;

/// The attributes that name a signature, and say nothing of what it computes.
constexpr StringLiteral kNamingAttrs[] = {"sym_name", kExportedNamesAttr,
                                          TF::kEntryFunctionAttr};

static DictionaryAttr getNames(func::FuncOp function) {
  NamedAttrList names;
  for (StringRef name : kNamingAttrs)
    if (Attribute value = function->getAttr(name))
      names.set(name, value);
  return names.getDictionary(function.getContext());
}

static DictionaryAttr getAllButNames(func::FuncOp function) {
  NamedAttrList attributes(function->getAttrs());
  for (StringRef name : kNamingAttrs)
    attributes.erase(name);
  return attributes.getDictionary(function.getContext());
}

static size_t hashBody(func::FuncOp function) {
  llvm::hash_code hash(0);
  function.getBody().walk([&](Operation *op) {
    hash =
        llvm::hash_combine(hash, OperationEquivalence::computeHash(
                                     op, OperationEquivalence::ignoreHashValue,
                                     OperationEquivalence::ignoreHashValue,
                                     OperationEquivalence::IgnoreLocations));
  });
  return hash;
}

/// The exported functions that only the model's users call.
static SmallVector<func::FuncOp> getMergeableFunctions(ModuleOp module) {
  SmallVector<func::FuncOp> functions;
  for (auto function : module.getOps<func::FuncOp>())
    if (isExported(function) && !function->hasAttr(kMergedAttr))
      functions.push_back(function);
  if (functions.size() < 2)
    return {};
  DenseSet<StringAttr> used;
  sluice::forEachSymbolUse(module, [&](Operation *, SymbolRefAttr name) {
    used.insert(name.getRootReference());
  });
  llvm::erase_if(functions, [&](func::FuncOp function) {
    return used.contains(function.getSymNameAttr());
  });
  return functions;
}

/// Makes the first of `twins` stand for all of them.
static void merge(ArrayRef<func::FuncOp> twins) {
  SmallVector<Attribute> records;
  SmallVector<StringRef> exportedNames;
  for (func::FuncOp twin : twins) {
    records.push_back(getNames(twin));
    llvm::append_range(exportedNames, getExportedNames(twin));
  }
  Builder builder(twins.front());
  twins.front()->setAttr(kMergedAttr, builder.getArrayAttr(records));
  twins.front()->setAttr(kExportedNamesAttr,
                         builder.getStrArrayAttr(exportedNames));
  for (func::FuncOp twin : twins.drop_front())
    twin.erase();
}

static void split(func::FuncOp merged, ArrayAttr records,
                  SymbolTable &symbols) {
  Block::iterator place = std::next(merged->getIterator());
  symbols.remove(merged);
  merged->remove();
  for (auto [index, names] :
       llvm::enumerate(records.getAsRange<DictionaryAttr>())) {
    func::FuncOp twin = index + 1 < records.size() ? merged.clone() : merged;
    for (StringRef name : kNamingAttrs) {
      if (Attribute value = names.get(name))
        twin->setAttr(name, value);
      else
        twin->removeAttr(name);
    }
    symbols.insert(twin, place);
  }
}

namespace {
struct MergeSignaturesPass
    : tf_saved_model::impl::MergeSignaturesPassBase<MergeSignaturesPass> {
  void runOnOperation() override {
    llvm::MapVector<std::pair<Attribute, size_t>, SmallVector<func::FuncOp, 2>>
        groups;
    for (func::FuncOp function : getMergeableFunctions(getOperation())) {
      auto &twins = groups[{getAllButNames(function), hashBody(function)}];
      if (twins.empty() || OperationEquivalence::isRegionEquivalentTo(
                               &twins.front().getBody(), &function.getBody(),
                               OperationEquivalence::IgnoreLocations))
        twins.push_back(function);
    }
    for (ArrayRef<func::FuncOp> twins : llvm::make_second_range(groups))
      if (twins.size() > 1)
        merge(twins);
  }
};

struct SplitSignaturesPass
    : tf_saved_model::impl::SplitSignaturesPassBase<SplitSignaturesPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (auto function : llvm::to_vector(getOperation().getOps<func::FuncOp>()))
      if (Attribute records = function->removeAttr(kMergedAttr))
        split(function, cast<ArrayAttr>(records), symbols);
  }
};
} // namespace
