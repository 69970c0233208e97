//===- Lowerings.cpp - The table of lowerings from tf ---------------------===//

#include "passes/tf_to_stablehlo/Lowerings.h"
#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/interfaces/Validity.h"
#include "dialects/tf/transforms/lowering/Lowering.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

SmallVector<Expr> Source::getOperands() const {
  return builder.wrapEach(op->getOperands());
}

bool Source::getFlag(StringRef name) const {
  auto flag = op->getAttrOfType<BoolAttr>(name);
  return flag && flag.getValue();
}

int64_t Source::getInteger(StringRef name, int64_t fallback) const {
  auto number = op->getAttrOfType<IntegerAttr>(name);
  return number ? number.getValue().getSExtValue() : fallback;
}

double Source::getFloat(StringRef name, double fallback) const {
  auto number = op->getAttrOfType<FloatAttr>(name);
  return number ? number.getValueAsDouble() : fallback;
}

StringRef Source::getString(StringRef name, StringRef fallback) const {
  auto text = op->getAttrOfType<StringAttr>(name);
  return text ? text.getValue() : fallback;
}

Size Source::getResultSize(unsigned result, int64_t axis, Size computed) const {
  int64_t size = getType(result).getDimSize(axis);
  return isKnown(size) ? size : computed;
}

SmallVector<Expr> Source::refuse(const Twine &reason) {
  if (refusal.empty())
    refusal = reason.str();
  return {};
}

SmallVector<Expr> Source::refuseVariable(unsigned operand) {
  if (refusal.empty())
    variableOperand = op->getOperand(operand);
  return refuse("operand " + Twine(operand) +
                " must be a compile-time constant");
}

Dims Source::getAxes(unsigned operand, int64_t rank) {
  std::optional<Dims> given = getConstantInts(op->getOperand(operand));
  if (!given) {
    refuseVariable(operand);
    return {};
  }
  FailureOr<Dims> axes = normalizeAxes(std::nullopt, *given, rank);
  if (failed(axes))
    refuse("an axis is out of range");
  return axes.value_or(Dims());
}

int64_t Source::getAxis(unsigned operand, int64_t rank) {
  Dims axes = getAxes(operand, rank);
  if (axes.size() == 1)
    return axes[0];
  refuse("it needs exactly one axis");
  return 0;
}

Sizes Source::getElements(unsigned operand, int64_t count) {
  if (Shape::of(op->getOperand(operand)).getNumElements() == count)
    return stablehlo::getElements((*this)[operand]);
  refuse("operand " + Twine(operand) + " must have a static length of " +
         Twine(count));
  return Sizes(count, 1);
}

Sizes Source::getShape(unsigned operand) {
  if (getType().hasStaticShape())
    return Sizes(getType().getShape());
  Sizes sizes = getElements(operand, getType().getRank());
  for (auto [size, dim] : llvm::zip_equal(sizes, getType().getShape()))
    if (isKnown(dim))
      size = dim;
  return sizes;
}

bool stablehlo::isSupportedType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor &&
         isa<IntegerType, FloatType, ComplexType>(tensor.getElementType());
}

const Lowerings &Lowerings::get() {
  static const Lowerings all = [] {
    Lowerings lowerings;
    addDiagonalLowerings(lowerings);
    addElementwiseLowerings(lowerings);
    addFunctionLowerings(lowerings);
    addMovementLowerings(lowerings);
    addIndexingLowerings(lowerings);
    addReductionLowerings(lowerings);
    addSelectionLowerings(lowerings);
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
  Operation *op = source.op;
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
  if (!source.refusal.empty())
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
  if (!source.refusal.empty())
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
    sluice::detail::addPattern(patterns, name, name, rewrite, /*benefit=*/1);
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
