//===- ReadonlyReferences.cpp - Reference variables become resources ------===//

#include "dialects/tf/transforms/resources/Passes.h"
namespace mlir::TF {
#define GEN_PASS_DEF_READONLYREFERENCESTORESOURCESPASS
#include "dialects/tf/transforms/resources/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

/// The name of `variable`, from the node that it or its readers are placed
/// with, or else its shared name.
static FailureOr<StringRef> findName(VariableV2Op variable) {
  auto classes = variable->getAttrOfType<ArrayAttr>("_class");
  if (!classes && !variable.getSharedName().empty())
    return variable.getSharedName();
  for (Operation *user : variable->getUsers())
    classes = classes ? classes : user->getAttrOfType<ArrayAttr>("_class");
  if (!classes)
    return variable.emitOpError(
        "has no name: it needs a 'shared_name' or a '_class'");
  SmallVector<StringRef> names;
  for (Attribute entry : classes)
    if (auto text = dyn_cast<StringAttr>(entry);
        text && text.getValue().starts_with("loc:@"))
      names.push_back(text.getValue().split('@').second);
  if (names.size() != 1)
    return variable.emitOpError(
               "needs exactly one \"loc:@NAME\" in '_class', which is ")
           << classes;
  return names.front();
}

static LogicalResult convertToResource(VariableV2Op variable) {
  for (Operation *user : variable->getUsers())
    if (!isa<IdentityOp>(user))
      return variable.emitOpError("is not only read: '")
             << user->getName() << "' uses it";
  if (!variable->use_empty()) {
    FailureOr<StringRef> name = findName(variable);
    if (failed(name))
      return failure();
    IRRewriter rewriter(variable);
    auto contents = cast<TensorType>(tf_type::dropRef(variable.getType()));
    auto type = RankedTensorType::get(
        {}, ResourceType::get(rewriter.getContext(), contents));
    auto handle = VarHandleOp::create(rewriter, variable.getLoc(), type,
                                      variable.getContainer(), *name);
    if (Attribute device = variable->getAttr(kDeviceAttr))
      handle->setAttr(kDeviceAttr, device);
    for (Operation *user : llvm::make_early_inc_range(variable->getUsers())) {
      rewriter.setInsertionPoint(user);
      rewriter.replaceOpWithNewOp<ReadVariableOp>(
          user, tf_type::dropRef(user->getResult(0).getType()), handle);
    }
  }
  variable.erase();
  return success();
}

namespace {
struct ReadonlyReferencesToResourcesPass
    : TF::impl::ReadonlyReferencesToResourcesPassBase<
          ReadonlyReferencesToResourcesPass> {
  using Base::Base;

  void runOnOperation() override {
    SmallVector<VariableV2Op> variables;
    getOperation().walk(
        [&](VariableV2Op variable) { variables.push_back(variable); });
    for (VariableV2Op variable : variables)
      if (failed(convertToResource(variable)))
        return signalPassFailure();
  }
};
} // namespace
