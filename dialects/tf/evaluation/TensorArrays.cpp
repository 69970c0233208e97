//===- TensorArrays.cpp - Evaluators of arrays and stacks -----------------===//
//
// Both are resources that hold a list and change it in place. The flow values
// that order the ops on a tensor array carry no data.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf/evaluation/TensorList.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

namespace {
struct TensorArray : TensorList {
  static constexpr StringLiteral kDescription = "a tensor array or a stack";
  StringRef getDescription() const override { return kDescription; }

  bool canGrow = true;
  /// Whether a write adds to what is there, as it does for gradients.
  bool accumulates = false;
  llvm::StringMap<std::shared_ptr<TensorArray>> gradients;
};
} // namespace

template <LogicalResult (*Use)(Operation *, Evaluation &, TensorArray &)>
static LogicalResult onArray(Operation *op, Evaluation &e) {
  std::shared_ptr<TensorArray> array = e.getHandle<TensorArray>(0);
  return array ? Use(op, e, *array) : failure();
}

static LogicalResult setFlow(Evaluation &e, unsigned index = 0) {
  return e.setResult(index, Tensor::scalar(0.0f));
}

static LogicalResult makeArray(Operation *op, Evaluation &e) {
  auto array = std::make_shared<TensorArray>();
  array->elementShape = getShapeAttr(op, "element_shape");
  array->canGrow = getBoolAttr(op, "dynamic_size");
  if (failed(array->resize(e, e.getInt(0))) ||
      failed(e.setResultValue(0, array)))
    return failure();
  return setFlow(e, 1);
}

static LogicalResult getGradient(Operation *op, Evaluation &e,
                                 TensorArray &array) {
  auto &gradient = array.gradients[getStringAttr(op, "source")];
  if (!gradient) {
    gradient = std::make_shared<TensorArray>();
    gradient->accumulates = true;
    gradient->elementShape = array.elementShape;
    (void)gradient->resize(e, array.size());
  }
  return failed(e.setResultValue(0, gradient)) ? failure() : setFlow(e, 1);
}

static LogicalResult store(Evaluation &e, TensorArray &array, int64_t index,
                           MaybeTensor value) {
  if (array.canGrow && index >= array.size() &&
      failed(array.resize(e, addDims(index, 1))))
    return failure();
  if (array.accumulates) {
    FailureOr<SmallVector<Tensor>> old =
        array.get(e, index, value->getDType(), value->getShape());
    if (failed(old) ||
        failed(value = apply(e.getLoc(), Binary::Add, old->front(), value)))
      return failure();
  }
  return array.set(e, index, *value);
}

static LogicalResult storeAll(Evaluation &e, TensorArray &array,
                              ArrayRef<int64_t> indices,
                              const FailureOr<SmallVector<Tensor>> &values) {
  if (failed(values))
    return failure();
  if (values->size() != indices.size())
    return e.emitError("needs one index for each value");
  for (auto [index, value] : llvm::zip_equal(indices, *values))
    if (failed(store(e, array, index, value)))
      return failure();
  return setFlow(e);
}

static LogicalResult writeItem(Operation *, Evaluation &e, TensorArray &array) {
  return storeAll(e, array, e.getInt(1), SmallVector<Tensor>{e.getTensor(2)});
}

static LogicalResult scatter(Operation *, Evaluation &e, TensorArray &array) {
  return storeAll(e, array, e.getInts(1),
                  unpack(e.getLoc(), e.getTensor(2), 0));
}

static LogicalResult splitInto(Operation *, Evaluation &e, TensorArray &array) {
  Dims lengths = e.getInts(2);
  return storeAll(e, array, getFirstIndices(lengths.size()),
                  splitV(e.getLoc(), e.getTensor(1), lengths, 0));
}

static LogicalResult setElement(Operation *op, Evaluation &e,
                                TensorArray &array, int64_t index) {
  return e.setResults(
      array.get(e, index, getResultDType(op, e), Shape::unranked()));
}

static LogicalResult readItem(Operation *op, Evaluation &e,
                              TensorArray &array) {
  return setElement(op, e, array, e.getInt(1));
}

static LogicalResult gatherItems(Operation *op, Evaluation &e,
                                 TensorArray &array) {
  return e.setResult(array.stack(e, e.getInts(1), getResultDType(op, e),
                                 getShapeAttr(op, "element_shape")));
}

static LogicalResult concatItems(Operation *op, Evaluation &e,
                                 TensorArray &array) {
  return array.concatenate(e, getResultDType(op, e), Shape::unranked());
}

static LogicalResult getSize(Operation *, Evaluation &e, TensorArray &array) {
  return setConverted(e, 0, Tensor::scalar(array.size()));
}

static LogicalResult push(Operation *, Evaluation &e, TensorArray &stack) {
  if (failed(store(e, stack, stack.size(), e.getTensor(1))))
    return failure();
  return e.setResult(e.getTensor(1));
}

static LogicalResult pop(Operation *op, Evaluation &e, TensorArray &stack) {
  if (failed(setElement(op, e, stack, stack.size() - 1)))
    return failure();
  return stack.resize(e, stack.size() - 1);
}

static LogicalResult clear(Operation *, Evaluation &e, TensorArray &array) {
  return array.resize(e, 0);
}

void evaluation::addTensorArrays(Registrar add) {
  add({"TensorArrayV3"}, makeArray);
  add({"TensorArrayConcatV3"}, onArray<concatItems>);
  add({"TensorArrayGatherV3"}, onArray<gatherItems>);
  add({"TensorArrayGradV3"}, onArray<getGradient>);
  add({"TensorArrayReadV3"}, onArray<readItem>);
  add({"TensorArrayScatterV3"}, onArray<scatter>);
  add({"TensorArraySizeV3"}, onArray<getSize>);
  add({"TensorArraySplitV3"}, onArray<splitInto>);
  add({"TensorArrayWriteV3"}, onArray<writeItem>);
  add({"StackCloseV2", "TensorArrayCloseV3"}, onArray<clear>);
  add({"StackPopV2"}, onArray<pop>);
  add({"StackPushV2"}, onArray<push>);
  add({"StackV2"}, [](Operation *, Evaluation &e) {
    return e.setResultValue(0, std::make_shared<TensorArray>());
  });
}
