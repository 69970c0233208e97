//===- LegalizeCompound.cpp - tf ops that take several tfl ops ------------===//

#include "passes/tf_to_tfl/Rewrites.h"

using namespace mlir;
using namespace mlir::TFL;

static Type getResultType(Operation *op) { return op->getResult(0).getType(); }

static Replacement convertConstant(Operation *op, Emitter &emit) {
  return createConstant(emit.builder, emit.loc,
                        cast<TF::ConstOp>(op).getValue(), getResultType(op));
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
static Value buildSoftplus(Emitter &e, Value x) {
  Value small = e.op<ExpOp>(e.op<NegOp>(e.op<AbsOp>(x)));
  Value correction = e.op<LogOp>(e.op<AddOp>({small, e.number(1, x)}));
  return e.op<AddOp>({e.op<ReluOp>(x), correction});
}

/// The quotient undoes the rounding of 1 + x, where that matters.
static Value buildLog1p(Emitter &e, Value x) {
  Value one = e.number(1, x), sum = e.op<AddOp>({x, one});
  Value logarithm = e.op<LogOp>(sum);
  Value mended =
      e.op<MulOp>({logarithm, e.op<DivOp>({x, e.op<SubOp>({sum, one})})});
  Value large = e.typed<SelectOp>(
      x.getType(), {e.compare<EqualOp>(sum, x), logarithm, mended});
  return e.typed<SelectOp>(x.getType(),
                           {e.compare<EqualOp>(sum, one), x, large});
}

static Value buildSelu(Emitter &e, Value x) {
  constexpr double scale = 1.0507009873554805, alpha = 1.6732632423543772;
  Value below = e.op<EluOp>(e.op<MinimumOp>({x, e.number(0, x)}));
  below = e.op<MulOp>({below, e.number(alpha, x)});
  return e.op<MulOp>(
      {e.op<AddOp>({e.op<ReluOp>(x), below}), e.number(scale, x)});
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
  addFormula(legalizations, "Relu", [](Emitter &e, Value x) {
    return e.op<MaximumOp>({x, e.number(0, x)});
  });
  addFormula(legalizations, "Relu6", [](Emitter &e, Value x) {
    return e.op<MinimumOp>(
        {e.op<MaximumOp>({x, e.number(0, x)}), e.number(6, x)});
  });
  addFormula(legalizations, "Square",
             [](Emitter &e, Value x) { return e.op<MulOp>({x, x}); });
  addFormula(legalizations, "Abs", [](Emitter &e, Value x) {
    return e.op<MaximumOp>({x, e.op<NegOp>(x)});
  });
}

static void addArithmetic(Legalizations &legalizations) {
  addFallbacks(legalizations);
  addFormula(legalizations, "Softplus", buildSoftplus);
  addFormula(legalizations, "Log1p", buildLog1p);
  addFormula(legalizations, "Selu", buildSelu);
  addFormula(legalizations, "Softsign", [](Emitter &e, Value x) {
    Value magnitude = e.op<AbsOp>(x);
    return e.op<DivOp>({x, e.op<AddOp>({magnitude, e.number(1, x)})});
  });
  addFormula(legalizations, "Reciprocal Inv", [](Emitter &e, Value x) {
    return e.op<DivOp>({e.number(1, x), x});
  });
  addFormula(legalizations, "Tan", [](Emitter &e, Value x) {
    return e.op<DivOp>({e.op<SinOp>(x), e.op<CosOp>(x)});
  });
  addFormula(legalizations, "Atan", [](Emitter &e, Value x) {
    return e.op<Atan2Op>(
        {x, e.op<AddOp>({e.op<ZerosLikeOp>(x), e.number(1, x)})});
  });
  addFormula(legalizations, "OnesLike", [](Emitter &e, Value x) {
    return e.op<AddOp>({e.op<ZerosLikeOp>(x), e.number(1, x)});
  });
  addFormula(legalizations, "IsNan",
             [](Emitter &e, Value x) { return e.compare<NotEqualOp>(x, x); });
  addFormula(legalizations, "IsInf", [](Emitter &e, Value x) {
    return e.compare<EqualOp>(e.op<AbsOp>(x), e.number(INFINITY, x));
  });
  addFormula(legalizations, "IsFinite", [](Emitter &e, Value x) {
    return e.compare<LessOp>(e.op<AbsOp>(x), e.number(INFINITY, x));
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
  if (Shape::of(operands[isAxisFirst]).getRank() == 0)
    return "scalars have no axis";
  return emit.typed<ConcatenationOp>(getResultType(op),
                                     isAxisFirst ? operands.drop_front()
                                                 : operands.drop_back(),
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
