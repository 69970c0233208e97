//===- Movement.cpp - Rules of ops that make and rearrange data -----------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

#include "utils/shape/Movement.h"

using namespace mlir;
using namespace mlir::stablehlo;

static LogicalResult inferConstant(ConstantOp op, ShapeContext &s) {
  ShapedType type = op.getValue().getShapedType();
  if (!Shape::of(op).isStatic())
    return s.emitError("the result must have a static shape");
  auto quantized = dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(op));
  if (!quantized)
    return setResults(op, s, type);
  Type storage = IntegerType::get(
      op.getContext(), quantized.getStorageTypeIntegralWidth(),
      quantized.isSigned() ? IntegerType::Signless : IntegerType::Unsigned);
  if (type.getElementType() != storage)
    return s.emitError("the value of a ", quantized, " must hold ", storage);
  return s.setResult(Shape::of(type));
}

/// The shape of the result of `op`, which its operands do not tell. It may have
/// one dynamic dimension if that is bounded.
static FailureOr<Shape> getDeclaredShape(Operation *op, ShapeContext &s) {
  auto type = dyn_cast<RankedTensorType>(op->getResult(0).getType());
  if (!type || type.getNumDynamicDims() >
                   isa_and_present<TypeExtensionsAttr>(type.getEncoding()))
    return s.emitError("the result must have a static shape");
  return Shape::of(type);
}

/// All that `sizes` and its type tell of the shape of the result of `op`.
static FailureOr<Shape> getComputedShape(Operation *op, ShapeContext &s,
                                         Value sizes) {
  FailureOr<Shape> shape = getShapeFromSizes(s.getLoc(), s.getInts(sizes));
  if (failed(shape))
    return failure();
  return mergeShapes(s.getLoc(), *shape, Shape::of(op->getResult(0)));
}

static LogicalResult setIotaShape(ShapeContext &s, int64_t dim,
                                  const FailureOr<Shape> &shape) {
  if (failed(shape) ||
      failed(verifyDims(s, "iota_dimension", shape->getRank(), dim)))
    return failure();
  return s.setResult(shape);
}

static int64_t getBitWidth(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getBitWidth(complex.getElementType());
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return quantized.getStorageTypeIntegralWidth();
  return type.getIntOrFloatBitWidth();
}

static LogicalResult inferBitcast(BitcastConvertOp op, ShapeContext &s) {
  Type from = getElementTypeOrSelf(op.getOperand());
  Type to = getElementTypeOrSelf(op);
  int64_t fromBits = getBitWidth(from), toBits = getBitWidth(to);
  if (isa<ComplexType>(from) != isa<ComplexType>(to) ||
      std::max(fromBits, toBits) % std::min(fromBits, toBits))
    return s.emitError("cannot read ", from, " as ", to);
  Dims dims(s.getShape(op.getOperand()).getDims());
  if (fromBits > toBits)
    dims.push_back(fromBits / toBits);
  if (fromBits < toBits &&
      (dims.empty() || !areCompatible(dims.pop_back_val(), toBits / fromBits)))
    return s.emitError("the last dimension must have size ", toBits / fromBits);
  return s.setResult(Shape(dims));
}

static LogicalResult inferBroadcast(BroadcastOp op, ShapeContext &s) {
  Dims dims(op.getBroadcastSizes());
  if (llvm::any_of(dims, [](int64_t size) { return size < 0; }))
    return s.emitError("sizes cannot be negative");
  llvm::append_range(dims, s.getShape(op.getOperand()).getDims());
  return setShape(op, s, Shape(dims));
}

static LogicalResult setBroadcastShape(Operation *op, ShapeContext &s,
                                       ArrayRef<int64_t> dims,
                                       const FailureOr<Shape> &shape) {
  Shape input = s.getShape(op->getOperand(0));
  if (failed(shape) ||
      failed(verifyCount(s, "dimensions", dims.size(), input.getRank())) ||
      failed(verifyDims(s, "broadcast_dimensions", shape->getRank(), dims)))
    return failure();
  for (auto [size, dim] : llvm::zip(input.getDims(), dims))
    if (size != 1 && !areCompatible(size, (*shape)[dim]))
      return s.emitError("cannot broadcast size ", size, " to ", (*shape)[dim]);
  return setShape(op, s, shape);
}

static LogicalResult inferDynamicBroadcast(DynamicBroadcastInDimOp op,
                                           ShapeContext &s) {
  ArrayRef<int64_t> none;
  if (failed(verifyDims(s, "known dimensions",
                        s.getShape(op.getOperand()).getRank(),
                        op.getKnownExpandingDimensions().value_or(none),
                        op.getKnownNonexpandingDimensions().value_or(none))))
    return failure();
  return setBroadcastShape(op, s, op.getBroadcastDimensions(),
                           getComputedShape(op, s, op.getOutputDimensions()));
}

static LogicalResult inferConcatenate(ConcatenateOp op, ShapeContext &s) {
  if (op.getInputs().empty())
    return s.emitError("expected at least one input");
  for (Value input : op.getInputs())
    if (failed(verifySameElements(s, input, op)) ||
        failed(verifyDims(s, "dimension", s.getShape(input).getRank(),
                          int64_t(op.getDimension()))))
      return failure();
  return s.setResult(inferConcatShape(s.getLoc(), s.getShapes(op.getInputs()),
                                      op.getDimension()));
}

static LogicalResult setReshapedShape(Operation *op, ShapeContext &s,
                                      const FailureOr<Shape> &shape) {
  if (failed(shape) ||
      failed(verifyCount(s, "elements in the result", shape->getNumElements(),
                         s.getShape(op->getOperand(0)).getNumElements())))
    return failure();
  return setShape(op, s, shape);
}

static LogicalResult inferTranspose(TransposeOp op, ShapeContext &s) {
  Shape input = s.getShape(op.getOperand());
  ArrayRef<int64_t> permutation = op.getPermutation();
  if (failed(
          verifyCount(s, "dimensions", permutation.size(), input.getRank())) ||
      failed(verifyDims(s, "permutation", input.getRank(), permutation)))
    return failure();
  return setShape(op, s, Shape(pick(input.getDims(), permutation)));
}

static LogicalResult inferReverse(ReverseOp op, ShapeContext &s) {
  Shape input = s.getShape(op.getOperand());
  if (failed(verifyDims(s, "dimensions", input.getRank(), op.getDimensions())))
    return failure();
  return setShape(op, s, input);
}

static LogicalResult setSliceShape(Operation *op, ShapeContext &s,
                                   const PartialInts &starts,
                                   const PartialInts &limits,
                                   const PartialInts &strides) {
  Shape shape = s.getShape(op->getOperand(0));
  for (int64_t count : {starts.size(), limits.size(), strides.size()})
    if (failed(verifyCount(s, "ranges", count, shape.getRank())))
      return failure();
  for (int64_t dim = 0; dim < shape.getRank(); ++dim) {
    int64_t start = starts[dim], limit = limits[dim], stride = strides[dim];
    if (!isKnown(start) || !isKnown(limit) || !isKnown(stride)) {
      shape[dim] = kDynamic;
      continue;
    }
    if (start < 0 || start > limit || stride < 1 ||
        (isKnown(shape[dim]) && limit > shape[dim]))
      return s.emitError("the range ", start, ":", limit, ":", stride,
                         " is not valid for dimension ", dim);
    shape[dim] = llvm::divideCeilSigned(limit - start, stride);
  }
  return setShape(op, s, shape);
}

static LogicalResult setPadShape(Operation *op, ShapeContext &s,
                                 const PartialInts &low,
                                 const PartialInts &high,
                                 const PartialInts &interior) {
  Shape input = s.getShape(op->getOperand(0));
  if (failed(verifySameTypes(s, getScalarType(op->getOperand(0)),
                             op->getOperand(1).getType(),
                             "an element and the padding value")))
    return failure();
  for (int64_t count : {low.size(), high.size(), interior.size()})
    if (failed(verifyCount(s, "paddings", count, input.getRank())))
      return failure();
  if (llvm::any_of(interior.getValues(),
                   [](int64_t size) { return isKnown(size) && size < 0; }))
    return s.emitError("interior padding cannot be negative");
  if (!low.isConstant() || !high.isConstant() || !interior.isConstant())
    return setShape(op, s, Shape::ofRank(input.getRank()));
  return setShape(op, s,
                  inferGeneralPadShape(s.getLoc(), input, low.getValues(),
                                       high.getValues(), interior.getValues()));
}

static LogicalResult inferGetSize(GetDimensionSizeOp op, ShapeContext &s) {
  if (failed(verifyDims(s, "dimension", s.getShape(op.getOperand()).getRank(),
                        int64_t(op.getDimension()))))
    return failure();
  return s.setResult(Shape::scalar());
}

static LogicalResult inferSetSize(SetDimensionSizeOp op, ShapeContext &s) {
  Shape shape = s.getShape(op.getOperand());
  int64_t dim = op.getDimension();
  if (failed(verifyRank(s.getLoc(), s.getShape(op.getSize()), 0, "the size")) ||
      failed(verifyDims(s, "dimension", shape.getRank(), dim)))
    return failure();
  shape[dim] = kDynamic;
  return setShape(op, s, shape);
}

void stablehlo::attachMovementRules(MLIRContext *context) {
  attachShapeRule(context, inferBitcast);
  attachShapeRule(context, inferBroadcast);
  attachShapeRule(context, inferConcatenate);
  attachShapeRule(context, inferConstant);
  attachShapeRule(context, inferDynamicBroadcast);
  attachShapeRule(context, inferGetSize);
  attachShapeRule(context, inferReverse);
  attachShapeRule(context, inferSetSize);
  attachShapeRule(context, inferTranspose);
  attachShapeRule(context, [](IotaOp op, ShapeContext &s) {
    return setIotaShape(s, op.getIotaDimension(), getDeclaredShape(op, s));
  });
  attachShapeRule(context, [](DynamicIotaOp op, ShapeContext &s) {
    return setIotaShape(s, op.getIotaDimension(),
                        getComputedShape(op, s, op.getOutputShape()));
  });
  attachShapeRule(context, [](BroadcastInDimOp op, ShapeContext &s) {
    return setBroadcastShape(op, s, op.getBroadcastDimensions(),
                             getDeclaredShape(op, s));
  });
  attachShapeRule(context, [](ReshapeOp op, ShapeContext &s) {
    return setReshapedShape(op, s, getDeclaredShape(op, s));
  });
  attachShapeRule(context, [](DynamicReshapeOp op, ShapeContext &s) {
    return setReshapedShape(op, s,
                            getComputedShape(op, s, op.getOutputShape()));
  });
  attachShapeRule(context, [](SliceOp op, ShapeContext &s) {
    if (failed(setSliceShape(op, s, op.getStartIndices(), op.getLimitIndices(),
                             op.getStrides())))
      return failure();
    for (ArrayRef<int64_t> values :
         {op.getStartIndices(), op.getLimitIndices(), op.getStrides()})
      if (llvm::is_contained(values, kDynamic))
        return s.emitError("a range cannot be negative");
    return success();
  });
  attachShapeRule(context, [](RealDynamicSliceOp op, ShapeContext &s) {
    return setSliceShape(op, s, s.getInts(op.getStartIndices()),
                         s.getInts(op.getLimitIndices()),
                         s.getInts(op.getStrides()));
  });
  attachShapeRule(context, [](PadOp op, ShapeContext &s) {
    return setPadShape(op, s, op.getEdgePaddingLow(), op.getEdgePaddingHigh(),
                       op.getInteriorPadding());
  });
  attachShapeRule(context, [](DynamicPadOp op, ShapeContext &s) {
    return setPadShape(op, s, s.getInts(op.getEdgePaddingLow()),
                       s.getInts(op.getEdgePaddingHigh()),
                       s.getInts(op.getInteriorPadding()));
  });
}
