//===- Reductions.cpp - Evaluating ops with a region on elements ----------===//

#include "dialects/stablehlo/evaluation/Preconditions.h"

#include "utils/tensor/Pooling.h"
#include "utils/tensor/Reduction.h"

#include <list>
#include <numeric>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

/// The kernel for `body`, if it is one commutative op.
static std::optional<Binary> getReductionKernel(Region &body, DType dtype) {
  Operation *op = getCombiner(body);
  if (!op || !op->hasTrait<OpTrait::IsCommutative>() ||
      Shape::of(op->getResult(0)).getRank() != 0)
    return std::nullopt;
  return getBinaryKernel(op, dtype);
}

/// Calls `visit` with `first` moved to each index of `steps`.
static LogicalResult
forEachStep(View first, const View &steps,
            function_ref<LogicalResult(const View &)> visit) {
  if (llvm::is_contained(steps.dims, 0) || llvm::is_contained(first.dims, 0))
    return success();
  Dims index(steps.dims.size(), 0);
  do {
    first.offset = std::inner_product(index.begin(), index.end(),
                                      steps.strides.begin(), int64_t(0));
    if (failed(visit(first)))
      return failure();
  } while (advance(index, steps.dims));
  return success();
}

/// Folds the region of `op` over the views of `inputs` that forEachStep gives,
/// for all elements of the results at once.
static LogicalResult setFolded(Operation *op, Evaluation &e,
                               ArrayRef<Tensor> inputs, const View &first,
                               const View &steps) {
  FailureOr<Tensors> sums = Tensors();
  for (unsigned index = 0; index < inputs.size(); ++index) {
    MaybeTensor initial =
        convert(e.getLoc(), e.getTensor(inputs.size() + index),
                e.getResultDType(index));
    if (failed(initial))
      return failure();
    sums->push_back(Tensor::splat(*initial, first.dims));
  }
  if (failed(forEachStep(first, steps, [&](const View &view) -> LogicalResult {
        for (const Tensor &input : inputs)
          sums->push_back(*readView(e.getLoc(), input, view));
        return sums = mapRegion(e, op->getRegion(0), *sums);
      })))
    return failure();
  return e.setResults(sums);
}

static LogicalResult verifyScalarReduction(Operation *op, Evaluation &e) {
  for (Type type : op->getRegion(0).getArgumentTypes())
    if (Shape::of(type).getRank() != 0)
      return e.emitUnsupported("a region that does not take scalars");
  return success();
}

static LogicalResult evaluateReduce(ReduceOp op, Evaluation &e) {
  if (failed(verifyScalarReduction(op, e)) || failed(getActualShape(op, e)))
    return failure();
  OptionalLoc loc = e.getLoc();
  DType dtype = e.getResultDType();
  ArrayRef<int64_t> axes = op.getDimensions();
  if (std::optional<Binary> kernel = getReductionKernel(op.getBody(), dtype))
    return e.setResult(
        apply(loc, *kernel, convert(loc, e.getTensor(1), dtype),
              reduce(loc, *kernel, convert(loc, e.getTensor(0), dtype), axes,
                     /*keepDims=*/false)));
  View whole = View::of(e.getTensor(0).getDims());
  Dims kept = getOtherDims(whole.dims.size(), axes);
  Dims reduced = getOtherDims(whole.dims.size(), kept);
  return setFolded(op, e, e.getTensors(op.getInputs()),
                   {pick(whole.dims, kept), pick(whole.strides, kept)},
                   {pick(whole.dims, reduced), pick(whole.strides, reduced)});
}

/// `x` with the padding and the input dilation of `window` spelled out.
static MaybeTensor padForWindow(OptionalLoc loc, const MaybeTensor &x,
                                const Window &window, const Tensor &value) {
  if (failed(x))
    return failure();
  Dims low, high, interior;
  for (const WindowDim &dim : window.dims) {
    low.push_back(dim.padLow);
    high.push_back(dim.padHigh);
    interior.push_back(dim.inputDilation - 1);
  }
  return generalPad(loc, *x, low, high, interior, value);
}

/// The first element of each position of `window` on `padded`, and the steps to
/// the others.
static std::pair<View, View> getWindowViews(const Tensor &padded,
                                            const Window &window,
                                            ArrayRef<int64_t> positions) {
  View first = View::of(padded.getDims()), steps = first;
  for (auto [index, dim] : llvm::enumerate(window.dims)) {
    first.slice(index, 0, positions[index], dim.stride);
    steps.slice(index, 0, dim.size, dim.dilation);
  }
  return {first, steps};
}

static LogicalResult evaluateReduceWindow(ReduceWindowOp op, Evaluation &e) {
  FailureOr<Shape> shape = getActualShape(op, e);
  if (failed(shape) || failed(verifyScalarReduction(op, e)))
    return failure();
  Window window = *getWindow(e.getLoc(), op);
  Tensors inputs, initial;
  for (auto [index, input] : llvm::enumerate(op.getInputs())) {
    DType dtype = e.getResultDType(index);
    initial.push_back(
        *convert(e.getLoc(), e.getTensor(op.getInitValues()[index]), dtype));
    MaybeTensor padded =
        padForWindow(e.getLoc(), convert(e.getLoc(), e.getTensor(input), dtype),
                     window, initial.back());
    if (failed(padded))
      return failure();
    inputs.push_back(*padded);
  }
  if (std::optional<Binary> kernel =
          getReductionKernel(op.getBody(), e.getResultDType())) {
    window.padding = Padding::Valid;
    for (WindowDim &dim : window.dims)
      dim.inputDilation = 1;
    return e.setResult(
        reduceWindow(e.getLoc(), *kernel, inputs[0], initial[0], window));
  }
  auto [first, steps] = getWindowViews(inputs[0], window, shape->getDims());
  return setFolded(op, e, inputs, first, steps);
}

/// The place in the operand that each window selects, or -1 if all its elements
/// are padding.
static MaybeTensor selectPlaces(SelectAndScatterOp op, Evaluation &e) {
  OptionalLoc loc = e.getLoc();
  Window window = *getWindow(loc, op);
  Tensor x = e.getTensor(0), source = e.getTensor(1);
  Tensor none = Tensor::scalar<int64_t>(-1);
  MaybeTensor values =
      padForWindow(loc, x, window, Tensor::zeros(x.getDType(), {}));
  MaybeTensor places = padForWindow(
      loc, withShape(loc, makeIota(loc, {x.getNumElements()}, 0), x.getShape()),
      window, none);
  if (failed(values) || failed(places))
    return failure();

  MaybeTensor best = Tensor::zeros(x.getDType(), source.getDims());
  MaybeTensor bestPlace = Tensor::splat(none, source.getDims());
  auto [first, steps] = getWindowViews(*values, window, source.getDims());
  if (failed(forEachStep(first, steps, [&](const View &view) {
        MaybeTensor value = readView(loc, *values, view);
        MaybeTensor place = readView(loc, *places, view);
        FailureOr<Tensors> wins = mapRegion(e, op.getSelect(), {*best, *value});
        if (failed(wins))
          return failure();
        MaybeTensor stays =
            apply(loc, Binary::Or, apply(loc, Binary::Equal, place, none),
                  apply(loc, Binary::And, wins->front(),
                        apply(loc, Binary::NotEqual, bestPlace, none)));
        best = select(loc, stays, best, value);
        bestPlace = select(loc, stays, bestPlace, place);
        return success(succeeded(best) && succeeded(bestPlace));
      })))
    return failure();
  return bestPlace;
}

static LogicalResult evaluateSelectAndScatter(SelectAndScatterOp op,
                                              Evaluation &e) {
  OptionalLoc loc = e.getLoc();
  FailureOr<Shape> shape = getActualShape(op, e);
  if (failed(shape))
    return failure();
  MaybeTensor places = selectPlaces(op, e);
  MaybeTensor result = clone(
      loc, Tensor::splat(*convert(loc, e.getTensor(2), e.getResultDType()),
                         shape->getDims()));
  if (failed(places) || failed(result))
    return failure();
  Tensor source = e.getTensor(1);
  for (auto [index, place] : llvm::enumerate(places->getValues<int64_t>())) {
    if (place < 0)
      continue;
    View target{{}, {}, place};
    FailureOr<Tensors> sum =
        mapRegion(e, op.getScatter(),
                  {*readView(loc, *result, target),
                   *readView(loc, source, {{}, {}, int64_t(index)})});
    if (failed(sum))
      return failure();
    copyView(*result, target, sum->front(), View());
  }
  return e.setResult(result);
}

static LogicalResult evaluateSort(SortOp op, Evaluation &e) {
  FailureOr<Shape> shape = getActualShape(op, e);
  if (failed(shape))
    return failure();
  Tensors inputs = e.getTensors(op.getInputs()), results;
  for (const Tensor &input : inputs)
    results.push_back(Tensor::allocate(input.getDType(), input.getDims()));
  View rows = View::of(shape->getDims());
  int64_t axis =
      *normalizeAxis(e.getLoc(), op.getDimension(), shape->getRank());
  View row{{rows.dims[axis]}, {rows.strides[axis]}};
  rows.dims[axis] = 1;

  bool isValid = true;
  auto precedes = [&](int64_t lhs, int64_t rhs) {
    if (!isValid)
      return false;
    Tensors arguments;
    for (const Tensor &input : inputs)
      for (int64_t place : {lhs, rhs})
        arguments.push_back(*readView(e.getLoc(), input, {{}, {}, place}));
    FailureOr<Tensors> flag = mapRegion(e, op.getComparator(), arguments);
    isValid = succeeded(flag);
    return isValid && flag->front().getInts().front();
  };
  if (failed(forEachStep(row, rows, [&](const View &view) {
        Dims places;
        for (int64_t index = 0; index < view.dims[0]; ++index)
          places.push_back(view.offset + index * view.strides[0]);
        // Stable, and safe with a comparator that is no strict order.
        std::list<int64_t> order(places.begin(), places.end());
        order.sort(precedes);
        for (auto [result, input] : llvm::zip(results, inputs))
          for (auto [to, from] : llvm::zip(places, order))
            copyView(result, {{}, {}, to}, input, {{}, {}, from});
        return success(isValid);
      })))
    return failure();
  return e.setResults(results);
}

static LogicalResult evaluateMap(MapOp op, Evaluation &e) {
  if (failed(getActualShape(op, e)))
    return failure();
  return e.setResults(
      mapRegion(e, op.getComputation(), e.getTensors(op.getInputs())));
}

void stablehlo::attachReductionEvaluators(MLIRContext *context) {
  attachArithmetic<evaluateMap>(context);
  attachArithmetic<evaluateReduce>(context);
  attachArithmetic<evaluateReduceWindow>(context);
  attachArithmetic<evaluateSelectAndScatter>(context);
  attachArithmetic<evaluateSort>(context);
}
