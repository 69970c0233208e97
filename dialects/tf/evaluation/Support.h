//===- Support.h - What the evaluators of tf ops share ----------*- C++ -*-===//
//
// Most of TensorFlow's ops have no C++ class, and several share each evaluator.
// So evaluators are attached by name, take operands by position, as the op
// registry orders them, and check what they read. Private to this folder.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_EVALUATION_SUPPORT_H
#define SLUICE_DIALECTS_TF_EVALUATION_SUPPORT_H

#include "dialects/interfaces/Runtime.h"
#include "dialects/tf/evaluation/Evaluators.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "utils/tensor/Movement.h"

namespace mlir::TF::evaluation {

using namespace sluice;
using namespace sluice::kernels;

/// Attaches an evaluator to the ops with these names, less the "tf.".
struct Registrar {
  using Evaluator = LogicalResult (*)(Operation *, Evaluation &);
  void operator()(std::initializer_list<StringRef> names,
                  Evaluator evaluator) const;

  MLIRContext *context;
};

// Each of these attaches the evaluators of the file that it is named after.
void addControlFlow(Registrar add);
void addElementwise(Registrar add);
void addIndexing(Registrar add);
void addMovement(Registrar add);
void addNeuralNet(Registrar add);
void addProducts(Registrar add);
void addReductions(Registrar add);
void addShapes(Registrar add);
void addTables(Registrar add);
void addTensorArrays(Registrar add);
void addTensorLists(Registrar add);
void addVariables(Registrar add);

/// The name in the runtime's state of the variable or table that `op` stands
/// for. It starts with '#' if it is particular to `op`.
std::string getStateName(Operation *op);

/// Evaluation::getResultDType, for strings and quantized integers too.
DType getResultDType(Operation *op, Evaluation &e, unsigned index = 0);

/// Sets a result to `value` converted to its type, as indices and sizes are.
LogicalResult setConverted(Evaluation &e, unsigned index,
                           const MaybeTensor &value);

/// `values` as a vector of i64.
Tensor getVector(ArrayRef<int64_t> values);

/// Zeros of the shape `sizes`. Fails if that is no shape.
MaybeTensor getZeros(Evaluation &e, DType dtype, ArrayRef<int64_t> sizes);

/// Gives each result the operand in its place, and reads a reference if the
/// result is not one.
LogicalResult forwardOperands(Operation *op, Evaluation &e);

/// A tensor, or a failure, with operators for writing formulas.
struct Term {
  OptionalLoc loc;
  MaybeTensor value;

  static Term of(Evaluation &e, unsigned operand) {
    return {e.getLoc(), e.getTensor(operand)};
  }

  operator MaybeTensor() const { return value; }
  Term apply(Unary op) const { return {loc, kernels::apply(loc, op, value)}; }
  Term apply(Binary op, const Term &y) const {
    return {loc, kernels::apply(loc, op, value, y.value)};
  }
  Term apply(Binary op, double y) const {
    return {loc, kernels::apply(loc, op, value, y)};
  }
  Term operator-() const { return apply(Unary::Neg); }
  Term operator+(const auto &y) const { return apply(Binary::Add, y); }
  Term operator-(const auto &y) const { return apply(Binary::Sub, y); }
  Term operator*(const auto &y) const { return apply(Binary::Mul, y); }
  Term operator/(const auto &y) const { return apply(Binary::Div, y); }
  Term operator<(const auto &y) const { return apply(Binary::Less, y); }
  Term operator>(const auto &y) const { return apply(Binary::Greater, y); }
  Term isZero() const { return apply(Binary::Equal, 0); }

  /// `onTrue` where this is true, and elsewhere `onFalse`.
  Term select(const Term &onTrue, const Term &onFalse) const {
    return {loc, kernels::select(loc, value, onTrue.value, onFalse.value)};
  }
  /// A scalar of this one's element type.
  Term constant(double number) const {
    return {loc, failed(value) ? value : getScalar(number, value->getDType())};
  }
  Term convert(DType dtype) const {
    return {loc, kernels::convert(loc, value, dtype)};
  }
};

} // namespace mlir::TF::evaluation

#endif // SLUICE_DIALECTS_TF_EVALUATION_SUPPORT_H
