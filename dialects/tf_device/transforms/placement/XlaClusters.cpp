//===- XlaClusters.cpp - Clusters of calls that XLA compiles --------------===//

#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf_device/transforms/placement/Clusters.h"
#include "dialects/tf_device/transforms/placement/Passes.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_CANONICALIZECOMPILEATTRIBUTESPASS
#define GEN_PASS_DEF_XLACLUSTERFORMATIONPASS
#define GEN_PASS_DEF_XLAINLINEDEVICEOPSPASS
#define GEN_PASS_DEF_XLAVALIDATEINPUTSPASS
#include "dialects/tf_device/transforms/placement/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

static bool isEntryFunction(func::FuncOp function) {
  return function->hasAttr(TF::kEntryFunctionAttr) ||
         function->hasAttr(tf_saved_model::kInitializerTypeAttr);
}

namespace {
struct CanonicalizeCompileAttributesPass
    : tf_device::impl::CanonicalizeCompileAttributesPassBase<
          CanonicalizeCompileAttributesPass> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    getOperation().walk(canonicalizeCompileAttributes);
  }
};

struct XlaClusterFormationPass
    : tf_device::impl::XlaClusterFormationPassBase<XlaClusterFormationPass> {
  using Base::Base;

  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    Builder builder(&getContext());
    SetVector<func::FuncOp> reached;
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (isEntryFunction(function))
        reached.insert(function);

    SmallVector<Operation *> compiled;
    for (size_t next = 0; next < reached.size(); ++next) {
      sluice::forEachSymbolUse(
          reached[next], [&](Operation *user, SymbolRefAttr name) {
            auto callee = symbols.lookup<func::FuncOp>(name.getRootReference());
            bool isCall =
                isa<TF::PartitionedCallOp, TF::StatefulPartitionedCallOp>(user);
            if (!callee || user->getParentOfType<ClusterOp>())
              return;
            if (isCall && user->hasAttr(kCompileDeviceTypeAttr))
              return compiled.push_back(user);
            // The runtime schedules such a call as a unit.
            if (isCall)
              callee->setAttr(TF::kNoinlineAttr, builder.getBoolAttr(true));
            reached.insert(callee);
          });
    }
    for (Operation *call : compiled) {
      Operation *cluster = gatherOps(call, /*device=*/nullptr);
      TF::copyDeviceAndUnderscoredAttributes(call, cluster);
      cluster->setAttr(
          kOutlinedNameAttr,
          call->getAttrOfType<SymbolRefAttr>("f").getRootReference());
      cluster->setAttr("allow_soft_placement", builder.getBoolAttr(true));
    }
  }
};

struct XlaInlineDeviceOpsPass
    : tf_device::impl::XlaInlineDeviceOpsPassBase<XlaInlineDeviceOpsPass> {
  using Base::Base;

  void runOnOperation() override {
    getOperation().walk([](ClusterOp cluster) { inlineBody(cluster); });
  }
};

struct XlaValidateInputsPass
    : tf_device::impl::XlaValidateInputsPassBase<XlaValidateInputsPass> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    SymbolTable symbols(getOperation());
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (!isEntryFunction(function))
        continue;
      if (function->hasAttr(kCompileDeviceTypeAttr)) {
        function.emitOpError("is an entry function, so only a call of it can "
                             "be marked for compilation");
        return signalPassFailure();
      }
      sluice::forEachSymbolUse(
          function, [&](Operation *user, SymbolRefAttr name) {
            auto callee = symbols.lookup<func::FuncOp>(name.getRootReference());
            if (!callee || !isEntryFunction(callee))
              return;
            function.emitOpError("calls another entry function")
                    .attachNote(user->getLoc())
                << "the call is here";
            signalPassFailure();
          });
    }
  }
};
} // namespace
