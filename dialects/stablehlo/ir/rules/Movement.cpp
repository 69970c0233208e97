//===- Movement.cpp - Rules of ops that make and rearrange data -----------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

#include "utils/shape/Movement.h"

using namespace mlir;
using namespace mlir::stablehlo;

static LogicalResult inferConstant(ConstantOp op, ShapeContext &shapes) {
  ShapedType type = op.getValue().getShapedType();
  if (!Shape::of(op).isStatic())
    return shapes.emitError("the result must have a static shape");
  auto quantized = dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(op));
  if (!quantized)
    return setResults(op, shapes, type);
  Type storage = IntegerType::get(
      op.getContext(), quantized.getStorageTypeIntegralWidth(),
      quantized.isSigned() ? IntegerType::Signless : IntegerType::Unsigned);
  if (type.getElementType() != storage)
    return shapes.emitError("the value of a ", quantized, " must hold ",
                            storage);
  return shapes.setResult(Shape::of(type));
}

/// The shape of the result of `op`, which its operands do not tell. It may have
/// one dynamic dimension if that is bounded.
static FailureOr<Shape> getDeclaredShape(Operation *op, ShapeContext &shapes) {
  auto type = dyn_cast<RankedTensorType>(op->getResult(0).getType());
  if (!type || type.getNumDynamicDims() >
                   isa_and_present<TypeExtensionsAttr>(type.getEncoding()))
    return shapes.emitError("the result must have a static shape");
  return Shape::of(type);
}

/// All that `sizes` and its type tell of the shape of the result of `op`.
static FailureOr<Shape> getComputedShape(Operation *op, ShapeContext &shapes,
                                         Value sizes) {
  FailureOr<Shape> shape =
      getShapeFromSizes(shapes.getLoc(), shapes.getInts(sizes));
  if (failed(shape))
    return failure();
  return mergeShapes(shapes.getLoc(), *shape, Shape::of(op->getResult(0)));
}

static LogicalResult setIotaShape(ShapeContext &shapes, int64_t dim,
                                  const FailureOr<Shape> &shape) {
  if (failed(shape) ||
      failed(verifyDims(shapes, "iota_dimension", shape->getRank(), dim)))
    return failure();
  return shapes.setResult(shape);
}

static int64_t getBitWidth(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getBitWidth(complex.getElementType());
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return quantized.getStorageTypeIntegralWidth();
  return type.getIntOrFloatBitWidth();
}

static LogicalResult inferBitcast(BitcastConvertOp op, ShapeContext &shapes) {
  Type from = getElementTypeOrSelf(op.getOperand());
  Type to = getElementTypeOrSelf(op);
  int64_t fromBits = getBitWidth(from), toBits = getBitWidth(to);
  if (isa<ComplexType>(from) != isa<ComplexType>(to) ||
      std::max(fromBits, toBits) % std::min(fromBits, toBits))
    return shapes.emitError("cannot read ", from, " as ", to);
  Dims dims(shapes.getShape(op.getOperand()).getDims());
  if (fromBits > toBits)
    dims.push_back(fromBits / toBits);
  if (fromBits < toBits &&
      (dims.empty() || !areCompatible(dims.pop_back_val(), toBits / fromBits)))
    return shapes.emitError("the last dimension must have size ",
                            toBits / fromBits);
  return shapes.setResult(Shape(dims));
}

static LogicalResult inferBroadcast(BroadcastOp op, ShapeContext &shapes) {
  Dims dims(op.getBroadcastSizes());
  if (llvm::any_of(dims, [](int64_t size) { return size < 0; }))
    return shapes.emitError("sizes cannot be negative");
  llvm::append_range(dims, shapes.getShape(op.getOperand()).getDims());
  return setShape(op, shapes, Shape(dims));
}

static LogicalResult setBroadcastShape(Operation *op, ShapeContext &shapes,
                                       ArrayRef<int64_t> dims,
                                       const FailureOr<Shape> &shape) {
  Shape input = shapes.getShape(op->getOperand(0));
  if (failed(shape) ||
      failed(verifyCount(shapes, "dimensions", dims.size(), input.getRank())) ||
      failed(
          verifyDims(shapes, "broadcast_dimensions", shape->getRank(), dims)))
    return failure();
  for (auto [size, dim] : llvm::zip(input.getDims(), dims))
    if (size != 1 && !areCompatible(size, (*shape)[dim]))
      return shapes.emitError("cannot broadcast size ", size, " to ",
                              (*shape)[dim]);
  return setShape(op, shapes, shape);
}

static LogicalResult inferDynamicBroadcast(DynamicBroadcastInDimOp op,
                                           ShapeContext &shapes) {
  ArrayRef<int64_t> none;
  if (failed(verifyDims(shapes, "known dimensions",
                        shapes.getShape(op.getOperand()).getRank(),
                        op.getKnownExpandingDimensions().value_or(none),
                        op.getKnownNonexpandingDimensions().value_or(none))))
    return failure();
  return setBroadcastShape(
      op, shapes, op.getBroadcastDimensions(),
      getComputedShape(op, shapes, op.getOutputDimensions()));
}

static LogicalResult inferConcatenate(ConcatenateOp op, ShapeContext &shapes) {
  if (op.getInputs().empty())
    return shapes.emitError("expected at least one input");
  for (Value input : op.getInputs())
    if (failed(verifySameElements(shapes, input, op)) ||
        failed(verifyDims(shapes, "dimension", shapes.getShape(input).getRank(),
                          int64_t(op.getDimension()))))
      return failure();
  return shapes.setResult(inferConcatShape(
      shapes.getLoc(), shapes.getShapes(op.getInputs()), op.getDimension()));
}

static LogicalResult setReshapedShape(Operation *op, ShapeContext &shapes,
                                      const FailureOr<Shape> &shape) {
  if (failed(shape) ||
      failed(verifyCount(shapes, "elements in the result",
                         shape->getNumElements(),
                         shapes.getShape(op->getOperand(0)).getNumElements())))
    return failure();
  return setShape(op, shapes, shape);
}

static LogicalResult inferTranspose(TransposeOp op, ShapeContext &shapes) {
  Shape input = shapes.getShape(op.getOperand());
  ArrayRef<int64_t> permutation = op.getPermutation();
  if (failed(verifyCount(shapes, "dimensions", permutation.size(),
                         input.getRank())) ||
      failed(verifyDims(shapes, "permutation", input.getRank(), permutation)))
    return failure();
  return setShape(op, shapes, Shape(pick(input.getDims(), permutation)));
}

static LogicalResult inferReverse(ReverseOp op, ShapeContext &shapes) {
  Shape input = shapes.getShape(op.getOperand());
  if (failed(verifyDims(shapes, "dimensions", input.getRank(),
                        op.getDimensions())))
    return failure();
  return setShape(op, shapes, input);
}

static LogicalResult setSliceShape(Operation *op, ShapeContext &shapes,
                                   const PartialInts &starts,
                                   const PartialInts &limits,
                                   const PartialInts &strides) {
  Shape shape = shapes.getShape(op->getOperand(0));
  for (int64_t count : {starts.size(), limits.size(), strides.size()})
    if (failed(verifyCount(shapes, "ranges", count, shape.getRank())))
      return failure();
  for (int64_t dim = 0; dim < shape.getRank(); ++dim) {
    int64_t start = starts[dim], limit = limits[dim], stride = strides[dim];
    if (!isKnown(start) || !isKnown(limit) || !isKnown(stride)) {
      shape[dim] = kDynamic;
      continue;
    }
    if (start < 0 || start > limit || stride < 1 ||
        (isKnown(shape[dim]) && limit > shape[dim]))
      return shapes.emitError("the range ", start, ":", limit, ":", stride,
                              " is not valid for dimension ", dim);
    shape[dim] = llvm::divideCeilSigned(limit - start, stride);
  }
  return setShape(op, shapes, shape);
}

static LogicalResult setPadShape(Operation *op, ShapeContext &shapes,
                                 const PartialInts &low,
                                 const PartialInts &high,
                                 const PartialInts &interior) {
  Shape input = shapes.getShape(op->getOperand(0));
  if (failed(verifySameTypes(shapes, getScalarType(op->getOperand(0)),
                             op->getOperand(1).getType(),
                             "an element and the padding value")))
    return failure();
  for (int64_t count : {low.size(), high.size(), interior.size()})
    if (failed(verifyCount(shapes, "paddings", count, input.getRank())))
      return failure();
  if (llvm::any_of(interior.getValues(),
                   [](int64_t size) { return isKnown(size) && size < 0; }))
    return shapes.emitError("interior padding cannot be negative");
  if (!low.isConstant() || !high.isConstant() || !interior.isConstant())
    return setShape(op, shapes, Shape::ofRank(input.getRank()));
  return setShape(op, shapes,
                  inferGeneralPadShape(shapes.getLoc(), input, low.getValues(),
                                       high.getValues(), interior.getValues()));
}

static LogicalResult inferGetSize(GetDimensionSizeOp op, ShapeContext &shapes) {
  if (failed(verifyDims(shapes, "dimension",
                        shapes.getShape(op.getOperand()).getRank(),
                        int64_t(op.getDimension()))))
    return failure();
  return shapes.setResult(Shape::scalar());
}

static LogicalResult inferSetSize(SetDimensionSizeOp op, ShapeContext &shapes) {
  Shape shape = shapes.getShape(op.getOperand());
  int64_t dim = op.getDimension();
  if (failed(verifyRank(shapes.getLoc(), shapes.getShape(op.getSize()), 0,
                        "the size")) ||
      failed(verifyDims(shapes, "dimension", shape.getRank(), dim)))
    return failure();
  shape[dim] = kDynamic;
  return setShape(op, shapes, shape);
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
  attachShapeRule(context, [](IotaOp op, ShapeContext &shapes) {
    return setIotaShape(shapes, op.getIotaDimension(),
                        getDeclaredShape(op, shapes));
  });
  attachShapeRule(context, [](DynamicIotaOp op, ShapeContext &shapes) {
    return setIotaShape(shapes, op.getIotaDimension(),
                        getComputedShape(op, shapes, op.getOutputShape()));
  });
  attachShapeRule(context, [](BroadcastInDimOp op, ShapeContext &shapes) {
    return setBroadcastShape(op, shapes, op.getBroadcastDimensions(),
                             getDeclaredShape(op, shapes));
  });
  attachShapeRule(context, [](ReshapeOp op, ShapeContext &shapes) {
    return setReshapedShape(op, shapes, getDeclaredShape(op, shapes));
  });
  attachShapeRule(context, [](DynamicReshapeOp op, ShapeContext &shapes) {
    return setReshapedShape(op, shapes,
                            getComputedShape(op, shapes, op.getOutputShape()));
  });
  attachShapeRule(context, [](SliceOp op, ShapeContext &shapes) {
    if (failed(setSliceShape(op, shapes, op.getStartIndices(),
                             op.getLimitIndices(), op.getStrides())))
      return failure();
    for (ArrayRef<int64_t> values :
         {op.getStartIndices(), op.getLimitIndices(), op.getStrides()})
      if (llvm::is_contained(values, kDynamic))
        return shapes.emitError("a range cannot be negative");
    return success();
  });
  attachShapeRule(context, [](RealDynamicSliceOp op, ShapeContext &shapes) {
    return setSliceShape(op, shapes, shapes.getInts(op.getStartIndices()),
                         shapes.getInts(op.getLimitIndices()),
                         shapes.getInts(op.getStrides()));
  });
  attachShapeRule(context, [](PadOp op, ShapeContext &shapes) {
    return setPadShape(op, shapes, op.getEdgePaddingLow(),
                       op.getEdgePaddingHigh(), op.getInteriorPadding());
  });
  attachShapeRule(context, [](DynamicPadOp op, ShapeContext &shapes) {
    return setPadShape(op, shapes, shapes.getInts(op.getEdgePaddingLow()),
                       shapes.getInts(op.getEdgePaddingHigh()),
                       shapes.getInts(op.getInteriorPadding()));
  });
}
