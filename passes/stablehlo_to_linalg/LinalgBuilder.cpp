//===- LinalgBuilder.cpp - Builds linalg, tensor and scf ops --------------===//

#include "passes/stablehlo_to_linalg/LinalgBuilder.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

Type stablehlo::getSignless(Type type) {
  if (auto tensor = dyn_cast<TensorType>(type))
    return tensor.clone(getSignless(tensor.getElementType()));
  return type.isInteger()
             ? IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth())
             : type;
}

SmallVector<Type> stablehlo::getSignless(TypeRange types) {
  return llvm::map_to_vector(types,
                             [](Type type) { return getSignless(type); });
}

Value LinalgBuilder::cast(Value value, Type type) {
  Type element = getElementTypeOrSelf(type);
  if (getElementTypeOrSelf(value) != element) {
    auto inverse = value.getDefiningOp<tensor::BitcastOp>();
    if (inverse && getElementTypeOrSelf(inverse.getSource()) == element)
      value = inverse.getSource();
    else
      value = tensor::BitcastOp::create(
          *this, llvm::cast<TensorType>(value.getType()).clone(element), value);
  }
  return value.getType() == type ? value
                                 : tensor::CastOp::create(*this, type, value);
}

Values LinalgBuilder::cast(ValueRange values, TypeRange types) {
  Values results;
  for (auto [value, type] : llvm::zip_equal(values, types))
    results.push_back(cast(value, type));
  return results;
}

Value LinalgBuilder::index(int64_t value) {
  return arith::ConstantIndexOp::create(*this, value);
}

Value LinalgBuilder::index(OpFoldResult extent) {
  return getValueOrCreateConstantIndexOp(*this, getLoc(), extent);
}

Values LinalgBuilder::indices(ArrayRef<OpFoldResult> extents) {
  return getValueOrCreateConstantIndexOp(*this, getLoc(), extents);
}

Value LinalgBuilder::read(Value tensor, ValueRange position) {
  return createOrFold<tensor::ExtractOp>(signless(tensor), position);
}

Value LinalgBuilder::readIndex(Value tensor, ValueRange position) {
  Value element = read(tensor, position);
  if (getElementTypeOrSelf(tensor).isUnsignedInteger())
    return createOrFold<arith::IndexCastUIOp>(getIndexType(), element);
  return element.getType().isIndex()
             ? element
             : createOrFold<arith::IndexCastOp>(getIndexType(), element);
}

Values LinalgBuilder::readIndices(Value vector) {
  return llvm::map_to_vector(
      llvm::seq(Shape::of(vector).getDim(0)),
      [&](int64_t position) { return readIndex(vector, index(position)); });
}

Value LinalgBuilder::constant(ElementsAttr value) {
  auto type = llvm::cast<ShapedType>(getSignless(value.getType()));
  if (auto blob = dyn_cast<DenseResourceElementsAttr>(value))
    value = DenseResourceElementsAttr::get(type, blob.getRawHandle());
  else if (auto dense = dyn_cast<DenseElementsAttr>(value))
    value = dense.bitcast(type.getElementType());
  return arith::ConstantOp::create(*this, value);
}

Value LinalgBuilder::number(Type type, int64_t value) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Type part = complex.getElementType();
    return complex::ConstantOp::create(
        *this, type,
        getArrayAttr({getFloatAttr(part, value), getFloatAttr(part, 0)}));
  }
  if (isa<FloatType>(type))
    return arith::ConstantOp::create(*this, getFloatAttr(type, value));
  return arith::ConstantOp::create(*this,
                                   getIntegerAttr(getSignless(type), value));
}

Extents LinalgBuilder::getExtents(Value tensor) {
  return tensor::getMixedSizes(*this, getLoc(), signless(tensor));
}

Extents LinalgBuilder::getExtents(Type type,
                                  function_ref<Value(int64_t)> computeSize) {
  Extents extents;
  for (auto [axis, dim] :
       llvm::enumerate(llvm::cast<ShapedType>(type).getShape()))
    extents.push_back(isKnown(dim) ? OpFoldResult(getIndexAttr(dim))
                                   : getAsOpFoldResult(computeSize(axis)));
  return extents;
}

Value LinalgBuilder::empty(ArrayRef<OpFoldResult> extents, Type elementType) {
  return tensor::EmptyOp::create(*this, extents, getSignless(elementType));
}

Value LinalgBuilder::fill(ArrayRef<OpFoldResult> extents, Value scalar) {
  return linalg::FillOp::create(*this, scalar, empty(extents, scalar.getType()))
      .getResult(0);
}

Value LinalgBuilder::reshape(Value tensor, ArrayRef<OpFoldResult> extents) {
  auto from = llvm::cast<RankedTensorType>(tensor.getType());
  RankedTensorType to = from.clone(decomposeMixedValues(extents).first);
  if (from == to && to.getNumDynamicDims() < 2)
    return tensor;
  // Upstream divides by the sizes of an expansion.
  if (llvm::any_of(extents, isZeroInteger))
    return empty(extents, to.getElementType());
  auto groupAll = [](int64_t rank) {
    return SmallVector<ReassociationIndices>(
        rank > 0, llvm::to_vector<2>(llvm::seq(rank)));
  };
  if (from.hasStaticShape() && to.hasStaticShape())
    if (auto groups = getReassociationIndicesForReshape(from, to)) {
      if (from.getRank() > to.getRank())
        return tensor::CollapseShapeOp::create(*this, to, tensor, *groups);
      return tensor::ExpandShapeOp::create(*this, to, tensor, *groups);
    }
  // Upstream cannot lower an expansion into several dynamic sizes.
  if (to.getNumDynamicDims() > 1)
    return tensor::ReshapeOp::create(
        *this, to, tensor,
        tensor::FromElementsOp::create(*this, indices(extents)));
  // Any other reshape goes through a vector.
  if (from.getRank() == 0)
    tensor = tensor::ExpandShapeOp::create(*this, from.clone({1}), tensor,
                                           groupAll(0));
  else if (from.getRank() > 1)
    tensor = tensor::CollapseShapeOp::create(*this, tensor,
                                             groupAll(from.getRank()));
  tensor =
      cast(tensor,
           from.clone({to.hasStaticShape() ? to.getNumElements() : kDynamic}));
  if (to.getRank() == 0)
    return tensor::CollapseShapeOp::create(*this, to, tensor, groupAll(0));
  if (to.getRank() == 1)
    return tensor;
  return tensor::ExpandShapeOp::create(*this, to, tensor,
                                       groupAll(to.getRank()), extents);
}

Value LinalgBuilder::slice(Value tensor, ValueRange offsets,
                           ArrayRef<OpFoldResult> extents, ValueRange strides) {
  // An empty slice may start past the end, which tensor's verifier refuses.
  if (llvm::any_of(extents, isZeroInteger))
    return empty(extents, getElementTypeOrSelf(tensor));
  return tensor::ExtractSliceOp::create(
      *this, tensor, getAsOpFoldResult(offsets), extents,
      strides.empty() ? Extents(extents.size(), getIndexAttr(1))
                      : getAsOpFoldResult(strides));
}

Value LinalgBuilder::reverse(Value tensor, ArrayRef<int64_t> axes) {
  if (axes.empty())
    return tensor;
  Extents extents = getExtents(tensor);
  return generate(extents, getElementTypeOrSelf(tensor), [&](Values position) {
    for (int64_t axis : axes) {
      Value size = index(extents[axis]);
      position[axis] = subtract(subtract(size, index(1)), position[axis]);
    }
    return read(tensor, position);
  });
}

Value LinalgBuilder::pad(Value tensor, Value scalar, ValueRange low,
                         ValueRange high, ValueRange interior) {
  auto areZeros = [](ValueRange amounts) {
    return areAllConstantIntValue(getAsOpFoldResult(amounts), 0);
  };
  Values before, after, strides, cuts;
  Extents extents = getExtents(tensor), grown, kept;
  Value zero = index(0), one = index(1);
  for (auto [extent, lowAmount, highAmount, gap] :
       llvm::zip_equal(extents, low, high, interior)) {
    Value size = index(extent);
    size = add(size, multiply(max(subtract(size, one), zero), gap));
    before.push_back(max(lowAmount, zero));
    after.push_back(max(highAmount, zero));
    strides.push_back(add(gap, one));
    cuts.push_back(subtract(before.back(), lowAmount));
    grown.push_back(
        getAsOpFoldResult(add(size, add(before.back(), after.back()))));
    kept.push_back(getAsOpFoldResult(add(size, add(lowAmount, highAmount))));
  }
  if (llvm::any_of(extents, isZeroInteger))
    return fill(kept, scalar);
  if (!areZeros(interior))
    tensor = tensor::InsertSliceOp::create(*this, tensor, fill(grown, scalar),
                                           getAsOpFoldResult(before), extents,
                                           getAsOpFoldResult(strides));
  else if (!areZeros(before) || !areZeros(after))
    tensor =
        tensor::PadOp::create(*this, Type(), tensor, getAsOpFoldResult(before),
                              getAsOpFoldResult(after), scalar);
  auto isNotNegative = [](Value amount) {
    return getConstantIntValue(amount).value_or(-1) >= 0;
  };
  if (llvm::all_of(low, isNotNegative) && llvm::all_of(high, isNotNegative))
    return tensor;
  return slice(tensor, cuts, kept);
}

Values LinalgBuilder::locate(const SliceMap &map, ValueRange position,
                             Value indices, int64_t rank,
                             function_ref<Value(Value, int64_t)> adjust) {
  Values entry, target(rank, index(0));
  for (auto [axis, step] : llvm::enumerate(position))
    if (!llvm::is_contained(map.windowDims, int64_t(axis)))
      entry.push_back(step);
  bool hasVector = map.vectorDim < Shape::of(indices).getRank();
  if (hasVector)
    entry.insert(entry.begin() + map.vectorDim, Value());
  for (auto [component, axis] : llvm::enumerate(map.indexedDims)) {
    if (hasVector)
      entry[map.vectorDim] = index(int64_t(component));
    target[axis] = adjust(readIndex(indices, entry), axis);
  }
  for (auto [axis, source] : llvm::zip_equal(map.batchDims, map.indexBatchDims))
    target[axis] = entry[source];
  for (auto [axis, source] :
       llvm::zip_equal(map.getKeptDims(rank), map.windowDims))
    target[axis] = add(target[axis], position[source]);
  return target;
}

Values LinalgBuilder::within(OpBuilder &nested, function_ref<Values()> body) {
  InsertionGuard guard(*this);
  restoreInsertionPoint(nested.saveInsertionPoint());
  return body();
}

ValueRange LinalgBuilder::generic(ValueRange inputs, ValueRange outputs,
                                  ArrayRef<AffineMap> maps, Body body) {
  SmallVector<utils::IteratorType> iterators;
  for (unsigned loop : llvm::seq(maps.back().getNumDims()))
    iterators.push_back(maps.back().isFunctionOfDim(loop)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);
  return linalg::GenericOp::create(
             *this, outputs.getTypes(), inputs, outputs, maps, iterators,
             [&](OpBuilder &nested, Location loc, ValueRange elements) {
               linalg::YieldOp::create(
                   nested, loc, within(nested, [&] { return body(elements); }));
             })
      .getResults();
}

Value LinalgBuilder::generate(ArrayRef<OpFoldResult> extents, Type elementType,
                              function_ref<Value(ValueRange)> element) {
  return generic({}, empty(extents, elementType),
                 getMultiDimIdentityMap(extents.size()), [&](ValueRange) {
                   Values position;
                   for (size_t axis : llvm::seq(extents.size()))
                     position.push_back(linalg::IndexOp::create(*this, axis));
                   return Values{element(position)};
                 })[0];
}

Values LinalgBuilder::loop(ArrayRef<OpFoldResult> extents, ValueRange values,
                           function_ref<Values(ValueRange, ValueRange)> body) {
  Values zeros(extents.size(), index(0)), ones(extents.size(), index(1));
  return scf::buildLoopNest(
             *this, getLoc(), zeros, indices(extents), ones, values,
             [&](OpBuilder &nested, Location, ValueRange position,
                 ValueRange carried) {
               return within(nested, [&] { return body(position, carried); });
             })
      .results;
}

void stablehlo::addLowering(
    RewritePatternSet &patterns, StringRef opName,
    std::function<FailureOr<Values>(Operation *, LinalgBuilder &)> lower) {
  auto rewrite = [lower = std::move(lower)](Operation *op,
                                            PatternRewriter &rewriter) {
    if (isa_and_nonnull<StablehloDialect>(op->getParentOp()->getDialect()))
      return rewriter.notifyMatchFailure(op, "its parent comes first");
    auto isPlain = [](Type type) {
      auto tensor = dyn_cast<RankedTensorType>(type);
      return tensor && !tensor.getEncoding() &&
             isa<IntegerType, IndexType, FloatType, ComplexType>(
                 tensor.getElementType());
    };
    if (!llvm::all_of(op->getOperandTypes(), isPlain) ||
        !llvm::all_of(op->getResultTypes(), isPlain))
      return rewriter.notifyMatchFailure(op, "a type is no plain tensor");
    if (!isa<IfOp, CaseOp, WhileOp>(op) &&
        !llvm::all_of(op->getRegions(), isScalarRegion))
      return rewriter.notifyMatchFailure(op, "its region is not elementwise");
    LinalgBuilder builder(op, rewriter);
    FailureOr<Values> results = lower(op, builder);
    if (failed(results))
      return failure();
    builder.setInsertionPoint(op);
    rewriter.replaceOp(op, builder.cast(*results, op->getResultTypes()));
    return success();
  };
  sluice::addPatternOn(patterns, opName, opName, rewrite);
}
