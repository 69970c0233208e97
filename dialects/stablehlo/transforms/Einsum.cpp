//===- Einsum.cpp - Einsum as reductions and one product ------------------===//

#include "dialects/stablehlo/ir/Geometry.h"
#include "dialects/stablehlo/transforms/Algorithms.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static int64_t findAxis(ArrayRef<int64_t> labels, int64_t label) {
  return llvm::find(labels, label) - labels.begin();
}

static Dims findAxes(ArrayRef<int64_t> labels, ArrayRef<int64_t> wanted) {
  return llvm::map_to_vector<6>(
      wanted, [&](int64_t label) { return findAxis(labels, label); });
}

/// Zeroes `x` wherever two axes with one label have different indices.
static Expr keepDiagonals(Expr x, ArrayRef<int64_t> labels) {
  HloBuilder &builder = x.getBuilder();
  for (auto [axis, label] : llvm::enumerate(labels)) {
    int64_t first = findAxis(labels, label);
    if (first == int64_t(axis))
      continue;
    Sizes sizes = getSizes(x);
    Expr rows = builder.iota(sizes, first, builder.getI32Type());
    x = select(equal(rows, builder.iota(sizes, axis, builder.getI32Type())), x,
               0);
  }
  return x;
}

Expr stablehlo::einsum(const EinsumEquation &equation,
                       ArrayRef<Expr> operands) {
  // The negative labels, which an ellipsis stands for, broadcast.
  llvm::SmallDenseMap<int64_t, Sizes> sizes;
  for (auto [x, labels] : llvm::zip_equal(operands, equation.inputs))
    for (auto [size, label] : llvm::zip_equal(getSizes(x), labels))
      if (Sizes &known = sizes[label]; known.empty() || label < 0)
        known = broadcastSizes(known, size);
  auto getSizesOf = [&](ArrayRef<int64_t> labels) {
    return llvm::map_to_vector<4>(
        labels, [&](int64_t label) { return sizes[label].front(); });
  };

  // Each factor keeps one axis for each label that something else has too.
  Exprs factors;
  SmallVector<Dims, 2> kept;
  for (auto [index, labels] : llvm::enumerate(equation.inputs)) {
    Dims &own = kept.emplace_back(), summed;
    for (auto [axis, label] : llvm::enumerate(labels)) {
      bool isNeeded = llvm::is_contained(equation.output, label) ||
                      (operands.size() == 2 &&
                       llvm::is_contained(equation.inputs[1 - index], label));
      if (isNeeded && !llvm::is_contained(own, label))
        own.push_back(label);
      else
        summed.push_back(axis);
    }
    Expr x = broadcast(operands[index], getSizesOf(labels));
    factors.push_back(reduce(keepDiagonals(x, labels), {Monoid::Sum}, summed));
  }

  Expr result = factors.front();
  Dims labels = kept.front();
  if (factors.size() == 2) {
    Dims batch, inner;
    for (int64_t label : kept[0])
      if (llvm::is_contained(kept[1], label))
        (llvm::is_contained(equation.output, label) ? batch : inner)
            .push_back(label);
    result = dot(factors[0], factors[1],
                 DotDimensionNumbersAttr::get(
                     result.getContext(), findAxes(kept[0], batch),
                     findAxes(kept[1], batch), findAxes(kept[0], inner),
                     findAxes(kept[1], inner)));
    labels = batch;
    for (int64_t label : llvm::concat<int64_t>(kept[0], kept[1]))
      if (!llvm::is_contained(batch, label) &&
          !llvm::is_contained(inner, label))
        labels.push_back(label);
  }
  Dims axes = findAxes(equation.output, labels);
  result = transpose(result, getSortingOrder(axes));
  llvm::sort(axes);
  return keepDiagonals(broadcast(result, getSizesOf(equation.output), axes),
                       equation.output);
}
