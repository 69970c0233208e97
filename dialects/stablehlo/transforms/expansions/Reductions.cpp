//===- Reductions.cpp - Expanding ops with a region on elements -----------===//

#include "dialects/stablehlo/transforms/expansions/Expansion.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// A window is spelled out element by element.
constexpr int64_t kMaxWindowElements = 256;

static Expansion expandMap(MapOp op, ArrayRef<Expr> operands) {
  return applyRegion(op.getComputation(), operands);
}

static Exprs applyToPairs(Region &body, Exprs lhs, ArrayRef<Expr> rhs) {
  llvm::append_range(lhs, rhs);
  return applyRegion(body, lhs);
}

/// The initial values of a reduction, as its results are before any element.
static Exprs getStart(Operation *op, ArrayRef<Expr> initial) {
  Exprs start;
  for (auto [x, type] : llvm::zip_equal(initial, op->getResultTypes()))
    start.push_back(broadcast(convert(x, getElementTypeOrSelf(type)),
                              Sizes(Shape::of(type).getDims())));
  return start;
}

static bool isStatic(Operation *op) {
  auto hasStaticShape = [](Type type) { return Shape::of(type).isStatic(); };
  return llvm::all_of(op->getOperandTypes(), hasStaticShape) &&
         llvm::all_of(op->getResultTypes(), hasStaticShape);
}

/// Combines neighbors until one element is left.
static Expansion expandReduce(ReduceOp op, ArrayRef<Expr> operands) {
  if (!isStatic(op))
    return "it has dynamic sizes";
  Exprs totals = getStart(op, operands.take_back(op.getNumResults())), rows;
  Dims order(op.getDimensions());
  llvm::sort(order);
  int64_t count = multiplyDims(pick(operands[0].getType().getShape(), order));
  if (count == 0)
    return totals;
  order.append(getOtherDims(operands[0].getRank(), order));
  Sizes sizes = getSizes(totals[0]);
  int64_t width = product(sizes).known;
  for (auto [x, total] : llvm::zip(operands, totals))
    rows.push_back(reshape(transpose(convert(x, total.getElementType()), order),
                           {count, width}));
  for (; count > 1; count = (count + 1) / 2) {
    auto getHalves = [&](int64_t first) {
      return llvm::map_to_vector(rows, [&](Expr x) {
        return slice(x, {first, 0}, {count / 2, width}, {2, 1});
      });
    };
    Exprs evens = getHalves(0);
    for (auto [x, pairs] :
         llvm::zip_equal(rows, applyToPairs(op.getBody(), evens, getHalves(1))))
      x = count % 2 ? concatenate({pairs, sliceAxis(x, 0, count - 1, 1)}, 0)
                    : pairs;
  }
  for (Expr &x : rows)
    x = reshape(x, sizes);
  return applyToPairs(op.getBody(), totals, rows);
}

static bool hasSmallWindow(Operation *op, ArrayRef<int64_t> sizes) {
  int64_t count = multiplyDims(sizes);
  return isStatic(op) && count > 0 && count <= kMaxWindowElements;
}

static Expansion expandReduceWindow(ReduceWindowOp op,
                                    ArrayRef<Expr> operands) {
  if (!hasSmallWindow(op, op.getWindowDimensions()))
    return "it has dynamic sizes or a large window";
  ArrayRef<Expr> initial = operands.take_back(op.getNumResults());
  Exprs totals = getStart(op, initial);
  if (totals[0].getType().getNumElements() == 0)
    return totals;
  Window window = *getWindow(std::nullopt, op);
  SmallVector<Exprs> slices;
  for (auto [x, filler] : llvm::zip(operands, initial))
    slices.push_back(sliceWindows(x, filler, window.dims, getSizes(totals[0])));
  for (size_t element : llvm::seq(slices[0].size()))
    totals = applyToPairs(op.getBody(), totals,
                          llvm::map_to_vector(slices, [&](const Exprs &each) {
                            return each[element];
                          }));
  return totals;
}

static Expansion expandSelectAndScatter(SelectAndScatterOp op,
                                        ArrayRef<Expr> operands) {
  ArrayRef<int64_t> window =
      op.getWindowDimensions().value_or(ArrayRef<int64_t>());
  if (!hasSmallWindow(op, window))
    return "it has dynamic sizes or a large window";
  Expr result = getStart(op, operands[2]).front();
  if (operands[1].getType().getNumElements() == 0)
    return result;
  HloBuilder &builder = result.getBuilder();
  SmallVector<WindowDim, 4> dims = getWindow(std::nullopt, op)->dims;
  Sizes sizes = getSizes(operands[0]), positions = getSizes(operands[1]);
  Type i32 = builder.getI32Type();
  Expr none = builder.scalar(i32, -1);
  Exprs values =
      sliceWindows(operands[0], builder.scalar(operands[0].getElementType(), 0),
                   dims, positions);
  Exprs marks = sliceWindows(broadcast(builder.scalar(i32, 1), sizes), none,
                             dims, positions);

  // The element of each window that is chosen, which is never padding.
  Expr best = values.front(), chosen = broadcast(none, positions);
  for (auto [element, value, mark] : llvm::enumerate(values, marks)) {
    Expr loses = ~applyRegion(op.getSelect(), {best, value}).front();
    loses = loses | (chosen < 0.0);
    Expr wins = loses & (mark > 0.0);
    best = select(wins, value, best);
    chosen = select(wins, double(element), chosen);
  }
  // From the last element to the first, each place gets its windows in order.
  for (int64_t element : llvm::reverse(llvm::seq<int64_t>(values.size()))) {
    Sizes low, high;
    Dims interior;
    for (auto [offset, dim, size, count] :
         llvm::zip_equal(delinearize(element, computeStrides(window)), dims,
                         sizes, positions)) {
      low.push_back(offset - dim.padLow);
      high.push_back(size - low.back() - (count - 1) * dim.stride - 1);
      interior.push_back(dim.stride - 1);
    }
    Expr isHit = equal(pad(chosen, none, low, high, interior), double(element));
    Expr sent =
        pad(operands[1], builder.scalar(operands[1].getElementType(), 0), low,
            high, interior);
    result = select(isHit, applyRegion(op.getScatter(), {result, sent}).front(),
                    result);
  }
  return result;
}

void stablehlo::populateReductionExpansions(RewritePatternSet &patterns) {
  addExpansion(patterns, "ExpandMap", expandMap);
  addExpansion(patterns, "ExpandReduce", expandReduce);
  addExpansion(patterns, "ExpandReduceWindow", expandReduceWindow);
  addExpansion(patterns, "ExpandSelectAndScatter", expandSelectAndScatter);
}
