//===- Attributes.cpp - Verifiers for what no shape rule covers -----------===//

#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/ir/XlaAttributes.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

static LogicalResult expectRank(Operation *op, Value value, int64_t rank,
                                StringRef what) {
  return verifyRank(op->getLoc(), Shape::of(value), rank, what);
}

//===----------------------------------------------------------------------===//
// Operand and result counts
//===----------------------------------------------------------------------===//

LogicalResult EinsumOp::verify() {
  if (getInputs().empty() || getInputs().size() > 2)
    return emitOpError("takes one or two operands, not ") << getInputs().size();
  return success();
}

LogicalResult ParseExampleV2Op::verify() {
  if (getDenseValues().size() != getDenseDefaults().size())
    return emitOpError("needs one dense result for each dense default");
  for (size_t count : {getSparseIndices().size(), getSparseValues().size(),
                       getSparseShapes().size()})
    if (int64_t(count) != getNumSparse())
      return emitOpError("needs indices, values and a shape for each of its ")
             << getNumSparse() << " sparse features";
  if (getRaggedValues().size() != getRaggedRowSplits().size())
    return emitOpError("needs values and row splits for each ragged feature");
  return success();
}

/// That the axes have size one is left to run time, as TensorFlow leaves it.
LogicalResult SqueezeOp::verify() {
  Shape input = Shape::of(getInput());
  if (!input.hasRank())
    return success();
  return normalizeAxes(getLoc(), getInts(getSqueezeDimsAttr()),
                       input.getRank());
}

LogicalResult VarHandleOp::verify() {
  if (!tf_type::getSingleSubtype(getType()))
    return emitOpError("needs a result with one subtype, the variable's type");
  return success();
}

LogicalResult SetStaticDimensionBoundsOp::verify() {
  Shape bounds = Shape::of(getStaticShape());
  int64_t rank = Shape::of(getInput()).getRank();
  if (rank > 2)
    return emitOpError("takes a tensor of at most two dimensions");
  if (!areCompatible(bounds, Shape{rank}))
    return emitOpError("needs a vector with a bound for each dimension, not ")
           << bounds;
  return success();
}

LogicalResult Conv2DBackpropInputOp::verify() {
  return success(
      succeeded(getConvolution(getLoc(), *this)) &&
      succeeded(expectRank(*this, getFilter(), 4, "the filter")) &&
      succeeded(expectRank(*this, getOutBackprop(), 4, "the input")));
}

//===----------------------------------------------------------------------===//
// Quantization
//===----------------------------------------------------------------------===//

static LogicalResult verifyNumBits(Operation *op, int64_t numBits) {
  if (numBits < 2 || numBits > 16)
    return op->emitOpError("needs 'num_bits' in [2, 16], not ") << numBits;
  return success();
}

LogicalResult FakeQuantWithMinMaxArgsOp::verify() {
  if (!(getMin() < getMax()))
    return emitOpError("needs 'min' below 'max'");
  return verifyNumBits(*this, getNumBits());
}

LogicalResult FakeQuantWithMinMaxVarsOp::verify() {
  return success(succeeded(expectRank(*this, getMin(), 0, "min")) &&
                 succeeded(expectRank(*this, getMax(), 0, "max")) &&
                 succeeded(verifyNumBits(*this, getNumBits())));
}

LogicalResult FakeQuantWithMinMaxVarsPerChannelOp::verify() {
  Shape inputs = Shape::of(getInputs());
  if (failed(verifyMinRank(getLoc(), inputs, 1, "the input")))
    return failure();
  for (Value bound : {Value(getMin()), Value(getMax())})
    if (!areCompatible(Shape::of(bound), Shape{inputs.getDim(-1)}))
      return emitOpError("needs a min and a max for each channel of ")
             << inputs;
  return verifyNumBits(*this, getNumBits());
}

/// Operands `X_scales` and `X_zero_points` are scalars, unless the attribute
/// `X_quantization_axis` names an axis for them to run along.
static LogicalResult verifyScalesAndZeroPoints(Operation *op) {
  for (auto [index, input] : llvm::enumerate(getSignature(op)->inputs)) {
    StringRef prefix = input.name;
    if (!prefix.consume_back("scales"))
      continue;
    auto axis =
        op->getAttrOfType<IntegerAttr>((prefix + "quantization_axis").str());
    int64_t rank = axis && axis.getInt() != -1 ? 1 : 0;
    Value scales = op->getOperand(index), zeros = op->getOperand(index + 1);
    if (failed(expectRank(op, scales, rank, "the scales")) ||
        failed(expectRank(op, zeros, rank, "the zero points")))
      return failure();
    if (!areCompatible(Shape::of(scales), Shape::of(zeros)))
      return op->emitOpError("needs one zero point for each scale");
  }
  return success();
}

LogicalResult UniformDequantizeOp::verify() {
  return verifyScalesAndZeroPoints(*this);
}

LogicalResult UniformQuantizeOp::verify() {
  return verifyScalesAndZeroPoints(*this);
}

LogicalResult UniformQuantizedAddOp::verify() {
  return verifyScalesAndZeroPoints(*this);
}

LogicalResult UniformQuantizedClipByValueOp::verify() {
  return verifyScalesAndZeroPoints(*this);
}

LogicalResult UniformQuantizedConvolutionOp::verify() {
  return verifyScalesAndZeroPoints(*this);
}

LogicalResult UniformQuantizedConvolutionHybridOp::verify() {
  return verifyScalesAndZeroPoints(*this);
}

LogicalResult UniformQuantizedDotOp::verify() {
  return verifyScalesAndZeroPoints(*this);
}

LogicalResult UniformQuantizedDotHybridOp::verify() {
  return verifyScalesAndZeroPoints(*this);
}

LogicalResult UniformRequantizeOp::verify() {
  return verifyScalesAndZeroPoints(*this);
}

//===----------------------------------------------------------------------===//
// XLA and TPUs
//===----------------------------------------------------------------------===//

LogicalResult TPUExecuteAndUpdateVariablesOp::verify() {
  size_t numVariables =
      llvm::count_if(getArgs().getTypes(), tf_type::isResource);
  Dims reads = getInts(getDeviceVarReadsIndices());
  Dims updates = getInts(getDeviceVarUpdatesIndices());
  if (reads.size() != numVariables || updates.size() != numVariables)
    return emitOpError(
               "needs a read index and an update index for each of its ")
           << numVariables << " variables";
  for (auto [read, update] : llvm::zip_equal(reads, updates))
    if (read < 0 || update < -1)
      return emitOpError("has a negative index; only that of an update that "
                         "does not happen may be -1");
  return success();
}

LogicalResult TPUPartitionedInputV2Op::verify() {
  Dims partitions = getInts(getPartitionDims());
  int64_t expected = getIsPacked() ? 1 : multiplyDims(partitions);
  if (!partitions.empty() && int64_t(getInputs().size()) != expected)
    return emitOpError("needs ")
           << expected << " operands, but has " << getInputs().size();
  return success();
}

LogicalResult _XlaHostComputeMlirOp::verify() {
  if (getHostMlirModule().empty())
    return success();
  OwningOpRef<ModuleOp> module;
  func::FuncOp function = parseHostFunction(*this, module);
  if (!function)
    return emitOpError("needs a valid module with a function 'host_func' in "
                       "'host_mlir_module'");
  if (function.getNumArguments() != getNumOperands() ||
      function.getNumResults() != getNumResults())
    return emitOpError("does not match its host function's type ")
           << function.getFunctionType();
  return success();
}

/// The function `name`, which must combine two scalars into one.
static FailureOr<func::FuncOp> getCombiner(Operation *op, SymbolRefAttr name,
                                           SymbolTableCollection &symbols) {
  auto function = symbols.lookupNearestSymbolFrom<func::FuncOp>(op, name);
  if (!function || function.getNumArguments() != 2 ||
      function.getNumResults() != 1)
    return op->emitOpError("needs ")
           << name << " to be a function with two arguments and one result";
  return function;
}

LogicalResult
XlaReduceWindowOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return getCombiner(*this, getComputation(), symbols);
}

LogicalResult
XlaSelectAndScatterOp::verifySymbolUses(SymbolTableCollection &symbols) {
  FailureOr<func::FuncOp> select = getCombiner(*this, getSelect(), symbols);
  if (failed(select))
    return failure();
  if (!getElementTypeOrSelf(select->getResultTypes().front()).isInteger(1))
    return emitOpError("needs a select function that gives a Boolean");
  return getCombiner(*this, getScatter(), symbols);
}
