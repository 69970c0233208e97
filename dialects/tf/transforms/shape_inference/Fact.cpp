//===- Fact.cpp - What is known of one value ------------------------------===//

#include "dialects/tf/transforms/shape_inference/Fact.h"

#include "dialects/tf/ir/TFTypes.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

bool TF::isSmall(Type type) {
  int64_t count = Shape::of(type).getNumElements();
  return isKnown(count) && count <= kMaxTrackedElements;
}

static bool areIdentical(const Tensor &a, const Tensor &b) {
  return a.getDType() == b.getDType() && a.getDims() == b.getDims() &&
         StringRef(a.getBytes(), a.getNumBytes()) ==
             StringRef(b.getBytes(), b.getNumBytes());
}

bool Fact::join(const Fact &other) {
  bool changed = false;
  Type common = tf_type::getCommonSupertype(type, other.type);
  if (!common)
    common = tf_type::getCommonSupertype(tf_type::dropRef(type),
                                         tf_type::dropRef(other.type));
  if (common)
    changed = std::exchange(type, common) != common;
  if (constant &&
      !(other.constant && areIdentical(*constant, *other.constant))) {
    constant.reset();
    changed = true;
  }
  PartialInts shared = PartialInts::unknown();
  if (ints.hasSize() && ints.size() == other.ints.size())
    shared = joinShapes(ints.getValues(), other.ints.getValues()).getDims();
  return std::exchange(ints, shared) != shared || changed;
}

bool TF::joinAll(Facts &facts, ArrayRef<Fact> others) {
  bool changed = false;
  for (auto [fact, other] : llvm::zip(facts, others))
    changed |= fact.join(other);
  return changed;
}
