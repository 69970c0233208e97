//===- Symbols.cpp - Finding the uses of symbols quickly ------------------===//

#include "dialects/interfaces/Symbols.h"

#include "mlir/IR/SymbolTable.h"

using namespace mlir;

static void visitRefs(Attribute attribute,
                      function_ref<void(SymbolRefAttr)> visit) {
  if (auto reference = dyn_cast<SymbolRefAttr>(attribute))
    return visit(reference);
  attribute.walkImmediateSubElements(
      [&](Attribute element) { visitRefs(element, visit); }, [](Type) {});
}

void sluice::forEachSymbolRef(Operation *op,
                              function_ref<void(SymbolRefAttr)> visit) {
  if (op->getPropertiesStorageSize() != 0) {
    NamedAttrList inherent;
    op->getName().populateInherentAttrs(op, inherent);
    for (NamedAttribute named : inherent)
      visitRefs(named.getValue(), visit);
  }
  for (NamedAttribute named : op->getRawDictionaryAttrs())
    visitRefs(named.getValue(), visit);
}

void sluice::forEachSymbolUse(
    Operation *root, function_ref<void(Operation *, SymbolRefAttr)> visit) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == root)
      return WalkResult::advance();
    forEachSymbolRef(op, [&](SymbolRefAttr name) { visit(op, name); });
    return op->getNumRegions() != 0 && op->hasTrait<OpTrait::SymbolTable>()
               ? WalkResult::skip()
               : WalkResult::advance();
  });
}
