//===- Evaluation.h - The op interface for values ---------------*- C++ -*-===//
//
// An op's evaluator is a function that decodes the op for utils/tensor:
//
//   static LogicalResult evaluateTile(TileOp op, Evaluation &e) {
//     return e.setResult(tile(e.getLoc(), e.getTensor(0), e.getInts(1)));
//   }
//   attachEvaluator(context, evaluateTile);
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_INTERFACES_EVALUATION_H
#define SLUICE_DIALECTS_INTERFACES_EVALUATION_H

#include "dialects/interfaces/OpFunction.h"
#include "utils/tensor/Tensor.h"

namespace mlir::sluice {

class Runtime;

/// A value that is not a tensor: a variable, a tensor list, a table, a tuple.
class Handle {
public:
  virtual ~Handle() = default;

  /// What this is, for messages: "a variable".
  virtual StringRef getDescription() const = 0;

  /// The tensor that an op gets if it needs one, if this is a reference.
  virtual const Tensor *dereference() const { return nullptr; }

  /// The tensors that this holds, by which two runs are compared.
  virtual SmallVector<Tensor> getContents() const { return {}; }
};

/// What an SSA value holds at run time: a tensor, a handle, or nothing, as for
/// a control token or an absent operand. A number is a tensor of rank 0.
class RuntimeValue {
public:
  RuntimeValue() = default;
  RuntimeValue(Tensor tensor) : tensor(std::move(tensor)) {}
  template <typename T>
  RuntimeValue(std::shared_ptr<T> handle) : handle(std::move(handle)) {}

  explicit operator bool() const { return tensor || handle; }

  /// Null if this is neither a tensor nor a reference to one.
  const Tensor *getTensor() const {
    if (handle)
      return handle->dereference();
    return tensor ? &*tensor : nullptr;
  }
  /// Null if this is not a T.
  template <typename T = Handle>
  std::shared_ptr<T> getHandle() const {
    return std::dynamic_pointer_cast<T>(handle);
  }

private:
  std::optional<Tensor> tensor;
  std::shared_ptr<Handle> handle;
};

using RuntimeValues = SmallVector<RuntimeValue, 2>;

/// One execution of one op. Asking for an operand as what it is not reports an
/// error, fails the evaluation and gives a harmless stand-in, so that
/// evaluators need not check.
class Evaluation {
public:
  /// A fold has no `runtime`, and no `loc` since it fails in silence.
  Evaluation(Operation *op, ArrayRef<RuntimeValue> operands, Runtime *runtime,
             OptionalLoc loc);

  ArrayRef<RuntimeValue> getOperands() const { return operands; }
  ArrayRef<RuntimeValue> getOperands(OperandRange range) const;
  const RuntimeValue &getOperand(unsigned index);

  Tensor getTensor(unsigned index);
  /// The value of `operand`, which is one of the op's operands.
  Tensor getTensor(Value operand) { return getTensor(getIndex(operand)); }
  SmallVector<Tensor> getTensors(OperandRange range);

  /// The elements of an integer tensor.
  Dims getInts(unsigned index);
  Dims getInts(Value operand) { return getInts(getIndex(operand)); }
  /// The only element of an integer or Bool tensor.
  int64_t getInt(unsigned index);
  int64_t getInt(Value operand) { return getInt(getIndex(operand)); }

  /// Null, after an error, if the operand is not a T.
  template <typename T>
  std::shared_ptr<T> getHandle(unsigned index) {
    std::shared_ptr<T> handle = getOperand(index).template getHandle<T>();
    if (!handle)
      rejectOperand(index, T::kDescription);
    return handle;
  }

  /// How a result's elements are stored.
  DType getResultDType(unsigned index = 0);

  /// Calls, regions and state. Null in a fold, which must then fail.
  Runtime *getRuntime() const { return runtime; }

  OptionalLoc getLoc() const { return loc; }
  template <typename... Args>
  LogicalResult emitError(Args &&...args) const {
    return emitOptionalError(loc, "'", op->getName(), "' op ",
                             std::forward<Args>(args)...);
  }

  /// Fails since Sluice cannot evaluate the op with `what`, though it is valid.
  LogicalResult emitUnsupported(const Twine &what);

  /// These fail if what they are given is a failure. A result that is never set
  /// holds nothing.
  LogicalResult setResult(FailureOr<Tensor> tensor) {
    return setResult(0, std::move(tensor));
  }
  LogicalResult setResult(unsigned index, FailureOr<Tensor> tensor);
  LogicalResult setResultValue(unsigned index, RuntimeValue value);
  /// Sets the leading results.
  LogicalResult setResults(const FailureOr<SmallVector<Tensor>> &tensors);
  LogicalResult setResultValues(const FailureOr<RuntimeValues> &values);

private:
  friend class EvaluableOpInterface;

  unsigned getIndex(Value operand) const;
  void rejectOperand(unsigned index, StringRef expected);
  void reject(const Twine &message);

  Operation *op;
  ArrayRef<RuntimeValue> operands;
  Runtime *runtime;
  OptionalLoc loc;
  RuntimeValues results;
  bool isRejected = false;
};

namespace detail {
using Evaluator = OpFunction<LogicalResult, Evaluation>;
void attach(MLIRContext *context, ArrayRef<StringRef> names,
            Evaluator evaluator);
} // namespace detail

class EvaluableOpInterface
    : public OpInterface<EvaluableOpInterface,
                         detail::FunctionInterfaceTraits<detail::Evaluator>> {
public:
  using OpInterface::OpInterface;

  /// The op's results for these operands. Errors go to `loc`, if any.
  FailureOr<RuntimeValues> evaluate(ArrayRef<RuntimeValue> operands,
                                    Runtime *runtime, OptionalLoc loc);

  static Concept *getInterfaceFor(Operation *op) {
    return op->getName().getInterface<EvaluableOpInterface>();
  }
};

/// Gives `evaluator`, a function or captureless lambda `LogicalResult(OpTy,
/// Evaluation &)`, to `Ops`, or by default to OpTy. Their dialect must have
/// added them already. ConstantLike ops, branches and terminators need none.
template <typename... Ops, typename Fn>
void attachEvaluator(MLIRContext *context, Fn evaluator) {
  detail::attach(context, detail::getOpNames<Fn, Ops...>(),
                 detail::Evaluator(+evaluator));
}

/// The same for ops that have no class.
inline void attachEvaluator(MLIRContext *context, ArrayRef<StringRef> names,
                            LogicalResult (*evaluator)(Operation *,
                                                       Evaluation &)) {
  detail::attach(context, names, detail::Evaluator(evaluator));
}

} // namespace mlir::sluice

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::sluice::EvaluableOpInterface)

#endif // SLUICE_DIALECTS_INTERFACES_EVALUATION_H
