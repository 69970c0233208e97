//===- TosaBuilderMovement.cpp - Rearranging data in TOSA -----------------===//

#include "passes/tfl_to_tosa/TosaBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

Value TosaBuilder::reshape(Value input, ArrayRef<int64_t> dims) {
  if (llvm::count(dims, kDynamic) > 1)
    return refuse("TOSA reshapes to at most one dynamic dimension");
  if (isRefused() || Shape::of(input) == Shape(dims))
    return input;
  int64_t count = Shape::of(input).getNumElements();
  if (isKnown(count) && count > 0 && llvm::is_contained(dims, kDynamic)) {
    Dims sizes(dims);
    int64_t &unknown = *llvm::find(sizes, kDynamic);
    unknown = 1;
    unknown = count / std::max<int64_t>(multiplyDims(sizes), 1);
    return reshape(input, sizes);
  }
  if (!areCompatible(count, multiplyDims(dims)))
    return refuse(kShapesDoNotFit);
  if (std::optional<Tensor> value = getConstant(input);
      value && count == multiplyDims(dims))
    return constant(value->reshape(dims));
  if (auto previous = input.getDefiningOp<tosa::ReshapeOp>())
    return reshape(previous.getInput1(), dims);
  return op<tosa::ReshapeOp>({input, shape(dims)});
}

Value TosaBuilder::toRank(Value input, int64_t rank) {
  Dims dims = getDims(input);
  dims.insert(dims.begin(), std::max<int64_t>(rank - dims.size(), 0), 1);
  return int64_t(dims.size()) == getRank(input) ? input : reshape(input, dims);
}

Value TosaBuilder::transpose(Value input, ArrayRef<int64_t> permutation) {
  if (isRefused() || llvm::is_sorted(permutation))
    return input;
  Dims dims = getDims(input), moved;
  if (dims.size() != permutation.size())
    return refuse(kShapesDoNotFit);
  Dims order = llvm::filter_to_vector<6>(
      permutation, [&](int64_t axis) { return dims[axis] != 1; });
  for (int64_t axis : permutation)
    moved.push_back(dims[axis]);
  if (llvm::is_sorted(order) && canReshapeTo(moved))
    return reshape(input, moved);
  return op<tosa::TransposeOp>(
      input, builder.getNamedAttr(
                 "perms", builder.getDenseI32ArrayAttr(
                              llvm::to_vector_of<int32_t>(permutation))));
}

Value TosaBuilder::slice(Value input, ArrayRef<int64_t> begin,
                         ArrayRef<int64_t> sizes) {
  if (Shape::of(input) == Shape(sizes) &&
      llvm::count(begin, 0) == getRank(input))
    return input;
  if (llvm::is_contained(sizes, 0))
    return refuse(kNoEmptyTensors);
  return op<tosa::SliceOp>({input, shape(begin), shape(sizes)});
}

Value TosaBuilder::sliceAxis(Value input, int64_t axis, int64_t begin,
                             int64_t size) {
  if (isRefused())
    return input;
  if (!isKnown(begin))
    return refuse(kNeedsStaticSize);
  Dims sizes = getDims(input), begins(sizes.size(), 0);
  begins[axis] = begin;
  sizes[axis] = size;
  return slice(input, begins, sizes);
}

Value TosaBuilder::pad(Value input, ArrayRef<int64_t> edges, Term value) {
  if (llvm::all_of(edges, [](int64_t edge) { return edge == 0; }))
    return input;
  if (int64_t(edges.size()) != 2 * getRank(input) ||
      *llvm::min_element(edges) < 0)
    return refuse("its padding does not fit");
  // MLIR's validation holds the number of edges against the limit on ranks. So
  // an axis that is not padded joins the one before it, if that gets below it.
  constexpr int64_t maxRank = 3;
  if (getRank(input) > maxRank && Shape::of(input).isStatic()) {
    Dims padded = getDims(input), joined, joinedEdges;
    for (auto [axis, size] : llvm::enumerate(padded)) {
      int64_t low = edges[2 * axis], high = edges[2 * axis + 1];
      if (axis == 0 || low != 0 || high != 0) {
        joined.push_back(size);
        joinedEdges.append({low, high});
      } else {
        joined.back() *= size;
        for (int64_t &edge : MutableArrayRef(joinedEdges).take_back(2))
          edge *= size;
      }
      size += low + high;
    }
    if (int64_t(joined.size()) <= maxRank)
      return reshape(pad(reshape(input, joined), joinedEdges, value), padded);
  }
  return op<tosa::PadOp>(
      {input, shape(edges),
       value.value ? reshape(value.value, 1)
                   : number(value.number, getElementTypeOrSelf(input))});
}

Value TosaBuilder::padAxis(Value input, int64_t axis, int64_t low, int64_t high,
                           Term value) {
  if (isRefused())
    return input;
  Dims edges(2 * getRank(input), 0);
  edges[2 * axis] = low;
  edges[2 * axis + 1] = high;
  return pad(input, edges, value);
}

Value TosaBuilder::concat(ArrayRef<Value> inputs, int64_t axis) {
  // The longest list of tensors that level 8K allows.
  constexpr size_t maxInputs = 64;
  if (inputs.size() == 1)
    return inputs.front();
  if (inputs.size() <= maxInputs)
    return op<tosa::ConcatOp>(inputs, i32("axis", axis));
  size_t half = inputs.size() / 2;
  return concat({concat(inputs.take_front(half), axis),
                 concat(inputs.drop_front(half), axis)},
                axis);
}

Value TosaBuilder::tile(Value input, ArrayRef<int64_t> multiples) {
  if (llvm::all_of(multiples, [](int64_t count) { return count == 1; }))
    return input;
  if (llvm::is_contained(multiples, kDynamic))
    return refuse(kNeedsStaticSize);
  return op<tosa::TileOp>({input, shape(multiples)});
}

Value TosaBuilder::broadcast(Value input, ArrayRef<int64_t> dims) {
  input = toRank(input, dims.size());
  Dims multiples = getDims(input);
  for (auto [count, size] :
       llvm::zip(llvm::reverse(multiples), llvm::reverse(dims)))
    count = count == 1 ? size : 1;
  return tile(input, multiples);
}

Value TosaBuilder::gather(Value input, Value indices, int64_t axis,
                          int64_t batchDims) {
  if (isRefused())
    return input;
  Type element = getElementTypeOrSelf(input);
  if (element.isInteger(1))
    return cast(
        gather(cast(input, builder.getI8Type()), indices, axis, batchDims),
        element);
  Dims inputDims = getDims(input), indexDims = getDims(indices);
  ArrayRef<int64_t> dims = inputDims;
  ArrayRef<int64_t> picks = ArrayRef(indexDims).drop_front(batchDims);
  int64_t batch = multiplyDims(dims.take_front(batchDims));
  int64_t outer = multiplyDims(dims.slice(batchDims, axis - batchDims));
  int64_t inner = multiplyDims(dims.drop_front(axis + 1));
  int64_t count = multiplyDims(picks);

  if (outer != 1)
    input = transpose(reshape(input, {batch, outer, dims[axis], inner}),
                      {0, 2, 1, 3});
  Value rows = op<tosa::GatherOp>(
      {reshape(input, {batch, dims[axis], multiplyDims(outer, inner)}),
       reshape(cast(indices, builder.getI32Type()), {batch, count})});
  if (outer != 1)
    rows = transpose(reshape(rows, {batch, count, outer, inner}), {0, 2, 1, 3});
  Dims result(dims.take_front(axis));
  llvm::append_range(result, picks);
  llvm::append_range(result, dims.drop_front(axis + 1));
  return reshape(rows, result);
}
