//===- Target.cpp - The CPU, the GPU and NNAPI ----------------------------===//

#include "dialects/tfl/targets/Target.h"

#include "dialects/interfaces/Patterns.h"
#include "dialects/tfl/ir/Builders.h"
#include "dialects/tfl/transforms/structure/Passes.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

StringRef TFL::getInferenceType(Operation *op) {
  bool hasFloats = false, hasSigned = false, hasUnsigned = false;
  for (Value operand : op->getOperands()) {
    hasFloats |= isFloat(operand);
    if (auto type =
            dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(operand));
        type && type.getStorageTypeIntegralWidth() < 32)
      (type.isSigned() ? hasSigned : hasUnsigned) = true;
  }
  if (!hasSigned && !hasUnsigned)
    return kFloat;
  if (hasFloats)
    return "HYBRID";
  return hasSigned ? "QUANTIZED_INT8" : "QUANTIZED_UINT8";
}

bool TFL::needsTarget(Operation *op) {
  return isa_and_nonnull<TFLDialect>(op->getDialect()) && !isConstantOp(op) &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

void TFL::setTarget(Operation *op, StringRef device, StringRef inferenceType) {
  op->setAttr(kDeviceAttr, StringAttr::get(op->getContext(), device));
  op->setAttr(kInferenceTypeAttr,
              StringAttr::get(op->getContext(), inferenceType));
}

StringRef TFL::getAnnotation(Operation *op, StringRef name) {
  auto attribute = op->getAttrOfType<StringAttr>(name);
  return attribute ? attribute.getValue() : "";
}

LogicalResult Target::rewrite(Operation *root) const {
  RewritePatternSet patterns(root->getContext());
  populateRewrites(patterns);
  // Folding would merge the reshapes that the rewrites need.
  return applyPatterns(root, std::move(patterns),
                       getDefaultRewriteConfig().enableFolding(false));
}

/// The cost of `op` where an operation and a copied element cost so much.
static double estimateCost(Operation *op, double perOperation, double perCopy) {
  constexpr double unknownCost = 10000;
  if (std::optional<int64_t> count = getArithmeticCount(op);
      count && *count >= 0 && !op->hasTrait<SameScales>())
    return perOperation * *count;
  double elements = 0;
  for (Value operand : op->getOperands()) {
    if (!Shape::of(operand).isStatic())
      return unknownCost;
    elements += Shape::of(operand).getNumElements();
  }
  return elements * (op->hasTrait<SameScales>() ? perCopy : perOperation);
}

namespace {
struct Cpu : Target {
  bool supports(Operation *) const override { return true; }

  double getCost(Operation *op) const override {
    double factor = getInferenceType(op).starts_with("QUANTIZED") ? 0.3 : 1;
    return estimateCost(op, /*perOperation=*/factor, /*perCopy=*/factor / 2);
  }
};

struct Gpu : Target {
  bool supports(Operation *op) const override {
    if (isa<QuantizeOp, DequantizeOp>(op))
      return true;
    return getInferenceType(op) == kFloat && op->getNumResults() &&
           isFloat(op->getResult(0)) &&
           isa<AbsOp, AddOp, AveragePool2DOp, ConcatenationOp, Conv2DOp, CosOp,
               DepthwiseConv2DOp, DivOp, ExpOp, FullyConnectedOp, HardSwishOp,
               LogOp, LogisticOp, MaxPool2DOp, MaximumOp, MeanOp, MinimumOp,
               MirrorPadOp, MulOp, PReluOp, PadOp, PowOp, Relu6Op, ReluOp,
               ReshapeOp, ResizeBilinearOp, ResizeNearestNeighborOp, RsqrtOp,
               SinOp, SliceOp, SoftmaxOp, SpaceToDepthOp, SqrtOp, SquareOp,
               SquaredDifferenceOp, StridedSliceOp, SubOp, TanhOp,
               TransposeConvOp, TransposeOp>(op);
  }

  double getCost(Operation *op) const override {
    return estimateCost(op, /*perOperation=*/0.2, /*perCopy=*/0.2);
  }

  void populateRewrites(RewritePatternSet &patterns) const override {
    populateGpuRewrites(patterns);
  }
};

struct Nnapi : Target {
  bool supports(Operation *op) const override {
    return isa<AddOp, AveragePool2DOp, ConcatenationOp, Conv2DOp,
               DepthwiseConv2DOp, DequantizeOp, FullyConnectedOp,
               L2NormalizationOp, LogisticOp, MaxPool2DOp, MulOp, PadOp,
               QuantizeOp, Relu6Op, ReluOp, ReshapeOp, ResizeBilinearOp,
               SliceOp, SoftmaxOp, StridedSliceOp, SubOp, TanhOp,
               TransposeConvOp, TransposeOp>(op) &&
           getInferenceType(op) != "HYBRID";
  }

  double getCost(Operation *op) const override {
    double factor = getInferenceType(op) == kFloat ? 0.5 : 0.1;
    return estimateCost(op, /*perOperation=*/factor, /*perCopy=*/factor);
  }

  void populateRewrites(RewritePatternSet &patterns) const override {
    populateNnapiRewrites(patterns);
  }
};
} // namespace

std::map<std::string, std::unique_ptr<Target>, std::less<>> &TFL::getTargets() {
  static auto targets = [] {
    std::map<std::string, std::unique_ptr<Target>, std::less<>> all;
    all.emplace(kCpu, std::make_unique<Cpu>());
    all.emplace("GPU", std::make_unique<Gpu>());
    all.emplace("NNAPI", std::make_unique<Nnapi>());
    return all;
  }();
  return targets;
}

const Target *TFL::findTarget(StringRef name, Location loc) {
  if (auto found = getTargets().find(name); found != getTargets().end())
    return found->second.get();
  emitError(loc) << "there is no target '" << name << "'; there are "
                 << llvm::join(llvm::make_first_range(getTargets()), ", ");
  return nullptr;
}
