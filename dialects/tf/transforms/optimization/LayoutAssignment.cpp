//===- LayoutAssignment.cpp - Chooses the data format of ops --------------===//

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/transforms/optimization/DataFormat.h"
#include "dialects/tf/transforms/optimization/Passes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::TF {
#define GEN_PASS_DEF_LAYOUTASSIGNMENTPASS
#include "dialects/tf/transforms/optimization/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

static bool hasGpu(ModuleOp module) {
  Attribute devices = module ? module->getAttr(kDevicesAttr) : nullptr;
  auto isGpu = [](StringAttr name) { return name.getValue().contains("GPU"); };
  if (auto named = dyn_cast_if_present<DictionaryAttr>(devices))
    return llvm::any_of(
        named, [&](NamedAttribute device) { return isGpu(device.getName()); });
  return devices && devices
                        .walk([&](StringAttr name) {
                          return isGpu(name) ? WalkResult::interrupt()
                                             : WalkResult::advance();
                        })
                        .wasInterrupted();
}

/// Gives `op` the other format, and transposes its images to match.
static void convertFormat(Operation *op, ArrayRef<OpOperand *> images) {
  OpBuilder builder(op);
  InferringBuilder emit(builder, op->getLoc());
  if (isa<Conv2DBackpropInputOp>(op)) {
    StringRef from = "NHWC", to = "NCHW";
    if (isChannelsFirst(op))
      std::swap(from, to);
    op->setOperand(
        0, emit.create<DataFormatVecPermuteOp>(op->getOperand(0), from, to));
  }
  Dims permutation = getFormatPermutation(op);
  Value constant = emit.i64s(permutation);
  for (OpOperand *image : images)
    image->set(emit.create<TransposeOp>(image->get(), constant));
  if (auto pool = dyn_cast<MaxPoolOp>(op))
    pool.setExplicitPaddingsAttr(pool.getExplicitPaddings());
  switchFormat(op);
  builder.setInsertionPointAfter(op);
  if (givesImage(op))
    transposeResult(builder, op->getResult(0), permutation,
                    emit.i64s(invertPermutationVector(permutation)));
}

namespace {
struct LayoutAssignmentPass
    : TF::impl::LayoutAssignmentPassBase<LayoutAssignmentPass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    if (llvm::is_contained<StringRef>({"", "NHWC", "NCHW"}, forceDataFormat))
      return success();
    return emitError(UnknownLoc::get(context))
           << "force-data-format must be NHWC or NCHW, not " << forceDataFormat;
  }

  void runOnOperation() override {
    if (forceDataFormat.empty() &&
        !hasGpu(getOperation()->getParentOfType<ModuleOp>()))
      return markAllAnalysesPreserved();
    getOperation().walk([&](Operation *op) {
      SmallVector<OpOperand *, 2> images = getImageOperands(op);
      if (images.empty())
        return;
      // Tensor cores work on f16, and on channels that lie side by side.
      bool wantsChannelsFirst =
          forceDataFormat.empty()
              ? !getElementTypeOrSelf(images.front()->get()).isF16()
              : forceDataFormat == "NCHW";
      if (wantsChannelsFirst != isChannelsFirst(op))
        convertFormat(op, images);
    });
  }
};

struct LayoutOptimizationOptions
    : PassPipelineOptions<LayoutOptimizationOptions> {
  Option<std::string> forceDataFormat{*this, "force-data-format",
                                      llvm::cl::desc("NHWC or NCHW")};
  Option<bool> skipFoldTransposeInOps{
      *this, "skip-fold-transpose-in-ops",
      llvm::cl::desc("Move transposes past elementwise ops only")};
};
} // namespace

void TF::registerLayoutOptimizationPipeline() {
  PassPipelineRegistration<LayoutOptimizationOptions>(
      "tf-layout-optimization",
      "Changes the data format of ops, and cancels the transposes between them",
      [](OpPassManager &manager, const LayoutOptimizationOptions &options) {
        OpPassManager &functions = manager.getOpAnchorName() == "func.func"
                                       ? manager
                                       : manager.nest<func::FuncOp>();
        functions.addPass(
            createLayoutAssignmentPass({options.forceDataFormat}));
        for (auto direction :
             {TransposeDirection::Begin, TransposeDirection::End})
          functions.addPass(createMoveTransposesPass(
              {direction, !options.skipFoldTransposeInOps}));
      });
}
