//===- LegalizeCompound.cpp - tf ops that take several tfl ops ------------===//

#include "passes/tf_to_tfl/Rewrites.h"

#include "dialects/interfaces/Validity.h"
#include "dialects/tfl/ir/Formulas.h"

using namespace mlir;
using namespace mlir::TFL;

static Replacement convertConstant(Operation *op, Emitter &emit) {
  // Folding gives a splat the shape of the result.
  ElementsAttr value;
  matchPattern(op, m_Constant(&value));
  return createConstant(emit.builder, emit.loc, value, getResultType(op));
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Adds `formula`, which computes the result from the only operand.
static void addFormula(Legalizations &legalizations, StringRef names,
                       Value (*formula)(Emitter &, Value)) {
  legalizations.add(
      names, [formula](Operation *op, Emitter &emit) -> Replacement {
        Value x = op->getOperand(0);
        if (!getElementTypeOrSelf(x).isIntOrFloat())
          return "the elements are not real numbers";
        return Emitter::retype(formula(emit, x), getResultType(op));
      });
}

/// The exponential never sees a positive number, so it cannot overflow.
static Value buildSoftplus(Emitter &emit, Value x) {
  Value small = emit.op<ExpOp>(emit.op<NegOp>(emit.op<AbsOp>(x)));
  return emit.op<AddOp>({emit.op<ReluOp>(x), buildLog1p(emit, small)});
}

static Value buildSelu(Emitter &emit, Value x) {
  constexpr double scale = 1.0507009873554805, alpha = 1.6732632423543772;
  Value below = emit.op<EluOp>(emit.op<MinimumOp>({x, emit.number(0, x)}));
  below = emit.op<MulOp>({below, emit.number(alpha, x)});
  return emit.op<MulOp>(
      {emit.op<AddOp>({emit.op<ReluOp>(x), below}), emit.number(scale, x)});
}

/// Integer division truncates, and the remainder has the dividend's sign.
static Replacement convertTruncatingDivision(Operation *op, Emitter &emit) {
  Value x = op->getOperand(0), y = op->getOperand(1);
  if (isFloat(x))
    return "the operands are not integers";
  Value result = emit.op<DivOp>({x, y});
  if (!isa<TF::TruncateDivOp>(op))
    result = emit.op<SubOp>({x, emit.op<MulOp>({result, y})});
  return Emitter::retype(result, getResultType(op));
}

/// These are tried where the op of the same name has no kernel, as for
/// integers.
static void addFallbacks(Legalizations &legalizations) {
  addFormula(legalizations, "Relu", [](Emitter &emit, Value x) {
    return emit.op<MaximumOp>({x, emit.number(0, x)});
  });
  addFormula(legalizations, "Relu6", [](Emitter &emit, Value x) {
    return emit.op<MinimumOp>(
        {emit.op<MaximumOp>({x, emit.number(0, x)}), emit.number(6, x)});
  });
  addFormula(legalizations, "Square",
             [](Emitter &emit, Value x) { return emit.op<MulOp>({x, x}); });
  addFormula(legalizations, "Abs", [](Emitter &emit, Value x) {
    return emit.op<MaximumOp>({x, emit.op<NegOp>(x)});
  });
}

static void addArithmetic(Legalizations &legalizations) {
  addFallbacks(legalizations);
  addFormula(legalizations, "Expm1", buildExpm1);
  addFormula(legalizations, "IsFinite", buildIsFinite);
  addFormula(legalizations, "Log1p", buildLog1p);
  addFormula(legalizations, "Selu", buildSelu);
  addFormula(legalizations, "Softplus", buildSoftplus);
  addFormula(legalizations, "Tan", buildTan);
  addFormula(legalizations, "Softsign", [](Emitter &emit, Value x) {
    Value magnitude = emit.op<AbsOp>(x);
    return emit.op<DivOp>({x, emit.op<AddOp>({magnitude, emit.number(1, x)})});
  });
  addFormula(legalizations, "Reciprocal Inv", [](Emitter &emit, Value x) {
    return emit.op<DivOp>({emit.number(1, x), x});
  });
  addFormula(legalizations, "Atan", [](Emitter &emit, Value x) {
    return emit.op<Atan2Op>(
        {x, emit.op<AddOp>({emit.op<ZerosLikeOp>(x), emit.number(1, x)})});
  });
  addFormula(legalizations, "OnesLike", [](Emitter &emit, Value x) {
    return emit.op<AddOp>({emit.op<ZerosLikeOp>(x), emit.number(1, x)});
  });
  addFormula(legalizations, "IsNan", [](Emitter &emit, Value x) {
    return emit.compare<NotEqualOp>(x, x);
  });
  addFormula(legalizations, "IsInf", [](Emitter &emit, Value x) {
    return emit.compare<EqualOp>(emit.op<AbsOp>(x), emit.number(INFINITY, x));
  });
  legalizations.add("TruncateDiv TruncateMod Mod", convertTruncatingDivision);
}

//===----------------------------------------------------------------------===//
// Operands that become attributes
//===----------------------------------------------------------------------===//

static Replacement convertConcat(Operation *op, Emitter &emit) {
  bool isAxisFirst = isa<TF::ConcatOp>(op);
  OperandRange operands = op->getOperands();
  std::optional<int64_t> axis =
      getConstantInt(isAxisFirst ? operands.front() : operands.back());
  if (!axis)
    return "the axis is not constant";
  if (!sluice::hasConsistentShapes(op))
    return "the shapes do not fit";
  OperandRange values =
      isAxisFirst ? operands.drop_front() : operands.drop_back();
  if (Shape::of(values.front()).getRank() == 0)
    return "no kernel concatenates scalars";
  return emit.typed<ConcatenationOp>(getResultType(op), values,
                                     emit.i32Attribute("axis", *axis));
}

static Replacement convertGather(Operation *op, Emitter &emit) {
  std::optional<int64_t> axis = getConstantInt(op->getOperand(2));
  if (!axis)
    return "the axis is not constant";
  return emit.typed<GatherOp>(
      getResultType(op), op->getOperands().drop_back(),
      {emit.i32Attribute("axis", *axis),
       emit.i32Attribute("batch_dims", getTFInt(op, "batch_dims"))});
}

static Replacement convertMatrixDiag(Operation *op, Emitter &emit) {
  if (getSplatNumber(op->getOperand(1)) != 0.0 ||
      getSplatNumber(op->getOperand(2)) != -1.0 ||
      getSplatNumber(op->getOperand(3)) != -1.0 ||
      getSplatNumber(op->getOperand(4)) != 0.0)
    return "not the main diagonal of a square of zeros";
  return emit.typed<MatrixDiagOp>(getResultType(op), op->getOperand(0));
}

static Replacement convertMatrixSetDiag(Operation *op, Emitter &emit) {
  if (getSplatNumber(op->getOperand(2)) != 0.0)
    return "not the main diagonal";
  return emit.typed<MatrixSetDiagOp>(getResultType(op),
                                     op->getOperands().drop_back());
}

static Replacement convertApproxTopK(Operation *op, Emitter &emit) {
  int64_t axis = getTFInt(op, "reduction_dimension");
  if (!getTFFlag(op, "is_max_k") || !getTFFlag(op, "aggregate_to_topk") ||
      (axis != -1 && axis + 1 != Shape::of(op->getOperand(0)).getRank()))
    return "not the greatest elements of the last dimension";
  return emit.create(TopKV2Op::getOperationName(), op->getResultTypes(),
                     {op->getOperand(0), emit.i32(getTFInt(op, "k"))});
}

/// The kernels always pad, and give the count last.
static Replacement convertSuppression(Operation *op, Emitter &emit) {
  SmallVector<Type> types(op->getResultTypes());
  if (isa<TF::NonMaxSuppressionV3Op>(op))
    types.push_back(Shape::scalar().toType(emit.builder.getI32Type()));
  Operation *padded =
      emit.create(isa<TF::NonMaxSuppressionV5Op>(op)
                      ? NonMaxSuppressionV5Op::getOperationName()
                      : NonMaxSuppressionV4Op::getOperationName(),
                  types, op->getOperands());
  SmallVector<Value> results(padded->getResults());
  if (!getTFFlag(op, "pad_to_max_output_size")) {
    Value count = createReshape(emit.builder, emit.loc, results.back(), 1);
    for (Value &list : MutableArrayRef(results).drop_back())
      list = emit.typed<SliceOp>(list.getType(), {list, emit.i32s(0), count});
  }
  results.truncate(op->getNumResults());
  return results;
}

static Replacement convertSize(Operation *op, Emitter &emit) {
  Value input = op->getOperand(0);
  Value sizes =
      emit.typed<ShapeOp>(Shape{Shape::of(input).getRank()}.toType(
                              getElementTypeOrSelf(getResultType(op))),
                          input);
  return emit.typed<ReduceProdOp>(getResultType(op), {sizes, emit.i32s(0)},
                                  emit.flag("keep_dims", false));
}

static Replacement convertShapeN(Operation *op, Emitter &emit) {
  SmallVector<Value> shapes;
  for (auto [input, type] : llvm::zip(op->getOperands(), op->getResultTypes()))
    shapes.push_back(emit.typed<ShapeOp>(type, input));
  return shapes;
}

void TFL::addCompoundLegalizations(Legalizations &legalizations) {
  addArithmetic(legalizations);
  addScatterLegalizations(legalizations);
  legalizations.add("Const", convertConstant);
  legalizations.add("Concat ConcatV2", convertConcat);
  legalizations.add("GatherV2", convertGather);
  legalizations.add("MatrixDiagV2 MatrixDiagV3", convertMatrixDiag,
                    "matrix_diag");
  legalizations.add("MatrixSetDiagV2 MatrixSetDiagV3", convertMatrixSetDiag,
                    "matrix_set_diag");
  legalizations.add("ApproxTopK", convertApproxTopK);
  legalizations.add(
      "NonMaxSuppressionV3 NonMaxSuppressionV4 NonMaxSuppressionV5",
      convertSuppression, "non_max_suppression_v4");
  legalizations.add("Size", convertSize);
  legalizations.add("ShapeN", convertShapeN);
  legalizations.add("FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars "
                    "FakeQuantWithMinMaxVarsPerChannel",
                    convertFakeQuant);
}
