//===- Movement.cpp - Lowers ops on shapes, and data movement -------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Results lowerShapes(Source &op) {
  SmallVector<Expr> shapes;
  for (Expr x : op.getOperands())
    shapes.push_back(
        convert(op.builder.vector(getSizes(x)), op.getType().getElementType()));
  return shapes;
}

static Results lowerReshape(Source &op) {
  Sizes sizes = op.getShape(1);
  if (op.isRefused())
    return {};
  // One size may be -1, for what the others leave. If one of those is zero,
  // zeros count on neither side.
  Size given = 1, smallest = 1, total = 1;
  for (Size size : sizes) {
    given = given * max(size, 1);
    smallest = min(smallest, ifNegative(size, 1, size));
  }
  for (Size size : getSizes(op[0]))
    total = total * (smallest.known == 1 ? size : max(size, 1 - smallest));
  Size rest = total / given;
  for (Size &size : sizes)
    size = ifNegative(size, rest, size);
  return reshape(op[0], sizes);
}

static Results lowerExpandDims(Source &op) {
  Sizes sizes = getSizes(op[0]);
  sizes.insert(sizes.begin() + op.getAxis(1, sizes.size() + 1), 1);
  return reshape(op[0], sizes);
}

static Results lowerSqueeze(Source &op) {
  Dims axes = TF::getInts(op->getAttrOfType<ArrayAttr>("squeeze_dims"));
  Sizes sizes;
  for (auto [axis, size] : llvm::enumerate(getSizes(op[0]))) {
    int64_t index = axis;
    bool isNamed = llvm::is_contained(axes, index) ||
                   llvm::is_contained(axes, index - op[0].getRank());
    if (axes.empty() ? size.known != 1 : !isNamed)
      sizes.push_back(size);
  }
  return reshape(op[0], sizes);
}

static Results lowerTranspose(Source &op) {
  if (!getConstantInts(op[1]))
    return op.refuseNonConstant(1);
  std::optional<Dims> permutation = getPermutation(op[1]);
  if (!permutation || std::ssize(*permutation) != op[0].getRank())
    return op.refuse("its axes are no permutation");
  return transpose(op.getName() == "Transpose" ? op[0] : conjugate(op[0]),
                   *permutation);
}

static Results lowerConcat(Source &op) {
  SmallVector<Expr> parts = op.getOperands();
  unsigned position = op.getName() == "Concat" ? 0 : parts.size() - 1;
  parts.erase(parts.begin() + position);
  int64_t axis = op.getAxis(position, op.getType().getRank());
  if (op.isRefused())
    return {};
  return concatenate(parts, axis);
}

static Results lowerReverse(Source &op) {
  std::optional<Tensor> flags = getConstant(op[1]);
  if (!flags)
    return op.refuseNonConstant(1);
  Dims axes;
  for (auto [axis, isReversed] :
       llvm::zip(llvm::seq(op[0].getRank()), flags->getInts()))
    if (isReversed)
      axes.push_back(axis);
  return reverse(op[0], axes);
}

static Results lowerConcatOffset(Source &op) {
  int64_t rank =
      op[1].getType().hasStaticShape() ? op[1].getType().getNumElements() : 0;
  if (rank == 0)
    return op.refuse("the ranks that it is given are unknown");
  int64_t axis = op.getAxis(0, rank);
  Sizes offset(rank, 0);
  Exprs offsets;
  for (unsigned shape : llvm::seq(1U, op->getNumOperands())) {
    offsets.push_back(
        convert(op.builder.vector(offset), op.getType().getElementType()));
    offset[axis] = offset[axis] + op.getElements(shape, rank)[axis];
  }
  return offsets;
}

/// BatchToSpace and SpaceToBatch become their N-D forms, which decompose.
static Results lowerSquareBlocks(Source &op) {
  Expr blocks = op.builder.vector(Sizes(2, op.getInteger("block_size", 1)));
  return op.builder.wrap(op.builder
                             .emit(("tf." + op.getName() + "ND").str(),
                                   op.getType(), {op[0], blocks, op[1]}, {})
                             ->getResult(0));
}

static std::pair<Sizes, Sizes> getPaddings(Source &op) {
  Sizes amounts = op.getElements(1, 2 * op[0].getRank()), low, high;
  for (auto [index, amount] : llvm::enumerate(amounts))
    (index % 2 ? high : low).push_back(amount);
  return {low, high};
}

static Results lowerMirrorPad(Source &op) {
  auto [low, high] = getPaddings(op);
  int64_t edge = op.getString("mode") == "REFLECT";
  Expr x = op[0];
  for (int64_t axis : llvm::seq(x.getRank())) {
    SmallVector<Expr> parts;
    if (low[axis].known != 0)
      parts.push_back(reverse(sliceAxis(x, axis, edge, low[axis]), axis));
    parts.push_back(x);
    if (Size size = high[axis]; size.known != 0)
      parts.push_back(reverse(
          sliceAxis(x, axis, getSize(x, axis) - edge - size, size), axis));
    x = concatenate(parts, axis);
  }
  return x;
}

static Results lowerTile(Source &op) {
  Sizes repeated, merged;
  Dims axes;
  for (auto [count, size] :
       llvm::zip_equal(op.getElements(1, op[0].getRank()), getSizes(op[0]))) {
    repeated.append({count, size});
    axes.push_back(repeated.size() - 1);
    merged.push_back(count * size);
  }
  return reshape(broadcast(op[0], repeated, axes), merged);
}

static Results lowerRange(Source &op) {
  Type element = op.getType().getElementType(), i64 = op.builder.getI64Type();
  Expr start = reshape(op[0], {}), delta = reshape(op[2], {});
  Size count = op.getType().getDimSize(0);
  if (op.getType().isDynamicDim(0)) {
    Expr span = reshape(op[1], {}) - start;
    if (start.isFloat()) {
      count = Size(convert(apply<CeilOp>(apply<AbsOp>(span / delta)), i64));
    } else {
      Size step(apply<AbsOp>(convert(delta, i64)));
      count = (Size(apply<AbsOp>(convert(span, i64))) + step - 1) / step;
    }
  }
  start = widen(start);
  Expr steps = op.builder.iota(count, 0, start.getElementType());
  return convert(steps * widen(delta) + start, element);
}

static Results lowerLinSpace(Source &op) {
  Size count = op.getShape(2)[0];
  Expr start = widen(op[0]), span = widen(op[1]) - start;
  Type element = start.getElementType();
  Expr step = span / convert(op.builder.scalar(max(count - 1, 1)), element);
  return convert(op.builder.iota(count, 0, element) * step + start,
                 op[0].getElementType());
}

/// DepthToSpace and SpaceToDepth.
static Results lowerBlockShuffle(Source &op) {
  if (op[0].getRank() != 4)
    return op.refuse("its channels are split");
  bool isChannelsFirst = TF::isChannelsFirst(op.getOperation());
  Expr x = isChannelsFirst ? transpose(op[0], {0, 2, 3, 1}) : op[0];
  Sizes sizes = getSizes(x);
  Size batch = sizes[0], height = sizes[1], width = sizes[2], depth = sizes[3];
  Size block = op.getInteger("block_size", 1);
  bool isToSpace = op.getName() == "DepthToSpace";
  x = reshape(x, isToSpace ? Sizes{batch, height, width, block, block,
                                   depth / block / block}
                           : Sizes{batch, height / block, block, width / block,
                                   block, depth});
  x = reshape(
      transpose(x, {0, 1, 3, 2, 4, 5}),
      isToSpace
          ? Sizes{batch, height * block, width * block, depth / block / block}
          : Sizes{batch, height / block, width / block, depth * block * block});
  return isChannelsFirst ? transpose(x, {0, 3, 1, 2}) : x;
}

void stablehlo::addMovementLowerings(Lowerings &lowerings) {
  lowerings.add({"Const", "arith.constant"}, [](Source &op) {
    return op.builder.constant(op->getAttrOfType<ElementsAttr>("value"));
  });
  // As in XLA, a program that would fail one of these checks goes on.
  lowerings.add({"NoOp", "Assert"},
                [](Source &) { return SmallVector<Expr>(); });
  lowerings.add({"CheckNumerics", "EnsureShape", "GuaranteeConst", "Identity",
                 "IdentityN", "PlaceholderWithDefault", "PreventGradient",
                 "Snapshot", "StopGradient", "XlaSharding"},
                [](Source &op) { return op.getOperands(); });
  lowerings.add({"Shape", "ShapeN"}, lowerShapes);
  lowerings.add({"Rank"}, [](Source &op) {
    return op.builder.scalar(op.getType().getElementType(), op[0].getRank());
  });
  lowerings.add({"BroadcastArgs"}, [](Source &op) -> Results {
    if (!op[0].getType().hasStaticShape() || !op[1].getType().hasStaticShape())
      return op.refuse("the ranks that it is given are unknown");
    Sizes lhs = getElements(op[0]);
    return convert(op.builder.vector(broadcastSizes(lhs, getElements(op[1]))),
                   op[0].getElementType());
  });
  lowerings.add({"Reshape"}, lowerReshape);
  lowerings.add({"ExpandDims"}, lowerExpandDims);
  lowerings.add({"Squeeze"}, lowerSqueeze);
  lowerings.add({"Transpose", "ConjugateTranspose"}, lowerTranspose);
  lowerings.add({"Concat", "ConcatV2"}, lowerConcat);
  lowerings.add({"Reverse"}, lowerReverse);
  lowerings.add({"ConcatOffset"}, lowerConcatOffset);
  lowerings.add({"BatchToSpace", "SpaceToBatch"}, lowerSquareBlocks);
  lowerings.add({"MirrorPad"}, lowerMirrorPad);
  lowerings.add({"Pad", "PadV2"}, [](Source &op) {
    auto [low, high] = getPaddings(op);
    return pad(op[0],
               op.getName() == "Pad"
                   ? op.builder.scalar(op[0].getElementType(), 0)
                   : op[2],
               low, high);
  });
  lowerings.add({"Tile"}, lowerTile);
  lowerings.add({"ReverseV2"}, [](Source &op) {
    return reverse(op[0], op.getAxes(1, op[0].getRank()));
  });
  lowerings.add({"BroadcastTo"},
                [](Source &op) { return broadcast(op[0], op.getShape(1)); });
  lowerings.add({"Range"}, lowerRange);
  lowerings.add({"LinSpace"}, lowerLinSpace);
  lowerings.add({"DepthToSpace", "SpaceToDepth"}, lowerBlockShuffle);
}
