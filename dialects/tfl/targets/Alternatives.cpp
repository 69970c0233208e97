//===- Alternatives.cpp - Versions of subgraphs for other targets ---------===//

#include "dialects/tfl/ir/Quantized.h"
#include "dialects/tfl/targets/Passes.h"
#include "dialects/tfl/targets/Target.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_ALTERNATIVESUBGRAPHSPASS
#include "dialects/tfl/targets/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;
using func::FuncOp;

static Type getFloatType(Value value) {
  return Shape::of(value).toType(Float32Type::get(value.getContext()));
}

/// The value of the bias `constant`, for which there is no dequantizing kernel.
static ElementsAttr dequantizeBias(QConstOp constant) {
  std::optional<Tensor> stored = getStoredValues(constant);
  if (!stored || stored->getDType() != sluice::DType::I32)
    return nullptr;
  FailureOr<Tensor> real =
      dequantize(std::nullopt, *stored, constant.getType());
  return failed(real) ? nullptr
                      : sluice::getAttribute(*real, constant.getContext());
}

/// Makes `function` compute in floats between its quantized ports.
static void computeInFloats(FuncOp function) {
  DenseMap<Value, Type> originalTypes;
  for (Operation &op : llvm::make_early_inc_range(function.front())) {
    OpBuilder builder(&op);
    for (OpOperand &use : op.getOpOperands()) {
      Value value = use.get();
      auto constant = value.getDefiningOp<QConstOp>();
      if (!needsTarget(&op)) {
        if (auto type =
                dyn_cast_or_null<TensorType>(originalTypes.lookup(value)))
          use.set(QuantizeOp::create(builder, op.getLoc(), type, value, type));
      } else if (ElementsAttr bias =
                     constant ? dequantizeBias(constant) : nullptr) {
        use.set(ConstOp::create(builder, op.getLoc(), bias));
      } else if (isQuantized(value)) {
        use.set(DequantizeOp::create(builder, op.getLoc(), getFloatType(value),
                                     value));
      }
    }
    for (Value result : op.getResults()) {
      if (needsTarget(&op) && isQuantized(result)) {
        originalTypes[result] = result.getType();
        result.setType(getFloatType(result));
      }
    }
  }
}

/// A copy of `original` for `target`; null if that cannot run it.
static OwningOpRef<FuncOp> createVersion(FuncOp original, StringRef device,
                                         StringRef type, const Target &target) {
  OwningOpRef<FuncOp> version = original.clone();
  if (type != getAnnotation(original, kInferenceTypeAttr)) {
    if (llvm::any_of(version->front(), [](Operation &op) {
          return op.getNumRegions() || isa<QuantizeOp, DequantizeOp>(op) ||
                 !isMemoryEffectFree(&op);
        }))
      return nullptr;
    computeInFloats(*version);
  }
  if (failed(target.rewrite(*version)))
    return nullptr;
  for (Operation &op : version->front()) {
    if (!needsTarget(&op))
      continue;
    if (!target.supports(&op))
      return nullptr;
    setTarget(&op, device, type);
  }
  setTarget(*version, device, type);
  version->setName(
      (getAnnotation(original, kInterfaceAttr) + "_" + device + "_" + type)
          .str());
  version->setPrivate();
  return version;
}

namespace {
struct AlternativeSubgraphsPass
    : TFL::impl::AlternativeSubgraphsPassBase<AlternativeSubgraphsPass> {
  using Base::Base;

  void runOnOperation() override {
    SetVector<StringRef> names(devices.begin(), devices.end());
    names.insert(kCpu);
    SymbolTable symbols(getOperation());
    for (FuncOp original : llvm::to_vector(getOperation().getOps<FuncOp>())) {
      if (!original->hasAttr(kInterfaceAttr) ||
          !original.getBody().hasOneBlock())
        continue;
      StringRef ownType = getAnnotation(original, kInferenceTypeAttr);
      SetVector<StringRef> types;
      types.insert_range(ArrayRef<StringRef>{ownType, kFloat});
      for (StringRef device : names) {
        const Target *target = findTarget(device, original.getLoc());
        if (!target)
          return signalPassFailure();
        for (StringRef type : types)
          if (type != ownType || device != getAnnotation(original, kDeviceAttr))
            if (auto version = createVersion(original, device, type, *target))
              symbols.insert(version.release());
      }
    }
  }
};
} // namespace
