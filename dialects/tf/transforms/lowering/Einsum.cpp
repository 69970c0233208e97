//===- Einsum.cpp - tf.Einsum as a batched matrix product -----------------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/lowering/Lowering.h"
#include "dialects/tf/transforms/lowering/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "utils/shape/Contraction.h"

namespace mlir::TF {
#define GEN_PASS_DEF_TRANSFORMEINSUMPASS
#include "dialects/tf/transforms/lowering/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

using LabeledValue = Labeled<Value>;

namespace {
class EinsumBuilder {
public:
  EinsumBuilder(OpBuilder &builder, Location loc)
      : builder(builder), loc(loc), emit(builder, loc) {}

  /// Sums over the axes whose labels `isKept` rejects.
  LabeledValue sum(const LabeledValue &tensor,
                   function_ref<bool(int64_t)> isKept);
  LabeledValue transpose(const LabeledValue &tensor, ArrayRef<int64_t> labels);
  /// The product of two tensors, summed over the labels that `output` lacks.
  LabeledValue contract(const LabeledValue &lhs, const LabeledValue &rhs,
                        ArrayRef<int64_t> output);

private:
  Value i32s(ArrayRef<int64_t> values) {
    return arith::ConstantOp::create(
        builder, loc,
        builder.getI32TensorAttr(
            SmallVector<int32_t>(values.begin(), values.end())));
  }
  Value getSizes(Value tensor) {
    return emit.createOf<ShapeOp>(builder.getI32Type(), tensor);
  }
  Value reshape(Value tensor, const Shape &shape,
                function_ref<Value()> computeSizes);
  Value mergeAxes(Value tensor, ArrayRef<int64_t> groupSizes);

  OpBuilder &builder;
  Location loc;
  InferringBuilder emit;
};
} // namespace

static Dims join(ArrayRef<ArrayRef<int64_t>> parts) {
  Dims joined;
  for (ArrayRef<int64_t> part : parts)
    llvm::append_range(joined, part);
  return joined;
}

LabeledValue EinsumBuilder::sum(const LabeledValue &tensor,
                                function_ref<bool(int64_t)> isKept) {
  Dims kept, summed;
  for (int64_t label : tensor.labels)
    (isKept(label) ? kept : summed).push_back(label);
  if (summed.empty())
    return tensor;
  return {emit.create<SumOp>(tensor.tensor, i32s(tensor.getAxes(summed)),
                             /*keep_dims=*/false),
          kept};
}

LabeledValue EinsumBuilder::transpose(const LabeledValue &tensor,
                                      ArrayRef<int64_t> labels) {
  if (llvm::equal(tensor.labels, labels))
    return tensor;
  return {emit.create<TransposeOp>(tensor.tensor, i32s(tensor.getAxes(labels))),
          Dims(labels)};
}

/// Reshapes to `shape`, by a constant if one unknown size can stand for the
/// rest.
Value EinsumBuilder::reshape(Value tensor, const Shape &shape,
                             function_ref<Value()> computeSizes) {
  Dims sizes(shape.getDims());
  Value operand;
  // Beside a size of zero, any size would fit.
  int64_t numUnknown = llvm::count(sizes, kDynamic);
  if (numUnknown > 1 || (numUnknown == 1 && llvm::is_contained(sizes, 0))) {
    operand = computeSizes();
  } else {
    llvm::replace(sizes, kDynamic, int64_t(-1));
    operand = arith::ConstantOp::create(builder, loc,
                                        builder.getI64TensorAttr(sizes));
  }
  return ReshapeOp::create(
      builder, loc, shape.toType(emit.getValueType(tensor)), tensor, operand);
}

/// Makes one axis of each run of `groupSizes` axes. An empty run has size one.
Value EinsumBuilder::mergeAxes(Value tensor, ArrayRef<int64_t> groupSizes) {
  if (llvm::all_of(groupSizes, [](int64_t size) { return size == 1; }))
    return tensor;
  Shape shape = Shape::of(tensor);
  Dims merged, groupOfAxis;
  for (auto [group, size] : llvm::enumerate(groupSizes)) {
    merged.push_back(
        multiplyDims(shape.getDims().slice(groupOfAxis.size(), size)));
    groupOfAxis.append(size, group);
  }
  return reshape(tensor, merged, [&] {
    return emit.create<UnsortedSegmentProdOp>(
        getSizes(tensor), i32s(groupOfAxis), emit.i32(groupSizes.size()));
  });
}

LabeledValue EinsumBuilder::contract(const LabeledValue &lhs,
                                     const LabeledValue &rhs,
                                     ArrayRef<int64_t> output) {
  Dims batch, rows, columns, contracted;
  for (int64_t label : lhs.labels) {
    if (!rhs.has(label))
      rows.push_back(label);
    else if (llvm::is_contained(output, label))
      batch.push_back(label);
    else
      contracted.push_back(label);
  }
  for (int64_t label : rhs.labels)
    if (!lhs.has(label))
      columns.push_back(label);
  Value x = transpose(lhs, join({batch, rows, contracted})).tensor;
  Value y = transpose(rhs, join({batch, contracted, columns})).tensor;

  // With no batch to line up with, any number of row axes can stay as they are.
  auto count = [](const Dims &labels) { return int64_t(labels.size()); };
  bool keepsRows = batch.empty() && !rows.empty();
  Dims batchGroups(batch.size(), 1);
  Dims rowGroups = keepsRows ? Dims(rows.size(), 1) : Dims{count(rows)};
  x = mergeAxes(x, join({batchGroups, rowGroups, count(contracted)}));
  y = mergeAxes(y, join({batchGroups, count(contracted), count(columns)}));
  Value product =
      emit.create<BatchMatMulV2Op>(x, y, /*adj_x=*/builder.getBoolAttr(false),
                                   /*adj_y=*/builder.getBoolAttr(false),
                                   /*grad_x=*/nullptr, /*grad_y=*/nullptr);
  LabeledValue result{product, join({batch, rows, columns})};
  if (columns.size() == 1 && (keepsRows || rows.size() == 1))
    return result;

  // The axes under an ellipsis broadcast, so only the product has their sizes.
  bool broadcasts =
      llvm::any_of(batch, [](int64_t label) { return label < 0; });
  LabeledValue sources[] = {{product, broadcasts ? batch : Dims()}, lhs, rhs};
  Dims parts[] = {broadcasts ? batch : Dims(),
                  broadcasts ? rows : join({batch, rows}), columns};
  Dims sizes;
  for (auto [source, labels] : llvm::zip_equal(sources, parts))
    for (int64_t axis : source.getAxes(labels))
      sizes.push_back(Shape::of(source.tensor).getDim(axis));
  result.tensor = reshape(product, sizes, [&] {
    SmallVector<Value> vectors, pieces;
    for (auto [source, labels] : llvm::zip_equal(sources, parts))
      vectors.push_back(labels.empty() ? nullptr : getSizes(source.tensor));
    for (auto [vector, source, labels] :
         llvm::zip_equal(vectors, sources, parts))
      if (vector)
        pieces.push_back(emit.create<GatherOp>(
            vector, i32s(source.getAxes(labels)), /*validate_indices=*/true));
    return emit.createOf<ConcatOp>(builder.getI32Type(), emit.i32(0), pieces);
  });
  return result;
}

static LogicalResult lowerEinsum(EinsumOp op, PatternRewriter &rewriter,
                                 bool sumLoneAxes) {
  Dims ranks;
  for (Value input : op.getInputs())
    ranks.push_back(Shape::of(input).getRank());
  if (!llvm::all_of(ranks, isKnown))
    return rewriter.notifyMatchFailure(op, "an operand is unranked");
  FailureOr<EinsumEquation> equation =
      EinsumEquation::parse(std::nullopt, op.getEquation(), ranks);
  if (failed(equation))
    return rewriter.notifyMatchFailure(op, "the equation is not valid");
  auto repeatsLabel = [](const Dims &labels) {
    return DenseSet<int64_t>(labels.begin(), labels.end()).size() !=
           labels.size();
  };
  if (llvm::any_of(equation->inputs, repeatsLabel) ||
      repeatsLabel(equation->output))
    return rewriter.notifyMatchFailure(op, "the equation takes a diagonal");

  SmallVector<LabeledValue, 2> inputs;
  for (auto [value, labels] : llvm::zip_equal(op.getInputs(), equation->inputs))
    inputs.push_back({value, labels});
  auto isKept = [&](int64_t label) {
    return llvm::is_contained(equation->output, label) ||
           (inputs.size() == 2 && inputs[0].has(label) && inputs[1].has(label));
  };
  if (inputs.size() == 2 && !sumLoneAxes &&
      !llvm::all_of(join({inputs[0].labels, inputs[1].labels}), isKept))
    return rewriter.notifyMatchFailure(op,
                                       "only one operand has a summed axis");

  EinsumBuilder emit(rewriter, op.getLoc());
  LabeledValue result = emit.sum(inputs.front(), isKept);
  if (inputs.size() == 2)
    result = emit.contract(result, emit.sum(inputs.back(), isKept),
                           equation->output);
  replaceWithRefined(rewriter, op,
                     emit.transpose(result, equation->output).tensor);
  return success();
}

void TF::populateEinsumPatterns(RewritePatternSet &patterns, bool sumLoneAxes) {
  addPattern(patterns, "LowerEinsum",
             [sumLoneAxes](EinsumOp op, PatternRewriter &rewriter) {
               return lowerEinsum(op, rewriter, sumLoneAxes);
             });
}

namespace {
struct TransformEinsumPass
    : PatternPass<TF::impl::TransformEinsumPassBase<TransformEinsumPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    populateEinsumPatterns(patterns, /*sumLoneAxes=*/false);
  }
};
} // namespace
