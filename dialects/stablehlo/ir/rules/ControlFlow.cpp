//===- ControlFlow.cpp - Rules of control flow, calls and tuples ----------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

using namespace mlir;
using namespace mlir::stablehlo;

static LogicalResult inferBranches(Operation *op, ShapeContext &s) {
  if (op->getNumRegions() == 0)
    return s.emitError("expected at least one branch");
  if (failed(verifyRank(s.getLoc(), s.getShape(op->getOperand(0)), 0,
                        "the selector")))
    return failure();
  SmallVector<Type> types;
  for (Region &branch : op->getRegions()) {
    FailureOr<TypeRange> returned = getReturnedTypes(s, branch);
    if (failed(returned) ||
        failed(verifyCount(s, "branch arguments", branch.getNumArguments(), 0)))
      return failure();
    if (branch.getRegionNumber() == 0)
      types = llvm::to_vector(*returned);
    if (failed(verifySameTypes(s, types, *returned, "the branches' results")))
      return failure();
    for (auto [type, other] : llvm::zip(types, *returned))
      if (type != other && isa<TensorType>(type))
        type = joinShapes(Shape::of(type), Shape::of(other))
                   .toType(getElementTypeOrSelf(type));
  }
  return setResults(op, s, types);
}

static LogicalResult inferWhile(WhileOp op, ShapeContext &s) {
  FailureOr<TypeRange> flags = getReturnedTypes(s, op.getCond());
  FailureOr<TypeRange> next = getReturnedTypes(s, op.getBody());
  Type flag = RankedTensorType::get({}, IntegerType::get(op.getContext(), 1));
  if (failed(flags) || failed(next) ||
      failed(verifySameTypes(s, *flags, flag,
                             "the condition's results and a flag")))
    return failure();
  for (TypeRange types : {TypeRange(op.getCond().getArgumentTypes()),
                          TypeRange(op.getBody().getArgumentTypes()), *next})
    if (failed(verifySameTypes(s, op.getOperandTypes(), types,
                               "the operands and the values of a region")))
      return failure();
  return setResults(op, s, op.getBody().getArgumentTypes());
}

static LogicalResult inferComposite(CompositeOp op, ShapeContext &s) {
  auto isIdentifier = [](StringRef part) {
    return !part.empty() && !llvm::isDigit(part.front()) &&
           llvm::all_of(part, [](char c) {
             return llvm::isAlnum(c) || c == '_' || c == '$';
           });
  };
  auto [space, rest] = op.getName().split('.');
  if (!isIdentifier(space) || rest.empty() ||
      !llvm::all_of(llvm::split(rest, '.'), [&](StringRef part) {
        return !part.empty() && isIdentifier(("_" + part).str());
      }))
    return s.emitError("'", op.getName(), "' is not a name with a namespace");
  return success();
}

static LogicalResult verifyLayouts(ShapeContext &s, ArrayAttr layouts,
                                   TypeRange types) {
  if (failed(verifyCount(s, "layouts", layouts.size(), types.size())))
    return failure();
  for (auto [attribute, type] : llvm::zip(layouts, types)) {
    auto layout = dyn_cast<DenseIntElementsAttr>(attribute);
    if (!layout || !layout.getElementType().isIndex() || isa<TupleType>(type))
      return s.emitError(attribute, " cannot be the layout of a ", type);
    Dims order = llvm::to_vector<6>(layout.getValues<int64_t>());
    int64_t rank = Shape::of(type).getRank();
    if (isKnown(rank) &&
        (failed(verifyCount(s, "dimensions in a layout", order.size(), rank)) ||
         failed(verifyDims(s, "layout", rank, order))))
      return failure();
  }
  return success();
}

/// The part of `type` at a path of tuple indices, or null.
static Type getPart(Type type, ArrayRef<int64_t> path) {
  for (uint64_t index : path) {
    auto tuple = dyn_cast_if_present<TupleType>(type);
    type = tuple && index < tuple.size() ? tuple.getType(index) : Type();
  }
  return type;
}

static LogicalResult verifyAlias(CustomCallOp op, ShapeContext &s,
                                 Attribute attribute) {
  auto alias = dyn_cast<OutputOperandAliasAttr>(attribute);
  if (!alias || uint64_t(alias.getOperandIndex()) >= op.getNumOperands())
    return s.emitError(attribute, " does not name an operand");
  Type operand = getPart(op.getOperand(alias.getOperandIndex()).getType(),
                         alias.getOperandTupleIndices());
  Type output =
      getPart(op.getNumResults() == 1
                  ? op.getResult(0).getType()
                  : TupleType::get(op.getContext(), op.getResultTypes()),
              alias.getOutputTupleIndices());
  if (!operand || operand != output)
    return s.emitError(attribute, " does not name two values of one type");
  return success();
}

/// Checks the targets that move data into and out of buffers.
static LogicalResult verifyBufferTarget(CustomCallOp op, ShapeContext &s) {
  StringRef target = op.getCallTargetName();
  if (target != "Pin" && target != "Unpin" && target != "CreateBuffer")
    return success();
  if (failed(verifyCount(s, "operands", op.getNumOperands(),
                         target != "CreateBuffer")) ||
      failed(verifyCount(s, "results", op.getNumResults(), 1)))
    return failure();
  Type buffer = op.getResult(0).getType();
  Type value = op.getNumOperands() ? op.getOperand(0).getType() : Type();
  if (target == "Unpin")
    std::swap(buffer, value);
  if (!isa<MemRefType>(buffer) ||
      (value &&
       value != Shape::of(buffer).toType(getElementTypeOrSelf(buffer))))
    return s.emitError(target, " needs a memref that matches its tensor");
  return success();
}

static LogicalResult inferCustomCall(CustomCallOp op, ShapeContext &s) {
  constexpr unsigned typedVersion = 4;
  if (op.getApiVersion() > typedVersion)
    return s.emitError("unknown api_version ", op.getApiVersion());
  if (Attribute config = op.getBackendConfigAttr();
      config &&
      isa<DictionaryAttr>(config) != (op.getApiVersion() == typedVersion))
    return s.emitError("backend_config is a dictionary with api_version 4, "
                       "and else a string");
  ArrayAttr operands = op.getOperandLayoutsAttr();
  ArrayAttr results = op.getResultLayoutsAttr();
  if (!operands != !results)
    return s.emitError("expected layouts for both operands and results");
  TypeRange types = op.getResultTypes();
  if (types.size() == 1 && isa<TupleType>(types.front()))
    types = cast<TupleType>(types.front()).getTypes();
  if (operands && (failed(verifyLayouts(s, operands, op.getOperandTypes())) ||
                   failed(verifyLayouts(s, results, types))))
    return failure();
  if (ArrayAttr aliases = op.getOutputOperandAliasesAttr())
    for (Attribute alias : aliases)
      if (failed(verifyAlias(op, s, alias)))
        return failure();
  return verifyBufferTarget(op, s);
}

static LogicalResult inferTupleElement(GetTupleElementOp op, ShapeContext &s) {
  Type type = getPart(op.getOperand().getType(), int64_t(op.getIndex()));
  if (!type)
    return s.emitError("the tuple has no element ", op.getIndex());
  return setResults(op, s, type);
}

void stablehlo::attachControlFlowRules(MLIRContext *context) {
  attachShapeRule<CaseOp, IfOp>(context, inferBranches);
  attachShapeRule(context, inferComposite);
  attachShapeRule(context, inferCustomCall);
  attachShapeRule(context, inferTupleElement);
  attachShapeRule(context, inferWhile);
  attachShapeRule(context, [](OptimizationBarrierOp op, ShapeContext &s) {
    return setResults(op, s, op.getOperandTypes());
  });
  attachShapeRule(context, [](TupleOp op, ShapeContext &s) {
    return setResults(op, s,
                      TupleType::get(op.getContext(), op.getOperandTypes()));
  });
}
