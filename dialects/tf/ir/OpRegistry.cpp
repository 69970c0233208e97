//===- OpRegistry.cpp - The signatures of TensorFlow's ops ----------------===//

#include "dialects/tf/ir/OpRegistry.h"

using namespace mlir;
using namespace mlir::TF;
using enum tf_type::DataType;

namespace {
#include "dialects/tf/ir/generated/OpRegistry.inc"
} // namespace

const AttrSignature *OpSignature::lookupAttr(StringRef attrName) const {
  const auto *found = llvm::find_if(
      attrs, [&](const AttrSignature &attr) { return attr.name == attrName; });
  return found == attrs.end() ? nullptr : found;
}

bool OpSignature::mayHaveSideEffects() const {
  auto isMutable = [](const ArgSignature &arg) {
    return arg.isRef || arg.type == Resource;
  };
  auto isFunction = [](const AttrSignature &attr) {
    return attr.kind == AttrKind::Func;
  };
  return isStateful || llvm::any_of(inputs, isMutable) ||
         llvm::any_of(attrs, isFunction);
}

ArrayRef<OpSignature> TF::getOpRegistry() { return registry; }

const OpSignature *TF::lookupInOpRegistry(StringRef name) {
  const auto *found = llvm::partition_point(
      registry, [&](const OpSignature &op) { return op.name < name; });
  return found != std::end(registry) && found->name == name ? found : nullptr;
}
