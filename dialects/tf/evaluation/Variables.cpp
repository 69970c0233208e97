//===- Variables.cpp - Evaluators of variable ops -------------------------===//
//
// A resource variable and a reference are both a Variable. The ops on
// references differ only in that they give the reference back.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf/evaluation/Support.h"
#include "dialects/tf/ir/Handles.h"
#include "dialects/tf/ir/TFTypes.h"
#include "utils/tensor/Indexing.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

/// The variable that is operand `index`, which must have been assigned.
static std::shared_ptr<Variable> getAssigned(Evaluation &e, unsigned index) {
  std::shared_ptr<Variable> variable = e.getHandle<Variable>(index);
  if (!variable || variable->value)
    return variable;
  (void)e.emitError("reads a variable that has not been assigned");
  return nullptr;
}

static Term read(Evaluation &e, unsigned index = 0) {
  std::shared_ptr<Variable> variable = getAssigned(e, index);
  if (!variable)
    return {e.getLoc(), failure()};
  if (const Tensor *tensor = variable->value.getTensor())
    return {e.getLoc(), *tensor};
  return {e.getLoc(), e.emitError("needs a variable that holds a tensor")};
}

/// Assigns to the variable that is operand `index`.
static LogicalResult write(Operation *op, Evaluation &e,
                           const MaybeTensor &value, unsigned index = 0) {
  std::shared_ptr<Variable> variable = e.getHandle<Variable>(index);
  if (!variable || failed(value))
    return failure();
  variable->assign(*value);
  return forwardOperands(op, e);
}

template <bool IsReference>
static LogicalResult evaluateHandle(Operation *op, Evaluation &e) {
  if (!e.getRuntime() || op->getNumResults() != 1)
    return failure();
  if (getStringAttr(op, "shared_name") == kAnonymousName)
    return e.setResultValue(0, std::make_shared<Variable>());
  Type type = op->getResult(0).getType();
  if (TensorType subtype = tf_type::getSingleSubtype(type))
    type = subtype;
  std::shared_ptr<Variable> variable =
      e.getRuntime()->getVariable(getStateName(op), type);
  if (!variable)
    return e.emitError("names what is not a variable");
  variable->isReference = IsReference;
  return e.setResultValue(0, variable);
}

static LogicalResult evaluateAssign(Operation *op, Evaluation &e) {
  if (const Tensor *tensor = e.getOperand(1).getTensor())
    return write(op, e, *tensor);
  std::shared_ptr<Variable> variable = e.getHandle<Variable>(0);
  if (variable)
    variable->assign(e.getOperand(1));
  return success(variable != nullptr);
}

template <Binary Op>
static LogicalResult update(Operation *op, Evaluation &e) {
  return write(op, e, read(e).apply(Op, Term::of(e, 1)));
}

/// Unless `isNd`, each index selects a row, and a scalar may update them all.
static LogicalResult scatterInto(Operation *op, Evaluation &e, bool isNd,
                                 std::optional<Binary> combiner = {}) {
  MaybeTensor target = read(e), updates = e.getTensor(2);
  Tensor indices = e.getTensor(1);
  if (failed(target) ||
      failed(verifyMinRank(e.getLoc(), target->getShape(), 1, "the variable")))
    return failure();
  if (!isNd) {
    Dims dims(indices.getDims()), tupleDims = dims;
    llvm::append_range(dims, target->getDims().drop_front());
    if (updates->getRank() == 0 &&
        failed(updates = broadcastTo(e.getLoc(), updates, dims)))
      return failure();
    tupleDims.push_back(1);
    indices = indices.reshape(tupleDims);
  }
  return write(op, e,
               scatterNd(e.getLoc(), *target, indices, *updates, combiner));
}

template <Binary... Combiner>
static LogicalResult scatterRows(Operation *op, Evaluation &e) {
  return scatterInto(op, e, /*isNd=*/false, Combiner...);
}

template <Binary... Combiner>
static LogicalResult scatterSlices(Operation *op, Evaluation &e) {
  return scatterInto(op, e, /*isNd=*/true, Combiner...);
}

static LogicalResult evaluateSliceAssign(Operation *op, Evaluation &e) {
  MaybeTensor x = read(e);
  if (failed(x))
    return failure();
  FailureOr<StridedSlice> slice =
      resolveStridedSlice(e.getLoc(), x->getShape(), e.getInts(1), e.getInts(2),
                          e.getInts(3), getStridedSliceMasks(op));
  return write(op, e,
               updateStridedSlice(e.getLoc(), *x, e.getTensor(4), slice));
}

// An optimizer updates its slots one after the other, and then its variable.
// The order shows if two of them are one.

/// Assigns `value` to the variable that is operand `index`, and returns it.
static Term updateSlot(Operation *op, Evaluation &e, unsigned index,
                       const Term &value) {
  return succeeded(write(op, e, value, index)) ? value
                                               : Term{e.getLoc(), failure()};
}

/// The running `average`, once it has taken in `sample`.
static Term updateAverage(const Term &average, const Term &sample,
                          const Term &decay) {
  return average + (sample - average) * (-decay + 1);
}

static LogicalResult applyMomentum(Operation *op, Evaluation &e) {
  Term rate = Term::of(e, 2), gradient = Term::of(e, 3);
  Term momentum = Term::of(e, 4);
  Term sum = updateSlot(op, e, 1, read(e, 1) * momentum + gradient);
  Term step = getBoolAttr(op, "use_nesterov") ? gradient + sum * momentum : sum;
  return write(op, e, read(e) - step * rate);
}

static LogicalResult applyKerasMomentum(Operation *op, Evaluation &e) {
  Term rate = Term::of(e, 2), gradient = Term::of(e, 3);
  Term momentum = Term::of(e, 4), descent = rate * gradient;
  Term sum = updateSlot(op, e, 1, read(e, 1) * momentum - descent);
  Term step = getBoolAttr(op, "use_nesterov") ? sum * momentum - descent : sum;
  return write(op, e, read(e) + step);
}

static LogicalResult applyAdam(Operation *op, Evaluation &e) {
  Term beta1Power = Term::of(e, 3), beta2Power = Term::of(e, 4);
  Term rate = Term::of(e, 5), beta1 = Term::of(e, 6), beta2 = Term::of(e, 7);
  Term epsilon = Term::of(e, 8), gradient = Term::of(e, 9);
  Term mean = updateSlot(op, e, 1, updateAverage(read(e, 1), gradient, beta1));
  Term square = updateSlot(
      op, e, 2, updateAverage(read(e, 2), gradient * gradient, beta2));
  Term direction = getBoolAttr(op, "use_nesterov")
                       ? mean * beta1 + gradient * (-beta1 + 1)
                       : mean;
  rate = rate * (-beta2Power + 1).apply(Unary::Sqrt) / (-beta1Power + 1);
  Term step = direction * rate / (square.apply(Unary::Sqrt) + epsilon);
  return write(op, e, read(e) - step);
}

/// The second version has an epsilon before the gradient.
static LogicalResult applyAdagrad(Operation *op, Evaluation &e) {
  bool hasEpsilon = op->getNumOperands() > 4;
  Term rate = Term::of(e, 2), gradient = Term::of(e, hasEpsilon ? 4 : 3);
  Term sum = read(e, 1);
  if (getBoolAttr(op, "update_slots", /*otherwise=*/true))
    sum = updateSlot(op, e, 1, sum + gradient * gradient);
  Term norm = sum.apply(Unary::Sqrt);
  if (hasEpsilon)
    norm = norm + Term::of(e, 3);
  return write(op, e, read(e) - gradient * rate / norm);
}

static LogicalResult applyRmsProp(Operation *op, Evaluation &e) {
  Term rate = Term::of(e, 3), decay = Term::of(e, 4), momentum = Term::of(e, 5);
  Term epsilon = Term::of(e, 6), gradient = Term::of(e, 7);
  Term square = updateSlot(
      op, e, 1, updateAverage(read(e, 1), gradient * gradient, decay));
  Term descent = gradient * rate / (square + epsilon).apply(Unary::Sqrt);
  Term step = updateSlot(op, e, 2, read(e, 2) * momentum + descent);
  return write(op, e, read(e) - step);
}

static void addUpdates(Registrar add) {
  add({"Assign", "AssignVariableOp"}, evaluateAssign);
  add({"AssignAdd", "AssignAddVariableOp"}, update<Binary::Add>);
  add({"AssignSub", "AssignSubVariableOp"}, update<Binary::Sub>);
  add({"ResourceScatterAdd", "ScatterAdd"}, scatterRows<Binary::Add>);
  add({"ResourceScatterDiv", "ScatterDiv"}, scatterRows<Binary::Div>);
  add({"ResourceScatterMax", "ScatterMax"}, scatterRows<Binary::Max>);
  add({"ResourceScatterMin", "ScatterMin"}, scatterRows<Binary::Min>);
  add({"ResourceScatterMul", "ScatterMul"}, scatterRows<Binary::Mul>);
  add({"ResourceScatterSub", "ScatterSub"}, scatterRows<Binary::Sub>);
  add({"ResourceScatterUpdate", "ScatterUpdate"}, scatterRows<>);
  add({"ResourceScatterNdAdd", "ScatterNdAdd"}, scatterSlices<Binary::Add>);
  add({"ResourceScatterNdSub", "ScatterNdSub"}, scatterSlices<Binary::Sub>);
  add({"ResourceScatterNdUpdate", "ScatterNdUpdate"}, scatterSlices<>);
  add({"ResourceStridedSliceAssign", "StridedSliceAssign"},
      evaluateSliceAssign);
  add({"ResourceApplyAdagrad", "ResourceApplyAdagradV2"}, applyAdagrad);
  add({"ResourceApplyAdam"}, applyAdam);
  add({"ResourceApplyKerasMomentum"}, applyKerasMomentum);
  add({"ResourceApplyMomentum"}, applyMomentum);
  add({"ResourceApplyRMSProp"}, applyRmsProp);
  add({"ResourceApplyGradientDescent"}, [](Operation *op, Evaluation &e) {
    return write(op, e, read(e) - Term::of(e, 1) * Term::of(e, 2));
  });
  add({"DestroyResourceOp"}, [](Operation *, Evaluation &e) {
    if (auto variable = e.getOperand(0).getHandle<Variable>())
      variable->value = {};
    return success();
  });
}

void evaluation::addVariables(Registrar add) {
  addUpdates(add);
  add({"VarHandleOp"}, evaluateHandle</*IsReference=*/false>);
  add({"Variable", "VariableV2"}, evaluateHandle</*IsReference=*/true>);
  add({"MlirLocalVarOp"}, [](Operation *, Evaluation &e) {
    return e.setResultValue(0, std::make_shared<Variable>());
  });
  add({"ReadVariableOp"}, [](Operation *, Evaluation &e) {
    std::shared_ptr<Variable> variable = getAssigned(e, 0);
    return variable ? e.setResultValue(0, variable->value) : failure();
  });
  add({"IsVariableInitialized", "VarIsInitializedOp"},
      [](Operation *, Evaluation &e) {
        std::shared_ptr<Variable> variable = e.getHandle<Variable>(0);
        return e.setResult(Tensor::scalar(variable && variable->value));
      });
  add({"VariableShape"}, [](Operation *, Evaluation &e) {
    MaybeTensor x = read(e);
    return failed(x) ? failure() : setConverted(e, 0, getVector(x->getDims()));
  });
  add({"ResourceGather"}, [](Operation *op, Evaluation &e) {
    MaybeTensor x = read(e);
    if (failed(x))
      return failure();
    Tensor indices = e.getTensor(1);
    int64_t batchDims = getIntAttr(op, "batch_dims");
    int64_t axis = batchDims < 0 ? batchDims + indices.getRank() : batchDims;
    return e.setResult(gather(e.getLoc(), *x, indices, axis, batchDims));
  });
  add({"ResourceGatherNd"}, [](Operation *, Evaluation &e) {
    MaybeTensor x = read(e);
    return failed(x) ? failure()
                     : e.setResult(gatherNd(e.getLoc(), *x, e.getTensor(1)));
  });
}
