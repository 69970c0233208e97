//===- BatchMatMulToEinsum.cpp - Batched products as tf.Einsum ------------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/interfaces/PdlPatterns.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/transforms/lowering/Passes.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"

namespace mlir::TF {
#define GEN_PASS_DEF_BATCHMATMULTOEINSUMPASS
#include "dialects/tf/transforms/lowering/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

static bool conjugates(Operation *product) {
  return isa<ComplexType>(getElementTypeOrSelf(product->getResult(0))) &&
         (getBoolAttr(product, "adj_x") || getBoolAttr(product, "adj_y"));
}

static std::string getEquation(Operation *product) {
  return std::string(getBoolAttr(product, "adj_x") ? "...km," : "...mk,") +
         (getBoolAttr(product, "adj_y") ? "...nk" : "...kn") + "->...mn";
}

#include "dialects/tf/transforms/lowering/BatchMatMulToEinsum.inc"

namespace {
struct BatchMatMulToEinsumPass
    : PatternPass<
          TF::impl::BatchMatMulToEinsumPassBase<BatchMatMulToEinsumPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addPdlPatterns<BatchMatMulToEinsum, BatchMatMulV2ToEinsum>(patterns);
  }
};
} // namespace
