//===- ControlFlow.cpp - Rules of control flow, calls and tuples ----------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

using namespace mlir;
using namespace mlir::stablehlo;

static LogicalResult inferBranches(Operation *op, ShapeContext &shapes) {
  if (op->getNumRegions() == 0)
    return shapes.emitError("expected at least one branch");
  if (failed(verifyRank(shapes.getLoc(), shapes.getShape(op->getOperand(0)), 0,
                        "the selector")))
    return failure();
  SmallVector<Type> types;
  for (Region &branch : op->getRegions()) {
    FailureOr<TypeRange> returned = getReturnedTypes(shapes, branch);
    if (failed(returned) || failed(verifyCount(shapes, "branch arguments",
                                               branch.getNumArguments(), 0)))
      return failure();
    if (branch.getRegionNumber() == 0)
      types = llvm::to_vector(*returned);
    if (failed(
            verifySameTypes(shapes, types, *returned, "the branches' results")))
      return failure();
    for (auto [type, other] : llvm::zip(types, *returned))
      if (type != other && isa<TensorType>(type))
        type = joinShapes(Shape::of(type), Shape::of(other))
                   .toType(getElementTypeOrSelf(type));
  }
  return setResults(op, shapes, types);
}

static LogicalResult inferWhile(WhileOp op, ShapeContext &shapes) {
  FailureOr<TypeRange> flags = getReturnedTypes(shapes, op.getCond());
  FailureOr<TypeRange> next = getReturnedTypes(shapes, op.getBody());
  Type flag = RankedTensorType::get({}, IntegerType::get(op.getContext(), 1));
  if (failed(flags) || failed(next) ||
      failed(verifySameTypes(shapes, *flags, flag,
                             "the condition's results and a flag")))
    return failure();
  for (TypeRange types : {TypeRange(op.getCond().getArgumentTypes()),
                          TypeRange(op.getBody().getArgumentTypes()), *next})
    if (failed(verifySameTypes(shapes, op.getOperandTypes(), types,
                               "the operands and the values of a region")))
      return failure();
  return setResults(op, shapes, op.getBody().getArgumentTypes());
}

static LogicalResult inferComposite(CompositeOp op, ShapeContext &shapes) {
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
    return shapes.emitError("'", op.getName(),
                            "' is not a name with a namespace");
  return success();
}

static LogicalResult verifyLayouts(ShapeContext &shapes, ArrayAttr layouts,
                                   TypeRange types) {
  if (failed(verifyCount(shapes, "layouts", layouts.size(), types.size())))
    return failure();
  for (auto [attribute, type] : llvm::zip(layouts, types)) {
    auto layout = dyn_cast<DenseIntElementsAttr>(attribute);
    if (!layout || !layout.getElementType().isIndex() || isa<TupleType>(type))
      return shapes.emitError(attribute, " cannot be the layout of a ", type);
    Dims order = llvm::to_vector<6>(layout.getValues<int64_t>());
    int64_t rank = Shape::of(type).getRank();
    if (isKnown(rank) && (failed(verifyCount(shapes, "dimensions in a layout",
                                             order.size(), rank)) ||
                          failed(verifyDims(shapes, "layout", rank, order))))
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

static LogicalResult verifyAlias(CustomCallOp op, ShapeContext &shapes,
                                 Attribute attribute) {
  auto alias = dyn_cast<OutputOperandAliasAttr>(attribute);
  if (!alias || uint64_t(alias.getOperandIndex()) >= op.getNumOperands())
    return shapes.emitError(attribute, " does not name an operand");
  Type operand = getPart(op.getOperand(alias.getOperandIndex()).getType(),
                         alias.getOperandTupleIndices());
  Type output =
      getPart(op.getNumResults() == 1
                  ? op.getResult(0).getType()
                  : TupleType::get(op.getContext(), op.getResultTypes()),
              alias.getOutputTupleIndices());
  if (!operand || operand != output)
    return shapes.emitError(attribute, " does not name two values of one type");
  return success();
}

/// Checks the targets that move data into and out of buffers.
static LogicalResult verifyBufferTarget(CustomCallOp op, ShapeContext &shapes) {
  StringRef target = op.getCallTargetName();
  if (target != "Pin" && target != "Unpin" && target != "CreateBuffer")
    return success();
  if (failed(verifyCount(shapes, "operands", op.getNumOperands(),
                         target != "CreateBuffer")) ||
      failed(verifyCount(shapes, "results", op.getNumResults(), 1)))
    return failure();
  Type buffer = op.getResult(0).getType();
  Type value = op.getNumOperands() ? op.getOperand(0).getType() : Type();
  if (target == "Unpin")
    std::swap(buffer, value);
  if (!isa<MemRefType>(buffer) ||
      (value &&
       value != Shape::of(buffer).toType(getElementTypeOrSelf(buffer))))
    return shapes.emitError(target, " needs a memref that matches its tensor");
  return success();
}

static LogicalResult inferCustomCall(CustomCallOp op, ShapeContext &shapes) {
  // The version whose configuration is typed, that of the XLA FFI.
  constexpr unsigned typedVersion = 4;
  if (op.getApiVersion() > typedVersion)
    return shapes.emitError("unknown api_version ", op.getApiVersion());
  if (Attribute config = op.getBackendConfigAttr();
      config &&
      isa<DictionaryAttr>(config) != (op.getApiVersion() == typedVersion))
    return shapes.emitError(
        "backend_config is a dictionary with api_version 4, "
        "and else a string");
  ArrayAttr operands = op.getOperandLayoutsAttr();
  ArrayAttr results = op.getResultLayoutsAttr();
  if (!operands != !results)
    return shapes.emitError("expected layouts for both operands and results");
  TypeRange types = op.getResultTypes();
  if (types.size() == 1 && isa<TupleType>(types.front()))
    types = cast<TupleType>(types.front()).getTypes();
  if (operands &&
      (failed(verifyLayouts(shapes, operands, op.getOperandTypes())) ||
       failed(verifyLayouts(shapes, results, types))))
    return failure();
  if (ArrayAttr aliases = op.getOutputOperandAliasesAttr())
    for (Attribute alias : aliases)
      if (failed(verifyAlias(op, shapes, alias)))
        return failure();
  return verifyBufferTarget(op, shapes);
}

static LogicalResult inferTupleElement(GetTupleElementOp op,
                                       ShapeContext &shapes) {
  Type type = getPart(op.getOperand().getType(), int64_t(op.getIndex()));
  if (!type)
    return shapes.emitError("the tuple has no element ", op.getIndex());
  return setResults(op, shapes, type);
}

void stablehlo::attachControlFlowRules(MLIRContext *context) {
  attachShapeRule<CaseOp, IfOp>(context, inferBranches);
  attachShapeRule(context, inferComposite);
  attachShapeRule(context, inferCustomCall);
  attachShapeRule(context, inferTupleElement);
  attachShapeRule(context, inferWhile);
  attachShapeRule(context, [](OptimizationBarrierOp op, ShapeContext &shapes) {
    return setResults(op, shapes, op.getOperandTypes());
  });
  attachShapeRule(context, [](TupleOp op, ShapeContext &shapes) {
    return setResults(op, shapes,
                      TupleType::get(op.getContext(), op.getOperandTypes()));
  });
}
