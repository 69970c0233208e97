//===- StripTfAttributes.cpp - Removes TensorFlow's attributes ------------===//

#include "dialects/tf/transforms/cleanup/Passes.h"

#include "dialects/tf/utils/Signatures.h"

namespace mlir::TF {
#define GEN_PASS_DEF_STRIPTFATTRIBUTESPASS
#include "dialects/tf/transforms/cleanup/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

static bool isTensorFlowDialect(StringRef name) {
  return name == "tf" || name.starts_with("tf_");
}

static bool isTensorFlowAttribute(NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (name.starts_with("tf.") || name.starts_with("tf_"))
    return true;
  auto stopAtTensorFlow = [](Attribute part) {
    return isTensorFlowDialect(part.getDialect().getNamespace())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return attribute.getValue().walk(stopAtTensorFlow).wasInterrupted();
}

namespace {
struct StripTfAttributesPass
    : TF::impl::StripTfAttributesPassBase<StripTfAttributesPass> {
  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      if (op->getName().getStringRef() ==
              "tf_saved_model.session_initializer" &&
          !op->getAttrOfType<ArrayAttr>("initializers").empty()) {
        op->emitOpError("needs the attributes of its functions; run "
                        "--tf-strip-saved-module-metadata first");
        signalPassFailure();
      }
      if (isa<SymbolOpInterface>(op) || isa<ModuleOp>(op))
        removeAttributes(op, isTensorFlowAttribute);
    });
  }
};
} // namespace
