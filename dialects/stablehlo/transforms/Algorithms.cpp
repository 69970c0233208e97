//===- Algorithms.cpp - Loops, sorting and sums on HloBuilder -------------===//

#include "dialects/stablehlo/transforms/Algorithms.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

Exprs stablehlo::loop(ArrayRef<Expr> initial,
                      function_ref<Expr(ArrayRef<Expr>)> condition,
                      function_ref<Exprs(ArrayRef<Expr>)> body) {
  HloBuilder &builder = initial.front().getBuilder();
  SmallVector<Value> operands(initial);
  TypeRange types = ValueRange(operands).getTypes();
  OperationState state(operands.front().getLoc(), WhileOp::getOperationName(),
                       operands, types);
  builder.addRegion(state, types, [&](ArrayRef<Expr> values) {
    return SmallVector<Value>{condition(values)};
  });
  builder.addRegion(state, types, [&](ArrayRef<Expr> values) {
    SmallVector<Value> next;
    for (auto [value, type] : llvm::zip_equal(body(values), types))
      next.push_back(castShape(builder, value, type));
    return next;
  });
  return builder.wrapEach(builder.create(state)->getResults());
}

std::pair<Expr, Expr> stablehlo::sort(Expr keys, int64_t axis, Type indexType,
                                      function_ref<Expr(Expr, Expr)> precedes) {
  HloBuilder &builder = keys.getBuilder();
  Type element = keys.getElementType();
  Expr indices = builder.iota(getSizes(keys), axis, indexType);
  Operation *op = builder.emit(
      SortOp::getOperationName(), {keys.getType(), indices.getType()},
      {keys, indices},
      {builder.integer("dimension", axis),
       builder.getNamedAttr("is_stable", builder.getBoolAttr(true))},
      {element, element, indexType, indexType},
      [&](ArrayRef<Expr> pairs) -> SmallVector<Value> {
        return {precedes(pairs[0], pairs[1])};
      });
  return {builder.wrap(op->getResult(0)), builder.wrap(op->getResult(1))};
}

/// Doubles the span of each partial result, so the work is n log n.
Expr stablehlo::scan(Expr x, Monoid monoid, int64_t axis, bool isReversed,
                     bool isExclusive) {
  HloBuilder &builder = x.getBuilder();
  Expr identity = monoid.getIdentity(builder, x.getElementType());
  auto shift = [&](Expr totals, Size distance) {
    Sizes low(totals.getRank(), 0), high = low;
    (isReversed ? high : low)[axis] = distance;
    (isReversed ? low : high)[axis] = Size(0) - distance;
    return pad(totals, identity, low, high);
  };
  Size size = getSize(x, axis);
  if (isExclusive && size.known != 0)
    x = shift(x, 1);
  if (size.isKnown()) {
    for (int64_t distance = 1; distance < size.known; distance *= 2)
      x = monoid.combine(shift(x, distance), x);
    return x;
  }
  return loop(
             {x, builder.scalar(Size(1))},
             [&](ArrayRef<Expr> state) { return state[1] < size.value; },
             [&](ArrayRef<Expr> state) -> Exprs {
               return {
                   monoid.combine(shift(state[0], Size(state[1])), state[0]),
                   state[1] * 2.0};
             })
      .front();
}

Expr stablehlo::scatter(Expr x, Expr indices, Expr updates, int64_t indexLength,
                        int64_t batchRank,
                        function_ref<Expr(Expr, Expr)> combine) {
  HloBuilder &builder = x.getBuilder();
  auto indexed = llvm::to_vector(llvm::seq(indexLength));
  auto numbers = ScatterDimensionNumbersAttr::get(
      x.getContext(), llvm::to_vector(llvm::seq(batchRank, updates.getRank())),
      indexed, {}, {}, indexed, batchRank);
  Type element = x.getElementType();
  Operation *op = builder.emit(
      ScatterOp::getOperationName(), x.getType(), {x, indices, updates},
      builder.getNamedAttr("scatter_dimension_numbers", numbers),
      {element, element}, [&](ArrayRef<Expr> pair) -> SmallVector<Value> {
        return {combine(pair[0], pair[1])};
      });
  return builder.wrap(op->getResult(0));
}

Expr stablehlo::scatter(Expr x, Expr indices, Expr updates, int64_t indexLength,
                        int64_t batchRank) {
  return scatter(x, indices, updates, indexLength, batchRank,
                 [](Expr, Expr update) { return update; });
}

Exprs stablehlo::sliceWindows(Expr x, Expr filler, ArrayRef<WindowDim> dims,
                              ArrayRef<Size> positions) {
  Sizes low, high;
  Dims interior, strides, window;
  for (const WindowDim &dim : dims) {
    low.push_back(dim.padLow);
    high.push_back(dim.padHigh);
    interior.push_back(dim.inputDilation - 1);
    strides.push_back(dim.stride);
    window.push_back(dim.size);
  }
  x = pad(x, filler, low, high, interior);
  Exprs slices;
  for (int64_t element : llvm::seq(multiplyDims(window))) {
    Sizes begins;
    for (auto [offset, dim] :
         llvm::zip_equal(delinearize(element, computeStrides(window)), dims))
      begins.push_back(offset * dim.dilation);
    slices.push_back(slice(x, begins, positions, strides));
  }
  return slices;
}

Exprs stablehlo::applyRegion(Region &region, ArrayRef<Expr> arguments) {
  HloBuilder &builder = arguments.front().getBuilder();
  Sizes sizes = getSizes(arguments.front());
  IRMapping tensors;
  for (auto [scalar, tensor] :
       llvm::zip_equal(region.getArguments(), arguments))
    tensors.map(scalar, Value(convert(tensor, getElementTypeOrSelf(scalar))));
  auto getTensors = [&](Operation &op) {
    for (Value operand : op.getOperands())
      if (!tensors.contains(operand))
        tensors.map(operand, Value(broadcast(builder.wrap(operand), sizes)));
    return llvm::map_to_vector(op.getOperands(), [&](Value operand) {
      return tensors.lookup(operand);
    });
  };
  for (Operation &op : region.front().without_terminator()) {
    Value result = op.getResult(0);
    if (auto constant = dyn_cast<ConstantOp>(op)) {
      tensors.map(result, Value(broadcast(builder.constant(constant.getValue()),
                                          sizes)));
      continue;
    }
    Type type =
        RankedTensorType::get(getDims(sizes), getElementTypeOrSelf(result));
    tensors.map(result,
                builder
                    .emit(op.getName().getStringRef(), type, getTensors(op),
                          op.getAttrDictionary().getValue())
                    ->getResult(0));
  }
  return builder.wrapEach(getTensors(region.front().back()));
}
