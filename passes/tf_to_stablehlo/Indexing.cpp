//===- Indexing.cpp - Lowers gathers, scatters and resizing ---------------===//

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Dims getRange(int64_t begin, int64_t end) {
  return llvm::to_vector<6>(llvm::seq(begin, end));
}

static Results lowerGather(Source &op) {
  int64_t axis = op.getName() == "Gather" ? 0 : op.getAxis(2, op[0].getRank());
  int64_t batchRank = op.getInteger("batch_dims", 0);
  batchRank += batchRank < 0 ? op[1].getRank() : 0;
  if (axis < batchRank)
    return op.refuse("its axis is a batch axis");
  return take(op[0], op[1], axis, batchRank);
}

/// How many coordinates an index of the operand `indices` has.
static std::optional<int64_t> getIndexLength(Source &op, Expr indices) {
  if (op.getString("bad_indices_policy") == "IGNORE" &&
      op.getName() == "GatherNd")
    op.refuse("it ignores bad indices");
  else if (!indices.getRank() || !isKnown(Shape::of(indices).getDim(-1)))
    op.refuse("the length of its indices is unknown");
  else
    return Shape::of(indices).getDim(-1);
  return std::nullopt;
}

static Results lowerGatherNd(Source &op) {
  std::optional<int64_t> length = getIndexLength(op, op[1]);
  if (!length)
    return {};
  int64_t batchRank = op[1].getRank() - 1;
  Sizes sizes = getSizes(op[0]);
  std::fill_n(sizes.begin(), *length, 1);
  Dims indexed = getRange(0, *length);
  return gather(op[0], op[1], op.getType().getShape(), sizes,
                GatherDimensionNumbersAttr::get(
                    op->getContext(),
                    getRange(batchRank, op.getType().getRank()), indexed, {},
                    {}, indexed, batchRank));
}

static Results lowerTensorScatter(Source &op, Expr (*combine)(Expr, Expr)) {
  Expr indices = op[1];
  // A vector holds one coordinate for each update.
  if (indices.getRank() == 1)
    indices = reshape(indices, {getSize(indices, 0), 1});
  std::optional<int64_t> length = getIndexLength(op, indices);
  if (!length)
    return {};
  Sizes sizes = getSizes(indices);
  sizes.pop_back();
  llvm::append_range(sizes, llvm::drop_begin(getSizes(op[0]), *length));
  Expr updates = op[2].getRank() ? op[2] : broadcast(op[2], sizes);
  if (updates.getRank() != int64_t(sizes.size()))
    return op.refuse("its updates do not fit its indices");
  return scatter(op[0], indices, updates, *length, indices.getRank() - 1,
                 combine);
}

static Results lowerUnsortedSegments(Source &op, Monoid monoid) {
  Expr data = op[0], identity;
  Sizes sizes = op.getElements(2, 1);
  llvm::append_range(sizes, llvm::drop_begin(getSizes(data), op[1].getRank()));
  // An empty segment has the greatest finite value, not infinity.
  auto real = dyn_cast<FloatType>(data.getElementType());
  if (real && (monoid.kind == Monoid::Min || monoid.kind == Monoid::Max))
    identity =
        op.builder.scalar(real, APFloat::getLargest(real.getFloatSemantics(),
                                                    monoid.kind == Monoid::Max)
                                    .convertToDouble());
  else
    identity = monoid.getIdentity(op.builder, data.getElementType());
  return scatter(broadcast(identity, sizes), op[1], data, /*indexLength=*/1,
                 op[1].getRank(),
                 [&](Expr x, Expr y) { return monoid.combine(x, y); });
}

/// The last id tells the number of segments. An empty one gives 0, or 1 for a
/// product.
static Results lowerSortedSegments(Source &op, Monoid monoid) {
  if (op[0].getRank() == 0 || op[1].getRank() != 1)
    return op.refuse("it needs a vector of ids, one for each row");
  HloBuilder &builder = op.builder;
  Expr data = op[0], ids = convert(op[1], builder.getI64Type());
  Type element = data.getElementType();
  Sizes sizes = getSizes(data);
  sizes[0] =
      op.getResultSize(0, 0, max(Size(reduce(ids, {Monoid::Max}, 0)), -1) + 1);
  auto total = [&](Monoid kind, Expr values, ArrayRef<Size> shape) {
    return scatter(
        broadcast(kind.getIdentity(builder, values.getElementType()), shape),
        ids, values, /*indexLength=*/1, /*batchRank=*/1,
        [&](Expr x, Expr y) { return kind.combine(x, y); });
  };
  Expr result = total(monoid, data, sizes);
  bool isMean = op.getName() == "SegmentMean";
  if (!isMean && monoid.kind != Monoid::Min && monoid.kind != Monoid::Max)
    return result;
  Expr ones = broadcast(builder.scalar(Size(1)), getSizes(ids));
  Expr counts = broadcast(total({Monoid::Sum}, ones, sizes[0]), sizes, 0);
  return isMean ? result / convert(apply<MaxOp>(counts, 1), element)
                : select(counts > 0.0, result, 0);
}

static Results lowerDataFormat(Source &op) {
  std::string from = op.getString("src_format", "NHWC").str();
  std::string to = op.getString("dst_format", "NCHW").str();
  if (from.empty() ||
      !std::is_permutation(from.begin(), from.end(), to.begin(), to.end()))
    return op.refuse("its formats have different letters");
  auto getPlaces = [&](StringRef letters, StringRef within) {
    return op.builder.vector(llvm::map_to_vector(
        letters, [&](char letter) { return Size(within.find(letter)); }));
  };
  if (op.getName() == "DataFormatDimMap") {
    Expr axes = select(op[0] < 0.0, op[0] + double(from.size()), op[0]);
    return convert(take(getPlaces(from, to), axes, 0), axes.getElementType());
  }
  int64_t length = op[0].getRank() ? op[0].getType().getDimSize(0) : kDynamic;
  if (!isKnown(length))
    return op.refuse("its length is unknown");
  // A shorter vector has only the spatial dimensions.
  if (length < int64_t(from.size()))
    for (std::string *format : {&from, &to})
      std::erase_if(*format, [](char c) { return c == 'N' || c == 'C'; });
  return take(op[0], getPlaces(to, from), 0);
}

static Results lowerOneHot(Source &op) {
  int64_t axis = op.getInteger("axis", -1), rank = op[0].getRank();
  axis = axis < 0 ? rank : axis;
  Sizes sizes = getSizes(op[0]);
  sizes.insert(sizes.begin() + axis, op.getElements(1, 1)[0]);
  Dims axes = getRange(0, rank + 1);
  axes.erase(axes.begin() + axis);
  Type i64 = op.builder.getI64Type();
  Expr indices = broadcast(convert(op[0], i64), sizes, axes);
  return select(equal(indices, op.builder.iota(sizes, axis, i64)), op[2],
                op[3]);
}

static Results lowerResize(Source &op) {
  HloBuilder &builder = op.builder;
  bool isLinear = op.getName() == "ResizeBilinear";
  bool aligns = op.getFlag("align_corners");
  double center = op.getFlag("half_pixel_centers") ? 0.5 : 0;
  Type f32 = builder.getF32Type();
  auto toFloat = [&](Size size) { return convert(builder.scalar(size), f32); };
  Sizes targets = op.getElements(1, 2);
  Expr x = isLinear ? convert(op[0], f32) : op[0];
  for (int64_t axis : {2, 1}) {
    Size from = getSize(x, axis), to = op.getType().isDynamicDim(axis)
                                           ? targets[axis - 1]
                                           : op.getType().getDimSize(axis);
    Expr extent = toFloat(from - aligns), last = toFloat(from - 1);
    Expr scale = extent / toFloat(max(to - aligns, 1));
    Expr position = (builder.iota(to, 0, f32) + center) * scale;
    auto sample = [&](Expr index) {
      index = apply<MinOp>(apply<MaxOp>(index, 0), last);
      return take(x, convert(index, builder.getI32Type()), axis);
    };
    if (!isLinear) {
      x = sample(aligns ? apply<RoundOp>(position) : apply<FloorOp>(position));
      continue;
    }
    position = position - center;
    Expr floor = apply<FloorOp>(position), low = sample(floor);
    Expr rise = sample(apply<CeilOp>(position)) - low;
    Expr fraction = position - floor;
    x = low + rise * broadcast(fraction, getSizes(low), axis);
  }
  return x;
}

/// LowerBound and UpperBound count the smaller elements of each row.
static Results lowerBound(Source &op) {
  Sizes sizes = getSizes(op[1]);
  sizes.push_back(getSize(op[0], 1));
  Expr sorted = broadcast(op[0], sizes, {0, 2});
  Expr isBefore =
      compare(sorted,
              op.getName() == "LowerBound" ? ComparisonDirection::LT
                                           : ComparisonDirection::LE,
              broadcast(op[1], sizes, {0, 1}));
  return reduce(convert(isBefore, op.getType().getElementType()), {Monoid::Sum},
                2);
}

static Results lowerBucketize(Source &op) {
  Expr x = op[0];
  Type result = op.getType().getElementType();
  Expr count = broadcast(op.builder.scalar(result, 0), getSizes(x));
  // TensorFlow compares integers as floats.
  x = x.isFloat() ? x : convert(x, op.builder.getF32Type());
  for (auto boundary :
       op->getAttrOfType<ArrayAttr>("boundaries").getAsRange<FloatAttr>())
    count =
        count + convert(apply<NotOp>(x < boundary.getValueAsDouble()), result);
  return count;
}

static Results lowerReverseSequence(Source &op) {
  Dims order = {op.getInteger("batch_dim", 0), op.getInteger("seq_dim", 0)};
  for (int64_t axis : llvm::seq(op[0].getRank()))
    if (!llvm::is_contained(order, axis))
      order.push_back(axis);
  if (int64_t(order.size()) != op[0].getRank() || order[0] == order[1])
    return op.refuse("its axes are not valid");
  Expr x = transpose(op[0], order);
  Sizes sizes = {getSize(x, 0), getSize(x, 1)};
  Expr steps = op.builder.iota(sizes, 1, op[1].getElementType());
  Expr lengths = broadcast(op[1], sizes, 0), mirrored = lengths - 1.0 - steps;
  return transpose(take(x, select(steps < lengths, mirrored, steps), /*axis=*/1,
                        /*batchRank=*/1),
                   invertPermutationVector(order));
}

static Results lowerSparseToDense(Source &op) {
  Sizes sizes = getSizes(op[0]);
  sizes.resize(2, 1);
  if (!sizes[1].isKnown())
    return op.refuse("the length of its indices is unknown");
  Expr dense = broadcast(op[3], op.getShape(1));
  Expr indices = reshape(op[0], sizes);
  return scatter(dense, indices, broadcast(op[2], sizes[0]), sizes[1].known,
                 /*batchRank=*/1);
}

void stablehlo::addIndexingLowerings(Lowerings &lowerings) {
  lowerings.add({"Bucketize"}, lowerBucketize);
  lowerings.add({"ReverseSequence"}, lowerReverseSequence);
  lowerings.add({"SparseToDense"}, lowerSparseToDense);
  lowerings.add({"Gather", "GatherV2"}, lowerGather);
  lowerings.add({"GatherNd"}, lowerGatherNd);
  auto addScatter = [&](StringRef name, Expr (*combine)(Expr, Expr)) {
    lowerings.add(name,
                  [=](Source &op) { return lowerTensorScatter(op, combine); });
  };
  addScatter("TensorScatterUpdate", [](Expr, Expr y) { return y; });
  addScatter("InplaceUpdate", [](Expr, Expr y) { return y; });
  addScatter("TensorScatterAdd", [](Expr x, Expr y) { return x + y; });
  addScatter("TensorScatterSub", [](Expr x, Expr y) { return x - y; });
  addScatter("TensorScatterMin",
             [](Expr x, Expr y) { return apply<MinOp>(x, y); });
  addScatter("TensorScatterMax",
             [](Expr x, Expr y) { return apply<MaxOp>(x, y); });
  auto addSegments = [&](StringRef name, Monoid::Kind kind) {
    lowerings.add(StringRef(("Unsorted" + name).str()), [=](Source &op) {
      return lowerUnsortedSegments(op, {kind});
    });
    lowerings.addSizedByValues(
        name, [=](Source &op) { return lowerSortedSegments(op, {kind}); });
  };
  addSegments("SegmentSum", Monoid::Sum);
  addSegments("SegmentProd", Monoid::Product);
  addSegments("SegmentMin", Monoid::Min);
  addSegments("SegmentMax", Monoid::Max);
  lowerings.addSizedByValues({"SegmentMean"}, [](Source &op) {
    return lowerSortedSegments(op, {Monoid::Sum});
  });
  lowerings.add({"DataFormatDimMap", "DataFormatVecPermute"}, lowerDataFormat);
  lowerings.add({"OneHot"}, lowerOneHot);
  lowerings.add({"ResizeBilinear", "ResizeNearestNeighbor"}, lowerResize);
  lowerings.add({"LowerBound", "UpperBound"}, lowerBound);
}
