//===- Support.h - What the evaluators of tfl ops share ---------*- C++ -*-===//
//
// Each evaluator decodes an op for a kernel of utils/tensor. They compute with
// real numbers and integers, to which Quantized.cpp reduces quantized values.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TFL_EVALUATION_SUPPORT_H
#define SLUICE_DIALECTS_TFL_EVALUATION_SUPPORT_H

#include "dialects/interfaces/Evaluation.h"
#include "dialects/tfl/ir/Geometry.h"
#include "dialects/tfl/ir/Quantized.h"
#include "utils/tensor/Elementwise.h"

namespace mlir::TFL::evaluation {

using sluice::kernels::MaybeTensor;
using MaybeTensors = FailureOr<SmallVector<Tensor>>;

/// What the kernel of an op gets in place of the op's quantized operands.
struct Substitution {
  SmallVector<Tensor> operands;
  /// The element type of the first result.
  sluice::DType resultDType;
  /// What stands for 0.
  int64_t zero = 0;
  /// Whether the values are real, and so the kernel applies the activation.
  bool isReal = false;
};
using SubstitutedKernel = function_ref<MaybeTensors(const Substitution &)>;

/// Evaluates `op`, which has quantized values, by its kernel for plain ones.
LogicalResult evaluateQuantized(Operation *op, sluice::Evaluation &e,
                                SubstitutedKernel kernel);

/// One execution of an op, with its operands by position.
struct Call {
  Tensor operator[](unsigned index) {
    return plain ? plain->operands[index] : e.getTensor(index);
  }
  SmallVector<Tensor> allOperands() {
    return plain ? plain->operands : e.getTensors(op->getOperands());
  }
  Dims ints(unsigned index) { return e.getInts(index); }
  int64_t scalar(unsigned index) { return e.getInt(index); }
  /// Whether an optional operand is given.
  bool has(unsigned index) const { return !isAbsent(op->getOperand(index)); }

  int64_t intAttr(StringRef name) const { return getIntAttr(op, name); }
  double floatAttr(StringRef name) const { return getFloatAttr(op, name); }
  bool boolAttr(StringRef name) const { return getBoolAttr(op, name); }

  /// The scalar that stands for 0 among the values of an operand.
  Tensor zeroLike(unsigned index);
  /// `value` with the element type of a result.
  MaybeTensor asResult(const MaybeTensor &value, unsigned index = 0);
  /// `value` plus an optional operand.
  MaybeTensor addBias(const MaybeTensor &value, unsigned index);
  MaybeTensor clamp(const MaybeTensor &value, double low, double high) const;

  /// The results of the op, from what its kernel gives. A single tensor gets
  /// the op's fused activation.
  static MaybeTensors finish(const MaybeTensors &results) { return results; }
  MaybeTensors finish(const Tensor &result) {
    return finish(MaybeTensor(result));
  }
  MaybeTensors finish(const MaybeTensor &result);

  Operation *op;
  sluice::Evaluation &e;
  /// Set if the op has quantized values.
  const Substitution *plain = nullptr;
  sluice::OptionalLoc loc = e.getLoc();
};

/// Evaluates `op` by `kernel`, whether or not it has quantized values.
LogicalResult evaluate(Operation *op, sluice::Evaluation &e,
                       MaybeTensors (*kernel)(Call));

/// Gives `Ops` the evaluator `Kernel`, a function that takes a Call and gives
/// one tensor or several.
template <auto Kernel, typename... Ops>
void attachFunction(MLIRContext *context) {
  sluice::attachEvaluator(context, {Ops::getOperationName()...},
                          [](Operation *op, sluice::Evaluation &e) {
                            return evaluate(op, e, [](Call call) {
                              return call.finish(Kernel(call));
                            });
                          });
}

/// The same for a lambda without captures.
template <typename... Ops, typename Kernel>
void attach(MLIRContext *context, Kernel) {
  attachFunction<Kernel{}, Ops...>(context);
}

void attachControlFlow(MLIRContext *context);
void attachElementwise(MLIRContext *context);
void attachIndexing(MLIRContext *context);
void attachLayers(MLIRContext *context);
void attachLayout(MLIRContext *context);
void attachReductions(MLIRContext *context);
void attachVariables(MLIRContext *context);

} // namespace mlir::TFL::evaluation

#endif // SLUICE_DIALECTS_TFL_EVALUATION_SUPPORT_H
