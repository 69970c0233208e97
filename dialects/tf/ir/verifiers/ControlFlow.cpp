//===- ControlFlow.cpp - Verifiers of calls, conditionals and loops -------===//

#include "dialects/tf/ir/TFOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::TF;

namespace {
/// A list of types, and what to call it in an error.
struct NamedTypes {
  TypeRange types;
  std::string name;
};
} // namespace

static LogicalResult verifyCompatible(Operation *op, const NamedTypes &a,
                                      const NamedTypes &b) {
  if (a.types.size() != b.types.size())
    return op->emitOpError("has ") << a.types.size() << " " << a.name << " but "
                                   << b.types.size() << " " << b.name;
  for (auto [index, left, right] : llvm::enumerate(a.types, b.types))
    if (!tf_type::areCastCompatible({left, right}))
      return op->emitOpError("has type ")
             << left << " at position " << index << " of its " << a.name
             << ", but " << right << " in its " << b.name;
  return success();
}

static FailureOr<FunctionType> getCalleeType(Operation *op, SymbolRefAttr name,
                                             SymbolTableCollection &symbols) {
  auto callee = symbols.lookupNearestSymbolFrom<FunctionOpInterface>(op, name);
  auto type = callee ? dyn_cast<FunctionType>(callee.getFunctionType())
                     : FunctionType();
  if (!type)
    return op->emitOpError("refers to ") << name << ", which is no function";
  return type;
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

static LogicalResult verifyCall(CallOpInterface call,
                                SymbolTableCollection &symbols) {
  auto name = cast<SymbolRefAttr>(call.getCallableForCallee());
  FailureOr<FunctionType> type = getCalleeType(call, name, symbols);
  if (failed(type))
    return failure();
  if (type->getNumInputs() != call.getArgOperands().size())
    return call.emitOpError("passes ")
           << call.getArgOperands().size() << " arguments to " << name
           << ", which takes " << type->getNumInputs();
  if (type->getNumResults() != call->getNumResults())
    return call.emitOpError("takes ")
           << call->getNumResults() << " results from " << name
           << ", which gives " << type->getNumResults();
  return success();
}

LogicalResult
PartitionedCallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyCall(*this, symbols);
}

LogicalResult
StatefulPartitionedCallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyCall(*this, symbols);
}

LogicalResult LegacyCallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyCall(*this, symbols);
}

LogicalResult
TPUPartitionedCallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyCall(*this, symbols);
}

LogicalResult
BatchFunctionOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return getCalleeType(*this, getF(), symbols);
}

//===----------------------------------------------------------------------===//
// Conditionals
//===----------------------------------------------------------------------===//

static LogicalResult verifyBranchFunctions(Operation *op,
                                           ArrayRef<Attribute> branches,
                                           SymbolTableCollection &symbols) {
  NamedTypes inputs{op->getOperands().drop_front().getTypes(), "inputs"};
  SmallVector<NamedTypes> branchArguments;
  for (auto [index, branch] : llvm::enumerate(branches)) {
    FailureOr<FunctionType> type =
        getCalleeType(op, cast<SymbolRefAttr>(branch), symbols);
    if (failed(type))
      return failure();
    std::string suffix = " of branch " + std::to_string(index);
    NamedTypes arguments{type->getInputs(), "arguments" + suffix};
    if (failed(verifyCompatible(op, inputs, arguments)) ||
        failed(verifyCompatible(op, {op->getResultTypes(), "results"},
                                {type->getResults(), "results" + suffix})))
      return failure();
    branchArguments.push_back(std::move(arguments));
  }
  // One value goes to whichever branch runs, so it has to suit them all.
  for (size_t position = 0; position < inputs.types.size(); ++position) {
    SmallVector<Type> types =
        llvm::map_to_vector(branchArguments, [&](const NamedTypes &arguments) {
          return arguments.types[position];
        });
    if (!tf_type::areCastCompatible(types))
      return op->emitOpError("has branches that disagree on argument ")
             << position << ": " << types;
  }
  return success();
}

static LogicalResult verifyBranchRegions(Operation *op) {
  for (auto [index, branch] : llvm::enumerate(op->getRegions()))
    if (failed(
            verifyCompatible(op, {op->getResultTypes(), "results"},
                             {branch.front().getTerminator()->getOperandTypes(),
                              "results of branch " + std::to_string(index)})))
      return failure();
  return success();
}

static LogicalResult verifyBranchIndex(Operation *op) {
  auto type = cast<TensorType>(op->getOperand(0).getType());
  if (type.hasRank() && type.getRank() != 0)
    return op->emitOpError("needs a scalar branch index, not ") << type;
  return success();
}

LogicalResult IfOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyBranchFunctions(
      *this, {getThenBranchAttr(), getElseBranchAttr()}, symbols);
}

LogicalResult CaseOp::verifySymbolUses(SymbolTableCollection &symbols) {
  if (failed(verifyBranchIndex(*this)))
    return failure();
  return verifyBranchFunctions(*this, getBranches().getValue(), symbols);
}

LogicalResult IfRegionOp::verifyRegions() { return verifyBranchRegions(*this); }

LogicalResult CaseRegionOp::verifyRegions() {
  if (getBranches().empty())
    return emitOpError("needs at least one branch");
  if (failed(verifyBranchIndex(*this)))
    return failure();
  return verifyBranchRegions(*this);
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

/// Checks each pair of places that a loop's values flow between.
static LogicalResult verifyLoopTypes(Operation *op, TypeRange condArguments,
                                     TypeRange bodyArguments,
                                     TypeRange bodyResults,
                                     bool shapeInvariant) {
  NamedTypes inputs{op->getOperandTypes(), "inputs"};
  NamedTypes next{bodyResults, "body results"};
  NamedTypes targets[] = {{condArguments, "condition arguments"},
                          {bodyArguments, "body arguments"},
                          {op->getResultTypes(), "results"}};
  for (auto [index, target] : llvm::enumerate(targets)) {
    // Shapes may change in such a loop, but the number of values may not.
    bool mayDiffer =
        shapeInvariant && inputs.types.size() == target.types.size();
    if ((!mayDiffer && failed(verifyCompatible(op, inputs, target))) ||
        failed(verifyCompatible(op, next, target)))
      return failure();
    for (const NamedTypes &other : ArrayRef(targets).take_front(index))
      if (failed(verifyCompatible(op, other, target)))
        return failure();
  }
  return success();
}

LogicalResult WhileOp::verifySymbolUses(SymbolTableCollection &symbols) {
  FailureOr<FunctionType> cond = getCalleeType(*this, getCondAttr(), symbols);
  if (failed(cond))
    return failure();
  FailureOr<FunctionType> body = getCalleeType(*this, getBodyAttr(), symbols);
  if (failed(body))
    return failure();
  if (cond->getNumResults() != 1)
    return emitOpError("needs a condition with one result, not ")
           << cond->getNumResults();
  return verifyLoopTypes(*this, cond->getInputs(), body->getInputs(),
                         body->getResults(), getShapeInvariant());
}

LogicalResult WhileRegionOp::verifyRegions() {
  OperandRange yielded = getCond().front().getTerminator()->getOperands();
  auto predicateType = RankedTensorType::get({}, Builder(*this).getI1Type());
  if (yielded.empty() || yielded.front().getType() != predicateType)
    return emitOpError("needs a condition that yields a tensor<i1>");
  if (yielded.size() > 1 &&
      !llvm::equal(yielded.drop_front(), getCond().getArguments()))
    return emitOpError("needs a condition that yields all of its arguments "
                       "after the predicate, unchanged, or none");
  return verifyLoopTypes(*this, getCond().getArgumentTypes(),
                         getBody().getArgumentTypes(),
                         getBody().front().getTerminator()->getOperandTypes(),
                         getShapeInvariant());
}
