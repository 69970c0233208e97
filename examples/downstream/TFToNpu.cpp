//===- TFToNpu.cpp - Moves what it can to the accelerator -----------------===//

#include "Npu.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/interfaces/PdlPatterns.h"
#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace {
#include "FuseAddRelu.inc"
#include "FuseSwish.inc"

struct TFToNpuPass
    : sluice::PatternPass<PassWrapper<TFToNpuPass, OperationPass<>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TFToNpuPass)

  StringRef getArgument() const override { return "tf-to-npu"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<npu::NpuDialect, pdl::PDLDialect,
                    pdl_interp::PDLInterpDialect>();
  }

  void populatePatterns(RewritePatternSet &patterns) override {
    populateWithGenerated(patterns);
    sluice::addPdlPatterns<FuseSwish>(patterns);
  }
};
} // namespace

void npu::registerTFToNpuPass() { PassRegistration<TFToNpuPass>(); }
