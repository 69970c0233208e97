//===- Lowerings.cpp - The table of lowerings from tf ---------------------===//

#include "passes/tf_to_stablehlo/Lowerings.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/interfaces/Validity.h"
#include "dialects/tf/transforms/lowering/Lowering.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

bool stablehlo::isSupportedType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor &&
         isa<IntegerType, FloatType, ComplexType>(tensor.getElementType());
}

const Lowerings &Lowerings::get() {
  static const Lowerings all = [] {
    Lowerings lowerings;
    addActivationLowerings(lowerings);
    addDiagonalLowerings(lowerings);
    addElementwiseLowerings(lowerings);
    addIndexingLowerings(lowerings);
    addMovementLowerings(lowerings);
    addProductLowerings(lowerings);
    addReductionLowerings(lowerings);
    addSelectionLowerings(lowerings);
    addSliceLowerings(lowerings);
    addSpecialFunctionLowerings(lowerings);
    addWindowLowerings(lowerings);
    return lowerings;
  }();
  return all;
}

void Lowerings::add(ArrayRef<StringRef> names, const Lowering &lowering) {
  for (StringRef name : names)
    table[((name.contains('.') ? "" : "tf.") + name).str()] = lowering;
}

void Lowerings::addSizedByValues(ArrayRef<StringRef> names,
                                 const Lowering &lowering) {
  add(names, lowering);
  for (StringRef name : names)
    sizedByValues.insert(("tf." + name).str());
}

FailureOr<SmallVector<Value>> Lowerings::build(Source &source, Block &scratch,
                                               bool sizesByValues) const {
  Operation *op = source.getOperation();
  auto refuse = [&](const Twine &reason) {
    source.refuse(reason);
    return failure();
  };
  auto lowering = table.find(op->getName().getStringRef());
  if (lowering == table.end())
    return refuse("it has no lowering");
  // Beyond its first two results, an op may have scratch space of any rank.
  SmallVector<Type> types(op->getOperandTypes());
  for (OpResult result : op->getResults())
    if (result.getResultNumber() < 2 || !result.use_empty())
      types.push_back(result.getType());
  if (op->getNumResults())
    for (Type type : types)
      if (!isSupportedType(type))
        return refuse(isa<UnrankedTensorType>(type)
                          ? "the rank of an operand or result is unknown"
                          : "StableHLO lacks the type of an operand or result");
  if (!sizesByValues && isSizedByValues(lowering->getKey()) &&
      !llvm::all_of(op->getResults(),
                    [](Value result) { return Shape::of(result).isStatic(); }))
    return refuse("the size of its result depends on values, so XLA would need "
                  "dynamic padding");
  if (!hasConsistentShapes(op))
    return refuse("its shapes contradict each other");

  source.builder.setInsertionPointToEnd(&scratch);
  Results results = lowering->second(source);
  if (source.isRefused())
    return failure();
  SmallVector<Value> values;
  for (auto [value, old] : llvm::zip_equal(results, op->getResults())) {
    if (old.use_empty()) {
      values.emplace_back();
      continue;
    }
    if (!value)
      return refuse("result " + Twine(old.getResultNumber()) + " is used");
    if (!areCompatible(Shape::of(value), Shape::of(old)))
      return refuse("its result does not have the shape that it declares");
    values.push_back(castShape(source.builder, value, old.getType()));
  }
  // A tf op may verify with types for which it has no meaning.
  scratch.walk([&](Operation *built) {
    if (std::optional<std::string> error = findVerifierError(built))
      source.refuse("its lowering is not valid: " + *error);
  });
  if (source.isRefused())
    return failure();
  return values;
}

void Lowerings::populate(RewritePatternSet &patterns,
                         bool sizesByValues) const {
  auto rewrite = [this, sizesByValues](Operation *op,
                                       PatternRewriter &rewriter) {
    HloBuilder builder(op->getLoc());
    Source source(op, builder);
    Block scratch;
    FailureOr<SmallVector<Value>> values =
        build(source, scratch, sizesByValues);
    if (failed(values))
      return rewriter.notifyMatchFailure(op, source.refusal);
    for (Operation &built : llvm::make_early_inc_range(scratch)) {
      built.remove();
      rewriter.insert(&built);
    }
    for (auto [old, value] : llvm::zip_equal(op->getResults(), *values))
      if (value)
        rewriter.replaceAllUsesWith(old, value);
    rewriter.eraseOp(op);
    return success();
  };
  for (StringRef name : table.keys())
    sluice::addPatternOn(patterns, name, name, rewrite);
}

void stablehlo::populateLegalizeTFPatterns(RewritePatternSet &patterns,
                                           bool sizesByValues) {
  const Lowerings &lowerings = Lowerings::get();
  // These come first, since targets know a matrix product best.
  TF::populateEinsumPatterns(patterns);
  lowerings.populate(patterns, sizesByValues);
  populateControlFlowPatterns(patterns);
  TF::populateLoweringPatterns(patterns, [&](OperationName name) {
    return !lowerings.contains(name.getStringRef());
  });
}
