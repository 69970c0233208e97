//===- QuantizeComposites.cpp - Replaces lifted functions -----------------===//
//
// The quantized function is a copy of the lifted one, in which the library's
// functions take the place of the product. Its bias and activation work on the
// scaled sums.
//
//===----------------------------------------------------------------------===//

#include "dialects/interfaces/Symbols.h"
#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/quantization/Pairs.h"
#include "dialects/tfl/quantization/Parameters.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "passes/tf_quantize/Library.h"
#include "passes/tf_quantize/Passes.h"
#include "passes/tf_quantize/Products.h"

namespace mlir::TF {
#define GEN_PASS_DEF_QUANTIZECOMPOSITESPASS
#include "passes/tf_quantize/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;
using func::FuncOp;
using quantfork::StatisticsOp;
using TFL::Parameters;

namespace {
enum class Mode { WeightOnly, DynamicRange, Static };

/// A factor of a product as 8-bit integers.
struct StoredFactor {
  Value value;
  /// A vector with an entry for each channel, or with one for all.
  Tensor scales;
  /// Weights are symmetric, and have none.
  std::optional<int32_t> zero;
};

class CompositeQuantizer {
public:
  CompositeQuantizer(ModuleOp module, Mode mode)
      : library(module.getContext()), symbols(module), mode(mode) {}

  /// The product of the function that `call` calls, if that was lifted.
  Operation *findProduct(PartitionedCallOp call) const;
  /// `calls` have products, and are in the order in which they run.
  void quantize(ArrayRef<PartitionedCallOp> calls);

private:
  void quantize(PartitionedCallOp call);
  StoredFactor storeWeights(Value constant, ArrayRef<int64_t> channelDims);
  StoredFactor storeActivation(StatisticsOp statistics);
  StoredFactor store(Value factor, ArrayRef<int64_t> channelDims);
  FuncOp copyCallee(PartitionedCallOp call);
  void eraseUnusedComposites();

  QuantizedLibrary library;
  SymbolTable symbols;
  Mode mode;
  /// The function of each call that is being quantized, once it has one.
  DenseMap<Operation *, FuncOp> functions;
  SetVector<FuncOp> composites;
  /// By the value and the number of elements from one channel to the next.
  DenseMap<std::pair<Value, int64_t>, StoredFactor> factors;
};
} // namespace

static Value createConstant(OpBuilder &builder, Location loc,
                            const Tensor &value) {
  return ConstOp::create(builder, loc, getAttribute(value, loc.getContext()));
}

static void updateType(FuncOp function) {
  Block &body = function.front();
  function.setType(FunctionType::get(function.getContext(),
                                     body.getArgumentTypes(),
                                     body.getTerminator()->getOperandTypes()));
}

/// The range in `statistics`, if it is one.
static std::optional<TFL::Range> getRange(StatisticsOp statistics) {
  if (!statistics)
    return std::nullopt;
  TFL::Range range = TFL::getRecordedRanges(statistics.getLayerStats()).front();
  if (!std::isfinite(range.max - range.min) || range.min > range.max)
    return std::nullopt;
  return range;
}

Operation *CompositeQuantizer::findProduct(PartitionedCallOp call) const {
  auto callee = symbols.lookup<FuncOp>(call.getF().getRootReference());
  if (!isLiftedCall(call) || !callee || !callee->hasAttr(kCompositeAttr) ||
      !callee.getBody().hasOneBlock() || callee.getNumResults() != 1 ||
      call.getNumResults() != 1 ||
      call.getNumOperands() != callee.getNumArguments())
    return nullptr;
  Operation *product = &callee.front().front();
  if (!getProductKind(product))
    return nullptr;
  for (unsigned index : {0, 1})
    if (Value factor = product->getOperand(index);
        index >= callee.getNumArguments() ||
        factor != callee.getArgument(index) || !factor.hasOneUse())
      return nullptr;
  return product;
}

StoredFactor CompositeQuantizer::storeWeights(Value constant,
                                              ArrayRef<int64_t> channelDims) {
  Tensor weights = *getConstant(constant);
  // The weights are viewed as (outer, channel, inner), with `stride` inner
  // ones.
  int64_t channels = multiplyDims(channelDims), stride = 1;
  for (int64_t axis = channelDims.size(); axis-- && channelDims[axis] == 1;)
    stride *= weights.getDim(axis);
  if (channels == 1)
    stride = weights.getNumElements();
  auto [entry, isNew] = factors.try_emplace({constant, stride});
  if (!isNew && entry->second.scales.getNumElements() == channels)
    return entry->second;

  Tensor view = weights.reshape(
      {weights.getNumElements() / channels / stride, channels, stride});
  Parameters levels = Parameters::of(TFL::getWeightType(
      constant.getContext(), view, TFL::Storage::getSymmetric(8),
      /*isSymmetric=*/true, /*axis=*/1, /*searchesScales=*/true));
  Tensor stored = *kernels::roundToLevels(std::nullopt, view, levels, DType::I8,
                                          /*isSingle=*/false);
  OpBuilder builder(constant.getDefiningOp());
  return entry->second = {
             createConstant(builder, constant.getLoc(),
                            stored.reshape(weights.getDims())),
             Tensor::get<float>(channels,
                                llvm::to_vector_of<float>(levels.scales))};
}

StoredFactor CompositeQuantizer::storeActivation(StatisticsOp statistics) {
  auto [entry, isNew] = factors.try_emplace({statistics, 0});
  if (!isNew)
    return entry->second;
  Parameters levels = Parameters::of(
      TFL::getActivationType(statistics.getContext(), {*getRange(statistics)},
                             TFL::Storage::getSigned(8)));
  Tensor scale = Tensor::scalar<float>(levels.scales[0]);
  int32_t zero = levels.zeroPoints[0];
  Value real = statistics.getArg();
  auto buildQuantize = [&](Operation *before, Value input) {
    OpBuilder builder(before);
    Location loc = before->getLoc();
    return library.expand(builder, loc, "quantize",
                          {input, createConstant(builder, loc, scale),
                           createConstant(builder, loc, Tensor::scalar(zero))});
  };

  // Between quantized functions, only the integers are passed.
  FuncOp producer = functions.lookup(real.getDefiningOp());
  if (!producer || !real.hasOneUse() ||
      !llvm::all_of(statistics->getUses(), [&](OpOperand &use) {
        return functions.contains(use.getOwner()) && use.getOperandNumber() < 2;
      }))
    return entry->second = {buildQuantize(statistics, real), scale, zero};
  Operation *terminator = producer.front().getTerminator();
  terminator->setOperand(0,
                         buildQuantize(terminator, terminator->getOperand(0)));
  updateType(producer);
  real.setType(producer.getResultTypes().front());
  return entry->second = {real, scale, zero};
}

StoredFactor CompositeQuantizer::store(Value factor,
                                       ArrayRef<int64_t> channelDims) {
  if (auto statistics = factor.getDefiningOp<StatisticsOp>())
    return storeActivation(statistics);
  return storeWeights(factor, channelDims);
}

/// Gives `call` a function of its own, with the name of a quantized one.
FuncOp CompositeQuantizer::copyCallee(PartitionedCallOp call) {
  auto composite = symbols.lookup<FuncOp>(call.getF().getRootReference());
  composites.insert(composite);
  FuncOp function = composite.clone();
  StringRef name = composite.getName();
  name.consume_front("composite_");
  function.setName(("quantized_" + name).str());
  function.setPrivate();
  function->removeAttr(kCompositeAttr);
  call.setFAttr(FlatSymbolRefAttr::get(
      symbols.insert(function, composite->getIterator())));
  call->removeAttr(kQuantTraitAttr);
  return functions[call] = function;
}

void CompositeQuantizer::quantize(PartitionedCallOp call) {
  FuncOp function = copyCallee(call);
  Operation *product = &function.front().front();
  Location loc = product->getLoc();
  OpBuilder builder(product);
  auto constant = [&](const Tensor &value) {
    return createConstant(builder, loc, value);
  };
  auto expand = [&](StringRef name, ValueRange arguments) {
    return library.expand(builder, loc, name, arguments, product);
  };

  Dims channelDims;
  if (std::optional<Tensor> weights = getConstant(call.getOperand(1)))
    channelDims =
        getChannelDims(product, weights->getDims()).value_or(channelDims);
  // The product keeps its float operands, by which its kind is known.
  auto passStored = [&](unsigned index, ArrayRef<int64_t> dims) {
    StoredFactor factor = store(call.getOperand(index), dims);
    call.setOperand(index, factor.value);
    factor.value =
        function.front().insertArgument(index, factor.value.getType(), loc);
    return factor;
  };
  auto dropFloatArgument = [&](unsigned index) {
    function.front().eraseArgument(index + 1);
  };
  auto countSteps = [&](const StoredFactor &factor) {
    return factor.zero
               ? expand("activation_steps",
                        {factor.value, constant(Tensor::scalar(*factor.zero))})
               : expand("weight_steps", factor.value);
  };
  // One scale must not add an axis to a scalar result.
  auto scalesConstant = [&](const Tensor &scales) {
    return constant(scales.getNumElements() == 1 ? scales.reshape({}) : scales);
  };

  StoredFactor rhs = passStored(1, channelDims);
  if (mode == Mode::WeightOnly) {
    product->setOperand(
        1, expand("dequantize_weights",
                  {rhs.value, constant(rhs.scales.reshape(channelDims))}));
    product->removeAttr(kAttributeMapAttr);
  } else {
    Value result;
    if (mode == Mode::DynamicRange) {
      result =
          expand("dynamic_range_product", {product->getOperand(0), rhs.value,
                                           scalesConstant(rhs.scales)});
    } else {
      StoredFactor lhs = passStored(0, {});
      Tensor scales = *kernels::apply(std::nullopt, kernels::Binary::Mul,
                                      lhs.scales, rhs.scales);
      result = expand("scaled_product", {countSteps(lhs), countSteps(rhs),
                                         scalesConstant(scales)});
    }
    result.setType(product->getResult(0).getType());
    product->replaceAllUsesWith(ValueRange(result));
    product->erase();
  }
  if (mode == Mode::Static)
    dropFloatArgument(0);
  dropFloatArgument(1);
  updateType(function);
}

void CompositeQuantizer::eraseUnusedComposites() {
  DenseSet<StringAttr> used;
  forEachSymbolUse(symbols.getOp(), [&](Operation *, SymbolRefAttr symbol) {
    used.insert(symbol.getRootReference());
  });
  for (FuncOp composite : composites)
    if (composite.isPrivate() && !used.contains(composite.getNameAttr()))
      symbols.erase(composite);
}

void CompositeQuantizer::quantize(ArrayRef<PartitionedCallOp> calls) {
  for (PartitionedCallOp call : calls)
    functions.try_emplace(call);
  for (PartitionedCallOp call : calls)
    quantize(call);
  eraseUnusedComposites();
}

namespace {
struct QuantizeCompositesPass
    : TF::impl::QuantizeCompositesPassBase<QuantizeCompositesPass> {
  using Base::Base;

  bool canQuantize(PartitionedCallOp call, Mode parsedMode) const;
  void runOnOperation() override;
};
} // namespace

bool QuantizeCompositesPass::canQuantize(PartitionedCallOp call,
                                         Mode parsedMode) const {
  if (parsedMode == Mode::Static)
    return llvm::all_of(call.getOperands().take_front(2), [](Value factor) {
      return TFL::getRealConstant(factor) ||
             (TFL::isReal(factor) &&
              getRange(factor.getDefiningOp<StatisticsOp>()));
    });
  std::optional<Tensor> weights = TFL::getRealConstant(call.getOperand(1));
  return weights && weights->getNumElements() >= minElements;
}

void QuantizeCompositesPass::runOnOperation() {
  ModuleOp module = getOperation();
  auto parsedMode = StringSwitch<std::optional<Mode>>(mode)
                        .Case("int8", Mode::Static)
                        .Case("dynamic-range", Mode::DynamicRange)
                        .Case("weight-only", Mode::WeightOnly)
                        .Default(std::nullopt);
  if (!parsedMode) {
    emitError(module.getLoc())
        << "there is no mode '" << mode
        << "'; there are int8, dynamic-range and weight-only";
    return signalPassFailure();
  }
  CompositeQuantizer quantizer(module, *parsedMode);
  SmallVector<PartitionedCallOp> calls;
  for (FuncOp function : module.getOps<FuncOp>())
    function.walk([&](PartitionedCallOp call) {
      if (Operation *product = quantizer.findProduct(call);
          product && canQuantize(call, *parsedMode) &&
          !TFL::isExcluded(product, excludedOps, {}) &&
          !TFL::isExcluded(call, {}, excludedNodes))
        calls.push_back(call);
    });
  quantizer.quantize(calls);
  TFL::dropStatistics(module);
  eraseUnusedConstants(module);
}
