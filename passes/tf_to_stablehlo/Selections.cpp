//===- Selections.cpp - Lowers ops whose sizes depend on values -----------===//

#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Expr toI64(Expr x) { return convert(x, x.getBuilder().getI64Type()); }

static Expr flatten(Expr x) { return reshape(x, product(getSizes(x))); }

/// 0, 1, ... for each row of `x`.
static Expr countRows(Expr x) {
  HloBuilder &builder = x.getBuilder();
  return builder.iota(getSize(x, 0), 0, builder.getI64Type());
}

/// For each element of the vector `mask`, how many before it are true.
static Expr countBefore(Expr mask) {
  return scan(toI64(mask), {Monoid::Sum}, 0, /*isReversed=*/false,
              /*isExclusive=*/true);
}

/// The indices of the true elements of the vector `mask`, which become the rows
/// of `result`.
static Expr findTrue(Source &op, unsigned result, Expr mask) {
  Size count =
      op.getResultSize(result, 0, Size(reduce(toI64(mask), {Monoid::Sum}, 0)));
  Expr zeros = broadcast(op.builder.scalar(Size(0)), count);
  // A scatter drops what is out of range.
  Expr positions = select(mask, countBefore(mask), -1);
  return scatter(zeros, positions, countRows(mask), /*indexLength=*/1,
                 /*batchRank=*/1);
}

static Results lowerWhere(Source &op) {
  Expr positions = findTrue(op, 0, flatten(notEqual(op[0], 0)));
  Sizes sizes = getSizes(op[0]),
        shape = {getSize(positions, 0), op[0].getRank()};
  Sizes strides;
  for (size_t axis : llvm::seq(sizes.size()))
    strides.push_back(product(ArrayRef(sizes).drop_front(axis + 1)));
  Expr steps = broadcast(positions, shape, 0);
  steps = steps / broadcast(op.builder.vector(strides), shape);
  return apply<RemOp>(steps, broadcast(op.builder.vector(sizes), shape));
}

/// For each element of the vector `x`, the index of the first that equals it.
/// NaN equals only its own occurrence.
static Expr findFirstEqual(Expr x) {
  HloBuilder &builder = x.getBuilder();
  auto [sorted, order] = sort(x, 0, builder.getI64Type(), [](Expr a, Expr b) {
    Expr isNumber = equal(a, a);
    return isNumber & ~compare(a, ComparisonDirection::GE, b);
  });
  Expr steps = countRows(x);
  Expr startsRun = notEqual(sorted, take(sorted, steps - 1.0, 0));
  Expr starts = scan(select(startsRun, steps, 0), {Monoid::Max}, 0);
  return scatter(steps, order, take(order, starts, 0), /*indexLength=*/1,
                 /*batchRank=*/1);
}

static Results lowerUnique(Source &op) {
  if (op[0].getRank() != 1 || op[0].isComplex())
    return op.refuse("its operand is no vector of real numbers");
  Type indexType = op.getType(1).getElementType();
  Expr firsts = findFirstEqual(op[0]),
       isFirst = equal(firsts, countRows(firsts));
  Expr values = take(op[0], findTrue(op, 0, isFirst), 0);
  Expr indices = take(countBefore(isFirst), firsts, 0);
  Exprs results = {values, convert(indices, indexType)};
  if (op->getNumResults() == 2)
    return results;
  Expr zeros = broadcast(op.builder.scalar(indexType, 0), getSizes(values));
  Expr ones = broadcast(op.builder.scalar(indexType, 1), getSizes(indices));
  results.push_back(scatter(zeros, indices, ones, /*indexLength=*/1,
                            /*batchRank=*/1,
                            [](Expr x, Expr y) { return x + y; }));
  return results;
}

static Results lowerListDiff(Source &op) {
  if (op[0].getRank() != 1 || op[1].getRank() != 1 || op[0].isComplex())
    return op.refuse("its operands are no vectors of real numbers");
  Size removed = getSize(op[1], 0);
  Expr firsts = findFirstEqual(concatenate({op[1], op[0]}, 0));
  firsts = sliceAxis(firsts, 0, removed, getSize(op[0], 0));
  Expr positions = findTrue(op, 0, ~(firsts < op.builder.scalar(removed)));
  return Exprs{take(op[0], positions, 0),
               convert(positions, op.getType(1).getElementType())};
}

/// `data` with one axis for all of those of `indices`.
static Expr toRows(Expr data, Expr indices) {
  Sizes sizes = {product(getSizes(indices))};
  llvm::append_range(sizes,
                     llvm::drop_begin(getSizes(data), indices.getRank()));
  return reshape(data, sizes);
}

static Results lowerPartition(Source &op) {
  if (op[0].getRank() < op[1].getRank())
    return op.refuse("its partitions have more axes than its data");
  Expr rows = toRows(op[0], op[1]), ids = flatten(op[1]);
  return llvm::map_to_vector(
      llvm::seq(op->getNumResults()), [&](unsigned part) {
        return take(rows, findTrue(op, part, equal(ids, part)), 0);
      });
}

/// Of several items for one row, the last one counts.
static Results lowerStitch(Source &op) {
  unsigned count = op->getNumOperands() / 2;
  Exprs indices, items;
  for (unsigned part : llvm::seq(count)) {
    indices.push_back(toI64(flatten(op[part])));
    items.push_back(toRows(op[count + part], op[part]));
  }
  Expr rows = concatenate(indices, 0);
  Size size =
      op.getResultSize(0, 0, max(Size(reduce(rows, {Monoid::Max}, 0)), -1) + 1);
  Expr zeros = broadcast(op.builder.scalar(Size(0)), size);
  Expr sources =
      scatter(zeros, rows, countRows(rows), /*indexLength=*/1, /*batchRank=*/1,
              [](Expr x, Expr y) { return apply<MaxOp>(x, y); });
  return take(concatenate(items, 0), sources, 0);
}

/// The axes along which each of two shapes is repeated to fit the other.
static Results lowerBroadcastGradientArgs(Source &op) {
  if (op[0].getRank() != 1 || op[1].getRank() != 1)
    return op.refuse("its operands are no vectors");
  Size lengths[] = {getSize(op[0], 0), getSize(op[1], 0)};
  Size rank = max(lengths[0], lengths[1]);
  Exprs shapes;
  // A missing size is -1, so that shapes of two ranks differ.
  for (unsigned side : {0, 1})
    shapes.push_back(pad(op[side],
                         op.builder.scalar(op[side].getElementType(), -1),
                         rank - lengths[side], Size(0)));
  Expr differ = reduce(notEqual(shapes[0], shapes[1]), {Monoid::Any}, 0);
  return llvm::map_to_vector(llvm::seq(2U), [&](unsigned side) {
    Expr axes =
        findTrue(op, side, equal(apply<AbsOp>(shapes[side]), 1) & differ);
    return convert(axes, op.getType(side).getElementType());
  });
}

/// The intersection over the union of each of `boxes` and the one that
/// `isChosen` marks. A box is two corners.
static Expr getOverlaps(Expr boxes, Expr isChosen) {
  Size count = getSize(boxes, 0);
  auto getChosen = [&](Expr x) {
    return reduce(select(isChosen, x, 0), {Monoid::Sum}, 0);
  };
  Exprs sides, shared;
  for (int64_t axis : {0, 1}) {
    Expr from = reshape(sliceAxis(boxes, 1, axis, 1), count);
    Expr to = reshape(sliceAxis(boxes, 1, axis + 2, 1), count);
    Expr low = apply<MinOp>(from, to), high = apply<MaxOp>(from, to);
    Expr end = apply<MinOp>(high, getChosen(high));
    sides.push_back(high - low);
    shared.push_back(apply<MaxOp>(end - apply<MaxOp>(low, getChosen(low)), 0));
  }
  Expr areas = sides[0] * sides[1], common = shared[0] * shared[1];
  Expr overlaps = common / (areas + getChosen(areas) - common);
  return select(common > 0.0, overlaps, 0);
}

static Results lowerSuppression(Source &op) {
  if (op[0].getRank() != 2 || op[1].getRank() != 1)
    return op.refuse("it needs a matrix of boxes and a vector of scores");
  HloBuilder &builder = op.builder;
  Type f32 = builder.getF32Type(), i32 = builder.getI32Type();
  auto getNumber = [&](unsigned operand) {
    return convert(reshape(op[operand], {}), f32);
  };
  bool isSoft = op.getName().ends_with("V5"),
       pads = op.getFlag("pad_to_max_output_size");
  Expr boxes = convert(op[0], f32), scores = convert(op[1], f32);
  Expr maxOverlap = getNumber(3), minScore = getNumber(4);
  Size limit = op.getElements(2, 1)[0];
  if (!pads)
    limit = min(limit, getSize(scores, 0));
  Expr numbers = builder.iota(getSizes(scores), 0, i32);
  Expr slots = builder.iota(limit, 0, builder.getI64Type());

  // A box that is out of the running has a score of -inf.
  enum { Scores, Count, Picks, PickedScores };
  Exprs state = loop(
      {select(scores > minScore, scores, -INFINITY), builder.scalar(Size(0)),
       broadcast(builder.scalar(i32, 0), limit),
       broadcast(builder.scalar(f32, 0), limit)},
      [&](ArrayRef<Expr> current) {
        Expr hasRoom = current[Count] < builder.scalar(limit);
        return hasRoom & (reduce(current[Scores], {Monoid::Max}, 0) > minScore);
      },
      [&](ArrayRef<Expr> current) -> Exprs {
        Expr best = reduce(current[Scores], {Monoid::Max}, 0);
        Expr pick =
            reduce(select(equal(current[Scores], best), numbers, INT32_MAX),
                   {Monoid::Min}, 0);
        Expr isPick = equal(numbers, pick),
             overlaps = getOverlaps(boxes, isPick);
        Expr next = select(overlaps > maxOverlap, -INFINITY, current[Scores]);
        if (isSoft) {
          Expr sigma = getNumber(5), rate = -0.5 / sigma;
          Expr faded =
              current[Scores] * apply<ExpOp>(overlaps * overlaps * rate);
          faded = select(current[Scores] > minScore, faded, -INFINITY);
          next = select(sigma > 0.0, faded, next);
        }
        Expr isSlot = equal(slots, current[Count]);
        return {select(isPick, -INFINITY, next), current[Count] + 1.0,
                select(isSlot, pick, current[Picks]),
                select(isSlot, best, current[PickedScores])};
      });
  auto trim = [&](Expr x) {
    return pads ? x : sliceAxis(x, 0, 0, Size(state[Count]));
  };
  Exprs results = {trim(state[Picks])};
  if (isSoft)
    results.push_back(
        convert(trim(state[PickedScores]), op[1].getElementType()));
  if (op->getNumResults() > 1)
    results.push_back(convert(state[Count], i32));
  return results;
}

void stablehlo::addSelectionLowerings(Lowerings &lowerings) {
  lowerings.addSizedByValues({"BroadcastGradientArgs"},
                             lowerBroadcastGradientArgs);
  lowerings.addSizedByValues({"DynamicPartition"}, lowerPartition);
  lowerings.addSizedByValues({"DynamicStitch", "ParallelDynamicStitch"},
                             lowerStitch);
  lowerings.addSizedByValues({"ListDiff"}, lowerListDiff);
  lowerings.addSizedByValues(
      {"NonMaxSuppressionV3", "NonMaxSuppressionV4", "NonMaxSuppressionV5"},
      lowerSuppression);
  lowerings.addSizedByValues({"Unique", "UniqueWithCounts"}, lowerUnique);
  lowerings.addSizedByValues({"Where"}, lowerWhere);
}
