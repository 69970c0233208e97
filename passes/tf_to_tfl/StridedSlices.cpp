//===- StridedSlices.cpp - Spelling strided slices out --------------------===//
//
// Old runtimes and most delegates want one entry for each dimension, with no
// ellipsis and no new axes.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf/ir/OpAttributes.h"
#include "passes/tf_to_tfl/Rewrites.h"

using namespace mlir;
using namespace mlir::TFL;

/// The masks of `tfl.strided_slice` have a bit for each entry.
constexpr size_t kMaxEntries = 32;

namespace {
/// What a slice does along one axis.
struct Entry {
  int64_t begin = 0, end = 0, stride = 1;
  bool isOpenAtBegin = true, isOpenAtEnd = true;
  bool isNewAxis = false, isShrunk = false;
};
} // namespace

/// The entries of `op`, with whole ranges in place of an ellipsis.
static FailureOr<SmallVector<Entry>> getEntries(TF::StridedSliceOp op,
                                                int64_t rank) {
  std::optional<Dims> begin = getConstantInts(op.getBegin());
  std::optional<Dims> end = getConstantInts(op.getEnd());
  std::optional<Dims> strides = getConstantInts(op.getStrides());
  if (!begin || !end || !strides || begin->size() != end->size() ||
      begin->size() != strides->size() || begin->size() > kMaxEntries)
    return failure();
  sluice::StridedSliceMasks masks = TF::getStridedSliceMasks(op);
  SmallVector<Entry> entries;
  std::optional<size_t> ellipsis;
  for (size_t index = 0; index < begin->size(); ++index) {
    auto has = [&](uint64_t mask) { return bool(mask >> index & 1); };
    if (has(masks.ellipsis)) {
      ellipsis = index;
      continue;
    }
    entries.push_back({(*begin)[index], (*end)[index], (*strides)[index],
                       has(masks.begin), has(masks.end), has(masks.newAxis),
                       has(masks.shrinkAxis) && !has(masks.newAxis)});
    rank -= !entries.back().isNewAxis;
  }
  if (rank < 0)
    return failure();
  if (ellipsis)
    entries.insert(entries.begin() + *ellipsis, rank, Entry());
  return entries;
}

static LogicalResult spellOutStridedSlice(TF::StridedSliceOp op,
                                          PatternRewriter &rewriter) {
  Value input = op.getInput();
  Shape shape = Shape::of(input);
  if (!shape.hasRank())
    return rewriter.notifyMatchFailure(op, "the input is unranked");
  FailureOr<SmallVector<Entry>> entries = getEntries(op, shape.getRank());
  if (failed(entries))
    return rewriter.notifyMatchFailure(op, "the bounds are not constant");
  sluice::StridedSliceMasks given = TF::getStridedSliceMasks(op);
  if (!given.ellipsis && !given.newAxis &&
      int64_t(entries->size()) == shape.getRank())
    return rewriter.notifyMatchFailure(op, "each dimension has its entry");

  Dims dims(shape.getDims());
  for (auto [index, entry] : llvm::enumerate(*entries)) {
    if (!entry.isNewAxis)
      continue;
    dims.insert(dims.begin() + index, 1);
    entry.isOpenAtBegin = entry.isOpenAtEnd = true;
    entry.stride = 1;
  }
  bool needsReshape = int64_t(dims.size()) != shape.getRank();
  if (dims.size() > kMaxEntries || (needsReshape && !canReshapeTo(dims)))
    return rewriter.notifyMatchFailure(op, "a reshape cannot add the new axes");
  for (int64_t size : ArrayRef(dims).drop_front(entries->size()))
    entries->push_back({0, size == kDynamic ? 0 : size});

  Emitter emit(rewriter, op.getLoc());
  if (needsReshape)
    input = emit.typed<TF::ReshapeOp>(
        Shape(dims).toType(getElementTypeOrSelf(input)),
        {input, emit.i32s(dims)});
  auto createList = [&](int64_t Entry::*field) {
    return emit.i32s(llvm::map_to_vector(
        *entries, [&](auto &entry) { return entry.*field; }));
  };
  auto createMask = [&](StringRef name, bool Entry::*field) {
    int64_t mask = 0;
    for (auto [index, entry] : llvm::enumerate(*entries))
      mask |= int64_t(field && entry.*field) << index;
    return emit.attribute(name, rewriter.getI64IntegerAttr(mask));
  };
  rewriter.replaceOp(op,
                     emit.typed<TF::StridedSliceOp>(
                         op.getType(),
                         {input, createList(&Entry::begin),
                          createList(&Entry::end), createList(&Entry::stride)},
                         {createMask("begin_mask", &Entry::isOpenAtBegin),
                          createMask("end_mask", &Entry::isOpenAtEnd),
                          createMask("ellipsis_mask", nullptr),
                          createMask("new_axis_mask", nullptr),
                          createMask("shrink_axis_mask", &Entry::isShrunk)}));
  return success();
}

void TFL::populateStridedSlicePatterns(RewritePatternSet &patterns) {
  sluice::addPattern(patterns, "SpellOutStridedSlice", spellOutStridedSlice);
}
